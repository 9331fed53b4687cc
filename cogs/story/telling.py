"""`/story write`, `/story scene` and **What happened?**; and reading the story back."""

from dataclasses import replace
from typing import Any

from bot import tags
from bot.cards import Card, note
from bot.cog import slash
from bot.controls import TELL, Control
from bot.db.journal import JournalRow, write_entries
from bot.engine.move import Move
from bot.forms import Text
from bot.menu import anyone, in_menu
from bot.messages.recent import Posted
from bot.pictures import intake, store
from bot.press import Press
from bot.story import ending, passages
from bot.table import AnyTable, read_lines
from bot.text import small
from cogs.story.base import StoryCog, words_box
from cogs.story.group import STORY
from rules.core import Line, Refusal, _
from rules.core import passages as rules

WRITE = Control("story.write")
CHANGE = Control[int, int | None]("story.change")
"""Takes the passage's number in the journal; and in its form, the message that shows it."""
TAKE_OUT = Control[int, int | None]("story.take_out")


class Telling(StoryCog):
    """Words that players type for the story."""

    @in_menu("story", _("Write a passage"), after_end=True, rank=-1)
    @slash(STORY)
    async def write(self, press: Press, text: str = "") -> None:
        """Add a passage to the story, in your own words.

        Args:
            text: What happens. Leave it out for a bigger box, which also takes a picture.
        """
        text = tags.readable(text, press)
        await (self._write(press, text) if text.strip() else self.ask_for_passage(press))

    @WRITE.pressed
    async def ask_for_passage(self, press: Press) -> None:
        await self.read_latest(press)
        box = replace(words_box(required=True), required=False)  # a picture can stand alone
        await press.ask(WRITE.form(_("Add to the story"), [box, *intake.fields(required=False)]))

    @WRITE.submitted
    async def write_from_form(self, press: Press) -> None:
        text = press.text("text")
        if not press.uploads:
            await self._write(press, text)
            return
        self.bot.limits.spend(press.user)
        try:
            picture = await self.bot.pictures.from_form(
                press, (await self.read_latest(press)).table.id
            )
        except Refusal as refusal:
            if not text.strip():
                raise
            await self._write(press, text)
            await press.whisper(refusal.reason)
            return
        async with self.editing(press) as (move, _saved, _removed):
            line = rules.passage(move.game.who(move.turn.seat), move.turn.person, text)
            entry = passages.new(move, line)
            move.extra_writes += [
                write_entries(move.table.id, [entry]),  # here, since its picture must follow it
                store.write_to_entry(move.table.id, entry.move, "written", picture),
            ]
            move.post(replace(_posted(move.table, entry), files=[picture.as_file()]))
        self.bot.outbox.recent.notice(Posted(press.channel, press.user))

    async def _write(self, press: Press, text: str) -> None:
        async with self.editing(press) as edit:
            _add_and_post(edit, passages.of(edit.move, text))
        self.bot.outbox.recent.notice(Posted(press.channel, press.user))

    @in_menu("story", _("Start a scene"), after_end=True, rank=-1)
    @slash(STORY)
    async def scene(self, press: Press, title: str) -> None:
        """Start a new scene, under a title that the book will use.

        Args:
            title: Such as: The night market
        """
        title = tags.readable(title, press)
        async with self.editing(press) as edit:
            _add_and_post(edit, rules.heading(edit.move.turn.person, title, "scene"))

    @CHANGE.pressed
    async def ask_for_change(self, press: Press, number: int, message: int | None) -> None:
        now = await self.read_latest(press)
        entry, message = await self.editable(now, number), message or press.message
        if entry.author == now.turn.person:
            box = words_box(passages.words_of(entry), required=False)
            await press.ask(CHANGE.form(_("Change the story"), [box], number, message))
        else:
            question = _("Only its author can reword that, but /story edit can trim or move it.")
            remove = TAKE_OUT.button(_("Remove from story"), number, message, style="danger")
            await press.ask_first(question, remove)

    @CHANGE.submitted
    @TAKE_OUT.pressed
    async def change(self, press: Press, number: int, message: int | None) -> None:
        text = press.text("text")
        async with self.editing(press) as (move, saved, removed):
            entry = await self.editable(move, number)
            if not text.strip():
                removed.append(entry)
                shown = note(small(passages.GONE))
            elif entry.author != move.turn.person:
                raise Refusal(_("Only its author can reword that."))
            else:
                saved.append(passages.reworded(move, entry, text))
                shown, pictures = _posted(move.table, saved[0]), self.bot.pictures.store
                figures = (await pictures.album(move.table.id)).entries.get(number, ())
                shown.files = await pictures.files(move.table.id, *figures)
        await press.edit(shown, message)

    @TELL.pressed
    async def ask_what_happened(self, press: Press) -> None:
        now = await self.read_latest(press)
        box = _box_for(now, await self._told_of(now, press.card))
        await press.ask(TELL.form(_("What happened?"), [box]))

    @TELL.submitted
    async def tell(self, press: Press) -> None:
        async with self.editing(press) as edit:
            _tell(edit, await self._told_of(edit.move, press.card), card=press.card)

    @ending.TELL_OF.pressed
    async def ask_at_the_end(self, press: Press, card: int) -> None:
        now = await self.read_latest(press)
        box = _box_for(now, await self._told_of(now, card))
        await press.ask(ending.TELL_OF.form(_("What happened?"), [box], card))

    @ending.TELL_OF.submitted
    async def tell_at_the_end(self, press: Press, card: int) -> None:
        async with self.editing(press) as edit:
            _tell(edit, await self._told_of(edit.move, card), card=card)
            for entry in edit.saved:
                edit.move.post(_posted(edit.move.table, entry))

    async def _told_of(self, now: Move[Any], card: int) -> JournalRow | None:
        return _own(now, await self.journal.passages(now.table.id, card=card))

    @ending.EPILOGUE.pressed
    async def ask_for_epilogue(self, press: Press) -> None:
        now = await self.read_latest(press)
        box = _box_for(now, _own(now, await self.journal.epilogues(now.table.id)))
        box.example = _("Where are they a year from now?")
        await press.ask(ending.EPILOGUE.form(_("Your epilogue"), [box]))

    @ending.EPILOGUE.submitted
    async def write_epilogue(self, press: Press) -> None:
        async with self.editing(press) as edit:
            move = edit.move
            _tell(edit, _own(move, await self.journal.epilogues(move.table.id)), card=0)
            for entry in edit.saved:
                move.post(_posted(move.table, entry))

    @in_menu("story", _("Where were we?"), anyone, after_end=True)
    @slash(STORY)
    async def previously(self, press: Press) -> None:
        """Remind everyone where the story has got to, and what is still open."""
        table = await self.to_publish(press)
        await press.post(await self.bot.publisher.previously(table, press.channel))


