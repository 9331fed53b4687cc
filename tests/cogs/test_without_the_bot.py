"""A server that has Tableside's commands, but not its bot."""

import pytest

from bot.messages.invite import invite_link


@pytest.fixture
async def outside(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    return server


async def test_whatever_needs_the_bot_gives_the_invite_link(outside):
    link = invite_link(outside.bot.application_id)
    assert "scope=bot" in link
    for command in "fireside start", "fiasco start", "xcard", "lines", "notebook", "table show":
        reply = await outside.gm.slash(command)
        assert "needs a server" in reply.refusal
        assert f"<{link}>" in reply.whisper.markdown
    await outside.gm.slash("help")
    assert link in (await outside.gm.press("Start Fiasco")).refusal


async def test_plain_dice_need_no_bot(outside):
    outside.script(4)
    assert (await outside.ada.slash("roll", what="d6")).card.text.endswith("4")


async def test_a_server_is_not_taken_for_missing_while_the_bot_starts(outside):
    outside.bot._ready.clear()
    assert (await outside.gm.slash("fireside start")).saved
