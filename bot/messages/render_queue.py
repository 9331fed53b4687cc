"""Drawing pictures off the event loop, with the tables taking turns."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.cards import Picture
from bot.language import Voice, voice

# One thread, because each picture being drawn holds several megabytes.
_thread = ThreadPoolExecutor(1, "pictures")


@dataclass
class _Queue:
    """One table's drawings. Only the first of them waits for the thread."""

    first: asyncio.Lock = field(default_factory=asyncio.Lock)
    drawn: tuple[Picture, Voice] | None = None
    png: bytes = b""


_queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()


async def draw(picture: Picture, table: int) -> bytes:
    """Return a picture as a PNG. Those who wait for the same one share it."""
    queue = _queues.setdefault(table, _Queue())
    async with queue.first:
        if queue.drawn != (picture, voice()):
            loop = asyncio.get_running_loop()
            queue.png = await loop.run_in_executor(_thread, copy_context().run, picture.draw)
            queue.drawn = picture, voice()
        return queue.png
