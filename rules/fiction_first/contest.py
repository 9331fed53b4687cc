"""A contest: two sides, what each wants, and the advantages that each argues."""

import itertools
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core import (
    Die,
    Model,
    Name,
    Part,
    Person,
    Seat,
    Words,
    _,
    ensure,
    fold,
    joined,
    option_key,
)
from rules.fiction_first.arguments import LONGEST_ADVANTAGE, argument_of
from rules.fiction_first.character import (
    LONGEST_FACT,
    LONGEST_LABEL,
    LONGEST_NAME,
    Fact,
    SheetEntry,
    labelled,
)
from rules.fiction_first.text import one_line

LONGEST_OUTCOME = 300
MOST_ADVANTAGES = 10
MOST_ALLIES = 10
MOST_TICKED = 3
"""How many facts a character can tick with no argument made."""
TOO_BIG = 5
"""With this many advantages on one side, a contest is probably several smaller ones."""

SURVIVAL_INSTINCT = _("Survival instinct")


class Advantage(Model):
    """+1 for a side, kept as it was written: `argument, because evidence (explanation)`."""

    by: Person
    """Who wrote it, or whose sheet it is from."""
    cowriters: tuple[Person, ...] = ()
    """Who else wrote part of it, if it is from the notebook."""
    source: Literal["typed", "sheet", "instinct"]
    text: Annotated[str, one_line(LONGEST_FACT)]
    label: Annotated[str, one_line(LONGEST_LABEL, blank=True)] = ""
    """The label of the fact, if it was picked from a sheet."""
    struck: bool = False
    seat: Seat | None = None
    """The ally who brings it, or whose weakness it is. The side's own has none."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(bool(self.label) == (self.source == "sheet"), "only a fact has a label")
        ensure(self.label or len(self.text) <= LONGEST_ADVANTAGE, "an advantage fits its form")
        ensure(self.source != "instinct" or self.text == SURVIVAL_INSTINCT, "instinct is wordless")
        return self

    @classmethod
    def of_fact(cls, person: Person, fact: Fact) -> Self:
        by = fact.by if isinstance(fact, SheetEntry) and fact.by is not None else person
        return cls(by=by, source="sheet", label=fact.label, text=fact.text)

    @classmethod
    def of_instinct(cls, person: Person) -> Self:
        return cls(by=person, source="instinct", text=SURVIVAL_INSTINCT.template)

    def written_by(self, person: Person) -> bool:
        return person in (self.by, *self.cowriters)

    @property
    def argument(self) -> str:
        return argument_of(self.text).claim

    @property
    def key(self) -> str:
        """The same for any two advantages that make the same argument."""
        return option_key(self.argument)

    @property
    def line(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    @property
    def words(self) -> Part:
        """Its line, for showing."""
        if self.source == "instinct":
            return SURVIVAL_INSTINCT
        words = Words.by(self.by, self.text, self.cowriters)
        return labelled(self.label, words) if self.label else words

    def repeats(self, other: "Advantage") -> bool:
        """Tell whether two make one argument. "A spell (fire)" and "A spell (sleep)" do not."""
        ours, theirs = argument_of(self.text), argument_of(other.text)
        told_apart = ours.aside and theirs.aside and fold(ours.aside) != fold(theirs.aside)
        return fold(ours.claim) == fold(theirs.claim) and not told_apart


class Ally(Model):
    """A character who has joined a side, to share its outcome."""

    seat: Seat
    name: Annotated[str, one_line(LONGEST_NAME, blank=True)] = ""
    person: Person | None = None
    """With the name, who they were when the dice fell."""

    @property
    def who(self) -> Name:
        return Name(seat=self.seat, character=self.name, person=self.person)


class Side(Model):
    """One side of a contest."""

    seat: Seat | None = None
    """Whose character it is. The GM, whoever that is by then, runs a side with no seat."""
    name: Annotated[str, one_line(LONGEST_NAME, blank=True)] = ""
    """What the GM calls it; for a character, the name that they had when the dice fell."""
    environment: bool = False
    outcome: Annotated[str, one_line(LONGEST_OUTCOME, blank=True)] = ""
    by: Person
    """Who wrote the outcome."""
    named_by: Person | None = None
    """Who wrote the name, if that was someone else."""
    conamers: tuple[Person, ...] = ()
    """Who else wrote part of the name, if it is from the notebook."""
    person: Person | None = None
    """Who played the character when the dice fell."""
    allies: list[Ally] = Field(default_factory=list, max_length=MOST_ALLIES)
    advantages: list[Advantage] = Field(default_factory=list, max_length=MOST_ADVANTAGES + 1)
    ready: bool = False
    stalled: bool = False
    """The GM rolled for it."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        # Not by `repeats`, since a new word for "because" would then make saves unreadable.
        texts = {advantage.text for advantage in self.advantages}
        ensure(len(texts) == len(self.advantages), "an argument counts once a side")
        ensure(self.argued <= MOST_ADVANTAGES, f"a side has at most {MOST_ADVANTAGES} advantages")
        ensure(self.outcome or not self.ready, "a side says what it wants before it rolls")
        ensure(self.ready or not self.stalled, "a side that the GM rolled for is ready")
        ensure(self.seat is None or not self.environment, "a character is not the environment")
        ensure(self.seat is not None or self.name or not self.outcome, "an opposition has a name")
        return self

    @property
    def standing(self) -> list[Advantage]:
        return [advantage for advantage in self.advantages if not advantage.struck]

    @property
    def struck(self) -> list[Advantage]:
        return [advantage for advantage in self.advantages if advantage.struck]

    @property
    def bonus(self) -> int:
        return len(self.standing)

    @property
    def argued(self) -> int:
        """How many advantages count toward the limit: struck ones do, and instinct does not."""
        return sum(advantage.source != "instinct" for advantage in self.advantages)

    @property
    def namer(self) -> Person:
        return self.by if self.named_by is None else self.named_by

    @property
    def seats(self) -> list[Seat]:
        """Its own character's seat, if it has one, then its allies'."""
        return [*([] if self.seat is None else [self.seat]), *(ally.seat for ally in self.allies)]

    def ally(self, seat: Seat | None) -> Ally | None:
        return next((ally for ally in self.allies if ally.seat == seat), None)

    def brought_by(self, ally: Seat | None) -> list[Advantage]:
        """Return the standing advantages of an ally, or with None those of the side itself."""
        if ally is None:
            return [each for each in self.standing if not self.ally(each.seat)]
        return [each for each in self.standing if each.seat == ally]

    def typed_by(self, ally: Seat | None) -> str:
        return "\n".join(each.text for each in self.brought_by(ally) if each.source == "typed")

    @property
    def typed(self) -> str:
        """The side's own standing advantages that were typed, one a line."""
        return self.typed_by(None)

    @property
    def instinct(self) -> bool:
        return any(advantage.source == "instinct" for advantage in self.standing)

    def bars(self, advantage: Advantage) -> bool:
        """Tell whether this argument has been struck, and so cannot return."""
        return any(each.repeats(advantage) for each in self.struck)

    def as_the_gm_wrote_it(self) -> "Side":
        """Return the opposition for the GM's form, which holds nothing of a player's side."""
        return self if self.seat is None else Side(by=self.by)

    def runner(self, gm: Seat) -> Seat:
        return gm if self.seat is None else self.seat

    def involves(self, person: Person) -> bool:
        """Tell whether it holds this person's name or words."""
        players = [self.person, *(ally.person for ally in self.allies)]
        argued = any(each.written_by(person) for each in self.advantages)
        return argued or person in (*players, self.by, self.namer, *self.conamers)

    def forget(self, person: Person) -> None:
        """Drop this person's words."""
        self.advantages = [each for each in self.advantages if not each.written_by(person)]
        if person in (self.by, self.namer, *self.conamers):
            self.name = self.outcome = ""
            self.ready = self.stalled = False
            self.named_by, self.conamers = None, ()


