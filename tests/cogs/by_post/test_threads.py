import asyncio

import pytest

from tests.cogs.by_post.places import archive, channel, delete, link, newest, roll, thread
from tests.cogs.fiasco.play import phases as fiasco
from tests.cogs.games import export_from, import_anew


@pytest.fixture
async def cellar(server):
    await server.gm.slash("fireside start", title="Troll Bridge")
    return await thread(server)


async def test_scenes_run_side_by_side_and_are_told_one_after_the_other(server, cellar):
    ada, bo = server.ada.at(cellar), server.bo.at(await thread(server, "Roof"))
    for who, what in [(ada, "first below"), (bo, "first above"), (ada, "second below")]:
        card = await roll(who, what)
        server.script(6)
        assert (await who.press("Roll", card)).saved
    assert len(server.tables()) == 1
    assert not any("below" in message.text for message in server.gm.sees())
    story = (await server.gm.slash("table recap")).card.file
    order = ["Cellar", "first below", "second below", "Roof", "first above"]
    assert sorted(order, key=story.index) == order


async def test_a_thread_can_have_its_own_game_and_ending_names_the_one_meant(server, cellar):
    gm = server.gm.at(cellar)
    assert "Troll Bridge" in (await gm.slash("table end")).refusal
    assert server.channel.mention in (await gm.slash("table delete")).refusal
    await gm.slash("fireside start", title="Side Story")
    assert "Side Story" in (await gm.slash("table end")).refusal
    await gm.press("End the game")
    assert [ended for _, ended, *_ in server.tables()] == [0, 1]


async def test_undoing_a_move_made_in_another_thread_asks_first(server, cellar):
    card = await roll(server.ada.at(cellar))
    assert cellar.mention in (await server.gm.slash("table undo")).refusal
    assert (await server.gm.press("Undo that move")).saved
    assert not card.buttons


async def test_show_links_to_cards_elsewhere_and_leaves_them_there(server, cellar):
    card = await roll(server.ada.at(cellar))
    assert f"/{cellar.id}/{card.id}" in (await server.bo.slash("table show")).text
    assert "Only the GM or whoever" in (await server.bo.press("Bring them here")).refusal
    await server.ada.at(cellar).slash("table show")
    await server.ada.at(cellar).press("Move to the main channel")
    assert "pick the lock" in server.ada.sees()[0].text
    assert (await server.ada.press("Talent")).saved


@pytest.mark.parametrize("private", [True, False])
async def test_show_names_no_place_that_a_reader_may_not_see(server, cellar, private):
    if private:
        place = await thread(server, private_to=[server.ada])
    else:
        place = await channel(server, hidden_from=[server.bo])
    await link(server.gm, place)
    await roll(server.ada.at(place))
    shown = (await server.ada.slash("table show")).text
    assert ("1 card" in shown, str(place.id) in shown) == (True, False)
    assert "Only the GM" in (await server.bo.press("Bring them here")).refusal


@pytest.mark.parametrize("close", [archive, lambda *a: archive(*a, locked=True), delete])
async def test_anyone_can_rescue_just_the_cards_of_a_closed_thread(server, cellar, close):
    await roll(server.ada.at(cellar))
    elsewhere = await roll(server.bo.at(await thread(server, "Roof")), "climb")
    await close(server, cellar)
    await server.cy.slash("table show")
    await server.cy.press("Only those in closed threads")
    assert "pick the lock" in newest(server.ada, "Talent").text
    assert (await server.ada.press("Talent")).saved
    assert "Talent" in elsewhere.buttons


async def test_fiasco_keeps_its_turn_at_home_and_links_to_it(server):
    await anext(fiasco(server))
    turn = newest(server.ada, "Join")
    shown = await server.ada.at(await thread(server)).slash("table show")
    assert f"/{server.channel.id}/{turn.id}" in shown.text
    assert not any({"Join", "Bring them here"} & set(each.buttons) for each in shown.public)


async def test_an_export_opens_with_all_its_cards_in_the_new_channel(server, cellar):
    await roll(server.ada.at(cellar), "dig")
    await roll(server.bo, "keep watch")
    reply, there = await import_anew(server.gm, await export_from(server.gm.at(cellar)))
    assert ("dig" in reply.text, "keep watch" in reply.text) == (True, True)
    assert "elsewhere" not in (await there.slash("table show")).text


async def test_moves_from_several_threads_at_once_take_turns(server, cellar):
    people = [server.ada.at(cellar), server.bo.at(await thread(server, "Roof")), server.cy]
    gate = asyncio.Event()
    answer = server.bot.router.answer

    async def at_the_gate(*asked):
        await server.env.external_wait(gate.wait(), reason="to start together")
        await answer(*asked)

    server.bot.router.answer = at_the_gate
    for person in people:
        await person.actor.slash(person.channel, "roll", what=f"{person.name} leaps")
    gate.set()
    await server.env.settle()
    [(_, _, moves, _, state)] = server.tables()
    assert moves == 4
    for person in people:
        assert f"{person.name} leaps" in state
        assert f"{person.name} leaps" in newest(person, "Talent").text


async def test_any_thread_shows_its_channels_lines_and_a_private_one_adds_only_its_own(
    server, cellar
):
    await server.ada.slash("lines", line="Spiders")
    secret = server.ada.at(await thread(server, private_to=[server.ada]))
    await server.gm.at(cellar).slash("fireside start")
    assert "Spiders" in (await server.bo.at(cellar).slash("lines", veil="Torture")).card.text
    assert "Torture" in (await secret.slash("lines", line="Clowns")).card.text
    shown = (await server.cy.slash("lines")).text
    assert ("Torture" in shown, "Clowns" in shown) == (True, False)


async def test_undoing_the_end_puts_each_card_back_in_its_own_scene(server, cellar):
    await roll(server.ada, "stay upstairs")
    await roll(server.bo.at(cellar), "go below")
    gm = server.gm.at(await thread(server, "Roof"))
    await gm.slash("table end")
    await gm.press("End the game")
    await gm.slash("table undo")
    assert "stay upstairs" in newest(server.ada, "Talent").text
    assert "go below" in newest(server.bo.at(cellar), "Talent").text
    assert not any("Talent" in message.buttons for message in gm.sees())


async def test_the_tables_own_channel_hears_of_its_end_and_its_deletion(server, cellar):
    gm = server.gm.at(cellar)
    await gm.slash("table end")
    assert (await gm.press("End the game")).card.files
    assert "Gwen ended the game" in server.ada.sees()[0].text
    await gm.slash("table delete")
    await gm.press("Delete for good")
    assert "erased Troll Bridge" in server.ada.sees()[0].text


async def test_a_kept_message_names_no_channel_that_its_keeper_cannot_see(server, cellar):
    hidden = await channel(server, "plots", hidden_from=[server.ada])
    private = await thread(server, "Traitors", private_to=[server.gm])
    await server.ada.keep(await server.ada.say(f"<#{cellar.id}>, <#{hidden.id}>, <#{private.id}>"))
    assert "Cellar, …, …" in (await server.ada.slash("table recap")).card.file
