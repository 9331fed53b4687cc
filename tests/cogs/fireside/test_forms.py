"""A form changes only what was changed in it."""

import pytest

from tests.cogs.fireside.play import game, make_character


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start")


async def fight(server, *names):
    for name in names:
        await server.gm.slash("fireside monster", name=name)
    return (await server.ada.slash("roll", what="go")).card


async def test_a_strike_leaves_what_the_roller_chose_meanwhile(server):
    card = await fight(server, "Wolf", "Bear")
    form = await server.gm.press("GM")
    await server.ada.choose("Wolf")
    await server.ada.press("Attack")
    await server.restart()
    await form.submit(struck=["talent"])
    assert "Against Wolf" in card.text
    await server.ada.choose("Bear")
    await server.ada.press("Attack")
    assert "Attacking Bear" in card.text
    assert "struck talent" in (await server.ada.press("Talent")).refusal


async def test_a_strike_leaves_the_roller_to_pick_after_their_monster_has_gone(server):
    card = await fight(server, "Wolf", "Bear", "Rat")
    before = await server.gm.press("GM")
    await server.gm.slash("fireside dismiss", monster="Rat")
    await before.submit(struck=["talent"])
    await (await server.gm.press("GM")).submit(risk="high")
    assert "Against what?" in card.text
    await (await server.gm.press("GM")).submit(against=["0"])
    assert ("High risk" in card.text, card.menus) == (True, [])


async def test_a_character_form_keeps_what_another_changed(server):
    await make_character(server.ada)
    form = await server.ada.press("My character")
    await make_character(server.ada, role="Calm smuggler", flaw="Vain")
    await form.submit(flaw="", name="Wren Vale")
    sheet = (await game(server)).sheet(1)
    assert (sheet.name, sheet.role, sheet.flaw) == ("Wren Vale", "Calm smuggler", "")


async def test_a_refused_form_reopens_with_its_changes_over_the_newest_values(server):
    await make_character(server.ada)
    await (await server.ada.press("My character")).submit(talents="a\nb\nc\nd")
    await make_character(server.ada, role="Calm smuggler")
    fields = (await server.ada.press("Edit")).fields
    assert (fields["talents"]["value"], fields["role"]["value"]) == ("a\nb\nc\nd", "Calm smuggler")


async def test_a_premise_form_keeps_what_another_changed(server):
    async def open_form():
        await server.gm.press("Give me a premise")
        return await server.gm.press("Type my own")

    await (await open_form()).submit(place="A mill", trouble="A flood")
    form = await open_form()
    await (await open_form()).submit(place="A tower")
    await form.submit(trouble="A fire")
    premise = (await game(server)).premise
    assert (premise.place, premise.trouble) == ("A tower", "A fire")
