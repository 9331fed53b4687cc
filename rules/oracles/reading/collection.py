"""From a file's text to its checked tables, and back."""

import re
from collections import Counter

from pydantic import Field

from rules.core import Model, Refusal, _, fold, joined
from rules.core.text import visible
from rules.oracles.reading.draft import DICE, DraftCollection, DraftRandomTable
from rules.oracles.reading.exports import from_json
from rules.oracles.reading.grids import CREDIT, from_csv, from_markdown, single_column
from rules.oracles.reading.lists import from_lines
from rules.oracles.reading.markup import escaped, without_markdown
from rules.oracles.tables import LONGEST_NAME, RandomTable, Row

MOST_TABLES = 1000
MOST_LEFT_OUT = 1000
DECK = " (deck)"
"""After a table's name, this makes it a deck."""

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(["\]]|\{\s*"|\[\s*["\d{]\s*[^d]))')
_FENCED = re.compile(r"```\w*\n((?:(?!```).*\n)*)```")
_DICE_IN_BRACKETS = re.compile(rf" ?\({DICE}\)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\n")
_OTHER_SHAPES = {
    "HTML": re.compile(r"\s*<(!doctype|html|table|div|body)", re.IGNORECASE),
    "XML": re.compile(r"\s*<\?xml"),
    "YAML": re.compile(r"(?:(?:#.*|---|[\w-]+: .*|)\n){0,50}[\w-]+:\n +(?:- )?[\w-]+:\s"),
}


class Collection(Model):
    """The tables of one file."""

    title: str
    credit: str = ""
    tables: list[RandomTable] = Field(min_length=1)


def read_tables(text: str, stem: str, suffix: str, title: str = "") -> tuple[Collection, list[str]]:
    """Return a file's tables and what was left out, or refuse it with the cause."""
    draft = _draft("\n".join(text.splitlines()) + "\n", stem, suffix.lower())
    if len(draft.tables) > MOST_TABLES:
        raise Refusal(_("That file has over {most} tables. Split it up.", most=MOST_TABLES))
    if title and len(draft.tables) == 1:
        draft.tables[0].names = [title + DECK * _is_deck(draft.tables[0].names[0])]
    tables, faults = [], list[str]()
    for table, name in zip(draft.tables, _names(draft.tables, draft.title or stem), strict=True):
        try:
            tables.append(_checked(table, name))
        except Refusal as refusal:
            faults.append(refusal.reason)
    if not tables:
        raise Refusal(joined(faults[:3], " ") if faults else _("I found no table in that file."))
    title = title or draft.title or (tables[0].name if len(draft.tables) == 1 else stem)
    found = Collection(title=_short(title), credit=_short(draft.credit, 1000), tables=tables)
    return found, [*faults, *(_short(line, 1000) for line in draft.left_out[:MOST_LEFT_OUT])]


def to_markdown(title: str, collection: Collection) -> str:
    blocks = [f"# {escaped(title)}", collection.credit and CREDIT + escaped(collection.credit)]
    for table in collection.tables:
        rows = [f"| {row.totals} | {escaped(row.text)} |" for row in table.rows]
        blocks.append(f"## {escaped(table.name)}{DECK * table.deck}")
        blocks.append("\n".join([f"| {table.die} | Entry |", "|---|---|", *rows]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _draft(text: str, stem: str, suffix: str) -> DraftCollection:
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if suffix == ".json" or _JSON.match(text):
        return from_json(text)
    text = _FRONT_MATTER.sub("", text)
    for shape, pattern in _OTHER_SHAPES.items():
        if pattern.match(text):
            raise Refusal(
                _(
                    "That file is {shape}, which I can't read. "
                    "Save its entries as a list or as CSV, and add that.",
                    shape=shape,
                )
            )
    if "|" in text and (draft := from_markdown(text)).tables:
        return draft
    named_csv = suffix in (".csv", ".tsv")
    if sheet := from_csv(text, named_csv=named_csv):
        return sheet
    plain = without_markdown if suffix in (".md", ".markdown") else str.strip
    return from_lines(single_column(text) if named_csv else text, stem, plain)


def _names(tables: list[DraftRandomTable], fallback: str) -> list[str]:
    """Give each table the first of its names that no other has, or else a number."""
    bare = ([_DICE_IN_BRACKETS.sub("", name) for name in table.names] for table in tables)
    choices = [[_short(name) or _short(fallback) or "?" for name in names] for names in bare]
    uses = Counter(key for names in choices for key in set(map(fold, names)))
    chosen: dict[str, str] = {}
    for names in choices:
        name = wanted = next((name for name in names if uses[fold(name)] == 1), names[0])
        number = 1
        while fold(name) in chosen:
            number += 1
            name = f"{wanted[: LONGEST_NAME - 5]} {number}"
        chosen[fold(name)] = name
    return list(chosen.values())


def _checked(table: DraftRandomTable, name: str) -> RandomTable:
    if table.stray:
        raise Refusal(
            _(
                "“{table}” has a row with no totals, such as 4 or 1-3: “{row}”.",
                table=name,
                row=_short(table.stray, 60),
            )
        )
    rows, dice = table.rows, table.dice.lower().replace("w", "d").replace("%", "100")
    if len(rows) > 1 and rows[-1][:2] == (0, 0) and rows[-2].high == 9:  # as a d10 shows ten
        rows[-1] = Row(10, 10, rows[-1].text)
    low, high = min((r.low for r in rows), default=0), max((r.high for r in rows), default=0)
    if low in (0, 1) and dice.removeprefix("1") == f"d{high - low + 1}":
        dice = ""  # One even die, though "d66" would be two, and a d100 may count from 00.
    deck = _is_deck(name)
    return RandomTable.ranged(name[: -len(DECK)] if deck else name, rows, dice, deck=deck)


def _is_deck(name: str) -> bool:
    return name.lower().endswith(DECK)


def _short(text: str, limit: int = LONGEST_NAME) -> str:
    text = visible(text).rstrip(": ")
    return text if len(text) <= limit else text[: limit - 1] + "…"
