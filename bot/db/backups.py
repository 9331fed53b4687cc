"""Copies of the database: one when the host asks, and one a day."""

import asyncio
import logging
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from threading import Event

from bot.db.errors import DatabaseError, SetupError, explain
from bot.db.schema import APPLICATION_ID
from bot.db.writer import LOG_BYTES

log = logging.getLogger(__name__)

LOOK_SECONDS = 3600
STEP_PAGES = 1024
APPLICATION_ID_AT = slice(68, 72)


def back_up(path: Path, copy: Path, stop: Event | None = None) -> None:
    """Write a consistent copy of the database, which may be in use. `stop` abandons it."""
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check TABLESIDE_DATABASE.")
    partial = copy.with_name(f"{copy.name}.partial")
    for taken in filter(Path.exists, (copy, partial)):
        raise SetupError(f"{taken} exists already. Give the backup a new name.")
    try:
        # A copy that filled the disk would stop the games too.
        if shutil.disk_usage(copy.parent).free < path.stat().st_size + 2 * LOG_BYTES:
            raise SetupError(f"There is no room for {copy}. Free some space, or use another disk.")
        try:
            _copy(path, partial, stop or Event())
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (DatabaseError, OSError) as error:
        cause = explain(error)
        raise SetupError(f"Cannot copy {path} to {copy}: {cause}. Check both paths.") from error


def _copy(path: Path, copy: Path, stop: Event) -> None:
    def go_on(*_: int) -> None:
        if stop.is_set():
            raise SetupError("The backup was abandoned.")

    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        # One snapshot for every step, or each move would start the copy again.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        target.execute("PRAGMA journal_mode = OFF")
        source.backup(target, pages=STEP_PAGES, progress=go_on)
        target.execute("PRAGMA journal_mode = DELETE")  # so that the backup is one file


class DailyBackups:
    """Keeps the newest few. The files' names are its only record, so a restart repeats none."""

    def __init__(self, database: Path, keep: int, folder: Path | None = None) -> None:
        self.folder = folder or database.parent / "backups"
        self._database = database
        self._keep = keep
        self._stop = Event()

    async def run(self) -> None:
        """Back up each day until cancelled. A failure is logged, and tried again in an hour."""
        try:
            while self._keep:
                try:
                    await asyncio.to_thread(self.make, datetime.now(UTC).date())
                except (SetupError, OSError) as problem:
                    log.error("The daily backup failed: %s", problem)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._stop.set()

    def make(self, day: date) -> None:
        """Make the day's backup if there is none, and only then drop the oldest."""
        copy = self.folder / f"{self._database.stem}-daily-{day}.db"
        self.folder.mkdir(parents=True, exist_ok=True)
        for cut_short in self._named(".db.partial"):
            cut_short.unlink()
        if copy not in self.kept():
            back_up(self._database, copy, self._stop)
            log.info("Backed up to %s", copy)
        others = [each for each in reversed(self.kept()) if each != copy]
        for old in others[self._keep - 1 :]:
            old.unlink()

    def kept(self) -> list[Path]:
        """Return the daily backups, oldest first: Tableside databases with a name given here."""
        return [each for each in self._named(".db") if _is_ours(each)]

    def _named(self, ending: str) -> list[Path]:
        name = rf"{re.escape(self._database.stem)}-daily-\d{{4}}-\d\d-\d\d{re.escape(ending)}"
        files = (each for each in self.folder.glob("*") if re.fullmatch(name, each.name))
        return sorted(each for each in files if each.is_file() and not each.is_symlink())


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(APPLICATION_ID_AT.stop)
    return int.from_bytes(header[APPLICATION_ID_AT]) == APPLICATION_ID
