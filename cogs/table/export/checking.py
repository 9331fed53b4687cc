"""Checking an uploaded export, and yielding it in pieces that are ready to store."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Annotated, Any, NamedTuple, TypeVar

import pydantic_core
from pydantic import FailFast, TypeAdapter, ValidationError

from bot.db.journal import JournalRow
from bot.db.sizes import BYTES_AN_OBJECT, MB, MOST_NOTEBOOK, MOST_STORY, SMALLEST_MOVE, move_size
from bot.job_process import report
from bot.messages.channels import HIDDEN_NAME
from cogs.table.export.archive import ZIP, ArchiveReader, ExportFile
from cogs.table.export.format import (
    CUT_SHORT,
    GAME,
    GZIP,
    LARGEST_STATE,
    LARGEST_UNPACKED,
    NOT_AN_EXPORT,
    SLACK,
    STORY,
    TOO_LARGE,
    VERSION,
    Export,
    ExportedMove,
)
from cogs.table.export.sections import ExportSection
from rules.core import Name, Refusal, Roster, _
from rules.core import notebook as notes
from rules.core.story import spell
from rules.core.text import visible

LONGEST_MOVE = 2**17
"""Of one move's lines, as stored and as worded."""
BYTES_A_PAGE = MB // 2
NO_NAME = "?"
"""Until the player's first move, which tells us theirs."""

Row = TypeVar("Row")
NOTEBOOK = TypeAdapter[list[notes.Entry]](Annotated[list[notes.Entry], FailFast()])


class Head(NamedTuple):
    """An export's first piece: all but its story and sections."""

    export: Export
    """Without its state and notebook."""
    state: str
    """As JSON, of which only the size is checked yet."""
    notebook: list[notes.Entry]
    size: int


class StoryPage(NamedTuple):
    """The next few moves of the story."""

    entries: list[JournalRow]
    size: int


class SectionPage(NamedTuple):
    """The next few rows of a section."""

    section: ExportSection
    rows: list[tuple[object, ...]]
    size: int


Piece = Head | StoryPage | SectionPage


def report_pieces(uploads: Sequence[ExportFile], sections: Sequence[ExportSection]) -> None:
    """Run `pieces` as a job, since JSON takes many times its size in memory."""
    for piece in pieces(uploads, sections):
        report(piece)


def pieces(uploads: Sequence[ExportFile], sections: Sequence[ExportSection]) -> Iterator[Piece]:
    """Check one JSON file, or all the parts of an export in order; or refuse it by cause."""
    first, names = uploads[0], [STORY, *(section.name for section in sections)]
    if isinstance(first, bytes) and not first.startswith(ZIP):
        tree = _game(_decompress(first) if first.startswith(GZIP) else first)
        if STORY not in tree:
            raise Refusal(_("That is only one file from inside an export. Import the whole .zip."))
        items = {name: _require_list(tree.pop(name, []), name) for name in names}
        _require_within(len(items[STORY]) * SMALLEST_MOVE, MOST_STORY)
        yield from _checked(tree, dict(items), sections, _no_file)
        return
    with ArchiveReader(uploads) as archive:
        paged = {name: _items_in(archive, name) for name in names}
        yield from _checked(_game(archive.read(GAME)), dict(paged), sections, archive.read)


def _checked(
    tree: dict[str, Any],
    items: dict[str, Iterable[object]],
    sections: Sequence[ExportSection],
    read_file: Callable[[str], bytes],
) -> Iterator[Piece]:
    yield (head := _head(tree))
    moves = 0
    for entries, size in _paged(_entries(items[STORY], head.export), MOST_STORY):
        moves += len(entries)
        yield StoryPage(entries, size)
    for section in sections:
        checked = _rows(section, items[section.name], head.export, moves, read_file)
        for rows, size in _paged(checked, section.most_bytes):
            yield SectionPage(section, rows, size)


def _items_in(archive: ArchiveReader, name: str) -> Iterator[object]:
    for page in archive.pages(name):
        yield from _require_list(_tree(page), name)


def _require_list(tree: object, name: str) -> list[object]:
    if not isinstance(tree, list):
        raise _impossible(name, "it is a list")
    return tree


def _no_file(name: str) -> bytes:
    raise _impossible(name[:100], "only a .zip has files")


def _decompress(data: bytes) -> bytes:
    try:
        with gzip.open(BytesIO(data)) as file:
            unpacked = file.read(LARGEST_UNPACKED + 1)
    except (EOFError, OSError, zlib.error):
        raise Refusal(CUT_SHORT) from None
    if len(unpacked) > LARGEST_UNPACKED:
        raise Refusal(TOO_LARGE)
    return unpacked


