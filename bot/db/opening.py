"""Claiming the database, making sure that it is ours and whole, and migrating it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db.errors import LOCKED, SetupError, code
from bot.db.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 3
RESERVE = 16 * 2**20
"""With less of the disk free, the file may not grow. Deleting needs room for its log."""


def connect(path: Path) -> sqlite3.Connection:
    """Connect with no implicit transactions, for use by one thread at a time."""
    return sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def read_only(path: Path) -> sqlite3.Connection:
    """Connect to a database that may be in use, leaving its files as they are."""
    # With no log the file is not in use, and even a read-only connection would make one.
    mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", BUSY_SECONDS, uri=True)


def is_claimed(path: Path) -> bool:
    lock = Path(f"{path.resolve()}-lock")
    try:
        with closing(sqlite3.connect(f"{lock.as_uri()}?mode=ro", 0, uri=True)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        return code(error) in LOCKED
    return False


def claim(path: Path) -> sqlite3.Connection:
    """Hold a lock beside the database, which the system frees however this process ends."""
    lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=1, isolation_level=None)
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
        raise SetupError(
            f"Cannot use {path}: the database is damaged. `tableside restore` lists the backups."
        )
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
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        if scripts := MIGRATIONS[version:]:
            connection.executescript(
                f"BEGIN IMMEDIATE; {''.join(scripts)}; PRAGMA user_version = {len(MIGRATIONS)};"
                f" PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            )
        # Find out now, not at the first move, if the file is locked or read-only.
        connection.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")
