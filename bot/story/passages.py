"""Keeping players' own words in the journal, and showing them on the cards that they tell of."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import discord

from bot.cards import Card, note
from bot.controls import WHAT_HAPPENED
from bot.db.journal import Journal, JournalRow, remove_entries, write_entries
from bot.engine.engine import Engine
from bot.engine.move import Move
from bot.engine.writes import entry_for
from bot.messages import send
from bot.messages.layout import lay_out, shown_text, shows_files
from bot.messages.requests import REQUEST_ERRORS, in_time
from bot.press import Press
from bot.prose import excerpt, unmarked
from bot.table import AnyTable, dump_lines, read_lines
from bot.text import Md, small
from rules.core import Line, Refusal, Words, _
from rules.core import passages as rules
from rules.core.rolls import RESULTS_KEPT
from rules.core.story import Style
from rules.core.text import visible

SHOWN_ON_A_CARD = 3
ROOM_ON_A_CARD = 360
CARDS_REMEMBERED = RESULTS_KEPT + 5
GONE = _("That is no longer in the story.")
NO_WORDS = _("There are no words there to keep.")

_TOLD = re.compile(r"\n\n📖 \*\*.*")
_TITLE = re.compile(r"(?:### ([^\n]*)\n?)?(.*)", re.DOTALL)


def of(move: Move[Any], text: str, style: Style = "passage") -> Line:
    """Return the mover's words as a passage, under the name that they play by."""
    line = rules.passage(move.game.who(move.turn.seat), move.turn.person, text, style)
    if not visible(unmarked(text)):
        raise Refusal(NO_WORDS)
    return line


def new(move: Move[Any], line: Line) -> JournalRow:
    """Sign and date the one line that a move adds to the story."""
    return entry_for(move, move.table.moves + 1, [line])._replace(kind="story")


def words_of(entry: JournalRow) -> str:
    """Return a title or a passage as it was typed. A move has none, unless it is an answer."""
    words = _words_in(read_lines(entry.lines))
    return words.text if words else ""


def with_words(entry: JournalRow, text: str) -> JournalRow:
    """Change what `words_of` returns, and not whose words they are."""
    lines = read_lines(entry.lines)
    if words := _words_in(lines):
        words.text = text
    return entry._replace(lines=dump_lines(lines))


def is_title(entry: JournalRow) -> bool:
    return entry.kind == "story" and not read_lines(entry.lines)[0].is_passage


def reworded(move: Move[Any], entry: JournalRow, text: str) -> JournalRow:
    """Reword the mover's own passage; or any title, which then becomes theirs."""
    if not is_title(entry):
        return with_words(entry, str(of(move, text).phrases[-1]))
    title = rules.heading(move.turn.person, text, read_lines(entry.lines)[0].style)
    return entry._replace(lines=dump_lines([title]), author=move.turn.person)


def _words_in(lines: Sequence[Line]) -> Words | None:
    typed = (line for line in lines if line.is_passage or line.style in ("scene", "heading"))
    return next((part for line in typed for part in line.phrases if isinstance(part, Words)), None)


class Edit(NamedTuple):
    """A move, and the entries that it saves and removes."""

    move: Move[Any]
    saved: list[JournalRow]
    removed: list[JournalRow]


@asynccontextmanager
async def editing(engine: Engine, journal: Journal, press: Press) -> AsyncIterator[Edit]:
    """Change the story, and then the cards that show the passages changed."""
    async with engine.move(press, past=True) as move:
        yield (edit := Edit(move, [], []))
        shown = await _write(journal, edit)
        out_of_play = [card for card in shown if not move.table.card(card)]
    with press.publicly():
        for card in out_of_play:
            told = list(map(move.table.line, shown[card]))
            redrawn = await _redraw_out_of_play(press, move.table, card, told)
            if told and card == press.card and not redrawn:
                await press.post(note(*told))


