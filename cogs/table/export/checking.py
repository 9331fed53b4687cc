"""Checking a file that claims to be an export."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated

import pydantic_core
from pydantic import FailFast, TypeAdapter, ValidationError

from bot.db.journal import JournalRow
from bot.db.sizes import (
    MB,
    MOST_NOTEBOOK,
    MOST_STATE,
    MOST_STORY,
    SMALLEST_MOVE,
    move_size,
    state_size,
)
from bot.table import read_state
from cogs.table.export.format import GZIP, LARGEST_UNPACKED, SLACK, VERSION, Export, Told
from rules.core import Game, Name, Refusal, Roster, _, tidy
from rules.core import notebook as notes
from rules.core.model import Bounds

LONGEST_MOVE = 2**17
"""Of one move's lines, as stored and as worded."""
BYTES_A_PAGE = MB // 2
NO_NAME = "?"
"""Until the player's first move, which tells us theirs."""

TOO_LARGE = _(
    "That game is too large to import. A table holds up to {state} MB of characters and play, "
    "{story} MB of story and {notebook} MB of notebook.",
    state=MOST_STATE // MB,
    story=MOST_STORY // MB,
    notebook=MOST_NOTEBOOK // MB,
)
CUT_SHORT = _("That file is cut short. Download it again, or make a new export.")
NOT_AN_EXPORT = _("That file is not a Tableside export. Make one with /table export.")

NOTEBOOK = TypeAdapter[list[notes.Entry]](Annotated[list[notes.Entry], FailFast()])
PAGE = TypeAdapter(list[JournalRow])


@dataclass
class Checked:
    """An export that passed every check, in a form that takes little memory."""

    export: Export
    """Without its state, story and notebook."""
    state: str
    pages: list[bytes]
    """The journal, for `unpack`."""
    moves: int
    story_size: int
    notebook: list[notes.Entry]


def unpack(page: bytes) -> list[JournalRow]:
    return PAGE.validate_json(zlib.decompress(page))


def check(data: bytes, games: Mapping[str, type[Game]]) -> Checked:
    """Check an export, or refuse it by cause."""
    export = _export(_tree(_decompress(data) if data.startswith(GZIP) else data))
    if not (kind := games.get(export.game)):
        raise Refusal(
            _("That export is of “{game}”, which this bot doesn't play.", game=export.game[:40])
        )
    state = json.dumps(export.state, ensure_ascii=False, separators=(",", ":"))
    _within(state_size(state), MOST_STATE)
    _within(len(export.story) * SMALLEST_MOVE, MOST_STORY)
    bounds = Bounds(len(export.roster.players), export.last_id)
    with _possible():
        game = read_state(kind, export.game_version, state, bounds)
    with _possible("notebook"):
        notebook = NOTEBOOK.validate_python(export.notebook, context=bounds)
    state = game.model_dump_json()  # which has what the file left to defaults
    _within(state_size(state), MOST_STATE)
    _within(len(NOTEBOOK.dump_json(notebook, exclude_defaults=True)), MOST_NOTEBOOK)
    if game.gm_plays and any(each.secret for e in notebook for each in (e, *e.earlier)):
        raise Refusal(notes.NO_SECRETS)
    for player in filter(None, export.roster.players):
        player.name = _shown(player.name) or NO_NAME
    pages, size = _pack(_entries(export, bounds))
    moves = len(export.story)
    export.title, export.state, export.story, export.notebook = _shown(export.title), {}, [], []
    return Checked(export, state, pages, moves, size, notebook)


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
            else _(
                "That file is not valid JSON ({fault}). Download it again, or make a new export.",
                fault=str(error),
            )
        ) from None


def _export(tree: object) -> Export:
    if not isinstance(tree, dict) or tree.get("format") != "tableside":
        raise Refusal(NOT_AN_EXPORT)
    if isinstance(version := tree.get("version"), int) and version > VERSION:
        raise Refusal(
            _("That export is from a newer Tableside. Ask whoever runs the bot to upgrade.")
        )
    with _possible():
        return Export.model_validate(tree)


def _entries(export: Export, bounds: Bounds) -> Iterator[JournalRow]:
    worded = 0
    for index, tree in enumerate(export.story):
        with _possible("story", index):
            told = Told.model_validate(tree, context=bounds)
        told.place = _shown(told.place)
        if told.card > export.last_id:  # or it would show on the next card to get that id
            told.card = 0
        entry, length = told.entry(index + 1), _worded_length(told, export.roster)
        if max(len(entry.lines.encode()), length) > LONGEST_MOVE:
            raise _impossible(f"story.{index}", "no move tells so much")
        worded += length
        _within(worded, MOST_STORY)
        yield entry


def _worded_length(told: Told, roster: Roster) -> int:
    """Measure a move as a recap tells it, since a few bytes can stand for a long name."""
    parts = (part for line in told.lines for part in line.parts)
    return sum(len(roster.name(part) if isinstance(part, Name) else str(part)) for part in parts)


def _pack(entries: Iterator[JournalRow]) -> tuple[list[bytes], int]:
    """Return the story as compressed pages, and its size."""
    pages: list[list[JournalRow]] = []
    size = 0
    for entry in entries:
        if size >= len(pages) * BYTES_A_PAGE:
            pages.append([])
        pages[-1].append(entry)
        size += move_size(entry.lines)
        _within(size, MOST_STORY)
    return [zlib.compress(PAGE.dump_json(page), 1) for page in pages], size


def _shown(text: str) -> str:
    return tidy(text, "", len(text))


def _within(size: int, most: int) -> None:
    if size > most * SLACK:
        raise Refusal(TOO_LARGE)


@contextmanager
def _possible(*within: str | int) -> Iterator[None]:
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
