"""Which server each channel with stored data is in, and which servers and channels are gone."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from bot.db.channels import ChannelGuild
from bot.db.database import Database

log = logging.getLogger(__name__)

_WITH_DATA = """
    SELECT channel FROM tables UNION ALL SELECT channel FROM boundaries
    UNION ALL SELECT channel FROM drafts UNION ALL SELECT place FROM links
"""


class Removal(NamedTuple):
    """A channel that was deleted; or with no channel, a server that the bot was removed from."""

    guild: int
    channel: int = 0


class PurgeStore:
    """Reads and writes `channel_guilds` and `removals`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def without_guild(self) -> set[int]:
        """Return the channels that have data, and whose server has not been noted."""
        sql = f"{_WITH_DATA} EXCEPT SELECT channel FROM channel_guilds"  # noqa: S608
        return {channel for (channel,) in await self._database.read(sql)}

    async def has_data(self, channel: int) -> bool:
        """Tell whether anything is stored for a channel, or for a thread of it."""
        sql = f"""
            SELECT 1 FROM ({_WITH_DATA} UNION ALL SELECT parent FROM channel_guilds)
            WHERE channel = ? LIMIT 1
        """  # noqa: S608
        return bool(await self._database.read(sql, channel))

    async def guilds(self) -> set[int]:
        """Return every server that something is stored for."""
        sql = """
            SELECT guild FROM tables UNION SELECT guild FROM channel_guilds
            UNION SELECT guild FROM library UNION SELECT guild FROM servers
        """
        return {guild for (guild,) in await self._database.read(sql)} - {0}

    async def channels(self, guild: int) -> list[int]:
        """Return a server's channels that have data, or have a thread with some."""
        sql = "SELECT DISTINCT iif(parent, parent, channel) FROM channel_guilds WHERE guild = ?"
        return [channel for (channel,) in await self._database.read(sql, guild)]

    async def some_threads(self, most: int) -> list[ChannelGuild]:
        """Draw at random from the threads that have data."""
        sql = "SELECT * FROM channel_guilds WHERE parent > 0 ORDER BY random() LIMIT ?"
        return [ChannelGuild(*row) for row in await self._database.read(sql, most)]

    async def removals(self) -> dict[Removal, int]:
        """Return each removal with its time, the oldest first."""
        rows = await self._database.read("SELECT guild, channel, at FROM removals ORDER BY at")
        return {Removal(guild, channel): at for guild, channel, at in rows}

    async def add_removals(self, removals: Iterable[Removal], at: int) -> None:
        known = await self.removals() if (new := list(removals)) else {}
        if new := [removal for removal in new if removal not in known]:
            sql = "INSERT OR IGNORE INTO removals VALUES (?, ?, ?)"
            await self._database.write([(sql, [(*removal, at) for removal in new])])
        for server in (removal.guild for removal in new if not removal.channel):
            log.warning(
                "Not in server %d any more: see TABLESIDE_PURGE_DAYS for when its data goes", server
            )

    async def drop_removals(self, removals: Iterable[Removal]) -> None:
        if rows := list(removals):
            sql = "DELETE FROM removals WHERE guild = ? AND channel = ?"
            await self._database.write([(sql, rows)])

    async def postpone(self, removal: Removal, at: int) -> None:
        sql = "UPDATE removals SET at = ? WHERE guild = ? AND channel = ?"
        await self._database.write([(sql, [(at, *removal)])])

    async def channels_of(self, removal: Removal) -> dict[int, int]:
        """Return the channels and threads that a removal covers, each with its last move's time."""
        gone = (
            "SELECT ?1 AS id UNION SELECT channel FROM channel_guilds WHERE parent = ?1"
            if removal.channel
            else "SELECT channel AS id FROM channel_guilds WHERE guild = ?1 "
            "UNION SELECT channel FROM tables WHERE guild = ?1"
        )
        sql = f"""
            SELECT id, (SELECT coalesce(max(moved_at), 0) FROM tables WHERE channel = gone.id)
            FROM ({gone}) AS gone
        """  # noqa: S608
        return dict(await self._database.read(sql, removal.channel or removal.guild))

    async def removed_at(self, channel: int) -> int:
        """Return when a channel was deleted, or the one that it is a thread of."""
        sql = """
            SELECT coalesce(min(at), 0) FROM removals WHERE channel > 0
            AND channel IN (?1, (SELECT parent FROM channel_guilds WHERE channel = ?1))
        """
        [(at,)] = await self._database.read(sql, channel)
        return int(at)

    async def still_linked(self, channel: int) -> int:
        """Return the id of a channel's table if it is linked to a place that exists, or else 0."""
        sql = "SELECT id, place FROM tables JOIN links ON table_id = id WHERE channel = ?"
        for table, place in await self._database.read(sql, channel):
            if not await self.removed_at(place):
                return int(table)
        return 0

    async def erase_channel(self, channel: int) -> None:
        """Erase what `Store` does not keep of a channel."""
        await self._database.write(
            [
                ("DELETE FROM boundaries WHERE channel = ?", [(channel,)]),
                ("DELETE FROM channel_guilds WHERE channel = ?", [(channel,)]),
            ]
        )

    async def erase_server(self, guild: int) -> None:
        """Erase what belongs to none of a server's channels."""
        await self._database.write(
            [
                ("DELETE FROM library WHERE guild = ?", [(guild,)]),
                ("DELETE FROM servers WHERE guild = ?", [(guild,)]),
            ]
        )
