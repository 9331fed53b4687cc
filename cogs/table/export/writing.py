"""Writing an export, a page of the story at a time, so that it can always be uploaded."""

import asyncio
import gzip
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from pydantic_core import to_json

from bot.cards import File
from bot.db.journal import Journal, JournalRow
from bot.db.sizes import MB, MOST_STATE, MOST_STORY, move_size, state_size
from bot.story.recap import file_name
from bot.table import AnyTable
from cogs.table.export.format import LARGEST, SLACK, VERSION, Export
from rules.core.notebook import Notebook

LARGEST_PLAIN = 8 * MB
LARGEST_PACKED = LARGEST - MB // 4
"""The rest is for what is still in the compressor's buffer."""


class Written(NamedTuple):
    """An export, and how it falls short if the table is over a limit."""

    file: File
    left_out: int
    """How many of the story's first moves there was no room for."""
    importable: bool


class _Attempt:
    """A compressed export, without the moves that make up the first `skip` bytes of its story."""

    def __init__(self, head: bytes, skip: float) -> None:
        self.left_out = 0
        self.story = 0
        """The size of the moves that are in it."""
        self._skip = skip
        self._packed = BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._file.write(head.removesuffix(b"}") + b',"story":[')

    def add(self, page: Sequence[JournalRow]) -> bool:
        """Add moves, and tell whether the file still fits."""
        for entry in page:
            size = move_size(entry.lines)
            if self._skip > 0:
                self._skip -= size
                self.left_out += 1
            else:
                self._file.write((b"," if self.story else b"") + _told(entry))
                self.story += size
        return not self.story or self._packed.tell() <= LARGEST_PACKED

    def finish(self, name: str) -> File:
        self._file.write(b"]}")
        small = self._file.tell() <= LARGEST_PLAIN
        self._file.close()
        packed = self._packed.getvalue()
        if small:
            return File(f"{name}.json", gzip.decompress(packed))
        return File(f"{name}.json.gz", packed)


async def write(table: AnyTable, journal: Journal, notebook: Notebook, pace: int) -> Written:
    """Write a table's export. Hold its lock, so that the story is that of the state."""
    head, importable = await asyncio.to_thread(_head, table, notebook, pace)
    size, room = await journal.size(table.id), MOST_STORY * SLACK
    while True:
        attempt = await asyncio.to_thread(_Attempt, head, size - room)
        async for page in journal.pages(table.id):
            if not await asyncio.to_thread(attempt.add, page):
                room = attempt.story * 0.9
                break
        else:
            file = await asyncio.to_thread(attempt.finish, file_name(table))
            return Written(file, attempt.left_out, importable)


def _head(table: AnyTable, notebook: Notebook, pace: int) -> tuple[bytes, bool]:
    """Return all but the story, and whether an import would take so large a state."""
    export = Export(
        format="tableside",
        version=VERSION,
        game=table.game.key,
        game_version=table.game.version,
        title=table.title,
        ended=table.ended,
        last_id=table.last_id,
        roster=table.roster,
        state={},
        story=[],
        language=table.language,
        notebook=[entry.model_dump(exclude_defaults=True) for entry in notebook.values()],
        pace=pace,
    )
    tree = export.model_dump(mode="json", exclude={"state", "story"})
    for player in filter(None, tree["roster"]["players"]):
        player["id"] = str(player["id"])  # an editor written in JavaScript would round a number
    state = table.game.model_dump_json()
    return _with(tree, "state", state), state_size(state) <= MOST_STATE * SLACK


def _told(entry: JournalRow) -> bytes:
    told: dict[str, object] = {"undone": bool(entry.undone)}
    for name, default in JournalRow._field_defaults.items():
        if (value := getattr(entry, name)) != default:
            told[name] = str(value) if name in ("channel", "message") else value
    return _with(told, "lines", entry.lines)


def _with(tree: dict[str, object], key: str, json: str) -> bytes:
    """Write an object with one more member, which is JSON already."""
    return to_json(tree).removesuffix(b"}") + f',"{key}":{json}}}'.encode()
