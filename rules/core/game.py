"""What a game's state must offer to get saving, undo, the recap, export and erasure."""

from abc import abstractmethod
from operator import not_
from typing import Any, ClassVar

from pydantic import Field

from rules.core.deck import MOST_DECKS, Deck, Draws
from rules.core.model import Id, Model, Seat
from rules.core.phrase import _
from rules.core.story import Line, Name
from rules.core.turn import Turn

MOST_AWAITED = 25


class Game(Model):
    """The whole state of one game. A move that is refused is discarded, changes and all."""

    key: ClassVar[str]
    """Names the game in saves, commands and buttons, for ever."""
    version: ClassVar[int] = 1
    gm_title: ClassVar[str] = _("GM")
    gm_plays: ClassVar[bool] = False
    """Whether the GM is just one of the players, so that the role goes with their seat."""
    takes_dice: ClassVar[bool] = False
    """Whether plain dice rolled at its table are the game's to roll, and so get a card."""

    decks: dict[str, Deck] = Field(default_factory=dict, max_length=MOST_DECKS, exclude_if=not_)
    """The decks that have been drawn from at this table, by their folded names."""
    draws: Draws = Field(default_factory=dict, exclude_if=not_)
    """The newest results of `/draw`, and those that are still secret. Each is one card."""
    awaited_posts: dict[Id, Seat] = Field(
        default_factory=dict, max_length=MOST_AWAITED, exclude_if=not_
    )
    """Whose post the table waits for, from `/table turn`. Each is one card."""

    @abstractmethod
    def cast(self) -> dict[Seat, str]:
        """Return each seat now in the game, with its character's name ("" if there is none yet)."""

    @abstractmethod
    def waiting(self) -> list[Id]:
        """Return the id of each thing in play that waits for someone. Each is one card."""

    @abstractmethod
    def forget(self, turn: Turn) -> None:
        """Drop the character in `turn.seat` and the words of `turn.person`, and stay playable."""

    def portraits(self) -> list[tuple[Name, str]]:
        """Return the recap's cast: every character there has been, with a few words on each."""
        return [(self.who(seat), "") for seat in self.cast()]

    def latest_results(self) -> list[Id]:
        """Return the settled cards that can still be ruled on, for an import to post again."""
        return []

    def opening(self) -> list[Line]:
        """Return what the recap and the book open with, such as a premise. Never a secret."""
        return []

    def unrecorded(self) -> list[Line]:
        """Return what players have told in public, and a later move is yet to record."""
        return []

    def release(self, seat: Seat) -> bool:
        """Free a player to take over another seat, unless they have a character to lose by it."""
        return seat not in self.cast()

    def welcome(self, seat: Seat) -> None:
        """Note that someone new has taken over a seat."""

    def is_away(self, seat: Seat) -> bool:
        """Tell whether the table has agreed to play on without a seat's player."""
        return False

    def close(self, turn: Turn) -> None:
        """Settle whatever must not outlast the table, when it is ended early."""

    def reopen(self, turn: Turn) -> None:
        """Make the game playable again as it is resumed, if its own rules had ended it."""

    @classmethod
    def upgrade(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a state saved at `version` into one of the next. Override on raising `version`."""
        raise ValueError(f"{cls.key} never had a format {version}")

    def roll_names(self) -> list[str]:
        """Return the game's own rolls, for `/roll` to suggest."""
        return []

    def knows_roll(self, typed: str) -> bool:
        """Tell whether text starts with one of those, or uses the roller's numbers."""
        return False

    def gm_heading(self) -> str:
        """Return the GM's title as it starts a line."""
        title = self.gm_title
        return title if title[0].isupper() else title[0].upper() + title[1:]

    def who(self, seat: Seat) -> Name:
        return Name(seat=seat, character=self.cast().get(seat, ""))
