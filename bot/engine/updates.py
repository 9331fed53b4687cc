"""An update: one message to post or edit. Those still pending are saved with each move."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot.cards import Button, Card, Menu
from bot.db.messages import CardMessage
from bot.text import Md, escape, lines, plain, small
from rules.core import Seat, _

NO_FILES = _("A file or picture is missing: I was restarted before I could send it.")


def new_nonce() -> int:
    """Discord dedupes a bot's posts by nonce across all channels, so each must be random."""
    return secrets.randbits(62) + 1


@dataclass(slots=True, eq=False)
class Update:
    """A card to show. The sender clears each step as it is done, so a retry repeats none."""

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
    lazy: bool = False
    """It waits until its table has been quiet for a moment."""
    channel: int = 0
    """Where a new message goes, if not where the press was made."""
    ending: bool = False
    """It is The End, which is blank until it is about to be sent, since its book takes long."""
    after: int = 0
    """Any message that is posted for it has a higher id."""
    nonce: int = 0
    former: list[CardMessage] = field(default_factory=list)
    """Messages that must stop showing the card, once it has a new one."""
    tried: bool = False
    """An earlier try may have posted its message, so look before posting another."""
    failures: int = 0
    """Once it has any, it is left to the outbox's timer."""

    def absorb(self, older: "Update") -> None:
        """Take on whatever an earlier update of the same card has left undone."""
        if older.post or older.news:
            self.ping = list(dict.fromkeys([*self.ping, *older.ping]))
            if older.tried:
                self.tried, self.after, self.nonce = True, older.after, older.nonce
        if older.post and not self.post:
            self.post, self.channel = True, older.channel
        self.news |= older.news
        self.optional &= older.optional
        self.former += [each for each in older.former if each not in self.former]


def out_of_play(card: int, last_words: str = "") -> Card:
    """Replace a card that has left play with what was said as it went."""
    return Card(body=[last_words or small(_("This is no longer in play."))], id=card)


@dataclass(slots=True)
class _Worded:
    """A card that cannot be drawn again from its table, in Markdown, less its files and menus."""

    title: str
    body: list[str]
    prompt: str
    waits_for: list[Seat]
    rows: list[list[Button]]
    colour: int | None


@dataclass(slots=True)
class _Stored:
    """An `Update` as JSON. A card in play is stored as its id alone."""

    card: int
    worded: _Worded | None = None
    post: bool = False
    ping: list[int] = field(default_factory=list)
    news: bool = False
    optional: bool = False
    channel: int = 0
    ending: bool = False
    after: int = 0
    nonce: int = 0
    former: list[CardMessage] = field(default_factory=list)


_STORED = TypeAdapter(list[_Stored])
_STEPS: tuple[str, ...] = _Stored.__match_args__[2:]


def dump_updates(updates: Iterable[Update]) -> str:
    """Write updates as JSON, in the language being spoken; or for none, nothing."""
    stored: list[dict[str, object]] = []
    for update in updates:
        card = update.card
        steps = {name: value for name in _STEPS if (value := getattr(update, name))}
        drawn_later = update.ending or (card.id and card.title)
        stored.append({"card": card.id, "worded": None if drawn_later else _worded(card), **steps})
    return to_json(stored).decode() if stored else ""


def read_updates(text: str) -> list[Update]:
    """Read updates that may or may not have been shown. Cards in play are left to be redrawn."""
    return [
        Update(
            _card(each), tried=True, failures=1, **{step: getattr(each, step) for step in _STEPS}
        )
        for each in _STORED.validate_json(text)
    ]


def _worded(card: Card) -> _Worded:
    prompt = lines(small(NO_FILES) if card.files or card.picture else "", card.prompt)
    rows = [
        [replace(button, label=plain(button.label)) for button in row]
        for row in card.controls
        if not isinstance(row, Menu)
    ]
    body: list[str] = [escape(each) for each in card.body]
    return _Worded(escape(card.title), body, prompt, list(card.waits_for), rows, card.colour)


def _card(stored: _Stored) -> Card:
    if not (worded := stored.worded):
        return Card(id=stored.card)
    title, body, prompt = Md(worded.title), [Md(each) for each in worded.body], Md(worded.prompt)
    return Card(
        title, body, prompt, worded.waits_for, worded.rows, stored.card, colour=worded.colour
    )
