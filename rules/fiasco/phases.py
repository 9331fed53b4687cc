"""The parts of a game, in order, each with what the table must remember while it lasts."""

from collections.abc import Set
from typing import Annotated, Literal

from pydantic import Field

from rules.core import Model, Person, Seat, Turn
from rules.fiasco.dice import COLOURS, MOST_OF_A_COLOUR, Colour, RolledHand

FEWEST_PLAYERS = 3
MOST_PLAYERS = 5
LONGEST_LINE = 300

Stance = Literal["establish", "resolve"]
Sentence = Annotated[str, Field(min_length=1, max_length=LONGEST_LINE)]
Sentences = Annotated[list[Sentence], Field(max_length=MOST_OF_A_COLOUR)]


class Lobby(Model):
    """Players are gathering."""

    kind: Literal["lobby"] = "lobby"
    first: Seat | None = None


class Setup(Model):
    """Players take turns to spend the rolled pile on Relationships and Details."""

    kind: Literal["setup"] = "setup"
    pile: RolledHand
    slot: int | None = None
    """Where in the web this turn's die will go, once its player has said."""


class Swap(Model):
    """The one card that a player traded in."""

    person: Person
    slot: int = Field(ge=0)


class Naming(Model):
    """Players work out who they are."""

    kind: Literal["naming"] = "naming"
    dealt: bool = False
    """The Setup was dealt, so each player may swap one card."""
    swaps: dict[Seat, Swap] = Field(default_factory=dict, max_length=MOST_PLAYERS)


class Reactions(Model):
    """The reactions known to be on a scene's card, so that none is counted twice."""

    message: int = Field(default=0, ge=0, lt=2**64)
    by: dict[Seat, Annotated[list[Colour], Field(max_length=len(COLOURS))]] = Field(
        default_factory=dict, max_length=MOST_PLAYERS
    )

    def of(self, seat: Seat, message: int) -> set[Colour]:
        return set(self.by.get(seat, [])) if message == self.message else set()

    def note(self, seat: Seat, message: int, colours: Set[Colour]) -> None:
        if message != self.message:  # the card was posted again, without its reactions
            self.message, self.by = message, {}
        self.by[seat] = sorted(colours)


class Scene(Model):
    """One character has the spotlight."""

    kind: Literal["scene"] = "scene"
    stance: Stance | None = None
    votes: dict[Seat, Colour] = Field(default_factory=dict, max_length=MOST_PLAYERS - 1)
    reactions: Reactions = Field(default_factory=Reactions)
    outcome: Colour | None = None
    stand_in: Seat | None = None
    """Who last moved for a spotlight player who is away."""
    stand_in_person: Person | None = None

    def note_stand_in(self, turn: Turn, seat: Seat) -> None:
        self.stand_in, self.stand_in_person = seat, turn.roster.person(seat)

    @property
    def undecided(self) -> bool:
        return self.stance is not None and self.outcome is None

    @property
    def leading(self) -> Colour | None:
        white, black = self.count("white"), self.count("black")
        return None if white == black else "white" if white > black else "black"

    @property
    def jammed(self) -> bool:
        return bool(self.votes) and self.leading is None

    def count(self, colour: Colour) -> int:
        return list(self.votes.values()).count(colour)

    def tally(self, voters: int) -> None:
        """Let a majority of the voters take the die."""
        if self.leading and 2 * self.count(self.leading) > voters:
            self.outcome = self.leading


class Throw(Model):
    """A player's own dice, rolled by them or, if they are away, by someone else."""

    dice: RolledHand
    by: Seat
    by_person: Person | None = None
    person: Person | None = None
    """Whose dice they were."""


class Scoring(Model):
    """Each player rolls the dice that they hold."""

    throws: dict[Seat, Throw] = Field(default_factory=dict, max_length=MOST_PLAYERS)


class TiltRoll(Scoring):
    """The scores decide who chooses the Tilt."""

    kind: Literal["tilt roll"] = "tilt roll"


class Tilt(Model):
    """Two players spend four dice of the rolled pile on the Tilt."""

    kind: Literal["tilt"] = "tilt"
    white: Seat
    black: Seat
    pile: RolledHand


class Break(Model):
    """The table rests between the acts."""

    kind: Literal["break"] = "break"


class Aftermath(Scoring):
    """The scores decide each character's fate."""

    kind: Literal["aftermath"] = "aftermath"


class Montage(Scoring):
    """Each player tells a line for each of their dice."""

    kind: Literal["montage"] = "montage"
    lines: dict[Seat, Sentences] = Field(default_factory=dict, max_length=MOST_PLAYERS)
    tellers: dict[Seat, Person] = Field(default_factory=dict, max_length=MOST_PLAYERS)

    def teller(self, seat: Seat) -> Person:
        return self.tellers.get(seat, seat)

    def forget(self, person: Person) -> None:
        self.lines = {s: told for s, told in self.lines.items() if self.teller(s) != person}


class TheEnd(Model):
    """The story is told."""

    kind: Literal["end"] = "end"


Phase = Annotated[
    Lobby | Setup | Naming | Scene | TiltRoll | Tilt | Break | Aftermath | Montage | TheEnd,
    Field(discriminator="kind"),
]
