"""What a Fireside table is made of: characters, monsters, rolls and a premise."""

from functools import partial
from operator import is_, not_
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.core import (
    Die,
    Id,
    Model,
    Part,
    Person,
    Phrase,
    Seat,
    ensure,
)
from rules.fireside.outcomes import (
    Outcome,
    Risk,
    Strength,
    dice_to_roll,
    die_read,
    outcome_of,
)
from rules.oracles import Track

OVERSTRESS = 5
STRESS = Track(high=99)
TALENTS = 3
MOST_MONSTERS = 20
SCARS_KEPT = 50
DEPARTED_KEPT = 100
LONGEST_NAME = 60
LONGEST_TRAIT = 200
LONGEST_TEXT = 500
LONGEST_PREMISE = 300

Bonus = Literal["talent", "item", "push"]
Means = Literal["talent", "item"]
PledgeKind = Literal["aid", "interference"]
Factor = Bonus | PledgeKind

Called = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Trait = Annotated[str, Field(max_length=LONGEST_TRAIT)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Stress = Annotated[int, Field(ge=STRESS.low, le=STRESS.high)]

# Twenty results are saved with every move, so what is empty in them is left out.
_IF_ANY = Field(exclude_if=not_)
Flag = Annotated[bool, _IF_ANY]
Author = Annotated[Person | None, Field(exclude_if=partial(is_, None))]


class Sheet(Model):
    """What a player writes about their character."""

    name: Called
    role: Trait = ""
    talents: list[Trait] = Field(default=[], max_length=TALENTS)
    flaw: Trait = ""
    something: Trait = ""


class Character(Model):
    """Until there is a sheet, they go by their player's name."""

    sheet: Sheet | None = None
    stress: Stress = 0
    """It can pass the limit, so that waiving a point gives back just that point."""
    overstress: Id | None = None
    scars: list[Text] = Field(default=[], max_length=SCARS_KEPT)
    scar_authors: list[Person] = Field(default_factory=list, max_length=SCARS_KEPT)
    """Who told each scar: the player of the day, or the GM."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(
            (self.stress >= OVERSTRESS) == bool(self.overstress),
            f"a character is overstressed at {OVERSTRESS} stress, and only then",
        )
        return self

    def scar(self, text: str, author: Person) -> None:
        self.scars = [*self.scars, text][-SCARS_KEPT:]
        self.scar_authors = [*self.scar_authors, author][-SCARS_KEPT:]

    def forget(self, person: Person) -> None:
        for place in range(-min(len(self.scars), len(self.scar_authors)), 0):
            if self.scar_authors[place] == person:
                del self.scars[place], self.scar_authors[place]


class Monster(Model):
    """A monster; or with no limit, a danger such as a trap."""

    name: Called
    strength: Strength
    limit: Stress
    stress: Stress = 0
    dismissed: bool = False

    @property
    def beaten(self) -> bool:
        return 0 < self.limit <= self.stress


class Deed(Model):
    """Something that a seat's character does, in the words of one person."""

    seat: Seat
    by: Author = None

    @property
    def author(self) -> Person:
        return self.seat if self.by is None else self.by


class Pledge(Deed):
    """A promise to aid or interfere, paid for when the dice fall."""

    how: Text = ""


class Used(Model):
    """The talent or item that an action uses, and who named it."""

    by: Person
    text: Trait


class Action(Deed):
    """Something that a character tries, before the dice fall."""

    what: Text
    risk: Risk
    against: Id | None
    attack: bool
    bonuses: Annotated[list[Bonus], _IF_ANY] = Field(default_factory=list, max_length=3)
    using: Annotated[dict[Means, Used], _IF_ANY] = Field(default_factory=dict)
    pledges: Annotated[dict[PledgeKind, Pledge], _IF_ANY] = Field(default_factory=dict)
    struck: Annotated[list[Factor | Literal["attack", "against"]], _IF_ANY] = Field(
        default_factory=list, max_length=7
    )
    """What the GM has ruled on. It stays on the card, but the players cannot change it."""
    fallen: Annotated[Id | None, _IF_ANY] = None
    """The opposition that it lost, until someone picks another. It returns if that does."""
    peaceful: Flag = False
    """It was no attack when last it faced a monster, so it is none on the next."""

    def claimed(self) -> list[Factor]:
        return [*dict.fromkeys(self.bonuses), *self.pledges]

    def counted(self) -> list[Factor]:
        return [factor for factor in self.claimed() if factor not in self.struck]

    def pool(self) -> int:
        counted = {*self.bonuses, *self.pledges}.difference(self.struck)
        return 1 + len(counted - {"interference"}) - ("interference" in counted)

    def payers(self) -> list[Seat]:
        """Return who owes a point of stress when the dice fall."""
        pushing = [self.seat] if "push" in self.counted() else []
        return pushing + [p.seat for kind, p in self.pledges.items() if kind not in self.struck]

    def seats(self) -> list[Seat]:
        return [self.seat, *(pledge.seat for pledge in self.pledges.values())]

    def forget(self, person: Person) -> None:
        if self.author == person:
            self.what = ""
        self.using = {means: used for means, used in self.using.items() if used.by != person}
        for pledge in self.pledges.values():
            if pledge.author == person:
                pledge.how = ""


class Result(Model):
    """An action, once rolled."""

    action: Action
    dice: list[Die]
    stress: Stress
    """What the outcome itself cost the roller."""
    damage: Stress
    totals: dict[Seat, Stress]
    """The stress that everyone it touched was left with."""
    cast: dict[Seat, tuple[Person, Called | Literal[""]]] = Field(default_factory=dict)
    """Who was in each of those seats when the dice fell, and as which character."""
    monster_total: Annotated[Stress, _IF_ANY] = 0
    continued: Flag = False
    closed: Flag = False
    """The roller has recovered or been overstressed since, so this stress is no longer on them."""
    healed: Flag = False
    """The same for the monster and its damage."""
    assumed: Flag = False
    """It counted as an attack though nobody was asked."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(len(self.dice) == dice_to_roll(self.action.pool()), "a roll has its pool's dice")
        return self

    @property
    def die(self) -> int:
        return die_read(self.action.pool(), self.dice)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.die)

    def played(self, seat: Seat) -> tuple[Person, str]:
        return self.cast.get(seat, (seat, ""))

    def forget(self, person: Person) -> None:
        self.action.forget(person)
        self.cast = {s: (p, "" if p == person else name) for s, (p, name) in self.cast.items()}


def _passage(part: Part) -> Part:
    ours = isinstance(part, Phrase) and not (part.args or part.plural)
    short = (ours or type(part) is str) and len(str(part)) <= LONGEST_PREMISE
    ensure(short, "a premise is short text")
    return part


Passage = Annotated[str, *get_args(Part)[1:], AfterValidator(_passage)]
"""A phrase from our tables, or what the GM typed."""


class Premise(Model):
    """What the story starts from. Like a monster, it is set up for everyone."""

    tone: str = Field(default="", max_length=LONGEST_NAME)
    place: Passage = ""
    trouble: Passage = ""
    villain: Called | Literal[""] = ""
    strength: Strength = "average"
    motive: Passage = ""
    opening: Passage = ""
