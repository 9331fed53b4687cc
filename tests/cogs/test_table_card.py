"""The table's newest card keeps up with the table."""

import pytest


@pytest.fixture
async def card(server):
    return (await server.gm.slash("fireside start")).card


async def join(person, name):
    await (await person.slash("fireside character")).submit(name=name, role="Scout", talents="Maps")


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_new_character_appears_on_it(server, card, restarted):
    if restarted:
        await server.restart()
    await join(server.ada, "Wren")
    assert "Wren" in card.text


async def test_it_follows_the_language_and_the_gm(server, card):
    await server.gm.slash("table gm", player=server.bo)
    assert "GM: Bo" in card.text
    await server.bo.slash("language", language="de")
    assert "Würfeln" in card.buttons


async def test_a_premise_that_is_undone_leaves_it(server, card):
    await server.gm.press("Give me a premise")
    await (await server.gm.press("Type my own")).submit(place="A drowned chapel")
    [newest] = [each for each in server.ada.sees() if "drowned chapel" in each.text]
    await server.gm.slash("table undo")
    assert "drowned chapel" not in newest.text
    assert "Give me a premise" in newest.buttons


async def test_a_roll_is_one_request_and_its_stress_shows_a_moment_later(server, card):
    await server.ada.slash("roll", what="jump")
    server.script(1)
    assert len((await server.ada.press("Roll")).requests) == 1
    await server.env.advance_time(4)
    assert "1/5 stress" in card.text


async def test_a_move_that_changes_nothing_on_it_does_not_edit_it(server, card):
    await join(server.ada, "Wren")
    assert len((await server.ada.slash("story write", text="Rain.")).requests) == 1


async def test_one_that_was_deleted_is_not_posted_again(server, card):
    server.env.inject_error("PATCH", f"*/messages/{card.id}", status=404, code=10008, times=None)
    reply = await server.gm.slash("table gm", player=server.bo)
    assert [each.text for each in reply.public] == ["Bo is now the GM."]


async def test_a_run_of_rolls_redraws_it_once_with_the_last(server, card):
    for _ in range(2):
        await server.ada.slash("roll", what="jump")
        server.script(1)
        assert len((await server.ada.press("Roll")).requests) == 1
    await server.env.advance_time(4)
    assert "2/5 stress" in card.text


async def test_a_command_does_not_wait_behind_a_roll(server, card):
    await server.ada.slash("roll", what="jump")
    server.script(1)
    await server.ada.press("Roll")
    await server.gm.slash("table gm", player=server.bo)
    assert "GM: Bo" in card.text
    assert "1/5 stress" in card.text
