import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from threading import Event

import pytest

from bot.db import backups as module
from bot.db.backups import Backups, Erasure
from bot.db.copying import SPARE_BYTES, back_up
from bot.db.database import Database
from bot.db.errors import SetupError
from bot.settings import Settings
from tests.loopback.server import until
from tests.process.test_starting import execute


@pytest.fixture
async def path(tmp_path):
    await (await Database.open(path := tmp_path / "games.db")).close()
    execute(path, "CREATE TABLE notes (text); INSERT INTO notes VALUES ('a dragon')")
    return path


@pytest.fixture
def on(path, monkeypatch):
    """Start the bot's backups at noon on a day of January."""

    def on(day, **settings):
        monkeypatch.setattr(module, "now", lambda: noon(day))
        return Backups(Settings(_env_file=None, database=path, **settings))

    return on


def noon(day):
    return int(datetime(2026, 1, day, 12, tzinfo=UTC).timestamp())


def names(path):
    return sorted(each.name for each in path.with_name("backups").glob("*"))


def daily(*days):
    return [f"games-daily-2026-01-{day:02}.db" for day in days]


def notes(path):
    with closing(sqlite3.connect(path)) as connection:
        return [text for (text,) in connection.execute("SELECT * FROM notes")]


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek(number * 4096)
        file.write(bytes(4096))


def test_the_newest_seven_are_kept_by_default_however_old(path, on):
    for day in (1, 2, 3, 4, 5, 6, 20, 30):
        on(day).upkeep()
    assert names(path) == daily(2, 3, 4, 5, 6, 20, 30)
    assert notes(on(30).checked()[-1].path) == ["a dragon"]


@pytest.mark.parametrize("today", [9, 1], ids=["same", "set back"])
def test_a_restart_does_not_repeat_the_days_backup(path, on, today):
    on(9, backups=1).upkeep()
    on(today, backups=1).upkeep()
    made = path.with_name("backups") / daily(today)[0]
    before = made.stat().st_ino, made.stat().st_mtime_ns
    on(today, backups=1).upkeep()
    assert (made.stat().st_ino, made.stat().st_mtime_ns) == before


def test_only_its_own_files_are_deleted(path, on):
    (backups := on(1, backups=1)).upkeep()
    for name in ("games-2020-01-01.db", "other-daily-2020-01-01.db"):
        back_up(path, backups.folder / name)
    (backups.folder / "games-daily-2020-01-01.db").write_text("Milk, eggs, dice.")
    others = set(names(path)) - set(daily(1))
    (backups.folder / "games-daily-2026-01-02.db.partial").write_text("cut short by a crash")

    on(2, backups=1).upkeep()
    assert names(path) == sorted([*others, *daily(2)])


def test_whichever_page_is_zeroed_no_damaged_copy_counts_or_pushes_one_out(path, on):
    execute(path, "VACUUM")  # a free page holds nothing
    on(1, backups=1).upkeep()
    whole = path.read_bytes()
    for page in range(len(whole) // 4096):
        path.write_bytes(whole)
        zero_page(path, page)
        with pytest.raises(SetupError, match="damaged"):
            on(31, backups=1).upkeep()
        assert names(path) == daily(1)


def test_a_backup_that_would_fill_the_disk_is_not_made_and_the_old_one_stays(path, on, monkeypatch):
    on(1, backups=1).upkeep()
    usage = shutil.disk_usage(path)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(SetupError, match="no room"):
        on(2, backups=1).upkeep()
    assert names(path) == daily(1)


def test_on_a_small_disk_fewer_are_kept_and_a_new_one_is_still_made_each_day(path, on, monkeypatch):
    size, usage = path.stat().st_size, shutil.disk_usage(path)
    monkeypatch.setattr(
        shutil,
        "disk_usage",
        lambda _: usage._replace(free=SPARE_BYTES + (5 - len(names(path))) * size),
    )
    for day in range(1, 10):
        on(day).upkeep()
    assert names(path) == daily(7, 8, 9)


def test_an_abandoned_backup_leaves_nothing(path):
    rows = "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 50000) SELECT i FROM n"
    execute(path, f"INSERT INTO notes {rows}")
    (stop := Event()).set()
    with pytest.raises(SetupError):
        back_up(path, path.with_name("copy.db"), stop)
    assert not list(path.parent.glob("copy*"))


def test_a_backup_has_no_trace_of_deleted_text(path):
    execute(path, "PRAGMA secure_delete = OFF; DELETE FROM notes")
    assert b"a dragon" in path.read_bytes()
    back_up(path, copy := path.with_name("copy.db"))
    assert b"a dragon" not in copy.read_bytes()


async def test_a_failure_is_logged_and_tried_again(on, monkeypatch, caplog):
    monkeypatch.setattr(module, "LOOK_SECONDS", 0.01)
    (backups := on(1)).folder.write_text("a file where the folder should be")
    running = asyncio.create_task(backups.run())
    await until(lambda: "The daily backup failed" in caplog.text)

    backups.folder.unlink()
    await until(backups.checked)
    running.cancel()


@pytest.mark.parametrize(("keep", "gone"), [(7, 9), (2, 4), (0, 8)])
def test_the_backup_before_an_upgrade_expires_like_the_rest(path, on, keep, gone):
    execute(path, "PRAGMA user_version = 2")
    on(1, backups=keep).make_before_upgrade()
    for day in range(1, gone - 1):
        on(day, backups=keep).upkeep()
    assert "games-before-upgrade-2026-01-01.db" in names(path)
    on(gone - 1, backups=keep).upkeep()
    on(gone, backups=keep).upkeep()
    assert not [name for name in names(path) if "upgrade" in name]


@pytest.mark.parametrize("then", ["turned off", "more are kept", "failing"])
def test_erased_words_leave_the_backups_on_the_day_that_was_named(path, on, then):
    for day in (1, 2):
        on(day).upkeep()
    execute(path, "DELETE FROM notes")
    assert on(2).set_deadlines(Erasure(42)) == noon(9)
    assert on(5).set_deadlines(Erasure(43)) == noon(9)

    if then == "failing":
        zero_page(path, 1)
    for day, held in ((8, True), (9, False)):
        try:
            on(day, backups={"turned off": 0, "more are kept": 30, "failing": 7}[then]).upkeep()
        except SetupError:
            assert then == "failing"
        folder = list(path.with_name("backups").iterdir())
        assert any(b"a dragon" in each.read_bytes() for each in folder) == held
        assert any(each.suffix == ".erased" for each in folder) == held


def test_what_a_restore_replaces_can_be_restored_with_its_log(path, on):
    (backups := on(1)).upkeep()
    with closing(sqlite3.connect(path)) as crashed:
        crashed.executescript("INSERT INTO notes VALUES ('a later knight')")
        files = {each: each.read_bytes() for each in (path, path.with_name("games.db-wal"))}
    for each, data in files.items():
        each.write_bytes(data)

    replaced = backups.restore(backups.checked()[-1].path)
    assert notes(path) == ["a dragon"]
    assert backups.restore(replaced) != replaced
    assert notes(path) == ["a dragon", "a later knight"]

    on(2, backups=1).upkeep()
    assert names(path) == daily(2)
