"""The steps that show one update: edit or post, retire older messages, react, and give the news."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.cards import TABLE_CARD, Card, note
from bot.db.messages import CardMessage
from bot.engine.updates import Update, new_nonce
from bot.messages import send
from bot.messages.errors import AUTOMOD, TOO_MANY_EDITS, code_of, is_temporary
from bot.messages.layout import Layout, cards_on, lay_out, shown_text
from bot.messages.requests import REQUEST_ERRORS
from bot.messages.responder import Responder
from bot.messages.view import TableView
from bot.text import Md, go_to_card, lines, md, mention_users, small
from rules.core import _


@dataclass(slots=True)
class Pending:
    """One table's updates that are not shown yet, and its cards' messages that are not saved."""

    table: TableView
    updates: list[Update] = field(default_factory=list)
    """In the order of their commits."""
    messages: dict[int, CardMessage] = field(default_factory=dict)
    """The table's own dict of them."""
    unsaved: dict[int, CardMessage] = field(default_factory=dict)
    resends: list[tuple[int, int]] = field(default_factory=list)
    """The second and the card of each edit to repeat, in case a timed-out one lands late."""
    save_at: int = 0
    """The second at which to bring the disk up to date, or zero if it is."""

    @property
    def has_lazy(self) -> bool:
        return any(update.lazy for update in self.updates)

    def remember(self, card: int, message: CardMessage) -> CardMessage:
        self.messages[card] = self.unsaved[card] = message
        return message

    def saved(self, messages: dict[int, CardMessage]) -> None:
        self.unsaved = {
            card: new for card, new in self.unsaved.items() if messages.get(card) != new
        }

    def drop(self, update: Update) -> None:
        if update in self.updates:  # unless an erasure has dropped it
            self.updates.remove(update)


