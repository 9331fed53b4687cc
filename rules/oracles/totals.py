"""The totals that a table's rows are for, and the dice that give them."""

import re
from collections.abc import Sequence

from rules.core import Refusal, _
from rules.dice import parse, roll

MOST_TOTALS = 10_000
DIGIT_DICE = {"d66": (11, 66), "d666": (111, 666)}
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

_DASH = r"\s*(?:[-‐‑‒–—−~]|\.\.+|…|\sto\s)\s*"
TOTALS = re.compile(rf"(?P<low>-?\d{{1,5}})(?:{_DASH}(?P<high>\d{{1,5}})|(?P<open>\+))?", re.ASCII)
_SUBTRACTS_DICE = re.compile(r"-[\s(]*\d*d", re.IGNORECASE)


def read_totals(text: str) -> tuple[int, int] | None:
    """Read "4", "1-3" or "96–00" as its lowest and highest total. "12+" is a last row's 12."""
    if re.fullmatch(r"\d{1,5}(, ?\d{1,5})+", text, re.ASCII):
        first, *others = map(int, text.split(","))
        return (
            (first, others[-1]) if others == [*range(first + 1, first + 1 + len(others))] else None
        )
    if not (found := TOTALS.fullmatch(text.strip())):
        return None
    low, high = found["low"], found["high"] or found["low"]
    if high in ("00", "000"):
        top = 10 ** len(high)
        return (top if low == high else int(low)), top
    return int(low), int(high)


def write_totals(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def likely_dice(spans: Sequence[tuple[int, int]]) -> str:
    """Name the dice that rows with these totals are for, or return "" for one even die."""
    ends = sorted({total for span in spans for total in span})
    low, high = ends[0], ends[-1]
    for dice, reach in DIGIT_DICE.items():
        if (low, high) == reach and all(map(_of_sixes, ends)):
            return dice
    if low > 1 and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return ""


def totals_of(dice: str) -> Sequence[int]:
    """List what these dice can come to, refusing any that a table cannot be rolled with."""
    parsed = parse(dice)
    if (
        not parsed
        or parsed.label
        or parsed.bands
        or parsed.target
        or parsed.repeats > 1
        or _SUBTRACTS_DICE.search(dice)
    ):
        raise Refusal(_("A table can't be rolled with “{dice}”. Use dice such as 2d6.", dice=dice))
    [low], [high] = roll(parsed, lambda sides: 1).totals, roll(parsed, lambda sides: sides).totals
    totals = every_total(low, high)
    return list(filter(_of_sixes, totals)) if (low, high) in DIGIT_DICE.values() else totals


def every_total(low: int, high: int) -> range:
    if not 0 <= high - low < MOST_TOTALS:
        raise Refusal(_("A table can cover up to {most} totals.", most=MOST_TOTALS))
    return range(low, high + 1)


def _of_sixes(total: int) -> bool:
    return set(str(total)) <= set("123456")
