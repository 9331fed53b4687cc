"""A game's state as it is stored: JSON, and the long lists that it refers to."""

from collections.abc import Mapping
from typing import Self

from bot.cards import Card
from bot.db.database import Database, Write
from rules.core import Game
from rules.core.shelf import REFERENCE, Shelf


class State(str):
    """The JSON, with its shelf."""

    __slots__ = ("checked", "drawn", "shelf")
    shelf: Shelf
    checked: Game | None
    """What it parsed to when it was checked. The next move takes this, and parses nothing."""
    drawn: Mapping[int, Card | None]
    """Its waiting cards as the move that saved it drew them, which is how the next finds them."""

    def __new__(cls, text: str, shelf: Shelf | None = None) -> Self:
        state = super().__new__(cls, text)
        state.shelf, state.checked, state.drawn = shelf or Shelf(), None, {}
        return state

    @classmethod
    def of(cls, text: str) -> "State":
        """Return a row's state, with an empty shelf if it is bare JSON."""
        return text if isinstance(text, State) else cls(text)

    @property
    def size(self) -> int:
        return len(self) + sum(map(len, self.shelf.texts.values()))


async def with_shelf(database: Database, table: int, text: str) -> State:
    if not REFERENCE.search(text):
        return State(text)
    sql = "SELECT key, list FROM shelves WHERE table_id = ? AND instr(?, key)"
    return State(text, Shelf(dict(await database.read(sql, table, text))))


def shelve(table: int, lists: dict[str, str]) -> Write:
    """Add lists, and drop those that neither the table's state nor its undo history refers to."""
    unused = """
        DELETE FROM shelves WHERE table_id = ?1
        AND NOT EXISTS (SELECT 1 FROM tables WHERE id = ?1 AND instr(state, key))
        AND NOT EXISTS (SELECT 1 FROM history WHERE table_id = ?1 AND instr(state, key))
    """
    rows = [(table, *each) for each in lists.items()]
    return [("INSERT OR IGNORE INTO shelves VALUES (?, ?, ?)", rows), (unused, [(table,)])]