@dataclass(slots=True)
class Sender:
    """One try at an update. It raises what Discord raised, if the update cannot be shown."""

    responder: Responder
    pending: Pending
    update: Update
    save: Callable[[Pending], Awaitable[None]]

    async def send(self) -> None:
        update = self.update
        if not update.card.id:
            await self._post_note(update.card, self._channels())
            return
        shown = self.pending.messages.get(update.card.id)
        if update.tried and shown and shown.message > update.after:
            update.post = False  # it landed, as a click or a later save has told us
        if update.post or not (shown and await self._edit(shown)):
            if update.optional:
                return
            shown = await self._repost(shown)
        while update.former:
            with _unless_refused():
                await self._retire(update.former[0], shown)
            del update.former[0]
        if update.card.reactions and not shown.reactions:
            await self._add_reactions(shown)
        if update.news:
            with _unless_refused():
                await self._post_news(shown)
        if update.ping and self._channel(shown) != self.pending.table.channel:
            with _unless_refused():
                await self._tell_outsiders(shown)

    async def _edit(self, shown: CardMessage) -> bool:
        """Redraw the card's message, and tell whether Discord allows that."""
        stand_ins = shown.reactions == "refused"
        layout = lay_out(self.update.card, self.pending.table, stand_ins=stand_ins)
        with _unless_refused():
            await send.edit(self.responder, shown.message, layout, self._channel(shown))
            return True
        return False

    async def _repost(self, former: CardMessage | None) -> CardMessage:
        """Give the card a new message, and leave its old one to be retired."""
        update = self.update
        layout = lay_out(update.card, self.pending.table)
        update.post, update.ping = True, [user for user in update.ping if user in layout.awaited]
        if former and former not in update.former and update.card.id != TABLE_CARD:
            update.former.append(former)
        shown = await self._post(layout, self._channels())
        shown = shown._replace(first=former.first if former else shown.message)
        self.pending.remember(update.card.id, shown)
        update.post = update.news = False  # a new message is news in itself
        update.nonce = new_nonce()
        if update.ping or update.tried:  # what an earlier try posted may be out of date
            await send.edit(self.responder, shown.message, layout, shown.channel, self.update.ping)
        return shown

    async def _post_note(self, card: Card, channels: list[int]) -> None:
        """Post a card that is never redrawn."""
        layout = lay_out(card, self.pending.table)
        shown = await self._post(layout, channels)
        if self.update.ping and not layout.is_plain:
            await send.edit(self.responder, shown.message, layout, shown.channel, self.update.ping)

    def _channels(self) -> list[int]:
        """List where to post: where the card belongs, and then wherever else will do."""
        here, home = self.responder.channel, self.pending.table.channel
        return list(dict.fromkeys([self.update.channel or here, here, home]))

    async def _post(self, layout: Layout, channels: list[int]) -> CardMessage:
        """Post in the first channel that allows it, unless an earlier try has."""
        update, (channel, *others) = self.update, channels
        try:
            message = update.tried and await self._find(layout, channel)
            if not message:
                message = await send.post(
                    self.responder, layout, update.ping, channel, update.nonce
                )
        except REQUEST_ERRORS as error:
            if is_temporary(error) or code_of(error) == AUTOMOD or not others:
                raise
            return await self._post(layout, others)
        return CardMessage(message, channel=channel)

    async def _find(self, layout: Layout, channel: int) -> int:
        """Return the message of an earlier try. Where we may not read, the nonce must do."""
        card = layout.card.id
        with _unless_refused():
            for message in await send.own_messages(self.responder, channel, self.update.after):
                text = next(iter(shown_text(message)), message.content)
                if cards := cards_on(message):
                    if cards == {card}:
                        return message.id
                elif text and text.strip() in (layout.text, layout.words.strip()):
                    return message.id
        return 0

    async def _retire(self, former: CardMessage, shown: CardMessage) -> None:
        if former.message == shown.message:
            return
        moved = md(_("This card has moved [further down]({link}).", link=self._link(shown)))
        layout, channel = lay_out(note(small(moved)), None), self._channel(former)
        try:
            await send.edit(self.responder, former.message, layout, channel)
        except discord.HTTPException as error:
            if code_of(error) != TOO_MANY_EDITS:
                raise
            await send.delete(self.responder, former.message, channel)

    async def _add_reactions(self, shown: CardMessage) -> None:
        card = self.update.card
        await self.save(self.pending)  # a reaction knows only its message, even after a crash
        with _unless_refused():
            for emoji in card.reactions:
                await send.react(self.responder, shown.message, emoji, self._channel(shown))
            self.pending.remember(card.id, shown._replace(reactions="added"))
            return
        await self._edit(self.pending.remember(card.id, shown._replace(reactions="refused")))

    async def _post_news(self, shown: CardMessage) -> None:
        """Post the news of a card that is out of sight, since an edit notifies nobody.

        It tells only what happened, and so stays true. Its link leads on if the card moves.
        """
        update, card = self.update, self.update.card
        headline = md("**{}**", card.title) if card.title else card.body[0]
        awaited = lay_out(card, self.pending.table).awaited
        update.ping = [user for user in update.ping if user in awaited]
        up = mention_users(update.ping)
        passed = up and md(_("Play passed to {who}.", who=up))
        news = note(lines(headline, passed, go_to_card(self._link(shown))))
        await self._post_note(news, [self._channel(shown)])

    async def _tell_outsiders(self, shown: CardMessage) -> None:
        """Ping, in the table's own channel, those who are not in the card's private thread."""
        table, users = self.pending.table, self.update.ping
        inside = await send.may_mention(self.responder, users, self._channel(shown))
        if outside := [user for user in users if user not in inside]:
            words = _(
                "{who}, a card is waiting for you in a thread that you aren't in. "
                "`/table show` can bring it here.",
                who=mention_users(outside),
            )
            await send.post(self.responder, lay_out(note(md(words)), table), outside, table.channel)

    def _link(self, shown: CardMessage) -> Md:
        return Md(f"{self.responder.channel_at(self._channel(shown)).jump_url}/{shown.message}")

    def _channel(self, shown: CardMessage) -> int:
        return shown.channel or self.pending.table.channel


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Skip a step that Discord refuses for good. A temporary failure is raised, to be retried."""
    try:
        yield
    except discord.HTTPException as error:
        if is_temporary(error):
            raise
