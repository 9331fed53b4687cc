"""A random table: rows of text, each for some totals of its dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from rules.core import Dice, Model, Phrase, Refusal, _, fold, tidy
from rules.dice import parse, roll
from rules.oracles.totals import DIGIT_DICE, every_total, likely_dice, totals_of, write_totals

LONGEST_NAME = 80
LONGEST_ENTRY = 4000
MOST_ROWS = 10_000


class Row(NamedTuple):
    """An entry, and the lowest and highest total that give it."""

    low: int
    high: int
    text: str

    @property
    def totals(self) -> str:
        return write_totals(self.low, self.high)


def evenly(entries: Iterable[str]) -> list[Row]:
    return [Row(number, number, text) for number, text in enumerate(entries, 1)]


class RandomTable(Model):
    """Make one with `listing` or `ranged`, which refuse a faulty one in words."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    rows: list[Row] = Field(min_length=1, max_length=MOST_ROWS)
    dice: str = Field(default="", max_length=100)
    """Without any, each total from the first row's to the last's is as likely as another."""
    deck: bool = False
    """Whether it is drawn as a deck unless asked otherwise."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        try:
            _check(self.name, self.rows, self.dice)
        except Refusal as refusal:
            raise ValueError("a table has one row for each total of its dice") from refusal
        return self

    @classmethod
    def listing(cls, name: str, entries: Iterable[str], *, deck: bool = False) -> "RandomTable":
        """Make a table, or a deck, whose entries are equally likely."""
        return cls.ranged(name, evenly(entries), deck=deck)

    @classmethod
    def ranged(
        cls, name: str, rows: Iterable[Row], dice: str = "", *, deck: bool = False
    ) -> "RandomTable":
        """Make a table from rows in any order. Without dice, 2 to 12 is 2d6, and so on."""
        name = _tidy(name, _("The table's name"), LONGEST_NAME)
        rows = sorted(
            row._replace(
                text=_tidy(
                    row.text,
                    _("Entry {totals} of “{table}”", totals=row.totals, table=name),
                    LONGEST_ENTRY,
                )
            )
            for row in rows
        )
        if not 0 < len(rows) <= MOST_ROWS:
            raise Refusal(
                _(
                    "“{table}” has {count} entries. It needs from 1 to {most}.",
                    table=name,
                    count=len(rows),
                    most=MOST_ROWS,
                )
            )
        dice = tidy(dice, _("The roll"), 100) or likely_dice([row[:2] for row in rows])
        _check(name, rows, dice)
        # Already checked; and validation would turn a phrase of ours into plain English.
        return cls.model_construct(name=name, rows=rows, dice=dice, deck=deck)

    @property
    def entries(self) -> list[str]:
        return [row.text for row in self.rows]

    @property
    def die(self) -> str:
        """What is rolled, as a player would write it."""
        low, high = self.rows[0].low, self.rows[-1].high
        even = f"d{high}" if low == 1 and f"d{high}" not in DIGIT_DICE else write_totals(low, high)
        return self.dice or even

    def roll(self, dice: Dice) -> int:
        if parsed := self.dice and parse(self.dice):
            return roll(parsed, dice).totals[0]
        low, high = self.rows[0].low, self.rows[-1].high
        return low - 1 + dice(high - low + 1)

    def row(self, total: int) -> Row:
        """Return the row for a total. One beyond either end counts as that end."""
        return self.rows[max(bisect_right(self.rows, total, key=lambda row: row.low) - 1, 0)]


Tables = Mapping[str, RandomTable]
"""Tables by their folded names."""


def by_name(tables: Iterable[RandomTable]) -> dict[str, RandomTable]:
    return {fold(table.name): table for table in tables}


def _tidy(text: str, what: str, limit: int) -> str:
    return text if isinstance(text, Phrase) else tidy(text, what, limit, required=True)


def _check(name: str, rows: Sequence[Row], dice: str) -> None:
    for row, following in pairwise(rows):
        if following.low <= row.high:
            raise Refusal(
                _("“{table}” has two entries for {total}.", table=name, total=str(following.low))
            )
    totals = totals_of(dice) if dice else every_total(rows[0].low, rows[-1].high)
    covered = 0
    for row in rows:
        start, end = bisect_left(totals, row.low), bisect_right(totals, row.high)
        if start >= end:
            raise Refusal(
                _(
                    "“{table}” has an entry for {totals}, which can't be rolled.",
                    table=name,
                    totals=row.totals,
                )
            )
        if start > covered:
            break
        covered = end
    if covered < len(totals):
        raise Refusal(
            _("“{table}” has nothing for {total}.", table=name, total=str(totals[covered]))
        )
