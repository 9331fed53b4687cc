"""What a game gets by implementing the interface, checked for each game in each phase."""

import json

import pytest

from rules.core.shelf import Shelf
from tests.cogs.games import COGS_WITH_EXAMPLE, WITH_EXAMPLE, export_from, import_anew
from tests.simulated import simulate


@pytest.fixture
async def server(tmp_path, errors):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        yield server


@pytest.fixture(params=WITH_EXAMPLE)
def phases(request, server):
    return WITH_EXAMPLE[request.param](server)


async def view(person):
    """Return the table, the waiting cards and the recap as they are shown."""
    shown = (await person.slash("table show")).public
    cards = [(card.text, list(card.buttons)) for card in shown if "has moved" not in card.text]
    return cards, (await person.slash("table recap")).card.file


async def test_it_is_the_same_after_a_restart(server, phases):
    async for _ in phases:
        before = await export_from(server.gm)
        await server.restart()
        assert await export_from(server.gm) == before


async def test_its_export_imports_to_the_same_game_cards_and_recap(server, phases):
    exports = [(await export_from(server.gm), await recap(server.gm)) async for _ in phases]
    exports.append((await export_from(server.gm), await recap(server.gm)))
    for export, story in exports:
        _, there = await import_anew(server.gm, export)
        assert (await export_from(there), await recap(there)) == (export, story)
    assert await view(there) == await view(server.gm)


async def recap(person):
    return (await person.slash("table recap")).card.file


async def test_undo_walks_back_through_every_state_until_a_final_move(server, phases):
    def state():
        return server.states()[0]

    async for _ in phases:
        pass
    history = server.sql("SELECT state, final FROM history ORDER BY move DESC")
    shelf = Shelf(dict(server.sql("SELECT key, list FROM shelves")))
    for before, final in history:
        reply = await server.gm.slash("table undo")
        if final:
            assert "final" in reply.refusal
            break
        assert (state(), "took back" in reply.text) == (shelf.whole(before), True)
    assert history


async def test_ending_it_can_be_undone_or_is_final_and_keeps_the_recap(server, phases):
    for export in [await export_from(server.gm) async for _ in phases]:
        _, there = await import_anew(server.gm, export)
        await there.slash("table end")
        ending = (await there.press("End the game")).card
        assert ending.file == await recap(there)
        _, elsewhere = await import_anew(server.gm, await export_from(there))
        assert ending.file == await recap(elsewhere)
        if "final" not in (await there.slash("table undo")).text:
            assert await export_from(there) == export


@pytest.mark.parametrize("who", ["Gwen", "Ada"])
async def test_an_erased_player_leaves_no_trace_and_a_seat_to_fill(server, phases, who):
    for export in [await export_from(server.gm) async for _ in phases]:
        leaver, tree = server.join("Quillon"), json.loads(export)
        players = tree["roster"]["players"]
        if not (seats := [n for n, player in enumerate(players) if player["name"] == who]):
            continue
        [seat] = seats
        players[seat] |= {"id": leaver.id, "name": leaver.name}
        _, there = await import_anew(leaver if who == "Gwen" else server.gm, json.dumps(tree))
        table = await server.bot.engine.read_channel(there.channel.id)
        characters = [name.character for name, _ in table.game.portraits() if name.seat == seat]

        await leaver.slash("privacy")
        await leaver.press("Erase me")
        await leaver.press("Erase me")
        for trace in (b"Quillon", str(leaver.id).encode(), leaver.id.to_bytes(8)):
            assert trace not in server.bytes_on_disk()

        heir = server.dee.at(there.channel)
        assert "takes over" in (await heir.slash("table seat")).text
        assert "an empty seat" not in str(await view(heir))
        left = await export_from(heir if who == "Gwen" else there)
        # Whole strings only, since what others typed about them stays.
        assert [name for name in characters if name and f'"{name}"' in left] == []


async def test_the_example_game_plays(server):
    await server.gm.slash("roll", what="Just roll")
    await server.gm.press("Start Fortunately")
    server.script(2)
    twist = (await server.ada.slash("roll", what="Just roll")).card
    refused = await (await server.bo.press("Tell it")).submit(what="mine")
    assert "whoever rolled it" in refused.refusal
    await (await server.ada.press("Tell it")).submit(what="it rained *frogs*")
    assert twist.text == "Ada: Unfortunately, it rained *frogs*"
    assert r"**Ada**: Unfortunately, it rained \*frogs\*" in await recap(server.bo)
