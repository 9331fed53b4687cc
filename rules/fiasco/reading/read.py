"""From a file's text to a playset."""

import re
from collections.abc import Iterator

from rules.core import _
from rules.fiasco.playset import SIDES, ElementTable, Playset
from rules.fiasco.reading.draft import DraftPlayset
from rules.fiasco.reading.outline import draft_from_text
from rules.fiasco.reading.tables import FallsShort, playset_in, whole
from rules.fiasco.reading.tree import draft_from_json

_JSON = re.compile(r'^[ \t]*(?:[\w. ]+= ?)?(\{\s*"|\[\s*[\[{]\s*[\[{"])', re.MULTILINE)
_PREAMBLE = 1000
"""How far down JSON may start, below a comment or the fence that a chat message put round it."""


def read_playset(text: str, fallback_title: str) -> Playset:
    """Read plain text, Markdown or JSON, or raise a Refusal that says what falls short."""
    return reading_of(text, fallback_title)[0]


def reading_of(text: str, fallback_title: str) -> tuple[Playset, list[str]]:
    """Return the first reading that gives a whole playset, and the lines that it leaves out."""
    faults = []
    for draft in _drafts(text):
        try:
            return playset_in(draft, fallback_title), draft.left_out
        except FallsShort as fault:
            faults.append(fault)
    lines = [line for line in text.splitlines() if line.strip()]
    crowded = sum(len(re.findall("[,;/|]", line)) >= SIDES - 1 for line in lines)
    if len(faults) > 1 and len(lines) < 4 * SIDES**2 and crowded >= 2 * SIDES:
        fix = _("Those Categories are each on one line. Put each Element on its own line.")
        raise FallsShort(fix, faults[0].markdown)
    raise faults[0]


def read_tilt(text: str) -> ElementTable:
    """Read a file that holds a Tilt table and no other."""
    (tilt,) = next(_drafts(text)).tables
    return whole(tilt)


def _drafts(text: str) -> Iterator[DraftPlayset]:
    """Likeliest first: "Names" may be a Category, and a repeated line a shared Element."""
    text = text.removeprefix("\ufeff")
    if found := _JSON.search(text[:_PREAMBLE]):
        lines_above = "\n" * text.count("\n", 0, found.start())
        yield draft_from_json(lines_above + text[found.start(1) :].rstrip().rstrip("`;"))
    else:
        for footers, named in (None, True), (None, False), (1, True), (0, True):
            yield draft_from_text(text, footers, named=named, by_table=False)
        yield draft_from_text(text, None, named=True, by_table=True)
