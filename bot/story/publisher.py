"""Making a table's recap and book off the event loop, and posting them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace

from discord.utils import DEFAULT_FILE_SIZE_LIMIT_BYTES

from bot.book.edition import Format
from bot.book.manuscript import Manuscript, Section
from bot.book.typesetter import FAILED, TOO_LONG, NoBook, typeset
from bot.cards import Card, File
from bot.controls import BOOK_AS
from bot.db.database import Database
from bot.db.journal import Journal
from bot.db.sizes import MB
from bot.jobs import LONG, SHORT, job_slot
from bot.language import speaking
from bot.pictures.store import PictureStore
from bot.press import Press
from bot.story import book, ending, previously, recap
from bot.story.credits import credits_of
from bot.story.story import Story
from bot.table import AnyTable
from bot.text import small
from rules.core import _

log = logging.getLogger(__name__)

SHORT_STORY = MB
FEW_PICTURES = 30
LARGEST_VOLUME = 19 * MB
"""However boosted the server, a request holds 25 MB, and The End has the recap too."""
LONGEST_BOOK = 30 * MB
"""Of the story as it is stored. A manuscript holds all of its words at once."""
FORMATS: dict[Format, str] = {
    "phone": _("For a phone"),
    "print": _("For print"),
    "epub": _("For an e-reader"),
}

Deliver = Callable[[Press, AnyTable, Sequence[Card]], Awaitable[None]]
"""Posts cards, and tries again through an outage."""


class Publisher:
    """All that it makes is in the table's language."""

    def __init__(self, database: Database, deliver: Deliver) -> None:
        self.closing: list[Callable[[AnyTable], Awaitable[Sequence[Section]]]] = []
        """What features add to the end of a book and a recap."""
        self.still_open: list[Callable[[AnyTable], Awaitable[Sequence[str]]]] = []
        """What features add to `/story previously`, as plain text."""
        self._database = database
        self._deliver = deliver
        self._journal = Journal(database)
        self._pictures = PictureStore(database)

    async def story(self, table: AnyTable) -> Story:
        return await Story.load(self._database, table)

    async def previously(self, table: AnyTable, place: int | None = None) -> Card:
        with speaking(table.language):
            also_open = [each for feature in self.still_open for each in await feature(table)]
            return await previously.card(await self.story(table), also_open, place)

    async def manuscript(self, table: AnyTable, *, whole: bool = False) -> Manuscript:
        """Return the book, or raise `NoBook`. Unless `whole`, it may be of one chosen chapter."""
        story = await self.story(table)
        entries = book.printed(story, whole=whole)
        if sum(each.entry.row.size for each in entries) > LONGEST_BOOK:
            raise NoBook(TOO_LONG)
        with speaking(table.language):
            parts = await story.read(entries), await credits_of(story), await self._closing(table)
            try:
                return await asyncio.to_thread(book.manuscript, story, *parts)
            except Exception:  # a game's own drawing, which must not cost a table its ending
                log.exception("table %d: its manuscript failed", table.id)
                raise NoBook(FAILED) from None

    async def post_recap(self, press: Press, table: AnyTable, *, private: bool = False) -> None:
        await self._post(press, table, self._with_recap(table, _cover(table)), private=private)

    async def post_book(
        self,
        press: Press,
        table: AnyTable,
        form: Format = "phone",
        *,
        whole: bool = False,
        private: bool = False,
    ) -> None:
        others = [
            BOOK_AS.button(name, each, whole) for each, name in FORMATS.items() if each != form
        ]
        card = replace(_cover(table), controls=[others])
        cards = self._with_book(press, table, card, form, with_recap=False, whole=whole)
        await self._post(press, table, cards, private=private)

    async def ending(self, press: Press, table: AnyTable) -> list[Card]:
        with speaking(table.language):
            async with await self._slot(press, table):
                card = await ending.card(await self.story(table))
                cards = self._with_book(press, table, card, "phone", with_recap=True, whole=True)
                return [each async for each in cards]

    async def _post(
        self, press: Press, table: AnyTable, cards: AsyncIterator[Card], *, private: bool
    ) -> None:
        press = replace(press, table=table.view())
        async with await self._slot(press, table):
            with speaking(table.language):
                async for card in cards:
                    await (press.whisper(card) if private else self._deliver(press, table, [card]))

    async def _with_book(
        self,
        press: Press,
        table: AnyTable,
        card: Card,
        form: Format,
        *,
        with_recap: bool,
        whole: bool,
    ) -> AsyncIterator[Card]:
        """Put the book on a card, and any further volumes after it; failing that, the recap."""
        try:
            volumes = await self._volumes(press, table, form, whole=whole)
        except NoBook as failure:
            sorry = _("There is no book, but here is the text. {cause}", cause=failure.cause)
            volumes, card.body = [], [*card.body, small(sorry)]
        card.files = volumes[:1]
        if with_recap or not volumes:
            async for each in self._with_recap(table, card):
                yield each
        else:
            yield card
        for volume in volumes[1:]:
            yield Card(files=[volume])

    async def _volumes(
        self, press: Press, table: AnyTable, form: Format, *, whole: bool
    ) -> list[File]:
        async def progress(done: float) -> None:
            news = _("Making the book… {percent}%", percent=int(100 * done))
            await press.responder.show_progress(news)

        # Not the interaction's limit, which grows with the asker's Nitro: the bot posts this.
        guild = press.responder.channel_at().guild
        limit = guild.filesize_limit if guild else DEFAULT_FILE_SIZE_LIMIT_BYTES
        volumes = await typeset(
            await self.manuscript(table, whole=whole),
            min(limit, LARGEST_VOLUME),
            form,
            read_picture=self._pictures.reader(table.id),
            progress=progress,
        )
        name = recap.file_name(table) + ("-print" if form == "print" else "")
        suffix = "epub" if form == "epub" else "pdf"
        if len(volumes) == 1:
            return [File(f"{name}.{suffix}", volumes[0])]
        return [File(f"{name}-{n}.{suffix}", volume) for n, volume in enumerate(volumes, 1)]

    async def _closing(self, table: AnyTable) -> list[Section]:
        return [section for feature in self.closing for section in await feature(table)]

    async def _with_recap(self, table: AnyTable, card: Card) -> AsyncIterator[Card]:
        """Put the recap on a card, and any further parts after it."""
        name, number = recap.file_name(table), 0
        async for part in recap.write(await self.story(table), await self._closing(table)):
            number += 1
            if number == 1:
                yield replace(card, files=[*card.files, File(f"{name}.md", part)])
            else:
                yield Card(files=[File(f"{name}-{number}.md", part)])

    async def _slot(self, press: Press, table: AnyTable) -> AbstractAsyncContextManager[None]:
        pictures, _size = await self._pictures.used(table.id)
        short = pictures <= FEW_PICTURES and await self._journal.size(table.id) <= SHORT_STORY
        return job_slot(SHORT if short else LONG, press.user)


def _cover(table: AnyTable) -> Card:
    told = _("The whole story.") if table.ended else _("The story so far.")
    return Card(f"📖 {table.title}", [told])
