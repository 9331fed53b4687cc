"""Text as lines, each with the marks in front of it understood."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rules.fiasco.playset import SIDES
from rules.fiasco.reading.draft import ELLIPSES, NAMES, clean, is_usual_heading
from rules.fiasco.reading.markdown import without_markdown

Mark = Literal["", "heading", "quote", "number", "outline", "letter", "die", "bullet", "option"]

NARROWEST = 30
"""No page is so narrow that it wraps a line of this many characters or fewer."""

REPEATS = 3
"""A line that comes this often between Elements may be a page's head or foot."""

_FACES = str.maketrans("abcdefABCDEF⚀⚁⚂⚃⚄⚅", "123456" * 3)
_HEADING = re.compile(r"#{1,6}(?!#) ?(.*?)(?: #+)?|(?:\*\*|__)([^*_]+)(?:\*\*|__):?")
_AFTER_A_NUMBER = r"\\?[.:](?!\d|\.\.)|\\?[)\]、．）]|\ufe0f?\u20e3| [-–—] | |$"
_MARKS: list[tuple[Mark, int, str]] = [
    # A pattern finds a die's face and the words after it. Some could as well be words, as in
    # "-40 degrees" and "1.5 million", so they count only if they start this many lines.
    ("quote", 1, r"()>(.*)"),
    ("option", 1, r"()[1-6](?:\.[1-6](?:\.?[a-f][.\d]*|\.\d+)[.)]?|[a-f][.)]\d*) (.*)"),
    ("number", 1, rf"[(\[]?(\d)(?:{_AFTER_A_NUMBER}) ?(.*)"),
    ("outline", SIDES**2, r"[1-6][-.]?([1-7])[.)]? (.*)"),
    ("number", SIDES, r"(\d) ?[-–—](?!\d$) ?(.+)"),
    ("letter", 1, r"\(?([a-fA-F])[.)]? (.*)"),
    ("die", 1, r"([⚀-⚅])(.*)"),
    ("bullet", 1, r"()(?:[-*+–—] |[•◦▪●‣·○■] ?)(.*)"),
    ("bullet", SIDES, r"()(?:[-+–—]|\*(?!.*\S\*))(?![-*\s])(.+)"),
]
_COUNTED = re.compile(r"(\d{1,3})(?:[.):] ?| [-–—] | )(.+)")
_RULE = re.compile(r"[-=_*~`|:+ ]{3,}|#+")
_ASIDE = re.compile(
    r"(?i)(p(age|\.) ?)?\d{1,3}|(©|copyright |https?://|www\.|<!--).*|\[.*\]|\(cont[\w'’.]*\)"
)
_FILLER = re.compile(r"(page |- )?\d{1,3}( ?(of|/) ?\d{1,3}| -)?|([^\w⚀-⚅])( ?\4)*", re.IGNORECASE)
"""A page's number, or the run of one mark that some PDFs have for a blank line."""


@dataclass(slots=True, eq=False)
class SourceLine:
    """A line that is not blank."""

    whole: str
    """As it was written, for when its mark turns out to be part of the words."""
    rest: str
    mark: Mark = ""
    number: int | None = None
    indent: int = 0
    apart: bool = False
    """More blank lines come before it than the file has between all its lines."""

    @property
    def text(self) -> str:
        return without_markdown(self.rest)

    @property
    def listed(self) -> bool:
        return self.mark not in ("", "heading", "quote", "option")

    @property
    def aside(self) -> bool:
        """Whether it is about the page, and so neither a name nor the rest of an Element."""
        return not self.mark and bool(_ASIDE.fullmatch(self.whole))

    def unmark(self) -> None:
        self.rest, self.mark, self.number = self.whole, "", None


