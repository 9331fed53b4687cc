"""Claiming the database, making sure that it is ours and whole, and migrating it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db.errors import LOCKED, SetupError, code
from bot.db.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 3


def connect(path: Path) -> sqlite3.Connection:
    """Connect with no implicit transactions, for use by one thread at a time."""
    return sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def claim(path: Path) -> sqlite3.Connection:
    """Hold a lock beside the database, which the system frees however this process ends."""
    lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=0, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if code(error) not in LOCKED:
            raise
        raise SetupError(
            f"Another Tableside is already using {path}. Stop it, "
            "or set TABLESIDE_DATABASE to another file."
        ) from None
    return lock


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the schema version of a database that is ours, whole, and not from a later release."""
    # Not quick_check, which in SQLite 3.40 finds fault with some sound WITHOUT ROWID tables.
    owner, version, tables, check = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master), integrity_check"
        " FROM pragma_application_id, pragma_user_version, pragma_integrity_check(1)"
    ).fetchone()
    if check != "ok":
        raise SetupError(f"Cannot use {path}: the database is damaged. Restore a backup.")
    if tables and owner != APPLICATION_ID:
        raise SetupError(f"{path} is another program's database. Set TABLESIDE_DATABASE to ours.")
    if version > len(MIGRATIONS):
        raise SetupError(
            f"{path} is from a newer Tableside (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade Tableside, or restore a backup from before."
        )
    return int(version)


def migrate(path: Path) -> None:
    with closing(connect(path)) as connection:
        version = version_of(connection, path)
        if not version:
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
                f" PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            )
        # Find out now, not at the first move, if the file is locked or read-only.
        connection.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")
