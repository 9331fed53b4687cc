"""Words that depend on what follows them, or on how many people they are said to."""

import pytest

from bot.language import speaking
from bot.messages.view import sentence
from bot.text import escape, md, plain, slug
from rules.core import Name, Phrase, Player, Roster, _, listed
from tests.cogs.fiction_first.play import contest, open_table, throw


@pytest.mark.parametrize(
    ("last", "joined"),
    [
        ("Inés", "Ana e Inés"),
        ("Hilario", "Ana e Hilario"),
        ("Íñigo", "Ana e Íñigo"),
        ("hielo", "Ana y hielo"),
        ("Bo y Iris", "Ana y Bo y Iris"),
        (_("Interference"), "Ana e Interferencia"),
        (_("Item"), "Ana y Objeto"),
    ],
)
def test_spanish_and_follows_the_next_sound(last, joined):
    with speaking("es"):
        assert {write(listed(["Ana", last])) for write in (plain, escape, md)} == {joined}


@pytest.mark.parametrize(
    ("last", "joined"),
    [("Objeto", "7 u Objeto"), ("horas", "7 u horas"), (8, "7 u 8"), (110, "7 o 110")],
)
def test_spanish_or_follows_the_next_sound(last, joined):
    with speaking("es"):
        assert plain(Phrase("7 o {last}", {"last": last})) == joined


def test_spanish_and_follows_a_name_that_only_the_roster_knows():
    roster = Roster(players=[Player(id=1, name="Ana"), Player(id=2, name="Iris")])
    with speaking("es"):
        assert sentence(roster, [listed([Name(seat=0), Name(seat=1)])]) == "**Ana** e **Iris**"


async def test_a_prompt_is_plural_while_it_waits_for_several(server):
    await open_table(server)
    await throw(server, await contest(server), 6, 1)
    card = (await server.gm.slash("fiction end-session")).card
    button = card.buttons["Record experience"]
    await server.gm.slash("language", language="de")
    assert "eure Charaktere" in card.text
    await (await server.ada.press_late(button, card)).submit(experience="I am quick")
    assert "deinen Charakter" in card.text


async def test_the_languages_reply_says_what_it_leaves_alone(server):
    server.locale = "de"
    for_the_server = await server.moderator.slash("language", language="en")
    await server.gm.slash("fireside start")
    await server.gm.slash("language", language="fr")
    for_the_table = await server.gm.slash("language", language="en")
    for reply in for_the_server, for_the_table:
        assert "each player's own Discord app" in reply.card.text


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Außer Atem", "ausser-atem"),
        ("L'Œil du Cœur Brisé", "l-oeil-du-coeur-brise"),
        ("São João: Niño", "sao-joao-nino"),
        ("Łódź über Tromsø", "lodz-uber-tromso"),
    ],
)
def test_a_files_name_keeps_every_letter_of_its_title(title, name):
    assert slug(title) == name
