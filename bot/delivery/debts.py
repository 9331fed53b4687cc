"""What a table owes Discord: each update from its commit until it has been shown."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from zlib import crc32

from bot.cards import Card
from bot.messages.view import TableView
from bot.table import AnyTable, CardMessage
from bot.text import small
from rules.core import _

ECHO_AFTER = (8, 30, 120)
"""Seconds after an edit timed out, at which its card is drawn again."""

_note_keys = count(-1, -1)


@dataclass(slots=True)
class Update:
    """A card to show. Each step is struck off as it is done, so what is left is what is owed."""

    card: Card
    post: bool = False
    """In a new message, at the bottom of the chat."""
    ping: list[int] = field(default_factory=list)
    news: bool = False
    """It has its result or waits for someone else. If it is out of sight, a message says so."""
    urgent: bool = False
    """Its news gets that message even if the card is in sight."""
    optional: bool = False
    """Not worth a new message, if its own cannot be edited."""
    channel: int = 0
    """Where a new message goes, if not where the press was made."""
    ending: bool = False
    """It is The End, which is blank until it is about to be sent, since its book takes long."""
    volumes: list[Card] = field(default_factory=list)
    """The rest of that book, to post after it."""
    after: int = 0
    """Any message that is posted for it has a higher id."""
    nonce: int = 0
    """Names its post, so that Discord takes that only once however often it is sent."""
    former: list[CardMessage] = field(default_factory=list)
    """Messages that must stop showing the card, once it has a new one."""
    tried: list[int] = field(default_factory=list)
    """A checksum of the text of each post that may have landed."""
    unsure: bool = False
    """It has been tried before, so look for its message before posting one."""
    begun: CardMessage | None = None
    """The message of a card without an id, while that is still only a ping."""
    echo: bool = False
    """It has been shown already, and is only repeated for a `Doubt`."""

    def take_over(self, older: "Update") -> None:
        """Take on whatever an earlier update of the same card has left undone."""
        if older.post or older.news:
            self.ping = list(dict.fromkeys([*self.ping, *older.ping]))
        if older.post and not self.post:
            self.post, self.channel = True, older.channel
        if older.unsure and (older.post or older.tried or older.news):
            self.unsure, self.after, self.nonce = True, older.after, older.nonce
            self.tried += older.tried
        self.news |= older.news
        self.optional &= older.optional
        self.former += [place for place in older.former if place not in self.former]


@dataclass(slots=True)
class Debt:
    """One message's updates. Two edits can land out of order, so only one is ever in flight."""

    table: TableView | None = None
    """As of the newest update."""
    due: Update | None = None
    """The newest update, until someone starts to send it."""
    in_hand: Update | None = None
    place: CardMessage | None = None
    refused: bool = False
    """Discord turned the last update down for good."""
    holders: int = 0
    """How many deliveries are about to send it."""
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def updates(self) -> list[Update]:
        return [update for update in (self.in_hand, self.due) if update]

    def put_back(self, unfinished: Update) -> None:
        unfinished.unsure = True
        if self.due:
            self.due.take_over(unfinished)
        else:
            self.due = unfinished


@dataclass(slots=True)
class Doubt:
    """An edit that timed out. Discord may yet apply it, over a newer one."""

    newest: Card
    seconds: int = 0
    """Since then, not counting those in which the card was owed anyway."""


@dataclass(slots=True)
class Ledger:
    """One table's debts, and the messages of its cards that are not on the disk yet."""

    table: int
    channel: int
    debts: dict[int, Debt] = field(default_factory=dict)
    """By card; or for a card without an id, by a number below zero."""
    places: dict[int, CardMessage] = field(default_factory=dict)
    doubts: dict[int, Doubt] = field(default_factory=dict)
    """By card."""
    unsaved: bool = False
    """It has changed since it was last saved."""
    save_in: int = 0
    retry_in: int = 0
    """Seconds, like `save_in`."""
    retries: int = 0

    @property
    def updates(self) -> Iterator[Update]:
        return (update for debt in self.debts.values() for update in debt.updates)

    @property
    def overdue(self) -> list[int]:
        """The debts that no delivery holds."""
        return [key for key, debt in self.debts.items() if not debt.holders]

    def add(self, update: Update) -> int:
        """Owe an update, in place of any unsent one of the same card. Return its debt's key."""
        key = update.card.id or next(_note_keys)
        debt = self.debts.setdefault(key, Debt())
        if debt.due:
            update.take_over(debt.due)
        debt.due = update
        return key

    def note_edit(self, card: Card, *, timed_out: bool) -> None:
        if timed_out and card.id:
            self.doubts[card.id] = Doubt(card)
        elif doubt := self.doubts.get(card.id):
            doubt.newest = card

    def age_doubts(self) -> None:
        """Let a second pass, and owe again each card that a late edit may have spoilt by now."""
        for key in self.doubts.keys() - self.debts.keys():
            doubt = self.doubts[key]
            doubt.seconds += 1
            if doubt.seconds in ECHO_AFTER:
                self.add(Update(doubt.newest, optional=True, echo=True))
            if doubt.seconds == ECHO_AFTER[-1]:
                del self.doubts[key]

    def release(self, key: int) -> None:
        if debt := self.debts.get(key):
            debt.holders -= 1
            if not (debt.holders or debt.due):
                del self.debts[key]

    def redraw(self, table: AnyTable, *, last_words: bool = True) -> None:
        """Bring each owed card up to date, keeping the `last_words` of one that has left play."""
        for key, debt in list(self.debts.items()):
            for update in debt.updates:
                if update.card.id:
                    kept = last_words and (update.echo or not update.card.title)
                    update.card = table.card(key) or (update.card if kept else gone(key))
                elif update.ending and not table.ended:  # it has been undone
                    del self.debts[key]

    def forget_words(self, table: AnyTable) -> None:
        """Drop all that is owed but cards and The End, which are drawn afresh."""
        for key, debt in list(self.debts.items()):
            if key < 0:
                del self.debts[key]
            if debt.due and debt.due.ending and not (debt.due.begun or debt.in_hand):
                debt.due.card, debt.due.volumes, self.debts[key] = Card(), [], debt
        for key, doubt in self.doubts.items():
            doubt.newest = table.card(key) or gone(key)
        self.redraw(table, last_words=False)
        seated, view = {player.id for player in table.roster.players if player}, table.view()
        for debt in self.debts.values():
            debt.table = view
        for update in self.updates:
            update.ping = [user for user in update.ping if user in seated]


def gone(card: int, last_words: str = "") -> Card:
    """Replace a card that has left play with what was said as it went."""
    return Card(body=[last_words or small(_("This is no longer in play."))], id=card)


def checksum(text: str) -> int:
    """Hash a message's text, so that it can be recognised without keeping its words."""
    return crc32(text.strip().encode())
