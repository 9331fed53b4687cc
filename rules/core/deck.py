"""A deck in play at a table, which repeats nothing until it is shuffled."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Model, ensure
from rules.core.shelf import Shelved
from rules.core.story import Text
from rules.core.turn import Dice

MOST_DECKS = 50


class Deck(Model):
    """It has no order: each card is picked as it is drawn, so no export or undo shows the next."""

    name: Text
    cards: Shelved[Annotated[list[Text], Field(min_length=1)]]
    """The table's own copy, which outlasts the file that it came from."""
    drawn: list[int] = Field(default_factory=list)
    """The positions in `cards` of those that are out."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(len(set(self.drawn)) == len(self.drawn), "a card is drawn once")
        ensure(all(0 <= n < len(self.cards) for n in self.drawn), "a drawn card is in its deck")
        return self

    @property
    def left(self) -> int:
        return len(self.cards) - len(self.drawn)

    def draw(self, dice: Dice) -> int:
        """Take one of the cards that are left, and return its position."""
        out = set(self.drawn)
        left = [position for position in range(len(self.cards)) if position not in out]
        self.drawn.append(left[dice(len(left)) - 1])
        return self.drawn[-1]

    def shuffle(self) -> None:
        self.drawn = []

    def restock(self, cards: Sequence[str]) -> None:
        """Change to a corrected list. Cards that were drawn and are still in it stay out."""
        out = Counter(self.cards[position] for position in self.drawn)
        self.cards, self.drawn = list(cards), []
        for position, card in enumerate(cards):
            if out[card]:
                out[card] -= 1
                self.drawn.append(position)
