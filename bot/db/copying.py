"""Making a checked copy of the database, and putting one back."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

from bot.db.errors import DAMAGED, DatabaseError, SetupError, code, explain
from bot.db.opening import claim, read_only, version_of

SPARE_BYTES = 32 * 2**20
"""A copy leaves this much of its disk free, since a full disk would stop the games too."""


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def back_up(path: Path, copy: Path, stop: Event | None = None) -> None:
    """Write a whole copy of the database, which may be in use, or none. `stop` abandons it."""
    if not path.is_file() or not path.stat().st_size:
        raise SetupError(f"There is no database at {path}.")
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        if free_bytes(copy.parent) < path.stat().st_size + SPARE_BYTES:
            raise SetupError(f"There is no room for {copy}. Free some space, or use another disk.")
        try:
            partial.unlink(missing_ok=True)
            _copy(path, partial, stop or Event())
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    except (DatabaseError, OSError) as error:
        if code(error) in DAMAGED:
            raise SetupError(f"{path} is damaged, or is not a database.") from error
        raise SetupError(f"Cannot copy {path} to {copy}: {explain(error)}.") from error


def _copy(path: Path, copy: Path, stop: Event) -> None:
    # VACUUM writes only the live rows, so no trace of deleted text comes along.
    with closing(read_only(path)) as source:
        source.set_progress_handler(stop.is_set, 10_000)
        version_of(source, path)
        source.execute("VACUUM INTO ?", [str(copy.resolve())])
    with closing(sqlite3.connect(copy)) as target:
        target.set_progress_handler(stop.is_set, 10_000)
        version_of(target, path)
    with copy.open("r+b") as file:
        os.fsync(file.fileno())


def restore(backup: Path, path: Path, replaced: Path) -> None:
    """Make a backup the database. What was there is kept as `replaced`, even if it is damaged."""
    path = path.resolve()
    if backup.resolve() == path:
        raise SetupError(f"{backup} is the database itself. Name a backup.")
    incoming = Path(f"{path}.restoring")
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(claim(path)):
        try:
            back_up(backup, incoming)
            if path.exists():
                _keep(path, replaced)
            # SQLite would apply the old file's log to the new one.
            for ending in ("-wal", "-shm", "-journal"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            incoming.replace(path)
        finally:
            incoming.unlink(missing_ok=True)


def _keep(path: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    for ending in ("", "-wal"):  # the newest moves may be only in the log
        if Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")


def write_whole(path: Path, text: str) -> None:
    """Write a file so that neither a reader nor a crash can find half of it."""
    partial = Path(f"{path}.partial")
    partial.write_text(text)
    partial.replace(path)
