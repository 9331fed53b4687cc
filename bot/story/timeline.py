"""The journal in the order of time: a move as it was made, a post where it was said.

An entry's position is its Discord id, scaled up so that others fit in between. Positions are
worked out afresh for each reading, and only that of an entry that was moved is stored.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter

from bot.db.journal import Outline
from bot.story.entries import Kind, StoryEntry
from rules.core import _

AN_ID = 2**128
BETWEEN_MOVES = 2**112
"""Parts the entries of one move, and those of moves that were stored without an id."""
NEXT_TO = 2**96
"""An entry that is moved next to another stays within this of it."""
BETWEEN_TELLINGS = 2**48
EPILOGUE = 2**64 * AN_ID
"""Later than any id."""
HOUR = 3_600_000
BETWEEN_SITTINGS = 4 * HOUR
BETWEEN_EVENINGS = 72 * HOUR

TitleOf = Callable[[Outline, int], str]
"""Words one line of a row."""

_position = attrgetter("position")


def timeline(rows: Sequence[Outline], title_of: TitleOf) -> list[StoryEntry]:
    entries: list[StoryEntry] = []
    latest = 0
    for row in rows:
        for entry in _entries(row, title_of):
            if entry.is_typed and row.message:
                entry.position = row.message * AN_ID + (row.styles == "epilogue") * EPILOGUE
            else:
                entry.position = latest = max(row.message * AN_ID, latest + BETWEEN_MOVES)
            if row.position and not _is_games_heading(entry):
                entry.position, entry.follows = int(row.position), not entry.is_title
            entries.append(entry)
    _put_with_their_cards(entries)
    entries = _without_repeated_headings(sorted(entries, key=_position))
    _open_chapters(entries)
    if entries and entries[-1].position > EPILOGUE:
        heading = Outline(0, styles="heading")
        entries.append(StoryEntry(heading, "chapter", EPILOGUE, title=_("Epilogue")))
    return sorted(entries, key=_position)


def just_after(entries: Sequence[StoryEntry], position: int) -> int:
    """Return a position that follows this one, before anything else on a timeline does."""
    index = bisect_right(entries, position, key=_position)
    following = min([position + NEXT_TO, *map(_position, entries[index : index + 1])])
    return (position + following) // 2


def just_before(entries: Sequence[StoryEntry], position: int) -> int:
    index = bisect_left(entries, position, key=_position)
    preceding = max([position - NEXT_TO, *map(_position, entries[max(index - 1, 0) : index])])
    return (position + preceding) // 2


def _entries(row: Outline, title_of: TitleOf) -> Iterator[StoryEntry]:
    start = 0
    for is_title, group in groupby(row.styles.split(), lambda style: style in ("heading", "scene")):
        styles = list(group)
        stop = start + len(styles)
        if not is_title:
            yield StoryEntry(row, _kind(row, styles), 0, (start, stop))
        elif not row.undone:
            kind: Kind = "chapter" if styles[-1] == "heading" else "scene"
            yield StoryEntry(row, kind, 0, (stop - 1, stop), title_of(row, stop - 1))
        start = stop


def _kind(row: Outline, styles: Sequence[str]) -> Kind:
    if row.kind == "story" or "passage" in styles:
        return "passage"
    if "outcome" in styles or "dice" in styles:
        return "outcome"
    if "paragraph" in styles or "caption" in styles:
        return "event"
    if "detail" not in styles:
        return "aside"
    return "note" if row.card or row.author is None else "roll"


def _is_games_heading(entry: StoryEntry) -> bool:
    return entry.kind == "chapter" and not entry.is_typed


def _put_with_their_cards(entries: Sequence[StoryEntry]) -> None:
    """Put What happened? after its card's result.

    If a card's move went on to open a chapter, later moves on that card stay before it too.
    """
    results: dict[int, StoryEntry] = {}
    closed: set[int] = set()
    later = []
    for entry in entries:
        if not (card := entry.row.card):
            continue
        if entry.is_title:
            if entry.lines[0] and entry.row.styles.endswith("heading"):
                closed.add(card)
        elif entry.is_typed or card in closed:
            later.append(entry)
        elif card not in results or _rank(entry) >= _rank(results[card]):
            results[card] = entry
    for entry in later:
        if (before := results.get(entry.row.card)) and not entry.row.position:
            entry.position, entry.follows = before.position + BETWEEN_TELLINGS, True
            results[entry.row.card] = entry


def _rank(entry: StoryEntry) -> tuple[bool, bool]:
    """Of a card's moves, its result is the roll that stands, or else the last."""
    return not entry.row.undone, entry.kind == "outcome"


def _without_repeated_headings(entries: Sequence[StoryEntry]) -> list[StoryEntry]:
    """A game may head a chapter both when the one before it ends, and at its first move."""
    kept, title = [], None
    for entry in entries:
        if _is_games_heading(entry):
            if entry.title == title:
                continue
            title = entry.title
        kept.append(entry)
    return kept


def _open_chapters(entries: Sequence[StoryEntry]) -> None:
    """Move the game's headings, which come with moves, to where their chapters began."""
    headings = [index for index, entry in enumerate(entries) if _is_games_heading(entry)]
    for index in headings[:1]:
        entries[index].position = 0
    for index in headings[1:]:
        came_with_an_ending = entries[index].lines[0]
        first = (_after_farewells if came_with_an_ending else _start_of_sitting)(entries, index)
        if first is not entries[index]:
            entries[index].position = first.position - NEXT_TO


def _after_farewells(entries: Sequence[StoryEntry], index: int) -> StoryEntry:
    """Look past what was written in the hour after an ending, if days then went by."""
    ended = entries[index].row.at
    for entry in islice(entries, index + 1, None):
        if entry.row.at - ended >= BETWEEN_EVENINGS and not entry.follows:
            return entry
        if entry.row.at - ended > HOUR or entry.row.position or not entry.is_typed:
            break
    return entries[index]


def _start_of_sitting(entries: Sequence[StoryEntry], index: int) -> StoryEntry:
    """Look back over what was written just before an entry, for the first after a long pause."""
    for at in range(index, 0, -1):
        entry, before = entries[at], entries[at - 1]
        if entry.row.at - before.row.at >= BETWEEN_SITTINGS:
            return entry
        if not before.is_typed or before.follows:
            break
    return entries[index]
