"""Updates as they are saved with a move, to be shown after a restart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.cards import Button, Card, Menu
from bot.delivery.debts import Update, checksum, gone
from bot.messages.layout import lay_out
from bot.table import CardMessage
from bot.text import Md, escape, plain, small
from rules.core import Seat, _

NO_FILES = _("A file or picture is missing: I was restarted before I could send it.")


@dataclass(slots=True)
class Worded:
    """A card that cannot be drawn again from its table, in Markdown, less its files and menus."""

    title: str
    body: list[str]
    prompt: str
    waits_for: list[Seat]
    rows: list[list[Button]]
    colour: int | None

    @classmethod
    def of(cls, card: Card) -> "Worded":
        missing = [small(NO_FILES)] if card.files or card.picture else []
        body: list[str] = [*map(escape, card.body), *missing]
        rows = [_worded(row) for row in card.controls if not isinstance(row, Menu)]
        title, prompt = escape(card.title), escape(card.prompt)
        return cls(title, body, prompt, list(card.waits_for), rows, card.colour)

    def card(self, card: int) -> Card:
        title, body, prompt = Md(self.title), [Md(each) for each in self.body], Md(self.prompt)
        return Card(title, body, prompt, self.waits_for, self.rows, card, colour=self.colour)


@dataclass(slots=True)
class Stored:
    """An `Update`, which explains each field."""

    card: int
    worded: Worded | None
    post: bool
    ping: list[int]
    news: bool
    optional: bool
    channel: int
    ending: bool
    after: int
    nonce: int
    former: list[CardMessage]
    tried: list[int]
    begun: CardMessage | None


_STORED = TypeAdapter(list[Stored])
_SHARED = Stored.__match_args__[2:]


def dump_updates(updates: Iterable[Update]) -> str:
    """Write updates as JSON, in the language being spoken; or for none, nothing."""
    stored = [_store(update) for update in updates]
    return _STORED.dump_json(stored).decode() if stored else ""


def read_updates(text: str) -> list[Update]:
    """Read updates that may or may not have been shown. Cards in play are left to be redrawn."""
    return [
        Update(
            stored.worded.card(stored.card) if stored.worded else gone(stored.card),
            unsure=True,
            **{name: getattr(stored, name) for name in _SHARED},
        )
        for stored in _STORED.validate_json(text)
    ]


def _store(update: Update) -> Stored:
    card = update.card
    stored = Stored(card.id, None, *[getattr(update, name) for name in _SHARED])
    if not (update.ending or (card.id and card.title)):
        stored.worded = Worded.of(card)
        if card.files or card.picture:  # with those, it reads otherwise than it will without
            stored.tried = [*update.tried, checksum(lay_out(card, None).text)]
    return stored


def _worded(row: Sequence[Button]) -> list[Button]:
    return [replace(button, label=plain(button.label)) for button in row]
