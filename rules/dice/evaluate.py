"""Rolls the dice of a parsed roll and works out its totals."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core import Dice, Refusal, _, joined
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
    Pool,
    Reroll,
    Roll,
    Tagged,
    Term,
)

_SUMMARY_NOTATION = 80
_VALUE = operator.attrgetter("value")
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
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
        notation = self.roll.echo(lambda _: "")
        if len(notation) > _SUMMARY_NOTATION:
            notation = notation[: _SUMMARY_NOTATION - 1] + "…"
        if target := self.roll.target:
            verdicts = [
                _("{total} (success)", total=str(total))
                if target.holds(total)
                else _("{total} (failure)", total=str(total))
                for total in self.totals
            ]
            return _("{dice}: rolled {totals}", dice=notation, totals=joined(verdicts))
        return f"{notation} = {', '.join(map(str, self.totals))}"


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

    def result(self, roll: Roll) -> Result:
        return Result(roll, [self.outcome(roll) for _repeat in range(roll.repeats)])

    def outcome(self, roll: Roll) -> Outcome:
        self.throws = []
        outcome = Outcome(self.throws, self.total(roll.term))
        if roll.bands:
            sixes = sum(face.value == 6 for face in self.throws[0])
            outcome.band = roll.band(outcome.total, sixes)
        return outcome

    def total(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return self.pool(term)
        match term:
            case Chain():
                total = self.total(term.first)
                for sign, other in term.rest:
                    total = work_out(total, sign, self.total(other))
                return total
            case Handful():
                return self.keep_of([self.dice(sides) for sides in term.sizes], term.keep)
            case Group():
                return self.keep_of([self.total(one) for one in term.terms], term.keep)
            case Negated():
                return -self.total(term.term)
            case Bracketed() | Tagged():
                return self.total(term.term)

    def keep_of(self, values: list[int], keep: Keep) -> int:
        faces = list(map(Face, values))
        _keep(faces, keep)
        self.throws.append(faces)
        return sum(face.value for face in _live(faces))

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


def work_out(left: int, sign: str, right: int) -> int:
    if sign == "÷" and right == 0:
        raise Refusal(_("That divides by zero. Divide by something that can't come to 0."))
    total = _OPERATIONS[sign](left, right)
    if abs(total) > LARGEST_TOTAL:
        raise Refusal(_("That total is too large. Keep it within {most}.", most=LARGEST_TOTAL))
    return total


def _live(faces: list[Face]) -> list[Face]:
    return [face for face in faces if not face.dropped]


def _keep(faces: list[Face], keep: Keep, top_face: int | None = None) -> None:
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
