"""The SQL for tables: each one's newest state, and who is at it."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bot.db.channels import ChannelGuild, insert_channel_guilds
from bot.db.database import Database, Statement, Write
from bot.db.history import History
from bot.db.journal import Journal
from bot.db.links import Links
from bot.db.sizes import MB, Sizes
from bot.db.states import State, with_shelf

REMEMBERED_CHANNELS = 256
REMEMBERED_BYTES = 4 * 2**20
NOWHERE = 0
"""The channel of a table whose import is not finished."""

_BULK = {
    "history WHERE table_id = ?1": 1,
    "shelves WHERE table_id = ?1 AND NOT instr((SELECT state FROM tables WHERE id = ?1), key)": 1,
    "notebook WHERE table_id = ?1": 100,
    "journal WHERE table_id = ?1": 100,
}
"""The rows that a table still opens without, and how many of each one write deletes."""


class TableRow(NamedTuple):
    """A row of `tables`."""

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
    places: str
    state: str
    guild: int = 0
    """Zero until a table from database 1 has learnt it."""
    language: str = "en"
    told: str = "{}"


_SAVE = f"""
    INSERT INTO tables VALUES ({", ".join("?" * len(TableRow._fields))}) ON CONFLICT (id) DO UPDATE
    SET {", ".join(f"{column} = excluded.{column}" for column in TableRow._fields[3:])}
"""  # noqa: S608


class Listed(NamedTuple):
    """What a list of tables needs of each."""

    id: int
    channel: int
    guild: int
    title: str
    moved_at: int
    gm: int | None
    """The user."""


_LIST = """
    SELECT id, channel, guild, title, moved_at, iif(json_valid(roster),
        json_extract(roster, printf('$.players[%d].id', json_extract(roster, '$.gm'))), NULL)
    FROM tables WHERE NOT ended AND {} ORDER BY moved_at DESC, id DESC
