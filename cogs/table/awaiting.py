"""`/table turn`: waiting for someone's post, and noticing it without reading it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.cog import Cog, slash
from bot.controls import STOP_WAITING
from bot.db.errors import DatabaseError
from bot.engine.move import Move
from bot.menu import in_menu
from bot.messages.custom_id import Address
from bot.messages.recent import POSTS, Posted
from bot.messages.requests import REQUEST_ERRORS
from bot.messages.send import following
from bot.press import Person, Press, player_of
from bot.table import AnyTable
from cogs.story.proxies import owners
from cogs.table.cards import channel_of, readable_table
from cogs.table.group import TABLE
from cogs.table.waits import Waits
from rules.core import _, fold
from rules.core import awaiting as rules


class Awaiting(Cog):
    """Posts a card that waits for someone's post, and ends it when they post.

    It is a card like any other, so reminders and **Nudge** work for it unchanged.
    """

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.engine.before_commit.append(self._watch)

    @in_menu("turns", _("Say whose post it is"), rank=-2)
    @slash(TABLE)
    async def turn(self, press: Press, player: Person) -> None:
        """Make the table wait for someone's post here, with reminders if it has a pace.

        Args:
            player: Whose post it is.
        """
        async with self.bot.engine.move(press) as move:
            here = [c for c in move.game.awaited_posts if move.channel_of(c) == press.channel]
            rules.await_post(move.game, move.turn, player_of(player), here)

    @STOP_WAITING.pressed
    async def stop_waiting(self, press: Press) -> None:
        async with self.bot.engine.move(press) as move:
            rules.stop_waiting(move.game, move.turn, press.card)

    async def _watch(self, move: Move[Any]) -> None:
        for card, user in _awaited(move.table).items():
            self.bot.outbox.recent.watch(move.channel_of(card), user, move.table.id)

    @Cog.listener("on_awaited_post")
    async def notice(self, number: int, post: Posted) -> None:
        if table := await self._read(number):
            for card in _awaited(table):
                await self._end_if_answered(table, card, [post])

    @Cog.listener("on_ready")
    async def watch_again(self) -> None:
        """Take up the waits, and look for the posts that came while the bot was not connected."""
        numbers = await Waits(self.bot.database).tables_awaiting_posts()
        for number in numbers:
            if table := await self._read(number):
                for card, user in _awaited(table).items():
                    self.bot.outbox.recent.watch(channel_of(table, card), user, number)
        for number in numbers:
            if table := await self._read(number):
                for card in _awaited(table):
                    await self._end_if_answered(table, card, await self._posts_since(table, card))

    async def _read(self, number: int) -> AnyTable | None:
        with suppress(DatabaseError):
            return await readable_table(self.bot, number)
        return None

    async def _posts_since(self, table: AnyTable, card: int) -> set[Posted]:
        channel = channel_of(table, card)
        with suppress(*REQUEST_ERRORS):
            if shown := table.messages.get(card):
                return {
                    Posted(channel, each.author.id, each.author.name if each.webhook_id else "")
                    for each in await following(self.bot, channel, shown.message)
                    if each.type.value in POSTS and not each.components
                }
        return set()

    async def _end_if_answered(self, table: AnyTable, card: int, posts: Iterable[Posted]) -> None:
        channel = channel_of(table, card)
        authors = [await self._author(table, post) for post in posts if post.channel == channel]
        if _awaited(table)[card] in authors:
            press = Press.by_bot(self.bot, channel, Address("table.posted", table.id, card))
            await self.bot.router.handle(press, self._end_wait)

    async def _end_wait(self, press: Press) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            move.quiet = move.even_if_full = True
            rules.posted(move.game, move.turn, press.card)

    async def _author(self, table: AnyTable, post: Posted) -> int | None:
        """Return who posted; or for a proxy bot's post, whose name it is under."""
        if not post.proxy_name:
            return post.user
        person = (await owners(self.bot.database, table)).get(fold(post.proxy_name))
        player = None if person is None else table.roster.player_of(person)
        return player.id if player else None


def _awaited(table: AnyTable) -> dict[int, int]:
    """Return the user whose post each card waits for."""
    game, roster = table.game, table.roster
    cards = () if table.ended else game.awaited_posts
    players = {card: roster.players[rules.awaited_seat(game, roster, card)] for card in cards}
    return {card: player.id for card, player in players.items() if player}
