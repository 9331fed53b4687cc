"""Making sure that every saved move is shown, whatever Discord or the process does.

A move's updates are saved in its own commit, and sent once the table is unlocked. They leave the
disk lazily: with the table's next move, after a quiet moment, or at close. So after a crash the
disk may name what was shown already, and the sender looks for a message before posting it.
"""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.cards import TABLE_CARD, Card
from bot.db.database import Write
from bot.db.errors import DatabaseError
from bot.db.messages import CardMessage, drop_messages, read_pending, write_messages, write_pending
from bot.engine.sender import Pending, Sender
from bot.engine.store import Store
from bot.engine.updates import Update, dump_updates, new_nonce, out_of_play, read_updates
from bot.language import ENGLISH, speaking
from bot.messages.custom_id import Address
from bot.messages.errors import is_temporary
from bot.messages.recent import RecentMessages
from bot.messages.requests import REQUEST_ERRORS
from bot.messages.responder import Responder
from bot.messages.view import TableView
from bot.press import Press
from bot.table import AnyTable, Drawing, read_table
from rules.core import Refusal, _

log = logging.getLogger(__name__)

OLD = timedelta(minutes=5)
CLOCK_ERROR = timedelta(seconds=2)
MESSAGES_KEPT = 40

# In seconds.
SAVE_AFTER = 2
SAVE_AFTER_FAILURE = 30
RESEND_AFTER = (5, 30, 120)
HEAD_START = 3
LONGEST_PAUSE = 3

RETRIES_A_ROUND = 40
RETRIES_IN_AN_OUTAGE = 3

Ending = Callable[[Press, AnyTable], Awaitable[list[Card]]]
"""Makes The End, and a card for each further file of it."""


