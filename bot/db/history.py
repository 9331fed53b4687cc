"""The SQL for undo: the state before each of a table's recent moves, in a ring of slots."""

from typing import NamedTuple

from bot.db.database import Database, Statement
from bot.db.shelves import read_shelf
from rules.core.table import UNDO_DEPTH


class Step(NamedTuple):
    """A move as undo needs it: who made it, what it said and showed, and the state before."""

    move: int
    seat: int
    rolled: bool
    final: bool
    told: str
    cards: str
    roster: str
    """The roster before a hand-over; empty for any other move."""
    version: int
    state: str
    person: int = 0
    people: str = "{}"
    """`Roster.people` before the move."""
    gm: int | None = None
    """The GM's seat after the move."""
    channel: int = 0
    at: int = 0


class History:
    """Reads the steps. They are written with their move, by the statements below."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def step(self, table: int, depth: int) -> Step | None:
        sql = "SELECT * FROM history WHERE table_id = ? AND slot = ?"
        rows = await self._database.read(sql, table, depth % UNDO_DEPTH)
        if not rows:
            return None
        step = Step(*rows[0][2:])
        shelf = await read_shelf(self._database, table, step.state)
        return step._replace(state=shelf.whole(step.state))

    async def played_from(self, table: int, channel: int, since: int) -> bool:
        sql = "SELECT 1 FROM history WHERE table_id = ? AND channel = ? AND at >= ? LIMIT 1"
        return bool(await self._database.read(sql, table, channel, since))


_PUSH = f"INSERT OR REPLACE INTO history VALUES (?, ?{', ?' * len(Step._fields)})"  # noqa: S608


def push_step(table: int, depth: int, step: Step) -> Statement:
    return _PUSH, [(table, depth % UNDO_DEPTH, *step)]


def drop_steps(table: int, since_move: int) -> Statement:
    return "DELETE FROM history WHERE table_id = ? AND move >= ?", [(table, since_move)]


def drop_history(table: int) -> Statement:
    return drop_steps(table, 0)
