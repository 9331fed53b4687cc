"""Turning a manuscript into PDFs, each volume in a child process of its own."""

import asyncio
import pickle
from collections import deque
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from bot.book.copy import Copy
from bot.book.manuscript import Manuscript
from bot.book.pdf_job import pdf_of
from bot.book.volumes import Leaf, bind, divide, leaves_of, volumes_needed
from bot.jobs import JobFailed, run_job
from bot.language import speaking
from bot.text import plain
from rules.core import _, pgettext

MOST_VOLUMES = 40
MOST_SECONDS = 60
MOST_MEMORY = 1024 * 2**20

TOO_LONG = _("The story is too long to make into a book.")
TOO_LARGE = _("The book is larger than this server lets me upload.")
FAILED = _("The typesetter failed, or ran out of memory.")


class NoBook(Exception):
    """The book could not be made. Its `cause` is a phrase that tells a player why."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


async def typeset(manuscript: Manuscript, largest: int) -> list[bytes]:
    """Return the book as PDF volumes of at most `largest` bytes each, or raise `NoBook`."""
    waiting = await asyncio.to_thread(_plan, manuscript)
    volumes: list[bytes] = []
    while waiting:
        leaves = waiting.popleft()
        number = len(volumes) + 1 if volumes or waiting else None
        copy = await asyncio.to_thread(_pickled_copy, manuscript, leaves, number)
        try:
            pdf = await run_job(pdf_of, copy, seconds=MOST_SECONDS, memory=MOST_MEMORY)
        except JobFailed:
            raise NoBook(FAILED) from None
        if len(pdf) <= largest:
            volumes.append(pdf)
            continue
        pieces = len(pdf) // max(largest, 1) + 1
        if len(leaves) < pieces or len(volumes) + len(waiting) + pieces > MOST_VOLUMES:
            raise NoBook(TOO_LARGE)
        waiting.extendleft(reversed(list(divide(leaves, pieces))))
    return volumes


def _plan(manuscript: Manuscript) -> deque[Sequence[Leaf]]:
    leaves = leaves_of(manuscript)
    count = volumes_needed(leaves)
    if count > MOST_VOLUMES:
        raise NoBook(TOO_LONG)
    return deque(divide(leaves, count))


def _pickled_copy(manuscript: Manuscript, leaves: Sequence[Leaf], number: int | None) -> bytes:
    volume = bind(manuscript, leaves, first=number in (None, 1))
    copy = Copy(
        volume,
        volume_name=_("Volume {number}", number=number) if number else "",
        contents=pgettext("a heading in the book", "Contents"),
        cast=pgettext("a heading in the book", "The cast"),
        played_by=[_("Played by {player}", player=each.player) for each in volume.cast],
    )
    data = BytesIO()
    with speaking(manuscript.language):
        _Wording(data).dump(copy)
    return data.getvalue()


class _Wording(pickle.Pickler):
    """Puts each phrase into words on its way, so that the child needs none of our string types."""

    def reducer_override(self, value: object) -> Any:  # noqa: ANN401 (as pickle declares it)
        return (str, ("".join(plain(value)),)) if isinstance(value, str) else NotImplemented
