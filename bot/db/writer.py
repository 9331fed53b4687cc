"""The one connection that writes: its commits, its log, and the room that it takes on the disk."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.db.errors import FULL, LOCKED, DatabaseError, code
from bot.db.leftovers import MOST_PAGES, Leftovers
from bot.db.opening import BUSY_SECONDS, connect

LOG_BYTES = 4 * 2**20
"""The log is checkpointed past this size. As much of the disk is left free, to delete with."""
STEP_PAGES = 256
"""How many free pages go back to the system before other writes get a turn."""
BRIEF_WAIT_MS = 10
"""How long a checkpoint waits for another connection: enough for a small read to end."""
INCREMENTAL = 2

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the values for each time that it is run."""
Write = list[Statement]
"""Statements that take effect together or not at all."""


class Hindered(Exception):
    """Something that will pass keeps the file from being tidied now. The message says what."""


class Writer:
    """All but `log_is_long` block, and belong on the one thread that writes."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._log = Path(f"{self._path}-wal")
        self._connection = connect(path)
        # Checkpoints are made here and not by SQLite, so that `Leftovers` sees every page.
        self._connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            f" PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {LOG_BYTES}"
        )
        self._page_size = self.pragma("page_size")
        self._limit_growth()
        self._leftovers = Leftovers(self._path, self._log, self._page_size)

    def close(self) -> None:
        self.tidy()
        self._connection.close()
        self._leftovers.close()

    def pragma(self, name: str) -> int:
        [(value,)] = self._connection.execute(f"PRAGMA {name}")
        return int(value)

    def commit(self, writes: Sequence[Write]) -> list[Exception | None]:
        """Commit writes with one sync if they all succeed, and return the error of each."""
        try:
            if len(writes) == 1:
                self._commit_making_room(writes[0])
            else:
                self._commit([statement for write in writes for statement in write])
        except Exception as error:
            if len(writes) == 1 or code(error) in LOCKED:
                return [error] * len(writes)
            # The fault may be one write's own, and must not fail the other tables.
            return [self.commit([write])[0] for write in writes]
        return [None] * len(writes)

    def log_is_long(self) -> bool:
        try:
            return self._log.stat().st_size > LOG_BYTES
        except OSError:
            return False

    def tidy(self) -> None:
        """Checkpoint if that can be done now. If not, the next commit or start does it."""
        with suppress(Hindered, DatabaseError, OSError):
            self._checkpoint()

    def scrub_step(self) -> bool:
        """Do a short part of clearing out what was deleted, and tell whether it was the last."""
        self._empty_log()
        if self.pragma("auto_vacuum") != INCREMENTAL:
            self._rewrite()
        elif self.pragma("freelist_count"):
            # Moving a page logs it and those that point to it.
            pages = max(1, min(STEP_PAGES, self._free_bytes() // self._page_size // 4))
            self._connection.executescript(f"PRAGMA incremental_vacuum({pages})")
        if self.pragma("freelist_count"):
            return False
        self._empty_log()
        return True

    def _commit(self, write: Write) -> None:
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, rows in write:
                connection.executemany(sql, rows)

    def _commit_making_room(self, write: Write) -> None:
        """Commit. If the disk is full, take back what the log holds and try once more."""
        try:
            self._commit(write)
        except DatabaseError as error:
            if code(error) not in FULL or not self._make_room():
                raise
            try:
                if all(sql.lstrip().startswith("DELETE") for sql, _ in write):
                    self._delete_sparingly(write)
                else:
                    self._commit(write)
            finally:
                self._make_room()

    def _make_room(self) -> bool:
        try:
            self._empty_log()
        except (Hindered, DatabaseError, OSError):
            return False
        return True

    def _delete_sparingly(self, write: Write) -> None:
        """Delete without logging a zeroed copy of each freed page, for which there is no room."""
        self._connection.executescript("PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY")
        try:
            self._commit(write)
        finally:
            self._connection.executescript("PRAGMA secure_delete = ON; PRAGMA temp_store = DEFAULT")
        # Those pages must leave the file before another write can take one, text and all.
        with suppress(Hindered, DatabaseError, OSError):
            while not self.scrub_step():
                pass

    def _rewrite(self) -> None:
        """Rewrite, once, a file from 1.0, which cannot shrink and kept text in its free pages."""
        if self._free_bytes() < 2 * self._path.stat().st_size + LOG_BYTES:
            raise Hindered("the file must be rewritten once, which needs twice its size free")
        self._connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")

    def _empty_log(self) -> None:
        self._checkpoint("FULL")
        with self._waiting_briefly():
            [(busy, _, _)] = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise Hindered("another connection is reading the database")
        self._limit_growth()

    def _checkpoint(self, mode: str = "PASSIVE") -> None:
        """Copy the whole log into the file, and wipe the leftovers in those pages."""
        with self._waiting_briefly(), self._connection as connection:
            version = self.pragma("data_version")
            [(_, frames, copied)] = connection.execute(f"PRAGMA wal_checkpoint({mode})")
            if not 0 <= frames == copied:
                raise Hindered("another connection is reading the database")
            self._leftovers.note(frames)
            connection.execute("BEGIN IMMEDIATE")
            if self.pragma("data_version") != version:
                raise Hindered("another program is writing to the database")
            self._leftovers.wipe()
        # The cache still has the leftovers, and would write them back.
        self._connection.execute("PRAGMA shrink_memory")
        self._limit_growth()

    @contextmanager
    def _waiting_briefly(self) -> Iterator[None]:
        self.pragma(f"busy_timeout = {BRIEF_WAIT_MS}")
        try:
            yield
        except sqlite3.OperationalError as error:
            if code(error) not in LOCKED:
                raise
            raise Hindered("another program is writing to the database") from error
        finally:
            self.pragma(f"busy_timeout = {BUSY_SECONDS * 1000}")

    def _limit_growth(self) -> None:
        """Call the disk full a little early: a log that cannot be checkpointed blocks deleting."""
        # A new page takes room twice, in the log and then in the file.
        room = max(0, self._free_bytes() - LOG_BYTES) // 2 // self._page_size
        self.pragma(f"max_page_count = {min(self.pragma('page_count') + room, MOST_PAGES)}")

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self._path.parent).free
