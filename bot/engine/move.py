"""A move that is being made, and what it will change on the screen."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from bot.cards import TABLE_CARD, Card, note
from bot.controls import WHAT_HAPPENED
from bot.db.database import Write
from bot.db.tables import TableRow
from bot.engine.updates import Update, out_of_play
from bot.press import Person, Press, player_of
from bot.table import G, Table
from bot.text import lines
from rules.core import Refusal, Seat, Turn


class Snapshot(NamedTuple):
    """A card at one moment; None if it was not in play."""

    card: Card | None
    awaited: list[int]
    """The users that it waits for. A seat can change hands, and its card stay the same."""


NOT_IN_PLAY = Snapshot(None, [])


@dataclass(slots=True)
class Move(Generic[G]):
    """A table and a turn to hand to the rules, and the cards as they were before."""

    press: Press
    table: Table[G]
    turn: Turn
    was: TableRow | None = None
    """The row that the table was read from; None if this move opens it."""
    extra_writes: Write = field(default_factory=list)
    """More to commit with the move."""
    people: dict[Seat, int] = field(default_factory=dict)
    """`Roster.people` before the move."""
    even_if_full: bool = False
    """Set for a move that a table past a limit on its size still needs, such as undo."""
    quiet: bool = False
    """It only edits cards, and posts nothing unless play then waits on a new one."""
    erasing: bool = False
    """It erases someone, and so is quiet too."""
    state: str = ""
    """The state before the move, in today's format."""
    pending: Sequence[Update] = ()
    """What earlier moves have yet to show."""
    _watched: dict[int, Snapshot] = field(default_factory=dict)
    _stale: set[int] = field(default_factory=set)
    _drawn: dict[int, Snapshot] = field(default_factory=dict)
    _posts: list[Card] = field(default_factory=list)
    _again: dict[int, int] = field(default_factory=dict)

    @property
    def game(self) -> G:
        return self.table.game

    def changes_state(self) -> bool:
        return self.table.state() != self.state

    def seat(self, person: Person | None) -> Seat:
        """Return the seat of someone named in a command, or the mover's own if nobody was."""
        return self.table.roster.seat(player_of(person)) if person else self.turn.seat

    @contextmanager
    def naming(self) -> Iterator[None]:
        """Let a refusal name people who are seated only in this move, which it discards."""
        try:
            yield
        except Refusal as refusal:
            refusal.name_people(self.table.roster.name)
            raise

    def post(self, card: Card) -> None:
        """Post a card that is never redrawn, once the move is saved."""
        self._posts.append(card)

    def post_again(self, cards: Iterable[int], channel: int = 0) -> None:
        """Move these cards to the bottom of their chat, or of `channel`, if they are in play."""
        self._again |= dict.fromkeys(cards, channel)

    def redraw(self, cards: Iterable[int]) -> None:
        """Edit these cards even if they compare equal, as phrases do in any language."""
        self._stale.update(cards)

    def channel_of(self, card: int) -> int:
        """Return where a card belongs: where it was sent or is, or else where it was asked for."""
        table = self.table
        if table.cog.cards_stay_home and card not in table.game.awaited_posts:
            return table.channel
        if sent := self._again.get(card):
            return sent
        shown = table.messages.get(card)
        return (shown.channel or table.channel) if shown else self.press.channel

    def watch_table(self) -> None:
        """Note how the pressed card, the waiting ones and the table's own look before the move."""
        table = self.table
        self.watch(filter(None, [self.press.card, *table.waiting()]))
        unknown = TABLE_CARD in table.messages and TABLE_CARD not in table.drawn
        if unknown and not self._table_card_waits():
            table.drawn[TABLE_CARD] = table.card(TABLE_CARD)

    def watch(self, cards: Iterable[int]) -> None:
        """Note how these cards look before the move, to redraw those that it changes."""
        drawn = self.table.drawn
        for number in cards:
            if number not in self._watched:
                self._watched[number] = self._snapshot(drawn.get(number) or self.table.card(number))

    def before(self, card: int) -> Snapshot:
        """Return a card as it was before the move. One that was not watched counts as new."""
        return self._watched.get(card, NOT_IN_PLAY)

    def after(self, card: int) -> Snapshot:
        """Return a card as the move leaves it. It is drawn once, so ask when the rules are done."""
        if card not in self._drawn:
            self._drawn[card] = self._snapshot(self.table.card(card))
        return self._drawn[card]

    def awaited_before(self) -> set[tuple[int, int]]:
        """Return each card that waited before the move, with each user that it waited for."""
        return {(card, user) for card, was in self._watched.items() for user in was.awaited}

    def updates(self) -> list[Update]:
        """Compare the cards before and after, and list what to send in the order to send it."""
        table, pressed = self.table, self.press.card
        said = lines(*map(table.line, self.turn.said))
        posts = [Update(c, post=True, ping=self._pings(self._snapshot(c))) for c in self._posts]
        edits: dict[int, Update] = {}

        waiting = table.waiting()
        issued = range(table.last_id + 1, self.turn.last_id + 1)
        for number in dict.fromkeys([*self._watched, *self._again, *issued, *waiting]):
            before, after = self.before(number), self.after(number)
            if not after.card:
                if before.card:
                    edits[number] = _retire(number, said if number == pressed else "", self.turn)
            elif not before.card or number in self._again:
                ping = self._pings(after) if after != before else []
                posts.append(Update(after.card, post=True, ping=ping))
            elif after != before or number in self._stale:
                edits[number] = self._edit(before, after, after.card, waits=number in waiting)

        for update in [*posts, *edits.values()]:
            update.channel = self.channel_of(update.card.id) if update.card.id > 0 else 0
        table_card = self._table_card(on_a_card=bool(pressed or issued))
        if self.quiet or self.erasing:
            new = [update for update in posts if update.card.id in waiting]
            return [*new, *(Update(e.card, optional=True) for e in edits.values()), *table_card]
        # The first update answers the press: the pressed card if it changed, else what was said.
        if answer := edits.pop(pressed, None):
            retired = not answer.card.title
            answer.news |= retired and not posts
        elif said:
            answer = Update(note(said), post=True)
        updates = [answer, *posts, *edits.values(), *self._ending(said), *table_card]
        return list(filter(None, updates))

    def _table_card(self, *, on_a_card: bool) -> list[Update]:
        """Redraw the table's card: after a command at once, and after a click once play pauses.

        So an ordinary click is one request, and a run of them redraws the table's card once.
        """
        drawn, lazy = self.table.drawn, on_a_card or self.press.responder.from_private
        if any(card.id == TABLE_CARD for card in self._posts) or self._table_card_waits():
            drawn.pop(TABLE_CARD, None)
        elif TABLE_CARD in drawn and self._may_change_table_card(on_a_card=on_a_card):
            before, card = drawn[TABLE_CARD], self.table.card(TABLE_CARD)
            drawn[TABLE_CARD] = card
            if card and card != before:
                return [Update(card, optional=True, lazy=lazy)]
        return []

    def _may_change_table_card(self, *, on_a_card: bool) -> bool:
        """Rule out a click that tells nothing, and a command that leaves the game as it was."""
        if self.turn.said or self.erasing:
            return True
        if on_a_card:
            return bool(self.turn.story)
        table, was = self.table, self.was
        retitled = not was or (table.title, table.language) != (was.title, was.language)
        return retitled or table.roster.people != self.people or self.changes_state()

    def _table_card_waits(self) -> bool:
        """Tell whether this click can leave the table's card to an earlier one's lazy update."""
        return bool(self.press.card) and any(update.lazy for update in self.pending)

    def _ending(self, said: str) -> list[Update]:
        """Post The End where it was asked for, which not all of the table may be able to see."""
        if not self.turn.ends:
            return []
        end, home = Update(Card(), post=True, ending=True), self.table.channel
        if said and self.press.channel != home:
            return [Update(note(said), post=True, channel=home), end]
        return [end]

    def _edit(self, before: Snapshot, after: Snapshot, card: Card, *, waits: bool) -> Update:
        ping = [user for user in self._pings(after) if user not in before.awaited]
        settled = bool(before.card and before.card.waits_for) and not waits
        urgent = self.turn.passes and bool(ping)
        return Update(card, ping=ping, news=settled or bool(ping), urgent=urgent)

    def _snapshot(self, card: Card | None) -> Snapshot:
        if not card:
            return NOT_IN_PLAY
        players = self.table.roster.players
        return Snapshot(card, [player.id for seat in card.waits_for if (player := players[seat])])

    def _pings(self, shown: Snapshot) -> list[int]:
        return [user for user in shown.awaited if user != self.press.user]


def _retire(card: int, last_words: str, turn: Turn) -> Update:
    """Replace a card that has left play with what was said as it went."""
    retired = out_of_play(card, last_words)
    happened = any(line.style != "heading" for line in turn.story)
    if last_words and happened and not turn.ends:  # they are its result
        retired.controls = [[WHAT_HAPPENED]]
    return Update(retired, optional=not last_words)