"""


class Store:
    """Hold the `lock` of a table's own channel from reading it to saving it, never for Discord."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = History(database)
        self.journal = Journal(database)
        self.sizes = Sizes(database)
        self.links = Links(database)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Safe because no other process may write to this database.
        self._newest: OrderedDict[int, TableRow | None] = OrderedDict()
        self._last_table = 0

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def new_id(self) -> int:
        """Number a table by the clock, so that neither a deletion nor a restore reuses an id."""
        [(highest,)] = await self.database.read("SELECT coalesce(max(id), 0) FROM tables")
        self._last_table = max(time.time_ns() // 1000, highest + 1, self._last_table + 1)
        return self._last_table

    async def read(self, channel: int) -> TableRow | None:
        """Return the channel's newest table, ended or not, to a caller who holds no lock."""
        if channel in self._newest:
            return await self.read_locked(channel)
        async with self.lock(channel):
            return await self.read_locked(channel)

    async def read_locked(self, channel: int) -> TableRow | None:
        if channel in self._newest:
            self._newest.move_to_end(channel)
            return self._newest[channel]
        sql = "SELECT * FROM tables WHERE channel = ? ORDER BY id DESC LIMIT 1"
        rows = await self.database.read(sql, channel)
        saved = self._newest[channel] = await self._saved(rows)
        self._forget_oldest(weigh=bool(saved))
        return saved

    async def _saved(self, rows: list[Any]) -> TableRow | None:
        if not rows:
            return None
        saved = TableRow(*rows[0])
        return saved._replace(state=await with_shelf(self.database, saved.id, saved.state))

    def _forget_oldest(self, *, weigh: bool) -> None:
        def size(saved: TableRow | None) -> int:
            return saved.state.size if saved and isinstance(saved.state, State) else 0

        held = sum(map(size, self._newest.values())) if weigh else 0
        while len(self._newest) > (1 if held > REMEMBERED_BYTES else REMEMBERED_CHANNELS):
            held -= size(self._newest.popitem(last=False)[1])

    async def find(self, table: int) -> TableRow | None:
        rows = await self.database.read("SELECT * FROM tables WHERE id = ?", table)
        return await self._saved(rows)

    async def find_locked(self, table: int, channel: int) -> TableRow | None:
        """Do as `find`, from memory if the table is its channel's newest."""
        newest = await self.read_locked(channel)
        return newest if newest and newest.id == table else await self.find(table)

    async def save(self, saved: TableRow, also: Write) -> None:
        await self.database.write([(_SAVE, [saved]), *also])
        self._remember(saved)

    async def save_places(self, saved: TableRow, also: Write) -> None:
        """Save a row in which nothing but `places` has changed."""
        update = "UPDATE tables SET places = ? WHERE id = ?"
        await self.database.write([(update, [(saved.places, saved.id)]), *also])
        self._remember(saved)

    def _remember(self, saved: TableRow) -> None:
        if saved.channel in self._newest:
            known = self._newest[saved.channel]
            if known is None or known.id <= saved.id:
                self._newest[saved.channel] = saved
                self._forget_oldest(weigh=known is None or known.id < saved.id)

    @asynccontextmanager
    async def spare_table(self) -> AsyncIterator[int]:
        """Make a table in no channel, to fill in many writes. It goes unless it is given one."""
        spare = TableRow(await self.new_id(), NOWHERE, "", 0, "", True, 0, 0, 0, 0, "", "", "")
        await self.database.write([(_SAVE, [spare])])
        try:
            yield spare.id
        finally:
            sql = "SELECT 1 FROM tables WHERE id = ? AND channel = ?"
            if await self.database.read(sql, spare.id, NOWHERE):
                await self._delete_table(spare.id)
                await self.database.clear_deleted()

    async def delete(self, channel: int) -> None:
        """Delete a channel's tables, the newest last, so that asking again finishes the job."""
        sql = "SELECT id FROM tables WHERE channel = ? ORDER BY id"
        try:
            for (table,) in await self.database.read(sql, channel):
                await self._delete_table(table)
        finally:
            self._newest.pop(channel, None)
        await self.database.write([("DELETE FROM drafts WHERE channel = ?", [(channel,)])])

    async def _delete_table(self, table: int) -> None:
        """Delete a large table in small writes, which need little disk and let others between."""
        if (await self.sizes.of(table)).total > MB:
            for rows, most in _BULK.items():
                name = rows.split()[0]
                some = f"DELETE FROM {name} WHERE rowid IN (SELECT rowid FROM {rows} LIMIT {most})"  # noqa: S608
                [(count,)] = await self.database.read(f"SELECT count(*) FROM {rows}", table)  # noqa: S608
                for _ in range(0, count, most):
                    await self.database.write([(some, [(table,)])])
        await self.database.write([("DELETE FROM tables WHERE id = ?", [(table,)])])

    async def tables_of(self, user: int) -> list[tuple[int, int]]:
        """Return the id and channel of each table whose roster has this user, newest first."""
        sql = "SELECT id, channel FROM players JOIN tables ON id = table_id WHERE user = ?"
        return await self.database.read(f"{sql} ORDER BY id DESC", user)

    async def live_in(self, guild: int) -> list[Listed]:
        rows = await self.database.read(_LIST.format("guild = ?"), guild)
        return [Listed(*row) for row in rows]

    async def live_with(self, user: int, guild: int) -> list[Listed]:
        """Return someone's live tables in a server, with those whose server is unknown."""
        theirs = "id IN (SELECT table_id FROM players WHERE user = ?) AND +guild IN (?, 0)"
        return [Listed(*row) for row in await self.database.read(_LIST.format(theirs), user, guild)]

    async def record_channel_guilds(self, homes: Sequence[ChannelGuild]) -> None:
        """Note which server some channels are in, and tell any of their tables that do not know."""
        learn = "UPDATE tables SET guild = ? WHERE channel = ? AND +guild = 0"
        await self.database.write(
            [insert_channel_guilds(*homes), (learn, [(home.guild, home.channel) for home in homes])]
        )
        for home in homes:
            if (saved := self._newest.get(home.channel)) and not saved.guild:
                self._newest[home.channel] = saved._replace(guild=home.guild)

    async def active(self, game: str, since: int) -> list[int]:
        """Return the channels with a table of this game that has had a move since then."""
        sql = "SELECT channel FROM tables WHERE game = ? AND NOT ended AND moved_at >= ?"
        return [channel for (channel,) in await self.database.read(sql, game, since)]


def move_into_channel(table: int, channel: int, game: str) -> Statement:
    """Bring a `spare_table` into a channel, with the move that opens it."""
    return "UPDATE tables SET channel = ?, game = ? WHERE id = ?", [(channel, game, table)]


def index_players(table: int, users: set[int]) -> Write:
    return [
        ("DELETE FROM players WHERE table_id = ?", [(table,)]),
        ("INSERT INTO players VALUES (?, ?)", [(table, user) for user in users]),
    ]
