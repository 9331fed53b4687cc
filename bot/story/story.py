"""A table's one story, which `/story previously`, the recap, the book and `/story edit` show.

It holds the order of the entries, and reads their words only for those that a view asks for.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.book.manuscript import Figure
from bot.db.database import Database
from bot.db.journal import PAGE, Journal, JournalRow, Outline
from bot.language import speaking
from bot.pictures.store import Album, PictureStore
from bot.story.entries import Chapter, Scene, StoryEntry
from bot.story.options import StoryOptions, read_options
from bot.story.scenes import Placed, arrange
from bot.story.timeline import EPILOGUE, timeline
from bot.table import AnyTable, dump_lines, read_lines
from bot.text import escape, plain, unescape
from rules.core import Line, _
from rules.core.passages import speaker_and_words
from rules.core.story import Style

LAST_ID = 2**63


class Beat(NamedTuple):
    """One line of an entry, in words."""

    style: Style
    text: str
    """Markdown of ours; but for a passage, as it was typed."""
    speaker: str = ""
    figures: Sequence[Figure] = ()

    @property
    def in_words(self) -> str:
        """Its text, and a line for each picture, for a view that shows none."""
        alts = (
            f"||{escape(f.alt)}||" if f.spoiler and f.alt else escape(f.alt) for f in self.figures
        )
        return "\n\n".join(filter(None, [self.text, *(f"🖼️ {alt}" for alt in alts)]))


class Worded(NamedTuple):
    """An entry with its words."""

    scene: Scene
    entry: StoryEntry
    beats: list[Beat]

    @property
    def headline(self) -> Beat:
        """The line that says most: a roll's outcome or a player's words, or else the first."""
        telling = (beat for beat in self.beats if beat.style in ("outcome", "dice", "passage"))
        return next(telling, self.beats[0])


@dataclass(frozen=True, slots=True)
class Story:
    """The story as it stood when it was loaded. It is in the table's language."""

    table: AnyTable
    options: StoryOptions
    entries: list[Placed]
    """In reading order, with those that are left out."""
    timeline: list[StoryEntry]
    places: dict[int, str]
    """The name of each thread and linked channel that has been played in."""
    journal: Journal
    unrecorded: JournalRow
    album: Album

    @classmethod
    async def load(cls, database: Database, table: AnyTable) -> "Story":
        journal = Journal(database)
        options, rows = await read_options(database, table.id), await journal.outlines(table.id)
        album = await PictureStore(database).album(table.id)
        lines = table.game.unrecorded() if not table.ended else []
        for line in lines:
            line.sign(table.roster.person)
        unrecorded = JournalRow(0, False, dump_lines(lines))
        styles = " ".join(line.style for line in lines)
        rows.append(Outline(0, styles=styles, titles=unrecorded.lines, message=LAST_ID))

        def arranged() -> "Story":
            places = {row.channel: row.place for row in rows if row.place}
            in_time = timeline(rows, partial(_title, table))
            entries = arrange(in_time, places, options.places_left_out)
            return cls(table, options, entries, in_time, places, journal, unrecorded, album)

        with speaking(table.language):
            return await asyncio.to_thread(arranged)

    def told(self) -> list[Placed]:
        """Return what a reader is told: no bookkeeping, and nothing that is left out."""
        return [each for each in self.entries if each.entry.is_told]

    def only_chapter(self) -> Chapter | None:
        """Return the chapter that `/story book` is set to print alone, if it is still there."""
        chapters = (each.scene.chapter for each in self.told())
        return next((c for c in chapters if str(c.position) == self.options.only_chapter), None)

    def name_of(self, chapter: Chapter) -> str:
        """Return a chapter's title. Only the first can be without one."""
        if chapter.title:
            return chapter.title
        later = (each.scene.chapter for each in reversed(self.entries) if each.entry.is_told)
        is_alone = next((each for each in later if each.position < EPILOGUE), chapter) is chapter
        return plain(_("The story") if is_alone else _("Prologue"))

    async def read(self, entries: Sequence[Placed]) -> list[Worded]:
        return [told async for page in self.pages(entries) for told in page]

    async def pages(self, entries: Sequence[Placed]) -> AsyncIterator[list[Worded]]:
        """Yield entries with their words a few at a time, so that other tables get a turn."""
        for start in range(0, len(entries), PAGE):
            page = entries[start : start + PAGE]
            rows = await self.journal.rows(self.table.id, [each.entry.number for each in page])
            lines = {row.move: row.lines for row in [*rows, self.unrecorded]}
            yield await asyncio.to_thread(self._worded, page, lines)

    def _worded(self, page: Sequence[Placed], stored: dict[int, str]) -> list[Worded]:
        told = []
        with speaking(self.table.language):
            for scene, entry in page:
                # It may have been removed since the story was loaded.
                if lines := read_lines(stored.get(entry.number, "[]"))[slice(*entry.lines)]:
                    told.append(Worded(scene, entry, [self._beat(entry, line) for line in lines]))
        return told

    def _beat(self, entry: StoryEntry, line: Line) -> Beat:
        if line.is_passage:
            speaker, words = speaker_and_words(line, self.table.roster)
            return Beat("passage", words, plain(speaker), self.album.entries.get(entry.number, ()))
        return Beat(line.style, self.table.sentence(line.phrases))


def _title(table: AnyTable, row: Outline, index: int) -> str:
    return bare(table.sentence(read_lines(row.titles)[index].phrases))


def bare(markdown: str) -> str:
    """Take our own Markdown off a line."""
    return unescape(markdown.replace("**", ""))
