"""Advantages, graves and opponents stay with the right person."""

import pytest

from tests.cogs.fiction_first.play import (
    argue,
    contest,
    erase,
    join,
    last_breath,
    make_character,
    open_table,
    oppose,
    oppose_with,
    sheet,
    strike,
    throw,
)


@pytest.fixture(autouse=True)
async def table(server):
    await open_table(server)


async def test_a_struck_advantage_does_not_return_on_the_other_side(server):
    card = await contest(server)
    await join(server.bo, "I am strong")
    await strike(server.gm, "strong")
    assert "can't return" in (await join(server.bo, "i am STRONG!", side="against")).refusal
    await oppose(server.gm, "I am strong")  # which is someone else's argument
    assert "The guard +1" in card.text
    await oppose_with(server.gm, "Bram")
    assert "can't return" in (await argue(server.bo, "I am strong", outcome="I win")).refusal


async def test_the_strike_form_says_whose_each_advantage_is(server):
    await contest(server, "I am quiet", "He is alert")
    await join(server.bo, "I am strong")
    options = (await server.gm.press("GM: strike")).fields["struck"]["options"]
    assert {each["label"]: each["description"] for each in options} == {
        "I am quiet": "Mira",
        "I am strong": "Bram",
        "He is alert": "The guard",
    }


async def test_a_grave_stays_until_its_player_has_a_new_character(server):
    await last_breath(server, 1, 6)
    await server.gm.press("Reveal")
    await throw(server, await contest(server), 6, 1)
    assert "🪦 Mira (Ada) is dead" in (await server.gm.slash("table show")).text
    assert "🪦 Mira" in (await sheet(server.ada)).text
    await make_character(server.ada, "Odile")
    assert "🪦" not in (await server.gm.slash("table show")).text


async def test_an_opponent_whose_name_was_erased_is_an_opponent(server):
    await throw(server, await contest(server, theirs="He is alert"), 6, 1)
    await server.gm.slash("table gm", player=server.cy)
    await erase(server.gm)
    story = (await server.cy.slash("table recap")).card.file
    assert "**Mira** faces an opponent, and wins: “I slip past”" in story
    assert "Had an opponent won" in story


async def test_a_form_does_not_bring_back_what_was_struck_or_changed_meanwhile(server):
    card = await contest(server, "I am quiet\nI am lucky", "He is alert")
    ours, theirs = await server.ada.press("Advantages"), await server.gm.press("Opposition")
    await strike(server.gm, "lucky")
    await oppose(server.gm, "He is alert\nHe has a dog")
    await ours.submit(outcome="I get in")
    await theirs.submit(outcome="He shouts")
    assert all(words in card.text for words in ("Mira +1", "I get in", "guard +2", "He shouts"))


async def test_a_sheets_form_keeps_what_another_changed(server):
    form = await server.ada.slash("fiction character")
    await make_character(server.ada, facts="Race: Orc")
    await form.submit(belongings="A pot")
    assert (await sheet(server.ada)).text.endswith("\nRace: Orc\nBelongings: A pot")
