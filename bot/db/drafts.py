"""Refused forms, files that are not yet saved to a library, and secret draws outside a game."""

from bot.clock import DAY, now
from bot.db.database import Database
from rules.core import ngettext

SECONDS_KEPT = 7 * DAY


class Drafts:
    """What someone typed or uploaded, held for a week so that a restart does not lose it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, user: int, channel: int, key: str, text: str) -> None:
        await self.expire()
        row = (user, key, channel, now(), text)
        sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)"
        await self._database.write([(sql, [row])])

    async def expire(self) -> None:
        oldest = now() - SECONDS_KEPT
        await self._database.write([("DELETE FROM drafts WHERE saved_at < ?", [(oldest,)])])

    async def find(self, user: int, key: str) -> str | None:
        sql = "SELECT text FROM drafts WHERE user = ? AND key = ?"
        rows = await self._database.read(sql, user, key)
        return rows[0][0] if rows else None

    async def drop(self, user: int, key: str) -> None:
        sql = "DELETE FROM drafts WHERE user = ? AND key = ?"
        await self._database.write([(sql, [(user, key)])])

    async def count(self, user: int) -> int:
        [(count,)] = await self._database.read("SELECT count(*) FROM drafts WHERE user = ?", user)
        return int(count)

    async def facts(self, user: int) -> list[str]:
        count = await self.count(user)
        fact = ngettext(
            "{n} draft of a form, a file or a secret draw, kept for a week.",
            "{n} drafts of forms, files or secret draws, kept for a week.",
            count,
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        await self._database.write([("DELETE FROM drafts WHERE user = ?", [(user,)])])
