"""All that can be drawn from in one place: the game's own, the server's, and ours."""

import asyncio
import tomllib
from collections import ChainMap
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self

from bot.library import Library
from cogs.library.tables import TablesKind, collection_in
from rules.core import Game, Refusal, _, fold
from rules.oracles import BRACES, LONGEST_NAME, HasTables, RandomTable, Tables, by_name
from rules.oracles.built_in import Oracles


@cache
def _oracles() -> Oracles:
    text = (files("rules.oracles") / "data" / "oracles.toml").read_text("utf-8")
    return Oracles.model_validate(tomllib.loads(text))


@cache
def _offered() -> Tables:
    return by_name(_oracles().offered())


@cache
def built_in() -> Tables:
    return {**_offered(), **by_name(_oracles().parts())}


class Source(NamedTuple):
    """Where to find one table."""

    name: str
    """What it goes by here, where another may have taken its own name."""
    key: str
    tables: Tables | None = None
    file: str = ""
    """The title of the library's file to load its tables from, if they are not given."""


class Catalogue:
    """The tables on offer, by name. A library's file is loaded only when a draw needs it."""

    def __init__(self, library: Library, guild: int) -> None:
        self._library, self._guild = library, guild
        self.sources: dict[str, Source] = {}

    @classmethod
    async def of(cls, library: Library, guild: int, game: Game | None) -> Self:
        self = cls(library, guild)
        own: Tables = game.random_tables() if isinstance(game, HasTables) else {}
        for key, table in own.items():
            self._add(Source(table.name, key, own), "")
        for file in await library.listed(guild, TablesKind.key) if guild else ():
            for name in file.contents.splitlines():
                self._add(Source(name, fold(name), file=file.title), file.title)
        for key, table in _offered().items():
            self._add(Source(table.name, key, built_in()), "Tableside")
        for key, deck in game.decks.items() if game else ():
            if key not in self.sources:  # Its file has gone, or is in another server.
                left_over = RandomTable.listing(deck.name, deck.cards, deck=True)
                self._add(Source(deck.name, key, {key: left_over}), "")
        return self

    def _add(self, source: Source, origin: str) -> None:
        if source.key in self.sources:
            source = source._replace(name=f"{source.name[:50]} ({origin})"[:LONGEST_NAME])
        self.sources.setdefault(fold(source.name), source)

    async def load(self, source: Source) -> tuple[RandomTable, Tables]:
        """Return a table, and all that its braces lead to. Its own file's names come first."""
        home = await self._tables(source)
        found: dict[str, RandomTable] = {}
        tables, unread, seen = ChainMap({**home}, found, {**built_in()}), [source.key], set[str]()
        while unread:
            texts = (text for text in tables[unread.pop()].entries if "{" in text)
            for key in {fold(braced) for text in texts for braced in BRACES.findall(text)} - seen:
                seen.add(key)
                if key not in home and (other := self.sources.get(key)):
                    found[key] = (await self._tables(other))[other.key]
                unread += [key] if key in tables else []
        return home[source.key].model_copy(update={"name": source.name}), tables

    async def _tables(self, source: Source) -> Tables:
        if source.tables is not None:
            return source.tables
        item = await self._library.item(self._guild, source.file)
        if not (item and source.key in map(fold, item.contents.splitlines())):
            raise Refusal(_("{title} has just been removed.", title=source.name))
        return by_name((await asyncio.to_thread(collection_in, item.body)).tables)
