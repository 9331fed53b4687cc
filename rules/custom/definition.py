"""A game as a value: its sheet, its rolls, its tables and its turns."""

import re
from collections.abc import Container, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from rules.core import Model, Refusal, _, ensure, fold
from rules.dice import MOST_CHARACTERS, Roll, game_roll
from rules.oracles import BRACES, LONGEST_ENTRY, RandomTable, Tables, Track, by_name

LONGEST_TITLE = 80
LONGEST_LABEL = 45  # as a form's
LONGEST_CHOICE = 100
LONGEST_LINE = 500
LONGEST_RULES = 20_000
LARGEST_NUMBER = 99_999
MOST_PLAYERS = 50
MOST_FIELDS = 60
MOST_CHOICES = 25
MOST_ROLLS = 100
MOST_EXTRAS = 10
MOST_STATS = 10
"""To choose among on one roll's card."""
MOST_OUTCOMES = 20
MOST_LIMITS = 200
MOST_TABLES = 300
MOST_OPENING = 30

Title = Annotated[str, Field(max_length=LONGEST_TITLE)]
Label = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL)]
Short = Annotated[str, Field(max_length=LONGEST_LINE)]
Prose = Annotated[str, Field(max_length=LONGEST_ENTRY)]
Notation = Annotated[str, Field(max_length=MOST_CHARACTERS)]
Number = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Meddling = Literal["aid", "interfere"]

ANY_NUMBER = Track(low=-LARGEST_NUMBER, high=LARGEST_NUMBER)

_OR = re.compile(r",? (?:or|oder|ou|o) |, ?| ?/ ?", re.IGNORECASE)


class Frozen(Model):
    """A part of a definition. It never changes in play, so a table stores it once."""

    model_config = ConfigDict(frozen=True)


class SheetField(Frozen):
    """One line of a character's sheet."""

    name: Label
    kind: Literal["text", "pick", "number", "track"] = "text"
    choices: list[Annotated[str, Field(min_length=1, max_length=LONGEST_CHOICE)]] = Field(
        default=[], max_length=MOST_CHOICES
    )
    range: Track = ANY_NUMBER
    starts: Number | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(self.range.low in ANY_NUMBER and self.range.high in ANY_NUMBER, "a number is small")
        ensure(bool(self.choices) == (self.kind == "pick"), "a pick has choices")
        ensure(len(set(self.choices)) == len(self.choices), "choices differ")
        return self

    @cached_property
    def key(self) -> str:
        return fold(self.name)

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "track")

    @property
    def start(self) -> int:
        return self.range.moved(self.starts or 0)

    def allowed(self, value: int) -> int:
        if value not in self.range:
            low, high = self.range.low, self.range.high
            raise Refusal(
                _("{name} goes from {low} to {high}.", name=self.name, low=low, high=high)
            )
        return value


FREE_TEXT = SheetField.model_construct(name=_("About them"))
"""The whole sheet of a game that defines none. Validation would turn its phrase into English."""


class GameRoll(Frozen):
    """One of a game's rolls. Its extras and outcomes are in the file's order."""

    name: Title
    dice: Notation
    when: Short = ""
    extras: dict[Label, Label] = Field(default={}, max_length=MOST_EXTRAS)
    meddling: dict[Meddling, Label] = {}
    outcomes: dict[Label, Prose] = Field(default={}, max_length=MOST_OUTCOMES)

    def __hash__(self) -> int:
        """Let a roll be a cache's key, which its dicts would prevent."""
        return hash((self.name, self.dice))

    def parsed(self, dice: str, changes: Sequence[str] = ()) -> Roll:
        """Return the roll to make, given its dice with the roller's numbers in them."""
        return _parsed(self, dice, tuple(changes))


@lru_cache(256)
def _parsed(roll: GameRoll, dice: str, changes: tuple[str, ...]) -> Roll:
    return game_roll(dice, changes, roll.outcomes)


class Limit(Frozen):
    """What is said when a track reaches a value."""

    field: Label
    value: Number
    words: Prose

    @property
    def name(self) -> str:
        return f"{self.field} {self.value}"


class Definition(Frozen):
    """All that a file says. With nothing said, it is Open table."""

    title: Short = ""
    from_file: bool = False
    about: Short = ""
    rules: str = Field(default="", max_length=LONGEST_RULES)
    credit: Short = ""
    gm: Annotated[str, Field(max_length=LONGEST_LABEL)] | None = ""
    """What the GM is called, if not GM; None in a game that has none."""
    fewest: int = Field(default=1, ge=1, le=MOST_PLAYERS)
    most: int | None = Field(default=None, ge=1, le=MOST_PLAYERS)
    sheet: list[SheetField] = Field(default=[], max_length=MOST_FIELDS)
    rolls: list[GameRoll] = Field(default=[], max_length=MOST_ROLLS)
    limits: list[Limit] = Field(default=[], max_length=MOST_LIMITS)
    tables: list[RandomTable] = Field(default=[], max_length=MOST_TABLES)
    opening: list[Prose] = Field(default=[], max_length=MOST_OPENING)
    turns: Title = ""
    """The name of the deck that players draw from in turn."""
    last_card: Prose = ""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(len(self.fields) == len(self.sheet or [FREE_TEXT]), "fields' names differ")
        ensure(len(self.rolls_by_key) == len(self.rolls), "rolls' names differ")
        ensure(all(roll.name for roll in self.rolls), "a roll has a name")
        ensure(not self.turns or fold(self.turns) in self.tables_by_key, "turns have a deck")
        return self

    @cached_property
    def fields(self) -> dict[str, SheetField]:
        return {field.key: field for field in self.sheet or [FREE_TEXT]}

    @cached_property
    def numeric_keys(self) -> frozenset[str]:
        return frozenset(key for key, field in self.fields.items() if field.is_numeric)

    @cached_property
    def rolls_by_key(self) -> dict[str, GameRoll]:
        return {fold(roll.name): roll for roll in self.rolls}

    @cached_property
    def tables_by_key(self) -> Tables:
        return by_name(self.tables)

    @cached_property
    def drawn_by_hand(self) -> list[RandomTable]:
        """The tables that nothing in the game draws from, which are there for the players to."""
        texts = [
            *(entry for table in self.tables for entry in table.entries),
            *(words for roll in self.rolls for words in roll.outcomes.values()),
            *(limit.words for limit in self.limits),
            *self.opening,
            self.last_card,
        ]
        used = {fold(braced) for text in texts for braced in BRACES.findall(text)}
        used |= {fold(self.turns), "name", "names", *self.fields}
        return [table for key, table in self.tables_by_key.items() if key not in used]


def stats_in(braced: str, keys: Container[str]) -> list[str]:
    """Read what is between braces in dice: one stat's name, or several as in "Edge or Heart"."""
    names = [braced] if fold(braced) in keys else _OR.split(braced)
    return list({fold(name): name.strip() for name in names}.values())
