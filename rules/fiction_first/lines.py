"""Cuts what is in the sheet's box into lines of one field each, without the form's blank labels."""

import csv
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from rules.core import unbulleted
from rules.core.text import BULLET
from rules.fiction_first.labels import COLONS, MARKS, Labelled, Labels, out_of_table, stray_label

DECORATION = re.compile(
    r"[-–—=~*_`#|:;,>•{}─-╿\s\ufeff]*|\s*```(?:md|markdown|te?xt|ya?ml|json|[ct]sv|ansi)\s*"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_QUOTED_CELL = re.compile(r'(?<![^\t,;\n])"[^"]*"(?![^\t,;\r\n])')
_UNDER_A_HEADER = re.compile(r"[\s:|]*-[-\s:]*\|[-\s:|]*")
_WORDS_IN_A_LONE_ANSWER = 4


class PastedLine(NamedTuple):
    """A line that has words in it."""

    number: int
    text: str
    start: Labelled | None
    """Its label and the rest, if the sheet has that label."""
    depth: int = 0
    bulleted: bool = False
    after_gap: bool = False
    header: bool = False
    """It is the top row of a table."""
    whole: bool = False
    """It was a table's cell, so the line below is no part of it."""


def lines_of(typed: str, labels: Labels, saved: Mapping[str, str]) -> list[PastedLine]:
    """Cut up a sheet. What was `saved` under each label is read back as it stands."""
    if not saved:
        typed = _without_blank_form(typed, labels)
    # A spreadsheet quotes a cell that has several lines.
    typed = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), _COLOUR_CODE.sub("", typed))
    rows = ["", *re.sub("(?m)^[│┃║]|[│┃║]$", "|", typed).splitlines(), ""]
    lines = []
    for number, raw in enumerate(rows):
        if not DECORATION.fullmatch(raw):
            text, bulleted = unbulleted(raw.lstrip("\ufeff")), bool(BULLET.match(raw))
            indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
            after_gap = bool(DECORATION.fullmatch(rows[number - 1]))
            header = "|" in raw and bool(_UNDER_A_HEADER.fullmatch(rows[number + 1]))
            depth = indent + 2 * bulleted
            lines.append(
                PastedLine(number, text, labels.split(text), depth, bulleted, after_gap, header)
            )
    return _one_field_each(_transposed(_end_the_form(lines, labels), labels), labels, saved)


def _made(number: int, text: str, labels: Labels) -> PastedLine:
    text = unbulleted(text)
    return PastedLine(number, text, labels.split(text), after_gap=True, whole=True)


def _without_blank_form(typed: str, labels: Labels) -> str:
    """Return just the paste, if the box is the blank form with a paste somewhere in it."""
    heads = list(map(re.escape, labels.in_the_form))
    for at in range(len(heads) + 1):
        above, below = r"\s*".join(heads[:at]), r"\s*".join(heads[at:])
        if form := re.fullmatch(rf"(\s*+{above})(.*){below}", typed.rstrip(), re.DOTALL):
            if at and _is_answer(form[2], labels, at_the_end=1 < at == len(heads)):
                break
            return "\n" * form[1].count("\n") + form[2]  # which keeps the lines' numbers
    return typed


def _is_answer(text: str, labels: Labels, *, at_the_end: bool) -> bool:
    """Tell one label's answer from a paste. A paste lands at the end, where the cursor starts."""
    first, *rest = map(unbulleted, text.splitlines() or [""])
    if _divider(first, labels) or any(
        s and s.label in labels.facts for s in map(labels.split, rest)
    ):
        return False
    few_words = len(first.split()) <= _WORDS_IN_A_LONE_ANSWER and not stray_label(first, COLONS)
    return not at_the_end or (few_words and not rest)


def _end_the_form(lines: list[PastedLine], labels: Labels) -> list[PastedLine]:
    """Drop a filled form's blank last label, so that it does not take what is pasted below it."""
    starts = [line.start for line in lines]
    own = [(at, s) for at, s in enumerate(starts) if s and s.label in labels.facts]
    own = own[: len(labels.facts)]
    if len(own) < 2 or [start.label for _at, start in own] != labels.facts:
        return lines
    *others, (end, last) = own
    answered_below = any(not (start.text or starts[at + 1]) for at, start in others)
    rest = lines[end + 1 :]
    if last.text or answered_below or not rest or rest[0].depth > lines[end].depth + 1:
        return lines
    return [*lines[:end], rest[0]._replace(after_gap=True), *rest[1:]]


def _transposed(lines: list[PastedLine], labels: Labels) -> list[PastedLine]:
    """Turn a table with its labels across the top into one line a label."""
    transposed: list[PastedLine] = []
    for line in lines:
        # In "Race | Other" above "Weakness | Iron", the labels run down and not across.
        across = transposed and (transposed[-1].header or not line.start)
        above = transposed[-1].text if across else ""
        divider = _divider(above, labels)
        heads, cells = (_cells(row, divider or "|") for row in (above, line.text))
        if divider and len(cells) >= len(heads) and not any(cells[len(heads) :]):
            transposed[-1:] = [
                _made(line.number, f"{head.strip(MARKS)}: {cell}", labels)
                for head, cell in zip(heads, cells, strict=False)
                if cell
            ]
        elif transposed and transposed[-1].whole:
            transposed.append(line._replace(after_gap=True))
        else:
            transposed.append(line)
    return transposed


def _divider(row: str, labels: Labels) -> str | None:
    """Return what is between the cells, if this is a row of labels."""
    for divider in "|\t;,":
        heads = _cells(row, divider)
        if sum(bool(labels.named(head)) for head in heads) > 1 and ":" not in heads[0][:-1]:
            return divider
    return None


def _cells(row: str, divider: str) -> list[str]:
    row = row.removeprefix("|").removesuffix("|")
    cells = row.split("|") if divider == "|" else next(csv.reader([row], delimiter=divider))
    return [cell.strip() for cell in cells]


def _one_field_each(
    lines: list[PastedLine], labels: Labels, saved: Mapping[str, str]
) -> list[PastedLine]:
    """Cut a line at each further label in it, unless that fact is given on a line of its own."""
    given = {line.start.label for line in lines if line.start and line.start.text}
    fields = []
    for line in lines:
        text, own = out_of_table(line.text), line.start.label if line.start else ""
        gaps = [
            gap
            for gap in labels.further_labels(text)
            if labels.named(gap["label"]) not in given - {own}
            and f"{gap['label']}:" not in saved.get(own, "")
        ]
        if not gaps or not (own or any(colon in text[: gaps[0].start()] for colon in COLONS)):
            fields.append(line)
            continue
        for start, end in pairwise([0, *(gap.end() for gap in gaps), None]):
            field = text[start:end].rstrip("|;,•/ \t" if end else "")
            after_gap = line.after_gap or bool(start)
            fields.append(line._replace(text=field, start=labels.split(field), after_gap=after_gap))
    return fields
