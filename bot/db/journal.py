"""The SQL for the journal: the public lines of each move, which the recap and the book tell."""

import json
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.db.database import Database, Statement, Write
from bot.db.sizes import Sizes

PAGE = 100
OUTLINES_A_PAGE = 1000
REMOVED = "[]"
"""The lines of a kept message that was removed. Its row stays, so that it is not kept again."""

Kind = Literal["story", "dice"]
"""Someone's own telling, or what the rules recorded of a move."""
Proxy = Literal["", "unclaimed", "claimed"]
"""Of a proxy bot's post. Until someone claims its name, its author is whoever kept it."""
Position = Annotated[str, Field(pattern=r"^[0-9]{0,64}$")]
"""A position on the story's timeline, which is too large for an SQLite integer."""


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
    left_out: bool = False
    position: str = ""
    """Where it has been moved to, if it has."""
    proxy: Proxy = ""
    checksum: int = 0
    """Of a kept message as it was in the chat, to tell when it has been edited there."""


class Outline(NamedTuple):
    """What it takes to put a row in its place: all but its words."""

    move: int
    undone: bool = False
    author: int | None = None
    at: int = 0
    kind: Kind = "dice"
    channel: int = 0
    card: int = 0
    place: str = ""
    message: int = 0
    added_by: int | None = None
    left_out: bool = False
    position: str = ""
    proxy: Proxy = ""
    checksum: int = 0
    size: int = 0
    """Of its lines."""
    styles: str = ""
    """Its lines' styles, between spaces."""
    titles: str = ""
    """Its lines, if one of them is a title."""


_COLUMNS = ", ".join(JournalRow._fields)
_SELECT = f"SELECT {_COLUMNS} FROM journal WHERE table_id = ?"  # noqa: S608
_WRITE = (
    f"INSERT OR REPLACE INTO journal (table_id, {_COLUMNS})"  # noqa: S608
    f" VALUES (?{', ?' * len(JournalRow._fields)})"
)
_OUTLINES = f"""
    SELECT {", ".join(Outline._fields[:-3])}, length(lines), (
        SELECT ifnull(group_concat(ifnull(json_extract(value, '$.style'), 'paragraph'), ' '), '')
        FROM json_each(lines)
    ), iif(instr(lines, '"heading"') OR instr(lines, '"scene"'), lines, '')
    FROM journal WHERE table_id = ? AND move > ? ORDER BY move LIMIT {OUTLINES_A_PAGE}
"""  # noqa: S608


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

    async def outlines(self, table: int) -> list[Outline]:
        found: list[Outline] = []
        while page := await self._database.read(_OUTLINES, table, found[-1].move if found else 0):
            found += map(Outline._make, page)
        return found

    async def rows(self, table: int, moves: Sequence[int]) -> list[JournalRow]:
        sql = f"{_SELECT} AND move IN (SELECT value FROM json_each(?))"  # noqa: S608
        rows = await self._database.read(sql, table, json.dumps(moves))
        return [JournalRow(*row) for row in rows]

    async def kept(self, table: int, messages: Sequence[int]) -> dict[int, JournalRow]:
        """Return those of these messages that have been kept, by their ids."""
        sql = (
            f"{_SELECT} AND kind = 'story' AND card = 0"  # noqa: S608
            " AND message IN (SELECT value FROM json_each(?))"
        )
        rows = await self._database.read(sql, table, json.dumps(messages))
        return {row.message: row for row in map(JournalRow._make, rows)}

    async def passages(self, table: int, *, card: int) -> list[JournalRow]:
        """Return what people told of a card."""
        sql = f"{_SELECT} AND kind = 'story' AND card = ?"
        return sorted(JournalRow(*row) for row in await self._database.read(sql, table, card))

    async def epilogues(self, table: int) -> list[JournalRow]:
        sql = f"{_SELECT} AND kind = 'story' AND json_extract(lines, '$[0].style') = 'epilogue'"
        return sorted(JournalRow(*row) for row in await self._database.read(sql, table))

    async def last_recorded(self, table: int) -> JournalRow | None:
        """Return the latest entry that the rules made."""
        sql = f"{_SELECT} AND kind = 'dice' ORDER BY move DESC LIMIT 1"
        return next(map(JournalRow._make, await self._database.read(sql, table)), None)

    async def stands_after(self, table: int, move: int) -> bool:
        """Tell whether the rules recorded anything after a move, which has not been undone."""
        sql = f"{_SELECT} AND move > ? AND kind = 'dice' AND NOT undone LIMIT 1"
        return bool(await self._database.read(sql, table, move))


def write_entries(table: int, entries: Iterable[JournalRow]) -> Statement:
    return _WRITE, [(table, *entry) for entry in entries]


def remove_entries(table: int, entries: Sequence[JournalRow]) -> Write:
    """Delete passages. Of a kept message its id stays, and nothing that says whose it was."""
    stubs = [
        JournalRow(each.move, False, REMOVED, kind="story", message=each.message)
        for each in entries
        if each.added_by is not None
    ]
    return [drop_entry(table, *(each.move for each in entries)), write_entries(table, stubs)]


def strike_entry(table: int, move: int) -> Statement:
    return "UPDATE journal SET undone = 1 WHERE table_id = ? AND move = ?", [(table, move)]


def drop_entry(table: int, *moves: int) -> Statement:
    return "DELETE FROM journal WHERE table_id = ? AND move = ?", [(table, move) for move in moves]