async def leave_with_move(
    journal: Journal, move: Move[Any], undone: int, cards: Sequence[int]
) -> None:
    """Leave out what was told of a move that is being undone, on the `cards` that it showed."""
    table = move.table
    recorded_on = [row.card for row in await journal.rows(table.id, [undone])]
    # A card that is still settled has only lost a ruling, and its words still hold.
    unsettled = [card for card in recorded_on if card in table.waiting()]
    gone = [card for card in {*cards, *recorded_on} if card and not table.card(card)]
    told = [row for card in unsettled + gone for row in await journal.passages(table.id, card=card)]
    since = [row._replace(left_out=True) for row in told if row.move > undone and not row.left_out]
    if since:
        await _write(journal, Edit(move, since, []))
        move.post(
            note(small(_("What was told of it has left the story. /story edit puts it back.")))
        )


async def _write(journal: Journal, edit: Edit) -> dict[int, list[Line]]:
    """Add an edit to its move, and return what each card that it touches now shows."""
    move, saved, removed = edit
    table, changed = move.table, [*saved, *removed]
    if changed:
        move.even_if_full |= not saved
        move.extra_writes += [write_entries(table.id, saved), *remove_entries(table.id, removed)]
    shown = {}
    for card in {entry.card for entry in changed if entry.kind == "story" and entry.card}:
        move.watch([card])
        told = {entry.move: entry for entry in await journal.passages(table.id, card=card)}
        told |= {entry.move: entry for entry in saved if entry.card == card}
        entries = sorted(entry for entry in told.values() if entry not in removed)
        show_on_card(table, card, entries)
        shown[card] = _excerpts(entries)
    return shown


async def _redraw_out_of_play(press: Press, table: AnyTable, card: int, told: Sequence[Md]) -> bool:
    """Change a card that the game no longer draws, going by what its message says."""
    message = await _message_of(press, table, card)
    if not message or shows_files(message):  # which an edit would drop
        return False
    text = _TOLD.sub("", next(iter(shown_text(message)), ""))
    title, body = _TITLE.findall(text)[0]
    drawn = Card(Md(title), [Md(body), *told], controls=[[WHAT_HAPPENED]], id=card)
    with suppress(*REQUEST_ERRORS):
        await send.edit(
            press.responder, message.id, lay_out(drawn, table.view()), message.channel.id
        )
        return True
    return False


async def _message_of(press: Press, table: AnyTable, card: int) -> discord.Message | None:
    if card == press.card and not press.responder.from_private:
        return press.responder.pressed
    if place := table.messages.get(card):
        channel = press.responder.channel_at(place.channel or table.channel)
        with suppress(*REQUEST_ERRORS):
            return await in_time(channel.fetch_message(place.message))
    return None


def show_on_card(table: AnyTable, card: int, entries: Iterable[JournalRow]) -> None:
    """Keep the start of a card's passages with the table, so that drawing it takes no query."""
    table.told.pop(card, None)
    if lines := _excerpts(entries):
        table.told[card] = dump_lines(lines)
    for old in sorted(table.told)[:-CARDS_REMEMBERED]:
        del table.told[old]


def _excerpts(entries: Iterable[JournalRow]) -> list[Line]:
    told = [entry for entry in entries if not entry.left_out][-SHOWN_ON_A_CARD:]
    lines = [line for entry in told for line in read_lines(entry.lines)]
    for words in (part for line in lines for part in line.phrases if isinstance(part, Words)):
        words.text = str(excerpt(words.text, ROOM_ON_A_CARD // len(lines)))
    return lines


def show_on_cards(table: AnyTable, journal: Iterable[JournalRow]) -> None:
    """Work out afresh what every card shows, after an import or an erasure."""
    table.told.clear()
    for card, entries in groupby(on_cards(journal), attrgetter("card")):
        show_on_card(table, card, entries)


def on_cards(journal: Iterable[JournalRow]) -> list[JournalRow]:
    """Return the few passages that cards show, card by card."""
    by_card: dict[int, list[JournalRow]] = {}
    for entry in journal:
        if entry.kind == "story" and entry.card and not entry.left_out:
            by_card.setdefault(entry.card, []).append(entry)
    cards = sorted(by_card)[-CARDS_REMEMBERED:]
    return [entry for card in cards for entry in by_card[card][-SHOWN_ON_A_CARD:]]
