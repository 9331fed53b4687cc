"""Everything that a table remembers of a game from a file."""

from collections.abc import Mapping, Sized
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core import (
    Game,
    Id,
    Line,
    Name,
    Person,
    Refusal,
    Rolls,
    Seat,
    Turn,
    _,
    ensure,
    fold,
    joined,
    ngettext,
)
from rules.core.shelf import Shelved
from rules.core.story import Text
from rules.custom import calling
from rules.custom.definition import FREE_TEXT, MOST_OPENING, Definition, GameRoll, SheetField
from rules.custom.pieces import MOST_SAVED, Attempt, Character, Result, Round, SavedRoll
from rules.oracles import Drawer, Tables

LAST_CARD = _("How does it end for you?")
"""For a game whose file has none."""


class Custom(Game):
    """A table's own copy of its game's definition, and the state of play."""

    key = "custom"
    takes_dice = True

    definition: Shelved[Definition] = Definition()
    characters: dict[Seat, Character] = {}
    saved: Shelved[Annotated[list[SavedRoll], Field(max_length=MOST_SAVED)]] = []
    rolls: Rolls[Attempt, Result] = Rolls[Attempt, Result]()
    round: Round | None = None
    premise: Shelved[Annotated[list[Text], Field(max_length=MOST_OPENING)]] = []
    """The opening cards of a game with no turns, as they were drawn."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.round:
            ensure(self.definition.turns, "only a game with turns goes round the table")
            ensure(self.characters.keys() >= set(self.round.circle), "players are in the cast")
            card = self.round.card
            ensure(card not in self.rolls.open and card not in self.rolls.results, "ids differ")
        return self

    @property
    def gm_plays(self) -> bool:  # type: ignore[override]
        return self.definition.gm is None

    @property
    def gm_title(self) -> str:  # type: ignore[override]
        return _("host") if self.gm_plays else self.definition.gm or _("GM")

    def gm_heading(self) -> str:
        return _("Host") if self.gm_plays else super().gm_heading()

    # Characters

    def character(self, turn: Turn, seat: Seat) -> Character:
        """Return a seat's character, bringing it into the game if there is room."""
        if seat not in self.characters:
            runs = None if self.gm_plays else turn.gm
            if seat != runs:
                self.require_room(
                    self.round.present if self.round else self.characters.keys() - {runs}
                )
            self.characters[seat] = Character()
        return self.characters[seat]

    def require_room(self, playing: Sized) -> None:
        if (most := self.definition.most) and len(playing) >= most:
            raise Refusal(
                ngettext(
                    "This game is for {n} player, and it is taken. Start your own in a thread.",
                    "This game is for {n} players, and it is full. Start another in a thread.",
                    most,
                )
            )

    def fields(self, seat: Seat) -> Mapping[str, SheetField]:
        """Return a seat's sheet: the game's fields, and those added for this character."""
        character = self.characters.get(seat)
        if not (character and character.added):
            return self.definition.fields
        return {field.key: field for field in character.added} | self.definition.fields

    def number(self, seat: Seat, field: SheetField) -> int:
        character = self.characters.get(seat)
        return field.range.moved(
            character.numbers.get(field.key, field.start) if character else field.start
        )

    def texts(self, seat: Seat) -> dict[str, str]:
        return dict(self.characters[seat].texts) if seat in self.characters else {}

    def who(self, seat: Seat) -> Name:
        character = self.characters.get(seat)
        return Name(seat=seat, character=character.name if character else "")

    def cast(self) -> dict[Seat, str]:
        return {seat: character.name for seat, character in self.characters.items()}

    def portraits(self) -> list[tuple[Name, str]]:
        return [(self.who(seat), joined(self._facts(seat), " · ")) for seat in self.characters]

    def _facts(self, seat: Seat) -> list[str]:
        texts = self.texts(seat)
        return [
            " ".join(text.split())
            if field is FREE_TEXT
            else _("{name}: {text}", name=field.name, text=" ".join(text.split()))
            for key, field in self.fields(seat).items()
            if (text := texts.get(key))
        ]

    # Rolls and tables

    def named_rolls(self) -> Mapping[str, GameRoll]:
        """Return the game's rolls, and then those saved for the table."""
        ours = self.definition.rolls_by_key
        saved = {key: s.roll for s in self.saved if (key := fold(s.roll.name)) not in ours}
        return {**ours, **saved} if saved else ours

    def roll_names(self) -> list[str]:
        return [roll.name for roll in self.named_rolls().values()]

    def read_call(self, typed: str) -> calling.Call:
        call = calling.read_call(typed, self.named_rolls())
        return call if call.roll else call._replace(words=self.with_braces(call.words))

    def with_braces(self, typed: str) -> str:
        added = (field.key for each in self.characters.values() for field in each.added)
        return calling.with_braces(typed, self.definition.numeric_keys.union(added))

    def knows_roll(self, typed: str) -> bool:
        call = self.read_call(typed)
        return bool(call.roll or calling.is_dice_with_stats(call.words))

    def random_tables(self) -> Tables:
        return self.definition.tables_by_key

    def drawer(self, turn: Turn) -> Drawer:
        return Drawer(self.random_tables(), turn.die, self.decks)

    # Turns

    def deal(self, turn: Turn, now: Round, to: Seat | None) -> None:
        """Give someone the next card, as a new message."""
        now.stage, now.card, now.holder = "turns", turn.new_id(), to
        self.draw(turn, now)

    def draw(self, turn: Turn, now: Round) -> None:
        """Change the card in hand for the next; or, if there is none, for the last card."""
        drawer = self.drawer(turn)
        deck = drawer.deck(self.random_tables()[fold(self.definition.turns)])
        if deck.left:
            now.texts = [drawer.fill(deck.cards[deck.draw(turn.die)])]
            now.done, now.recorded = [], False
        else:
            self.ask_last(turn, now)

    def ask_last(self, turn: Turn, now: Round) -> None:
        now.stage, now.card, now.holder, now.done = "last", turn.new_id(), None, []
        now.texts = [self.drawer(turn).fill(self.definition.last_card or LAST_CARD)]
        turn.record(now.texts[0], style="caption")

    # What every game answers

    def waiting(self) -> list[Id]:
        return [*([self.round.card] if self.round else []), *self.rolls.open]

    def opening(self) -> list[Line]:
        return [Line(parts=[text]) for text in self.premise]

    def is_away(self, seat: Seat) -> bool:
        return bool(self.round and seat in self.round.away)

    def welcome(self, seat: Seat) -> None:
        if self.round and seat in self.round.circle:
            self.round.bring_in(seat)

    def reopen(self, turn: Turn) -> None:
        """Go on from the last card: with the rest of the deck, or else by asking it anew."""
        if self.round and self.round.stage == "last":
            self.deal(turn, self.round, next(iter(self.round.present), None))

    def release(self, seat: Seat) -> bool:
        character = self.characters.get(seat)
        if (character and character != Character()) or (self.round and seat in self.round.circle):
            return False
        self._drop(seat)
        return True

    def _drop(self, seat: Seat) -> None:
        self.characters.pop(seat, None)
        self.rolls.open = {card: a for card, a in self.rolls.open.items() if a.seat != seat}
        for attempt in self.rolls.open.values():
            attempt.pledges = [pledge for pledge in attempt.pledges if pledge.seat != seat]

    def saver_of(self, roll: str) -> Person | None:
        return next((saved.by for saved in self.saved if saved.roll.name == roll), None)

    def forget(self, turn: Turn) -> None:
        person, rolls = turn.person, self.rolls
        self._drop(turn.seat)
        rolls.open = {
            card: attempt
            for card, attempt in rolls.open.items()
            if person not in (attempt.by, self.saver_of(attempt.roll))
        }
        self.saved = [saved for saved in self.saved if saved.by != person]
        rolls.results = {
            card: result
            for card, result in rolls.results.items()
            if person not in (result.by, result.saved_by, result.roller.person)
        }
        things: list[Attempt | Result] = [*rolls.open.values(), *rolls.results.values()]
        for thing in things:
            thing.pledges = [pledge for pledge in thing.pledges if pledge.who.person != person]
        if self.round and turn.seat in self.round.circle:
            if self.round.holder == turn.seat:
                self.round.card = turn.new_id()  # so that whoever is next is told
            self.round.remove(turn.seat)