def _tree(data: bytes) -> object:
    try:
        return pydantic_core.from_json(data.decode("utf-8-sig"), allow_inf_nan=False)
    except UnicodeDecodeError:
        raise Refusal(
            _("That file is not UTF-8 text. Use the export as it was sent to you.")
        ) from None
    except ValueError as error:
        raise Refusal(
            CUT_SHORT
            if "EOF" in str(error)
            else _("That file is not valid JSON. Download it again, or make a new export.")
        ) from None


def _game(data: bytes) -> dict[str, Any]:
    tree = _tree(data)
    if not isinstance(tree, dict) or tree.get("format") != "tableside":
        raise Refusal(NOT_AN_EXPORT)
    if isinstance(version := tree.get("version"), int) and version > VERSION:
        raise Refusal(
            _("That export is from a newer Tableside. Ask whoever runs the bot to upgrade.")
        )
    return tree


def _head(tree: dict[str, Any]) -> Head:
    with validating():
        export = Export.model_validate(tree)
    state = json.dumps(export.state, ensure_ascii=False, separators=(",", ":"))
    _require_within(len(state.encode()) + BYTES_AN_OBJECT * state.count("{"), LARGEST_STATE)
    with validating("notebook"):
        notebook = NOTEBOOK.validate_python(export.notebook, context=export.bounds)
    notebook_size = len(NOTEBOOK.dump_json(notebook, exclude_defaults=True))
    _require_within(notebook_size, MOST_NOTEBOOK)
    for player in filter(None, export.roster.players):
        player.name = visible(player.name) or NO_NAME
    export.title, export.state, export.notebook = visible(export.title), {}, []
    export.lines = list(filter(None, map(visible, export.lines)))
    export.veils = list(filter(None, map(visible, export.veils)))
    return Head(export, state, notebook, len(state) + notebook_size)


def _entries(story: Iterable[object], export: Export) -> Iterator[tuple[JournalRow, int]]:
    """Yield each move of the story, with its size."""
    worded = 0
    for index, tree in enumerate(story):
        with validating(STORY, index):
            told = ExportedMove.model_validate(tree, context=export.bounds)
        told.place = "" if told.place == HIDDEN_NAME else visible(told.place)
        if told.card > export.last_id:  # or it would show on the next card to get that id
            told.card = 0
        entry, length = told.entry(index + 1), _worded_length(told, export.roster)
        if max(len(entry.lines.encode()), length) > LONGEST_MOVE:
            raise _impossible(f"story.{index}", "no move tells so much")
        worded += length
        _require_within(worded, MOST_STORY)
        yield entry, move_size(entry.lines)


def _rows(
    section: ExportSection,
    items: Iterable[object],
    export: Export,
    moves: int,
    read_file: Callable[[str], bytes],
) -> Iterator[tuple[tuple[object, ...], int]]:
    """Yield each row of a section, with its size."""
    for index, tree in enumerate(items):
        if isinstance(tree, dict):
            tree.update({key: read_file(str(tree.get(key))) for key in section.file_fields})
        with validating(section.name, index):
            row = section.row.model_validate(tree, context=export.bounds).model_dump()
        if not 0 <= row.get("move", 0) <= moves:
            raise _impossible(f"{section.name}.{index}", "the story has no such move")
        size = sum(len(value) if isinstance(value, str | bytes) else 8 for value in row.values())
        yield tuple(row.values()), size


def _paged(rows: Iterable[tuple[Row, int]], most: int) -> Iterator[tuple[list[Row], int]]:
    """Gather rows into pages of a size to write at once, and refuse more than `most` bytes."""
    page: list[Row] = []
    page_size = total = 0
    for row, size in rows:
        page.append(row)
        page_size, total = page_size + size, total + size
        _require_within(total, most)
        if page_size >= BYTES_A_PAGE:
            yield page, page_size
            page, page_size = [], 0
    if page:
        yield page, page_size


def _worded_length(told: ExportedMove, roster: Roster) -> int:
    """Measure a move as a recap tells it, since a few bytes can stand for a long name."""
    parts = spell(line.phrases for line in told.lines)
    return sum(len(roster.name(part) if isinstance(part, Name) else str(part)) for part in parts)


def _require_within(size: int, most: int) -> None:
    if size > most * SLACK:
        raise Refusal(TOO_LARGE)


@contextmanager
def validating(*within: str | int) -> Iterator[None]:
    """Turn a validation error into a refusal that says where in the export it is."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        where = ".".join(map(str, [*within, *fault["loc"]]))[:100] or "state"
        raise _impossible(where, fault["msg"].removeprefix("Value error, ")[:200]) from None


def _impossible(where: str, why: str) -> Refusal:
    return Refusal(
        _("That export describes an impossible game ({where}: {why}).", where=where, why=why)
    )
