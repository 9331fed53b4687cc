"""One player's move: who makes it, the dice it may roll, and what it adds to the story."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rules.core.model import Id, Person, Seat
from rules.core.roster import Roster
from rules.core.story import Line, Part, Refusal, Style, Words

T = TypeVar("T")

Dice = Callable[[int], int]
"""Rolls one die with the given number of sides."""


@dataclass
class Turn:
    """A rule is a function of a game and a turn. It changes the game, or raises a Refusal."""

    seat: Seat
    roster: Roster
    dice: Dice
    moderator: bool = False
    last_id: int = 0

    said: list[Line] = field(default_factory=list)
    story: list[Line] = field(default_factory=list)
    rolled: bool = False
    final: bool = False
    """Set by a rule whose move can never be undone."""
    passes: bool = False
    """Set by a rule that hands a card to someone who has no reason to be watching it."""
    ends: bool = False
    """Set by a rule whose move ends the game."""
    undoable: bool = True
    """Cleared by a rule whose move is no step for undo, which then goes to the move before."""
    deed: Line | None = None
    """What the move was, if it says and records nothing. See `describe`."""

    @property
    def person(self) -> Person:
        """The mover, whichever seats they hold later."""
        return self.roster.person(self.seat)

    @property
    def gm(self) -> Seat:
        return self.roster.gm

    @property
    def by_gm(self) -> bool:
        return self.seat == self.gm

    def plays(self, *seats: Seat) -> bool:
        """Tell whether the mover has one of these seats, or left it empty to take over another.

        Undo can bring a character back to such a seat, and it is still theirs.
        """
        return self.person in map(self.roster.person, seats)

    def require(self, *seats: Seat, refusal: str) -> None:
        """Refuse the move unless it comes from one of these seats."""
        if not self.plays(*seats):
            raise Refusal(refusal)

    def new_id(self) -> Id:
        self.last_id += 1
        return self.last_id

    def die(self, sides: int) -> int:
        """Roll one die. Unlike `dice`, this notes that the move has rolled."""
        self.rolled = True
        return self.dice(sides)

    def roll(self, count: int, sides: int = 6) -> list[int]:
        self.rolled = True
        return [self.dice(sides) for _ in range(count)]

    def pick(self, choices: Sequence[T]) -> T:
        """Choose at random."""
        return choices[self.roll(1, len(choices))[0] - 1]

    def words(self, text: str) -> Words:
        """Mark text as the mover's own, so that it is erased with them."""
        return Words.by(self.person, text)

    def describe(self, *parts: Part) -> None:
        """Say what the move was, for undo to quote. Nobody is told now."""
        self.deed = self._line(parts, "paragraph")

    def say(self, *parts: Part, style: Style = "paragraph") -> None:
        """Say what happened, for when no card shows it: after a command, or as a card leaves."""
        self.said.append(self._line(parts, style))

    def record(self, *parts: Part, style: Style = "paragraph") -> None:
        """Add a line to the recap. It is public, so never a secret."""
        self.story.append(self._line(parts, style))

    def tell(self, *parts: Part, style: Style = "paragraph") -> None:
        """Both say and record."""
        self.say(*parts, style=style)
        self.record(*parts, style=style)

    def _line(self, parts: Sequence[Part], style: Style) -> Line:
        line = Line(parts=list(parts), style=style)
        line.sign(self.roster.person)
        return line
