"""The SQL for pictures. They are apart from a game's state, so no move reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.book.edition import PictureReader, extension
from bot.book.manuscript import Figure
from bot.cards import File
from bot.db.database import Database, Statement
from bot.db.journal import REMOVED
from bot.pictures.reader import read_picture
from bot.table import AnyTable
from rules.core import Name, Person
from rules.core.text import option_key

COVER = "cover"

_INTO = "INSERT OR REPLACE INTO pictures (table_id, move, slot, data, width, height, alt, spoiler"


class NewPicture(NamedTuple):
    """A picture that is ready to store."""

    data: bytes
    width: int
    height: int
    alt: str
    spoiler: bool

    def as_file(self) -> File:
        return _file(self.data, Figure(0, *self[1:]))


def portrait_slot(name: Name) -> str:
    """Name a character without storing their name, which an erasure may have to take."""
    return f"{name.seat}:{option_key(name.character)}"


@dataclass(slots=True)
class Album:
    """What pictures a table has, without their bytes."""

    entries: dict[int, list[Figure]] = field(default_factory=dict)
    """By the entry's `move`."""
    others: dict[str, Figure] = field(default_factory=dict)
    """By slot, oldest first."""

    @property
    def cover(self) -> Figure | None:
        return self.others.get(COVER)

    def portrait(self, table: AnyTable, name: Name) -> Figure | None:
        slots = self.portrait_slots(table, name)
        return self.others[slots[-1]] if slots else None

    def portrait_slots(self, table: AnyTable, name: Name) -> list[str]:
        """Find a character's portrait, or one that their seat gave them under an earlier name."""
        if (own := portrait_slot(name)) in self.others:
            return [own]
        if name.character != table.game.who(name.seat).character:
            return []
        cast = {portrait_slot(each) for each, _words in table.game.portraits()}
        return [s for s in self.others if s.startswith(f"{name.seat}:") and s not in cast]


class PictureStore:
    """Reads pictures. They are written by the statements below."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def album(self, table: int) -> Album:
        sql = """
            SELECT move, slot, id, width, height, alt, spoiler FROM pictures
            WHERE table_id = ? ORDER BY id
        """
        album = Album()
        for move, slot, *figure in await self._database.read(sql, table):
            if move:
                album.entries.setdefault(move, []).append(Figure(*figure))
            else:
                album.others[slot] = Figure(*figure)
        return album

    async def attachments(self, table: int) -> set[tuple[int, str]]:
        """Return the move and the slot of each picture in the story."""
        sql = "SELECT move, slot FROM pictures WHERE table_id = ? AND move > 0"
        return {(move, slot) for move, slot in await self._database.read(sql, table)}

    async def used(self, table: int) -> tuple[int, int]:
        """Return how many pictures a table has, and their bytes."""
        sql = "SELECT count(*), coalesce(sum(length(data)), 0) FROM pictures WHERE table_id = ?"
        [(count, size)] = await self._database.read(sql, table)
        return count, size

    async def files(self, table: int, *figures: Figure | None) -> list[File]:
        """Return pictures for a card."""
        sql = "SELECT data FROM pictures WHERE table_id = ? AND id = ?"
        return [
            _file(data, figure)
            for figure in filter(None, figures)
            for (data,) in await self._database.read(sql, table, figure.id)
        ]

    def reader(self, table: int) -> PictureReader:
        return partial(read_picture, self._database.path, table)


def _file(data: bytes, figure: Figure) -> File:
    name = "SPOILER_picture" if figure.spoiler else "picture"
    return File(f"{name}-{figure.id}.{extension(data)}", data, figure.alt)


def write_to_entry(table: int, move: int, slot: str, picture: NewPicture) -> Statement:
    """Add a picture, unless its entry was removed or erased while it was being fetched."""
    sql = f"""{_INTO}) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM journal
        WHERE table_id = ?1 AND move = ?2 AND lines != '{REMOVED}'"""  # noqa: S608
    return sql, [(table, move, slot, *picture)]


def write_to_slot(
    table: int, slot: str, picture: NewPicture, author: Person, player: Person | None
) -> Statement:
    sql = f"{_INTO}, author, player) VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?)"
    return sql, [(table, slot, *picture, author, player)]


def describe(table: int, alts: Iterable[tuple[int, str, str]]) -> Statement:
    """Bring alt texts up to date. Each is given with its move and slot."""
    sql = (
        "UPDATE pictures SET alt = ?4 WHERE table_id = ?1 AND move = ?2 AND slot = ?3 AND alt != ?4"
    )
    return sql, [(table, *each) for each in alts]


def drop_pictures(table: int, slots: Iterable[tuple[int, str]]) -> Statement:
    sql = "DELETE FROM pictures WHERE table_id = ? AND move = ? AND slot = ?"
    return sql, [(table, *each) for each in slots]


def erase_pictures(table: int, people: Sequence[Person]) -> Statement:
    """Delete the portraits and the cover of these people. A post's pictures go with the post."""
    sql = "DELETE FROM pictures WHERE table_id = ? AND ? IN (author, player)"
    return sql, [(table, person) for person in people]
