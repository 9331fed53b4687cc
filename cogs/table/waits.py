"""What is stored for playing by post: whom each card awaits, and each table's pace."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.clock import now
from bot.db.database import Database, Statement, Write
from bot.engine.move import Move

LONGEST_PACE = 720
"""In hours."""
REMINDERS = 2

DUE = """
    SELECT id, channel FROM waits CROSS JOIN tables ON id = table_id
    WHERE due <= ? ORDER BY due LIMIT ?
"""
NEXT_DUE = "SELECT min(due) FROM waits WHERE due IS NOT NULL"
_AWAITING_POSTS = """
    SELECT id FROM tables WHERE id IN (SELECT table_id FROM waits)
    AND iif(json_valid(state), json_type(state, '$.awaited_posts'), NULL) IS NOT NULL
"""

_SECONDS = "(SELECT nullif(hours, 0) * 3600 FROM paces WHERE table_id = ?1)"
"""Null at a table with no pace, which keeps its waits out of the index that is polled."""
_ONE = "table_id = ?1 AND card = ?2 AND user = ?3"


class Wait(NamedTuple):
    """One card waiting for one person."""

    card: int
    user: int
    since: int
    reminded: int
    """How many times."""
    quiet_since: int
    """The start of the wait, or its last reminder."""
    due: int | None


class Pace(NamedTuple):
    """A row of `paces`."""

    hours: int = 0
    slow_moves: int = 0
    offered: bool = False
    nudged_at: int = 0


def begin_waits(table: int, awaited: Iterable[tuple[int, int]], since: int) -> Statement:
    """Start a wait for each card and user that has none."""
    sql = f"INSERT OR IGNORE INTO waits VALUES (?1, ?2, ?3, ?4, 0, ?4, ?4 + {_SECONDS})"  # noqa: S608
    return sql, [(table, card, user, since) for card, user in awaited]


def end_waits(table: int, awaited: Iterable[tuple[int, int]]) -> Statement:
    sql = f"DELETE FROM waits WHERE {_ONE}"  # noqa: S608
    return sql, [(table, card, user) for card, user in awaited]


def set_pace(table: int, hours: int) -> Write:
    return [update_pace(table, hours=hours, offered=True), reschedule(table)]


def reschedule(table: int) -> Statement:
    """Make each reminder due by the pace. The timer puts off again those of anyone who is away."""
    sql = f"""
        UPDATE waits SET due = quiet_since + {_SECONDS}
        WHERE table_id = ?1 AND reminded < {REMINDERS}
    """  # noqa: S608
    return sql, [(table,)]


def update_pace(table: int, **fields: int) -> Statement:
    """Set some fields of a table's `Pace`."""
    sql = f"""
        INSERT INTO paces (table_id, {", ".join(fields)}) VALUES (?{", ?" * len(fields)})
        ON CONFLICT DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in fields)}
    """  # noqa: S608
    return sql, [(table, *fields.values())]


def count_reminder(table: int, waits: Iterable[Wait], at: int) -> Statement:
    """Note that a reminder was sent. The next is due a whole pace later, even if this was late."""
    sql = f"""
        UPDATE waits SET reminded = reminded + 1, quiet_since = ?4,
            due = iif(reminded + 1 < {REMINDERS}, ?4 + {_SECONDS}, NULL)
        WHERE {_ONE}
    """  # noqa: S608
    return sql, [(table, wait.card, wait.user, at) for wait in waits]


def postpone(table: int, waits: Iterable[Wait], until: int) -> Statement:
    """Put off a reminder, taking back any `count_reminder`, unless the wait has ended since."""
    sql = f"""
        UPDATE waits SET reminded = ?5, quiet_since = ?6, due = iif({_SECONDS}, ?7, NULL)
        WHERE {_ONE} AND since = ?4
    """  # noqa: S608
    return sql, [(table, w.card, w.user, w.since, w.reminded, w.quiet_since, until) for w in waits]


class Waits:
    """Reads waits and paces. They are written under their table's lock, by the above."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table: int) -> list[Wait]:
        rows = await self._database.read("SELECT * FROM waits WHERE table_id = ?", table)
        return [Wait(*row[1:]) for row in rows]

    async def pace(self, table: int) -> Pace:
        rows = await self._database.read("SELECT * FROM paces WHERE table_id = ?", table)
        return Pace(*rows[0][1:]) if rows else Pace()

    async def due(self, at: int, most: int) -> list[tuple[int, int]]:
        """Return the id and channel of the tables with the most overdue waits."""
        return list(dict.fromkeys(await self._database.read(DUE, at, most)))

    async def tables_awaiting_posts(self) -> list[int]:
        return [table for (table,) in await self._database.read(_AWAITING_POSTS)]

    async def next_due(self) -> int | None:
        [(due,)] = await self._database.read(NEXT_DUE)
        return None if due is None else int(due)


async def track_waits(move: Move[Any]) -> None:
    """Write only what has changed, so that a move on something else restarts nobody's wait."""
    before = move.awaited_before()
    after = {(card, user) for card in move.table.waiting() for user in move.after(card).awaited}
    if (pressed := (move.press.card, move.press.user)) in before & after and _asks_anew(move):
        ended, begun = before - after | {pressed}, after - before | {pressed}
    else:
        ended, begun = before - after, after - before
    if ended:
        move.extra_writes.append(end_waits(move.table.id, ended))
    if begun:
        move.extra_writes.append(begin_waits(move.table.id, begun, now()))


def _asks_anew(move: Move[Any]) -> bool:
    """Tell whether the pressed card was answered, and has its next question for the same person."""
    before, after = move.before(move.press.card).card, move.after(move.press.card).card
    return bool(before and after and before.prompt != after.prompt)
