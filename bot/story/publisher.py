"""Making a table's recap and book off the event loop, and posting them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace

from discord.utils import DEFAULT_FILE_SIZE_LIMIT_BYTES

from bot.book.manuscript import Section
from bot.book.typesetter import FAILED, TOO_LONG, NoBook, typeset
from bot.cards import Card, File
from bot.db.journal import Journal
from bot.db.sizes import MB
from bot.jobs import LONG, SHORT, job_slot
from bot.language import speaking
from bot.press import Press
from bot.story import book, previously, recap
from bot.story.outline import Chapter, Outline
from bot.table import AnyTable
from bot.text import md, small
from rules.core import _, listed

log = logging.getLogger(__name__)

RECENT = MB
"""How far back `previously` looks: many evenings."""


class Publisher:
    """All that it makes is in the table's language."""

    def __init__(self, journal: Journal) -> None:
        self.closing: list[Callable[[AnyTable], Awaitable[Sequence[Section]]]] = []
        """What features add to the end of a book and a recap."""
        self.still_open: list[Callable[[AnyTable], Awaitable[Sequence[str]]]] = []
        """What features add to `/story previously`, as plain text."""
        self._journal = journal

    async def previously(self, table: AnyTable, place: int | None = None) -> Card:
        """Retell the latest play; or that of a `place`, such as a thread, if it has had some."""
        async with job_slot(owner=table.id):
            with speaking(table.language):
                also_open = [each for feature in self.still_open for each in await feature(table)]
                outline = Outline(table)
                await asyncio.to_thread(outline.add, await self._journal.latest(table.id, RECENT))
                chapters = await asyncio.to_thread(outline.chapters)
                return await asyncio.to_thread(previously.card, table, chapters, also_open, place)

    async def post_recap(self, press: Press, table: AnyTable) -> None:
        await self._post(press, table, self._with_recap(table, _cover(table)))

    async def post_book(self, press: Press, table: AnyTable) -> None:
        cards = self._with_book(press, table, _cover(table), with_recap=False)
        await self._post(press, table, cards)

    async def ending(self, press: Press, table: AnyTable) -> list[Card]:
        with speaking(table.language):
            cast = [table.sentence([name]) for name, _portrait in table.game.portraits()]
            billing = _("That was *{title}*.", title=table.title)
            if cast:
                billing = _(
                    "That was *{title}*, with {cast}.", title=table.title, cast=listed(cast)
                )
            card = Card(_("The End"), [md(billing), _("Here is the whole story, to keep.")])
            async with await self._slot(press, table):
                return [each async for each in self._with_book(press, table, card, with_recap=True)]

    async def _post(self, press: Press, table: AnyTable, cards: AsyncIterator[Card]) -> None:
        press = replace(press, table=table.view())
        async with await self._slot(press, table):
            with speaking(table.language):
                async for card in cards:
                    await press.post(card)

    async def _with_book(
        self, press: Press, table: AnyTable, card: Card, *, with_recap: bool
    ) -> AsyncIterator[Card]:
        """Put the book on a card, and any further volumes after it; failing that, the recap."""
        try:
            volumes = await self._volumes(press, table)
        except NoBook as failure:
            sorry = _("There is no PDF, but here is the text. {cause}", cause=failure.cause)
            volumes, card.body = [], [*card.body, small(sorry)]
        card.files = volumes[:1]
        if with_recap or not volumes:
            async for each in self._with_recap(table, card):
                yield each
        else:
            yield card
        for volume in volumes[1:]:
            yield Card(files=[volume])

    async def _volumes(self, press: Press, table: AnyTable) -> list[File]:
        chapters, whole = await anext(self._outlines(table))
        if not whole:
            raise NoBook(TOO_LONG)
        closing = await self._closing(table)
        try:
            manuscript = await asyncio.to_thread(book.manuscript, table, chapters, closing)
        except Exception:  # a game's own drawing, which must not cost a table its ending
            log.exception("table %d: its manuscript failed", table.id)
            raise NoBook(FAILED) from None
        del chapters
        asked = press.interaction
        pdfs = await typeset(
            manuscript, asked.filesize_limit if asked else DEFAULT_FILE_SIZE_LIMIT_BYTES
        )
        name = recap.file_name(table)
        if len(pdfs) == 1:
            return [File(f"{name}.pdf", pdfs[0])]
        return [File(f"{name}-{number}.pdf", pdf) for number, pdf in enumerate(pdfs, 1)]

    async def _closing(self, table: AnyTable) -> list[Section]:
        return [section for feature in self.closing for section in await feature(table)]

    async def _with_recap(self, table: AnyTable, card: Card) -> AsyncIterator[Card]:
        """Put the recap on a card, and any further parts after it."""
        name, number = recap.file_name(table), 0
        async for chapters, last in self._outlines(table):
            closing = await self._closing(table) if last else []
            parts = recap.write(table, chapters, closing, first=not number)
            while part := await asyncio.to_thread(next, parts, b""):
                number += 1
                if number == 1:
                    yield replace(card, files=[*card.files, File(f"{name}.md", part)])
                else:
                    yield Card(files=[File(f"{name}-{number}.md", part)])
            chapters.clear()  # before the next are made

    async def _outlines(self, table: AnyTable) -> AsyncIterator[tuple[list[Chapter], bool]]:
        """Yield as much of the story at a time as fits in memory, and whether that is the last."""
        outline = Outline(table)
        async for page in self._journal.pages(table.id):
            rest = page
            while rest := await asyncio.to_thread(outline.add, rest):
                chapters, outline = await asyncio.to_thread(outline.chapters), Outline(table)
                yield chapters, False
        chapters = await asyncio.to_thread(outline.chapters)
        del outline
        yield chapters, True

    async def _slot(self, press: Press, table: AnyTable) -> AbstractAsyncContextManager[None]:
        short = await self._journal.size(table.id) <= RECENT
        return job_slot(SHORT if short else LONG, press.user)


def _cover(table: AnyTable) -> Card:
    told = _("The whole story.") if table.ended else _("The story so far.")
    return Card(f"📖 {table.title}", [told])
