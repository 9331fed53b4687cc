"""Reminders and nudges. They are plain messages, whose words a phone's notification shows."""

import logging
import zlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import discord

from bot.language import speaking
from bot.messages.channels import mentionable
from bot.messages.requests import REQUEST_ERRORS, in_time, mentioning
from bot.table import AnyTable
from bot.text import (
    Md,
    clip,
    go_to_card,
    join,
    labelled,
    lines,
    md,
    mention_users,
    size,
)
from cogs.table.cards import LONGEST_TITLE, channel_of, link_to, title_of
from rules.core import _

log = logging.getLogger(__name__)

ROOM = 1400
"""Of Discord's 2,000 characters, leaving the rest for `Reminder.closing`."""
MOST_NAMED = 30


class Delivery(Enum):
    """What came of sending a reminder."""

    SENT = auto()
    REFUSED = auto()
    UNANSWERED = auto()


@dataclass
class Reminder:
    """One message, about cards in one place."""

    table: AnyTable
    titles: Mapping[int, str]
    channel: int
    cards: list[tuple[int, list[int]]]
    """Each with the users whom it waits for."""
    closing: str = ""
    closing_for: Sequence[int] = ()

    def text(self, *, elsewhere: bool = False) -> Md:
        """Write the message. If it goes `elsewhere` than its cards, it links none of them."""
        said = []
        with speaking(self.table.language):
            for card, users in self.cards:
                waiting = _(
                    "⏰ {who}, **{table}** is waiting for you: {card}",
                    who=mention_users(users),
                    table=clip(self.table.title, LONGEST_TITLE),
                    card=self.titles[card],
                )
                link = go_to_card(link_to(self.table, card))
                said.append(join(" · ", [md(waiting), "" if elsewhere else link]))
            if elsewhere and self.cards:
                said.append(
                    md(_("I can't reach you where that is. `/table show` can bring it here."))
                )
            if self.closing:
                said.append(labelled(mention_users(self.closing_for), md(self.closing)))
        return lines(*said)

    @property
    def users(self) -> list[int]:
        awaited = [user for _card, users in self.cards for user in users]
        return list(dict.fromkeys([*awaited, *self.closing_for]))

    def only_for(self, users: Container[int]) -> "Reminder":
        cards = [(card, [user for user in some if user in users]) for card, some in self.cards]
        closing_for = [user for user in self.closing_for if user in users]
        return replace(
            self,
            cards=[(card, some) for card, some in cards if some],
            closing=self.closing if closing_for or not self.closing_for else "",
            closing_for=closing_for,
        )

    async def send(self, client: discord.Client, key: object) -> Delivery:
        """Post beside the cards; and in the table's own channel for those not reached there.

        `key` is the same for each try at one reminder, so that Discord drops a repeat.
        """
        left, outcomes = self, []
        for channel in dict.fromkeys([self.channel, self.table.channel]):
            try:
                reached = await mentionable(client, channel, left.users)
            except REQUEST_ERRORS:
                return Delivery.UNANSWERED
            if reached:
                outcomes.append(await left.only_for(reached)._post(client, channel, key))
                if outcomes[-1] is not Delivery.REFUSED:
                    left = left.only_for(set(left.users).difference(reached))
        if Delivery.UNANSWERED in outcomes:
            return Delivery.UNANSWERED
        return Delivery.SENT if Delivery.SENT in outcomes else Delivery.REFUSED

    async def _post(self, client: discord.Client, channel: int, key: object) -> Delivery:
        text = self.text(elsewhere=channel != self.channel)
        pings = mentioning(self.users)
        nonce = zlib.crc32(f"{key}{text}".encode())
        there = client.get_partial_messageable(channel)
        try:
            sending = there.send(text, allowed_mentions=pings, nonce=nonce)
            await in_time(sending)
        except REQUEST_ERRORS as error:
            status = getattr(error, "status", 0)
            log.warning("channel %d: no reminder: %s (%d)", channel, type(error).__name__, status)
            return Delivery.REFUSED if status in (400, 403, 404) else Delivery.UNANSWERED
        return Delivery.SENT


def reminders_for(table: AnyTable, cards: Mapping[int, Sequence[int]]) -> list[Reminder]:
    """Remind users of their cards, in one message for each place unless that would not fit."""
    made: list[Reminder] = []
    with speaking(table.language):
        titles = {card: title_of(table, card) for card, users in cards.items() if users}
    for card in sorted(cards, key=lambda card: channel_of(table, card)):
        channel = channel_of(table, card)
        for users in discord.utils.as_chunks(cards[card], MOST_NAMED):
            if made and made[-1].channel == channel:
                longer = Reminder(table, titles, channel, [*made[-1].cards, (card, users)])
                if size(longer.text()) <= ROOM:
                    made[-1] = longer
                    continue
            made.append(Reminder(table, titles, channel, [(card, users)]))
    return made
