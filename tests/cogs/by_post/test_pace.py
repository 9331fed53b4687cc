import json

import pytest

from cogs.table import reminder_timer
from tests.cogs.by_post.places import after, archive, channel, link, outage, roll, thread
from tests.cogs.fiasco.play import phases as fiasco
from tests.cogs.games import COGS_WITH_EXAMPLE, export_from, import_anew
from tests.simulated import simulate


@pytest.fixture
async def paced(server, action):
    await server.gm.slash("table pace", hours=4)
    return action


async def test_one_reminder_then_one_that_tells_the_gm_and_never_more(server, paced):
    assert not await after(server, 3.9)
    await server.ada.say("thinking")
    await server.ada.slash("roll", what="2d6")
    await server.ada.press("Talent")
    await server.bo.slash("table show")
    card = next(message for message in server.ada.sees() if "Talent" in message.buttons)
    await server.restart()
    [first] = await after(server, 0.2)
    assert (first.pings, first.stored.components) == ([server.ada], [])
    assert f"/{server.channel.id}/{card.id}" in first.stored.content
    await server.restart()
    assert not await after(server, 3.8)
    [second] = await after(server, 0.2)
    assert (second.pings, "/table seat" in second.text) == ([server.gm, server.ada], True)
    assert not await after(server, 12)
    assert (await server.ada.press("Roll")).saved


async def test_only_the_gm_sets_the_pace_which_is_off_until_then(server, action):
    assert "Only the GM" in (await server.ada.slash("table pace", hours=1)).refusal
    assert not await after(server, 5)
    await server.gm.slash("table pace", hours=4)
    assert len(await after(server, 0.1)) == 1
    await server.gm.slash("table pace", hours=0)
    assert not await after(server, 9)


async def test_an_outage_saves_up_one_reminder_a_table_and_they_are_spread_out(
    server, paced, monkeypatch
):
    monkeypatch.setattr(reminder_timer, "WAITS_A_ROUND", 2)
    await roll(server.bo)
    other = await channel(server)
    await server.env.advance_time(1)
    await server.gm.at(other).slash("fireside start")
    await server.gm.at(other).slash("table pace", hours=4)
    await roll(server.cy.at(other))
    await outage(server, 500)
    await server.restart()
    assert server.gm.sees()[0].pings == [server.ada, server.bo]
    assert len(await after(server, 0.1, other)) == 1
    assert not await after(server, 3.8)
    assert len(await after(server, 0.2)) == 1


async def test_a_reminder_goes_to_the_cards_thread_or_else_home_without_a_link(server, paced):
    await server.gm.slash("table undo")
    cellar = await thread(server)
    await roll(server.bo.at(cellar))
    assert [each.pings for each in await after(server, 4.1, cellar)] == [[server.bo]]
    await archive(server, cellar, locked=True)
    [second] = await after(server, 4.1)
    assert ("/table show" in second.text, str(cellar.id) in second.text) == (True, False)


async def test_a_reminder_that_discord_drops_is_sent_later_and_once(server, paced):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503)
    [reminder] = await after(server, 4.5)
    assert reminder.pings == [server.ada]


async def test_a_hand_over_and_its_undo_each_start_a_new_wait(server, paced):
    await after(server, 1.5)
    await server.gm.slash("table seat", player=server.ada, to=server.bo)
    assert not await after(server, 3.9)
    assert [each.pings for each in await after(server, 0.2)] == [[server.bo]]
    await server.gm.slash("table undo")
    await server.gm.press("Undo the hand-over")
    assert [each.pings for each in await after(server, 4.1)] == [[server.ada]]


@pytest.mark.parametrize("how", ["roll", "undo", "end", "delete", "erase"])
async def test_a_wait_that_is_over_leaves_nothing_behind(server, paced, how):
    if how == "roll":
        server.script(6)
        await server.ada.press("Roll")
    elif how == "erase":
        await server.bot.eraser.erase(server.ada.id)
    else:
        await server.gm.slash(f"table {how}")
        if button := {"end": "End the game", "delete": "Delete for good"}.get(how):
            await server.gm.press(button)
    assert not server.sql("SELECT * FROM waits")


async def test_the_pace_travels_with_an_export(server, paced):
    export = await export_from(server.gm)
    _, there = await import_anew(server.gm, export)
    assert [each.pings for each in await after(server, 4.1, there.channel)] == [[server.ada]]
    forged = json.dumps(json.loads(export) | {"pace": -1}).encode()
    refused = await server.gm.at(await channel(server)).slash("table import", file=("a", forged))
    assert "pace" in refused.refusal


async def test_fiasco_tells_the_table_how_to_play_on(server):
    async for phase in fiasco(server):
        if phase == "setup":
            break
    await server.gm.slash("table pace", hours=1)
    first, second = await after(server, 3)
    assert (len(first.pings), len(second.pings)) == (1, 3)
    assert "/fiasco away" in second.text


