"""Who sits where. This is the only place that holds players' ids and names."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import not_
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Model, Person, Seat, ensure
from rules.core.phrase import ENGLISH, Language, _
from rules.core.story import Name, Part, Refusal, spell

MOST_SEATS = 500
NOBODY = _("A departed player")
_CLOSING = "”“»\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_OUR_STOP = re.compile(rf"^([{_CLOSING}]*)\.")

Moment = Annotated[int, Field(ge=0, lt=2**35)]
"""In seconds since 1970."""


class Player(Model):
    """Someone at the table."""

    id: int = Field(ge=1, lt=2**63)
    name: str = Field(min_length=1, max_length=100)
    moved: bool = False
    """Only in format 1: they sit elsewhere, and this seat keeps their name for its old lines."""


class Roster(Model):
    """Everyone who has taken part, by seat. A person's number is that of their first seat."""

    players: list[Player | None] = Field(max_length=MOST_SEATS)
    gm: Seat = 0
    people: dict[Seat, Person] = {}
    """Who is, or last was, in each seat that has changed hands."""
    admitted: list[Person] = Field(default=[], max_length=MOST_SEATS, exclude_if=not_)
    """Who may play at a closed table, besides its GM. It is empty while the table is open."""
    back_at: dict[Person, Moment] = Field(default={}, max_length=MOST_SEATS, exclude_if=not_)
    """When each person who has said that they are away will be back."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ids = [player.id for player in self.players if player and not player.moved]
        ensure(len(ids) == len(set(ids)), "a player has one seat")
        ensure(self.gm < len(self.players), "the GM has a seat")
        ensure(max(self.admitted, default=0) < len(self.players), "those let in have sat here")
        if self.people:
            numbers = [*self.people, *self.people.values()]
            ensure(max(numbers) < len(self.players), "people sit in the table's own seats")
            seated = [self.person(seat) for seat, player in enumerate(self.players) if player]
            ensure(len(seated) == len(set(seated)), "no two people share a number")
        return self

    def find(self, user: int) -> Seat | None:
        for seat, player in enumerate(self.players):
            if player and player.id == user and not player.moved:
                return seat
        return None

    def person(self, seat: Seat) -> Person:
        return self.people.get(seat, seat)

    def seat_of(self, person: Person) -> Seat | None:
        """Return where someone sits now, unless they have been erased."""
        for seat in [person, *self.people]:
            if seat < len(self.players) and self.players[seat] and self.person(seat) == person:
                return seat
        return None

    def player_of(self, person: Person) -> Player | None:
        seat = self.seat_of(person)
        return None if seat is None else self.players[seat]

    def person_of(self, user: int) -> Person | None:
        seat = self.find(user)
        return None if seat is None else self.person(seat)

    def is_gm(self, user: int) -> bool:
        return self.find(user) == self.gm

    @property
    def closed(self) -> bool:
        return bool(self.admitted)

    def admits(self, user: int) -> bool:
        return not self.admitted or self.is_gm(user) or self.person_of(user) in self.admitted

    def away_at(self, moment: int) -> dict[int, int]:
        """Return the users who are away, with when each will be back."""
        back = {p.id: self.back_at.get(self.person(s), 0) for s, p in enumerate(self.players) if p}
        return {user: at for user, at in back.items() if at > moment}

    def admit(self, *seats: Seat) -> None:
        """Let in those who have these seats now. An open table is closed to all others by it."""
        self.admitted = sorted({*self.admitted, *map(self.person, seats)})

    def seat(self, player: Player) -> Seat:
        """Return the player's seat, giving a newcomer the next one and noting a change of name."""
        seat = self.find(player.id)
        if seat is None:
            return self.add(player)
        self.players[seat] = player
        return seat

    def add(self, player: Player | None) -> Seat:
        if len(self.players) == MOST_SEATS:
            raise Refusal(
                _("This table has had {most} people at it, which is the limit.", most=MOST_SEATS)
            )
        self.players.append(player)
        return len(self.players) - 1

    def put(self, seat: Seat, player: Player | None, person: Person) -> None:
        self.players[seat], self.people[seat] = player, person
        if person == seat:
            del self.people[seat]

    def vacated(self, seat: Seat) -> bool:
        """Tell whether a seat is empty because its player took another, and not by an erasure."""
        return not self.players[seat] and self.seat_of(self.person(seat)) is not None

    def rewind(self, earlier: Self) -> None:
        """Put everyone back where they sat. Those who have come since stay at the table."""
        everyone = [(seat, p, self.person(seat)) for seat, p in enumerate(self.players) if p]
        self.players = [None] * len(self.players)
        self.people, self.gm = dict(earlier.people), earlier.gm
        later = []
        for seat, player, person in everyone:
            if not player.moved and (was := earlier.find(player.id)) is not None:
                self.put(was, player, person)
            else:
                later.append((seat, player, person))
        # Those who have not changed seats go first, so that they keep theirs.
        for seat, player, person in sorted(later, key=lambda each: each[0] < len(earlier.players)):
            spare = range(len(earlier.players), len(self.players))
            free = (s for s in (seat, person, *spare) if s in spare and not self.players[s])
            self.put(next(free, None) or self.add(None), player, person)

    def punctuated(self, parts: Iterable[Part], language: Language = ENGLISH) -> Iterator[Part]:
        """Spell out parts, without our full stop after a name or quotation that has its own."""
        stopped = False
        for part, following in pairwise([*spell(parts, language), ""]):
            if isinstance(part, str):
                if isinstance(following, Name) and not following.character:
                    part = language.before(part, self.name(following))  # unknown until now
                yield _OUR_STOP.sub(r"\1", part) if stopped else part
                stopped &= not part.strip(_CLOSING)
            else:
                text = self.name(part) if isinstance(part, Name) else part.text
                stopped = text.endswith((".", "!", "?"))
                yield part

    def person_named(self, who: Name) -> Person:
        return self.person(who.seat) if who.person is None else who.person

    def name(self, who: Name) -> str:
        if who.character:
            return who.character
        player = self.player_of(self.person_named(who))
        return player.name if player else NOBODY
