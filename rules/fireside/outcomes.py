"""Reading the dice, and what each outcome costs."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from rules.core import _
from rules.dice import Band

Risk = Literal["low", "average", "high"]
Strength = Literal["weak", "average", "strong", "epic"]


class Outcome(StrEnum):
    """What a roll comes to."""

    SUCCESS = "Success"
    PARTIAL = "Partial success"
    FAILURE = "Failure"


BANDS = Band(Outcome.SUCCESS, 6, 6), Band(Outcome.PARTIAL, 4, 5), Band(Outcome.FAILURE, 1, 3)
MEANINGS = {
    Outcome.SUCCESS: _("cleanly done"),
    Outcome.PARTIAL: _("done, at a price"),
    Outcome.FAILURE: _("not done, and trouble follows"),
}


class Stakes(NamedTuple):
    """The stress that the roller takes. None is the GM's call, which is free until they make it."""

    partial: int | None
    failure: int

    def stress(self, outcome: Outcome) -> int | None:
        if outcome is Outcome.SUCCESS:
            return 0
        return self.partial if outcome is Outcome.PARTIAL else self.failure


RISK_STAKES: dict[Risk, Stakes] = {
    "low": Stakes(partial=0, failure=0),
    "average": Stakes(partial=None, failure=1),
    "high": Stakes(partial=1, failure=1),
}
MONSTER_STAKES: dict[Strength, Stakes] = {
    "weak": Stakes(partial=0, failure=1),
    "average": Stakes(partial=None, failure=1),
    "strong": Stakes(partial=1, failure=1),
    "epic": Stakes(partial=1, failure=2),
}


def dice_to_roll(pool: int) -> int:
    return pool or 2


def die_read(pool: int, dice: Sequence[int]) -> int:
    """Read the highest die; or with no dice in the pool, the lower of two."""
    return max(dice) if pool else min(dice)


def outcome_of(die: int) -> Outcome:
    return next(Outcome(band.words) for band in BANDS if die in band)


@cache
def odds(pool: int) -> tuple[Fraction, Fraction, Fraction]:
    """Return the chances of success, partial success and failure."""
    if pool:
        success, failure = 1 - Fraction(5, 6) ** pool, Fraction(1, 2) ** pool
    else:
        success, failure = Fraction(1, 6) ** 2, 1 - Fraction(1, 2) ** 2
    return success, 1 - success - failure, failure
