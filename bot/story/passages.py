"""Keeping players' own words in the journal, and showing them on the cards that they tell of."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from operator import attrgetter
from typing import Any

from bot.cards import Card, note
from bot.controls import WHAT_HAPPENED
from bot.db.journal import Journal, JournalRow, drop_entry, write_entries
from bot.engine.engine import Engine
from bot.engine.move import Move
from bot.engine.writes import entry_for
from bot.messages.layout import shown_text
from bot.press import Press
from bot.prose import excerpt
from bot.table import AnyTable, dump_lines, read_lines
from bot.text import Md
from rules.core import Line, Name, Words
from rules.core.passages import passage
from rules.core.rolls import RESULTS_KEPT

SHOWN_ON_A_CARD = 3
ROOM_ON_A_CARD = 360
CARDS_REMEMBERED = RESULTS_KEPT + 5

_TOLD = re.compile(r"\n\n📖 \*\*.*")
_TITLE = re.compile(r"(?:### ([^\n]*)\n?)?(.*)", re.DOTALL)


def keep(move: Move[Any], line: Line, former: JournalRow | None = None) -> JournalRow:
    """Add the mover's line to the story; or reword a `former` one, under the name that it has."""
    if not former:
        return save(move, entry_for(move, move.table.moves + 1, [line])._replace(kind="story"))
    names = [part for part in read_lines(former.lines)[0].parts if isinstance(part, Name)]
    words = [Words.by(former.author or 0, str(line.phrases[-1]))]
    return save(
        move, former._replace(lines=dump_lines([Line(parts=[*names, *words], style=line.style)]))
    )


def save(move: Move[Any], entry: JournalRow) -> JournalRow:
    move.extra_writes.append(write_entries(move.table.id, [entry]))
    return entry


def remove(move: Move[Any], entry: JournalRow) -> None:
    move.extra_writes.append(drop_entry(move.table.id, entry.move))


def of(move: Move[Any], text: str) -> Line:
    """Return the mover's words as a passage, under the name that they play by."""
    return passage(move.game.who(move.turn.seat), move.turn.person, text)


@asynccontextmanager
async def telling(
    engine: Engine, journal: Journal, press: Press
) -> AsyncIterator[tuple[Move[Any], list[JournalRow]]]:
    """Change the list of what is told of the pressed card, and then show it there."""
    async with engine.move(press, past=True) as move:
        table = move.table
        entries = await journal.passages(table.id, card=press.card)
        yield move, entries
        show_on_card(table, press.card, sorted(entries))
    if not move.after(press.card).card:
        with press.publicly():
            await _show_out_of_play(press, table, list(map(table.line, _excerpts(sorted(entries)))))


async def _show_out_of_play(press: Press, table: AnyTable, told: Sequence[Md]) -> None:
    """Add to a card that the game no longer draws, going by what its message says."""
    responder = press.responder
    if (message := responder.pressed) and not (message.attachments or responder.from_private):
        text = _TOLD.sub("", next(iter(shown_text(message)), ""))
        title, body = _TITLE.findall(text)[0]
        card = Card(Md(title), [Md(body), *told], controls=[[WHAT_HAPPENED]], id=press.card)
        if await press.edit(card):
            return
    if told:
        await press.post(note(*told))


def show_on_card(table: AnyTable, card: int, entries: Iterable[JournalRow]) -> None:
    """Keep the start of a card's passages with the table, so that drawing it takes no query."""
    table.told.pop(card, None)
    if lines := _excerpts(entries):
        table.told[card] = dump_lines(lines)
    for old in sorted(table.told)[:-CARDS_REMEMBERED]:
        del table.told[old]


def _excerpts(entries: Iterable[JournalRow]) -> list[Line]:
    lines = [line for entry in entries for line in read_lines(entry.lines)][-SHOWN_ON_A_CARD:]
    for words in (part for line in lines for part in line.parts if isinstance(part, Words)):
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
        if entry.kind == "story" and entry.card:
            by_card.setdefault(entry.card, []).append(entry)
    cards = sorted(by_card)[-CARDS_REMEMBERED:]
    return [entry for card in cards for entry in by_card[card][-SHOWN_ON_A_CARD:]]
