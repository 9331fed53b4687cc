"""The steps that show one update, any of which can be taken up again after a failure."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from bot.cards import note
from bot.delivery.debts import Debt, Ledger, Update, checksum
from bot.messages.errors import AUTOMOD, TOO_MANY_EDITS, code_of
from bot.messages.layout import Layout, cards_on, lay_out, shown_text
from bot.messages.responder import Responder
from bot.messages.view import TableView
from bot.table import CardMessage
from bot.text import Md, go_to_card, lines, md, mention_users, small
from rules.core import _

RESENT_AFTER = 1.0
"""Seconds after which discord.py sends a request again, if it met a server error."""


class Later(Exception):
    """Discord failed in a way that may pass, so the rest of the update stays owed."""


@dataclass(slots=True)
class Showing:
    """One try at an update, made while holding its debt's `sending`."""

    responder: Responder
    ledger: Ledger
    debt: Debt
    update: Update
    table: TableView
    save: Callable[[Ledger], Awaitable[None]]

    async def run(self) -> bool:
        """Show the update, and tell whether Discord would have it; or raise `Later`."""
        update, debt = self.update, self.debt
        if not update.card.id:
            return await self._show_once()
        if update.unsure and debt.place and debt.place.message > update.after:
            update.post = False  # it landed, as a click or a later save has told us
        if update.post or not await self._edit(debt.place):
            if update.optional:
                return True
            if not await self._repost():
                return False
        if place := debt.place:
            await self._retire_former(place)
            await self._offer_reactions(place)
            if update.news:
                await self._point_to(place)
        return True

    async def _show_once(self) -> bool:
        """Post a card that is never redrawn."""
        update = self.update
        layout = lay_out(update.card, self.table)
        update.begun = update.begun or await self._post(layout, self._channels())
        if update.begun and update.ping and not layout.is_plain:
            return await self._redraw(update.begun, layout, update.ping)
        while update.begun and update.volumes:
            volume, channel = lay_out(update.volumes[0], self.table), update.begun.channel
            if not await self.responder.begin(
                volume, (), channel, update.nonce + len(update.volumes)
            ):
                self._wait_if_passing()
                return False
            del update.volumes[0]
        return bool(update.begun)

    async def _repost(self) -> bool:
        """Give the card a new message, and leave its old one to be retired."""
        update, former = self.update, self.debt.place
        update.post = True
        layout = lay_out(update.card, self.table)
        update.ping = [user for user in update.ping if user in layout.awaited]
        if not (place := await self._post(layout, self._channels())):
            return False
        if former and former not in update.former:
            update.former.append(former)
        place = self._place(place._replace(first=former.first if former else place.message))
        update.post = update.news = False  # a new message is news in itself
        update.tried = []
        # What an earlier try posted may be out of date by now.
        if update.ping or update.unsure:
            return await self._redraw(place, layout, update.ping or layout.awaited)
        return True

    def _channels(self) -> Iterable[int]:
        """List where to post: where the card belongs, and then wherever else will do."""
        here, home = self.responder.channel.id, self.table.channel
        return dict.fromkeys([self.update.channel or here, here, home])

    async def _post(self, layout: Layout, channels: Iterable[int]) -> CardMessage | None:
        """Post in the first channel that allows it, unless an earlier try has."""
        update, responder, clock = self.update, self.responder, asyncio.get_running_loop().time
        update.tried += {checksum(layout.text), checksum(layout.words)} - {*update.tried}
        for channel in channels:
            if update.unsure and (landed := await self._find(channel)):
                return CardMessage(landed, channel=channel)
            began = clock()
            if message := await responder.begin(layout, update.ping, channel, update.nonce):
                if layout.card.id and clock() - began > RESENT_AFTER:
                    await self._delete_duplicates(message, channel)
                return CardMessage(message, channel=channel)
            self._wait_if_passing()
            if code_of(responder.failure) == AUTOMOD:
                break
        return None

    async def _find(self, channel: int) -> int | None:
        """Return the message of an earlier try, if one landed."""
        found = await self._posted(channel)
        if found is None:
            self._wait_if_passing()
            return None  # we may not read here, which leaves it to the nonce
        for duplicate in found[1:] if self.update.card.id else []:
            await self.responder.delete(duplicate, channel)
        return found[0] if found else None

    async def _delete_duplicates(self, message: int, channel: int) -> None:
        """Delete what landed of a post that was sent twice. A follow-up can have no nonce."""
        for duplicate in await self._posted(channel) or []:
            if duplicate != message:
                await self.responder.delete(duplicate, channel)

    async def _posted(self, channel: int) -> list[int] | None:
        """Return the messages that read as this update's tries did, other cards' aside."""
        messages = await self.responder.own_messages(channel, self.update.after)
        if messages is None:
            return None
        taken = {place.message for place in self.ledger.places.values()}
        return [
            message.id
            for message in messages
            if checksum(next(iter(shown_text(message)), message.content)) in self.update.tried
            and message.id not in taken
            and cards_on(message) <= {self.update.card.id}
        ]

    async def _edit(self, place: CardMessage | None) -> bool:
        if not place:
            return False
        layout = lay_out(self.update.card, self.table, stand_ins=place.reactions == "refused")
        return await self._redraw(place, layout, layout.awaited)

    async def _redraw(self, place: CardMessage, layout: Layout, mentioned: list[int]) -> bool:
        edited = await self.responder.redraw(place.message, layout, mentioned, self._channel(place))
        self.ledger.note_edit(
            layout.card, timed_out=isinstance(self.responder.failure, TimeoutError)
        )
        if not edited:
            self._wait_if_passing()
            if self.update.optional and code_of(self.responder.failure) == TOO_MANY_EDITS:
                raise Later  # it is not worth a new message, and the limit will lift
        return edited

    async def _retire_former(self, place: CardMessage) -> None:
        former = self.update.former
        while former:
            moved = md(_("This card has moved [further down]({link}).", link=self._link(place)))
            message, channel = former[0].message, self._channel(former[0])
            if message != place.message and not await self.responder.retire(
                message, small(moved), channel
            ):
                self._wait_if_passing()
            del former[0]

    async def _offer_reactions(self, place: CardMessage) -> None:
        emoji = list(self.update.card.reactions)
        if not emoji or place.reactions:
            return
        await self.save(self.ledger)  # a reaction knows only its message, even after a crash
        if await self.responder.react(place.message, emoji, self._channel(place)):
            self._place(place._replace(reactions="added"))
        else:
            self._wait_if_passing()
            await self._edit(self._place(place._replace(reactions="refused")))

    async def _point_to(self, place: CardMessage) -> None:
        """Post the news of a card that is out of sight, since an edit notifies nobody.

        It tells only what happened, and so stays true. Its link leads on if the card moves.
        """
        update, card = self.update, self.update.card
        headline = md("**{}**", card.title) if card.title else card.body[0]
        awaited = lay_out(card, self.table).awaited
        update.ping = [user for user in update.ping if user in awaited]
        up = mention_users(update.ping)
        link = go_to_card(self._link(place))
        news = note(lines(headline, up and md(_("Play passed to {who}.", who=up)), link))
        await self._post(lay_out(news, self.table), [self._channel(place)])
        update.news = False

    def _wait_if_passing(self) -> None:
        if self.responder.may_pass:
            raise Later

    def _place(self, place: CardMessage) -> CardMessage:
        self.debt.place = self.ledger.places[self.update.card.id] = place
        self.ledger.unsaved = True
        return place

    def _link(self, place: CardMessage) -> Md:
        return Md(f"{self.responder.channel_at(self._channel(place)).jump_url}/{place.message}")

    def _channel(self, place: CardMessage) -> int:
        return place.channel or self.table.channel
