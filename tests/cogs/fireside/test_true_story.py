"""The story says what a roll was: an attack or not, what for, and with which talent or item."""

import pytest

from tests.cogs.fireside.play import erase, make_character


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start")


async def recap(server):
    return (await server.gm.slash("table recap")).card.file


@pytest.mark.parametrize("die", [1, 4, 6])
async def test_a_flight_that_was_taken_for_an_attack_is_not_told_as_one(server, die):
    await server.gm.slash("fireside monster", name="Troll")
    server.script(die)
    result = (await server.ada.slash("fireside roll", what="flee")).card
    await server.ada.press("Not an attack")
    assert "Troll: 0/5 stress\n" in result.text + "\n"
    assert "Not an attack" not in result.buttons
    story = await recap(server)
    assert ("faces Troll: “flee”" in story, "attacks" in story) == (True, False)
    step = await (await server.ada.press("Next step")).submit(what="keep running")
    assert "Against Troll" in step.card.text


@pytest.mark.parametrize(
    ("presses", "stakes"),
    [
        (["Roll"], "Attacking Troll"),
        (["Roll, no attack"], "Against Troll"),
        (["Attack", "Roll"], "Against Troll"),
    ],
)
async def test_the_next_step_is_an_attack_only_if_the_last_was(server, presses, stakes):
    await server.gm.slash("fireside monster", name="Troll")
    await server.ada.slash("roll", what="go")
    for label in presses:
        await server.ada.press(label)
    assert stakes in (await (await server.ada.press("Next step")).submit()).card.text


async def test_a_roll_with_no_words_invites_some_and_does_not_insist(server):
    table = server.ada.sees()[0]
    card = (await server.ada.press("Roll", table)).card
    assert "Say what" in card.text
    assert "Ada's roll" in (await server.bo.press("Say what")).refusal
    assert "nothing has changed" in (await (await server.ada.press("Say what")).submit()).refusal
    await (await server.ada.press("Say what")).submit(what="climb the wall")
    assert "Say what" not in card.buttons
    await server.ada.press("Roll", card)
    await server.bo.press("Roll", (await server.bo.press("Roll", table)).card)
    story = await recap(server)
    assert "**Ada** acts: “climb the wall”." in story
    assert "**Bo** acts. " in story


async def test_the_roller_picks_a_talent_and_an_item(server):
    ada = server.ada
    await make_character(ada)
    card = (await ada.slash("roll", what="get in")).card
    assert not card.menus
    await ada.press("Talent")
    await ada.press("Item")
    assert (await server.bo.choose("Tall tales")).refusal
    await ada.choose("Tall tales")
    await ada.choose("A brass key")
    assert "+talent “Tall tales” +item “A brass key”" in card.text
    await (await ada.choose("Name an item")).submit(item="a crowbar")
    await ada.press("Roll")
    assert "(talent “Tall tales”, item “a crowbar”)" in card.text
    assert "with talent “Tall tales” and item “a crowbar”." in await recap(server)
    await erase(ada)
    assert [words for words in ("Tall tales", "crowbar") if words in server.dump()] == []


@pytest.mark.parametrize(
    ("talents", "what", "told"),
    [
        ("Locks", "get in", "talent “Locks” and item."),
        ("Locks\nTall tales", "get in", "talent and item."),
        ("Locks\nTall tales", "spin TALL tales", "talent “Tall tales” and item."),
        ("Locks\nTall tales", "try my brass key on the clocks", "talent and item “A brass key”."),
    ],
)
async def test_the_sheet_names_them_only_where_it_leaves_no_doubt(server, talents, what, told):
    await make_character(server.ada, talents=talents)
    await server.ada.slash("fireside roll", what=what, talent=True, item=True)
    assert f"with {told}" in await recap(server)
