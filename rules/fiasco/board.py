"""What lies on the table, and what follows from it: the pile, the act and the spotlight."""

from pydantic import Field

from rules.core import Game, Id, Model, Name, Person, Refusal, Seat, _
from rules.fiasco.dice import COLOURS, Colour, Hand
from rules.fiasco.phases import MOST_PLAYERS, Phase, Scene, Sentence, Stance, TheEnd
from rules.fiasco.picks import Pick
from rules.fiasco.playset import ElementTable, Playset

LONGEST_NAME = 60
LONGEST_PRONOUNS = 30
LONGEST_ABOUT = 120
MOST_NOTES = 10
MOST_SCENES = 4 * MOST_PLAYERS


class Fated(Model):
    """How a character stood when their fate was told."""

    person: Person
    """Who was playing them."""
    posthumous: bool = False
    fatal: bool = False


class Character(Model):
    """A seat in the circle."""

    seat: Seat
    name: str = Field(default="", max_length=LONGEST_NAME)
    pronouns: str = Field(default="", max_length=LONGEST_PRONOUNS)
    about: str = Field(default="", max_length=LONGEST_ABOUT)
    hand: Hand = Field(default_factory=Hand)
    dead: bool = False
    away: bool = False
    fate: Fated | None = None

    @property
    def outlived_the_story(self) -> bool:
        return self.fate is not None and not (self.fate.posthumous or self.fate.fatal)


class Note(Model):
    """A player's line about a scene."""

    seat: Seat
    text: Sentence
    person: Person | None = None


class Notes(Model):
    """The lines about the newest scene. Only stored games have any: new ones are passages."""

    card: Id
    lines: list[Note] = Field(default_factory=list, max_length=MOST_NOTES)


class EndedScene(Model):
    """Just enough of a scene to keep its card, on which the players can still tell it."""

    card: Id
    number: int = Field(ge=1, le=MOST_SCENES)
    person: Person
    """Who played the character in the spotlight."""
    dead: bool
    stance: Stance
    outcome: Colour
    die: Colour
    to: Seat
    to_person: Person
    stand_in: Seat | None = None
    stand_in_person: Person | None = None


class Board(Game):
    """The state of a game of Fiasco, to read. `Fiasco` adds who may change it."""

    playset: Playset
    tilt_table: ElementTable
    """Used unless the playset has its own."""
    card: Id
    """The one thing that the table is waiting for."""
    phase: Phase
    circle: list[Character] = Field(max_length=MOST_PLAYERS)
    """In the order of play, once the game has begun."""
    web: list[Pick | None] = Field(default_factory=list, max_length=2 * MOST_PLAYERS)
    """Two slots for each pair of neighbours: their Relationship, then their Detail."""
    tilt: list[Pick] = Field(default_factory=list, max_length=2)
    notes: Notes | None = None
    ended_scenes: list[EndedScene] = Field(default_factory=list, max_length=MOST_SCENES)
    chapter_card: Id | None = None
    """The picture of the table that opened this part of the game."""
    absent_host: Seat | None = None
    """A host who is marked away, and has no character to carry the mark."""

    def cast(self) -> dict[Seat, str]:
        return {character.seat: character.name for character in self.circle}

    def waiting(self) -> list[Id]:
        return [] if isinstance(self.phase, TheEnd) else [self.card]

    # The circle

    @property
    def seats(self) -> list[Seat]:
        return [character.seat for character in self.circle]

    @property
    def present(self) -> list[Seat]:
        return [character.seat for character in self.circle if not character.away]

    def character(self, seat: Seat) -> Character:
        for character in self.circle:
            if character.seat == seat:
                return character
        raise Refusal(_("{who} has no seat in this game.", who=self.who(seat)))

    def credit(self, seat: Seat, person: Person | None) -> Name:
        """Name a character as `person` played them, whoever has the seat now."""
        return Name(seat=seat, character=self.cast().get(seat, ""), person=person)

    def neighbours(self, slot: int) -> tuple[Seat, Seat]:
        """Return the pair who share a slot of the web."""
        return self.seats[slot // 2], self.seats[(slot // 2 + 1) % len(self.circle)]

    def ties(self, seat: Seat) -> list[tuple[Seat, list[Pick]]]:
        """Return each neighbour who shares something with a character, and what."""
        return [
            (other, shared)
            for slot in range(0, len(self.web), 2)
            if seat in (pair := self.neighbours(slot)) and (shared := self.shared(slot))
            for other in pair
            if other != seat
        ]

    def shared(self, slot: int) -> list[Pick]:
        """Return the Relationship in this slot and the Detail that goes with it, if picked."""
        return [pick for pick in self.web[slot : slot + 2] if pick]

    # The dice

    @property
    def tables(self) -> list[ElementTable]:
        tilt = self.playset.tilt or self.tilt_table
        return [self.playset.relationships, *self.playset.details, tilt]

    @property
    def scenes_per_act(self) -> int:
        return 2 * len(self.circle)

    @property
    def scenes_played(self) -> int:
        return sum(len(character.hand) for character in self.circle)

    @property
    def act(self) -> int:
        return 1 if self.scenes_played < self.scenes_per_act else 2

    @property
    def spotlight(self) -> Seat:
        return self.seats[self.scenes_played % len(self.circle)]

    @property
    def voters(self) -> list[Seat]:
        return [seat for seat in self.present if seat != self.spotlight]

    def unheld(self, colour: Colour) -> int:
        """Each player brings two dice of each colour. Count those that are in nobody's hand."""
        return 2 * len(self.circle) - sum(c.hand.count(colour) for c in self.circle)

    @property
    def wild(self) -> bool:
        """The scene of the last die can go either way."""
        return self.scenes_played == 2 * self.scenes_per_act - 1

    @property
    def outcomes(self) -> list[Colour]:
        """The ways that this scene can go."""
        return [colour for colour in COLOURS if self.wild or self.unheld(colour)]

    def die_for(self, outcome: Colour) -> Colour:
        """Return the die that an outcome takes. The wild die keeps its own colour."""
        return outcome if self.unheld(outcome) else max(COLOURS, key=self.unheld)

    @property
    def pile(self) -> Hand:
        pile = Hand(white=self.unheld("white"), black=self.unheld("black"))
        if isinstance(self.phase, Scene) and self.phase.outcome:
            pile.add(self.die_for(self.phase.outcome), -1)
        return pile
