"""One entry a line, perhaps bulleted, numbered, or after the totals that give it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.core import fold
from rules.oracles.reading.draft import DraftCollection, DraftRandomTable, dice_in
from rules.oracles.tables import Row, evenly
from rules.oracles.totals import TOTALS, read_totals

_HEADING = re.compile(r"#{1,6}\s+(.+)")
_RULE = re.compile(r"[-=_*\s]*|\^[\w-]+")
_BULLET = re.compile(r"(?:[-*+–—]\s|[•◦▪●‣·]|-(?=[^\W\d]))\s*(?:\[[ x]\] )?")
_NUMBERED = re.compile(
    rf"[(\[]?(?P<totals>{TOTALS.pattern})(?:(?P<sure>\s*[.:)\]|=](?!\d)|\s*[-–—](?!\d)|\t)|\s)\s*"
    r"(?P<text>\S.*)"
)


class _Line(NamedTuple):
    text: str
    """Without its bullet."""
    bulleted: bool
    gap: int
    """How many blank lines come before it."""

    @property
    def numbered(self) -> re.Match[str] | None:
        return _NUMBERED.fullmatch(self.text)

    @property
    def row(self) -> Row | None:
        totals = (found := self.numbered) and read_totals(found["totals"])
        return Row(*totals, found["text"]) if found and totals else None


def from_lines(text: str, stem: str, plain: Callable[[str], str]) -> DraftCollection:
    """Read a list, or several under headings. `plain` takes any markup off a line."""
    draft = DraftCollection()
    for heading, lines in _sections(text, plain):
        if lines:
            _read_section(draft, heading, lines, stem)
        elif not draft.tables:
            draft.title = draft.title or heading
    return draft


def _sections(text: str, plain: Callable[[str], str]) -> Iterator[tuple[str, list[_Line]]]:
    heading, lines, gap = "", list[_Line](), 0
    for line in map(str.strip, text.splitlines()):
        if found := _HEADING.fullmatch(line):
            yield heading, lines
            heading, lines = plain(found[1].rstrip("# ")), []
        elif _RULE.fullmatch(line):
            gap += 1
        else:
            bullet = _BULLET.match(line)
            if words := plain(line[bullet.end() if bullet else 0 :]):
                lines.append(_Line(words, bool(bullet), gap))
            gap = 0
    yield heading, lines


def _read_section(draft: DraftCollection, heading: str, lines: list[_Line], stem: str) -> None:
    numbered = _are_numbered(lines)
    if not numbered and 2 * sum(line.bulleted for line in lines) <= len(lines):
        if not heading and _has_title(lines, stem):
            heading = lines.pop(0).text
        draft.tables.append(DraftRandomTable([heading], evenly([line.text for line in lines])))
        return
    table, loose = None, list[_Line]()
    for line in lines:
        row = line.row if numbered else Row(0, 0, line.text) if line.bulleted else None
        if not row:
            loose.append(line)
            continue
        if not table or (loose and loose[0].gap and row.low <= table.rows[-1].low):
            # The list starts again, under a title of its own.
            name = heading if heading and not table else loose.pop(0).text if loose else ""
            table = DraftRandomTable([name], dice=dice_in(name) if numbered else "")
            draft.tables.append(table)
        draft.left_out += [each.text for each in loose]
        table.rows.append(row)
        loose = []
    draft.left_out += [each.text for each in loose]
    for table in draft.tables:  # Bullets, or Markdown's "1." on every line.
        if {row[:2] for row in table.rows} in ({(0, 0)}, {(1, 1)}):
            table.rows, table.dice = evenly([row.text for row in table.rows]), ""


def _are_numbered(lines: list[_Line]) -> bool:
    """Tell totals from the numbers in entries such as "3 rats"."""
    found = [line.numbered for line in lines]
    rows = [line.row for line in lines]
    due = [bool(a and b and b.low == a.high + 1) for a, b in pairwise([None, *rows])]
    sure = [n for n, each in enumerate(found) if each and (each["sure"] or each["high"] or due[n])]
    first = next((at for at, each in enumerate(found) if each), len(lines))
    throughout = all(found[first:]) and not any(line.bulleted for line in lines)
    return 2 * len(sure) > len(lines) or (throughout and 2 * first < len(lines))


def _has_title(lines: list[_Line], stem: str) -> bool:
    """Whether the first of some plain lines is set apart from the rest."""
    if len(lines) < 3:
        return False
    first, second, *_rest = lines
    closest = min(below.gap for _above, below in pairwise(lines))
    return second.gap > closest or first.text.endswith(":") or fold(first.text) == fold(stem)
