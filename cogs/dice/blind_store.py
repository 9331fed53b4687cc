"""Rolls that only a table's GM may see. They are stored apart, so no export has one."""

from typing import NamedTuple

from bot.db.database import Database, Write
from rules.core import ngettext

BLIND_KEPT = 200
"""At one table. A GM need never reveal one, so the oldest make way."""


class BlindRoll(NamedTuple):
    """A roll that has not been revealed."""

    id: int
    """That of the interaction which made it: never used again, even after a restore."""
    table: int
    user: int
    result: str
    """The reply that the roller would have had."""
    lines: str
    """What the journal gets if it is revealed."""


def add_blind(roll: BlindRoll) -> Write:
    trim = (
        "DELETE FROM blind_rolls WHERE id IN "
        "(SELECT id FROM blind_rolls WHERE table_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"
    )
    return [
        ("INSERT INTO blind_rolls VALUES (?, ?, ?, ?, ?)", [roll]),
        (trim, [(roll.table, BLIND_KEPT)]),
    ]


def drop_blind(roll: BlindRoll) -> Write:
    return [("DELETE FROM blind_rolls WHERE id = ?", [(roll.id,)])]


def drop_blind_by(table: int, user: int) -> Write:
    return [("DELETE FROM blind_rolls WHERE table_id = ? AND user = ?", [(table, user)])]


class BlindRolls:
    """Reads blind rolls. They are written with a move, by the statements above."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, table: int, roll: int) -> BlindRoll | None:
        sql = "SELECT * FROM blind_rolls WHERE id = ? AND table_id = ?"
        rows = await self._database.read(sql, roll, table)
        return BlindRoll(*rows[0]) if rows else None

    async def facts(self, user: int) -> list[str]:
        sql = "SELECT count(*) FROM blind_rolls WHERE user = ?"
        [(count,)] = await self._database.read(sql, user)
        fact = ngettext(
            "{n} blind roll that has not been revealed.",
            "{n} blind rolls that have not been revealed.",
            count,
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        await self._database.write([("DELETE FROM blind_rolls WHERE user = ?", [(user,)])])
