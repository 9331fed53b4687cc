"""Each game, as a walk through its phases: Gwen runs the table, and Ada and Bo play."""

from bot.client import COGS
from tests.cogs.custom.play import night_mail, one_more_song, open_table
from tests.cogs.fiasco.play import phases as fiasco
from tests.cogs.fiction_first.play import phases as fiction
from tests.cogs.fireside.play import phases as fireside


async def fortunately(server):
    await server.gm.slash("fortunately")
    yield "started"
    await server.ada.slash("roll", what="Just roll")
    await (await server.ada.press("Tell it")).submit(what="the parachute was a picnic")
    await server.bo.slash("roll", what="Just roll")
    yield "twist"


GAMES = {
    "fireside": fireside,
    "fiction": fiction,
    "fiasco": fiasco,
    "custom": open_table,
    "custom-dice": night_mail,
    "custom-turns": one_more_song,
}
WITH_EXAMPLE = GAMES | {"fortunately": fortunately}
COGS_WITH_EXAMPLE = (*COGS, "docs.example.cog")


async def export_from(gm):
    return (await gm.slash("table export")).whisper.file


async def import_anew(gm, export, **denied_to_bot):
    """Import into a new channel, and return the reply and the GM there."""
    there = gm.at(gm.server.new_channel(**denied_to_bot))
    reply = await there.slash("table import", file=("game.json", export.encode()))
    assert reply.saved, reply.text
    return reply, there
