"""What a file holds, before it is known to be a whole playset."""

import re
import unicodedata
from dataclasses import dataclass, field

from rules.core import _
from rules.core.text import visible
from rules.fiasco.headings import WORDS

USUAL_TABLES = (_("Relationships"), _("Needs"), _("Locations"), _("Objects"))
TILT = "Tilt"
ELLIPSES = ("...", "…", ". . .")

_ROLES = "|".join(f"(?P<{name}>{'|'.join(WORDS[name])})" for name in (*USUAL_TABLES, TILT))
_PART = r"(\w+ \w{1,5} ?[-–—:.)]+ ?|\w+ \d |[IVX]+[.)] )"
"""As in "Part 1 - Relationships"."""
_LEAD = rf"(?i)[\W\d]{{0,9}}{_PART}?(({'|'.join(WORDS['articles'])})[ '’])?"
_HEADING = re.compile(rf"{_LEAD}({_ROLES})( table)?[\W\d]*")
NAMES = re.compile(rf"{_LEAD}({'|'.join(WORDS['names'])})(\W*|:.*)")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass
class DraftCategory:
    """A name and however many Elements were found under it."""

    name: str
    elements: list[str]
    stray: str = ""
    """A line beside the Elements that may or may not be part of one."""


@dataclass(eq=False)
class DraftTable:
    """Anything shaped like a table, be it Needs or a glossary."""

    name: str
    categories: list[DraftCategory]


@dataclass
class DraftPlayset:
    """Everything that was read, in the file's order."""

    title: str = ""
    blurb: str = ""
    tables: list[DraftTable] = field(default_factory=list)
    pitch: str = ""
    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def clean(text: str) -> str:
    """Put text on one line, with ligatures spelled out and nothing hidden in it."""
    return unicodedata.normalize("NFC", visible(text.translate(_LIGATURES)))


def role(name: str) -> str:
    """Which of the usual tables, or the Tilt, a name mentions; empty for any other name."""
    return (found.lastgroup or "") if (found := re.search(rf"(?i)\b(?:{_ROLES})\b", name)) else ""


def is_usual_heading(text: str) -> bool:
    """Whether text names one of those tables and says nothing more, as "NEEDS..." does."""
    return bool(_HEADING.fullmatch(text))


def table_name(heading: str) -> str:
    """Spell a table's name the same way however its heading was set."""
    if found := _HEADING.fullmatch(heading):
        word = found[role(heading)].capitalize()
        return word + "s" if word + "s" in USUAL_TABLES else word
    name = heading.rstrip(".…: ") or heading
    return name.capitalize() if name.isupper() or name.islower() else name
