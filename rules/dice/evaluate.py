"""Rolls the dice of a parsed roll and works out its totals."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules.core import Dice, Refusal, _, joined, ngettext
from rules.dice.limits import LARGEST_TOTAL, MOST_EXTRA_DICE
from rules.dice.tree import (
    DIGIT_DICE,
    Band,
    Bracketed,
    Chain,
    Comparison,
    Explode,
    Group,
    Handful,
    Keep,
    Minimum,
    Negated,
    Number,
    Pool,
    Reroll,
    Roll,
    Tagged,
    Term,
    Versus,
    VersusEach,
    first_pool,
)

_SUMMARY_NOTATION = 80
_VALUE = operator.attrgetter("value")
_OPERATIONS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "": lambda value: value,
    "ceil": math.ceil,
    "floor": math.floor,
    "round": lambda value: math.floor(value + Fraction(1, 2)),  # Python's takes halves to even
    "abs": lambda value: max(value, -value),
}


@dataclass(slots=True)
class Face:
    """One die as it lies on the table."""

    value: int
    dropped: bool = False
    """It was rerolled or not kept, so counts for nothing."""
    exploded: bool = False
    raised_from: int | None = None
    score: int = 0
    """Where dice are counted: 1 for a success and -1 for a failure."""
    parts: Sequence[int] = ()
    """The throws that a compounding die added up."""
    spare: bool = False
    """It was not kept, yet shows the highest face, which some games count."""


@dataclass(slots=True)
class Outcome:
    """One repeat of a roll: the faces of each pool, handful or group as it ends, and the total."""

    throws: list[list[Face]]
    total: int
    band: Band | None = None
    sides: Sequence[int] = ()
    """In a roll with `vs`, the total of each side; with `vs each`, that of the first."""

    def verdict(self, target: Comparison | None) -> str:
        """Write the total in plain text, with how it compares."""
        total = str(self.total)
        match self.sides:
            case [first, second]:
                total = _("{first} against {second}", first=str(first), second=str(second))
            case [first]:
                total = ngettext(
                    "{total}, beating {n} die",
                    "{total}, beating {n} dice",
                    self.total,
                    total=str(first),
                )
        if not target:
            return total
        if target.holds(self.total):
            return _("{total} (success)", total=total)
        return _("{total} (failure)", total=total)


@dataclass(slots=True)
class Result:
    """A roll, and what came of each repeat."""

    roll: Roll
    outcomes: list[Outcome]

    @property
    def totals(self) -> list[int]:
        return [outcome.total for outcome in self.outcomes]

    @property
    def summary(self) -> str:
        """The roll and every total in plain text, with none of the player's own words."""
        return self.with_totals(joined([one.verdict(self.roll.target) for one in self.outcomes]))

    def with_totals(self, totals: str) -> str:
        notation = self.roll.echo(lambda _: "")
        if len(notation) > _SUMMARY_NOTATION:
            notation = notation[: _SUMMARY_NOTATION - 1] + "…"
        if self.roll.target or self.outcomes[0].sides:
            return _("{dice}: rolled {totals}", dice=notation, totals=totals)
        return joined([notation, totals], " = ")


def roll(parsed: Roll, dice: Dice) -> Result:
    """Roll it, refusing a division by zero, a vast total or dice that will not settle."""
    return Roller(dice).result(parsed)


def roll_all(rolls: Sequence[Roll], dice: Dice) -> list[Result]:
    """Roll each in turn. They share one limit on extra dice."""
    roller = Roller(dice)
    return [roller.result(one) for one in rolls]


