"""The playsets that servers have added."""

from bot.db.database import Database
from rules.core import ngettext


class Playsets:
    """Each server's own playsets, as JSON of which the store reads only the pitch."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def titles(self, guild: int) -> dict[str, int | None]:
        """Return each title with who added it."""
        sql = "SELECT title, added_by FROM playsets WHERE guild = ? ORDER BY title"
        return dict(await self._database.read(sql, guild))

    async def pitches(self, guild: int) -> dict[str, str]:
        """Return each title with its pitch, or else its blurb, without loading every playset."""
        sql = """
            SELECT title, coalesce(
                nullif(json_extract(body, '$.pitch'), ''), json_extract(body, '$.blurb'), ''
            ) FROM playsets WHERE guild = ?
        """
        return dict(await self._database.read(sql, guild))

    async def find(self, guild: int, title: str) -> str | None:
        sql = "SELECT body FROM playsets WHERE guild = ? AND title = ?"
        rows = await self._database.read(sql, guild, title)
        return rows[0][0] if rows else None

    async def save(self, guild: int, title: str, user: int, body: str, replacing: str = "") -> None:
        """Add a playset, in the same commit as removing the one titled `replacing`."""
        row = (guild, title, user, body)
        await self._database.write(
            [
                ("DELETE FROM playsets WHERE guild = ? AND title = ?", [(guild, replacing)]),
                ("INSERT OR REPLACE INTO playsets VALUES (?, ?, ?, ?)", [row]),
            ]
        )

    async def remove(self, guild: int, title: str) -> None:
        sql = "DELETE FROM playsets WHERE guild = ? AND title = ?"
        await self._database.write([(sql, [(guild, title)])])

    async def count(self, user: int) -> int:
        sql = "SELECT count(*) FROM playsets WHERE added_by = ?"
        [(count,)] = await self._database.read(sql, user)
        return int(count)

    async def facts(self, user: int) -> list[str]:
        count = await self.count(user)
        fact = ngettext(
            "Your id, as the person who added {n} playset.",
            "Your id, as the person who added {n} playsets.",
            count,
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        sql = "UPDATE playsets SET added_by = NULL WHERE added_by = ?"
        await self._database.write([(sql, [(user,)])])
