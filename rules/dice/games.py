"""Dice for a game that is written as data: its numbers come from sheets, and players add extras."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from rules.core import Refusal, _, tidy
from rules.dice.arithmetic import too_many
from rules.dice.bands import check_bands, read_band
from rules.dice.grammar import Parser
from rules.dice.label import ADVANTAGE, keeps_highest
from rules.dice.limits import MOST_CHARACTERS, MOST_DICE
from rules.dice.odds import Weights
from rules.dice.parser import with_more_dice
from rules.dice.scanner import normalized, number, quote
from rules.dice.tree import Band, Chain, Keep, Roll, Term, Versus, VersusEach, first_pool

MOST_WORK = 60_000
"""About the microseconds that a card may spend on odds which it has not shown before."""

_CHANGE = re.compile(rf"(?P<sign>[-+]) ?(?P<amount>\d+) ?(?P<dice>[dw])?|{ADVANTAGE}")
_NEGATIVE_FACE = re.compile(r"(?<=\d)( ?(?:tl?|f) ?)-\d+", re.IGNORECASE)


def read_change(text: str) -> str:
    """Return a change to a roll in its usual spelling: "+1", "-2", "+1d", "adv" or "dis"."""
    if not (found := _CHANGE.fullmatch(normalized(" ".join(text.split())))):
        raise Refusal(
            _("I can't read {typed}. Write +1, -2, +1d, -1d, adv or dis.", typed=quote(text))
        )
    if found["word"]:
        return found["word"][:3]
    return f"{found['sign']}{number(found['amount'])}{'d' if found['dice'] else ''}"


def game_roll(
    dice: str, changes: Iterable[str] = (), outcomes: Mapping[str, str] | None = None
) -> Roll:
    """Read dice whose numbers have been filled in, with changes, and the words of each outcome.

    A number from a sheet may leave no dice, or no face that succeeds. That is a roll too.
    """
    changes = list(map(read_change, changes))
    text = _NEGATIVE_FACE.sub(r"\g<1>0", tidy(dice, _("The roll"), MOST_CHARACTERS))
    more = sum(int(change[:-1]) for change in changes if change.endswith("d"))
    parser = Parser(with_more_dice(text, more), from_sheet=True)
    roll = parser.roll() if parser.is_notation else None
    if not roll or roll != Roll(roll.term, target=roll.target):
        raise Refusal(
            _("{typed} must be one roll and nothing else, as in 2d6+1.", typed=quote(dice))
        )
    if parser.dice > MOST_DICE:
        raise too_many(parser.dice)
    if ("adv" in changes) != ("dis" in changes):
        _add_spare_die(roll, "adv" if "adv" in changes else "dis")
    if bonus := sum(int(change) for change in changes if change[-1].isdecimal()):
        if isinstance(roll.term, Versus | VersusEach):
            roll.term.first = _plus(roll.term.first, bonus)
        else:
            roll.term = _plus(roll.term, bonus)
    roll.bands = bands = [read_band(key, words, roll) for key, words in (outcomes or {}).items()]
    check_bands(bands, most=len(bands))
    return roll


def _plus(term: Term, bonus: int) -> Term:
    return Chain(term, [("+" if bonus > 0 else "-", abs(bonus))])


def _add_spare_die(roll: Roll, word: str) -> None:
    """Roll one die more, and leave out the worst for `adv` or the best for `dis`."""
    pool = first_pool(roll.term)
    if not pool or any(isinstance(step, Keep) for step in pool.steps):
        raise Refusal(
            _("These dice keep only some already. Use +1d or -1d in place of “{word}”.", word=word)
        )
    pool.steps.append(Keep(pool.count, keeps_highest(word, [pool], roll.target)))
    pool.count += 1


def chances(roll: Roll) -> list[Fraction] | None:
    """Return the exact chance of each of the roll's bands, or None if that would be slow."""
    critical = any(band.critical for band in roll.bands)
    weights = _weights(Roll(roll.term).echo(), critical)
    if not weights:
        return None
    by_band: Counter[int] = Counter()
    for (total, sixes), weight in weights.items():
        by_band[id(roll.band(total, sixes))] += weight
    return [Fraction(by_band[id(band)], by_band.total()) for band in roll.bands]


@lru_cache(256)
def _weights(dice: str, critical: bool) -> Weights | None:
    from rules.dice.exact import Solver, TooHard  # icepool is large, and few bots come here

    roll = Parser(dice, from_sheet=True).roll()
    roll.bands = [Band("", critical=critical)]
    try:
        return Solver(MOST_WORK).weights(roll)
    except TooHard:
        return None
