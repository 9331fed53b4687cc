"""Joining the lines that a page's width broke, without taking in the text around them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, takewhile

from rules.fiasco.reading.draft import ELLIPSES, DraftCategory
from rules.fiasco.reading.lines import NARROWEST, REPEATS, SourceLine
from rules.fiasco.reading.sections import Section

_RAGGED = 0.75
"""With narrow letters and wide, a full line may have only this share of the longest's length."""

_MOST_WRAPS = 2
"""More lines than this straight after the last Category are prose."""


def joined(texts: Iterable[str]) -> str:
    """Join lines with spaces, but not after a word's hyphen, which may well belong to it."""
    return re.sub(r"(?<=[^\W\d_][-\xad])\n", "", "\n".join(filter(None, texts))).replace("\n", " ")


class Margins:
    """How wide a file's Elements run, and which of its lines are running heads and feet."""

    def __init__(self, sections: list[Section]) -> None:
        elements = [lines for section in sections for lines in section.run.elements]
        self._widest = max(len(lines[0].whole) for lines in elements)
        self._wraps = sum(len(lines) > 1 for lines in elements)
        below = [section.run.elements[-1][-1:] + section.following.above for section in sections]
        loose = [pair for lines in elements + below for pair in pairwise(lines)]
        seen = Counter(line.whole for _, line in loose)
        alone = [line for above, line in loose if line.apart or not self._overflows(above, line)]
        self._running = {line.whole for line in alone if seen[line.whole] >= REPEATS}
        self.placed: set[SourceLine | None] = {section.heading for section in sections}

    def category(self, section: Section) -> DraftCategory:
        *others, last = section.run.elements
        marked = last[0].listed
        elements = [self._wrapped(lines) for lines in others]
        elements.append(self._wrapped(last + section.following.above if marked else last, section))
        self.placed.update(section.name, *elements)
        name = joined(line.text for line in section.name)
        escaped = any(line.rest.endswith("\\:") for line in section.name)
        footers = [first for first, *_ in elements if first.whole in self._running]
        return DraftCategory(
            name if escaped else name.rstrip(": "),
            [joined(line.text for line in lines) for lines in elements],
            "" if marked else next((line.text for line in footers + self._seventh(section)), ""),
        )

    def left_out(self, lines: list[SourceLine]) -> list[str]:
        return [line.whole for line in filter(self._is_content, lines) if line not in self.placed]

    def _wrapped(self, lines: list[SourceLine], ending: Section | None = None) -> list[SourceLine]:
        """An Element with the lines it wraps onto. Prose may follow one `ending` a Category."""
        element = lines[:1]
        for line in filter(self._is_content, lines[1:]):
            if line.aside:
                continue
            lower, full = line.whole[:1].islower(), self._overflows(element[-1], line)
            if ending:
                wraps = full and (lower or (not line.apart and (self._wraps or not ending.last)))
            else:
                wraps = full or (not line.apart and (lower or self._wraps >= REPEATS))
            if line.mark or not (wraps or (not line.apart and line.indent > lines[0].indent + 1)):
                break
            element.append(line)
        return element

    def _seventh(self, section: Section) -> list[SourceLine]:
        """Among Elements with no marks, one line too many could be the end of any of them."""
        below = section.following.above
        extra = list(takewhile(lambda line: not (line.apart or line.mark == "heading"), below))
        extra = [line for line in extra if line.whole not in self._running]
        marked = any(line.mark for line in section.name)  # or the names may be out of step
        return [] if marked and section.last and len(extra) > _MOST_WRAPS else extra

    def _is_content(self, line: SourceLine) -> bool:
        return not (line.whole in self._running or line.whole.startswith(ELLIPSES))

    def _overflows(self, line: SourceLine, following: SourceLine) -> bool:
        """Whether the first word of `following` would not have fitted on `line`."""
        width = len(line.whole) + len(following.whole.partition(" ")[0])
        return len(line.whole) > NARROWEST and width >= _RAGGED * self._widest
