"""Whose a post is, and under which name it goes into the story."""

from dataclasses import dataclass
from typing import Any, Self

from bot.db.database import Database
from bot.db.journal import JournalRow
from bot.engine.move import Move
from bot.story.credits import Credits, credits_of
from bot.story.story import Story
from bot.table import AnyTable
from cogs.story import proxies
from cogs.story.posts import Post
from rules.core import Person, Seat, fold


@dataclass(frozen=True, slots=True)
class Speakers:
    """Finds who is behind each post. It is slow to load, so load it before locking the table."""

    played: Credits
    owners: dict[str, Person | None]
    """Of proxies' names, by their folded forms."""

    @classmethod
    async def load(cls, database: Database, story: Story) -> Self:
        return cls(await credits_of(story), await proxies.owners(database, story.table))

    def name(self, table: AnyTable, post: Post) -> str:
        if post.proxy_name or (seat := table.roster.find(post.author.id)) is None:
            return post.proxy_name or post.author.display_name
        return self._character(table, post, seat) or table.player_name(seat)

    def is_unclaimed(self, post: Post) -> bool:
        return bool(post.proxy_name) and self.owners.get(fold(post.proxy_name)) is None

    def entry(self, move: Move[Any], post: Post) -> JournalRow | None:
        """Make a post an entry, unless whoever it belongs to has been erased."""
        roster = move.table.roster
        if name := post.proxy_name:
            owner = self.owners.get(fold(name))
            if owner is not None and roster.seat_of(owner) is None:
                return None
            return post.entry(move, name, *proxies.authorship(owner, move.turn.person))
        if (seat := roster.find(post.author.id)) is None:
            return None
        return post.entry(move, self._character(move.table, post, seat), roster.person(seat))

    def _character(self, table: AnyTable, post: Post, seat: Seat) -> str:
        now = table.game.who(seat).character
        return self.played.character_at(table.roster.person(seat), post.id, now)
