"""Making sure that every committed move is shown, whatever Discord or the process does.

What a move owes is saved in its own commit. It is struck off in memory as it is shown, and on the
disk lazily: with the table's next move, after a quiet moment, or at close. So the disk may name
what has been shown already, and an update that is read from it is looked for before it is posted.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from datetime import timedelta
from functools import partial
from itertools import count
from typing import Any

import discord
from discord.ext import tasks

from bot.cards import Card
from bot.db.database import DatabaseError, Write
from bot.db.owed import read_owed, write_owed
from bot.db.tables import Store
from bot.delivery.card_sync import Delivery
from bot.delivery.debts import Ledger, Update
from bot.delivery.stored_debts import dump_updates, read_updates
from bot.language import speaking
from bot.messages.custom_id import Address
from bot.messages.recent import RecentMessages
from bot.messages.responder import Responder
from bot.press import Press
from bot.table import PLACES, AnyTable, CardMessage, Drawing, read_table
from rules.core import Refusal

log = logging.getLogger(__name__)

OLD = timedelta(minutes=5)
CLOCK_ERROR = timedelta(seconds=2)
SAVE_AFTER = 2
SAVE_AFTER_FAILURE = 30
HEAD_START = 3
LONGEST_PAUSE = 4
"""Seconds from the start of one retry to the next."""


class Outbox:
    """Every table's ledger. A move holds its table's lock for all that it does here."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        games: Mapping[str, Drawing[Any]],
        ending: Callable[[Press, AnyTable], Awaitable[list[Card]]],
    ) -> None:
        self._client = client
        self._store = store
        self._games = games
        self._ending = ending
        self._chatter = RecentMessages(client)
        self._ledgers: dict[int, Ledger] = {}
        self._timer = tasks.loop(seconds=1)(self._tick)
        """Runs only while there are ledgers."""
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._stopped = False
        self._nonces = count(secrets.randbits(62) + 1)
        store.database.before_close.append(self._close)

    async def resume(self) -> None:
        """Take up what the last run may have left unshown, if possible before any new press."""
        for table, channel, stored in await read_owed(self._store.database):
            ledger = self._ledger(table, channel)
            ledger.unsaved = True
            try:
                for update in read_updates(stored):
                    ledger.add(update)
            except ValueError:
                log.warning("table %d: what it had yet to show cannot be read", table)
        await self._tick()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=HEAD_START)

    def stop(self) -> None:
        """Send nothing more. What is still owed is saved when the database closes."""
        self._stopped = True
        self._timer.cancel()
        for task in self._tasks.values():
            task.cancel()

    # What a move reads.

    def update_places(self, table: AnyTable) -> None:
        """Tell a table of its cards' messages that the disk does not know yet."""
        if ledger := self._ledgers.get(table.id):
            _merge(ledger.places, table.messages)

    def cards_owed(self, table: int) -> list[int]:
        return list(ledger.debts) if (ledger := self._ledgers.get(table)) else []

    def first_message(self, table: AnyTable, card: int) -> int:
        """Return an id that no message of this card's is below."""
        if place := table.messages.get(card):
            return place.first
        debt = ledger.debts.get(card) if (ledger := self._ledgers.get(table.id)) else None
        return min((each.after for each in debt.updates if each.post), default=0) if debt else 0

    # What a move does, in this order.

    def address(self, press: Press, table: AnyTable, updates: list[Update]) -> None:
        """Settle where each update goes, and whether its news needs a message of its own."""
        self.update_places(table)
        now = discord.utils.utcnow()
        asked = press.interaction
        after = asked.id if asked else discord.utils.time_snowflake(now - CLOCK_ERROR)
        for update in updates:
            place = table.messages.get(update.card.id)
            update.channel = update.channel or press.channel
            update.after = max(after, place.message) if place else after
            update.nonce = next(self._nonces)
            if place and update.post:
                update.former = [place]
            if place and update.news and not update.urgent:
                old = now - discord.utils.snowflake_time(place.message) >= OLD
                channel = place.channel or table.channel
                update.news = old or self._chatter.has_buried(channel, place.message)

    def forget_words(self, table: AnyTable) -> None:
        """Drop all that is owed which could quote or name someone who is being erased."""
        if ledger := self._ledgers.get(table.id):
            ledger.forget_words(table)

    def owing(self, table: AnyTable, updates: list[Update]) -> Write:
        """Return the write that saves these updates, after those that are owed already."""
        earlier = ledger.updates if (ledger := self._ledgers.get(table.id)) else ()
        return write_owed(table.id, dump_updates([*earlier, *updates]))

    def places_saved(self, table: AnyTable) -> None:
        if ledger := self._ledgers.get(table.id):
            _strike_off(ledger, table.messages)

    def deliver(self, press: Press, table: AnyTable, updates: list[Update]) -> Delivery:
        """Owe these updates, in the order of their commits, and return the first try at them."""
        ledger = self._ledger(table.id, table.channel)
        ledger.save_in = SAVE_AFTER
        return self._delivery(press, table, ledger, [ledger.add(update) for update in updates])

    def _delivery(self, press: Press, table: AnyTable, ledger: Ledger, keys: list[int]) -> Delivery:
        self.update_places(table)
        view = table.view()
        for key in keys:
            debt = ledger.debts[key]
            debt.table, debt.place = view, table.messages.get(key) or debt.place
        # Otherwise the table is let go: it is most of a move's memory, and Discord is slow.
        ending = partial(self._ending, press, table) if table.ended else None
        return Delivery(press, view, ledger, keys, self._save, ending)

    # In the background.

    def _ledger(self, table: int, channel: int) -> Ledger:
        if table not in self._ledgers:
            self._ledgers[table] = Ledger(table, channel)
            if not (self._timer.is_running() or self._stopped):
                self._timer.start()
        return self._ledgers[table]

    async def _tick(self) -> None:
        for table, ledger in list(self._ledgers.items()):
            ledger.retry_in -= 1
            ledger.save_in -= 1
            if table in self._tasks:
                continue
            ledger.age_doubts()
            if ledger.overdue and ledger.retry_in <= 0:
                ledger.retry_in = min(2**ledger.retries, LONGEST_PAUSE)
                ledger.retries = min(ledger.retries + 1, LONGEST_PAUSE)
                self._start(table, self._retry(ledger))
            elif ledger.unsaved and ledger.save_in <= 0 and (ledger.places or not ledger.debts):
                self._start(table, self._save(ledger))
            elif not (ledger.unsaved or ledger.debts or ledger.doubts):
                del self._ledgers[table]
        if not self._ledgers:
            self._timer.stop()

    def _start(self, table: int, work: Coroutine[None, None, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            del self._tasks[table]
            if not task.cancelled() and (error := task.exception()):
                log.error("table %d: could not show a move", table, exc_info=error)

        self._tasks[table] = asyncio.create_task(work)
        self._tasks[table].add_done_callback(done)

    async def _retry(self, ledger: Ledger) -> None:
        try:
            delivery = await self._redeliver(ledger)
        except DatabaseError as error:
            log.warning("table %d: cannot be read to show a move: %s", ledger.table, error)
            return
        if delivery:
            await delivery.run()

    async def _redeliver(self, ledger: Ledger) -> Delivery | None:
        async with self._store.lock(ledger.channel):
            saved = await self._store.find_locked(ledger.table, ledger.channel)
            try:
                table = saved and read_table(saved, self._games)
            except Refusal:
                table = None
            if not table:
                for key in ledger.overdue:
                    del ledger.debts[key]
                return None
            with speaking(table.language):
                ledger.redraw(table)
            home = self._client.get_partial_messageable(table.channel, guild_id=table.guild or None)
            press = Press(Responder(home, None), Address("show", table.id), user=0)
            return self._delivery(press, table, ledger, ledger.overdue)

    async def _save(self, ledger: Ledger) -> None:
        """Bring the disk up to date with a ledger."""
        try:
            async with self._store.lock(ledger.channel):
                await self._write(ledger)
        except DatabaseError as error:
            ledger.unsaved, ledger.save_in = True, SAVE_AFTER_FAILURE
            log.warning("table %d: could not note what has been shown: %s", ledger.table, error)

    async def _write(self, ledger: Ledger) -> None:
        saved = await self._store.find_locked(ledger.table, ledger.channel)
        ledger.unsaved = False
        if not saved:
            return
        with speaking(saved.language):
            owed = write_owed(saved.id, dump_updates(ledger.updates))
        if not ledger.places:
            await self._store.database.write(owed)
            return
        places = PLACES.validate_json(saved.places)
        _merge(ledger.places, places)
        await self._store.save_places(
            saved._replace(places=PLACES.dump_json(places).decode()), owed
        )
        _strike_off(ledger, places)

    async def _close(self) -> None:
        self.stop()
        ledgers = [each for each in self._ledgers.values() if each.unsaved or each.places]
        await asyncio.gather(*map(self._save, ledgers))


def _merge(learnt: Mapping[int, CardMessage], places: dict[int, CardMessage]) -> None:
    for card, place in learnt.items():
        if place.message >= places.get(card, place).message:
            places[card] = place


def _strike_off(ledger: Ledger, saved: Mapping[int, CardMessage]) -> None:
    ledger.places = {card: at for card, at in ledger.places.items() if saved.get(card) != at}
