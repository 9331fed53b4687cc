"""A roll as it was understood, and the one way of writing it that reads back the same."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Literal

from rules.dice.limits import LARGEST_TOTAL

Number = int | Fraction
"""A value on the way to a total, which is always whole."""

SIGNS: dict[str, Callable[[Number, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
DIGIT_DICE = {
    int("6" * places): [int("".join(digits)) for digits in product("123456", repeat=places)]
    for places in (2, 3)
}
"""The faces of a d66 and a d666, which are d6s read as digits."""

Sight = Literal["public", "secret", "blind"]
"""Who sees a result: everyone, the roller alone, or the GM alone."""
SIGHTS: tuple[Sight, ...] = ("public", "secret", "blind")


@dataclass(slots=True)
class Comparison:
    """A test of a face or a total, such as "≥ 15"."""

    sign: str
    number: int

    def holds(self, value: Number) -> bool:
        return SIGNS[self.sign](value, self.number)

    @property
    def favours_low(self) -> bool:
        return self.sign in "<≤"

    def after(self, name: str, implied: str) -> str:
        """Write this after a modifier's name, leaving out the sign that the name implies."""
        return f"{name}{'' if self.sign == implied else self.sign}{self.number}"


@dataclass(slots=True)
class Keep:
    """Keeps, or drops, some of the highest or lowest dice."""

    count: int
    highest: bool
    drop: bool = False

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(slots=True)
class Reroll:
    """Replaces each die that shows one of these faces."""

    faces: Comparison
    once: bool

    def __str__(self) -> str:
        return self.faces.after("ro" if self.once else "rr", "=")


@dataclass(slots=True)
class Explode:
    """Adds a die for each that shows one of these faces or, with none given, its highest."""

    faces: Comparison | None
    compound: bool = False
    """The new die adds to the one that exploded, and the two are one die from then on."""

    def __str__(self) -> str:
        name = "!!" if self.compound else "!"
        return self.faces.after(name, "≥") if self.faces else name


@dataclass(slots=True)
class Minimum:
    """Raises any lower die to this value."""

    value: int

    def __str__(self) -> str:
        return f"mi{self.value}"


Step = Keep | Reroll | Explode | Minimum


@dataclass(slots=True)
class Pool:
    """Dice of one kind. Its steps apply in order, and then what is left is added or counted."""

    count: int
    sides: int
    fate: bool = False
    steps: list[Step] = field(default_factory=list)
    success: Comparison | None = None
    failure: Comparison | None = None
    order: Literal["", "s", "sd"] = ""
    """Whether the dice are shown sorted: "s" from the lowest, and "sd" from the highest."""

    @property
    def faces(self) -> Sequence[int]:
        """What one die can show, from the lowest."""
        return (-1, 0, 1) if self.fate else DIGIT_DICE.get(self.sides) or range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        """How many dice make the total, explosions aside."""
        for step in self.steps:
            if isinstance(step, Keep):
                return self.count - step.count if step.drop else step.count
        return self.count

    def score(self, face: int) -> int:
        """Return what a die adds to the total: its face or, where dice are counted, 1, 0 or -1."""
        if not self.success:
            return face
        return self.success.holds(face) - bool(self.failure and self.failure.holds(face))

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        for step in self.steps:
            text += str(step)
        if self.success:
            text += self.success.after("t", "≥")
        if self.failure:
            text += self.failure.after("f", "≤")
        return text + self.order


@dataclass(slots=True)
class Handful:
    """One die of each size, of which some are kept."""

    sizes: list[int]
    keep: Keep

    def __str__(self) -> str:
        return f"({', '.join(f'1d{sides}' for sides in self.sizes)}){self.keep}"


@dataclass(slots=True)
class Group:
    """Rolls or numbers, each worked out by itself, of whose totals some are kept."""

    terms: list["Term"]
    keep: Keep


@dataclass(slots=True)
class Chain:
    """Terms joined by operators of one precedence, worked from left to right.

    "÷" rounds down. "/" is exact, and stands only inside a function that rounds.
    """

    first: "Term"
    rest: list[tuple[str, "Term"]]


@dataclass(slots=True)
class Negated:
    """A term with a minus sign of its own."""

    term: "Term"


