"""The tables in memory: a lock for each channel, and a cache of each channel's current table."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.db.channels import ChannelGuild, insert_channel_guilds
from bot.db.database import Database, Write
from bot.db.tables import TableRow, Tables
from bot.table import AnyTable

CACHED_CHANNELS = 256
CACHED_BYTES = 4 * 2**20


@dataclass(slots=True)
class _Cached:
    row: TableRow | None
    live: AnyTable | None = None
    """The parsed table, as the move that saved the row left it."""


class Store(Tables):
    """Hold the `lock` of a table's own channel from reading it to saving it, never for Discord.

    The cache is safe because no other process may write to the database.
    """

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cache: OrderedDict[int, _Cached] = OrderedDict()

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def read(self, channel: int) -> TableRow | None:
        """Return the channel's current table, ended or not, to a caller who holds no lock."""
        if cached := self._cache.get(channel):
            self._cache.move_to_end(channel)
            return cached.row
        async with self.lock(channel):
            return await self.read_locked(channel)

    async def read_locked(self, channel: int) -> TableRow | None:
        if cached := self._cache.get(channel):
            return cached.row
        row = await self._current_in(channel)
        self._put(channel, _Cached(row))
        return row

    async def find_locked(self, table: int, channel: int) -> TableRow | None:
        """Do as `find`, from memory if it is its channel's current table."""
        current = await self.read_locked(channel)
        return current if current and current.id == table else await self.find(table)

    def live(self, row: TableRow) -> AnyTable | None:
        """Return a row's parsed table, if it is cached and no move has taken it."""
        cached = self._cache.get(row.channel)
        return cached.live if cached and cached.row is row else None

    def take_live(self, row: TableRow) -> AnyTable | None:
        """Take a row's parsed table, if it is cached. Only `save` puts one back.

        So a move that is refused half way takes its changes with it.
        """
        if live := self.live(row):
            self._cache[row.channel].live = None
        return live

    async def save(self, row: TableRow, write: Write, live: AnyTable | None = None) -> None:
        """Commit a write that saves this row, and keep the cache up to date."""
        cached = self._cache.get(row.channel)
        try:
            await self.database.write(write)
        except asyncio.CancelledError:  # it may be committed all the same
            self.forget(row.channel)
            raise
        if cached and cached.row and cached.row.id == row.id:
            cached.row, cached.live = row, live
        elif cached and not cached.row:
            self._put(row.channel, _Cached(row, live))

    def forget(self, channel: int) -> None:
        """Drop a channel from the cache, after changing its rows other than by `save`."""
        self._cache.pop(channel, None)

    async def delete_table(self, table: int, channel: int) -> None:
        try:
            await super().delete_table(table, channel)
        finally:
            self.forget(channel)

    async def record_channel_guilds(self, channels: Sequence[ChannelGuild]) -> None:
        """Note which server some channels are in, and tell any of their tables that do not know."""
        learn = "UPDATE tables SET guild = ? WHERE channel = ? AND +guild = 0"
        rows = [(each.guild, each.channel) for each in channels]
        await self.database.write([insert_channel_guilds(*channels), (learn, rows)])
        for guild, channel in rows:
            if (cached := self._cache.get(channel)) and cached.row and not cached.row.guild:
                cached.row, cached.live = cached.row._replace(guild=guild), None

    def _put(self, channel: int, cached: _Cached) -> None:
        self._cache[channel] = cached
        self._cache.move_to_end(channel)
        size = sum(map(_size, self._cache.values())) if cached.row else 0
        while len(self._cache) > (1 if size > CACHED_BYTES else CACHED_CHANNELS):
            size -= _size(self._cache.popitem(last=False)[1])


def _size(cached: _Cached) -> int:
    return cached.row.state_length if cached.row else 0
