"""Importing: having a file checked, and making a table of it."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.db.journal import JournalRow, write_entries
from bot.db.sizes import MB
from bot.db.tables import Store, move_into_channel
from bot.engine.move import Move
from bot.jobs import LONG, SHORT, JobFailed, run_job
from bot.language import ENGLISH, LANGUAGES
from bot.story.passages import on_cards, show_on_cards
from bot.table import Drawing
from cogs.notebook.store import write_notes
from cogs.table.export.checking import TOO_LARGE, Checked, check, unpack
from cogs.table.export.format import GZIP
from cogs.table.waits import set_pace
from rules.core import Game, Refusal

MOST_MEMORY = 1536 * MB
LARGEST_CHECKED_HERE = 2**17
"""A one-shot is checked in less time than it takes to start a child."""


@dataclass
class Import:
    """A checked export on its way to being a table."""

    checked: Checked
    cog: Drawing[Any]
    game: Game
    _table: int = 0
    _on_cards: list[JournalRow] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.checked.export.title or self.cog.title

    @asynccontextmanager
    async def stored(self, store: Store) -> AsyncIterator[None]:
        """Store the story a page at a time, and drop it again unless the block restores it."""
        async with store.spare_table() as self._table:
            for packed in self.checked.pages:
                page = await asyncio.to_thread(unpack, packed)
                self._on_cards = on_cards([*self._on_cards, *page])
                await store.database.write([write_entries(self._table, page)])
            yield

    def restore(self, move: Move[Any]) -> None:
        """Give a table that this move opens its players and its past, with the mover as GM."""
        table, turn = move.table, move.turn
        export, notebook = self.checked.export, self.checked.notebook
        table.id = self._table
        table.roster = turn.roster = export.roster
        table.roster.gm = turn.seat = table.roster.seat(move.press.player)
        table.last_id = turn.last_id = export.last_id
        table.ended = export.ended
        table.language = export.language if export.language in LANGUAGES else ENGLISH
        table.moves = self.checked.moves + len(notebook)  # which number them both
        show_on_cards(table, self._on_cards)
        move.extra_writes.append(move_into_channel(table.id, table.channel, table.game.key))
        move.extra_writes.append(write_notes(table.id, dict(enumerate(notebook, 1))))
        if export.pace:
            move.extra_writes += set_pace(table.id, export.pace)


def is_large(data: bytes) -> bool:
    return len(data) > LARGEST_CHECKED_HERE or data.startswith(GZIP)


async def read(data: bytes, games: Mapping[str, Drawing[Any]], sender: int = 0) -> Import:
    """Read an export, or refuse it by cause."""
    kinds = {key: cog.state for key, cog in games.items()}
    if is_large(data):
        seconds = LONG if len(data) > MB or data.startswith(GZIP) else SHORT
        try:
            checked = await run_job(
                check, data, kinds, seconds=seconds, memory=MOST_MEMORY, owner=sender
            )
        except JobFailed:
            raise Refusal(TOO_LARGE) from None
    else:
        checked = await asyncio.to_thread(check, data, kinds)
    cog = games[checked.export.game]
    return Import(
        checked, cog, await asyncio.to_thread(cog.state.model_validate_json, checked.state)
    )
