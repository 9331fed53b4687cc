"""The SQL for notebooks: a row an entry, so that no move of the game reads or writes any."""

import asyncio

from bot.db.database import Database, Statement
from rules.core.notebook import Entry, Notebook

_SELECT = "SELECT number, entry FROM notebook WHERE table_id = ?"
_WRITE = "INSERT OR REPLACE INTO notebook VALUES (?, ?, ?)"


class Notebooks:
    """Reads entries, secrets and all. They are written with a move, by the statements below."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table: int) -> Notebook:
        rows = await self._database.read(f"{_SELECT} ORDER BY number", table)
        return await asyncio.to_thread(_parse, rows) if rows else {}

    async def only(self, table: int, number: int) -> Notebook:
        """Return a notebook of just this entry, if there is one."""
        return _parse(await self._database.read(f"{_SELECT} AND number = ?", table, number))


def _parse(rows: list[tuple[int, str]]) -> Notebook:
    return {number: Entry.model_validate_json(entry) for number, entry in rows}


def write_notes(table: int, entries: Notebook) -> Statement:
    rows = [(table, n, each.model_dump_json(exclude_defaults=True)) for n, each in entries.items()]
    return _WRITE, rows


def drop_notes(table: int, *numbers: int) -> Statement:
    return "DELETE FROM notebook WHERE table_id = ? AND number = ?", [(table, n) for n in numbers]