@dataclass(slots=True)
class Bracketed:
    """A term in round brackets, which may be those of a function such as `ceil`."""

    term: "Term"
    function: str = ""


@dataclass(slots=True)
class Tagged:
    """A term with a note beside it, such as a kind of damage."""

    term: "Term"
    tag: str


@dataclass(slots=True)
class Versus:
    """Two sides of a whole roll. The total is how far the first is ahead."""

    first: "Term"
    second: "Term"


@dataclass(slots=True)
class VersusEach:
    """One side against single dice. The total is how many of them it beats."""

    first: "Term"
    second: Pool


Term = (int | Decimal | Pool | Handful | Group | Chain | Negated | Bracketed | Tagged) | (
    Versus | VersusEach
)


def write(  # noqa: C901 (a case for each kind of term)
    term: Term,
    dice: Callable[[Pool | Handful], str],
    tag: Callable[[str], str],
    group: Callable[[str, Keep], str] = "({}){}".format,
) -> str:
    """Write out a term, asking `dice`, `tag` and `group` for those parts, from left to right."""
    # Ahead of the match, which takes several times as long to find these commonest terms.
    if isinstance(term, int):
        return str(term)
    if isinstance(term, (Pool, Handful)):
        return dice(term)
    match term:
        case Chain():
            text = write(term.first, dice, tag, group)
            for sign, other in term.rest:
                text += f" {sign} {write(other, dice, tag, group)}"
            return text
        case Group():
            return group(", ".join(write(one, dice, tag, group) for one in term.terms), term.keep)
        case Negated():
            return f"-{write(term.term, dice, tag, group)}"
        case Bracketed():
            return f"{term.function}({write(term.term, dice, tag, group)})"
        case Tagged():
            return write(term.term, dice, tag, group) + tag(term.tag)
        case Versus() | VersusEach():
            word = "vs" if isinstance(term, Versus) else "vs each"
            first = write(term.first, dice, tag, group)
            return f"{first} {word} {write(term.second, dice, tag, group)}"
        case Decimal():
            return str(term)


def first_pool(term: Term) -> Pool | None:
    """Return the pool that is thrown first, leaving aside those of which only some count."""
    match term:
        case Pool():
            return term
        case Chain():
            parts = [term.first, *(other for _sign, other in term.rest)]
            return next(filter(None, map(first_pool, parts)), None)
        case Negated(inner) | Bracketed(inner) | Tagged(inner) | Versus(inner) | VersusEach(inner):
            return first_pool(inner)
    return None


@dataclass(slots=True)
class Band:
    """The words for some totals, such as "7–9 weak hit". With neither end, it is the "else"."""

    words: str
    low: int = -LARGEST_TOTAL
    high: int = LARGEST_TOTAL
    critical: bool = False
    """It comes with two sixes, whatever the total."""

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high

    @property
    def totals(self) -> str:
        if self.critical:
            return "6, 6"
        if self.low == -LARGEST_TOTAL:
            return "" if self.high == LARGEST_TOTAL else f"≤ {self.high}"
        if self.high == LARGEST_TOTAL:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(slots=True)
class Roll:
    """Everything that was asked for."""

    term: Term
    repeats: int = 1
    target: Comparison | None = None
    label: str = ""
    bands: Sequence[Band] = ()
    sight: Sight = "public"
    perhaps: Sight = "public"
    """What a word in its label would ask for, if it was not meant as a label."""
    notes: Sequence[str] = field(default=(), compare=False)
    """What to type instead, where another dice bot would have read it another way."""

    def band(self, total: int, critical: bool = False) -> Band | None:
        """Return the band that came. Of two that fit, as 10+ and 12+ can, it is the narrower."""
        fitting = [band for band in self.bands if (critical if band.critical else total in band)]
        return min(fitting, key=lambda b: (not b.critical, b.high - b.low), default=None)

    def echo(self, tag: Callable[[str], str] = " [{}]".format) -> str:
        """Write the roll without its label. `tag` writes each tag, with the space before it."""
        text = write(self.term, str, tag)
        if self.repeats > 1:
            text = f"{self.repeats}#{text}"
        if self.target:
            text += f" {self.target.sign} {self.target.number}"
        return text
