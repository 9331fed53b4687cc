"""Finding all that is stored about someone, and erasing it from every table and from the file."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Protocol

import discord

from bot.clock import timestamp
from bot.db.backups import Backups, Erasure, read_erasures
from bot.db.database import VACUUM_DUE, Write
from bot.db.errors import explain
from bot.db.history import drop_history
from bot.db.journal import JournalRow, remove_entries, write_entries
from bot.engine.engine import Engine
from bot.engine.move import Move
from bot.engine.store import Store
from bot.messages.custom_id import Address
from bot.press import Press
from bot.story import passages
from bot.table import LINES, dump_lines
from bot.text import Md, join, md
from rules.core import Person, Refusal, _
from rules.core.admission import keep_newcomers_out
from rules.core.table import erase

log = logging.getLogger(__name__)


class PersonalData(Protocol):
    """A feature that stores something under people's ids, outside their tables."""

    async def facts(self, user: int) -> list[str]:
        """Say what is held about someone, a phrase for each kind; or nothing."""

    async def forget(self, user: int) -> None: ...


class Eraser:
    """Erases people. An erasure that was cut short is finished by asking again."""

    def __init__(
        self, client: discord.Client, store: Store, engine: Engine, backups: Backups
    ) -> None:
        self.at_table: list[Callable[[Move[Any], Sequence[Person]], Awaitable[None]]] = []
        """Features that hold people's words at a table add their erasure to its move."""
        self.on_removal: list[Callable[[int, int], Write]] = []
        """Features that hold a table's rows under a user's id say how to drop them."""
        self._client = client
        self._store = store
        self._engine = engine
        self._backups = backups
        self._keepers: list[PersonalData] = []
        # Each busy thread slows the event loop, so erasures take turns by the page.
        self._one_page = asyncio.Lock()

    def register(self, keeper: PersonalData) -> None:
        self._keepers.append(keeper)

    async def facts(self, user: int) -> list[str]:
        """Say what is held about someone outside their tables."""
        return [fact for keeper in self._keepers for fact in await keeper.facts(user)]

    async def erase(self, user: int) -> None:
        """Erase someone from all but a table that cannot be read."""
        for table, channel in await self._store.tables_of(user):
            with suppress(Refusal):
                async with self._move(table, channel) as move:
                    await self._erase_in(move, user)
        for keeper in self._keepers:
            await keeper.forget(user)

    async def remove(self, move: Move[Any], user: int) -> None:
        """Erase someone from one table, with their plain rolls, and keep them out."""
        await self._erase_in(move, user, plain_rolls=True)
        for drop in self.on_removal:
            move.extra_writes += drop(move.table.id, user)
        keep_newcomers_out(move.table.roster)

    async def erase_again(self) -> None:
        """After a restore, repeat every erasure that came after its backup."""
        erasures = read_erasures(self._backups.to_erase_again)
        for user, table in erasures:
            if not table:
                await self.erase(user)
            elif (row := await self._store.find(table)) and not user:
                await self._store.delete_table(table, row.channel)
            elif row:
                with suppress(Refusal):
                    async with self._move(table, row.channel) as move:
                        await self.remove(move, user)
        if erasures:
            await self.clear_traces()
        self._backups.to_erase_again.unlink(missing_ok=True)

    async def clear_traces(self, *erased: Erasure) -> Md:
        """Follow any erasure: clear the file, give the backups a deadline, and say when each is.

        What was `erased` is erased again if one of those backups is restored.
        """
        if await self._store.database.clear_deleted():
            file = _("No trace is left in the host's database file.")
        else:
            file = _(
                "Traces may stay in the host's database file until its next clean-up, which is "
                "within a day."
            )
        try:
            last = await asyncio.to_thread(self._backups.set_deadlines, *erased)
        except OSError as error:
            log.error("Erased text may stay in %s: %s", self._backups.folder, explain(error))
            backups = _("The host's backups may still hold those words. Tell whoever runs the bot.")
        else:
            backups = _("I have no backup of those words.")
            if last:
                date = timestamp(last, "D")
                backups = _(
                    "The host's last backup of those words is deleted by {date}.", date=date
                )
        return join(" ", [file, md(backups)])

    def _move(self, table: int, channel: int) -> AbstractAsyncContextManager[Move[Any]]:
        press = Press.by_bot(self._client, channel, Address("privacy.erase", table))
        return self._engine.move(press, past=True)

    async def _erase_in(self, move: Move[Any], user: int, *, plain_rolls: bool = False) -> None:
        """Erase someone from one table, and if asked their `plain_rolls` from its story.

        The story is rewritten before the move is saved, so nothing may refuse it after this.
        """
        move.erasing = move.even_if_full = True
        people = erase(move.game, move.turn, user)
        for line in [*move.turn.said, *move.turn.story]:
            line.forget(people)
        await self._erase_lines(move, people, plain_rolls=plain_rolls)
        for feature in self.at_table:
            await feature(move, people)
        move.extra_writes += [drop_history(move.table.id), VACUUM_DUE]

    async def _erase_lines(
        self, move: Move[Any], people: Sequence[Person], *, plain_rolls: bool
    ) -> None:
        """Erase a page at a time. The roster goes last, so that asking again finds the rest."""
        table = move.table
        told: list[JournalRow] = []
        async for page in self._store.journal.pages(table.id):
            async with self._one_page:
                kept = await asyncio.to_thread(_without, people, page, plain_rolls=plain_rolls)
            told = passages.on_cards([*told, *kept.values()])
            dropped = [
                # It may be someone else's post, so nothing is left to stop it being kept again.
                entry._replace(added_by=None) if entry.proxy == "unclaimed" else entry
                for entry in page
                if entry.move not in kept
            ]
            rewritten = [kept[was.move] for was in page if kept.get(was.move, was) != was]
            if dropped or rewritten:
                await self._store.database.write(
                    [write_entries(table.id, rewritten), *remove_entries(table.id, dropped)]
                )
        move.watch(table.told)
        passages.show_on_cards(table, told)


def _without(
    people: Sequence[Person], page: Sequence[JournalRow], *, plain_rolls: bool
) -> dict[int, JournalRow]:
    """Return the entries that stay, by move, with these people's names and words erased."""
    kept = {}
    for entry in page:
        story = LINES.validate_json(entry.lines)
        is_plain_roll = not entry.card and all(line.style == "detail" for line in story)
        if entry.author in people and (entry.kind == "story" or (plain_rolls and is_plain_roll)):
            continue
        for line in story:
            line.forget(people)
        kept[entry.move] = entry._replace(lines=dump_lines(story))
    return kept