class Outbox:
    """Every table's pending updates. All but `send` and `post` need the table's lock."""

    def __init__(
        self, client: discord.Client, store: Store, games: Mapping[str, Drawing[Any]], end: Ending
    ) -> None:
        self._client = client
        self._store = store
        self._games = games
        self._ending = end
        self.recent = RecentMessages(client)
        self._pending: dict[int, Pending] = {}
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        """Two edits of a card can land out of order, so only one is ever in flight."""
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._timer = tasks.loop(seconds=1)(self._tick)
        """Runs only while something is pending, and counts `_second`."""
        self._second = 1
        self._retry_at = 0.0
        self._failed_rounds = 0
        """The back-off that all tables share: rounds of retries since one last succeeded."""
        self._stopped = False
        store.database.before_close.append(self._close)

    async def resume(self) -> None:
        """Take up what the last run may have left unshown, if possible before any new press."""
        for table, channel, stored in await read_pending(self._store.database):
            pending = self._of(TableView(table, channel, None, ENGLISH, ""))
            try:
                pending.updates = read_updates(stored)
            except ValueError:
                log.warning("table %d: what it had yet to show cannot be read", table)
        await self._tick()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=HEAD_START)

    def stop(self) -> None:
        """Send nothing more. What is still pending is saved when the database closes."""
        self._stopped = True
        self._timer.cancel()
        for task in self._tasks.values():
            task.cancel()

    # What a move reads.

    def add_unsaved_messages(self, table: AnyTable) -> None:
        if pending := self._pending.get(table.id):
            table.messages.update(pending.unsaved)

    def remember(self, table: AnyTable, card: int, message: CardMessage) -> None:
        self._of(table.view()).unsaved[card] = table.messages[card] = message

    def updates_of(self, table: int) -> list[Update]:
        return pending.updates if (pending := self._pending.get(table)) else []

    # What a move does, in this order.

    def address(self, press: Press, table: AnyTable, updates: list[Update]) -> None:
        """Settle where each update goes, and whether its news needs a message of its own."""
        now = discord.utils.utcnow()
        asked = press.interaction
        after = asked.id if asked else discord.utils.time_snowflake(now - CLOCK_ERROR)
        for update in updates:
            update.channel = update.channel or press.channel
            update.after, update.nonce = after, new_nonce()
            if shown := table.messages.get(update.card.id):
                update.after = max(after, shown.message)
                update.former = [shown] if update.post and update.card.id > 0 else []
                if update.news and not update.urgent:
                    old = now - discord.utils.snowflake_time(shown.message) >= OLD
                    channel = shown.channel or table.channel
                    update.news = old or self.recent.have_buried(channel, shown.message)

    def forget_words(self, table: AnyTable) -> None:
        """Drop or redraw all that is pending, since it could quote someone who is being erased."""
        seated = {player.id for player in table.roster.players if player}
        updates = self.updates_of(table.id)
        updates[:] = [update for update in updates if update.card.id or update.ending]
        for update in updates:
            card = update.card.id
            update.card = (table.card(card) or out_of_play(card)) if card else Card()
            update.ping = [user for user in update.ping if user in seated]

    @contextmanager
    def saving(self, table: AnyTable, updates: list[Update]) -> Iterator[Write]:
        """Yield the write that saves these updates, those pending, and the cards' new messages."""
        pending = self._pending.get(table.id)
        messages = dict(pending.unsaved) if pending else {}
        yield [
            write_pending(table.id, dump_updates([*self.updates_of(table.id), *updates])),
            write_messages(table.id, messages),
            drop_messages(table.id, _drop_old_messages(table)),
        ]
        if pending:
            pending.saved(messages)

    def add(self, table: AnyTable, view: TableView, updates: list[Update]) -> None:
        """Queue updates, in the order of their commits."""
        pending = self._of(view)
        table.messages.update(pending.unsaved)
        pending.table, pending.messages = view, table.messages
        pending.updates += updates

    async def send(self, press: Press, table: AnyTable, updates: list[Update]) -> None:
        """Make the first try at a move's updates, and tell the presser if it fails."""
        updates = [update for update in updates if not update.lazy]
        if not (error := await self._send_all(press, table, updates)):
            return
        if is_temporary(error):
            await press.whisper(
                _("That counted. Discord is having trouble, so I'll show it as soon as I can.")
                if press.committed
                else _("Discord is having trouble, so I'll post that as soon as I can.")
            )
        else:
            await press.whisper(
                _(
                    "That counted, but I couldn't show it: {cause}. "
                    "/table show posts the table as it stands.",
                    cause=press.explain(error),
                )
                if press.committed
                else _("I couldn't post that: {cause}.", cause=press.explain(error))
            )

    async def post(self, press: Press, table: AnyTable, cards: Sequence[Card]) -> None:
        """Post what is no move, but took too long to make to be lost to an outage."""
        updates = [Update(card, post=True) for card in cards]
        self.address(press, table, updates)
        self._of(table.view()).updates += updates
        await self.send(press, table, updates)

    # Sending

    async def _send_all(
        self, press: Press, table: AnyTable, updates: list[Update]
    ) -> Exception | None:
        """Try each update, and return the last error. One that may yet work stays pending."""
        pending, failure, posts_wait = self._pending[table.id], None, False
        try:
            with speaking(pending.table.language):
                for update in updates:
                    try:
                        if update.ending and not update.card.files:
                            updates += await self._make_ending(press, table, update)
                        if not (update.post and posts_wait):  # new messages keep their order
                            await self._send(press, pending, update)
                    except REQUEST_ERRORS as error:
                        failure = error
                        posts_wait |= update.post and is_temporary(error)
        finally:
            pending.save_at = self._second + SAVE_AFTER
            for update in updates:
                update.failures += 1  # if it is still pending
        return failure

    async def _make_ending(self, press: Press, table: AnyTable, update: Update) -> list[Update]:
        """Fill in The End, and queue and return the posts that follow it."""
        try:
            update.card, *cards = await self._ending(press, table)
        except Exception:
            self._pending[table.id].drop(update)
            raise
        further = [Update(card, post=True, channel=update.channel) for card in cards]
        self.address(press, table, further)
        self.updates_of(table.id).extend(further)
        return further

    async def _send(self, press: Press, pending: Pending, update: Update) -> None:
        """Show a card as it is by now, unless another move's sender has."""
        card, responder = update.card.id, press.responder
        lock = self._locks.setdefault((pending.table.id, card or update), asyncio.Lock())
        busy = lock.locked() or update not in pending.updates
        if busy and card == press.card and not responder.from_private:
            responder.seen = True  # since another request redraws the pressed card
            await responder.defer()
        async with lock:
            if update not in pending.updates:
                return
            update = _merge(pending.updates, card) if card else update
            try:
                await Sender(responder, pending, update, self._save).send()
            except Exception as error:
                if not (isinstance(error, REQUEST_ERRORS) and is_temporary(error)):
                    pending.drop(update)
                update.tried |= not isinstance(error, discord.RateLimited)
                if card and isinstance(error, TimeoutError):
                    pending.resends += [(self._second + each, card) for each in RESEND_AFTER]
                raise
            pending.drop(update)

    # In the background

    def _of(self, table: TableView) -> Pending:
        if not (pending := self._pending.get(table.id)):
            pending = self._pending[table.id] = Pending(table)
            if not (self._timer.is_running() or self._stopped):
                self._timer.start()
        pending.save_at = self._second + SAVE_AFTER
        return pending

    async def _tick(self) -> None:
        self._second += 1
        failed = []
        for table, pending in list(self._pending.items()):
            if table in self._tasks:
                continue
            _queue_resends(pending, self._second)
            if pending.save_at <= self._second and (pending.save_at or pending.has_lazy):
                self._start(table, self._when_quiet(pending))
            elif failures := [each.failures for each in pending.updates if each.failures]:
                failed.append((min(failures), table))
            elif not (pending.save_at or pending.updates or pending.resends):
                del self._pending[table]
        if failed and self._second >= self._retry_at:
            self._retry_some([table for _failures, table in sorted(failed)])
        if not self._pending:
            self._timer.stop()

    def _retry_some(self, tables: list[int]) -> None:
        """Retry many tables while retries work, and a few, ever less often, while none does."""
        for table in tables[: RETRIES_IN_AN_OUTAGE if self._failed_rounds else RETRIES_A_ROUND]:
            self._start(table, self._retry(self._pending[table]))
        pause = min(self._failed_rounds, LONGEST_PAUSE)
        self._retry_at = self._second + random.uniform(pause / 2, pause)  # noqa: S311 (jitter)
        self._failed_rounds += 1

    def _start(self, table: int, work: Coroutine[None, None, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            del self._tasks[table]
            if not task.cancelled() and (error := task.exception()):
                log.error("table %d: could not show a move", table, exc_info=error)

        self._tasks[table] = asyncio.create_task(work)
        self._tasks[table].add_done_callback(done)

    async def _when_quiet(self, pending: Pending) -> None:
        if pending.has_lazy:
            await self._retry(pending)
        await self._save(pending)

    async def _retry(self, pending: Pending) -> None:
        view = pending.table
        async with self._store.lock(view.channel):
            try:
                row = await self._store.find_locked(view.id, view.channel)
                table = row and read_table(row, self._games)
            except DatabaseError as error:
                log.warning("table %d: cannot be read to show a move: %s", view.id, error)
                return
            except Refusal:
                table = None
            if not table:
                pending.updates.clear()
                return
            with speaking(table.language):
                pending.updates[:] = [each for each in pending.updates if _redraw(each, table)]
            self.add(table, table.view(), [])
            due = [update for update in pending.updates if update.failures or update.lazy]
            for update in due:
                update.lazy = False  # it is drawn now, so a later move needs its own
        responder = Responder(self._client, table.channel, table.guild or None)
        press = Press(responder, Address("show", table.id), user=0)
        await self._send_all(press, table, list(due))
        if not set(due).issubset(pending.updates):
            self._failed_rounds, self._retry_at = 0, 0

    async def _save(self, pending: Pending) -> None:
        """Bring the disk up to date with what has been shown."""
        view = pending.table
        try:
            async with self._store.lock(view.channel):
                pending.save_at = 0
                if row := await self._store.find_locked(view.id, view.channel):
                    row.messages.update(messages := dict(pending.unsaved))
                    with speaking(row.language):
                        updates = write_pending(row.id, dump_updates(pending.updates))
                    await self._store.database.write([updates, write_messages(row.id, messages)])
                    pending.saved(messages)
        except DatabaseError as error:
            pending.save_at = self._second + SAVE_AFTER_FAILURE
            log.warning("table %d: could not note what has been shown: %s", view.id, error)

    async def _close(self) -> None:
        self.stop()
        await asyncio.gather(*map(self._save, self._pending.values()))


def _drop_old_messages(table: AnyTable) -> set[int]:
    """Forget the messages of long-settled cards. A press on one tells us its message again."""
    if len(table.messages) <= MESSAGES_KEPT:
        return set()
    old = set(sorted(table.messages)[: -MESSAGES_KEPT // 2]) - {TABLE_CARD, *table.waiting()}
    for card in old:
        del table.messages[card]
    return old


def _merge(updates: list[Update], card: int) -> Update:
    """Fold a card's pending updates into its newest, and return that."""
    *older, newest = [update for update in updates if update.card.id == card]
    for update in reversed(older):
        newest.absorb(update)
        updates.remove(update)
    return newest


def _queue_resends(pending: Pending, second: int) -> None:
    if due := {card for at, card in pending.resends if at <= second}:
        pending.resends = [(at, card) for at, card in pending.resends if at > second]
        due -= {update.card.id for update in pending.updates}
        pending.updates += [Update(Card(id=card), optional=True, failures=1) for card in due]


def _redraw(update: Update, table: AnyTable) -> bool:
    """Bring a pending update up to date, and tell whether it is still wanted."""
    if not (card := update.card.id):
        return table.ended or not update.ending  # or the ending has been undone
    if drawn := table.card(card):
        update.card = drawn
    elif update.card.title or not update.card.body:  # it has no last words
        if update.optional and not update.card.title:
            return False
        update.card = out_of_play(card)
    return True