def _add_and_post(edit: passages.Edit, line: Line) -> None:
    entry = passages.new(edit.move, line)
    edit.saved.append(entry)
    edit.move.post(_posted(edit.move.table, entry))


def _tell(edit: passages.Edit, mine: JournalRow | None, *, card: int) -> None:
    """Add, reword or remove the one passage that a player has for a card, or as their epilogue."""
    move, text = edit.move, edit.move.press.text("text")
    if not mine:
        line = passages.of(move, text, "passage" if card else "epilogue")
        entry = passages.new(move, line)._replace(card=card)
        edit.saved.append(entry if card else entry._replace(place="", channel=move.table.channel))
    elif text.strip():
        edit.saved.append(passages.reworded(move, mine, text))
    else:
        edit.removed.append(mine)


def _own(now: Move[Any], told: list[JournalRow]) -> JournalRow | None:
    mine = (each for each in reversed(told) if each.author == now.turn.person)
    return next((each for each in mine if not each.left_out), None)


def _box_for(now: Move[Any], mine: JournalRow | None) -> Text:
    return words_box(passages.words_of(mine) if mine else "", required=not mine)


def _posted(table: AnyTable, entry: JournalRow) -> Card:
    change = CHANGE.button(_("Change"), entry.move, None, emoji="✏️")
    return note(*map(table.line, read_lines(entry.lines)), buttons=[change])
