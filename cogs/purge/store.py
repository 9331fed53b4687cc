"""Which server each channel with stored data is in, and which servers and channels are lost."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.db.channels import ChannelGuild
from bot.db.database import Database

_HOLDERS = """
    SELECT channel FROM tables UNION ALL SELECT channel FROM boundaries
    UNION ALL SELECT channel FROM drafts UNION ALL SELECT place FROM links
"""


class Loss(NamedTuple):
    """A channel that was deleted; or with no channel, a server that the bot was removed from."""

    guild: int
    channel: int = 0


class Homes:
    """Reads and writes the homes and losses that `cogs.purge` goes by."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def unplaced(self) -> set[int]:
        """Return the channels that have data, and whose server has not been noted."""
        sql = f"{_HOLDERS} EXCEPT SELECT channel FROM channel_guilds"  # noqa: S608
        return {channel for (channel,) in await self._database.read(sql)}

    async def has_data(self, channel: int) -> bool:
        """Tell whether anything is stored for a channel, or for a thread of it."""
        sql = f"""
            SELECT 1 FROM ({_HOLDERS} UNION ALL SELECT parent FROM channel_guilds)
            WHERE channel = ? LIMIT 1
        """  # noqa: S608
        return bool(await self._database.read(sql, channel))

    async def guilds(self) -> set[int]:
        """Return every server that something is stored for."""
        sql = """
            SELECT guild FROM tables UNION SELECT guild FROM channel_guilds
            UNION SELECT guild FROM playsets UNION SELECT guild FROM servers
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

    async def losses(self) -> dict[Loss, int]:
        """Return each loss with its time, the oldest first."""
        rows = await self._database.read("SELECT guild, channel, at FROM removals ORDER BY at")
        return {Loss(guild, channel): at for guild, channel, at in rows}

    async def lose(self, losses: Iterable[Loss], at: int) -> None:
        if rows := [(*loss, at) for loss in losses]:
            await self._database.write([("INSERT OR IGNORE INTO removals VALUES (?, ?, ?)", rows)])

    async def drop(self, losses: Iterable[Loss]) -> None:
        if rows := list(losses):
            sql = "DELETE FROM removals WHERE guild = ? AND channel = ?"
            await self._database.write([(sql, rows)])

    async def within(self, loss: Loss) -> dict[int, int]:
        """Return the channels and threads that a loss takes, each with its last move's time."""
        lost = (
            "SELECT ?1 AS id UNION SELECT channel FROM channel_guilds WHERE parent = ?1"
            if loss.channel
            else "SELECT channel AS id FROM channel_guilds WHERE guild = ?1 "
            "UNION SELECT channel FROM tables WHERE guild = ?1"
        )
        sql = f"""
            SELECT id, (SELECT coalesce(max(moved_at), 0) FROM tables WHERE channel = lost.id)
            FROM ({lost}) AS lost
        """  # noqa: S608
        return dict(await self._database.read(sql, loss.channel or loss.guild))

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
                ("DELETE FROM playsets WHERE guild = ?", [(guild,)]),
                ("DELETE FROM servers WHERE guild = ?", [(guild,)]),
            ]
        )
