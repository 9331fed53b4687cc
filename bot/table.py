"""A table: one game in one channel, with who sits at it and which messages show it."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from pydantic import TypeAdapter

from bot import draw_card
from bot.book.manuscript import Look
from bot.cards import TABLE_CARD, Button, Card, Menu, Picture, Topic
from bot.clock import now, timestamp
from bot.controls import HELP, MENU_BUTTON, NUDGE_BUTTON, STOP_WAITING, WHAT_HAPPENED
from bot.db.messages import CardMessage
from bot.db.tables import TableRow
from bot.language import ENGLISH, speaking
from bot.messages.view import TableView, sentence, vacancy
from bot.prose import in_chat
from bot.text import Md, join, labelled, lines, md, plain, small
from rules.core import Game, Line, Name, Part, Person, Refusal, Roster, Seat, _
from rules.core.awaiting import awaited_seat
from rules.core.model import Bounds
from rules.core.passages import speaker_and_words
from rules.core.shelf import Shelf

log = logging.getLogger(__name__)

G = TypeVar("G", bound=Game)

CLOSED = _("🔒 Only its players can play at this table.")
TOLD = TypeAdapter(dict[int, str])
LINES = TypeAdapter(list[Line])


def dump_lines(lines: list[Line]) -> str:
    return LINES.dump_json(lines, exclude_defaults=True).decode()


def read_lines(stored: str) -> list[Line]:
    """Parse lines to show them. In those from database 1, a seat's number is its person's."""
    read = LINES.validate_json(stored)
    for line in read:
        line.sign(lambda seat: seat)
    return read


def away_until(who: str, moment: int) -> Md:
    return md(_("🌙 {who} is away until {day}.", who=who, day=timestamp(moment, "D")))


class About(NamedTuple):
    """What the game at one table is called, and how it is presented."""

    title: str
    look: Look
    credit: str = ""
    """Whose game it is, as plain text for the book."""


class Drawing(Protocol[G]):
    """What draws a game. `GameCog` explains each."""

    state: type[G]
    title: ClassVar[str]
    emoji: ClassVar[str]
    colour: ClassVar[int]
    pitch: ClassVar[str]
    cards_stay_home: ClassVar[bool]

    def about(self, game: G) -> About: ...

    def topics_of(self, game: G) -> Sequence[Topic]: ...

    def card(self, table: "Table[G]", card: int) -> Card | None: ...

    def summary(self, table: "Table[G]") -> Card: ...

    def sheet(self, table: "Table[G]", seat: Seat) -> Card: ...

    def cast_in_book(self, table: "Table[G]") -> Sequence[tuple[Name, Sequence[str]]]: ...

    def picture(self, table: "Table[G]") -> Picture | None: ...


@dataclass(slots=True)
class Table(Generic[G]):
    """A table in memory. Changing it changes nothing on the disk until a move saves it."""

    id: int
    channel: int
    cog: "Drawing[G]"
    game: G
    roster: Roster
    title: str
    ended: bool = False
    last_id: int = 0
    moves: int = 0
    """How many moves have ever been made. It numbers the journal."""
    depth: int = 0
    """The moves that stand, less those undone. It numbers the undo history."""
    messages: dict[int, CardMessage] = field(default_factory=dict)
    guild: int = 0
    language: str = ENGLISH
    told: dict[int, str] = field(default_factory=dict)
    """The lines that people have told of each recent card, shortened and still as JSON."""
    shelf: Shelf = field(default_factory=Shelf)
    drawn: dict[int, Card | None] = field(default_factory=dict)
    """The waiting cards and the table's own as the last move left them, to compare with."""

    @property
    def about(self) -> About:
        return self.cog.about(self.game)

    def card(self, card: int) -> Card | None:
        """Draw the thing in play with this id, as a card whose controls lead back to it."""
        with speaking(self.language):
            if card == TABLE_CARD:
                summary = self.cog.summary(self)
                return summary if summary.id == TABLE_CARD else None
            drawn = None if self.ended else self._shared_card(card) or self.cog.card(self, card)
            if drawn:
                drawn.id = card
                self._add_story(drawn)
        return drawn

    def _shared_card(self, card: int) -> Card | None:
        """Draw what any game can have in play: an awaited post, or a draw."""
        if card in self.game.awaited_posts:
            seat = awaited_seat(self.game, self.roster, card)
            return Card(
                _("✍️ Next post: {who}", who=self.name(seat)),
                [self._away([seat])],
                _("it's your post. Write it here, in the chat."),
                [seat],
                [[NUDGE_BUTTON, STOP_WAITING.button(_("Stop waiting"))]],
                tellable=False,
            )
        draw = self.game.draws.get(card)
        return draw_card.at_table(draw, card, self.name_of(draw.person)) if draw else None

    def _away(self, seats: Iterable[Seat]) -> Md:
        if not self.roster.back_at:
            return Md()
        away, players = self.roster.away_at(now()), (self.roster.players[seat] for seat in seats)
        return lines(
            *(small(away_until(p.name, away[p.id])) for p in players if p and p.id in away)
        )

    def _add_story(self, card: Card) -> None:
        if told := self.told.get(card.id):
            card.body = [*card.body, *map(self.line, read_lines(told))]
        if card.tellable or (card.tellable is None and card.id not in self.game.waiting()):
            *rows, last = card.controls or [[]]
            if isinstance(last, Menu):
                rows, last = [*rows, last], []
            card.controls = [*rows, [*last, WHAT_HAPPENED]]

    @property
    def is_titled(self) -> bool:
        """Whether the story has a title of its own, and not just its game's."""
        return self.title != plain(self.about.title)

    def waiting(self) -> list[int]:
        return [] if self.ended else [*self.game.waiting(), *self.game.awaited_posts]

    def name(self, seat: Seat) -> str:
        """Return the name that a seat plays under: its character's, else its player's."""
        return self.roster.name(self.game.who(seat))

    def player_name(self, seat: Seat) -> str:
        return self.roster.name(Name(seat=seat))

    def name_of(self, person: Person, character: str = "") -> str:
        """Return the name to credit someone under, for what they did as `character`."""
        return self.roster.name(Name.of(person, character))

    def characters_of(self, user: int) -> list[str]:
        """Return the names of the characters that someone plays, or played to their end."""
        person = self.roster.person_of(user)
        return [
            name.character
            for name, _portrait in self.game.portraits()
            if name.character and person == self.roster.person_named(name)
        ]

    def overview(
        self, body: Sequence[str], prompt: str = "", buttons: Sequence[Button] = ()
    ) -> Card:
        """Frame a game's summary of its table, so that every game's looks alike."""
        cog, game = self.cog, self.about.title
        gm = labelled(self.game.gm_heading(), self.player_name(self.roster.gm))
        byline = small(join(" · ", [game, gm]) if self.is_titled else gm)
        away = self._away(range(len(self.roster.players)))
        body = [*body, self.vacancy(), away, small(CLOSED) if self.roster.closed else ""]
        how = HELP.button(_("How to play"), self.game.key, emoji="❔")
        title = f"{cog.emoji} {self.title}"
        row = [*buttons, how, MENU_BUTTON]
        return Card(title, [byline, *body], prompt, controls=[row], id=TABLE_CARD)

    def vacancy(self) -> str:
        return vacancy(self.roster, self.game.gm_title)

    def sentence(self, parts: Iterable[Part]) -> Md:
        return sentence(self.roster, parts)

    def line(self, line: Line) -> Md:
        if line.is_passage:
            speaker, told = speaker_and_words(line, self.roster)
            return md("📖 {}", in_chat(told, speaker))
        words = self.sentence(line.phrases)
        if line.style in ("heading", "scene"):
            return md("### {}", words)
        return small(words) if line.style == "detail" else words

    def view(self) -> TableView:
        seating = self.roster.model_dump_json()
        return TableView(self.id, self.channel, self.cog.colour, self.language, seating)

    def state(self) -> str:
        return self.shelf.dump(self.game)[0]

    def row(self) -> TableRow:
        state, shelf = self.shelf.dump(self.game)
        return TableRow(
            id=self.id,
            channel=self.channel,
            game=self.game.key,
            version=self.game.version,
            title=self.title,
            ended=self.ended,
            last_id=self.last_id,
            moves=self.moves,
            depth=self.depth,
            moved_at=now(),
            roster=self.roster.model_dump_json(),
            state=state,
            guild=self.guild,
            language=self.language,
            told=TOLD.dump_json(self.told).decode(),
            shelf=shelf,
            messages=self.messages,
        )


