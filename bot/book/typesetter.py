"""Turning a manuscript into files that fit an upload, by jobs that each take a part of it."""

import asyncio
import pickle
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from itertools import cycle
from math import ceil
from typing import Any, TypeVar, TypeVarTuple

from bot import jobs
from bot.book import epub, pdf
from bot.book.edition import COVER_BYTES, SPEAKER_COLOURS, Edition, Format, PictureReader
from bot.book.manuscript import Manuscript
from bot.book.parts import Leaf, divide, extract, leaves_of, parts_needed
from bot.language import speaking
from bot.text import plain
from rules.core import Refusal, _, pgettext

MOST_PARTS = 60
MEMORY = 1024 * 2**20
FRONT_BYTES = 150 * 2**10
"""At most what a drawn cover and the contents add to a volume."""

TOO_LONG = _("The story is too long to make into a book.")
TOO_LARGE = _("The book is larger than this server lets me upload.")
FAILED = _("The typesetter failed, or ran out of memory.")

Progress = Callable[[float], Awaitable[object]]
"""Is told what fraction of a long book is done."""
Args = TypeVarTuple("Args")
Result = TypeVar("Result")


class NoBook(Refusal):
    """The book could not be made. Its `cause` is a phrase that tells a player why."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


async def typeset(
    manuscript: Manuscript,
    largest: int,
    form: Format = "phone",
    *,
    read_picture: PictureReader | None = None,
    progress: Progress | None = None,
) -> list[bytes]:
    """Return the book as one file, or as few as fit in `largest` bytes each, or raise `NoBook`."""
    book, leaves, edition = await asyncio.to_thread(_plan, manuscript, largest, form, read_picture)
    if (parts := parts_needed(leaves)) > MOST_PARTS:
        raise NoBook(TOO_LONG)
    setter = _Typesetter(book, leaves, edition, largest, parts > 1, progress)
    if form == "epub":
        return [volume async for volume in setter.epubs()]
    if parts == 1 and len(whole := await setter.run(pdf.whole, book, edition)) <= largest:
        return [whole]
    return [volume async for volume in setter.joined_pdfs(parts)]


def _plan(
    book: Manuscript, largest: int, form: Format, read_picture: PictureReader | None
) -> tuple[Manuscript, list[Leaf], Edition]:
    cast = [
        replace(each, player=each.player and _("Played by {player}", player=each.player))
        for each in book.cast
    ]
    book = replace(book, cast=cast, invitation="" if any(book.passages()) else book.invitation)
    leaves = leaves_of(book)
    speakers = dict.fromkeys(passage.speaker for passage in book.passages())
    named = filter(None, speakers if book.speaker_colours else ())
    # A file takes at most this many bytes for each unit of its text's weight.
    rate = 0.5 if form == "epub" else 2.8
    spare = largest - _front_bytes(book) - rate * sum(leaf.text_weight for leaf in leaves)
    edition = Edition(
        format=form,
        contents=pgettext("a heading in the book", "Contents"),
        cast=pgettext("a heading in the book", "The cast"),
        undescribed=pgettext("the alt text of a picture that has none", "A picture"),
        colours=dict(zip(named, cycle(SPEAKER_COLOURS))),
        has_narrator="" in speakers,
        read_picture=read_picture,
        picture_bytes=int(spare) // max(sum(leaf.pictures for leaf in leaves), 1),
    )
    return book, leaves, edition


def _front_bytes(book: Manuscript) -> int:
    return FRONT_BYTES + (COVER_BYTES if book.cover else 0)


@dataclass
class _Typesetter:
    book: Manuscript
    leaves: Sequence[Leaf]
    edition: Edition
    largest: int
    is_long: bool
    progress: Progress | None

    async def run(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        call = await asyncio.to_thread(_in_words, self.book.language, partial(function, *args))
        seconds = jobs.LONG if self.is_long else jobs.SHORT
        progress = self.progress if self.is_long else None
        try:
            return await jobs.run_job(call, seconds=seconds, memory=MEMORY, progress=progress)
        except jobs.JobFailed:
            raise NoBook(FAILED) from None

    async def epubs(self) -> AsyncIterator[bytes]:
        waiting, made = deque([self.leaves]), 0
        while waiting:
            leaves = waiting.popleft()
            part = await asyncio.to_thread(extract, self.book, leaves, first=not made)
            edition = self._for_volume(made + 1) if made or waiting else self.edition
            volume = await self.run(epub.whole, part, edition)
            if len(volume) > self.largest:
                await self._divide(leaves, len(volume), self.largest, waiting)
            else:
                made += 1
                yield volume

    async def joined_pdfs(self, count: int) -> AsyncIterator[bytes]:
        """Set the parts, with their pages numbered straight through, and fill each volume."""
        room = max(self.largest - _front_bytes(self.book), self.largest // 2)
        waiting = deque(await asyncio.to_thread(list, divide(self.leaves, count)))
        volume: list[pdf.Part] = []
        number, page, done = 1, 1, 0
        while waiting:
            if self.is_long and self.progress:
                await self.progress(done / len(self.leaves))
            leaves = waiting.popleft()
            text = extract(self.book, leaves, first=not done)
            part = await self.run(pdf.part, text, self.edition, page, not waiting)
            if len(part.data) > room:
                await self._divide(leaves, len(part.data), room, waiting)
                continue
            if sum(len(each.data) for each in [*volume, part]) > room:
                yield await self._join(volume, self._for_volume(number), first=number == 1)
                volume, number = [], number + 1
            volume.append(part)
            page, done = page + part.pages, done + len(leaves)
        edition = self._for_volume(number) if number > 1 else self.edition
        yield await self._join(volume, edition, first=number == 1)

    async def _join(self, parts: Sequence[pdf.Part], edition: Edition, *, first: bool) -> bytes:
        volume = await self.run(pdf.join, extract(self.book, [], first=first), edition, parts)
        if len(volume) > self.largest:
            raise NoBook(TOO_LARGE)
        return volume

    def _for_volume(self, number: int) -> Edition:
        return replace(self.edition, volume=_("Volume {number}", number=number))

    async def _divide(
        self, leaves: Sequence[Leaf], size: int, room: int, waiting: deque[Sequence[Leaf]]
    ) -> None:
        """Put a part that came out too large back at the head of the queue, in pieces."""
        pieces = ceil(1.1 * size / max(room, 1))
        if len(leaves) < pieces or len(waiting) + pieces > MOST_PARTS:
            raise NoBook(TOO_LARGE)
        waiting.extendleft(reversed(await asyncio.to_thread(list, divide(leaves, pieces))))


def _in_words(language: str, call: Callable[[], Result]) -> Callable[[], Result]:
    """Return a copy with each phrase put into words, so that a job needs none of our str types."""
    data = BytesIO()
    with speaking(language):
        _Wording(data).dump(call)
    return _Pickled(data.getvalue())  # type: ignore[return-value]


@dataclass
class _Pickled:
    """Arrives in the job as the value that it holds. To pickle a long book would stall the bot."""

    data: bytes

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (self.data,)


class _Wording(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:  # noqa: ANN401 (as pickle declares it)
        return (str, ("".join(plain(value)),)) if isinstance(value, str) else NotImplemented
