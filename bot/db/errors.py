"""What can go wrong with the database, and what to call it."""

import sqlite3
from pathlib import Path

from rules.core import _

DatabaseError = sqlite3.Error
"""What a read or a write raises when the database fails. `explain` names its cause."""

FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class SetupError(Exception):
    """The bot cannot start or back up. The message is one line that says what to do."""


def code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error that is not its own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(error: DatabaseError | OSError) -> str:
    """Name the cause of a database error, in words that suit both a player and the host."""
    if isinstance(error, OSError):
        return error.strerror or str(error)
    match code(error):
        case number if number in FULL:
            return _("the disk is full or failing")
        case number if number in LOCKED:
            return _("the database is locked by another program")
        case number if number in DAMAGED:
            return _("the database is damaged")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return _("the database cannot be opened for writing")
    return _("the database failed")


def unusable(path: Path, error: DatabaseError | OSError) -> SetupError:
    return SetupError(
        f"Cannot use {getattr(error, 'filename', None) or path}: {explain(error)}. "
        "Fix that, use `tableside restore`, or set TABLESIDE_DATABASE to another file."
    )
