"""The backups' folder: a copy each day and before each upgrade, and when each is deleted.

A backup goes when enough newer ones have been made and checked. Once something in it has been
erased, it also has a deadline, which holds even if no newer one is ever made. That is kept beside
it in `NAME.erased`: a time, and then a line for each erasure to repeat if it is restored.
"""

import asyncio
import logging
import re
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, RLock
from typing import NamedTuple

from bot.clock import DAY, HOUR, now
from bot.db.copying import SPARE_BYTES, back_up, free_bytes, restore, write_whole
from bot.db.errors import SetupError
from bot.db.opening import read_only
from bot.db.schema import APPLICATION_ID, MIGRATIONS
from bot.settings import USUAL_BACKUPS, Settings

log = logging.getLogger(__name__)

LOOK_SECONDS = HOUR
DAILY, UPGRADE, REPLACED = "daily", "before-upgrade", "before-restore"
APPLICATION_ID_AT = slice(68, 72)


class Erasure(NamedTuple):
    """A user was erased from a table. A 0 is for everyone, or for every table."""

    user: int = 0
    table: int = 0


class Backup(NamedTuple):
    """One file in the folder. Its name is its only record, so a restart repeats none."""

    day: str
    kind: str
    path: Path

    def delete(self) -> None:
        for ending in ("", "-wal", "-shm", ".erased"):
            Path(f"{self.path}{ending}").unlink(missing_ok=True)


class Backups:
    """Makes and deletes the files that it names, and touches no other."""

    def __init__(self, settings: Settings) -> None:
        self.folder = settings.backup_folder or settings.database.parent / "backups"
        self.to_erase_again = Path(f"{settings.database}-erase")
        """A restore lists here, for the next start, what was erased after its backup."""
        self._database = settings.database
        self._keep = settings.backups
        self._stop = Event()
        self._busy = RLock()  # an erasure must not miss a backup that is being made

    def all(self) -> list[Backup]:
        """List the backups, oldest first."""
        return [each for each in self._named(".db") if each.kind == REPLACED or _is_ours(each.path)]

    def checked(self) -> list[Backup]:
        """List those that were checked as they were made, oldest first."""
        found = [each for each in self.all() if each.kind != REPLACED]
        return sorted(found, key=lambda each: (each.day, each.path.stat().st_mtime))

    # Starting

    def require_database(self) -> None:
        """Refuse to begin afresh where there used to be games."""
        lost = not (self._database.exists() and self._database.stat().st_size)
        if lost and (backups := self.checked()):
            raise SetupError(
                f"{self._database} is missing or empty, but has backups. Put the newest back with "
                f"`tableside restore {backups[-1].path}`. To start with no games, move "
                f"{self.folder} away."
            )

    def make_before_upgrade(self) -> None:
        """Back up a database that is about to be migrated, whatever the settings."""
        if self._database.exists():
            with closing(read_only(self._database)) as connection:
                [version] = connection.execute("PRAGMA user_version").fetchone()
            if 0 < version < len(MIGRATIONS):
                self._make(self._path_for(UPGRADE))

    # Each day

    async def run(self) -> None:
        """Do the upkeep until cancelled. A failure is logged, and tried again in an hour."""
        try:
            while True:
                try:
                    await asyncio.to_thread(self.upkeep)
                except (SetupError, OSError) as problem:
                    log.error("The daily backup failed: %s", problem)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._stop.set()

    def upkeep(self) -> None:
        with self._busy:
            try:
                for cut_short in self._named(".db.partial"):
                    cut_short.path.unlink()
                if self._keep:
                    self._make_daily()
                else:
                    self.set_deadlines()  # since no newer ones will push them out
            finally:
                for backup in self.all():
                    deadline = _deadline(backup.path)
                    if deadline and deadline <= now() + LOOK_SECONDS:
                        backup.delete()

    def _make_daily(self) -> None:
        if (today := self._path_for(DAILY)) not in [each.path for each in self.all()]:
            self._make(today)
        backups = self.all()
        days = [each.day for each in backups if each.kind == DAILY]
        if len(days) >= self._keep:
            for old in backups:
                if old.day < days[-self._keep] and old.path != today:  # a clock can be set back
                    old.delete()
        # Backups must leave the games room to grow, and room for tomorrow's and for a VACUUM.
        needed = 2 * self._database.stat().st_size + SPARE_BYTES
        for old in self.all():
            if old.day < days[-1] and old.path != today and free_bytes(self.folder) < needed:
                log.warning("Deleting %s early, because its disk is nearly full", old.path)
                old.delete()

    def _make(self, copy: Path) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        back_up(self._database, copy, self._stop)
        log.info("Backed up to %s", copy)

    # Erasing and restoring

    def set_deadlines(self, *erased: Erasure) -> int | None:
        """Give a deadline to each backup that has none. Return the last, if there is a backup."""
        deadlines = []
        with self._busy:
            for backup in self.all():
                record, before = _record(backup.path), _deadline(backup.path)
                deadline = before or now() + (self._keep or USUAL_BACKUPS) * DAY
                if erased or not before:
                    _write(record, [*read_erasures(record), *erased], f"deadline {deadline}")
                deadlines.append(deadline)
        return max(deadlines, default=None)

    def restore(self, backup: Path) -> Path | None:
        """Put a backup back, and return where the database that it replaces is kept."""
        replaced, number = self._path_for(REPLACED), 1
        while replaced.exists():
            replaced = self._path_for(REPLACED, f"-{(number := number + 1)}")
        restore(backup, self._database, replaced)
        if erased := read_erasures(_record(backup)):
            _write(self.to_erase_again, erased)
        else:
            self.to_erase_again.unlink(missing_ok=True)
        return replaced if replaced.exists() else None

    # Names

    def _path_for(self, kind: str, suffix: str = "") -> Path:
        today = datetime.fromtimestamp(now(), UTC).date()
        return self.folder / f"{self._database.stem}-{kind}-{today}{suffix}.db"

    def _named(self, ending: str) -> list[Backup]:
        stem, kinds = re.escape(self._database.stem), f"{DAILY}|{UPGRADE}|{REPLACED}"
        name = re.compile(rf"{stem}-({kinds})-(\d{{4}}-\d\d-\d\d)(?:-\d+)?{re.escape(ending)}")
        return sorted(
            Backup(match[2], match[1], path)
            for path in self.folder.glob("*")
            if (match := name.fullmatch(path.name)) and path.is_file() and not path.is_symlink()
        )


def read_erasures(path: Path) -> list[Erasure]:
    found = re.findall(rb"user (\d+) table (\d+)", _read(path))
    return [Erasure(int(user), int(table)) for user, table in found]


def _deadline(backup: Path) -> int | None:
    found = re.search(rb"deadline (\d+)", _read(_record(backup)))
    return int(found[1]) if found else None


def _record(backup: Path) -> Path:
    return Path(f"{backup}.erased")


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _write(path: Path, erased: Sequence[Erasure], *heading: str) -> None:
    lines = [*heading, *(f"user {user} table {table}" for user, table in dict.fromkeys(erased))]
    write_whole(path, "".join(f"{line}\n" for line in lines))


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(APPLICATION_ID_AT.stop)
    return int.from_bytes(header[APPLICATION_ID_AT]) == APPLICATION_ID
