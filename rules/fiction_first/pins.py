"""Pinning notes and experiences, so that contests still offer them when newer ones crowd in."""

from collections.abc import Sequence
from itertools import chain, islice

from rules.core import Refusal, Seat, Turn, _, tidy
from rules.fiction_first.character import LONGEST_ENTRY, MOST_ON_OFFER, Character, SheetEntry
from rules.fiction_first.game import FictionFirst
from rules.fiction_first.sheets import find_entry

MOST_LISTED = 100


def pinnable(game: FictionFirst, turn: Turn, seat: Seat) -> dict[str, SheetEntry]:
    """Return the entries to pick from, by key: the pinned, then the oldest."""
    turn.require(seat, refusal=_("Only a character's own player pins their facts."))
    sheet = game.sheet(seat)
    if not sheet.entries:
        raise Refusal(_("There are no notes or experiences on your sheet to pin."))
    loose = (entry for entry in sheet.entries if not entry.pinned)
    return {entry.key: entry for entry in islice(chain(sheet.pinned, loose), MOST_LISTED)}


def room(sheet: Character) -> int:
    """Return how many pins fit in a contest's offer, beside the sheet's own facts."""
    return max(0, MOST_ON_OFFER - len(sheet.strengths))


def pin(game: FictionFirst, turn: Turn, seat: Seat, picked: Sequence[str], words: str = "") -> None:
    """Pin these entries and no others; and with `words`, the one entry that has them."""
    listed, sheet = pinnable(game, turn, seat), game.sheet(seat)
    if not listed.keys() >= set(picked):
        raise Refusal(_("Your sheet changed while that form was open. Pick your facts again."))
    wanted = [listed[key] for key in picked]
    if words := tidy(words, _("A note"), LONGEST_ENTRY):
        wanted.append(find_entry(game, seat, sheet.entries, words))
    lines = {entry.line for entry in wanted}
    if len(lines) > room(sheet):
        raise Refusal(_("Your sheet has room for {most} pins. Untick some.", most=room(sheet)))
    for place, entry in enumerate(sheet.entries):
        if entry.pinned != (entry.line in lines):
            sheet.entries[place] = entry.model_copy(update={"pinned": not entry.pinned})
        lines.discard(entry.line)  # the same experience can be recorded twice
    turn.describe(_("{who} changed which facts are pinned.", who=game.who(seat)))