class Roller:
    """Throws dice from left to right, and counts the extra ones."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.extra_dice = 0
        self.throws: list[list[Face]] = []
        self.sides: Sequence[int] = ()
        self.counting_sixes: Pool | None = None
        self.sixes = 0

    def result(self, roll: Roll) -> Result:
        return Result(roll, [self.outcome(roll) for _repeat in range(roll.repeats)])

    def outcome(self, roll: Roll) -> Outcome:
        self.throws, self.sides = [], ()
        self.counting_sixes = first_pool(roll.term) if roll.bands else None
        total = self.total(roll.term)
        band = roll.band(total, critical=self.sixes > 1) if roll.bands else None
        return Outcome(self.throws, total, band, self.sides)

    def total(self, term: Term) -> int:
        return math.floor(self.value(term))

    def value(self, term: Term) -> Number:  # noqa: C901 (a case for each kind of term)
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return self.pool(term)
        match term:
            case Chain():
                total = self.value(term.first)
                for sign, other in term.rest:
                    total = work_out(total, sign, self.value(other))
                return total
            case Handful():
                return self.keep_of([self.dice(sides) for sides in term.sizes], term.keep)
            case Group():
                return self.keep_of([self.value(one) for one in term.terms], term.keep)
            case Negated():
                return -self.value(term.term)
            case Bracketed():
                return FUNCTIONS[term.function](self.value(term.term))
            case Tagged():
                return self.value(term.term)
            case Decimal():
                return Fraction(term)
            case Versus():
                first, second = self.sides = self.total(term.first), self.total(term.second)
                return work_out(first, "-", second)
            case VersusEach():
                return self.beaten(self.total(term.first), term.second)

    def beaten(self, total: int, pool: Pool) -> int:
        faces = self.throw(pool, pool.count)
        for face in faces:
            face.score = int(total > face.value)
        self.throws.append(faces)
        self.sides = (total,)
        return sum(face.score for face in faces)

    def keep_of(self, values: list[Number], keep: Keep) -> Number:
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=keep.highest)
        kept = ranked[keep.count :] if keep.drop else ranked[: keep.count]
        self.throws.append([Face(math.floor(one), n not in kept) for n, one in enumerate(values)])
        return sum(values[n] for n in kept)

    def throw(self, pool: Pool, count: int) -> list[Face]:
        if pool.sides in DIGIT_DICE:
            return [Face(self.digits(pool.sides)) for _die in range(count)]
        shift = 2 if pool.fate else 0
        return [Face(self.dice(pool.sides) - shift) for _die in range(count)]

    def digits(self, sides: int) -> int:
        return int("".join([str(self.dice(6)) for _six in str(sides)]))

    def pool(self, pool: Pool) -> int:
        faces = self.throw(pool, pool.count)
        for step in pool.steps:
            match step:
                case Keep():
                    _keep(faces, step, pool.sides)
                case Reroll():
                    faces = self.reroll(faces, step, pool)
                case Explode():
                    faces = self.explode(faces, step, pool)
                case Minimum():
                    _raise_to(faces, step.value)
        if pool.order:
            faces.sort(key=_VALUE, reverse=pool.order == "sd")
        self.throws.append(faces)
        if pool is self.counting_sixes:
            self.sixes = sum(f.value == 6 and (f.spare or not f.dropped) for f in faces)
        if pool.success:
            return _count(faces, pool)
        return sum([face.value for face in faces if not face.dropped])

    def reroll(self, faces: list[Face], step: Reroll, pool: Pool) -> list[Face]:
        after = []
        for face in faces:
            after.append(face)
            while not face.dropped and step.faces.holds(face.value):
                face.dropped = True
                face = self.another(pool)
                after.append(face)
                if step.once:
                    break
        return after

    def explode(self, faces: list[Face], step: Explode, pool: Pool) -> list[Face]:
        explosive = step.faces or Comparison("=", pool.sides)
        after = []
        for face in faces:
            run = [face]
            while not face.dropped and explosive.holds(face.value):
                face.exploded = True
                face = self.another(pool)
                run.append(face)
            if step.compound and len(run) > 1:
                parts = [face.value for face in run]
                run = [Face(sum(parts), parts=parts)]
            after += run
        return after

    def another(self, pool: Pool) -> Face:
        self.extra_dice += 1
        if self.extra_dice > MOST_EXTRA_DICE:
            raise Refusal(
                _(
                    "“{dice}” was still going after {most} extra dice. "
                    "Roll fewer dice, or explode and reroll on fewer faces.",
                    dice=str(pool),
                    most=MOST_EXTRA_DICE,
                )
            )
        return self.throw(pool, 1)[0]


def work_out(left: Number, sign: str, right: Number) -> Number:
    if right == 0 and sign in "÷/":
        raise Refusal(_("That divides by zero. Divide by something that can't come to 0."))
    total = _OPERATIONS[sign](left, right)
    if not -LARGEST_TOTAL <= total <= LARGEST_TOTAL:
        raise Refusal(_("That total is too large. Keep it within {most}.", most=LARGEST_TOTAL))
    return total


def _live(faces: list[Face]) -> list[Face]:
    return [face for face in faces if not face.dropped]


def _keep(faces: list[Face], keep: Keep, top_face: int) -> None:
    ranked = sorted(_live(faces), key=_VALUE, reverse=keep.highest)
    for face in ranked[: keep.count] if keep.drop else ranked[keep.count :]:
        face.dropped = True
        face.spare = face.value == top_face and keep.highest != keep.drop


def _raise_to(faces: list[Face], minimum: int) -> None:
    for face in _live(faces):
        if face.value < minimum:
            face.raised_from, face.value = face.value, minimum


def _count(faces: list[Face], pool: Pool) -> int:
    for face in _live(faces):
        face.score = pool.score(face.value)
    return sum(face.score for face in faces)
