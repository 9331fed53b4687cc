"""Writing an export, a page at a time, so that a large one takes little memory."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from itertools import count
from typing import IO, Any

from pydantic_core import to_json

from bot.db.database import Database
from bot.db.journal import Journal, JournalRow
from bot.db.sizes import MB
from bot.table import AnyTable
from cogs.notebook.store import Notebooks
from cogs.safety.store import Boundaries
from cogs.table.export.archive import ArchiveWriter, page_name
from cogs.table.export.format import GAME, STORY, VERSION, Export
from cogs.table.export.sections import SECTIONS, ExportSection
from cogs.table.waits import Waits
from rules.core import Model, Person
from rules.oracles.draws import as_known_to

LARGEST_PLAIN = 8 * MB
LARGEST_EXACT = 2**53
"""An editor written in JavaScript would round a larger number, so ids are written as text."""

Files = AsyncIterator[tuple[str, bytes]]


async def write(
    table: AnyTable, exporter: Person, database: Database, archive: ArchiveWriter
) -> bytes | list[IO[bytes]]:
    """Return a table's export as JSON, or else as parts. Hold the table's lock meanwhile."""
    small: dict[str, bytes] = {}
    size, plain = 0, True
    async for name, data in _files(table, exporter, database):
        small[name] = data
        size += len(data)
        plain &= size <= LARGEST_PLAIN and name.endswith(".json")
        if not plain:
            for each in small.items():
                await asyncio.to_thread(archive.add, *each)
            small.clear()
    return _as_one_json(small) if plain else await asyncio.to_thread(archive.finish)


async def _files(table: AnyTable, exporter: Person, database: Database) -> Files:
    yield GAME, await _game(table, exporter, database)
    numbers: dict[int, int] = {0: 0}
    """Each move's place in the story, which is its number once it is imported."""
    pages = count(1)
    async for page in Journal(database).pages(table.id):
        numbers |= {entry.move: place for place, entry in enumerate(page, len(numbers))}
        yield page_name(STORY, next(pages)), _list(map(_told, page))
    for section in SECTIONS:
        async for file in _section_files(section, database, table.id, numbers):
            yield file


async def _game(table: AnyTable, exporter: Person, database: Database) -> bytes:
    notebook = await Notebooks(database).of(table.id)
    boundaries = await Boundaries(database).with_parents(table.channel)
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
        language=table.language,
        pace=(await Waits(database).pace(table.id)).hours,
        lines=[text for kind, text in boundaries if kind == "line"],
        veils=[text for kind, text in boundaries if kind == "veil"],
    )
    game = as_known_to(table.game, exporter)
    return await asyncio.to_thread(_dump_game, export, game, notebook.values())


def _dump_game(export: Export, game: Model, notebook: Iterable[Model]) -> bytes:
    tree = export.model_dump(mode="json", exclude={"state"})
    tree["notebook"] = [entry.model_dump(exclude_defaults=True) for entry in notebook]
    for player in filter(None, tree["roster"]["players"]):
        player["id"] = str(player["id"])
    return _with(to_json(tree), "state", game.model_dump_json().encode())


def _told(entry: JournalRow) -> bytes:
    told: dict[str, object] = {"undone": bool(entry.undone)}
    for name, default in JournalRow._field_defaults.items():
        if (value := getattr(entry, name)) != default:
            told[name] = _exact(value)
    return _with(to_json(told), "lines", entry.lines.encode())


async def _section_files(
    section: ExportSection, database: Database, table: int, numbers: Mapping[int, int]
) -> Files:
    pages, files = count(1), count(1)
    async for page in section.pages(database, table):
        rows: list[dict[str, Any]] = [row for row in page if row.get("move", 0) in numbers]
        for row in rows:
            if "move" in row:
                row["move"] = numbers[row["move"]]
            for field in section.file_fields:
                name = f"{section.name}/files/{next(files)}{section.suffix}"
                yield name, row[field]
                row[field] = name
        if rows:
            dumped = (to_json({key: _exact(value) for key, value in row.items()}) for row in rows)
            yield page_name(section.name, next(pages)), _list(dumped)


def _as_one_json(files: Mapping[str, bytes]) -> bytes:
    """Join each section's pages into one list, as a member of the game's object."""
    sections: dict[str, list[bytes]] = {STORY: []}
    for name, page in files.items():
        if name != GAME:
            sections.setdefault(name.split("/")[0], []).append(page.strip(b"[\n]"))
    whole = files[GAME]
    for name, pages in sections.items():
        whole = _with(whole, name, _list(pages))
    return whole


def _exact(value: object) -> object:
    return str(value) if isinstance(value, int) and value > LARGEST_EXACT else value


def _list(items: Iterable[bytes]) -> bytes:
    """Write a JSON list, an item a line, of items that are JSON already."""
    return b"[\n%b\n]" % b",\n".join(items)


def _with(json_object: bytes, key: str, json: bytes) -> bytes:
    """Give a JSON object one more member, which is JSON already."""
    return b'%b,"%b":%b}' % (json_object.removesuffix(b"}"), key.encode(), json)
