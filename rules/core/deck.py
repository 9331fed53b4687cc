"""The decks in play at a table, and the draws that have been made there."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Id, Model, Person, ensure
from rules.core.shelf import Shelved
from rules.core.story import Text
from rules.core.turn import Dice

MOST_DECKS = 50
MOST_AT_ONCE = 20


class Deck(Model):
    """A deck in play.

    It has no order: each card is picked as it is drawn, so no export or undo shows the next.
    """

    name: Text
    cards: Shelved[Annotated[list[Text], Field(min_length=1)]]
    """The table's own copy, which outlasts the file that it came from."""
    drawn: list[int] = Field(default_factory=list)
    """The positions in `cards` of those that are out."""
    unknown: int = Field(default=0, ge=0)
    """How many more are out, in secret draws that an export did not carry."""
    shuffles: int = Field(default=0, ge=0)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(len(set(self.drawn)) == len(self.drawn), "a card is drawn once")
        ensure(all(0 <= n < len(self.cards) for n in self.drawn), "a drawn card is in its deck")
        return self

    @property
    def left(self) -> int:
        return max(len(self.cards) - len(self.drawn) - self.unknown, 0)

    def draw(self, dice: Dice) -> int:
        """Take one of the cards that are left, and return its position."""
        out = set(self.drawn)
        left = [position for position in range(len(self.cards)) if position not in out]
        self.drawn.append(left[dice(len(left)) - 1])
        return self.drawn[-1]

    def shuffle(self) -> None:
        self.drawn, self.unknown = [], 0
        self.shuffles += 1

    def restock(self, cards: Sequence[str]) -> None:
        """Change to a corrected list. Cards that were drawn and are still in it stay out."""
        self._keep_out(self._out(), cards)

    def forget(self, cards: Sequence[str]) -> None:
        """Keep these cards out, but no longer know which they are."""
        self._keep_out(self._out() - Counter(cards), self.cards)
        self.unknown += len(cards)

    def _out(self) -> Counter[str]:
        return Counter(self.cards[position] for position in self.drawn)

    def _keep_out(self, out: Counter[str], cards: Sequence[str]) -> None:
        self.cards, self.drawn = list(cards), []
        for position, card in enumerate(cards):
            if out[card]:
                out[card] -= 1
                self.drawn.append(position)


class Drawn(Model):
    """An entry with its braces filled in."""

    text: Text
    total: int | None = None
    """What was rolled for it, from a table."""
    card: Text = ""
    """As it stands in its deck, from a deck."""


class Draw(Model):
    """One use of `/draw`. It belongs to the person who made it, whichever seat they hold later."""

    person: Person
    name: Text
    count: int = Field(ge=1, le=MOST_AT_ONCE)
    results: list[Drawn] = Field(max_length=MOST_AT_ONCE)
    """Empty if they were secret, and the game has come through an export since."""
    question: str = ""
    die: str = ""
    left: int | None = None
    """How many cards its deck had left, if it is from a deck."""
    shuffles: int = 0
    secret: bool = False


Draws = dict[Id, Draw]
