"""Lines and veils."""

from bot.db.channels import ChannelGuild, insert_channel_guilds
from bot.db.database import Database


class Boundaries:
    """Each channel's lines and veils, in alphabetical order so that the order tells nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, channel: int) -> list[tuple[str, str]]:
        sql = "SELECT kind, text FROM boundaries WHERE channel = ? ORDER BY kind, text"
        return await self._database.read(sql, channel)

    async def add(
        self, channel: int, boundaries: list[tuple[str, str]], *guilds: ChannelGuild
    ) -> None:
        sql = "INSERT OR IGNORE INTO boundaries VALUES (?, ?, ?)"
        rows = [(channel, *boundary) for boundary in boundaries]
        await self._database.write([(sql, rows), insert_channel_guilds(*guilds)])

    async def remove(self, channel: int, kind: str, text: str) -> None:
        sql = "DELETE FROM boundaries WHERE channel = ? AND kind = ? AND text = ?"
        await self._database.write([(sql, [(channel, kind, text)])])
