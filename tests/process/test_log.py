"""What the log says of play. That it never holds a token is checked after every test."""

import re

from tests.loopback.player import Player
from tests.loopback.server import until
from tests.process.games import FictionFirst
from tests.process.tables import Move


async def test_the_log_names_each_move_and_its_table(bot, tables):
    clicks = [table.click(await table.settled()) for table in tables]
    for table, click in zip(tables, clicks, strict=True):
        assert await click
        saved = table.saved()
        verb = click.interaction.data["data"]["custom_id"].partition(":")[0]
        await bot.logged(f"table {saved.id} move 1: /{table.command}\n")
        await bot.logged(f"table {saved.id} move {saved.moves}: {verb}\n")


async def test_nothing_tells_who_played_the_x_card_even_when_it_fails(bot, tables):
    shy = Player(bot.discord, "Wallflower")
    for table in tables:
        posted = shy.slash(table.channel, "xcard")
        await until(lambda: "is posted" in posted.said)  # noqa: B023
    closed = bot.discord.channel()  # another, since a repeat only edits the last X-card
    bot.discord.deny(closed, "send_messages")
    refused = shy.slash(closed, "xcard")
    await until(lambda: "Send Messages" in refused.said)
    assert await bot.stop() == 0

    public = [each.payload() for table in tables for each in table.channel.public]
    for record in bot.log, bot.database.read_bytes().decode("latin-1"), str(public):
        assert "wallflower" not in record.lower()
        assert shy.user["id"] not in record
    assert "Forbidden" in bot.log


async def test_the_log_holds_no_secret_die(bot):
    table = FictionFirst(bot)
    await table.play()
    await bot.logged("/fiction start")
    earlier = len(bot.log)

    assert await Move(table.ada.slash(table.channel, "fiction last-breath"))
    assert await Move(table.ada.press(await table.settled(), "Roll"))
    peek = table.gm.press(await table.settled(), "Peek")
    secret = table.ada.slash(table.channel, "roll", what="d20", secret=True)
    await until(lambda: "The GM" in peek.said and "d20" in secret.said)
    assert await bot.stop() == 0

    ours = re.findall(r" (?:bot|cogs|rules)\.\S+: (.*)", bot.log[earlier:])
    assert ours == [
        f"table {table.saved().id} move 2: /fiction last-breath",
        f"table {table.saved().id} move 3: fiction.breathe",
        "Stopping, once the moves in hand are finished",
    ]
