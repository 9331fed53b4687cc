"""The places that a GM has joined to a table in another channel."""

from typing import NamedTuple

from bot.db.database import Database, Statement


class Link(NamedTuple):
    """A table, and its own channel."""

    table: int
    home: int
    above: int = 0
    """The channel that `home` is a thread of, if it is one."""


class Links:
    """The linked places. They are all held in memory, since every press looks one up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._links: dict[int, Link] = {}

    async def load(self) -> None:
        sql = "SELECT place, id, channel, above FROM links JOIN tables ON id = table_id"
        self._links = {place: Link(*link) for place, *link in await self._database.read(sql)}

    def at(self, place: int) -> Link | None:
        return self._links.get(place)

    async def of(self, table: int) -> list[int]:
        rows = await self._database.read("SELECT place FROM links WHERE table_id = ?", table)
        return [place for (place,) in rows]

    async def add(self, place: int, link: Link) -> None:
        sql = "INSERT OR REPLACE INTO links VALUES (?, ?, ?)"
        await self._database.write([(sql, [(place, link.table, link.above)])])
        self._links[place] = link

    async def remove(self, place: int) -> None:
        await self._database.write([("DELETE FROM links WHERE place = ?", [(place,)])])
        self._links.pop(place, None)

    def forget(self, table: int) -> None:
        """Drop a table's links from memory, once their rows are gone."""
        self._links = {place: link for place, link in self._links.items() if link.table != table}


def drop_links(table: int) -> Statement:
    return "DELETE FROM links WHERE table_id = ?", [(table,)]
