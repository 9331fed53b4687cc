"""The one path of every move: load the table, apply the rule, commit, tell Discord."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Any, ClassVar, Protocol

from bot.cards import Topic
from bot.db.errors import DatabaseError
from bot.db.history import drop_history
from bot.db.links import drop_links
from bot.db.messages import CardMessage
from bot.db.tables import TableRow, make_current
from bot.engine import writes
from bot.engine.locate import locate, table_for
from bot.engine.move import Move
from bot.engine.outbox import Outbox
from bot.engine.quota import Quota, is_outsize
from bot.engine.store import Store
from bot.engine.updates import Update
from bot.language import speaking
from bot.messages.invite import invite_link
from bot.messages.layout import is_current
from bot.messages.view import TableView
from bot.press import Person, Press, Where
from bot.table import AnyTable, Drawing, G, Table, read_table, view_of
from bot.text import Md
from rules.core import Dice, Refusal, Roster, Seat, Turn, _
from rules.core.admission import require_admitted

log = logging.getLogger(__name__)

GAME_OVER = _("That is from a game that is over here. /help shows how to start another.")

NOT_IN_THE_GAME = _("That card is no longer part of this game. /table show posts it as it stands.")


class Playable(Drawing[G], Protocol[G]):
    """What the shared commands ask of a game. `GameCog` explains each."""

    topics: ClassVar[Sequence[Topic]]
    playing_on: ClassVar[str]

    async def begin(self, press: Press, title: str = "") -> None: ...

    async def roll(self, press: Press, what: str, player: Person | None) -> None: ...

    async def catch_up(self, press: Press) -> None: ...


class NoTable(Refusal):
    """The answer to this one offers to start a game."""

    def __init__(self) -> None:
        super().__init__(_("No game is being played in this channel. Start one?"))


class Engine:
    """A table's moves take turns from load to commit, and tell Discord after letting go."""

    def __init__(
        self, store: Store, games: Mapping[str, Playable[Any]], dice: Dice, outbox: Outbox
    ) -> None:
        self.before_commit: list[Callable[[Move[Any]], Awaitable[None]]] = []
        """What features add to every move, such as more to write. None may wait for Discord."""
        self.quota = Quota(store.sizes)
        self._store = store
        self._games = games
        self._dice = dice
        self._outbox = outbox

    @asynccontextmanager
    async def move(
        self,
        press: Press,
        cog: Drawing[Any] | None = None,
        *,
        past: bool = False,
        anyone: bool = False,
    ) -> AsyncIterator[Move[Any]]:
        """Make a move at the press's table: of `cog`'s game if given, ended or not if `past`.

        Any exception in the block discards the move. The block must not wait for Discord.
        A closed table refuses outsiders, unless the move only posts and so is for `anyone`.
        """
        found = await self._find(press, past=past)
        async with self._store.lock(found.channel):  # its own channel's, which its threads share
            move = await self._load(press, found, cog, past=past, live=True)
            if press.user and not anyone:
                require_admitted(move.table.roster, press.user, moderator=press.moderator)
            with move.naming(), speaking(move.table.language):
                move.watch_table()
                yield move
                updates = await self._commit(move)
        await self._outbox.send(press, move.table, updates)

    @asynccontextmanager
    async def start(
        self, press: Press, cog: Drawing[G], game: G, title: str
    ) -> AsyncIterator[Move[G]]:
        """Open a table in a free channel, with the presser as its GM, and make its first move."""
        require_server(press)
        async with self._store.lock(press.channel):
            last = await self._require_free(press.channel)
            roster = Roster(players=[press.player])
            table = Table(await self._store.new_id(), press.channel, cog, game, roster, title)
            table.guild, table.language = press.guild or 0, press.server_language
            move = Move(press, table, Turn(0, roster, self._dice, press.moderator))
            with move.naming(), speaking(table.language):
                yield move
                updates = await self._commit_opening(move, [last.id] if last else [])
        await self._outbox.send(press, move.table, updates)

    @asynccontextmanager
    async def resume(self, press: Press) -> AsyncIterator[Move[Any]]:
        """Put the table that a press names back into play, in the press's channel if it is free."""
        found = await self._find(press, past=True)
        async with AsyncExitStack() as locks:
            for channel in sorted({found.channel, press.channel}):  # always in the same order
                await locks.enter_async_context(self._store.lock(channel))
            last = await self._require_free(press.channel)
            move = await self._load(press, found, None, past=True, live=True)
            move.table.channel, move.table.ended = press.channel, False
            move.even_if_full = True
            displaced = [last.id] if last and last.id != found.id else []
            if found.channel != press.channel:
                displaced.append(found.id)
                self._store.forget(found.channel)
            with move.naming(), speaking(move.table.language):
                yield move
                updates = await self._commit_opening(move, displaced)
        await self._outbox.send(press, move.table, updates)

    async def _require_free(self, channel: int) -> TableRow | None:
        """Refuse a channel that has a game in play, and otherwise return its last."""
        last = await self._store.read_locked(channel)
        if last and not last.ended:
            raise Refusal(
                _(
                    "“{title}” is being played in this channel. "
                    "Finish it with /table end, or start the new game in a thread.",
                    title=last.title,
                )
            )
        return last

    async def _commit_opening(self, move: Move[G], displaced: list[int]) -> list[Update]:
        """Give a table its channel. Those that lose theirs by it lose their links and undo too."""
        table = move.table
        move.extra_writes.append(make_current(table.id, table.channel))
        for each in displaced:
            move.extra_writes += [drop_history(each), drop_links(each)]
        if displaced:
            self._store.forget(table.channel)
        updates = await self._commit(move)
        for each in displaced:
            self._store.links.forget(each)
        return updates

    async def read(
        self, press: Press, cog: Drawing[Any] | None = None, *, past: bool = False
    ) -> Move[Any]:
        """Return a move that is never saved: to read the table, or to try a rule in advance."""
        async with self._copy(press, cog, past=past) as move:
            # With the lock held, so that a rush of readers takes turns with other tables' presses.
            await asyncio.sleep(0)
            return move

    async def peek(self, press: Press) -> AnyTable:
        """Return the table without copying it. Change nothing in it, and look before any await."""
        return (
            self._store.live(await self._find(press, past=False)) or (await self.read(press)).table
        )

    async def read_channel(self, channel: Where | int, *, past: bool = False) -> AnyTable | None:
        """Return a place's table, if any, for an autocomplete; one that has ended if `past`."""
        with suppress(Refusal, DatabaseError):
            where = Where(channel) if isinstance(channel, int) else channel
            row = await locate(self._store, where, past=past)
            if row and not is_outsize(row):
                return self.read_row(row)
        return None

    def read_row(self, row: TableRow) -> AnyTable:
        """Parse a table, and add the messages of its cards that the disk does not know yet."""
        table = read_table(row, self._games)
        self._outbox.add_unsaved_messages(table)
        return table

    def read_and_hold(self, press: Press) -> AbstractAsyncContextManager[Move[Any]]:
        """Do as `read`, ended or not, and keep the table from moving until the block ends."""
        return self._copy(press, None, past=True)

    async def game_at(self, press: Press) -> Playable[Any]:
        """Return the game being played where the press was made."""
        row = await self._find(press, past=False)
        if row.game not in self._games:
            read_table(row, self._games)  # for the refusal that says so
        return self._games[row.game]

    async def view(self, press: Press) -> TableView | None:
        """Return the table that a press's answers belong to: the one meant, or being played."""
        row = await table_for(self._store, press, past=bool(press.address.table))
        return view_of(row, self._games[row.game]) if row and row.game in self._games else None

    async def repair_cards(self, press: Press) -> None:
        """After a refused click, show what a crash or a failed request left unshown."""
        message = press.responder.pressed
        if not (message and press.table and press.card) or press.responder.from_private:
            return
        async with self._copy(press, None, past=True) as move:
            table = move.table
            with speaking(table.language):
                pending = [update.card.id for update in move.pending]
                move.watch({*table.messages, *pending}.intersection(table.waiting()))
                updates = move.updates()  # which takes any other waiting card for a new one
                card = table.card(press.card)
                current = table.messages[press.card].message == message.id
                if card and current and not is_current(message, card, table.view()):
                    updates.insert(0, Update(card, optional=True))
            self._outbox.address(press, table, updates)
            self._outbox.add(table, table.view(), updates)
        await self._outbox.send(press, table, updates)

    async def _find(self, press: Press, *, past: bool) -> TableRow:
        require_server(press)
        if row := await table_for(self._store, press, past=past):
            return row
        raise Refusal(GAME_OVER) if press.address.table else NoTable

    @asynccontextmanager
    async def _copy(
        self, press: Press, cog: Drawing[Any] | None, *, past: bool
    ) -> AsyncIterator[Move[Any]]:
        """Lock the press's table and parse a copy, which a reader may change as it likes."""
        found = await self._find(press, past=past)
        async with self._store.lock(found.channel):
            yield await self._load(press, found, cog, past=past, live=False)

    async def _load(
        self, press: Press, found: TableRow, cog: Drawing[Any] | None, *, past: bool, live: bool
    ) -> Move[Any]:
        row = await self._store.find_locked(found.id, found.channel)
        # It may have gone, moved or ended while this press waited for the lock.
        if not row or row.channel != found.channel or (row.ended and not past):
            raise Refusal(GAME_OVER)
        if table := self._store.take_live(row) if live else None:
            state = row.state
        elif is_outsize(row):
            table = await asyncio.to_thread(read_table, row, self._games)
            state = await asyncio.to_thread(table.state)
        else:
            table = read_table(row, self._games)
            state = table.state() if live else row.state  # which may be in an older format
        return self._begin(press, row, table, state, cog)

    def _begin(
        self, press: Press, row: TableRow, table: AnyTable, state: str, cog: Drawing[Any] | None
    ) -> Move[Any]:
        if cog and table.cog is not cog:
            raise Refusal(
                _(
                    "This channel is playing {playing}, not {game}. "
                    "For another game, start it in a thread, or use /table end first.",
                    playing=table.about.title,
                    game=cog.title,
                )
            )
        table.guild = table.guild or press.guild or 0
        self._outbox.add_unsaved_messages(table)
        self._match_message(press, table)
        turn = Turn(_seat(press, table), table.roster, self._dice, press.moderator, table.last_id)
        people, pending = dict(table.roster.people), self._outbox.updates_of(table.id)
        return Move(press, table, turn, row, people=people, state=state, pending=pending)

    def _match_message(self, press: Press, table: AnyTable) -> None:
        """Find a reaction's card by its message; or learn from a click which message has a card."""
        if not press.message:
            return
        if not press.interaction:
            cards = [card for card, at in table.messages.items() if at.message == press.message]
            if not cards:
                raise Refusal(_("That message is not a card in play."))
            press.address = press.address._replace(card=cards[0])
        elif press.card and press.address.table:
            updates = self._outbox.updates_of(table.id)
            posting = [each.after for each in updates if each.post and each.card.id == press.card]
            known = table.messages.get(press.card) or CardMessage(0, first=min(posting, default=0))
            # Card ids rewind when a backup is restored, and messages' ids do not.
            if press.message < known.first or press.card > table.last_id:
                raise Refusal(NOT_IN_THE_GAME)
            if press.message > known.message and not press.responder.from_private:
                learnt = CardMessage(press.message, channel=press.channel, first=known.first)
                self._outbox.remember(table, press.card, learnt)

    async def _commit(self, move: Move[G]) -> list[Update]:
        """Save a move with what it has to show, and return that for sending."""
        table, press = move.table, move.press
        table.ended |= move.turn.ends
        for feature in self.before_commit:
            await feature(move)
        # Drawn before the commit, so that an error in drawing changes nothing either.
        with speaking(table.language):  # which the move may have changed
            updates = move.updates()
            self._outbox.address(press, table, updates)
            if move.erasing:
                self._outbox.forget_words(table)
            shown = [update.card.id for update in updates if update.card.id > 0]
            if move.was and is_outsize(move.was):
                changes = await asyncio.to_thread(writes.changes, move, shown)
            else:
                changes = writes.changes(move, shown)
            if changes:
                row, write = changes
                await self.quota.check(move, row, write)
                with self._outbox.saving(table, updates) as pending:
                    # An ended table is not kept live, since its book is made from it unlocked.
                    await self._store.save(row, write + pending, None if table.ended else table)
                press.committed = True
                log.info("table %d move %d: %s", table.id, table.moves, press.address.verb)
            elif not updates:
                raise Refusal(_("That is so already, and nothing has changed."))
            elif shown:  # a table can be looked at while the disk is full
                with suppress(DatabaseError), self._outbox.saving(table, updates) as pending:
                    await self._store.database.write(pending)
        self._outbox.add(
            table, view_of(changes[0], table.cog) if changes else table.view(), updates
        )
        return updates


def require_server(press: Press) -> None:
    if press.interaction and not press.guild:
        raise Refusal(
            _(
                "That needs a server that Tableside's bot has joined. Here it has only its "
                "commands, so I can only roll dice, as in /roll 2d6+1. "
                "Whoever manages a server can add the bot: {link}",
                link=Md(f"<{invite_link(press.interaction.application_id)}>"),
            )
        )


def _seat(press: Press, table: AnyTable) -> Seat:
    if not press.user:  # the bot's own business
        return table.roster.gm
    seat = table.roster.find(press.user)
    known = None if seat is None else table.roster.players[seat]
    # A reaction that is taken off comes with an id and no name.
    if seat is None or (press.person and known and press.person.display_name != known.name):
        return table.roster.seat(press.player)
    return seat
