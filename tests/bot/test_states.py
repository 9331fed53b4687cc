"""A saved state is upgraded when it is old, and a move writes only what it changes."""

import json

import pytest

from bot.cog import slash
from bot.engine import writes
from bot.table import read_state
from docs.example.cog import FortunatelyCog
from docs.example.rules import Fortunately
from rules.core import Refusal, Roster, Turn
from rules.core.shelf import Shelf
from rules.fireside import results
from rules.fireside.state import Fireside
from tests.cogs.games import export_from
from tests.simulated import simulate


class Third(Fortunately):
    """Format 1 called the tellers "players", and format 2 had no mood."""

    version = 3
    mood: str

    @classmethod
    def upgrade(cls, state, version):
        if version == 1:
            return {"tellers": state.pop("players"), **state}
        return state | {"mood": "calm"}


@pytest.mark.parametrize(
    ("version", "state"),
    [(1, '{"players": [2]}'), (2, '{"tellers": [2]}'), (3, '{"tellers": [2], "mood": "calm"}')],
)
def test_an_old_state_passes_through_each_upgrade_in_turn(version, state):
    assert read_state(Third, version, state) == Third(tellers=[2], mood="calm")


def test_a_state_from_a_later_release_is_refused():
    with pytest.raises(Refusal, match="newer Tableside"):
        read_state(Third, 4, "{}")


def test_a_game_that_raises_its_version_must_say_how_to_upgrade():
    class Second(Fortunately):
        version = 2

    with pytest.raises(ValueError, match="never had a format 1"):
        read_state(Second, 1, "{}")


class Careless(FortunatelyCog):
    @slash()
    async def spoil(self, press):
        """Roll a seven."""
        async with self.move(press) as move:
            move.game.twists[1].die = 7

    @slash()
    async def meddle(self, press):
        """Change the game, then think better of it."""
        async with self.move(press) as move:
            move.game.twists.clear()
            raise Refusal("No.")


async def setup(bot):
    await bot.add_cog(Careless(bot))


async def test_any_test_fails_on_a_state_that_would_not_load_again(tmp_path, errors):
    async with simulate(tmp_path, ("cogs.roll", __name__)) as server:
        await server.gm.slash("fortunately")
        await server.ada.slash("roll", what="Just roll")
        assert "nothing changed" in (await server.ada.slash("spoil")).refusal
        assert "less than or equal to 6" in errors.take()
        assert (await (await server.ada.press("Tell it")).submit(what="all is well")).saved


async def campaign(server, notes):
    await server.gm.slash("fiction start")
    for number in range(notes):
        await note(server, f"Quillon {number}")


async def note(server, text):
    assert (await server.gm.slash("fiction note", player=server.ada, text=text)).saved


async def test_a_long_list_is_written_only_when_it_changes(server):
    await campaign(server, 12)
    shelves = server.sql("SELECT rowid, key FROM shelves")
    await server.ada.slash("roll", what="jump the gap")
    assert server.sql("SELECT rowid, key FROM shelves") == shelves
    assert "Quillon" not in server.sql("SELECT state FROM tables")[0][0]
    await server.restart()
    assert "Quillon 11" in (await server.ada.slash("sheet")).text
    assert (await export_from(server.gm)).count('"text":"Quillon 3"') == 2  # sheet and story


async def test_undo_finds_each_list_as_it_was_and_only_those_in_reach_are_kept(server, monkeypatch):
    monkeypatch.setattr(writes, "MOVES_BETWEEN_CLEANING", 71)
    await campaign(server, 70)
    assert len(server.sql("SELECT key FROM shelves")) == 51
    await server.restart()
    for _ in range(50):
        await server.gm.slash("table undo")
    sheet = (await server.bot.engine.read_channel(server.channel.id)).game.characters[1]
    assert [entry.text for entry in sheet.entries] == [f"Quillon {n}" for n in range(20)]


async def test_erasure_reaches_a_list_that_only_the_history_had(server):
    await campaign(server, 12)
    await server.gm.slash("privacy")
    await server.gm.press("Erase me")
    await server.gm.press("Erase me")
    assert b"Quillon" not in server.bytes_on_disk()


async def test_reading_an_old_state_is_not_a_move(server, action):
    await server.ada.press("Cancel")
    [(state,)] = server.sql("SELECT state FROM history ORDER BY move LIMIT 1")
    server.sql("UPDATE tables SET version = 1, state = ?", json.dumps(json.loads(state), indent=1))
    await server.restart()
    steps = server.sql("SELECT move FROM history")
    await server.bo.slash("story write", text="Rain.")
    assert server.sql("SELECT move FROM history") == steps


def test_a_result_is_stored_apart_and_again_only_when_it_changes():
    game = Fireside()
    for number in range(3):
        turn = Turn(0, Roster(players=[None]), lambda sides: 6, last_id=number)
        results.roll_at_once(game, turn, f"jump {number}", [])
    state, shelf = Shelf().dump(game)
    assert ("jump" in state, len(shelf.texts)) == (False, 3)
    assert shelf.parse(Fireside, state) == game == Fireside.model_validate_json(shelf.whole(state))

    game.rolls.results[2].continued = True
    state, after = shelf.dump(game)
    assert len(after.texts.keys() - shelf.texts.keys()) == 1
    assert after.parse(Fireside, state).rolls.results[2].continued


async def test_a_move_that_is_refused_half_way_leaves_nothing_in_the_live_table(tmp_path, errors):
    async with simulate(tmp_path, ("cogs.roll", __name__)) as server:
        await server.gm.slash("fortunately")
        await server.ada.slash("roll", what="go")
        assert (await server.bo.slash("meddle")).refusal
        assert (await (await server.ada.press("Tell it")).submit(what="all is well")).saved
        assert "Bo" not in server.dump()
