"""Drawing from tables and decks, and filling in the braces of what comes up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from rules.core import Dice, Phrase, Refusal, _, fold, joined
from rules.core.deck import MOST_DECKS, Deck, Drawn
from rules.dice import roll
from rules.oracles.braces import BRACES, DEEPEST, MOST_BRACES, roll_in, too_deep, too_much
from rules.oracles.tables import RandomTable, Tables

LONGEST_DRAW = 4000


@runtime_checkable
class HasTables(Protocol):
    """A game's state that brings tables and decks of its own, for `/draw` to offer."""

    def random_tables(self) -> Tables: ...


@dataclass
class Drawer:
    """Draws from `tables`. In a move, make it with `turn.die` and `game.decks`."""

    tables: Tables
    dice: Dice
    decks: dict[str, Deck] = field(default_factory=dict)
    other: Callable[[str], str | None] = lambda braced: None
    """Fills braces that a game gives its own meaning, or returns None. It is asked first."""
    _path: list[str] = field(default_factory=list, init=False)
    _filled: int = field(default=0, init=False)

    def draw(self, table: RandomTable) -> Drawn:
        if not table.deck:
            total = table.roll(self.dice)
            return Drawn(text=self.fill(table.row(total).text, table.name), total=total)
        deck = self.deck(table)
        if not deck.left:
            return Drawn(text=_("(no cards are left in {deck})", deck=table.name))
        card = deck.cards[deck.draw(self.dice)]
        return Drawn(text=self.fill(card, table.name), card=card)

    def deck(self, table: RandomTable) -> Deck:
        """Return the deck in play that was made from a table, making it if there is none."""
        key = fold(table.name)
        if key not in self.decks:
            if len(self.decks) >= MOST_DECKS:
                raise Refusal(_("A game can have up to {most} decks in play.", most=MOST_DECKS))
            self.decks[key] = Deck(name=table.name, cards=[*table.entries])
        return self.decks[key]

    def fill(self, text: str, source: str = "") -> str:
        """Replace each pair of braces. One that means nothing stays as it was written."""
        if "{" not in text:
            return text
        if isinstance(text, Phrase):  # Its own braces are slots, so ours can only be in those.
            args = {
                k: self.fill(v, source) if isinstance(v, str) else v for k, v in text.args.items()
            }
            return Phrase(text.template, args, text.plural, text.context)
        if not self._path:
            self._filled = 0
        self._path.append(source)
        try:
            pieces = BRACES.split(text)
            pieces[1::2] = map(self._meaning, pieces[1::2])
        finally:
            self._path.pop()
        return _in_a_row(pieces)

    def _meaning(self, braced: str) -> str:
        # Tables are checked when they are added, but those of two sources can still meet badly.
        self._filled += 1
        if self._filled > 2 * MOST_BRACES:
            raise Refusal(too_much(self._path[0] or braced))
        if (meaning := self.other(braced)) is not None:
            return meaning
        if table := self.tables.get(fold(braced)):
            if len(self._path) > DEEPEST + 1:
                raise Refusal(too_deep(self._path[0] or braced))
            return self.draw(table).text
        if parsed := roll_in(braced):
            return ", ".join(map(str, roll(parsed, self.dice).totals))
        return f"{{{braced}}}"


def _in_a_row(pieces: Sequence[str]) -> str:
    text = "".join(pieces)
    if len(text) > LONGEST_DRAW:
        return text[: LONGEST_DRAW - 1] + "…"
    return joined(pieces, "") if any(isinstance(piece, Phrase) for piece in pieces) else text
