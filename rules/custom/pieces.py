"""What play is made of: characters, rolls, results and the round of turns."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core import Id, Model, Name, Person, Seat, Turn, ensure
from rules.core.shelf import Shelved
from rules.core.story import Text
from rules.custom.definition import (
    MOST_EXTRAS,
    MOST_FIELDS,
    MOST_LIMITS,
    MOST_OPENING,
    Frozen,
    GameRoll,
    Label,
    Meddling,
    Notation,
    Number,
    SheetField,
    Short,
    Title,
)

LONGEST_NAME = 60
LONGEST_TEXT = 2000
MOST_ADDED = 30
MOST_SAVED = 50
MOST_CHANGES = 4
"""Typed after a roll's name, as in "hold fast +1"."""
MOST_FACES = 1000
"""A result with more dice than this keeps only its totals."""

Written = tuple[str, Annotated[str, Field(max_length=LONGEST_TEXT)]]


class Character(Model):
    """A sheet's values, by their fields' keys. Without a name, it goes by its player's."""

    name: str = Field(default="", max_length=LONGEST_NAME)
    texts: Shelved[Annotated[list[Written], Field(max_length=MOST_FIELDS)]] = []
    numbers: dict[str, Number] = Field(default={}, max_length=MOST_FIELDS + MOST_ADDED)
    """Only those that have been set. The rest are where they start."""
    added: Shelved[Annotated[list[SheetField], Field(max_length=MOST_ADDED)]] = []
    """Numbers and tracks of their own, in a game that defines no sheet."""


class SavedRoll(Frozen):
    """Plain notation that someone has saved for the whole table."""

    roll: GameRoll
    by: Person


class Pledge(Model):
    """Someone's aid or interference."""

    kind: Meddling
    seat: Seat
    who: Name
    how: Short = ""


class Attempt(Model):
    """A roll before its dice fall."""

    seat: Seat
    by: Person
    """Who opened it, and so wrote `what`."""
    what: Short = ""
    roll: Title = ""
    """The name of the game's roll, or of the saved one, once it is known."""
    dice: Notation = ""
    """Plain notation, if it is not one of the game's rolls."""
    changes: list[Label] = Field(default=[], max_length=MOST_CHANGES)
    stats: dict[int, str] = {}
    """The key of the stat chosen for each pair of braces, if not its first."""
    extras: list[Label] = Field(default=[], max_length=MOST_EXTRAS)
    pledges: list[Pledge] = Field(default=[], max_length=2)


class NumberChange(Model):
    """A number before and after an outcome. The two are equal if it was at the end of its range."""

    field: SheetField
    was: Number
    now: Number


class Result(Model):
    """All that a result's card shows, so that no later change to the game alters it."""

    seat: Seat
    roller: Name
    by: Person
    saved_by: Person | None = None
    """Who wrote its name and dice, if it is a roll that was saved for the table."""
    what: Short = ""
    roll: Title = ""
    dice: str = Field(max_length=2000)
    """With the roller's numbers in it."""
    changes: list[Label] = Field(default=[], max_length=MOST_CHANGES + MOST_EXTRAS + 2)
    faces: list[int] = Field(default=[], max_length=MOST_FACES)
    summary: Text
    factors: list[Short] = Field(default=[], max_length=MOST_FIELDS + MOST_ADDED + MOST_EXTRAS)
    """The stats and extras that counted."""
    pledges: list[Pledge] = Field(default=[], max_length=2)
    words: Text = ""
    moved: list[NumberChange] = Field(default=[], max_length=MOST_FIELDS)
    limits: list[Text] = Field(default=[], max_length=MOST_LIMITS)


class Round(Model):
    """Where a game with turns has got to."""

    card: Id
    stage: Literal["gathering", "opening", "turns", "last"] = "gathering"
    circle: list[Seat] = []
    away: list[Seat] = []
    """Those in the circle whose turns are skipped until they join again."""
    texts: list[Text] = Field(default=[], max_length=MOST_OPENING)
    """The opening cards read so far, or the one card that is to be answered."""
    recorded: bool = False
    """Whether the card in hand is in the story yet. One that is passed over never is."""
    holder: Seat | None = None
    """Whose turn it is: nobody's outside the turns, or while everyone is away."""
    done: list[Seat] = []
    """Who has passed this card on; or, for the last card, answered it."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(len(set(self.circle)) == len(self.circle), "a player has one place in the circle")
        ensure(self.holder is None or self.holder in self.present, "the turn is a player's")
        ensure(self.texts or self.stage == "gathering", "a card has words")
        return self

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.circle if seat not in self.away]

    @property
    def awaited(self) -> list[Seat]:
        if self.stage == "last":
            return [seat for seat in self.present if seat not in self.done]
        return [] if self.holder is None else [self.holder]

    def after(self, seat: Seat) -> list[Seat]:
        """List the others who are present, in turn from this seat."""
        place = self.circle.index(seat)
        others = self.circle[place + 1 :] + self.circle[:place]
        return [other for other in others if other not in self.away]

    def record_card(self, turn: Turn) -> None:
        if not self.recorded:
            turn.record(self.texts[0], style="caption")
        self.recorded = True

    def bring_in(self, seat: Seat) -> None:
        self.away = [other for other in self.away if other != seat]
        if seat not in self.circle:
            self.circle.append(seat)
        if self.stage == "turns" and self.holder is None:
            self.holder = seat

    def send_away(self, seat: Seat) -> None:
        if self.holder == seat:
            self.holder = next(iter(self.after(seat)), None)
        self.away.append(seat)

    def remove(self, seat: Seat) -> None:
        self.send_away(seat)
        for seats in self.circle, self.away, self.done:
            seats[:] = [other for other in seats if other != seat]
