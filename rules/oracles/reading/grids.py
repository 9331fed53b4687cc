"""Tables with columns: CSV, TSV and Markdown's pipe tables."""

import csv
import io
import re
from collections import Counter
from itertools import pairwise

from markdown_it import MarkdownIt

from rules.core import fold
from rules.oracles.reading.draft import DraftCollection, DraftRandomTable, dice_in
from rules.oracles.reading.markup import without_markdown
from rules.oracles.tables import Row, evenly
from rules.oracles.totals import read_totals

Grid = list[list[str]]

CREDIT = "Credit: "
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "code"])
_BOLD = re.compile(r"(\*\*|__)[^*_\n]+\1:?")
_BLOCK_ID = re.compile(r"\^[\w-]+")
"""Obsidian's label for a table, which it puts on the line below."""
_NAMELESS = {"", "entry", "result", "results", "text", "description", "value", "outcome", "item"}
_ROLL = {"roll", "dice", "die", "range", "total", "wurf", "tirada", "jet", "rolagem"}


def from_markdown(text: str) -> DraftCollection:
    """Read the pipe tables among prose. With none, the draft has no tables."""
    draft, headings, grid = DraftCollection(), dict[str, str](), Grid()
    for before, token in pairwise(_BLOCKS.parse(text)):
        if token.type == "inline" and before.type in ("th_open", "td_open"):
            if not _BLOCK_ID.fullmatch(token.content):
                grid[-1].append(without_markdown(token.content))
        elif token.type == "tr_open":
            grid.append([])
        elif token.type == "table_close":
            draft.tables += _tables(grid, [*headings.values()], draft, headed=True)
            grid = []
        elif before.type == "heading_open" or _BOLD.fullmatch(token.content):
            level = before.tag if before.type == "heading_open" else "h7"
            headings = {above: name for above, name in headings.items() if above < level}
            headings[level] = without_markdown(token.content)
            draft.title = draft.title or headings.get("h1", "")
        elif token.content.startswith(CREDIT):
            draft.credit = without_markdown(token.content.removeprefix(CREDIT))
        elif token.type == "inline" and not _BLOCK_ID.fullmatch(token.content):
            draft.left_out.append(token.content)
    return draft


def from_csv(text: str, *, named_csv: bool) -> DraftCollection | None:
    """Read text whose lines are in columns, or return None if they are not."""
    text = re.sub(r"\Asep=.\n", "", text)
    for delimiter in sorted("\t;,", key=lambda mark: -_in_columns(text, mark)):
        grid = _cells(text, delimiter)
        numbered = sum(_totals(_filled(row)[0]) is not None and len(row) > 1 for row in grid)
        tabbed = delimiter == "\t" and all(len(row[0]) > 1 for row in grid)
        columns = 2 * _in_columns(text, delimiter) > len(grid)
        if 2 * numbered > len(grid) or (columns and (named_csv or tabbed)):
            return _from_sheet(grid, delimiter)
    return None


def single_column(text: str) -> str:
    """Take the quotes and empty cells off a spreadsheet's lines, if it has one column."""
    for delimiter in ",;\t":
        rows = [_filled(row) for row in _rows(text, delimiter)]
        if all(len(row) < 2 for row in rows):
            return "\n".join(" ".join("".join(row).split()) for row in rows)
    return text


def _rows(text: str, delimiter: str) -> Grid:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a quotation mark that is never closed, so this is no CSV
        return [[line] for line in text.splitlines()]


def _cells(text: str, delimiter: str) -> Grid:
    return [[cell.strip() for cell in row] for row in _rows(text, delimiter) if _filled(row)]


def _in_columns(text: str, delimiter: str) -> int:
    """Count the rows that have the commonest number of columns, if that is more than one."""
    widths = Counter(len(row) for row in _cells(text, delimiter) if len(_filled(row)) > 1)
    return max(widths.values(), default=0)


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _from_sheet(grid: Grid, delimiter: str) -> DraftCollection:
    draft, above = DraftCollection(), []
    while len(_filled(grid[0])) == 1 and grid[1:] and not _totals(_filled(grid[1])[0]):
        above += _filled(grid.pop(0))
    [(width, _count)] = Counter(map(len, grid)).most_common(1)
    # Typed by hand, an entry's own commas have no quotes around them.
    grid = [[*row[: width - 1], f"{delimiter} ".join(_filled(row[width - 1 :]))] for row in grid]
    draft.left_out += above[1:]
    draft.tables = _tables(grid, [title.lstrip("# ") for title in above[:1]], draft, headed=False)
    return draft


def _totals(cell: str) -> tuple[int, int] | None:
    return read_totals(cell.strip("'.:) ").removesuffix(".0"))


def _tables(
    grid: Grid, headings: list[str], draft: DraftCollection, *, headed: bool
) -> list[DraftRandomTable]:
    width = max(map(len, grid))
    padded = [[*row, *[""] * (width - len(row))] for row in grid]
    columns = [column for column in zip(*padded, strict=True) if any(column)]
    grid = [list(row) for row in zip(*columns, strict=True) if any(row)]
    if not grid:
        return []
    # Under a blank header comes the real one, unless that is a row.
    blank = headed and not any(padded[0])
    rowlike = _totals(grid[0][0]) or (blank and len(columns) == 1)
    header, body = ([""] * len(columns), grid) if rowlike else (grid[0], grid[1:])
    is_roll = [fold(name) in _ROLL or bool(name and dice_in(name) == name) for name in header]
    if any(is_roll) and not is_roll[0] and not any(_totals(row[0]) for row in body):
        at = is_roll.index(True)
        header, *body = ([row[at], *row[:at], *row[at + 1 :]] for row in [header, *body])
    if header[0] and header[0] in header[1:]:  # One table is set in two halves, side by side.
        half = header.index(header[0], 1)
        halves = (row[at : at + half] for at in range(0, len(header), half) for row in body)
        header, body = header[:half], [row for row in halves if any(row)]
    numbered = len(header) > 1 and 2 * sum(bool(_totals(row[0])) for row in body) > len(body)
    labels = header[1:] if numbered else header
    table = DraftRandomTable(_names(headings, labels if any(labels) else header))
    if not numbered:
        table.rows = evenly([_entry(labels, row) for row in body])
        return [table]
    table.dice = dice_in(header[0]) or dice_in("".join(headings[-1:]))
    for first, *cells in body:
        if totals := _totals(first):
            table.rows.append(Row(*totals, _entry(labels, cells)))
        elif [first, *cells] == header or not (any(cells) or first[:1].isdigit()):
            draft.left_out.append(" ".join([first, *cells]).strip())
        else:
            table.stray = table.stray or " ".join([first, *cells]).strip()
    return [table]


def _names(headings: list[str], labels: list[str]) -> list[str]:
    column = labels[0] if fold(labels[0]) not in _NAMELESS and not dice_in(labels[0]) else ""
    if not headings:
        return [column if len(labels) == 1 else "", column]
    *above, heading = headings
    return [heading, ": ".join([*above[-1:], heading]), ": ".join(filter(None, [heading, column]))]


def _entry(labels: list[str], cells: list[str]) -> str:
    if len(labels) == 1:
        return "".join(cells)
    pairs = zip(labels, cells, strict=False)
    return " · ".join(f"{label}: {cell}" if label else cell for label, cell in pairs if cell)
