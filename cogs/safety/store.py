"""Lines and veils."""

from bot.db.channels import ChannelGuild, insert_channel_guilds
from bot.db.database import Database, Write
from rules.core import Refusal, _, fold

LONGEST_BOUNDARY = 200
MOST_STORED = 200
"""In one channel, with those that imported and resumed games have brought."""

Boundary = tuple[str, str]
"""Its kind and its text."""


class Boundaries:
    """Each channel's lines and veils, in alphabetical order so that the order tells nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, channel: int) -> list[Boundary]:
        sql = "SELECT kind, text FROM boundaries WHERE channel = ? ORDER BY kind, text"
        return await self._database.read(sql, channel)

    async def with_parents(self, channel: int) -> list[Boundary]:
        """Return a channel's; or a thread's, with those of the channel that it is under."""
        sql = """
            SELECT DISTINCT kind, text FROM boundaries
            WHERE channel IN (?1, (SELECT parent FROM channel_guilds WHERE channel = ?1))
            ORDER BY kind, text
        """
        return await self._database.read(sql, channel)

    async def missing(self, channel: int, boundaries: list[Boundary]) -> list[Boundary]:
        """Return those of a game's that the channel it is coming to lacks."""
        kept = await self.with_parents(channel)
        known = {(kind, fold(text)) for kind, text in kept}
        new = [(kind, text) for kind, text in boundaries if (kind, fold(text)) not in known]
        if new and len(kept) + len(new) > MOST_STORED:
            raise Refusal(
                _("This channel has no room for that game's lines and veils. Use another channel.")
            )
        return new

    async def remove(self, channel: int, kind: str, text: str) -> None:
        sql = "DELETE FROM boundaries WHERE channel = ? AND kind = ? AND text = ?"
        await self._database.write([(sql, [(channel, kind, text)])])


def add_boundaries(place: ChannelGuild, boundaries: list[Boundary]) -> Write:
    rows = [(place.channel, *boundary) for boundary in boundaries]
    return [
        ("INSERT OR IGNORE INTO boundaries VALUES (?, ?, ?)", rows),
        insert_channel_guilds(place),
    ]
