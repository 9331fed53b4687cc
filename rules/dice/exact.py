"""A roll's exact chances, by icepool. With no limit on its work, it is for a child process.

Explosions have no end, so they are followed until a longer run is rarer than one in a billion.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any, cast

import icepool
from icepool.expression.multiset_mixture import MultisetMixture

from rules.core import Refusal
from rules.dice import tree
from rules.dice.evaluate import FUNCTIONS, work_out
from rules.dice.odds import Odds, Weights, summarise
from rules.dice.tree import (
    Comparison,
    Explode,
    Keep,
    Minimum,
    Number,
    Pool,
    Reroll,
    Roll,
    Step,
    Term,
)

NEGLIGIBLE = 1e-9
MOST_TOTALS = 50_000

Die = icepool.Die[Any]
"""Its faces are whole numbers or, on the way to a total, fractions."""
Worth = Callable[[int], Die]
"""What a die that shows this face will come to."""


class TooHard(Exception):
    """The roll is beyond working out exactly."""


def exact(roll: Roll) -> Odds:
    solver = Solver()
    return summarise(roll, solver.weights(roll), can_fail=solver.can_fail)


class Solver:
    """Works out one roll. It gives up before any step that would take it past `most_work`."""

    def __init__(self, most_work: float = math.inf) -> None:
        self.work_left = most_work
        self.can_fail = False
        self.known: dict[int, Die] = {}
        """What a pool comes to, by its `id`, while its number of sixes is taken as given."""

    def weights(self, roll: Roll) -> Weights:
        pool = tree.first_pool(roll.term)
        cases = []
        if pool and any(band.critical for band in roll.bands):
            for critical, die in self.by_sixes(pool).items():
                self.known[id(pool)] = die
                cases.append((critical, die.denominator(), self.total(roll.term)))
        else:
            cases.append((False, 1, self.total(roll.term)))
        if not all(totals.denominator() for _critical, _ways, totals in cases):
            raise TooHard
        whole = math.lcm(*(totals.denominator() for _critical, _ways, totals in cases))
        return {
            (total, critical): weight * ways * (whole // totals.denominator())
            for critical, ways, totals in cases
            for total, weight in totals.items()
            if weight
        }

    def by_sixes(self, pool: Pool) -> dict[bool, Die]:
        """Part the throws of some d6 into those with two sixes that count, and the rest."""
        keeps = [step for step in pool.steps if isinstance(step, Keep)]
        if keeps != pool.steps:
            raise TooHard
        keep = keeps[0] if keeps else Keep(pool.count, highest=True)
        lost = 0 if keep.highest != keep.drop else pool.count - pool.kept
        ways: dict[bool, Counter[int]] = {}
        for sixes in range(pool.count + 1):
            self.spend(_work(replace(pool, count=pool.count - sixes)))
            dice = icepool.Pool([_always(6)] * sixes + [icepool.d(5)] * (pool.count - sixes))
            totals = _sum(_kept(dice, keep), pool.score) if pool.count else _always(0)
            throws = math.comb(pool.count, sixes) * 5 ** (pool.count - sixes)
            found = ways.setdefault(sixes - lost > 1, Counter())
            for total, weight in totals.items():
                found[total] += weight * throws // totals.denominator()
        return {critical: icepool.Die(found) for critical, found in ways.items()}

    def spend(self, work: float) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise TooHard

    def total(self, term: Term) -> Die:
        return self.die(term).map(math.floor, star=False)

    def die(self, term: Term) -> Die:  # noqa: C901 (a case for each kind of term)
        match term:
            case int():
                return _always(term)
            case Decimal():
                return icepool.Die([Fraction(term)])
            case Pool():
                self.spend(_work(term))
                return self.known[id(term)] if id(term) in self.known else _pool(term)
            case tree.Handful():
                return self.some_of([Pool(1, sides) for sides in term.sizes], term.keep)
            case tree.Group():
                return self.some_of(term.terms, term.keep)
            case tree.Chain():
                total = self.die(term.first)
                for sign, other in term.rest:
                    total = self.combined(total, sign, self.die(other))
                return total
            case tree.Negated():
                return -self.die(term.term)
            case tree.Bracketed():
                return self.die(term.term).map(FUNCTIONS[term.function], star=False)
            case tree.Tagged():
                return self.die(term.term)
            case tree.Versus():
                return self.combined(self.total(term.first), "-", self.total(term.second))
            case tree.VersusEach():
                first, count = self.total(term.first), term.second.count
                one = self.die(Pool(1, term.second.sides, term.second.fate))
                self.spend(len(first) * (len(one) + 5 * count**2))
                return first.map(lambda n: count @ one.map(lambda face: int(n > face)), star=False)

    def some_of(self, terms: Sequence[Term], keep: Keep) -> Die:
        dice = list(map(self.die, terms))
        self.spend(2 ** len(dice) * sum(map(len, dice)) ** min(len(dice) - 1, 2))
        return _sum(_kept(icepool.Pool(dice), keep))

    def combined(self, left: Die, sign: str, right: Die) -> Die:
        self.spend(5 * len(left) * len(right))
        return icepool.map(partial(self.step, sign), left, right, star=False)

    def step(self, sign: str, left: Number, right: Number) -> Number | icepool.RerollType:
        try:
            return work_out(left, sign, right)
        except Refusal:
            self.can_fail = True
            return icepool.Reroll


def _work(pool: Pool) -> float:
    """Estimate the steps that `_pool` takes, each about a microsecond."""
    kinds = set(map(type, pool.steps))
    faces, longest = len(pool.faces), 1
    for step in pool.steps:
        if isinstance(step, Explode):
            longest = _depth(pool.faces, step.faces or Comparison("=", pool.sides))
    totals = longest * (2 if pool.success else faces)
    one_die = faces * (60 + (2 * longest * totals if kinds & {Explode, Reroll} else 0))
    if Keep not in kinds:
        return one_die + (pool.count > 1) * (pool.count * totals) ** 2 / 2
    if not isinstance(pool.steps[-1], Keep) or Explode in kinds:
        return one_die * math.pow(faces * longest, min(pool.count, 9))
    return one_die + faces * totals * pool.kept * pool.count * max(10, pool.count)


def _always(value: int) -> Die:
    return icepool.Die([value])


def _sum(dice: icepool.MultisetExpression[int], worth: Callable[[int], int] | None = None) -> Die:
    return cast("Die", dice.sum(worth))  # icepool has another type for a sum inside a formula


def _kept(dice: icepool.MultisetExpression[int], keep: Keep) -> icepool.MultisetExpression[int]:
    if keep.drop:
        return dice.highest(drop=keep.count) if keep.highest else dice.lowest(drop=keep.count)
    return dice.highest(keep.count) if keep.highest else dice.lowest(keep.count)


def _pool(pool: Pool) -> Die:
    if len(pool.faces) * (1 if pool.success else pool.kept) > MOST_TOTALS:
        raise TooHard
    if not pool.count:
        return _always(0)
    fresh: Die = icepool.Die(list(pool.faces))
    keep = next((step for step in pool.steps if isinstance(step, Keep)), None)
    if not keep:
        return pool.count @ fresh.map(_worth(fresh, pool.steps, pool.score)).simplify()

    place = pool.steps.index(keep)
    before, after = pool.steps[:place], pool.steps[place + 1 :]
    dice: icepool.MultisetExpression[int]
    match [step for step in before if isinstance(step, Explode) and not step.compound]:
        case []:
            dice = fresh.map(_worth(fresh, before, int)).simplify().pool(pool.count)
        case [explode] if before == [explode]:
            dice = _exploded_pool(fresh, pool.count, explode)
        case _:
            raise TooHard
    worth = _worth(fresh, after, pool.score)
    if all(isinstance(step, Minimum) for step in after):
        return _sum(_kept(dice, keep), lambda face: worth(face).min_outcome())
    throws = cast("icepool.Die[tuple[int, ...]]", _kept(dice, keep).expand())
    return throws.map(lambda kept: sum(map(worth, kept)), star=False)


def _worth(fresh: Die, steps: Sequence[Step], score: Callable[[int], int]) -> Worth:
    """Follow one die, and any that it brings, through steps that look at no other die."""
    if not steps:
        return lambda face: _always(score(face))
    step, rest = steps[0], cache(_worth(fresh, steps[1:], score))
    if isinstance(step, Minimum):
        return lambda face: rest(max(face, step.value))
    if isinstance(step, Reroll):
        again: Die = (fresh if step.once else fresh.reroll(step.faces.holds, depth="inf")).map(
            rest, star=False
        )
        return lambda face: again if step.faces.holds(face) else rest(face)
    assert isinstance(step, Explode)  # noqa: S101 (a pool has one Keep, which was taken out)
    explodes = _explosive(fresh, step)
    each = _always if step.compound else rest
    more = _always(0)
    for _ in range(_depth(fresh, explodes)):
        more = fresh.map(partial(_with_more, each, explodes, more), star=False)
    run = partial(_with_more, each, explodes, more)
    return (lambda face: run(face).map(rest, star=False)) if step.compound else run


def _with_more(worth: Worth, explodes: Comparison, more: Die, face: int) -> Die:
    return worth(face) + more if explodes.holds(face) else worth(face)


def _explosive(fresh: Die, step: Explode) -> Comparison:
    return step.faces or Comparison("=", fresh.max_outcome())


def _depth(faces: Collection[int], explodes: Comparison) -> int:
    return math.ceil(math.log(NEGLIGIBLE, sum(map(explodes.holds, faces)) / len(faces)))


def _exploded_pool(fresh: Die, count: int, step: Explode) -> icepool.MultisetExpression[int]:
    """Each die ends on one face that does not explode, after any number that do."""
    explosive = _explosive(fresh, step)
    explodes = explosive.holds
    going: Die = icepool.Die([face for face in fresh if explodes(face)])
    ending: Die = icepool.Die([face for face in fresh if not explodes(face)])
    first: Die = fresh.map(lambda face: int(explodes(face)))
    one_die = first.explode([1], depth=_depth(fresh, explosive))
    extra = count @ one_die
    return MultisetMixture(
        {
            icepool.Pool([ending] * count + [going] * more): weight
            for more, weight in extra.items()
            if weight / extra.denominator() > NEGLIGIBLE / 10
        }
    )
