"""What any release stored opens, whole, in this one. Never regenerate or edit these files."""

import json
import lzma
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.cogs.fiasco.play import play_out
from tests.cogs.games import GAMES, export_from, import_anew
from tests.simulated import simulate

SAVES = sorted(Path(__file__).parent.glob("*/*.json"))


def test_every_game_has_saves():
    assert {json.loads(save.read_bytes())["game"] for save in SAVES} == {
        name.partition("-")[0] for name in GAMES
    }


def name(save):
    return f"{save.parent.name}/{save.stem}"


def keeps(new, old):
    """Tell whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and keeps(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


@asynccontextmanager
async def opened(folder, save):
    (folder / "games.db").write_bytes(lzma.decompress(save.with_suffix(".db.xz").read_bytes()))
    saved = json.loads(save.read_bytes())
    async with simulate(folder) as server:
        # Move the table to this server, whose ids need not be those of the one that saved it.
        roster = saved["roster"]
        for player, person in zip(roster["players"], server.people, strict=False):
            player["id"] = str(person.id)
        sql = "UPDATE tables SET channel = ?, roster = ?"
        server.sql(sql, server.channel.id, json.dumps(roster))
        server.sql("UPDATE history SET channel = 0")
        server.sql("DELETE FROM card_messages")
        server.env.backend.advance_clock(60)  # as on Discord, new messages have higher ids
        yield server, saved


@pytest.mark.parametrize("save", SAVES, ids=name)
async def test_a_saved_database_and_its_export_open_as_the_same_game(tmp_path, errors, save):
    async with opened(tmp_path, save) as (server, saved):
        export = await export_from(server.gm)
        _, there = await import_anew(server.gm, json.dumps(saved))
        assert await export_from(there) == export
        now = json.loads(export)
        assert keeps(now["story"], saved["story"])
        if (now["version"], now["game_version"]) == (saved["version"], saved["game_version"]):
            assert keeps(now, saved)

        assert (await server.ada.slash("table show")).public
        undone = await server.gm.slash("table undo")
        assert undone.saved or "final" in undone.text or not server.sql("SELECT * FROM history")


@pytest.mark.parametrize("save", [s for s in SAVES if s.stem == "fiasco-vote"], ids=name)
async def test_a_database_from_mid_game_plays_on_to_its_book(tmp_path, errors, save):
    async with opened(tmp_path, save) as (server, saved):
        players = server.people[:3]
        await server.ada.slash("table show")
        await server.bo.slash("table seat", to=server.dee)
        await play_out([*players[:2], server.dee])
        ending = next(message for message in server.gm.sees() if "The End" in message.text)
        assert "The snow is mashed potato." in ending.book
        assert json.loads(await export_from(server.gm))["ended"] != saved["ended"]