AnyTable = Table[Any]


def view_of(row: TableRow, cog: Drawing[Any]) -> TableView:
    return TableView(row.id, row.channel, cog.colour, row.language, row.roster)


def read_state(kind: type[G], version: int, state: str, bounds: Bounds | None = None) -> G:
    """Parse a saved state, upgrading one from an earlier release."""
    if version > kind.version:
        raise Refusal(
            _(
                "This game was saved by a newer Tableside (format {version}; this one reads up to "
                "{known}). Ask whoever runs the bot to upgrade it.",
                version=version,
                known=kind.version,
            )
        )
    for older in range(version, kind.version):
        state = json.dumps(kind.upgrade(json.loads(state), older))
    return kind.model_validate_json(state, context=bounds)


def _read_game(kind: type[G], row: TableRow) -> G:
    if row.version == kind.version:
        return row.shelf.parse(kind, row.state)
    return read_state(kind, row.version, row.shelf.whole(row.state))


def read_table(row: TableRow, games: Mapping[str, Drawing[Any]]) -> AnyTable:
    try:
        cog = games[row.game]
        return Table(
            id=row.id,
            channel=row.channel,
            cog=cog,
            game=_read_game(cog.state, row),
            shelf=row.shelf,
            roster=Roster.model_validate_json(row.roster),
            title=row.title,
            ended=bool(row.ended),
            last_id=row.last_id,
            moves=row.moves,
            depth=row.depth,
            messages=row.messages,
            guild=row.guild,
            language=row.language,
            told=TOLD.validate_json(row.told),
        )
    except (KeyError, ValueError) as error:
        log.exception("table %d cannot be read", row.id)
        raise Refusal(
            _(
                "This channel's saved game is damaged, and has been left as it is. Whoever runs "
                "the bot can restore a backup, or a moderator can clear it with /table delete."
            )
        ) from error
