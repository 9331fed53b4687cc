"""What braces mean on a sheet: `{Nerve}` in dice, and `{Oil -1}` in an outcome."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sized
from typing import NamedTuple

from rules.core import Refusal, _, fold
from rules.custom.definition import MOST_STATS, SheetField, stats_in
from rules.oracles import BRACES
from rules.oracles.braces import roll_in

_SHIFT = re.compile(r"(.+?) ?([-+–—−]) ?(\d{1,9}|\d*[dD]\d.*)")
_LOOSE_STOP = re.compile(r" +(?=[.,]|$)|(?<= ) +|^ +")


class Shift(NamedTuple):
    """A change to a number on the sheet. `by` is a number or dice, or "" for no change."""

    name: str
    sign: str = ""
    by: str = ""


def shift_in(braced: str, keys: Container[str]) -> Shift:
    found = _SHIFT.fullmatch(braced.strip())
    if not found or not (found[3].isdecimal() or roll_in(found[3])):
        return Shift(braced)
    if fold(found[1]) not in keys and fold(braced) in keys:  # a field called R-2, say
        return Shift(braced)
    return Shift(found[1], "+" if found[2] == "+" else "−", found[3])


def without_shifts(text: str, keys: Container[str]) -> tuple[str, list[Shift]]:
    """Take an outcome's changes out of its words."""
    shifts = []

    def taken(found: re.Match[str]) -> str:
        shift = shift_in(found[1], keys)
        if not (shift.by and fold(shift.name) in keys):
            return found[0]
        shifts.append(shift)
        return ""

    words = BRACES.sub(taken, text)
    return _LOOSE_STOP.sub("", words) if shifts else text, shifts


def stat_choices(dice: str, fields: Mapping[str, SheetField]) -> list[list[SheetField]]:
    """List the stats that each pair of braces in some dice can stand for."""
    return [[_stat(name, fields) for name in stats_in(b, fields)] for b in BRACES.findall(dice)]


def require_few_choices(groups: Iterable[Sized]) -> None:
    """Refuse dice with more stats to choose among than a card has buttons for."""
    if sum(len(group) for group in groups if len(group) > 1) > MOST_STATS:
        raise Refusal(_("a roll can offer {most} stats to choose from.", most=MOST_STATS))


def with_numbers(dice: str, number: Callable[[int], int]) -> str:
    """Put a number in place of each pair of braces, asking for each by its position."""
    pieces = BRACES.split(dice)
    pieces[1::2] = [str(number(position)) for position in range(len(pieces) // 2)]
    return "".join(pieces)


def _stat(name: str, fields: Mapping[str, SheetField]) -> SheetField:
    field = fields.get(fold(name))
    if not (field and field.is_numeric):
        raise Refusal(_("The roller has no number called {name}. /sheet shows theirs.", name=name))
    return field
