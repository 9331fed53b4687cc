"""The SQLite file as the event loop sees it: reads, writes that share a commit, and scrubbing."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.db.copying import back_up
from bot.db.errors import DatabaseError, SetupError, explain
from bot.db.opening import claim, connect, migrate
from bot.db.writer import Hindered, Statement, Write, Writer

__all__ = ["Database", "DatabaseError", "SetupError", "Statement", "Write", "back_up", "explain"]

log = logging.getLogger(__name__)
T = TypeVar("T")

READERS = 8
READER_CACHE_KB = 500
SCRUB_PAUSES = (0, 0.02, 0.05, 0.1, 0.2)
"""Seconds before each try that a caller waits for, so as to outlast our own reads."""
RETRY_SECONDS = 1
RETRY_FAILURE_SECONDS = 30


class Database:
    """One connection writes and others read, so a read never sees half of a commit."""

    def __init__(self, path: Path, writer: Writer, held: ExitStack) -> None:
        self.before_close: list[Callable[[], Awaitable[None]]] = []
        """Whatever saves lazily adds its last save here."""
        self._path = path.resolve()
        self._writer = writer
        self._held = held
        self._writing = ThreadPoolExecutor(1, "database-writer")
        self._reading = ThreadPoolExecutor(READERS, "database-reader")
        self._idle_readers: list[sqlite3.Connection] = []
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._scrubber: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or migrate the file. One that is not safe to use is left exactly as it was."""
        try:
            with ExitStack() as held:
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(closing(claim(path)))
                await asyncio.to_thread(migrate, path)
                writer = await asyncio.to_thread(Writer, path)
                database = cls(path, writer, held.pop_all())
        except (OSError, DatabaseError) as error:
            raise SetupError(
                f"Cannot use {path}: {explain(error)}. Fix that, restore a backup, "
                "or set TABLESIDE_DATABASE to another file."
            ) from error
        await database.clear_deleted()  # in case the last run ended before it could
        return database

    async def close(self) -> None:
        while self.before_close:
            await self.before_close.pop()()
        if self._scrubber:
            self._scrubber.cancel()
        if self._flusher:
            await asyncio.wait([self._flusher])
        await asyncio.to_thread(self._disconnect)
        self._held.close()

    async def read(self, sql: str, *values: object) -> list[Any]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._reading, self._fetch, sql, values)

    async def write(self, write: Write) -> None:
        """Return once the write is on the disk. Writes that wait share one commit and one sync."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if not self._flusher:
            self._flusher = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def clear_deleted(self) -> bool:
        """Clear what was deleted out of the file and its log, and give the space back.

        Return False if that cannot be finished now, as when another program is reading. It is
        then tried again until it is done. Other writes carry on meanwhile.
        """
        for pause in SCRUB_PAUSES:
            await asyncio.sleep(pause)
            obstacle = await self._try_scrub()
            if not obstacle:
                return True
            if not isinstance(obstacle, Hindered):
                break
        if not self._scrubber or self._scrubber.done():
            self._scrubber = asyncio.create_task(self._keep_scrubbing(obstacle))
        return False

    async def _try_scrub(self) -> Hindered | DatabaseError | OSError | None:
        try:
            while not await self._on_writer(self._writer.scrub_step):
                pass
        except (Hindered, DatabaseError, OSError) as obstacle:
            return obstacle
        return None

    async def _keep_scrubbing(self, obstacle: Hindered | DatabaseError | OSError | None) -> None:
        reported = ""
        while obstacle:
            if isinstance(obstacle, Hindered):
                cause, pause = str(obstacle), RETRY_SECONDS
            else:
                cause, pause = explain(obstacle), RETRY_FAILURE_SECONDS
            if cause != reported:
                log.warning("Deleted text may stay in the database for now: %s", reported := cause)
            await asyncio.sleep(pause)
            obstacle = await self._try_scrub()
        log.info("Deleted text is now gone from the database")

    async def _flush(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                await self._settle(batch)
                if self._writer.log_is_long():
                    await self._on_writer(self._writer.tidy)
        finally:
            self._flusher = None

    async def _settle(self, batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
        errors: Sequence[Exception | None]
        try:
            errors = await self._on_writer(self._writer.commit, [write for write, _ in batch])
        except RuntimeError as closed:
            errors = [closed] * len(batch)
        for (_, done), error in zip(batch, errors, strict=True):
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)

    def _on_writer(self, job: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._writing, job, *arguments)

    def _fetch(self, sql: str, values: Sequence[object]) -> list[Any]:
        try:
            reader = self._idle_readers.pop()
        except IndexError:
            reader = connect(self._path)
            reader.executescript(f"PRAGMA query_only = ON; PRAGMA cache_size = -{READER_CACHE_KB}")
        try:
            return reader.execute(sql, values).fetchall()
        finally:
            self._idle_readers.append(reader)

    def _disconnect(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        while self._idle_readers:
            self._idle_readers.pop().close()
        self._writer.close()