class Contest(Model):
    """A roll that is still being argued."""

    player: Side
    opposition: Side

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        ensure(self.player.seat is not None, "a contest is some player's")
        seats = self.seats
        ensure(len(seats) == len(set(seats)), "nobody opposes themselves, or joins twice")
        return self

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.player, self.opposition

    @property
    def seats(self) -> list[Seat]:
        return self.player.seats + self.opposition.seats

    def other(self, side: Side) -> Side:
        return self.opposition if side is self.player else self.player

    def side_of(self, seat: Seat) -> Side | None:
        return next((side for side in self.sides if side.seat == seat), None)

    def joined_by(self, seat: Seat) -> Side | None:
        return next((side for side in self.sides if side.ally(seat)), None)

    def bars(self, side: Side, advantage: Advantage) -> bool:
        """Tell whether an argument was struck on this side, or from its maker on the other."""
        return side.bars(advantage) or any(
            each.repeats(advantage)
            and each.source != "instinct"
            and (each.by == advantage.by or (each.seat is not None and each.seat == advantage.seat))
            for each in self.other(side).struck
        )

    def withdraw(self, seat: Seat) -> None:
        """Take an ally out, with all that stood for or against them."""
        for side in self.sides:
            side.allies = [ally for ally in side.allies if ally.seat != seat]
            side.advantages = [each for each in side.advantages if each.struck or each.seat != seat]

    def chance(self, side: Side) -> Fraction:
        """Return the chance that `side` wins. A tie is broken by bare dice, so it is worth half."""
        lead = side.bonus - self.other(side).bonus
        margins = [ours + lead - theirs for ours, theirs in itertools.product(range(6), repeat=2)]
        return Fraction(2 * sum(margin > 0 for margin in margins) + margins.count(0), 72)


class Result(Contest):
    """A contest whose dice have fallen."""

    dice: list[tuple[Die, Die]] = Field(min_length=1, max_length=100)
    """The player's die and the opposition's: first the roll, then any tie-breaks."""

    @model_validator(mode="after")
    def _decided(self) -> Self:
        *ties, last = self.totals
        ensure(all(a == b for a, b in ties), "only a tie is rolled again")
        ensure(last[0] != last[1], "a tie is rolled until it breaks")
        ensure(self.player.ready and self.opposition.ready, "both sides rolled")
        return self

    @property
    def totals(self) -> list[tuple[int, int]]:
        (ours, theirs), *tie_breaks = self.dice
        return [(ours + self.player.bonus, theirs + self.opposition.bonus), *tie_breaks]

    @property
    def tie_breaks(self) -> str:
        rolls = [_("{ours} to {theirs}", ours=a, theirs=b) for a, b in self.dice[1:]]
        if len(rolls) < 2:
            return joined(rolls)
        return _("{others}, then {last}", others=joined(rolls[:-1]), last=rolls[-1])

    @property
    def winner(self) -> Side:
        ours, theirs = self.totals[-1]
        return self.player if ours > theirs else self.opposition


class Opponent(Model):
    """Something that the GM has rolled for, remembered in case it returns."""

    name: Annotated[str, one_line(LONGEST_NAME)]
    by: Person
    cowriters: tuple[Person, ...] = ()
    environment: bool = False
    advantages: list[Advantage] = Field(default_factory=list, max_length=MOST_ADVANTAGES)
    """Newest first."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        own = (a.source == "typed" and a.seat is None and not a.struck for a in self.advantages)
        ensure(all(own), "only an opponent's own arguments are remembered")
        return self
