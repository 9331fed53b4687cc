"""`/table turn` and `/table away`."""

from datetime import date

import pytest

from bot.language import speaking
from cogs.table.days import read_day
from rules.core import Refusal
from tests.cogs.by_post.places import after, channel, link, newest, outage, roll, thread
from tests.cogs.games import GAMES, export_from, import_anew

STOP = "Stop waiting"


@pytest.fixture
async def card(server):
    """Gwen's table, which has a pace, waits for a post from Ada, who plays Wren."""
    await server.gm.slash("fireside start")
    form = await server.ada.slash("fireside character")
    await form.submit(name="Wren", role="Scout", talents="Maps")
    await server.gm.slash("table pace", hours=4)
    return (await server.gm.slash("table turn", player=server.ada)).card


async def is_awaited(person):
    return "Next post" in (await person.slash("table waiting")).refusal


async def by_proxy(server, name):
    hook = server.guild.create_webhook(server.channel, "Proxy")
    await hook.send("The fog lifts.", username=name)


async def test_it_pings_reminds_nudges_and_ends_quietly_with_their_post(server, card):
    assert (card.pings, "Next post: Wren" in card.text) == ([server.ada], True)
    await server.bo.say("Any news?")
    await server.ada.slash("roll", what="2d6")
    [reminder] = await after(server, 4.1)
    assert (reminder.pings, f"/{card.id}" in reminder.markdown) == ([server.ada], True)
    assert (await server.bo.press("Nudge", card)).card.pings == [server.ada]
    assert await is_awaited(server.ada)
    post = await server.ada.say("I climb the mast.")
    assert ("Wren has posted" in card.text, card.buttons) == (True, {})
    assert server.ada.sees()[0].id == post.id
    assert not await is_awaited(server.ada)
    assert not await after(server, 9)
    assert "mast" not in server.dump()


@pytest.mark.parametrize("game", GAMES)
async def test_it_works_in_a_thread_in_every_game(server, game):
    await anext(GAMES[game](server))
    scene = await thread(server)
    card = (await server.gm.at(scene).slash("table turn", player=server.bo)).card
    await server.bo.say("Elsewhere")
    assert STOP in card.buttons
    await server.bo.at(scene).say("Here")
    assert "has posted" in card.text


async def test_each_place_has_its_own_wait_which_moves_with_its_card(server, card):
    tavern = await channel(server)
    await link(server.gm, tavern)
    assert "already" in (await server.gm.slash("table turn", player=server.ada)).refusal
    second = (await server.gm.at(tavern).slash("table turn", player=server.ada)).card
    await server.ada.say("At home")
    assert (STOP in card.buttons, STOP in second.buttons) == (False, True)
    await server.gm.slash("table show")
    await server.gm.press("Bring them here")
    await server.ada.at(tavern).say("Too late")
    assert await is_awaited(server.ada)
    await server.ada.say("At home again")
    assert not await is_awaited(server.ada)


async def test_a_passage_counts_as_a_post(server, card):
    await server.ada.slash("story write", text="I climb the mast.")
    assert "has posted" in card.text


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize(("name", "counts"), [("WREN", True), ("The Ferryman", False)])
async def test_a_proxys_post_counts_under_their_characters_name(
    server, card, name, counts, offline
):
    if offline:
        server.bot.outbox.recent._watched.clear()
    await by_proxy(server, name)
    if offline:
        await server.restart()
    assert await is_awaited(server.ada) != counts


async def test_it_outlasts_a_restart_and_finds_a_post_made_meanwhile(server, card):
    await server.gm.slash("table turn", player=server.bo)
    await server.restart()
    await server.bo.say("Seen")
    assert not await is_awaited(server.bo)
    server.bot.outbox.recent._watched.clear()
    await server.ada.say("Missed")
    assert await is_awaited(server.ada)
    await server.restart()
    assert "has posted" in card.text


async def test_undo_takes_it_back_but_never_waits_again_for_a_post_that_came(server, card):
    await server.gm.slash("table turn", player=server.bo)
    assert "Waiting for a post from Bo" in (await server.gm.slash("table undo")).text
    assert not await is_awaited(server.bo)
    await roll(server.bo)
    await server.ada.say("Done")
    assert "took back" in (await server.bo.slash("table undo")).text
    assert not await is_awaited(server.ada)


async def test_it_goes_with_the_character_and_back(server, card):
    await server.gm.slash("table seat", player=server.ada, to=server.bo)
    assert newest(server.bo, STOP).pings == [server.bo]
    await server.ada.say("Not mine now")
    assert await is_awaited(server.bo)
    await server.gm.slash("table undo")
    await server.gm.press("Undo the hand-over")
    await server.bo.say("Nor mine")
    assert await is_awaited(server.ada)
    await server.ada.say("Mine")
    assert not await is_awaited(server.ada)


