"""Undoing moves from before a hand-over."""

from tests.cogs.fiction_first.play import argue, open_table
from tests.cogs.fireside.play import make_character


async def undo(person):
    question = (await person.slash("table undo")).whisper
    asked = question.text
    await person.press("Undo that move", question)
    return asked


async def test_each_undo_before_a_hand_over_says_that_the_hand_over_stays(server):
    await server.gm.slash("fireside start")
    await make_character(server.ada)
    for _ in range(2):
        await server.gm.slash("fireside stress", change=1, player=server.ada)
    await server.gm.slash("table seat", player=server.ada, to=server.bo)
    await undo(server.gm)
    question = await undo(server.gm)
    assert "before the hand-over" in question
    assert "plain roll" not in question


async def test_a_character_that_undo_brings_back_is_still_its_players_to_settle(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("fireside start")
    await make_character(ada)
    await make_character(bo, name="Bram")
    await gm.slash("fireside stress", change=5, player=bo)
    await (await bo.press("Leave the story")).submit(what="He falls")
    await gm.slash("table seat", player=ada, to=bo)
    await undo(gm)
    card = next(message for message in bo.sees() if "Leave the story" in message.buttons)
    assert f"<@{bo.id}>" in card.text
    assert "Only that character's player" in (await ada.press("Leave the story", card)).refusal
    settled = await (await bo.press("Leave the story", card)).submit(what="He walks away")
    assert "Bram leaves the story" in settled.text


async def test_no_contest_comes_back_for_a_seat_that_the_gm_has_left(server):
    await open_table(server)
    await server.gm.slash("roll", what="The guard wakes")
    await argue(server.gm, "It is loud")
    await server.gm.slash("table seat", player=server.ada, to=server.gm)
    await undo(server.gm)
    assert "empty seat" not in (await server.gm.slash("table show")).text
