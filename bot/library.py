"""What a server has added from files: playsets, random tables and games. Each is a `Kind`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import ClassVar, NamedTuple

from bot.cards import Card, File
from bot.db.database import Database
from rules.core import fold, ngettext
from rules.core.text import ambiguous, text_of

LONGEST_TITLE = 100


class Item(NamedTuple):
    """One file's worth. Its title is the only one of its spelling in the server."""

    title: str
    pitch: str
    body: str
    """Whatever its kind needs to have it back."""
    contents: str = ""
    """The names of what is in it, one a line, for finding them without loading the body."""
    kind: str = ""


class ItemSummary(NamedTuple):
    """An item without its body."""

    kind: str
    title: str
    pitch: str
    added_by: int | None
    contents: str


@dataclass
class Upload:
    """A file that someone wants to add."""

    name: str
    data: bytes
    title: str = ""
    """What they asked to call it, if anything."""

    @cached_property
    def text(self) -> str:
        return text_of(self.data)

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem.replace("_", " ")


class Reading(NamedTuple):
    """What was made of an upload, and what was not."""

    item: Item
    left_out: Sequence[str] = ()


class PartlyRead(Exception):
    """A file that cannot be saved, with a card that helps to mend it."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Kind(ABC):
    """A kind of thing that the library holds. A cog registers it, and `/library` does the rest."""

    key: ClassVar[str]
    """It is stored with each item, so it never changes."""
    heading: ClassVar[str]
    use: ClassVar[str]
    """A sentence on how to use one that has been saved."""

    @abstractmethod
    def recognises(self, text: str) -> bool:
        """Tell at a glance whether a file is meant to be of this kind."""

    @abstractmethod
    async def read(self, upload: Upload) -> Reading:
        """Read a file, or raise a Refusal that names its faults."""

    @abstractmethod
    def card(self, item: Item) -> Card:
        """Say what an item holds."""

    @abstractmethod
    def file(self, item: Item) -> File:
        """Write an item so that `read` gives it back."""

    def built_in(self) -> Sequence[Item]:
        return ()

    def preview(self, item: Item, draft: str) -> Card:
        """Draw an item that is not saved yet. Any prompt and buttons go beside **Save**."""
        return self.card(item)

    async def check(self, guild: int, item: Item) -> None:  # noqa: B027
        """Refuse an item that does not fit with what the server has."""


class Library:
    """The kinds, and every server's items."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.kinds: dict[str, Kind] = {}

    def register(self, kind: Kind) -> None:
        self.kinds[kind.key] = kind

    def built_in(self, kind: str = "") -> list[Item]:
        kinds = [each for key, each in self.kinds.items() if kind in ("", key)]
        return [item._replace(kind=each.key) for each in kinds for item in each.built_in()]

    async def listed(self, guild: int, kind: str = "") -> list[ItemSummary]:
        """List a server's own items of one kind, or of all, by title."""
        sql = "SELECT kind, title, pitch, added_by, contents FROM library WHERE guild = ?"
        found = [ItemSummary(*row) for row in await self._database.read(sql, guild)]
        wanted = (each for each in found if kind in ("", each.kind) and each.kind in self.kinds)
        return sorted(wanted, key=lambda each: fold(each.title))

    async def pitches(self, guild: int, kind: str = "") -> dict[str, str]:
        """Return each title that a server can use, ours first, with its pitch."""
        everything: list[Item | ItemSummary] = [
            *self.built_in(kind),
            *await self.listed(guild, kind),
        ]
        return {each.title: each.pitch for each in everything}

    async def item(self, guild: int, title: str) -> Item | None:
        sql = "SELECT title, pitch, body, contents, kind FROM library WHERE guild = ? AND title = ?"
        rows = await self._database.read(sql, guild, title)
        return Item(*rows[0]) if rows else None

    async def find(self, guild: int, typed: str, kind: str = "") -> Item | None:
        """Find an item, ours or the server's, by its title or any part that fits no other."""
        titles, wanted = await self.pitches(guild, kind), fold(typed)
        exact = [title for title in titles if fold(title) == wanted]
        match exact or [title for title in titles if wanted in fold(title)]:
            case []:
                return None
            case [title]:
                own = await self.item(guild, title)
                ours = (item for item in self.built_in(kind) if item.title == title)
                return own if own and kind in ("", own.kind) else next(ours, None)
            case several:
                raise ambiguous(several)

    async def save(self, guild: int, user: int, item: Item, replacing: str = "") -> None:
        """Add an item, in the same commit as removing the one titled `replacing`."""
        row = (guild, item.title, item.kind, user, item.pitch, item.contents, item.body)
        await self._database.write(
            [
                ("DELETE FROM library WHERE guild = ? AND title = ?", [(guild, replacing)]),
                ("INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?, ?)", [row]),
            ]
        )

    async def remove(self, guild: int, title: str) -> None:
        sql = "DELETE FROM library WHERE guild = ? AND title = ?"
        await self._database.write([(sql, [(guild, title)])])

    async def facts(self, user: int) -> list[str]:
        sql = "SELECT count(*) FROM library WHERE added_by = ?"
        [(count,)] = await self._database.read(sql, user)
        fact = ngettext(
            "Your id, as the person who added {n} file to a library.",
            "Your id, as the person who added {n} files to a library.",
            count,
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        sql = "UPDATE library SET added_by = NULL WHERE added_by = ?"
        await self._database.write([(sql, [(user,)])])
