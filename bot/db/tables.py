"""The SQL for tables: each one's newest state, and who is at it."""

import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from bot.db.database import VACUUM_DUE, Database, Statement, Write
from bot.db.history import History
from bot.db.journal import Journal
from bot.db.links import Links
from bot.db.messages import CardMessage, read_messages
from bot.db.shelves import read_shelf
from bot.db.sizes import MB, Sizes
from rules.core.shelf import Shelf

NOWHERE = 0
"""The channel of a table whose import is not finished."""

_BULK = {
    "history WHERE table_id = ?1": 1,
    "shelves WHERE table_id = ?1 AND NOT instr((SELECT state FROM tables WHERE id = ?1), key)": 1,
    "pictures WHERE table_id = ?1": 2,
    "notebook WHERE table_id = ?1": 100,
    "journal WHERE table_id = ?1": 100,
}
"""The rows that a table still opens without, and how many of each one write deletes."""


class TableRow(NamedTuple):
    """A table as it is stored: its row of `tables`, then its shelf and its cards' messages."""

    id: int
    channel: int
    game: str
    version: int
    title: str
    ended: bool
    last_id: int
    moves: int
    depth: int
    moved_at: int
    roster: str
    state: str
    guild: int
    """Zero until a table from database 1 has learnt it."""
    language: str
    told: str
    shelf: Shelf
    messages: dict[int, CardMessage]

    @property
    def state_length(self) -> int:
        return len(self.state) + self.shelf.length


_COLUMNS = TableRow._fields[:-2]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM tables"  # noqa: S608
_INSERT = f"""
    INSERT INTO tables ({", ".join(_COLUMNS)}) VALUES ({", ".join("?" * len(_COLUMNS))})
    ON CONFLICT DO UPDATE SET {", ".join(f"{each} = excluded.{each}" for each in _COLUMNS[1:])}
"""  # noqa: S608
_UPDATE = """
    UPDATE tables SET version = ?4, title = ?5, ended = ?6, last_id = ?7, moves = ?8, depth = ?9,
        moved_at = ?10, roster = ?11, state = ?12, language = ?14, told = ?15
    WHERE id = ?1
"""


def write_table(row: TableRow, was: TableRow | None) -> Statement:
    """Save a row. An ordinary move leaves out the columns that have an index, which is faster."""
    stays = was and (was.channel, was.guild) == (row.channel, row.guild)
    return _UPDATE if stays else _INSERT, [row[: len(_COLUMNS)]]


def make_current(table: int, channel: int) -> Statement:
    """Make a table the one that its channel's commands are about."""
    latest = "SELECT max(opened) FROM tables WHERE channel = ?2"
    return f"UPDATE tables SET opened = ({latest}) + 1 WHERE id = ?1", [(table, channel)]  # noqa: S608


def index_players(table: int, users: set[int]) -> Write:
    return [
        ("DELETE FROM players WHERE table_id = ?", [(table,)]),
        ("INSERT INTO players VALUES (?, ?)", [(table, user) for user in users]),
    ]


class Listed(NamedTuple):
    """What a list of tables needs of each."""

    id: int
    channel: int
    guild: int
    title: str
    moved_at: int
    ended: bool
    gm: int | None
    """The user."""


_LIST = """
    SELECT id, channel, guild, title, moved_at, ended, CAST(iif(json_valid(roster),
        json_extract(roster, printf('$.players[%d].id', json_extract(roster, '$.gm'))), NULL
    ) AS INTEGER)
    FROM tables WHERE {} ORDER BY ended, moved_at DESC, id DESC
"""
_STRANDED = """
    guild = ?1 AND EXISTS (
        SELECT 1 FROM removals WHERE guild = ?1 AND channel > 0 AND channel IN (
            tables.channel, (SELECT parent FROM channel_guilds WHERE channel = tables.channel)
        )
    )
"""


