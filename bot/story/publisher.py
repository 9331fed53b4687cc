"""Making a table's recap and book off the event loop, and posting them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial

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
from bot.story.entries import Chapter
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
    """Makes and posts a table's recap and book, in the table's language."""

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

    async def manuscript(self, story: Story, chapter: Chapter | None = None) -> Manuscript:
        """Return the book, or one chapter of it; or raise `NoBook`."""
        table = story.table
        entries = [each for each in story.told() if chapter in (None, each.scene.chapter)]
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
        await self._post(press, table, partial(self._with_recap, _cover(table)), private=private)

    async def post_book(
        self,
        press: Press,
        table: AnyTable,
        form: Format = "phone",
        *,
        whole: bool = False,
        private: bool = False,
    ) -> None:
        """Unless `whole`, the book is of the one chapter that `/story edit` may have chosen."""

        def cards(story: Story) -> AsyncIterator[Card]:
            card, chapter = _cover(table), None if whole else story.only_chapter()
            buttons = [BOOK_AS.button(name, f, whole) for f, name in FORMATS.items() if f != form]
            if chapter:
                card.body = [_("One chapter alone: {title}", title=story.name_of(chapter))]
                buttons.append(BOOK_AS.button(_("The whole story"), form, True))
            card.controls = [buttons]
            return self._with_book(press, card, story, form, chapter)

        await self._post(press, table, cards, private=private)

    async def ending(self, press: Press, table: AnyTable) -> list[Card]:
        with speaking(table.language):
            async with await self._slot(press, table):
                story = await self.story(table)
                cards = self._with_book(press, await ending.card(story), story, with_recap=True)
                return [each async for each in cards]

    async def _post(
        self,
        press: Press,
        table: AnyTable,
        cards: Callable[[Story], AsyncIterator[Card]],
        *,
        private: bool,
    ) -> None:
        press = replace(press, table=table.view())
        async with await self._slot(press, table):
            with speaking(table.language):
                async for card in cards(await self.story(table)):
                    await (press.whisper(card) if private else self._deliver(press, table, [card]))

    async def _with_book(
        self,
        press: Press,
        card: Card,
        story: Story,
        form: Format = "phone",
        chapter: Chapter | None = None,
        *,
        with_recap: bool = False,
    ) -> AsyncIterator[Card]:
        """Put the book on a card, and any further volumes after it; failing that, the recap."""
        try:
            volumes = await self._volumes(press, story, form, chapter)
        except NoBook as failure:
            sorry = _("There is no book, but here is the text. {cause}", cause=failure.cause)
            volumes, card.body = [], [*card.body, small(sorry)]
        card.files = volumes[:1]
        if with_recap or not volumes:
            async for each in self._with_recap(card, story):
                yield each
        else:
            yield card
        for volume in volumes[1:]:
            yield Card(files=[volume])

    async def _volumes(
        self, press: Press, story: Story, form: Format, chapter: Chapter | None
    ) -> list[File]:
        async def progress(done: float) -> None:
            news = _("Making the book… {percent}%", percent=int(100 * done))
            await press.responder.show_progress(news)

        # Not the interaction's limit, which grows with the asker's Nitro: the bot posts this.
        guild = press.responder.channel_at().guild
        limit = guild.filesize_limit if guild else DEFAULT_FILE_SIZE_LIMIT_BYTES
        volumes = await typeset(
            await self.manuscript(story, chapter),
            min(limit, LARGEST_VOLUME),
            form,
            read_picture=self._pictures.reader(story.table.id),
            progress=progress,
        )
        name = recap.file_name(story.table) + ("-print" if form == "print" else "")
        suffix = "epub" if form == "epub" else "pdf"
        if len(volumes) == 1:
            return [File(f"{name}.{suffix}", volumes[0])]
        return [File(f"{name}-{n}.{suffix}", volume) for n, volume in enumerate(volumes, 1)]

    async def _closing(self, table: AnyTable) -> list[Section]:
        return [section for feature in self.closing for section in await feature(table)]

    async def _with_recap(self, card: Card, story: Story) -> AsyncIterator[Card]:
        """Put the recap on a card, and any further parts after it."""
        name, number = recap.file_name(story.table), 0
        async for part in recap.write(story, await self._closing(story.table)):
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
