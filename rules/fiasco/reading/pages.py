"""A PDF's pages as text in reading order, which is not always the order they were drawn in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from rules.fiasco.reading.lines import NARROWEST
from rules.fiasco.reading.wrapping import joined

_COLUMN = 100
"""Lines that start within this many points of each other are in one column."""

_GARBLED_SPACE = "\x03"
"""A space, in a font that does not say which letters it draws, as on many covers."""


@dataclass(eq=False)
class Printed:
    """Text on a page: where it starts, from the bottom left, and the size of its type."""

    text: str
    x: float
    y: float
    size: float


def text_of_pages(pages: Iterable[list[Printed]]) -> str:
    """Join the pages, with a blank line wherever a line cannot be the last one wrapping."""
    ordered = _without_margins([_in_reading_order(_rows(page)) for page in pages])
    lines = [line for page in ordered for line in page if re.search(r"[^\W_]|[⚀-⚅]", line.text)]
    steps = [above.y - line.y for above, line in pairwise(lines) if _follows(line, above)]
    # Where Elements are set apart, closer lines are one Element, though no die says so.
    close = 0.85 * median(steps or [0])
    text = [line.text.strip() for line in lines[:1]]
    for above, line in pairwise(lines):
        if not _follows(line, above):
            text += ["", line.text.strip()]
        elif above.y - line.y < close and len(above.text) > NARROWEST:
            text[-1] = joined([text[-1], line.text.strip()])
        else:
            text.append(line.text.strip())
    return "\n".join(text)


def _rows(page: list[Printed]) -> Iterator[Printed]:
    """Join the pieces of each line, whose size is that of its words and not of its die."""
    rows: list[Printed] = []
    for piece in page:
        text = piece.text.replace("\n", " ")
        if rows and (not text.strip() or _level(piece, rows[-1])):
            rows[-1].text += text
            if text.strip():
                rows[-1].size = piece.size
        elif rows and _is_centred_die(rows[-1], piece):
            rows[-1] = Printed(f"{rows[-1].text} {text}", rows[-1].x, piece.y, piece.size)
        elif text.strip():
            rows.append(Printed(text, piece.x, piece.y, piece.size))
    return (row for row in rows if _GARBLED_SPACE not in row.text)


def _in_reading_order(rows: Iterable[Printed]) -> list[Printed]:
    """Keep the drawn order, but put a line that was drawn late above the line it sits on."""
    placed: list[Printed] = []
    for row in rows:
        column = [n for n, line in enumerate(placed) if abs(line.x - row.x) < _COLUMN]
        beside = next((placed[n] for n in column if _level(placed[n], row)), None)
        if beside:
            left, right = sorted((beside, row), key=lambda line: line.x)
            beside.text, beside.x, beside.size = f"{left.text} {right.text}", left.x, right.size
        else:
            placed.insert(next((n for n in column if placed[n].y < row.y), len(placed)), row)
    return placed


def _without_margins(pages: list[list[Printed]]) -> list[list[Printed]]:
    """Drop the heads and feet that many pages have in the same place."""
    margins = {line: place for page in pages for line, place in _margins(page)}
    seen = Counter(margins.values())
    most = max(2, sum(map(bool, pages)) / 3)
    running = {line for line, place in margins.items() if seen[place] > most}
    return [[line for line in page if line not in running] for page in pages]


def _margins(page: list[Printed]) -> Iterator[tuple[Printed, tuple[str, int]]]:
    """A page's top and bottom lines, if they stand alone. Small print may count the pages."""
    lines = sorted(page, key=lambda line: -line.y)
    for at in (0, -1) if lines else ():
        line, pair = lines[at], lines[-2:] if at else lines[:2]
        if not _follows(pair[-1], pair[0]):
            small = line.size <= median(other.size for other in lines)
            yield line, (re.sub(r"[\d\s]", "", line.text) if small else line.text, round(line.y))


def _is_centred_die(row: Printed, piece: Printed) -> bool:
    """Whether a row is only a number, set halfway down the lines of the cell that `piece` opens."""
    return len(row.text.strip()) <= 2 and row.x < piece.x and 0 < piece.y - row.y < 3 * piece.size


def _level(one: Printed, other: Printed) -> bool:
    return abs(one.y - other.y) < min(one.size, other.size) / 2


def _follows(line: Printed, previous: Printed) -> bool:
    return abs(line.size - previous.size) < 0.5 and 0 < previous.y - line.y < 3 * line.size
