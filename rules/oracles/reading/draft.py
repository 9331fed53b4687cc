"""What a file holds, before its tables are checked. Every form is read into this."""

import re
from dataclasses import dataclass, field

from rules.oracles.tables import Row

DICE = r"\d{0,2}[dw](?:\d{1,4}|%)(?: ?[-+] ?(?:\d{0,2}d)?\d{1,4})*"
_IN_TITLE = re.compile(rf"^({DICE})\b|\((?:roll )?({DICE})\)|\b({DICE})$", re.IGNORECASE)


@dataclass
class DraftRandomTable:
    """Rows that may still have gaps or overlaps."""

    names: list[str]
    """What to call it, best first. The later ones tell it from another table of the same name."""
    rows: list[Row] = field(default_factory=list)
    dice: str = ""
    stray: str = ""
    """A row that has no totals, though the others have."""


@dataclass
class DraftCollection:
    """Everything that was read, in the file's order."""

    title: str = ""
    credit: str = ""
    tables: list[DraftRandomTable] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def dice_in(title: str) -> str:
    """Find the dice in "d6 Omens", "Omens (2d6)" or "dice: 1d20"."""
    found = _IN_TITLE.search(title.strip("{} "))
    return next(filter(None, found.groups())) if found else ""
