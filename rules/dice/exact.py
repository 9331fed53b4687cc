"""A roll's exact chances, by icepool. It can take any time, so it is for a child process alone.

Explosions have no end, so they are followed until a longer run is rarer than one in a billion.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import cast

import icepool
from icepool.expression.multiset_mixture import MultisetMixture

from rules.core import Refusal
from rules.dice import tree
from rules.dice.evaluate import work_out
from rules.dice.odds import Odds, summarise
from rules.dice.tree import Comparison, Explode, Keep, Minimum, Pool, Reroll, Roll, Step, Term

NEGLIGIBLE = 1e-9
MOST_TOTALS = 50_000

Die = icepool.Die[int]
Worth = Callable[[int], Die]
"""What a die that shows this face will come to."""


class TooHard(Exception):
    """The roll is beyond working out exactly."""


def exact(roll: Roll) -> Odds:
    solver = _Solver()
    totals = solver.die(roll.term)
    weights = {(total, False): weight for total, weight in totals.items() if weight}
    if not weights:
        raise TooHard
    if any(band.critical for band in roll.bands) and isinstance(roll.term, Pool):
        sixes = roll.term.count @ icepool.d6.map(lambda face: int(face == 6))
        weights = {key: weight * sixes.denominator() for key, weight in weights.items()}
        weights[6, True] = sixes.quantity(">=", 2) * totals.denominator()
        weights[6, False] -= weights[6, True]
    return summarise(roll, weights, can_fail=solver.can_fail)


class _Solver:
    can_fail = False

    def die(self, term: Term) -> Die:
        match term:
            case int():
                return _always(term)
            case Pool():
                return _pool(term)
            case tree.Handful():
                dice = [_pool(Pool(1, sides)) for sides in term.sizes]
                return _sum(_kept(icepool.Pool(dice), term.keep))
            case tree.Group():
                return _sum(_kept(icepool.Pool(list(map(self.die, term.terms))), term.keep))
            case tree.Chain():
                total = self.die(term.first)
                for sign, other in term.rest:
                    total = icepool.map(
                        partial(self.step, sign), total, self.die(other), star=False
                    )
                return total
            case tree.Negated():
                return -self.die(term.term)
            case tree.Bracketed() | tree.Tagged():
                return self.die(term.term)

    def step(self, sign: str, left: int, right: int) -> int | icepool.RerollType:
        try:
            return work_out(left, sign, right)
        except Refusal:
            self.can_fail = True
            return icepool.Reroll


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


def _depth(fresh: Die, explodes: Comparison) -> int:
    return math.ceil(math.log(NEGLIGIBLE, sum(map(explodes.holds, fresh)) / len(fresh)))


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
