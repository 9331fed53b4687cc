"""Closing a table, and removing someone from it."""

import pytest

from tests.cogs.by_post.places import DAY, thread
from tests.cogs.games import GAMES, export_from, import_anew
from tests.cogs.story.play import keep_all, recap
from tests.cogs.story.test_pictures import picture, post

CLOSED = "This table is closed"


@pytest.fixture
async def closed(server, action):
    """Gwen's table, where Ada has rolled and Dee has only written."""
    await server.dee.slash("story write", text="Buy my coins")
    return await server.gm.slash("table close")


async def can_write(person):
    return (await person.slash("story write", text="The rain stops.")).saved


async def test_closing_names_who_is_in_and_offers_the_gm_those_who_are_not(server, closed):
    assert "Only Gwen and Ada can play" in closed.card.text
    assert "no character here: Dee" in closed.whisper.text
    assert await can_write(server.ada)
    assert not await can_write(server.dee)
    assert "Dee is let in" in (await server.gm.choose("Dee")).card.text
    assert await can_write(server.dee)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("story write", {"text": "Spam"}),
        ("story write", {}),
        ("story scene", {"title": "Spam"}),
        ("notebook", {"add": "Spam"}),
        ("draw", {"what": "Yes or no"}),
        ("roll", {"what": "climb the wall"}),
        ("roll", {"what": "d20", "blind": True}),
        ("lines", {"line": "Spam"}),
        ("fireside character", {}),
        ("table seat", {"character": "Ada"}),
    ],
)
async def test_an_outsider_can_add_nothing_even_from_a_thread(server, closed, command, options):
    reply = await server.cy.at(await thread(server)).slash(command, **options)
    assert CLOSED in reply.refusal
    assert "Ask to join" in reply.whisper.buttons
    assert str(server.cy.id) not in server.dump()


async def test_an_outsider_cannot_press_keep_nudge_or_submit_an_older_form(server, action):
    form = await server.cy.slash("story write")
    await server.gm.slash("table close")
    assert CLOSED in (await form.submit(text="Spam")).refusal
    assert CLOSED in (await server.cy.press("Roll", action)).refusal
    assert CLOSED in (await server.cy.keep(await server.cy.say("Spam"))).refusal
    await server.gm.slash("table show")
    assert CLOSED in (await server.cy.press("Nudge")).refusal


@pytest.mark.parametrize("game", ["Fireside", "Open table"])
async def test_an_outsider_can_still_look_roll_plain_dice_and_use_the_x_card(server, game):
    await server.gm.slash("play", game=game)
    await server.gm.slash("table close")
    server.script(6, 5)
    rolled = await server.cy.slash("roll", what="2d6")
    assert ("11" in rolled.card.text, rolled.saved) == (True, False)
    assert "Only its players" in (await server.cy.slash("table show")).text
    assert "X-card" in (await server.cy.slash("xcard")).card.text
    assert str(server.cy.id) not in server.dump()


async def test_it_stays_closed_through_undo_a_restart_and_an_export(server, closed):
    await server.gm.slash("table undo")  # Ada's roll, by which she was a player
    await server.restart()
    assert await can_write(server.ada)
    assert not await can_write(server.dee)
    there = (await import_anew(server.gm, await export_from(server.gm)))[1].channel
    assert await can_write(server.ada.at(there))
    assert not await can_write(server.dee.at(there))


async def test_opening_or_the_next_game_lets_anyone_play(server, closed):
    assert "Only the GM" in (await server.ada.slash("table open")).refusal
    await server.moderator.slash("table open")
    assert await can_write(server.cy)
    await server.gm.slash("table close")
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    await server.gm.slash("fireside start")
    assert await can_write(server.cy)


async def test_someone_asks_once_a_day_and_only_the_gm_lets_them_in(server, closed):
    await can_write(server.cy)
    request = (await server.cy.press("Ask to join")).card
    assert request.pings == [server.gm]
    assert not server.sql("SELECT 1 FROM players WHERE user = ?", server.cy.id)
    await can_write(server.cy)
    assert "asked already" in (await server.cy.press("Ask to join")).refusal
    await server.env.advance_time(DAY)
    await can_write(server.cy)
    assert (await server.cy.press("Ask to join")).public
    for person in server.cy, server.ada:
        assert "Only the GM" in (await person.press("Let in", request)).refusal
    await server.restart()
    await server.gm.press("Let in", request)
    assert not request.buttons
    assert await can_write(server.cy)


