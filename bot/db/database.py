"""The SQLite file, on aiosqlite: reads, writes that share a commit, and clearing deleted text."""

import asyncio
import logging
import shutil
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.clock import HOUR, now
from bot.db.errors import LOCKED, DatabaseError, code, explain, unusable
from bot.db.opening import BUSY_SECONDS, RESERVE, claim, migrate

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[Sequence[object]]]
"""SQL, and the values for each time that it is run."""
Write = list[Statement]
"""Statements that take effect together or not at all."""

READERS = 3
VACUUM_AT_ONCE = 20 * 2**20
"""A VACUUM stops every write, for about a second per 100 MB. Larger files wait for quiet."""
QUIET_SECONDS = 60
VACUUM_WITHIN = 20 * HOUR
VACUUM_DUE: Statement = ("INSERT OR IGNORE INTO vacuum_due VALUES (1, strftime('%s'))", [()])
"""Write this with whatever erases, so that a crash cannot cancel the VACUUM."""

_WRITER = f"""
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON; PRAGMA journal_size_limit = {RESERVE // 2}
"""
_READER = "PRAGMA query_only = ON; PRAGMA cache_size = -500"
_MOST_PAGES = 2**30


class Database:
    """One connection writes and others read, so a read never sees half of a commit."""

    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        cursor: aiosqlite.Cursor,
        readers: list[aiosqlite.Connection],
        resources: AsyncExitStack,
    ) -> None:
        self.before_close: list[Callable[[], Awaitable[None]]] = []
        """Whatever saves lazily adds its last save here."""
        self.path = path.resolve()
        self._resources = resources
        self._writer, self._writing = writer, asyncio.Lock()
        self._cursor = cursor
        """The writer's only one, as the file stays open until every cursor is closed."""
        self._readers, self._reading = readers, asyncio.Semaphore(len(readers))
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._vacuumer: asyncio.Task[None] | None = None
        self._written_at = now()
        self._disk_is_low = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Create or migrate the file. One that is not safe to use is left exactly as it was."""
        try:
            async with AsyncExitStack() as resources:
                path.parent.mkdir(parents=True, exist_ok=True)
                resources.enter_context(closing(claim(path)))
                await asyncio.to_thread(migrate, path)
                writer = await _connect(path, _WRITER, resources)
                cursor = await resources.enter_async_context(writer.cursor())
                readers = [await _connect(path, _READER, resources) for _ in range(READERS)]
                database = cls(path, writer, cursor, readers, resources.pop_all())
        except (OSError, DatabaseError) as error:
            raise unusable(path, error) from error
        if await database.read("SELECT 1 FROM vacuum_due"):
            await database.clear_deleted()
        return database

    async def close(self) -> None:
        while self.before_close:
            await self.before_close.pop()()
        if self._vacuumer:
            self._vacuumer.cancel()
        if self._committer:
            await asyncio.wait([self._committer])
        await self._resources.aclose()

    async def read(self, sql: str, *values: object) -> list[Any]:
        async with self._reading:
            reader = self._readers.pop()
            try:
                return list(await reader.execute_fetchall(sql, values))
            finally:
                self._readers.append(reader)

    # Writing

    async def write(self, write: Write) -> None:
        """Return once the write is on the disk. Writes that wait share one commit and one sync."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if not self._committer:
            self._committer = asyncio.create_task(self._commit_queued())
        await done

    async def _commit_queued(self) -> None:
        try:
            while self._queue:
                async with self._writing:
                    batch, self._queue = self._queue, []
                    await self._commit_batch(batch)
                self._written_at = now()
        finally:
            self._committer = None

    async def _commit_batch(self, batch: list[tuple[Write, asyncio.Future[None]]]) -> None:
        try:
            await self._commit([write for write, _done in batch])
        except Exception as error:
            for write, done in batch:
                if len(batch) > 1 and code(error) not in LOCKED:
                    # The fault may be one write's own, and must not fail the other tables.
                    await self._commit_batch([(write, done)])
                elif not done.cancelled():
                    done.set_exception(error)
        else:
            for _write, done in batch:
                if not done.cancelled():
                    done.set_result(None)

    async def _commit(self, writes: Sequence[Write]) -> None:
        await self._limit_growth()
        try:
            for sql, rows in _merged(writes):
                await self._cursor.executemany(sql, rows)
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise

    async def _limit_growth(self) -> None:
        low = self._free_bytes() < RESERVE
        if low != self._disk_is_low:
            # SQLite raises a limit that is too low to the size that the file has now.
            await self._pragma(f"max_page_count = {1 if low else _MOST_PAGES}")
            self._disk_is_low = low

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self.path.parent).free

    async def _pragma(self, pragma: str) -> int:
        [row] = await self._writer.execute_fetchall(f"PRAGMA {pragma}")
        return int(row[0])

    # Clearing deleted text

    async def clear_deleted(self) -> bool:
        """Remove every trace of what was deleted, and tell whether that is done already.

        `secure_delete` zeroes a row, but not the copies that SQLite left when it moved the row.
        Only a VACUUM removes those. If it cannot run now, it runs within a day.
        """
        await self.write([VACUUM_DUE])
        if await self._try_to_clear(vacuum=self.path.stat().st_size <= VACUUM_AT_ONCE):
            return True
        if not self._vacuumer or self._vacuumer.done():
            self._vacuumer = asyncio.create_task(self._vacuum_when_quiet())
        return False

    async def _vacuum_when_quiet(self) -> None:
        while due := await self.read("SELECT since FROM vacuum_due"):
            await asyncio.sleep(QUIET_SECONDS)
            quiet = now() - self._written_at >= QUIET_SECONDS
            if quiet or now() - due[0][0] >= VACUUM_WITHIN:
                await self._try_to_clear(vacuum=True)

    async def _try_to_clear(self, *, vacuum: bool) -> bool:
        async with self._writing:
            try:
                if not (await self._empty_log() and vacuum):
                    return False
                if self._free_bytes() < 2 * self.path.stat().st_size + RESERVE:
                    log.warning("Traces of deleted text stay until twice the file's size is free")
                    return False
                await self._writer.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
                if not await self._empty_log():
                    return False
                await self._commit([[("DELETE FROM vacuum_due", [()])]])
            except (OSError, DatabaseError) as error:
                log.warning("Traces of deleted text stay for now: %s", explain(error))
                return False
        return True

    async def _empty_log(self) -> bool:
        """Checkpoint, unless a long read is in the way. Every write waits meanwhile."""
        await self._pragma("busy_timeout = 250")
        try:
            return not await self._pragma("wal_checkpoint(TRUNCATE)")
        finally:
            await self._pragma(f"busy_timeout = {BUSY_SECONDS * 1000}")


async def _connect(path: Path, settings: str, resources: AsyncExitStack) -> aiosqlite.Connection:
    connecting = aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    connection = await resources.enter_async_context(connecting)
    await connection.executescript(settings)
    return connection


def _merged(writes: Sequence[Write]) -> Iterator[Statement]:
    """Join the writes' statements that have the same SQL, keeping each write's own order.

    Each statement is a trip to aiosqlite's thread, and a batch of moves has only a few kinds.
    """
    stacks = [write[::-1] for write in writes]
    while stacks := [stack for stack in stacks if stack]:
        sql = max(stacks, key=len)[-1][0]
        if rows := [row for stack in stacks if stack[-1][0] == sql for row in stack.pop()[1]]:
            yield sql, rows