def lines_of(text: str, footers: int | None = None) -> list[SourceLine]:
    """Split text, taking at most this many of its repeated lines for footers."""
    rows = text.expandtabs(4).splitlines()
    cleaned = ((at, clean(row)) for at, row in enumerate(rows) if row)
    filled = {at: whole for at, whole in cleaned if whole and not _RULE.fullmatch(whole)}
    lines = _marked(filled.values())
    gaps = [at - above for above, at in pairwise([-1, *filled])]
    spacing = sorted(gaps)[len(gaps) // 10] if gaps else 0
    for line, at, gap in zip(lines, filled, gaps, strict=True):
        line.indent = len(rows[at]) - len(rows[at].lstrip().lstrip("#"))
        line.apart = gap > spacing
    _unmark_articles(lines)
    return _without_fillers_and_footers(lines, footers)


def take_names(lines: list[SourceLine]) -> list[str]:
    """Take out the list under a heading such as "Names": a name to a line, or several."""
    found = [line for line in lines[1:] if NAMES.fullmatch(line.whole) and not line.number]
    head = next((line for line in found if line.mark in ("", "heading")), None)
    at, names = lines.index(head) if head else 0, list[str]()
    while head and at < len(lines):
        if is_usual_heading((line := lines[at]).whole) and not (head.mark and line.listed):
            break
        _, colon, row = ("", "", line.text) if line.listed else line.text.rpartition(":")
        parts = re.split("[,;·•]", row)
        prose = line.apart and names and not (line.mark or colon or parts[1:])
        if prose or (line is not head and line.mark == "heading" and line.indent <= head.indent):
            break
        if line.mark != "heading" and (colon or line is not head):
            names += [row] if line.listed and not parts[2:] else parts
        del lines[at]
    return [name.strip() for name in names if name.strip()]


def _marked(texts: Iterable[str]) -> list[SourceLine]:
    lines = list(map(_line, texts))
    counted = {line: found for line in lines if (found := _COUNTED.fullmatch(line.whole))}
    if {int(found[1]) for found in counted.values()} >= set(range(1, 4 * SIDES + 1)):
        for line, found in counted.items():  # The numbers run on past six.
            line.mark, line.rest = line.mark or "number", found[2]
            line.number = (int(found[1]) - 1) % SIDES + 1
    for mark, fewest, pattern in _MARKS:
        unread = ("", "heading") if mark == "number" else ("",)
        plain = (line for line in lines if line.mark in unread and line.number is None)
        fitting = {line: found for line in plain if (found := re.fullmatch(pattern, line.whole))}
        for line, found in fitting.items() if len(fitting) >= fewest else ():
            line.mark, line.rest = line.mark or mark, found[2]
            line.number = int(found[1].translate(_FACES)) if found[1] else None
    headings = [line for line in lines if is_usual_heading(line.rest)][:4]
    for line in headings if [line.number for line in headings] == [1, 2, 3, 4] else ():
        line.mark, line.number = "heading", None
    return lines


def _line(whole: str) -> SourceLine:
    if whole.startswith("|"):  # a row of a Markdown table
        whole = " ".join(whole.replace("|", " ").split())
    whole = re.sub(r"^\*\*(\d[.):]?)\*\*", r"\1", whole)  # a number in bold
    if found := _HEADING.fullmatch(whole):
        words = found[1] or found[2] or ""
        return SourceLine(words, words, "heading")
    return SourceLine(whole, whole)


def _unmark_articles(lines: list[SourceLine]) -> None:
    """Tell the letters of a list from the "a" of "a riddle"."""
    lettered = [line for line in lines if line.mark == "letter"]
    faces = Counter(line.number for line in lettered)
    in_use = all(faces[face] >= SIDES for face in range(2, SIDES))
    capitals = sum(line.whole[0].isupper() for line in lettered) > len(lettered) / 2
    for above, line in pairwise([SourceLine("", ""), *lines]):
        # A list's "a" comes straight after its Category's name, never after an Element.
        wrapped = line.number == 1 and above.mark == "letter" and len(above.whole) > NARROWEST
        word = wrapped or not in_use or line.whole[:1].isupper() != capitals
        if line.mark == "letter" and word:
            line.unmark()


def _without_fillers_and_footers(lines: list[SourceLine], footers: int | None) -> list[SourceLine]:
    """Drop fillers, and the footer that completes each heading: "...in a small town"."""
    trailing = Counter(line.whole for line in lines if line.whole.startswith(ELLIPSES))
    fillers = [line.whole for line in lines if _FILLER.fullmatch(line.whole)]
    dropped = {text for text, count in trailing.most_common(footers) if count >= REPEATS}
    dropped.update(fillers if len(fillers) >= REPEATS else ())
    for above, line in pairwise(lines):
        line.apart |= above.whole in dropped
    return [line for line in lines if line.whole not in dropped or line.mark == "heading"]
