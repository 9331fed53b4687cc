"""What is deleted leaves the file: at once if it is small, and else at a quiet moment."""

import asyncio
import random
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.clock import HOUR, now
from bot.db import database as database_module
from bot.db.database import VACUUM_DUE, Database
from bot.db.errors import DatabaseError, explain
from bot.db.schema import APPLICATION_ID, MIGRATIONS
from tests.loopback.server import until

ROUNDS = 6
SCHEMA = """
    CREATE TABLE notes (id INTEGER PRIMARY KEY, user INTEGER, text TEXT);
    CREATE INDEX notes_by_user ON notes (user);
    CREATE TABLE words (id INTEGER, user INTEGER, text TEXT, PRIMARY KEY (text, id)) WITHOUT ROWID;
    CREATE UNIQUE INDEX words_by_id ON words (id);
    CREATE INDEX words_by_user ON words (user)
"""
TABLES = ("notes", "words")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def database(path):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCHEMA)
    database = await Database.open(path)
    yield database
    await database.close()


def user(person):
    return int.from_bytes(b"ID%03dEND" % person)


def add(id_, person, size, table="notes"):
    text = f"<{person:03}> was once here" * (size // 19 + 1)
    return f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", [(id_, user(person), text)]


def erase(person):
    return [(f"DELETE FROM {table} WHERE user = ?", [(user(person),)]) for table in TABLES]


def traces(path):
    """Return whose text or id is anywhere in the file, its log or its index of the log."""
    stored = b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*"))
    return {int(n) for tag in (rb"<(\d{3})>", rb"ID(\d{3})END") for n in re.findall(tag, stored)}


@contextmanager
def reading(path):
    with closing(sqlite3.connect(path)) as other_program:
        other_program.executescript("BEGIN; SELECT count(*) FROM notes")
        yield


async def churn(database, path, seed):
    """Grow, rewrite and erase people's rows. Return who was ever found after their erasure."""
    chance, people, erased, found = random.Random(seed), list(range(20)), set(), set()
    rows = {table: {} for table in TABLES}
    for _ in range(ROUNDS):
        for _ in range(6):
            write = []
            for table in chance.choices(TABLES, k=60):
                size = chance.randrange(chance.choice([20, 20, 200, 200, 1000, 4000, 12000]))
                write.append(add(chance.randrange(1500), chance.choice(people), size, table))
                rows[table][write[-1][1][0][0]] = write[-1][1][0]
            await database.write(write)
        found |= traces(path) & erased  # a cached page must not bring anyone back
        for _ in range(3):
            people.append(max(people) + 1)
            erased.add(person := people.pop(chance.randrange(20)))
            await database.write(erase(person))
        await database.clear_deleted()
        found |= traces(path) & erased

    assert await database.read("PRAGMA integrity_check") == [("ok",)]
    for table in TABLES:
        kept = [row for row in rows[table].values() if row[1] not in map(user, erased)]
        assert await database.read(f"SELECT * FROM {table} ORDER BY id") == sorted(kept)
    return found


@pytest.mark.parametrize("seed", range(2))
async def test_nobody_erased_is_left_in_the_file_and_nobody_else_is_harmed(database, path, seed):
    assert await churn(database, path, seed) == set()


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(database_module, "VACUUM_AT_ONCE", 0)


async def due(database):
    return bool(await database.read("SELECT 1 FROM vacuum_due"))


async def test_a_large_file_is_cleared_at_a_quiet_moment(database, path, large, monkeypatch):
    monkeypatch.setattr(database_module, "QUIET_SECONDS", 1)
    monkeypatch.setattr(database_module, "now", lambda: 0)
    left = await churn(database, path, 0)
    assert left, "secure_delete alone leaves traces"
    assert not await database.clear_deleted()

    monkeypatch.setattr(database_module, "now", lambda: 5)
    await until(lambda: not traces(path) & left)


async def test_a_large_file_that_is_never_quiet_is_cleared_within_a_day(
    database, large, monkeypatch
):
    monkeypatch.setattr(database_module, "QUIET_SECONDS", 0.01)
    clock = [now()]
    monkeypatch.setattr(database_module, "now", lambda: clock[0])
    assert not await database.clear_deleted()
    await asyncio.sleep(0.1)
    assert await due(database)

    database._written_at = clock[0] = clock[0] + 23 * HOUR
    await database._vacuumer
    assert not await due(database)


async def test_a_reader_delays_the_clearing_but_no_write(database, path, monkeypatch):
    monkeypatch.setattr(database_module, "QUIET_SECONDS", 0.01)
    await database.write([add(1, 1, 100)])
    with reading(path):
        await database.write(erase(1))
        assert not await database.clear_deleted()
        await database.write([add(2, 2, 100)])
    await until(lambda: traces(path) == {2})


async def test_a_clearing_that_a_crash_cut_short_is_finished_at_the_next_start(database, path):
    await database.write([add(9999, 999, 100)])
    await database.write([*erase(999), VACUUM_DUE])
    again = path.with_name("again.db")
    for ending in ("", "-wal"):
        shutil.copy(f"{path}{ending}", f"{again}{ending}")
    assert 999 in traces(again)

    restarted = await Database.open(again)
    assert (traces(again), await due(restarted)) == (set(), False)
    await restarted.close()


async def test_a_file_from_the_first_release_loses_its_old_traces(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.executescript(f"PRAGMA secure_delete = FAST; {MIGRATIONS[0]} {SCHEMA}")
        old.executescript(f"PRAGMA user_version = 1; PRAGMA application_id = {APPLICATION_ID}")
        for sql, rows in [add(1, 1, 500_000), add(2, 2, 100), *erase(1)]:
            old.executemany(sql, rows)
    assert traces(path) == {1, 2}

    await (await Database.open(path)).close()
    assert traces(path) == {2}


async def test_a_disk_that_is_nearly_full_stops_growth_but_not_deleting(
    database, path, monkeypatch
):
    await database.write([add(1, 1, 100_000), add(2, 2, 100)])
    monkeypatch.setattr(Database, "_free_bytes", lambda _: 2**20)

    large, small = [add(3, 3, 100_000)], [add(2, 2, 90)]
    refused, saved = await asyncio.gather(
        database.write(large), database.write(small), return_exceptions=True
    )
    assert isinstance(refused, DatabaseError)
    assert "disk is full" in explain(refused)
    assert saved is None
    await database.write(erase(1))

    monkeypatch.undo()
    await database.write(large)
    assert await database.clear_deleted()
    assert traces(path) == {2, 3}


async def test_deleting_gives_the_space_back(database, path):
    await database.clear_deleted()
    empty = path.stat().st_size
    await database.write([add(id_, 1, 30_000) for id_ in range(100)])
    await database.write(erase(1))
    assert await database.clear_deleted()
    assert path.stat().st_size == empty
    assert path.with_name("games.db-wal").stat().st_size < 10_000


async def test_a_long_read_holds_up_no_other(database):
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000000)"
    long = asyncio.create_task(database.read(f"{count} SELECT max(i) FROM n"))
    await asyncio.sleep(0)
    assert await database.read("SELECT count(*) FROM notes") == [(0,)]
    assert not long.done()
    assert await long == [(2_000_000,)]
