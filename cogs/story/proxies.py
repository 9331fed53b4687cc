"""Whose the names are that proxy bots post under. Discord does not say."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.db.database import Database
from bot.db.journal import JournalRow, Proxy
from bot.table import AnyTable, dump_lines, read_lines
from rules.core import Name, Person, Words, fold

# A post kept before the journal had `proxy` has no checksum, and its keeper as its author.
_SPEAKERS = """
    SELECT move, json_extract(lines, '$[0].parts[0].character') AS name, author, proxy FROM journal
    WHERE table_id = ? AND kind = 'story' AND (proxy != '' OR (author = added_by AND NOT checksum))
    AND name != '' ORDER BY move
"""


@dataclass
class ProxyName:
    """A name, and its posts."""

    name: str
    owner: Person | None = None
    entries: list[int] = field(default_factory=list)


async def proxy_names(database: Database, table: AnyTable) -> dict[str, ProxyName]:
    """Return the names that the story has posts under, by their folded forms."""
    names: dict[str, ProxyName] = {}
    characters = _characters(table)
    for number, name, author, proxy in await database.read(_SPEAKERS, table.id):
        if proxy or characters.get(fold(name)) != author:
            found = names.setdefault(fold(name), ProxyName(name))
            found.entries.append(number)
            found.owner = author if proxy == "claimed" else found.owner
    return names


async def owners(database: Database, table: AnyTable) -> dict[str, Person | None]:
    """Say whose each name is, by its folded form. A character's name is their player's."""
    claimed = {key: each.owner for key, each in (await proxy_names(database, table)).items()}
    return _characters(table) | claimed


def authorship(owner: Person | None, keeper: Person) -> tuple[Person, Proxy]:
    return (keeper, "unclaimed") if owner is None else (owner, "claimed")


async def handed_to(
    entries: Sequence[JournalRow], owner: Person | None, keeper: Person
) -> list[JournalRow]:
    """Make posts their owner's, to change and to be erased with."""
    author, proxy = authorship(owner, keeper)

    def handed(entry: JournalRow) -> JournalRow:
        lines = read_lines(entry.lines)
        for part in lines[0].phrases:
            if isinstance(part, Name | Words):
                part.seat = part.person = author
        return entry._replace(lines=dump_lines(lines), author=author, proxy=proxy)

    return await asyncio.to_thread(lambda: [handed(entry) for entry in entries])


def _characters(table: AnyTable) -> dict[str, Person | None]:
    roster = table.roster
    played = [(name, roster.person_named(name)) for name, _portrait in table.game.portraits()]
    return {
        fold(name.character): person
        for name, person in played
        if name.character and roster.seat_of(person) is not None
    }
