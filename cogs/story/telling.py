"""`/story` and **What happened?**."""

from typing import Any

from discord import app_commands

from bot import tags
from bot.cards import Card, note
from bot.cog import Cog, slash
from bot.controls import TELL, Control
from bot.db.journal import JournalRow
from bot.engine.move import Move
from bot.forms import Text
from bot.press import Press
from bot.story import passages
from bot.table import AnyTable, read_lines
from bot.text import small
from rules.core import Refusal, _
from rules.core import passages as rules

WRITE = Control("story.write")
CHANGE = Control[int]("story.change")
"""Takes the passage's number in the journal."""

BOOK_POINTS = 5
GONE = _("That is no longer in the story.")


class StoryCog(Cog):
    """The story."""

    story = app_commands.Group(name="story", description="Add to the story, and read it back.")

    @slash(story)
    async def write(self, press: Press, text: str = "") -> None:
        """Add a passage to the story, in your own words.

        Args:
            text: What happens. Leave it out for a bigger box.
        """
        text = tags.readable(text, press)
        await (self._write(press, text) if text.strip() else self.ask_for_passage(press))

    @WRITE.pressed
    async def ask_for_passage(self, press: Press) -> None:
        press.table = (await self.bot.engine.read(press, past=True)).table.view()
        await press.ask(WRITE.form(_("Add to the story"), [_box(required=True)]))

    @WRITE.submitted
    async def write_from_form(self, press: Press) -> None:
        await self._write(press, press.text("text"))

    async def _write(self, press: Press, text: str) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            entry = passages.keep(move, passages.of(move, text))
            move.post(_posted(move.table, entry))

    @slash(story)
    async def scene(self, press: Press, title: str) -> None:
        """Start a new scene, under a title that the book will use.

        Args:
            title: Such as: The night market
        """
        title = tags.readable(title, press)
        async with self.bot.engine.move(press, past=True) as move:
            entry = passages.keep(move, rules.scene(move.turn.person, title))
            move.post(_posted(move.table, entry))

    @CHANGE.pressed
    async def ask_for_change(self, press: Press, number: int) -> None:
        now = await self.bot.engine.read(press, past=True)
        entry = await self._changeable(now, number)
        box = _box(_words(now.table, entry), required=False)
        await press.ask(CHANGE.form(_("Change the story"), [box], number))

    @CHANGE.submitted
    async def change(self, press: Press, number: int) -> None:
        text = press.text("text")
        async with self.bot.engine.move(press, past=True) as move:
            entry, turn = await self._changeable(move, number), move.turn
            if not text.strip():
                passages.remove(move, entry)
                shown = note(small(GONE))
            elif entry.author != turn.person:
                raise Refusal(_("Only its author can reword that. Empty the box to remove it."))
            else:
                is_title = read_lines(entry.lines)[0].style == "scene"
                line = rules.scene(turn.person, text) if is_title else passages.of(move, text)
                shown = _posted(move.table, passages.keep(move, line, entry))
        await press.edit(shown)

    async def _changeable(self, now: Move[Any], number: int) -> JournalRow:
        if not (entries := await self.bot.store.journal.passages(now.table.id, move=number)):
            raise Refusal(GONE)
        rules.require_may_remove(now.game, now.turn, entries[0].author)
        return entries[0]

    @TELL.pressed
    async def ask_what_happened(self, press: Press) -> None:
        now = await self.bot.engine.read(press, past=True)
        mine = _own(now, await self.bot.store.journal.passages(now.table.id, card=press.card))
        box = _box(_words(now.table, mine) if mine else "", required=not mine)
        await press.ask(TELL.form(_("What happened?"), [box]))

    @TELL.submitted
    async def tell(self, press: Press) -> None:
        text = press.text("text")
        async with passages.telling(self.bot.engine, self.bot.store.journal, press) as (move, told):
            if mine := _own(move, told):
                told.remove(mine)
            if mine and not text.strip():
                passages.remove(move, mine)
            else:
                told.append(passages.keep(move, passages.of(move, text), mine))

    @slash(story)
    async def previously(self, press: Press) -> None:
        """Remind everyone where the story has got to, and what is still open."""
        table = await self._to_publish(press, 1)
        await press.post(await self.bot.publisher.previously(table, press.channel))

    @slash(story)
    async def book(self, press: Press) -> None:
        """Post the story so far, or this channel's last story, as a book."""
        await self.bot.publisher.post_book(press, await self._to_publish(press, BOOK_POINTS))

    async def _to_publish(self, press: Press, points: int) -> AnyTable:
        table = (await self.bot.engine.read(press, past=True)).table
        self.bot.limits.spend(press.user, points, story=await self.bot.store.journal.size(table.id))
        press.table = table.view()
        await press.defer()
        return table


def _box(words: str = "", *, required: bool) -> Text:
    hint = _("It goes into the book under your character's name.")
    return Text(
        "text",
        _("In your own words"),
        words,
        hint=hint if required else _("Empty the box to take it out of the story."),
        required=required,
        long=True,
    )


def _own(move: Move[Any], told: list[JournalRow]) -> JournalRow | None:
    return next((each for each in reversed(told) if each.author == move.turn.person), None)


def _words(table: AnyTable, entry: JournalRow) -> str:
    return rules.speaker_and_words(read_lines(entry.lines)[0], table.roster)[1]


def _posted(table: AnyTable, entry: JournalRow) -> Card:
    change = CHANGE.button(_("Change"), entry.move, emoji="✏️")
    return note(*map(table.line, read_lines(entry.lines)), buttons=[change])
