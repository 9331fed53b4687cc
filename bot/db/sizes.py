"""How large a table and a server's tables may be, and how large they are. Triggers keep count."""

from typing import NamedTuple

from bot.db.database import Database

MB = 2**20
MOST_STATE = 3 * MB
"""A state is parsed on the event loop, so this is what bounds a move's time."""
MOST_STORY = 50 * MB
MOST_NOTEBOOK = 5 * MB
MOST_ON_A_SERVER = 250 * MB

SMALLEST_MOVE = 512
"""What a move of the story counts for, however short. The schema's triggers say the same."""
BYTES_AN_OBJECT = 200
"""What each object in a state counts for besides its text, as it takes time to parse."""
BYTES_A_TABLE = 2048

_TOTAL = f"sizes.state + shelves + history + story + notebook + {BYTES_A_TABLE}"


class Size(NamedTuple):
    """A table's bytes. Its state and its undo history are measured only every few moves."""

    story: int = 0
    notebook: int = 0
    total: int = 0


def state_size(state: str) -> int:
    return len(state.encode()) + BYTES_AN_OBJECT * state.count('{"')


def move_size(lines: str) -> int:
    return max(len(lines.encode()), SMALLEST_MOVE)


class Sizes:
    """Reads the counts, without reading what they count."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table: int) -> Size:
        sql = f"SELECT story, notebook, {_TOTAL} FROM sizes WHERE table_id = ?"  # noqa: S608
        rows = await self._database.read(sql, table)
        return Size(*rows[0]) if rows else Size()

    async def on_server(self, guild: int) -> int:
        sql = f"SELECT total({_TOTAL}) FROM tables JOIN sizes ON id = table_id WHERE guild = ?"  # noqa: S608
        [(total,)] = await self._database.read(sql, guild)
        return int(total)
