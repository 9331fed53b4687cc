import pytest

from cogs.dice import blind_store
from tests.cogs.games import export_from

TOTAL = "777123"


@pytest.fixture
async def notice(server, action):
    """The public notice of Bo's blind roll."""
    server.script(int(TOTAL))
    reply = await server.bo.slash("roll", what="d1000000 listen", blind=True)
    assert TOTAL not in reply.text
    return reply.card


async def recap(server):
    return (await server.gm.slash("table recap")).card.file


async def test_it_is_nowhere_until_the_gm_reveals_it_once(server, notice, caplog):
    await server.restart()
    for other in server.bo, server.ada, server.moderator:
        assert TOTAL not in (await other.press("See result")).refusal
    assert TOTAL not in await recap(server) + str(await export_from(server.gm))
    assert TOTAL not in (await server.ada.slash("table undo")).text + caplog.text

    seen = await server.gm.press("See result")
    assert TOTAL in seen.refusal
    reveal = seen.whisper.buttons["Reveal"]
    assert TOTAL in (await server.gm.press("Reveal")).card.text
    assert "revealed already" in (await server.gm.press_late(reveal, seen.whisper)).refusal
    assert (await recap(server)).count(f"**Bo** rolls 1d1000000 = {TOTAL}, for “listen”") == 1
    assert server.sql("SELECT * FROM blind_rolls") == []


async def test_it_is_no_recent_roll(server, notice):
    assert await server.bo.suggestions("roll", "what") == ["Just roll"]


async def test_it_goes_with_the_gms_chair(server, notice):
    await server.gm.press("See result")
    await server.gm.slash("table gm", player=server.ada)
    assert TOTAL not in (await server.gm.press("Reveal")).refusal
    assert TOTAL not in (await server.gm.press("See result")).refusal
    assert TOTAL in (await server.ada.press("See result")).refusal


async def test_it_is_erased_with_its_roller(server, notice):
    assert "1 blind roll" in (await server.bo.slash("privacy")).text
    await server.bo.press("Erase me")
    await server.bo.press("Erase me")
    assert TOTAL.encode() not in server.bytes_on_disk()
    assert "no longer kept" in (await server.gm.press("See result")).refusal


async def test_it_is_erased_with_its_table(server, notice):
    asked = await server.gm.slash("table delete")
    await server.gm.press(next(iter(asked.whisper.buttons)))
    assert TOTAL.encode() not in server.bytes_on_disk()


async def test_it_can_be_revealed_after_the_game_has_ended(server, notice):
    ending = await server.gm.slash("table end")
    if not ending.saved:
        await server.gm.press(next(iter(ending.whisper.buttons)))
    assert server.tables()[0][1]
    await server.gm.press("See result")
    assert TOTAL in (await server.gm.press("Reveal")).card.text


async def test_in_a_thread_it_is_the_channels_gm_who_sees(server, action):
    thread = server.new_thread()
    server.script(13)
    await server.bo.at(thread).slash("roll", what="d20 blind")
    assert "[13]" in (await server.gm.at(thread).press("See result")).refusal
    assert "[13]" in (await server.gm.at(thread).press("Reveal")).card.text


async def test_the_oldest_makes_way(server, notice, monkeypatch):
    monkeypatch.setattr(blind_store, "BLIND_KEPT", 1)
    server.script(5)
    await server.bo.slash("roll", what="d6", blind=True)
    assert "[5]" in (await server.gm.press("See result")).refusal
    assert "no longer kept" in (await server.gm.press("See result", on=notice)).refusal


@pytest.mark.parametrize(("what", "cause"), [("d20", "needs a table"), ("hide", "Only plain")])
async def test_it_needs_a_table_and_plain_dice(server, what, cause):
    assert cause in (await server.bo.slash("roll", what=what, blind=True)).refusal


async def test_the_notice_shows_the_result_once_it_is_revealed(server, notice):
    await server.gm.press("See result")
    await server.gm.press("Reveal")
    assert (TOTAL in notice.text, "Only the GM" in notice.text, notice.buttons) == (True, False, {})
