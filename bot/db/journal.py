"""The SQL for the journal: the public lines of each move, which the recap and the book tell."""

from collections.abc import AsyncIterator, Iterable
from math import inf
from typing import Literal, NamedTuple

from bot.db.database import Database, Statement
from bot.db.sizes import Sizes, move_size

PAGE = 100

Kind = Literal["story", "dice"]
"""Someone's own telling, or what the rules recorded of a move."""


class JournalRow(NamedTuple):
    """What one move added to the story. Those from database 1 have no author, time or channel."""

    move: int
    undone: bool
    lines: str
    author: int | None = None
    """A `Person`."""
    at: int = 0
    """In milliseconds since 1970."""
    kind: Kind = "dice"
    channel: int = 0
    card: int = 0
    """The card that the move was made on, or that it opened."""
    place: str = ""
    """The name of its thread or linked channel; empty in the table's own."""
    message: int = 0
    """Discord's id for the message that was kept, or for the press. It puts the two in order."""
    added_by: int | None = None
    """The `Person` who kept someone's message."""


_COLUMNS = ", ".join(JournalRow._fields)
_SELECT = f"SELECT {_COLUMNS} FROM journal WHERE table_id = ?"  # noqa: S608
_WRITE = (
    f"INSERT OR REPLACE INTO journal (table_id, {_COLUMNS})"  # noqa: S608
    f" VALUES (?{', ?' * len(JournalRow._fields)})"
)


class Journal:
    """Reads the entries. They are written with their move, by the statements below."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def pages(self, table: int) -> AsyncIterator[list[JournalRow]]:
        """Yield the entries a few at a time, so that other tables get a turn in between."""
        sql, after = f"{_SELECT} AND move > ? ORDER BY move LIMIT {PAGE}", 0
        while page := [JournalRow(*row) for row in await self._database.read(sql, table, after)]:
            yield page
            after = page[-1].move

    async def size(self, table: int) -> int:
        return (await Sizes(self._database).of(table)).story

    async def latest(self, table: int, size: int) -> list[JournalRow]:
        """Return about so many bytes from the end of the story."""
        sql = f"{_SELECT} AND move < ? ORDER BY move DESC LIMIT {PAGE}"
        found: list[JournalRow] = []
        while rows := await self._database.read(sql, table, found[-1].move if found else inf):
            for entry in map(JournalRow._make, rows):
                found.append(entry)
                if (size := size - move_size(entry.lines)) <= 0:
                    return found[::-1]
        return found[::-1]

    async def passages(self, table: int, **match: int) -> list[JournalRow]:
        """Return what people told, by its `move`, `card` or `message`."""
        columns = "".join(f" AND {column} = ?" for column in match)
        sql = f"{_SELECT} AND kind = 'story'{columns}"
        return sorted(
            JournalRow(*row) for row in await self._database.read(sql, table, *match.values())
        )

    async def stands_after(self, table: int, move: int) -> bool:
        """Tell whether the rules recorded anything after a move, which has not been undone."""
        sql = f"{_SELECT} AND move > ? AND kind = 'dice' AND NOT undone LIMIT 1"
        return bool(await self._database.read(sql, table, move))


def write_entries(table: int, entries: Iterable[JournalRow]) -> Statement:
    return _WRITE, [(table, *entry) for entry in entries]


def strike_entry(table: int, move: int) -> Statement:
    return "UPDATE journal SET undone = 1 WHERE table_id = ? AND move = ?", [(table, move)]


def drop_entry(table: int, *moves: int) -> Statement:
    return "DELETE FROM journal WHERE table_id = ? AND move = ?", [(table, move) for move in moves]
