"""What the reminders' timer costs when no table has anything due."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.db.database import Database
from bot.db.tables import write_table
from bot.table import Table
from cogs.fireside.cog import FiresideCog
from cogs.table.reminder_timer import WAITS_A_ROUND
from cogs.table.waits import DUE, NEXT_DUE, Waits, begin_waits, set_pace
from rules.core import Roster
from rules.fireside.state import Fireside

ROUNDS = 500


class Cost(NamedTuple):
    """Of one round of the timer."""

    seconds: float
    steps: int
    """Of SQLite's virtual machine, which a busy computer cannot blur."""


async def poll_idle_tables(count: int) -> Cost:
    """Time the timer's queries. Every table has a waiting card, and every other one a pace."""
    now, tables = int(time.time()), range(1, count + 1)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "bench.db"
        database = await Database.open(path)
        try:
            await _fill(database, tables, now)
            waits, times = Waits(database), []
            for _ in range(ROUNDS):
                began = time.perf_counter()
                due, later = await waits.due(now, WAITS_A_ROUND), await waits.next_due()
                times.append(time.perf_counter() - began)
                assert later
                assert not due
        finally:
            await database.close()
        return Cost(median(times), _steps(path, now))


async def _fill(database: Database, tables: range, now: int) -> None:
    first = Table(1, 1, FiresideCog(None), Fireside(), Roster(players=[None]), "Idle")
    await database.write([write_table(first.row(), None)])
    columns = [row[1] for row in await database.read("PRAGMA table_info(tables)")]
    values = ", ".join("?1" if column in ("id", "channel") else column for column in columns)
    copy = f"INSERT INTO tables SELECT {values} FROM tables WHERE id = 1"
    await database.write(
        [
            (copy, [(table,) for table in tables[1:]]),
            *(statement for table in tables[::2] for statement in set_pace(table, 24)),
            *(begin_waits(table, [(1, 1)], now) for table in tables),
        ]
    )


def _steps(path: Path, now: int) -> int:
    steps: list[None] = []
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(NEXT_DUE)  # which reads the schema
        connection.set_progress_handler(lambda: steps.append(None), 1)
        connection.execute(DUE, (now, WAITS_A_ROUND)).fetchall()
        connection.execute(NEXT_DUE).fetchall()
    return len(steps)
