"""Random tables, decks and tracks, for any game."""

from rules.oracles.braces import BRACES, faults, unknown_braces
from rules.oracles.drawing import Drawer, HasTables
from rules.oracles.tables import (
    LONGEST_ENTRY,
    LONGEST_NAME,
    MOST_ROWS,
    RandomTable,
    Row,
    Tables,
    by_name,
)
from rules.oracles.totals import read_totals
from rules.oracles.tracks import Track

__all__ = [
    "BRACES",
    "LONGEST_ENTRY",
    "LONGEST_NAME",
    "MOST_ROWS",
    "Drawer",
    "HasTables",
    "RandomTable",
    "Row",
    "Tables",
    "Track",
    "by_name",
    "faults",
    "read_totals",
    "unknown_braces",
]
