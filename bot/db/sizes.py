"""How large a table and a server's tables may be, and how large they are."""

from typing import NamedTuple

from bot.db.database import Database, Statement

MB = 2**20
MOST_STATE = 3 * MB
"""A state is written out on the event loop, so this is what bounds a move's time."""
MOST_STORY = 50 * MB
MOST_NOTEBOOK = 5 * MB
MOST_ON_A_SERVER = 250 * MB

SMALLEST_MOVE = 512
"""What a move of the story counts for, however short."""
BYTES_AN_OBJECT = 200
"""What each object in a state counts for besides its text, as it takes time to parse."""
BYTES_A_TABLE = 2048

_BYTES_A_ROW = {
    "journal": f"max(length(CAST(lines AS BLOB)), {SMALLEST_MOVE})",
    "notebook": "length(CAST(entry AS BLOB))",
    "history": "length(CAST(state AS BLOB))",
    "shelves": "length(CAST(list AS BLOB))",
    "pictures": "length(data)",
}
_SUMS = (
    f"(SELECT coalesce(sum({size}), 0) FROM {name} WHERE table_id = ?1)"  # noqa: S608
    for name, size in _BYTES_A_ROW.items()
)
_MEASURE = f"SELECT {', '.join(_SUMS)}"


class Size(NamedTuple):
    """A table's bytes, in the order of `_BYTES_A_ROW`."""

    story: int
    notebook: int
    history: int
    shelves: int
    pictures: int

    @property
    def total(self) -> int:
        return sum(self) + BYTES_A_TABLE


def state_size(state: str) -> int:
    return len(state.encode()) + BYTES_AN_OBJECT * state.count('{"')


def move_size(lines: str) -> int:
    return max(len(lines.encode()), SMALLEST_MOVE)


def write_size(table: int, size: int) -> Statement:
    return "INSERT OR REPLACE INTO sizes VALUES (?, ?)", [(table, size)]


class Sizes:
    """A table is added up when asked. A server's size is the sum of its tables' last counts."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table: int) -> Size:
        [row] = await self._database.read(_MEASURE, table)
        return Size(*row)

    async def on_server(self, guild: int) -> int:
        sql = "SELECT total(bytes) FROM tables JOIN sizes ON id = table_id WHERE guild = ?"
        [(total,)] = await self._database.read(sql, guild)
        return int(total)
