"""A summary of a roll's chances, and estimating them by sampling."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from rules.core import Dice, Model, Refusal
from rules.dice.evaluate import Roller
from rules.dice.limits import LARGEST_TOTAL
from rules.dice.tree import Keep, Pool, Roll

MOST_BARS = 40
MOST_SAMPLES = 100_000

Weights = Mapping[tuple[int, bool], int]
"""How often each total comes, with two sixes or without, where a band asks that."""
Draw = Callable[[Sequence[int], int], list[int]]
"""Picks this many of the faces at random."""


class Bar(Model):
    """The chance of the totals from `low` to `high`."""

    low: int
    high: int
    chance: float


class Odds(Model):
    """The chances of one repeat of a roll."""

    mean: float
    likely: Bar
    """The middle totals, which come at least eight times in ten."""
    target: float | None
    signs: tuple[float, float, float]
    """The chances of a total above 0, of 0, and below it: with `vs`, a win, a tie and a loss."""
    bands: list[float]
    bars: list[Bar]
    samples: int = 0
    """How many rolls the figures were taken from, if they are not exact."""
    can_fail: bool = False
    """Some throws are refused, as by a division by zero. They are left out."""


def summarise(roll: Roll, weights: Weights, *, samples: int = 0, can_fail: bool = False) -> Odds:
    whole = sum(weights.values())
    by_total: Counter[int] = Counter()
    by_band: Counter[int] = Counter()
    for (total, critical), weight in weights.items():
        by_total[total] += weight
        if roll.bands:
            by_band[id(roll.band(total, critical))] += weight
    totals = sorted(by_total)
    below = [0, *accumulate(by_total[total] for total in totals)]

    def bar(low: int, high: int) -> Bar:
        weight = below[bisect_left(totals, high + 1)] - below[bisect_left(totals, low)]
        return Bar(low=low, high=high, chance=weight / whole)

    def middle(one_in: int) -> tuple[int, int]:
        """Leave out at most this share of rolls at each end."""
        tail = whole // one_in
        return totals[bisect_left(below, tail + 1) - 1], totals[
            bisect_left(below, whole - tail) - 1
        ]

    low, high = (totals[0], totals[-1]) if totals[-1] - totals[0] < MOST_BARS else middle(500)
    width = (high - low) // MOST_BARS + 1
    target = roll.target
    return Odds(
        mean=sum(total * weight for total, weight in by_total.items()) / whole,
        likely=bar(*middle(10)),
        target=sum(by_total[n] for n in totals if target.holds(n)) / whole if target else None,
        signs=(bar(1, LARGEST_TOTAL).chance, bar(0, 0).chance, bar(-LARGEST_TOTAL, -1).chance),
        bands=[by_band[id(band)] / whole for band in roll.bands],
        bars=[bar(start, start + width - 1) for start in range(low, high + 1, width)],
        samples=samples,
        can_fail=can_fail,
    )


def sampled(roll: Roll, dice: Dice, draw: Draw, enough: Callable[[], bool]) -> Odds:
    """Roll it until `enough` says so. If it never gives a total, refuse as the roll would."""
    weights: Counter[tuple[int, bool]] = Counter()
    refusal = None
    counts_sixes = any(band.critical for band in roll.bands)
    for _ in range(MOST_SAMPLES):
        try:
            if counts_sixes:
                outcome = Roller(dice).outcome(roll)
                weights[outcome.total, bool(outcome.band and outcome.band.critical)] += 1
            else:
                weights[_QuickRoller(dice, draw).total(roll.term), False] += 1
        except Refusal as refused:
            refusal = refused
        if enough():
            break
    if refusal and not weights:
        raise refusal
    return summarise(roll, weights, samples=weights.total(), can_fail=bool(refusal))


class _QuickRoller(Roller):
    """Throws a pool all at once where no die calls for another, which is ten times as fast."""

    def __init__(self, dice: Dice, draw: Draw) -> None:
        super().__init__(dice)
        self.draw = draw

    def pool(self, pool: Pool) -> int:
        match pool.steps:
            case []:
                values = self.draw(pool.faces, pool.count)
            case [Keep(count, highest, drop)]:
                values = sorted(self.draw(pool.faces, pool.count), reverse=highest)
                values = values[count:] if drop else values[:count]
            case _:
                return super().pool(pool)
        if pool.success:
            return sum(pool.score(value) * times for value, times in Counter(values).items())
        return sum(values)