async def test_only_the_gm_can_hand_a_seat_to_an_outsider_and_a_former_gm_stays(server, closed):
    assert "must let them in" in (await server.ada.slash("table seat", to=server.cy)).refusal
    await server.gm.slash("table seat", player=server.ada, to=server.cy)
    await server.gm.slash("table gm", player=server.bo)
    await server.bo.slash("table gm", player=server.cy)
    for person in server.gm, server.ada, server.bo, server.cy:
        assert await can_write(person)


async def test_removal_takes_all_they_added_here_and_keeps_them_out(server, action):
    dee, elsewhere = server.dee, server.new_channel()
    await server.gm.at(elsewhere).slash("fireside start")
    await dee.at(elsewhere).slash("story write", text="A fine tale")
    await server.bo.slash("story write", text="The ferry waits")
    await dee.slash("story write", text="Spam passage")
    await dee.slash("story scene", title="Spam scene")
    await dee.slash("roll", what="d20 # Spam roll")
    await dee.slash("roll", what="d20 # Spam blind", blind=True)
    await (await dee.slash("notebook", add="Spam entry")).submit()
    await dee.slash("roll", what="Spam action")

    asked = await server.gm.slash("table remove", player=dee)
    assert "closed to newcomers" in asked.refusal
    removed = await server.gm.press("Remove them")
    assert "removed Dee from this table" in removed.card.text
    assert "Spam" not in server.dump()
    recap = (await server.gm.slash("table recap")).card.file
    assert ("The ferry waits" in recap, "departed" in recap) == (True, False)
    assert "A fine tale" in server.dump()
    assert "nothing to undo" in (await server.gm.slash("table undo")).refusal
    assert not await can_write(dee)
    assert await can_write(server.bo)


async def test_who_may_remove_whom_is_checked_again_when_answered(server, closed):
    gm, moderator = server.gm, server.moderator
    assert "Only the GM" in (await server.ada.slash("table remove", player=server.dee)).refusal
    assert "added nothing" in (await gm.slash("table remove", player=server.cy)).refusal
    for person in gm, moderator:
        assert "can't be removed" in (await person.slash("table remove", player=gm)).refusal
    await gm.slash("table remove")
    assert "character goes too" in (await gm.choose("Ada")).refusal
    await moderator.slash("table gm", player=server.ada)
    assert "Only the GM" in (await gm.press("Remove them")).refusal
    await moderator.slash("table remove", player=gm)
    await moderator.press("Remove them")
    assert not await can_write(gm)


@pytest.mark.parametrize("game", GAMES)
async def test_in_every_game_no_control_on_any_card_takes_an_outsiders_move(server, game):
    gm, outsider = server.gm, server.join("Xan")
    async for phase in GAMES[game](server):
        assert (await gm.slash("table close")).saved
        before = server.tables()
        public = [each for each in outsider.sees() if not each.stored.is_ephemeral]
        for card in [each for each in public if each.buttons or each.menus][:4]:
            for button in card.buttons.values():
                if not button.get("disabled"):
                    reply = await outsider.press_late(button, card)
                    assert not reply.form, (phase, button["label"])
            for menu in card.menus:
                assert not (await outsider.pick(card, menu, menu["options"][0])).form, phase
            for reaction in list(card.stored.reactions):
                await outsider.react(card, reaction.emoji)
        assert server.tables() == before, phase
        await gm.slash("table open")
    assert str(outsider.id) not in server.dump()


@pytest.mark.parametrize("game", GAMES)
async def test_in_every_game_removal_takes_every_kind_of_thing_they_added(server, game):
    await anext(GAMES[game](server))
    gm, dee = server.gm, server.dee
    await (await dee.slash("story write")).submit(text="Spam passage", picture=picture(200))
    await dee.slash("story scene", title="Spam scene")
    await dee.slash("draw", what="Is Spam near?")
    await dee.slash("draw", what="Is Spam hidden?", secret=True)
    await dee.slash("roll", what="d20 # Spam roll")
    await dee.slash("roll", what="Spam action")
    await (await dee.slash("notebook", add="Spam entry")).submit()
    await dee.keep(await post(dee, "Spam kept", picture(210)))
    await dee.slash("table turn", player=gm)
    await dee.say("Spam gathered")
    await keep_all(gm)
    assert "Spam gathered" in await recap(gm)
    assert server.sql("SELECT count(*) FROM pictures") == [(2,)]

    await gm.slash("table remove", player=dee)
    await gm.press("Remove them")
    assert "Spam" not in server.dump()
    assert str(dee.id) not in server.dump()
    assert not server.sql("SELECT 1 FROM pictures")
    await gm.say("The mill turns.")
    await keep_all(gm)
    assert "Spam" not in server.dump()
