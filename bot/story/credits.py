"""Who has played at a table, which is not everyone who has a seat: onlookers get one too."""

import asyncio
import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from discord.utils import as_chunks

from bot.db.journal import PAGE, JournalRow
from bot.story.entries import StoryEntry
from bot.story.story import Story
from bot.table import AnyTable
from rules.core import Name, Person

Sheet = TypeVar("Sheet")

FIRST_GM = 0
_NAME = frozenset(Name.model_fields)


class Mention(NamedTuple):
    """A move named someone: as a character, or with none as themselves."""

    message: int
    character: str


class Credits(NamedTuple):
    """Who has played at a table, and as whom. It leaves out anyone who has been erased."""

    people: list[Person]
    """The GM, the cast, and then everyone else who played."""
    characters: list[tuple[Person, str]]
    """Each name that someone acted under; empty for their own."""
    mentions: dict[Person, list[Mention]]

    def character_at(self, person: Person, message: int, now: str) -> str:
        """Return whom someone was playing when they posted, given whom they play `now`."""
        mentions = self.mentions.get(person, [])
        after = bisect(mentions, message, key=attrgetter("message"))
        return mentions[max(after - 1, 0)].character if after < len(mentions) else now


async def credits_of(story: Story) -> Credits:
    """Credit whoever the game's moves name, and whoever added words of their own."""
    table, roster = story.table, story.table.roster
    moves = {each.number: each.kind for each in story.timeline if _is_play(each)}
    mentions: dict[Person, list[Mention]] = {}
    characters: dict[tuple[Person, str], None] = {}
    for numbers in as_chunks(sorted(moves), PAGE):
        rows = await story.journal.rows(table.id, numbers)
        for row, person, character in await asyncio.to_thread(_names_in, rows):
            mentions.setdefault(person, []).append(Mention(row.message, character))
            if character or moves[row.move] != "aside":
                characters[person, character] = None
    passages = (each.entry.row for each in story.told() if each.entry.kind == "passage")
    people = [
        roster.person(roster.gm),
        *(roster.person_named(name) for name, _portrait in table.game.portraits()),
        *mentions,
        *(row.author for row in passages if row.added_by in (None, row.author) or row.proxy),
        FIRST_GM,
    ]
    here = [p for p in dict.fromkeys(people) if p is not None and roster.seat_of(p) is not None]
    return Credits(here, [each for each in characters if each[0] in here], mentions)


def _is_play(entry: StoryEntry) -> bool:
    """Count hand-overs, but not plain rolls, which anyone passing by can make."""
    is_hand_over = set(entry.row.styles.split()) == {"aside"}
    is_answer = entry.kind == "passage" and not entry.is_typed
    return not entry.row.undone and (
        is_hand_over or entry.kind in ("outcome", "event", "note") or is_answer
    )


def _names_in(rows: Iterable[JournalRow]) -> list[tuple[JournalRow, Person, str]]:
    """Read rows as plain JSON, which is many times quicker than as lines."""
    names = []
    for row in sorted(rows):
        objects: list[dict[str, Any]] = []
        json.loads(row.lines, object_hook=objects.append)
        for part in (each for each in objects if "seat" in each and each.keys() <= _NAME):
            names.append((row, part.get("person", part["seat"]), part.get("character", "")))
    return names


def cast_of(
    table: AnyTable, played: Credits, portraits: Sequence[tuple[Name, Sheet]], blank: Sheet
) -> list[tuple[Name, list[str], Sheet]]:
    """Return the game's cast, each character with all who played them; then the other players."""
    roster, cast = table.roster, []
    listed = {roster.person(roster.gm)}
    for name, sheet in portraits:
        earlier = [person for person, character in played.characters if character == name.character]
        # Two characters can have one name, and then nothing says who played which.
        is_unique = sum(other.character == name.character for other, _sheet in portraits) == 1
        players = [*(earlier if name.character and is_unique else ()), roster.person_named(name)]
        listed.update(players)
        names = [table.name_of(person) for person in dict.fromkeys(players) if name.character]
        cast.append((name, names, sheet))
    for person, character in dict(played.characters).items():  # under the last of their names
        if person not in listed:
            names = [table.name_of(person)] if character else []
            cast.append((Name.of(person, character), names, blank))
    return cast
