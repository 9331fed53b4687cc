"""What a server's moderators have set."""

from bot.db.database import Database


class Servers:
    """Each server's language, if it has chosen one. All in memory, since every press asks."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.languages: dict[int, str] = {}

    async def load(self) -> None:
        self.languages = dict(await self._database.read("SELECT guild, language FROM servers"))

    async def set_language(self, guild: int, language: str) -> None:
        sql = "INSERT OR REPLACE INTO servers VALUES (?, ?)"
        await self._database.write([(sql, [(guild, language)])])
        self.languages[guild] = language
