"""The check that every move in the tests gets. The bot keeps a table live and does not make it."""

from collections.abc import Mapping

from pydantic import BaseModel

from rules.core.shelf import Shelf, Tracked


async def loads_again(move):
    """Fail unless a restart would give the very game that stays in memory."""
    game = move.game
    live = dict(_leaves(game, type(game).__name__, {}))  # first, since a dump shelves results
    state, shelf = move.table.shelf.dump(game)
    loaded = dict(_leaves(Shelf(shelf.texts).parse(type(game), state), type(game).__name__, {}))
    for path, value in live.items():
        assert value == loaded.get(path), f"{path} loads as something else"


def _leaves(value, path, seen):
    if isinstance(value, BaseModel) and value.model_config.get("frozen"):
        yield path, value
        return
    if isinstance(value, BaseModel | Mapping | list | set):
        assert id(value) not in seen, f"{path} is also elsewhere in the state"
        seen[id(value)] = value
    if isinstance(value, BaseModel):
        value = {name: getattr(value, name) for name in type(value).model_fields}
    elif isinstance(value, Tracked):
        value = Tracked(value._values)  # so that reading it leaves the live one as it is
    elif isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        yield path, list(value)
        for key in value:
            yield from _leaves(value[key], f"{path}.{key}", seen)
    else:
        # A phrase equals its English, but is shown in the table's language.
        yield path, (type(value), value)
