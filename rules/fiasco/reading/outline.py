"""Plain text and Markdown as a draft: a title, a blurb, and sections gathered into tables."""

import re
from itertools import dropwhile, takewhile

from rules.core import fold
from rules.fiasco.playset import LONGEST_BLURB, LONGEST_PITCH, LONGEST_TITLE, SIDES
from rules.fiasco.reading.draft import (
    USUAL_TABLES,
    DraftPlayset,
    DraftTable,
    is_usual_heading,
    table_name,
)
from rules.fiasco.reading.lines import SourceLine, lines_of, take_names
from rules.fiasco.reading.markdown import without_markdown
from rules.fiasco.reading.runs import runs_in
from rules.fiasco.reading.sections import PAGE, Section, sections_of
from rules.fiasco.reading.wrapping import Margins, joined

_LONGEST_HEADING = 60

Table = list[Section]


def draft_from_text(text: str, footers: int | None, *, named: bool, by_table: bool) -> DraftPlayset:
    """Read text in one way: with so many `footers`, a list of names or none, one layout or many."""
    lines = lines_of(text, footers)
    names = take_names(lines) if named else []
    groups = _under_headings(sections_of(runs_in(lines, by_table=by_table)))
    found = [table for group in groups for table in _in_sixes(group)]
    if not (found := list(dropwhile(lambda table: not _opens_the_playset(table), found))):
        return DraftPlayset()
    _settle_headings(found)
    margins = Margins([section for table in found for section in table])
    headings = [table_name(first.heading.text) if first.heading else "" for first, *_ in found]
    if not any(headings[: len(USUAL_TABLES)]):
        headings[: len(USUAL_TABLES)] = USUAL_TABLES
    contents = (list(map(margins.category, _by_face(table))) for table in found)
    tables = list(map(DraftTable, headings, contents))
    start = next(at for at, line in enumerate(lines) if line in margins.placed)
    ends = [table[-1].run.elements[-1][0] for table in found if table[-1].whole]
    end = max(map(lines.index, ends), default=start)
    body = lines[start:end] + [line for line in lines[end:] if line.mark == "option"]
    title, pitch, blurb = _front_matter(lines[:start])
    return DraftPlayset(title, blurb, tables, pitch, names, margins.left_out(body))


def _under_headings(sections: list[Section]) -> list[Table]:
    groups: list[Table] = []
    for section in sections:
        table, heading = groups[-1] if groups else [], section.heading
        # A table's heading may come again on its second page.
        first = table[0].heading if 0 < len(table) < SIDES else None
        if not groups or (heading and not (first and fold(first.rest) == fold(heading.rest))):
            groups.append([])
        groups[-1].append(section)
    return groups


def _in_sixes(group: Table) -> list[Table]:
    """Split tables that have no heading between them."""
    if len(group := _without_lists_around(group)) < SIDES + PAGE:
        return [group]
    tables: list[Table] = [[]]
    for section in group:
        size = len(tables[-1])
        if (size >= SIDES and section.number != size + 1) or (size > PAGE and section.number == 1):
            tables.append([])
        tables[-1].append(section)
    return tables


def _without_lists_around(group: Table) -> Table:
    """Drop the short lists in the prose before and after, but not a table's short Category."""
    whole = [at for at, section in enumerate(group) if section.whole]
    if len(whole) < PAGE:
        return group
    start, end = whole[0], whole[-1] + 1
    while start and group[start].number != 1 and (end - start) % SIDES:
        start -= 1
    while end < len(group) and (end - start) % SIDES:
        end += 1
    group[start].heading = group[start].heading or group[0].heading
    return group[start:end]


def _opens_the_playset(table: Table) -> bool:
    heading = table[0].heading
    full = sum(len(section.run.elements) >= SIDES - 1 for section in table) >= PAGE
    return full or (heading is not None and is_usual_heading(heading.rest))


def _settle_headings(tables: list[Table]) -> None:
    """Let the line above a table name it, if that names them all."""
    first, *others = (table[0] for table in tables)
    unnamed = [section for section in (first, *others) if not section.heading]
    lines = [line for section in unnamed for line in section.run.above[-1:]]
    if sum(len(line.whole) <= _LONGEST_HEADING for line in lines) == len(unnamed):
        for section in unnamed:
            section.heading = section.run.above.pop()
    alone = others and not any(section.heading for section in others[: len(USUAL_TABLES) - 1])
    if alone and first.heading and not is_usual_heading(first.heading.rest):
        first.heading = None  # It is the title.


def _by_face(table: Table) -> Table:
    """Follow the numbers if they are all there, as when a page has two columns."""
    numbered = {section.number for section in table} == set(range(1, len(table) + 1))
    return sorted(table, key=lambda section: section.number or 0) if numbered else table


def _front_matter(lines: list[SourceLine]) -> tuple[str, str, str]:
    """Find the title, a pitch in italics, and as a blurb "The Score" or else all the rest."""
    titled = bool(lines) and (lines[0].mark == "heading" or len(lines[0].whole) <= LONGEST_TITLE)
    texts = [without_markdown(line.whole.removeprefix(">")) for line in lines[:LONGEST_BLURB]]
    title = texts.pop(0) if titled else ""
    italic = titled and texts and re.fullmatch(r"\*[^*].*\*|_[^_].*_", lines[1].whole)
    pitch = texts.pop(0) if italic and len(texts[0]) <= LONGEST_PITCH else ""
    folded = [fold(text[:_LONGEST_HEADING]) for text in texts]
    if "thescore" in folded[:-1]:
        score = texts[folded.index("thescore") + 1 :]
        texts = list(takewhile(lambda text: fold(text) != "movienight", score))
    return title, pitch, joined(texts)
