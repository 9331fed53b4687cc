"""White dice and black dice, and what a roll of them scores."""

from collections import Counter
from fractions import Fraction
from typing import Literal

from pydantic import Field

from rules.core import Die, Model, Turn, _, listed, pgettext
from rules.fiasco.playset import SIDES

Colour = Literal["white", "black"]
COLOURS: tuple[Colour, Colour] = ("white", "black")
MOST_OF_A_COLOUR = 10

Score = int
"""The white sum less the black: 17 is "17 white", and -2 is "2 black"."""


class Hand(Model):
    """Dice that are not rolled: those that a player holds, or the pile."""

    white: int = Field(default=0, ge=0, le=MOST_OF_A_COLOUR)
    black: int = Field(default=0, ge=0, le=MOST_OF_A_COLOUR)

    def __len__(self) -> int:
        return self.white + self.black

    def count(self, colour: Colour) -> int:
        return self.white if colour == "white" else self.black

    def add(self, colour: Colour, dice: int = 1) -> None:
        setattr(self, colour, self.count(colour) + dice)

    def roll(self, turn: Turn) -> "RolledHand":
        return RolledHand(white=turn.roll(self.white), black=turn.roll(self.black))

    def odds(self) -> dict[Score, Fraction]:
        """Return the exact chance of each score."""
        ways = Counter({0: 1})
        for sign in [1] * self.white + [-1] * self.black:
            before, ways = ways, Counter()
            for score, count in before.items():
                for face in range(1, SIDES + 1):
                    ways[score + sign * face] += count
        return {score: Fraction(count, ways.total()) for score, count in ways.items()}


class RolledHand(Model):
    """Dice lying on the table, as the faces that they show."""

    white: list[Die] = Field(default_factory=list, max_length=MOST_OF_A_COLOUR)
    black: list[Die] = Field(default_factory=list, max_length=MOST_OF_A_COLOUR)

    @property
    def faces(self) -> list[int]:
        return sorted(self.white + self.black)

    @property
    def score(self) -> Score:
        return sum(self.white) - sum(self.black)

    def came_from(self, hand: Hand, spent: int = 0) -> bool:
        return (
            len(self.white) <= hand.white
            and len(self.black) <= hand.black
            and len(self.faces) == len(hand) - spent
        )

    def spend(self, face: int) -> None:
        """Take away a die that shows this number. Its colour does not matter."""
        (self.white if face in self.white else self.black).remove(face)

    def describe(self) -> str:
        """Write it as in "white 1+3 and black 6"."""
        white, black = ("+".join(map(str, faces)) for faces in (self.white, self.black))
        sums = [white and _("white {sum}", sum=white), black and _("black {sum}", sum=black)]
        return listed([each for each in sums if each]) or _("no dice")


def score_name(score: Score) -> str:
    if score > 0:
        return pgettext("a score", "{n} white", n=score)
    return pgettext("a score", "{n} black", n=-score) if score else pgettext("a score", "zero")