async def test_a_slow_table_is_offered_a_pace_once_and_a_weekly_one_never(server, action):
    offers = []
    for hours in (0, 130, 130, 3, 3, 3):
        await outage(server, hours)
        offers.append("/table pace" in (await server.ada.press("Talent")).text)
    assert offers == [False, False, False, False, True, False]
    await server.gm.press("Remind after a day")
    assert server.sql("SELECT hours FROM paces") == [(24,)]


async def test_nudge_pings_whoever_is_awaited_at_most_once_an_hour(server, action):
    await server.bo.slash("table show")
    assert "anyone else" in (await server.ada.press("Nudge")).refusal
    nudge = (await server.bo.press("Nudge")).card
    assert (nudge.pings, "waiting for you" in nudge.stored.content) == ([server.ada], True)
    await after(server, 0.5)
    await server.restart()
    assert "30 minutes" in (await server.gm.press("Nudge")).refusal
    await after(server, 0.5)
    assert (await server.gm.press("Nudge")).card.pings == [server.ada]


async def test_waiting_lists_my_cards_anywhere_even_in_an_archived_thread(server, action):
    cellar, lobby = await thread(server), await channel(server)
    card = await roll(server.bo.at(cellar))
    await archive(server, cellar)
    mine = (await server.bo.at(lobby).slash("table waiting")).refusal
    assert (f"/{cellar.id}/{card.id}" in mine, str(action.id) in mine) == (True, False)
    assert "Nothing is waiting" in (await server.cy.slash("table waiting")).refusal
    abroad = server.new_guild()
    far = abroad.create_text_channel("far")
    visitor = abroad.add_member(server.bo.actor.user)
    await server.env.settle()
    reply = await server.bo.at(far).does(visitor.slash(far, "table waiting"))
    assert "Nothing is waiting" in reply.refusal


async def test_waiting_shows_nobody_a_place_that_they_cannot_see(server, action):
    gm, mo = server.gm, server.moderator
    hidden = await channel(server, hidden_from=[mo, server.bo])
    secret, shared = [await thread(server, private_to=[who]) for who in (server.cy, mo)]
    for place, title in (hidden, "Hidden"), (secret, "Secret"), (shared, "Shared"):
        await gm.at(place).slash("fireside start", title=title)
        await gm.at(place).slash("roll", what="listen", player=server.bo)
    await archive(server, shared)
    assert "Nothing is waiting" in (await server.bo.slash("table waiting")).refusal
    tables = (await mo.slash("table waiting")).refusal
    assert [title in tables for title in ("Hidden", "Secret", "Shared")] == [False, False, True]
    assert f"{server.channel.mention} · GM: Gwen · last move <t:" in tables
    assert "server's tables" not in (await gm.slash("table waiting")).refusal

    backroom = await channel(server, hidden_from=[server.dee])
    await link(gm, backroom, table="Fireside")
    await gm.at(backroom).slash("roll", what="listen", player=server.dee)
    hers = (await server.dee.slash("table waiting")).refusal
    assert (server.channel.mention in hers, str(backroom.id) in hers) == (True, False)


async def test_a_table_from_database_1_is_found_and_can_be_paced_without_a_move(server):
    home = await thread(server)
    await server.gm.at(home).slash("fireside start")
    card = await roll(server.ada.at(home))
    await archive(server, home)
    for forgetting in (
        "UPDATE tables SET guild = 0",
        "DELETE FROM waits",
        "DELETE FROM channel_guilds",
    ):
        server.sql(forgetting)
    await server.restart()
    link_to_card = f"/{server.guild.id}/{home.id}/{card.id}"
    assert link_to_card in (await server.ada.slash("table waiting")).refusal
    server.env.backend.edit_channel(home.id, {}, thread_metadata={"archived": False})
    await server.gm.at(home).slash("table pace", hours=1)
    assert [each.pings for each in await after(server, 1.1, home)] == [[server.ada]]


async def test_a_card_that_asks_its_player_something_new_waits_afresh(server):
    async for phase in fiasco(server):
        if phase == "act-one":
            break
    await server.gm.slash("table pace", hours=2)
    first, _second = await after(server, 5)
    [player] = first.pings
    assert (await player.press("Resolve")).saved
    assert not await after(server, 1.9)
    [anew] = await after(server, 0.2)
    assert (player in anew.pings, "/fiasco away" in anew.text) == (True, False)


async def test_a_passage_leaves_a_wait_running(server, paced):
    await after(server, 3)
    assert (await server.ada.keep(await server.ada.say("Wren looks down."))).saved
    assert [each.pings for each in await after(server, 1.1)] == [[server.ada]]


async def test_a_game_with_no_code_for_it_is_played_by_post_in_any_language(tmp_path, errors):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        await server.gm.slash("fortunately")
        await server.gm.slash("table pace", hours=1)
        cellar = await thread(server)
        await server.ada.at(cellar).slash("roll", what="Just roll")
        await server.gm.slash("language", language="de")
        await server.gm.slash("table gm", player=server.bo)
        await server.restart()
        first, second = await after(server, 2.2, cellar)
        assert (first.pings, second.pings) == ([server.ada], [server.ada, server.bo])
        assert ("Zur Karte" in first.text, "To play on" in second.text) == (True, False)
