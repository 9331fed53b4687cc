"""The check that every move in the tests gets. The bot keeps a table live and does not make it."""

from collections.abc import Mapping

from pydantic import BaseModel

from rules.core.shelf import Shelf, Tracked


async def loads_again(move):
    """Fail unless a restart would give the very game that stays in memory."""
    game = move.game
    state, shelf = move.table.shelf.dump(game)
    _same(game, Shelf(shelf.texts).parse(type(game), state), type(game).__name__, set())


def _same(live, loaded, path, seen):
    if isinstance(live, BaseModel) and live.model_config.get("frozen"):
        assert live == loaded, f"{path} loads as something else"
        return
    if isinstance(live, BaseModel | Mapping | list | set):
        assert id(live) not in seen, f"{path} is also elsewhere in the state"
        seen.add(id(live))
    if isinstance(live, BaseModel):
        live, loaded = (
            {name: getattr(m, name) for name in type(m).model_fields} for m in (live, loaded)
        )
    live, loaded = (each._values if isinstance(each, Tracked) else each for each in (live, loaded))
    if isinstance(live, Mapping):
        assert list(live) == list(loaded), f"{path} loads with other keys"
        for key in live:
            _same(live[key], loaded[key], f"{path}.{key}", seen)
    elif isinstance(live, list | tuple):
        for index, (one, other) in enumerate(zip(live, loaded, strict=True)):
            _same(one, other, f"{path}.{index}", seen)
    else:
        # A phrase equals its English, but is shown in the table's language.
        assert (type(live), live) == (type(loaded), loaded), f"{path} loads as something else"
