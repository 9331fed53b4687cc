"""The private menu of the table's card."""

import pytest
from discord import ComponentType
from discord.app_commands import Command

from bot.menu import entries
from tests.cogs.by_post.places import channel, thread
from tests.cogs.games import GAMES

NEED_NO_TABLE = ("play", "library ", "fiasco playset ", "table import")


async def menu_of(person):
    """Return the labels on someone's menu."""
    card = (await person.press("Menu")).whisper
    return [option["label"] for menu in card.menus for option in menu["options"]]


async def use(person, label, /, **answers):
    picked = await person.choose(label, (await person.press("Menu")).whisper)
    return await picked.submit(**answers) if answers else picked


@pytest.fixture
async def table(server, action):
    """Gwen's Fireside, where Ada has an open roll."""


async def test_every_command_that_is_used_at_a_table_is_on_it(server):
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, Command)]
    missing = [each.qualified_name for each in commands if not entries(each)]
    assert not [n for n in missing if not (n.startswith(NEED_NO_TABLE) or n.endswith(" start"))]


async def test_it_shows_each_person_what_they_may_use(server, table):
    await server.gm.slash("table close")
    gm, moderator, ada, outsider = [
        set(await menu_of(each)) for each in (server.gm, server.moderator, server.ada, server.cy)
    ]
    assert {"Add a monster", "Export the game"} <= gm - moderator
    assert moderator - gm == {"List this server's tables"}
    assert {"End the game", "Let someone in", "Remove someone"} <= (gm & moderator) - ada
    assert {"Hand over a character", "Write a passage", "See my sheet"} <= ada - outsider
    assert {"X-card: pause, without my name", "Get the book"} <= outsider
    assert not gm & {"Close the table to newcomers", "Call a Last Breath"}
    assert "Add to story" in (await server.ada.press("Menu")).refusal
    assert str(server.cy.id) not in server.dump()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("who", ["gm", "ada", "moderator"])
async def test_nothing_on_it_is_refused_for_who_they_are(server, game, who):
    await anext(GAMES[game](server))
    person = getattr(server, who)
    await person.slash("table show")
    for label in await menu_of(person):
        if label in ("Get the book", "Undo the last move", "Hand over the table"):
            continue  # slow; depends on whose move it was; would change the menu
        reply = await use(person, label)
        if reply.form and reply.form["custom_id"].startswith("menu."):
            needed = {key: field for key, field in reply.fields.items() if field.get("required")}
            reply = await reply.submit(**{key: _any(server, f) for key, f in needed.items()})
        assert not [each for each in reply.private if each.text.startswith("Only ")], label
        if label == "Close the table to newcomers":
            await person.slash("table open")


def _any(server, field):
    if field["type"] == ComponentType.user_select.value:
        return [server.bo.actor]
    return [field["options"][0]["value"]] if "options" in field else "2"


async def test_a_form_takes_people_numbers_choices_and_switches(server, table):
    gm = server.gm
    assert "for 12 hours" in (await use(gm, "Set up reminders", hours=" 12 ")).card.text
    added = await use(gm, "Add a monster", name="Troll", strength=["strong"], stress="8")
    assert "Troll" in added.card.text
    assert "Troll" in (await use(gm, "Dismiss a monster", **{"monster.list": ["Troll"]})).card.text
    handed = await use(gm, "Hand over a character", player=[server.ada.actor], to=[server.bo.actor])
    assert "Bo takes over from Ada" in handed.text
    secret = await use(server.bo, "Roll the dice", what="d20", switches=["secret"])
    assert any("Reveal" in each.buttons for each in secret.private)
    tavern = await channel(server)
    await use(gm, "Link another channel", channel=[tavern])
    await gm.press("Link")
    assert (await server.bo.at(tavern).slash("story write", text="Ale.")).saved


@pytest.mark.parametrize("typed", ["soon", "721", "-1", "1.5"])
async def test_a_refused_form_reopens_as_typed_even_after_a_restart(server, table, typed):
    assert "from 0 to 720" in (await use(server.gm, "Set up reminders", hours=typed)).refusal
    await server.restart()
    again = await server.gm.press("Edit")
    assert again.fields["hours"]["value"] == typed
    assert (await again.submit(hours="4")).saved


async def test_the_command_checks_again_who_may(server, table):
    form = await use(server.gm, "Set up reminders")
    await server.gm.slash("table gm", player=server.bo)
    assert "Only the GM" in (await form.submit(hours="4")).refusal


async def test_safety_tools_stay_anonymous_through_it(server, table):
    cy = server.cy
    posted = [(await use(cy, "X-card")).card, (await use(cy, "Add a line", line="Spiders")).card]
    assert not [each for each in posted if each.stored.interaction_metadata or "Cy" in each.text]
    refused = await use(cy, "Add a line", veil="x" * 300)
    assert not refused.whisper.buttons
    assert str(cy.id) not in server.dump()


async def test_an_old_menu_never_acts_on_the_next_game(server, table):
    gm = server.gm
    old = (await gm.press("Menu")).whisper
    await gm.slash("table end")
    await gm.press("End the game")
    labels = await menu_of(gm)
    assert ("Edit the story" in labels, "Roll the dice" in labels) == (True, False)
    await gm.slash("fiction start")
    assert "is over" in (await gm.choose("Delete the game", old)).refusal


async def test_it_acts_in_the_thread_where_it_was_opened(server, table):
    ada = server.ada.at(await thread(server))
    await ada.slash("table show")
    assert "The cellar" in (await use(ada, "Start a scene", title="The cellar")).card.text


async def test_fiascos_lobby_has_it_and_it_speaks_the_readers_language(server):
    await server.gm.slash("fiasco start")
    server.locales[server.gm.id] = "de"
    card = (await server.gm.press("Menu")).whisper
    [(menu, option)] = [
        (m, o) for m in card.menus for o in m["options"] if o["description"] == "/table gm"
    ]
    [field] = (await server.gm.pick(card, menu, option)).form["components"]
    assert "The new GM" not in field["description"]