class Tables:
    """The queries. `bot.engine.store.Store` adds the locks and the cache."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History(database)
        self.journal = Journal(database)
        self.sizes = Sizes(database)
        self.links = Links(database)
        self._last_table = 0

    async def new_id(self) -> int:
        """Number a table by the clock, so that neither a deletion nor a restore reuses an id."""
        [(highest,)] = await self.database.read("SELECT coalesce(max(id), 0) FROM tables")
        self._last_table = max(time.time_ns() // 1000, highest + 1, self._last_table + 1)
        return self._last_table

    async def find(self, table: int) -> TableRow | None:
        return await self._first(await self.database.read(f"{_SELECT} WHERE id = ?", table))

    async def _current_in(self, channel: int) -> TableRow | None:
        sql = f"{_SELECT} WHERE channel = ? ORDER BY opened DESC, id DESC LIMIT 1"
        return await self._first(await self.database.read(sql, channel))

    async def _first(self, rows: list[Any]) -> TableRow | None:
        if not rows:
            return None
        row = TableRow._make([*rows[0], Shelf(), {}])
        return row._replace(
            shelf=await read_shelf(self.database, row.id, row.state),
            messages=await read_messages(self.database, row.id),
        )

    @asynccontextmanager
    async def spare_table(self) -> AsyncIterator[int]:
        """Make a table in no channel, to fill in many writes. It goes unless it is given one."""
        table = await self.new_id()
        blank = (table, NOWHERE, "", 0, "", True, 0, 0, 0, 0, "", "", 0, "", "")
        await self.database.write([(_INSERT, [blank])])
        try:
            yield table
        finally:
            sql = "SELECT 1 FROM tables WHERE id = ? AND channel = ?"
            if await self.database.read(sql, table, NOWHERE):
                await self.delete_table(table, NOWHERE)
                await self.database.clear_deleted()

    async def delete(self, channel: int) -> None:
        """Delete a channel's tables, the current one last, so that a retry finishes the job."""
        sql = "SELECT id FROM tables WHERE channel = ? ORDER BY opened, id"
        for (table,) in await self.database.read(sql, channel):
            await self.delete_table(table, channel)
        await self.database.write([("DELETE FROM drafts WHERE channel = ?", [(channel,)])])

    async def delete_table(self, table: int, channel: int) -> None:
        """Delete a large table in small writes, which need little disk and let others between."""
        if (await self.sizes.of(table)).total > MB:
            for rows, most in _BULK.items():
                name = rows.split()[0]
                some = f"DELETE FROM {name} WHERE rowid IN (SELECT rowid FROM {rows} LIMIT {most})"  # noqa: S608
                [(count,)] = await self.database.read(f"SELECT count(*) FROM {rows}", table)  # noqa: S608
                for _ in range(0, count, most):
                    await self.database.write([(some, [(table,)])])
        drafts = "DELETE FROM drafts WHERE substr(key, instr(key, ':')) LIKE ':' || ? || ':%'"
        last = [(sql, [(table,)]) for sql in ("DELETE FROM tables WHERE id = ?", drafts)]
        await self.database.write([*last, VACUUM_DUE])
        self.links.forget(table)

    async def tables_of(self, user: int) -> list[tuple[int, int]]:
        """Return the id and channel of each table whose roster has this user, newest first."""
        sql = "SELECT id, channel FROM players JOIN tables ON id = table_id WHERE user = ?"
        return await self.database.read(f"{sql} ORDER BY id DESC", user)

    async def live_in(self, guild: int) -> list[Listed]:
        return await self._list("NOT ended AND guild = ?", guild)

    async def live_with(self, user: int, guild: int) -> list[Listed]:
        """Return someone's live tables in a server, with those whose server is unknown."""
        theirs = "id IN (SELECT table_id FROM players WHERE user = ?) AND +guild IN (?, 0)"
        return await self._list(f"NOT ended AND {theirs}", user, guild)

    async def played_in(self, channels: Sequence[int], also: Sequence[int] = ()) -> list[Listed]:
        """Return the tables of these channels, ended or not, and `also` those with these ids."""
        among = "IN (SELECT value FROM json_each(?))"
        return await self._list(
            f"channel {among} OR id {among}", *map(json.dumps, (channels, also))
        )

    async def stranded(self, guild: int) -> list[Listed]:
        """Return a server's tables whose channel has been deleted."""
        return await self._list(_STRANDED, guild)

    async def _list(self, condition: str, *values: object) -> list[Listed]:
        return [Listed(*row) for row in await self.database.read(_LIST.format(condition), *values)]

    async def active(self, game: str, since: int) -> list[int]:
        """Return the channels with a table of this game that has had a move since then."""
        sql = "SELECT channel FROM tables WHERE game = ? AND NOT ended AND moved_at >= ?"
        return [channel for (channel,) in await self.database.read(sql, game, since)]
