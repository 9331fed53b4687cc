import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from threading import Event

import pytest

from bot.db import backups
from bot.db.backups import DailyBackups, back_up
from bot.db.database import Database, SetupError
from tests.loopback.server import until


@pytest.fixture
async def path(tmp_path):
    database = await Database.open(path := tmp_path / "games.db")
    await database.write([("CREATE TABLE notes AS SELECT 'a dragon'", [()])])
    yield path
    await database.close()


def names(folder):
    return sorted(each.name for each in folder.glob("*"))


def test_the_newest_are_kept_and_each_is_whole(path):
    daily = DailyBackups(path, keep=2)
    for day in (1, 2, 5):
        daily.make(date(2026, 1, day))

    assert names(daily.folder) == ["games-daily-2026-01-02.db", "games-daily-2026-01-05.db"]
    with closing(sqlite3.connect(daily.kept()[-1])) as copy:
        assert copy.execute("SELECT * FROM notes").fetchall() == [("a dragon",)]


@pytest.mark.parametrize("today", [date(2026, 1, 9), date(2026, 1, 1)], ids=["same", "set back"])
def test_a_restart_does_not_repeat_the_days_backup(path, today):
    DailyBackups(path, keep=1).make(date(2026, 1, 9))
    (daily := DailyBackups(path, keep=1)).make(today)
    [made] = daily.kept()
    before = made.stat().st_mtime_ns

    DailyBackups(path, keep=1).make(today)
    assert [each.stat().st_mtime_ns for each in daily.kept()] == [before]


def test_only_its_own_files_are_deleted(path):
    daily = DailyBackups(path, keep=1)
    daily.make(date(2026, 1, 1))
    for name in ("games-2020-01-01.db", "other-daily-2020-01-01.db"):
        back_up(path, daily.folder / name)
    (daily.folder / "games-daily-2020-01-01.db").write_text("Milk, eggs, dice.")
    others = names(daily.folder)
    others.remove("games-daily-2026-01-01.db")
    (daily.folder / "games-daily-2026-01-02.db.partial").write_text("cut short by a crash")

    daily.make(date(2026, 1, 2))
    assert names(daily.folder) == sorted([*others, "games-daily-2026-01-02.db"])


def test_a_backup_that_would_fill_the_disk_is_not_made_and_the_old_one_stays(path, monkeypatch):
    daily = DailyBackups(path, keep=1)
    daily.make(date(2026, 1, 1))
    usage = shutil.disk_usage(path)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)

    with pytest.raises(SetupError, match="no room"):
        daily.make(date(2026, 1, 2))
    assert names(daily.folder) == ["games-daily-2026-01-01.db"]


def test_an_abandoned_backup_leaves_nothing(path):
    (stop := Event()).set()
    with pytest.raises(SetupError):
        back_up(path, path.with_name("copy.db"), stop)
    assert not list(path.parent.glob("copy*"))


async def test_a_failure_is_logged_and_tried_again(path, monkeypatch, caplog):
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    daily = DailyBackups(path, keep=1)
    daily.folder.write_text("a file where the folder should be")
    running = asyncio.create_task(daily.run())
    await until(lambda: "The daily backup failed" in caplog.text)

    daily.folder.unlink()
    await until(daily.kept)
    running.cancel()
