"""Heavy work in a child process, where it can neither stall the bot nor take its memory.

Short jobs and long jobs wait in separate queues, so a long job never holds up a short one.
"""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot import job_process
from rules.core import Refusal, _

SHORT = 20
"""A job that is allowed more seconds than this is a long one."""
LONG = 120
AT_ONCE = 2
"""How many short jobs run at once, and how many long ones."""
MEMORY = 512 * 2**20
PATIENCE = 4
"""A job's seconds are processor time. On a busy machine it may take this many times as long."""

# What Python needs to start, and where fonts are. The token and the other settings stay behind.
_INHERITED = (
    *("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("HOME", "XDG_DATA_HOME", "WINDIR", "USERPROFILE"),
)
# Each thread reserves memory that counts against the limit.
_ONE_THREAD = {"RAYON_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Progress = Callable[[Any], Awaitable[object]]

log = logging.getLogger(__name__)


class JobFailed(Refusal):
    """A job ran out of time or memory, or crashed. Catch it to give better advice."""

    def __init__(self) -> None:
        super().__init__(_("I couldn't finish that. It may need more time or memory than I have."))


async def run_job(
    function: Callable[[*Args], Result],
    *args: *Args,
    seconds: int = SHORT,
    memory: int = MEMORY,
    owner: Hashable = None,
    progress: Progress | None = None,
) -> Result:
    """Call a function in a child process, and return its result or raise its `Refusal`.

    The child imports the function's module, so keep Discord out of it. Arguments and results are
    pickled. `progress` is awaited with each value that the function gives to `job_process.report`.

    Raises:
        JobFailed: It passed a limit, or raised anything but a `Refusal`.
    """
    async with job_slot(seconds, owner), _child(seconds, memory) as child:
        kind, value = await _exchange(child, (function, args), seconds * PATIENCE, progress)
    if kind == "result":
        result: Result = value
        return result
    if kind == "refusal":
        raise value
    log.warning("The job %s failed: %s", getattr(function, "__name__", "?"), value)
    raise JobFailed


@asynccontextmanager
async def job_slot(seconds: int = SHORT, owner: Hashable = None) -> AsyncIterator[None]:
    """Wait for a job's turn. An `owner`, such as a user's id, has one turn at a time in a queue.

    `run_job` does this itself. Do it first to load a large input or send a large result within
    the turn, so that only a few are in memory at once. Never wait for it under a table's lock.
    """
    queues, task = _queues(asyncio.get_running_loop()), asyncio.current_task()
    if task in queues.holders:
        yield
        return
    long = seconds > SHORT
    own_turn = queues.owners.setdefault((long, task if owner is None else owner), asyncio.Lock())
    async with own_turn, queues.long if long else queues.short:
        queues.holders.add(task)
        try:
            yield
        finally:
            queues.holders.remove(task)


class _Queues:
    def __init__(self) -> None:
        self.short, self.long = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(AT_ONCE)
        self.owners: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.holders: set[object] = set()


@lru_cache(maxsize=1)
def _queues(_loop: asyncio.AbstractEventLoop) -> _Queues:
    return _Queues()  # a semaphore belongs to one event loop


@asynccontextmanager
async def _child(seconds: int, memory: int) -> AsyncIterator[asyncio.subprocess.Process]:
    environment = {key: os.environ[key] for key in _INHERITED if key in os.environ}
    environment |= _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"}
    program = f"from {job_process.__name__} import main; main({seconds:d}, {memory:d})"
    try:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", program),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,  # a library's complaints quote what people wrote
            env=environment,
        )
    except OSError as error:
        log.warning("A job could not start: %s", error)
        raise JobFailed from None
    try:
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.communicate()


async def _exchange(
    child: asyncio.subprocess.Process, call: object, patience: int, progress: Progress | None
) -> tuple[str, Any]:
    """Send the call, pass on each report, and return the child's last message."""
    assert child.stdin and child.stdout  # noqa: PT018, S101 (both are pipes)
    child.stdin.write(pickle.dumps(call))
    child.stdin.close()
    while True:
        try:
            async with asyncio.timeout(patience):
                size = int.from_bytes(await child.stdout.readexactly(job_process.HEADER))
                kind, value = pickle.loads(await child.stdout.readexactly(size))  # noqa: S301
        except TimeoutError:
            return "failure", "it ran out of time"
        except asyncio.IncompleteReadError:
            return "failure", f"it ended with status {await child.wait()}"
        if kind != "report":
            return kind, value
        if progress:
            await progress(value)
