"""Each person's saved rolls, which follow them to any server."""

import asyncio
from collections import OrderedDict

from bot.db.database import Database, Write
from rules.core import fold, ngettext
from rules.dice import Saved

MOST_CACHED = 10_000
"""People and rolls held in memory, counted together."""

_DROP = "DELETE FROM saved_rolls WHERE user = ? AND name = ?"


class SavedRolls:
    """Keeps recent people's rolls in memory, since autocomplete asks for them at every key."""

    def __init__(self, database: Database) -> None:
        self.changing = asyncio.Lock()
        """Held from checking someone's rolls to changing them, so that the check stays true."""
        self._database = database
        self._cached: OrderedDict[int, dict[str, Saved]] = OrderedDict()
        self._size = 0
        self._writes = 0

    async def of(self, user: int) -> dict[str, Saved]:
        """Return someone's rolls by their keys, in order."""
        if user in self._cached:
            self._cached.move_to_end(user)
            return self._cached[user]
        writes = self._writes
        rows = await self._database.read("SELECT name, roll FROM saved_rolls WHERE user = ?", user)
        rolls = dict(sorted((fold(name), Saved(name, text)) for name, text in rows))
        if writes == self._writes and user not in self._cached:  # or it may be out of date already
            self._cached[user] = rolls
            self._size += 1 + len(rolls)
            while self._size > MOST_CACHED:
                self._evict(next(iter(self._cached)))
        return rolls

    async def keep(self, user: int, new: Saved, *, replacing: str = "") -> None:
        add = "INSERT INTO saved_rolls VALUES (?, ?, ?)"
        await self._write(user, [(_DROP, [(user, replacing)]), (add, [(user, *new)])])

    async def drop(self, user: int, name: str) -> None:
        await self._write(user, [(_DROP, [(user, name)])])

    async def facts(self, user: int) -> list[str]:
        count = len(await self.of(user))
        fact = ngettext(
            "{n} saved roll, which /rolls shows.", "{n} saved rolls, which /rolls shows.", count
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        async with self.changing:
            await self._write(user, [("DELETE FROM saved_rolls WHERE user = ?", [(user,)])])

    async def _write(self, user: int, write: Write) -> None:
        try:
            await self._database.write(write)
        finally:
            self._writes += 1
            self._evict(user)

    def _evict(self, user: int) -> None:
        if user in self._cached:
            self._size -= 1 + len(self._cached.pop(user))
