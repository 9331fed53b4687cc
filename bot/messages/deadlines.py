"""Deadlines that are nearly always met. A timer for each would be a tenth of a plain roll."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

Overdue = Callable[[], None]


class Deadlines:
    """All those of one length. They fall due in order, so only the first needs a timer."""

    def __init__(self, loop: asyncio.AbstractEventLoop, seconds: float) -> None:
        self._loop, self._seconds = loop, seconds
        self._due: dict[Overdue, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def set(self, overdue: Overdue) -> None:
        self._due[overdue] = due = self._loop.time() + self._seconds
        self._timer = self._timer or self._loop.call_at(due, self._ring, due)

    def lift(self, overdue: Overdue) -> None:
        self._due.pop(overdue, None)
        if self._timer and not self._due:
            self._timer.cancel()
            self._timer = None

    def _ring(self, rung_for: float) -> None:
        self._timer, now = None, max(rung_for, self._loop.time())
        for overdue, due in list(self._due.items()):
            if due > now:
                self._timer = self._loop.call_at(due, self._ring, due)
                return
            del self._due[overdue]
            overdue()


_shared = lru_cache(8)(Deadlines)


def deadlines(seconds: float) -> Deadlines:
    return _shared(asyncio.get_running_loop(), seconds)
