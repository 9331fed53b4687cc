"""Refusing a move that would take its table, or its server, past a limit on size."""

from typing import Any, NamedTuple

from bot.cache import LruCache
from bot.db.database import Write
from bot.db.journal import story_written
from bot.db.sizes import (
    MB,
    MOST_NOTEBOOK,
    MOST_ON_A_SERVER,
    MOST_STATE,
    MOST_STORY,
    Sizes,
    state_size,
)
from bot.db.states import State
from bot.db.tables import TableRow
from bot.engine.move import Move
from rules.core import Refusal, _

SMALL_TABLE = 10 * MB
"""One up to this size plays on in a full server, so that no table can stop the others."""
LOOK_EVERY = MB // 4
MOST_A_CHARACTER = 32
"""What one character of a state can count for, if it is in the smallest of objects."""
TABLES_REMEMBERED = 10_000

STATE_FULL = _(
    "This game's characters and play have reached their limit of {size} MB, so nothing has "
    "changed. Remove some notes or characters, or start a new game.",
    size=MOST_STATE // MB,
)
STORY_FULL = _(
    "This game's story has reached its limit of {size} MB, so nothing has changed. "
    "Keep it with /table export, then use /table end and start a new game.",
    size=MOST_STORY // MB,
)
NOTEBOOK_FULL = _(
    "The notebook has reached its limit of {size} MB, so nothing has changed. Remove some entries.",
    size=MOST_NOTEBOOK // MB,
)
SERVER_FULL = _(
    "This server's games have reached their limit of {size} MB, so nothing has changed. "
    "To make room, keep old games with /table export, then use /table delete in their channels.",
    size=MOST_ON_A_SERVER // MB,
)


class _Added(NamedTuple):
    state: int
    story: int
    notebook: int


class Quota:
    """Looks a table's size up only when it may be near a limit, so that most moves read nothing."""

    def __init__(self, sizes: Sizes) -> None:
        self._sizes = sizes
        self._room: LruCache[int, int] = LruCache(TABLES_REMEMBERED)
        """The bytes that each table can add before it is looked at again."""

    async def require_room(self, guild: int, size: int = 0) -> None:
        """Refuse a new table that its server has no room for."""
        if await self._sizes.on_server(guild) + size > MOST_ON_A_SERVER:
            raise Refusal(SERVER_FULL)

    async def check(self, move: Move[Any], saved: TableRow, write: Write) -> None:
        """Refuse a move that adds to what is full. The bot's own business is never refused."""
        if not move.was:
            await self.require_room(saved.guild)
            return
        if move.even_if_full or move.turn.ends or not move.press.user:
            self._room.pop(saved.id, None)
            return
        state = State.of(saved.state)
        added = _Added(
            max(state.size - State.of(move.was.state).size, 0),
            story_written(write),
            sum(len(str(r[-1])) for sql, rows in write if "INTO notebook" in sql for r in rows),
        )
        if any(added):
            room = self._room.pop(saved.id, 0) - sum(added)
            self._room.put(saved.id, room if room >= 0 else await self._measure_room(saved, added))

    async def _measure_room(self, saved: TableRow, added: _Added) -> int:
        size, state = await self._sizes.of(saved.id), State.of(saved.state)
        for_state = MOST_STATE - sum(map(state_size, [state, *state.shelf.texts.values()]))
        for_story = MOST_STORY - size.story - added.story
        for_notebook = MOST_NOTEBOOK - size.notebook - added.notebook
        if added.state and for_state < 0:
            raise Refusal(STATE_FULL)
        if added.story and for_story < 0:
            raise Refusal(STORY_FULL)
        if added.notebook and for_notebook < 0:
            raise Refusal(NOTEBOOK_FULL)
        if size.total > SMALL_TABLE and saved.guild:
            await self.require_room(saved.guild)
        return min(for_state // MOST_A_CHARACTER, for_story, for_notebook, LOOK_EVERY)


def is_outsize(saved: TableRow) -> bool:
    """Tell whether a state is over the limit, as one from 1.0 can be, and so slow to parse."""
    return State.of(saved.state).size > MOST_STATE