async def test_it_follows_someone_who_takes_over_a_character(server, card):
    await server.ada.say("Done")
    await server.gm.slash("table turn", player=server.bo)
    await server.gm.slash("table seat", player=server.ada, to=server.bo)
    assert await is_awaited(server.bo)
    await server.bo.say("Done")
    assert not await is_awaited(server.bo)


async def test_both_travel_with_an_export_and_go_with_an_erasure(server, card):
    await server.ada.slash("table away", until="3 days")
    there = (await import_anew(server.gm, await export_from(server.gm)))[1].channel
    imported = newest(server.ada.at(there), STOP)
    assert "Ada is away until" in imported.text
    await server.ada.at(there).say("Here")
    assert (STOP in card.buttons, STOP in imported.buttons) == (True, False)
    await server.ada.slash("privacy")
    await server.ada.press("Erase me")
    await server.ada.press("Erase me")
    assert not card.buttons
    assert not [
        each for each in ("awaited_posts", "back_at", str(server.ada.id)) if each in server.dump()
    ]


async def test_an_ended_game_waits_for_nobody_and_nor_does_the_next(server, card):
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.gm.slash("fiction start")
    before = server.tables()
    await server.ada.say("Hello")
    assert (server.tables(), await after(server, 5)) == (before, [])


async def test_who_may_start_and_stop_a_wait(server, card):
    ada, gm = server.ada, server.gm
    assert "haven't played here" in (await ada.slash("table turn", player=server.cy)).refusal
    assert "Only Ada or the GM" in (await server.bo.press(STOP, card)).refusal
    button = card.buttons[STOP]
    await ada.press(STOP, card)
    assert "without a post from Wren" in card.text
    assert "no longer" in (await ada.press_late(button, card)).refusal
    assert (await ada.slash("table turn", player=gm)).card.pings == [gm]
    await gm.slash("table close")
    assert "let them in first" in (await gm.slash("table turn", player=server.cy)).refusal
    assert "closed" in (await server.cy.slash("table turn", player=ada)).refusal


async def test_being_away_holds_only_their_reminders_until_the_day(server, card):
    await server.ada.slash("table away", until="3 days")
    await roll(server.bo)
    assert [each.pings for each in await after(server, 4.1)] == [[server.bo]]
    await server.bo.press("Roll")
    assert "is away until" in (await server.gm.press("Nudge", card)).refusal
    await server.gm.slash("table pace", hours=5)
    await outage(server, 48)
    await server.restart()
    assert not await after(server, 1)
    await outage(server, 48)
    await server.restart()
    assert server.gm.sees()[0].pings == [server.ada]


@pytest.mark.parametrize("how", ["button", "back", "Today"])
async def test_coming_back_early_releases_them(server, card, how):
    await server.ada.slash("table away", until="2 weeks")
    assert not await after(server, 5)
    assert "aren't away" in (await server.bo.press("I'm back")).refusal
    ada = server.ada
    back = ada.press("I'm back") if how == "button" else ada.slash("table away", until=how)
    assert "Ada is back" in (await back).text
    assert [each.pings for each in await after(server, 0.1)] == [[ada]]


async def test_a_gm_who_is_away_is_not_told_of_a_quiet_player(server, card):
    await server.gm.slash("table away", until="2 weeks")
    assert [each.pings for each in await after(server, 8.2)] == [[server.ada]] * 2


async def test_the_suggestions_are_days_that_it_takes(server, card):
    back, tomorrow, *_ = await server.ada.suggestions("table away", "until")
    assert back == "I'm back"
    assert await server.ada.suggestions("table away", "until", "tomorrow") == [tomorrow]
    assert "away until" in (await server.ada.slash("table away", until=tomorrow)).card.text


THURSDAY = date(2026, 12, 31)


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-01-14", "14 January", "jan 14th", "the 14th of Jan, 2027", "Thursday 14 January"),
        *("14/1", "1/14", "14.01.27", "2 weeks", "in 14 DAYS", "14. Januar"),
    ],
)
def test_a_day_is_read_as_people_type_it(typed):
    with speaking("de"):
        assert read_day(typed, THURSDAY) == date(2027, 1, 14)


def test_a_month_needs_no_accent():
    with speaking("fr"):
        assert read_day("3 fevrier", THURSDAY) == read_day("3 févr.", THURSDAY) == date(2027, 2, 3)


@pytest.mark.parametrize(("typed", "day"), [("Friday", 1), ("next thu", 7), ("1 week", 7)])
def test_a_weekday_is_the_next_one(typed, day):
    assert read_day(typed, THURSDAY) == date(2027, 1, day)


@pytest.mark.parametrize(
    "typed", ["3/4", "14", "30 December", "31 February", "2026-01-14", "99999999999 days", "soon"]
)
def test_a_day_that_is_unclear_past_or_far_off_is_refused(typed):
    with pytest.raises(Refusal):
        read_day(typed, THURSDAY)
