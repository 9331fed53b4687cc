"""Naming each run of Elements, and finding the table headings among the lines left over."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from rules.fiasco.playset import SIDES
from rules.fiasco.reading.draft import ELLIPSES, is_usual_heading
from rules.fiasco.reading.lines import NARROWEST, Mark, SourceLine
from rules.fiasco.reading.runs import Run

PAGE = SIDES // 2
"""A printed playset has three Categories to a page."""


@dataclass
class Section:
    """A run, the one after it, and the lines found to name it and to head its table."""

    run: Run
    following: Run
    name: list[SourceLine] = field(default_factory=list)
    heading: SourceLine | None = None

    @property
    def number(self) -> int | None:
        return self.name[0].number if self.name else None

    @property
    def whole(self) -> bool:
        return len(self.run.elements) == SIDES

    @property
    def last(self) -> bool:
        """Whether what follows is something other than a Category."""
        return len(self.following.elements) != SIDES


def sections_of(runs: list[Run]) -> list[Section]:
    """Move names and headings out of the lines above each run, leaving the unexplained there."""
    sections = [Section(run, following) for run, following in pairwise(runs)]
    aboves = [section.run.above for section in sections if section.whole]
    if sum(not above for above in aboves) > len(aboves) / 2:
        _take_names_from_below(sections)
    else:
        marked = sum(any(line.mark for line in above) for above in aboves) > len(aboves) / 2
        usual = Counter(above[-1].mark for above in aboves if above).most_common(1)
        for section in sections:
            _take_name_from_above(section, usual[0][0] if usual else "", marked=marked)
    _take_headings(sections)
    return sections


def _take_name_from_above(section: Section, usual: Mark, *, marked: bool) -> None:
    above = section.run.above
    while above[1:] and above[-1].aside and not is_usual_heading(above[-2].rest):
        above.pop()
    if not above or (marked and not above[-1].mark and is_usual_heading(above[-1].whole)):
        return
    marks = [at for at, line in enumerate(above) if marked and line.mark not in ("", "quote")]
    if marks and above[marks[-1]].mark == "bullet":  # a footnote, if names are marked otherwise
        marks = [at for at in marks if above[at].mark == usual] or marks
    at = marks[-1] if marks and not is_usual_heading(above[marks[-1]].rest) else len(above) - 1
    # What follows a long numbered name is the rest of it. What follows any other is a note.
    wraps = above[at].listed and not 0 < len(above[at].rest) <= NARROWEST
    section.name = above[at:] if wraps else [above[at]]
    del above[at:]


def _take_names_from_below(sections: list[Section]) -> None:
    """Text copied from some PDFs has a page's Elements first, and then their names."""
    page: list[Section] = []
    for section in sections:
        page.append(section)
        below = section.following.above
        names = [line for line in below if not is_usual_heading(line.whole)]
        if len(names) == len(page) or (section.last and len(names) > len(page)):
            for unnamed, name in zip(page, names, strict=False):
                unnamed.name = [name]
                below.remove(name)
        if names:
            page = []


def _take_headings(sections: list[Section]) -> None:
    count = 0
    for at, section in enumerate(sections):
        if headings := list(filter(_heads_a_table, section.run.above)):
            heading = headings[-1]
            # Copied from a PDF, a heading can come at the end of its table's first page.
            halfway = count % SIDES == PAGE and section.number in (PAGE + 1, None)
            late = halfway and not heading.mark and not sections[at - PAGE].heading
            sections[at - PAGE if late else at].heading = heading
            del section.run.above[section.run.above.index(heading) :]
        count += section.whole


def _heads_a_table(line: SourceLine) -> bool:
    shouted = len(line.whole) < NARROWEST and line.whole.endswith(ELLIPSES) and line.whole.isupper()
    return line.mark == "heading" or is_usual_heading(line.whole) or shouted
