import json

import pytest

from tests.cogs.fireside.play import phases


@pytest.fixture
async def export(server):
    async for _ in phases(server):
        pass
    return (await server.gm.slash("table export")).whisper.file


async def bring(server, data, person=None):
    there = (person or server.gm).at(server.new_channel())
    return await there.slash("table import", file=("game.json", data))


async def test_whoever_imports_a_game_is_its_gm_and_the_players_keep_their_seats(server, export):
    table, _result, card = (await bring(server, export.encode(), server.dee)).public
    assert "GM: Dee" in table.text
    assert card.pings == [server.ada]


async def test_an_export_survives_an_editor(server, export):
    edited = "\n" + json.dumps(json.loads(export), indent=2, sort_keys=True) + "\n\n"
    reply = await bring(server, edited.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Wren is overstressed" in reply.text


async def test_a_busy_channel_takes_no_import(server, export):
    reply = await server.gm.slash("table import", file=("game.json", export.encode()))
    assert "is being played in this channel" in reply.refusal


async def test_a_file_that_is_no_export_is_refused_by_cause(server, export):
    for data, cause in [
        (export.encode()[:-40], "cut short"),
        (b"", "cut short"),
        (export.replace(',"story":', ',"tale":').encode(), "Import the whole .zip"),
        (export.encode("utf-16"), "not UTF-8"),
        (b"# A recap", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"format": "other"}', "not a Tableside export"),
        (b" " * (25 * 2**20 + 1), "too large"),
    ]:
        assert cause in (await bring(server, data)).refusal


async def test_an_impossible_game_is_refused_by_cause(server, export):
    for path, value, cause in [
        ("version", 99, "newer Tableside"),
        ("game_version", 99, "newer Tableside"),
        ("game", "chess", "doesn't play"),
        ("last_id", 0, "never issued"),
        ("last_id", 10**10, "last_id"),
        ("story", [{"lines": []}] * 110_000, "too large"),
        ("state.departed", [[1, {"name": "Wren"}]] * 101, "at most 100"),
        ("state.monsters.1.stress", 8, "the opposition is standing"),
        ("roster.gm", 9, "the GM has a seat"),
        ("roster.players.1.id", server.gm.id, "one seat"),
        ("state.characters.1.stress", -1, "greater than or equal to 0"),
        ("state.characters.1.stress", 2, "overstressed at 5"),
        ("state.characters.7", {}, "no seat 7"),
        ("state.monsters", {}, "every opposition"),
        ("state.rolls.results.2.dice", [6], "its pool's dice"),
        ("state.cheat", True, "Extra inputs"),
        ("story.0.lines.0.parts.0.seat", 9, "impossible game"),
    ]:
        node = tree = json.loads(export)
        *steps, last = path.split(".")
        for step in steps:
            node = node[int(step) if isinstance(node, list) else step]
        node[last] = value
        assert cause in (await bring(server, json.dumps(tree).encode())).refusal
