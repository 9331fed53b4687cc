"""Importing: storing an export as it is checked, and making a table of it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from bot.db.journal import JournalRow, write_entries
from bot.db.sizes import MB
from bot.engine.move import Move
from bot.engine.store import Store
from bot.jobs import LONG, JobFailed, run_job
from bot.language import ENGLISH, LANGUAGES
from bot.story.passages import on_cards, show_on_cards
from bot.table import Drawing, read_state
from cogs.notebook.store import write_notes
from cogs.table.export import checking
from cogs.table.export.archive import ZIP, ExportFile
from cogs.table.export.checking import Head, Piece, SectionPage, StoryPage, validating
from cogs.table.export.format import GZIP, TOO_LARGE
from cogs.table.export.sections import SECTIONS
from cogs.table.waits import set_pace
from rules.core import Game, Refusal, _
from rules.core.notebook import NO_SECRETS

LARGEST_CHECKED_HERE = 2**17
"""A one-shot is checked in less time than it takes to start a job."""
MEMORY = 1536 * MB


class Import:
    """An import in progress. Until `restore`, its rows belong to a table that is in no channel."""

    head: Head
    cog: Drawing[Any]
    game: Game
    id: int

    def __init__(
        self, store: Store, games: Mapping[str, Drawing[Any]], stack: AsyncExitStack
    ) -> None:
        self.size = 0
        self._store = store
        self._games = games
        self._stack = stack
        self._moves = 0
        self._on_cards: list[JournalRow] = []

    @property
    def title(self) -> str:
        return self.head.export.title or self.cog.title

    async def take(self, piece: Piece) -> None:
        self.size += piece.size
        match piece:
            case Head():
                self.head = piece
                await asyncio.to_thread(self._parse_state)
                self.id = await self._stack.enter_async_context(self._store.spare_table())
            case StoryPage(entries):
                self._moves += len(entries)
                self._on_cards = on_cards([*self._on_cards, *entries])
                await self._store.database.write([write_entries(self.id, entries)])
            case SectionPage(section, rows):
                await self._store.database.write([section.insert(self.id, rows)])

    def _parse_state(self) -> None:
        """Parse the game's state. The job cannot, since it may not be able to import its class."""
        export, notebook = self.head.export, self.head.notebook
        if export.game not in self._games:
            raise Refusal(
                _("That export is of “{game}”, which this bot doesn't play.", game=export.game[:40])
            )
        self.cog = self._games[export.game]
        with validating():
            self.game = read_state(
                self.cog.state, export.game_version, self.head.state, export.bounds
            )
        never_has_gm = type(self.game).gm_plays is True  # an open table may have had one
        if never_has_gm and any(each.secret for e in notebook for each in (e, *e.earlier)):
            raise Refusal(NO_SECRETS)

    def restore(self, move: Move[Any]) -> None:
        """Give a table that this move opens its players and its past, with the mover as GM."""
        table, turn = move.table, move.turn
        export, notebook = self.head.export, self.head.notebook
        table.id = self.id
        table.roster = turn.roster = export.roster
        table.roster.gm = turn.seat = table.roster.seat(move.press.player)
        table.last_id = turn.last_id = export.last_id
        table.ended = export.ended
        table.language = export.language if export.language in LANGUAGES else ENGLISH
        table.moves = self._moves + len(notebook)  # which number them both
        show_on_cards(table, self._on_cards)
        move.extra_writes.append(write_notes(table.id, dict(enumerate(notebook, 1))))
        if export.pace:
            move.extra_writes += set_pace(table.id, export.pace)


def needs_job(upload: ExportFile) -> bool:
    if not isinstance(upload, bytes):
        return True
    return len(upload) > LARGEST_CHECKED_HERE or upload.startswith((GZIP, ZIP))


@asynccontextmanager
async def read(
    uploads: Sequence[ExportFile], store: Store, games: Mapping[str, Drawing[Any]]
) -> AsyncIterator[Import]:
    """Check and store an export. It is deleted again unless the block calls `restore`."""
    async with AsyncExitStack() as stack:
        imported = Import(store, games, stack)
        if needs_job(uploads[0]):
            try:
                await run_job(
                    checking.report_pieces,
                    uploads,
                    SECTIONS,
                    seconds=LONG,
                    memory=MEMORY,
                    progress=imported.take,
                )
            except JobFailed:
                raise Refusal(TOO_LARGE) from None
        else:
            for piece in await asyncio.to_thread(list, checking.pieces(uploads, SECTIONS)):
                await imported.take(piece)
        yield imported
