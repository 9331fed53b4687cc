"""Refusing a move that would take its table, or its server, past a limit on size."""

from typing import Any

from bot.cache import LruCache
from bot.db.database import Statement, Write
from bot.db.sizes import (
    BYTES_AN_OBJECT,
    MB,
    MOST_NOTEBOOK,
    MOST_ON_A_SERVER,
    MOST_STATE,
    MOST_STORY,
    SMALLEST_MOVE,
    Sizes,
    state_size,
    write_size,
)
from bot.db.tables import TableRow
from bot.engine.move import Move
from rules.core import Refusal, _

SMALL_TABLE = 10 * MB
"""One up to this size plays on in a full server, so that no table can stop the others."""
MEASURE_EVERY = MB // 4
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
    "To make room, export old games and then delete them, with /table past in their channels.",
    size=MOST_ON_A_SERVER // MB,
)


class Quota:
    """Checks a state whenever it grows, and adds up the rest of a table only now and then."""

    def __init__(self, sizes: Sizes) -> None:
        self._sizes = sizes
        self._room: LruCache[int, int] = LruCache(TABLES_REMEMBERED)
        """The bytes that each table can add before it is measured again."""

    async def require_room(self, guild: int, size: int = 0) -> None:
        """Refuse a new table that its server has no room for."""
        if await self._sizes.on_server(guild) + size > MOST_ON_A_SERVER:
            raise Refusal(SERVER_FULL)

    async def check(self, move: Move[Any], row: TableRow, write: Write) -> None:
        """Refuse a move that adds to what is full. If it is measured, add its size to the write."""
        if not move.was:
            await self.require_room(row.guild)
        elif move.even_if_full or move.turn.ends or not move.press.user:
            self._room.pop(row.id, None)
            return
        growth = max(row.state_length - move.was.state_length, 0) if move.was else 0
        if growth and _state_is_full(row):
            raise Refusal(STATE_FULL)
        story, notes = _added_to("INTO journal ", write), _added_to("INTO notebook ", write)
        room = self._room.pop(row.id, 0) - growth - story - notes
        if room < 0 or not move.was:
            size = await self._sizes.of(row.id)
            for_story, for_notes = MOST_STORY - size.story, MOST_NOTEBOOK - size.notebook
            if move.was and story > max(for_story, 0):
                raise Refusal(STORY_FULL)
            if move.was and notes > max(for_notes, 0):
                raise Refusal(NOTEBOOK_FULL)
            if move.was and size.total > SMALL_TABLE and row.guild:
                await self.require_room(row.guild)
            write.append(write_size(row.id, size.total + len(row.state) + story + notes))
            room = min(for_story - story, for_notes - notes, MEASURE_EVERY)
        self._room.put(row.id, room)


def _state_is_full(row: TableRow) -> bool:
    if row.state_length * BYTES_AN_OBJECT // 6 < MOST_STATE:  # even if it is all tiny objects
        return False
    return sum(map(state_size, [row.state, *row.shelf.texts.values()])) > MOST_STATE


def _added_to(into: str, write: Write) -> int:
    """Return about how many bytes a write adds to one SQL table."""
    return sum([_size(statement) for statement in write if into in statement[0]])


def _size(statement: Statement) -> int:
    texts = ([value for value in row if isinstance(value, str)] for row in statement[1])
    return sum(max(len("".join(row).encode()), SMALLEST_MOVE) for row in texts)


def is_outsize(row: TableRow) -> bool:
    """Tell whether a state is over the limit, as one from 1.0 can be, and so slow to parse."""
    return row.state_length > MOST_STATE
