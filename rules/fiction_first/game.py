"""A campaign: its characters, what is being rolled, and which evening of play it is."""

from collections.abc import Container
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.core import (
    Game,
    Id,
    Model,
    Name,
    Part,
    Person,
    Refusal,
    Rolls,
    Seat,
    Turn,
    Words,
    _,
    ensure,
    fold,
    joined,
)
from rules.core.story import ERASED
from rules.fiction_first.breath import LastBreath, told
from rules.fiction_first.character import (
    EIGHT_FACTS,
    LONGEST_ENTRY,
    MOST_LABELS,
    Character,
    Fallen,
    Label,
    SheetEntry,
    ensure_labels,
    labelled,
)
from rules.fiction_first.contest import MOST_ADVANTAGES, Ally, Contest, Opponent, Result, Side
from rules.fiction_first.text import one_line

FACTS_IN_A_PORTRAIT = 3
MOST_FALLEN = 200
MOST_OPPONENTS = 40
MOST_ENTRIES_IN_ALL = 4000


class EveningEnd(Model):
    """The end of an evening's play, and what each character then alive took from it."""

    evening: int = Field(ge=1)
    experiences: dict[Seat, Annotated[str, one_line(LONGEST_ENTRY, blank=True)]]
    people: dict[Seat, Person] = Field(default_factory=dict)
    """Who recorded each. The first format knew people only by their seats."""

    def author(self, seat: Seat) -> Person:
        return self.people.get(seat, seat)

    def forget(self, person: Person) -> None:
        for seat, experience in self.experiences.items():
            if experience and self.author(seat) == person:
                self.experiences[seat] = ERASED

    @property
    def owed(self) -> list[Seat]:
        return [seat for seat, experience in self.experiences.items() if not experience]


class FictionFirst(Game):
    """The state of a campaign."""

    key: ClassVar[str] = "fiction"
    version: ClassVar[int] = 2

    template: list[Label] = Field(default=list(EIGHT_FACTS), min_length=1, max_length=MOST_LABELS)
    characters: dict[Seat, Character] = Field(default_factory=dict)
    fallen: list[Fallen] = Field(default_factory=list, max_length=MOST_FALLEN)
    contests: Rolls[Contest, Result] = Field(default_factory=Rolls[Contest, Result])
    breaths: Rolls[LastBreath, LastBreath] = Field(default_factory=Rolls[LastBreath, LastBreath])
    evening: int = Field(default=0, ge=0)
    """How many evenings have begun."""
    endings: dict[Id, EveningEnd] = Field(default_factory=dict, max_length=2)
    """The newest, which is open for experiences, and the one whose card that has just closed."""
    opponents: list[Opponent] = Field(default_factory=list, max_length=MOST_OPPONENTS)
    """Newest first."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure_labels(self.template)
        ids = [*self.contests.open, *self.contests.results, *self.breaths.open]
        ids += [*self.breaths.results, *self.reviews(), *self.endings]
        reviewed = [character for character in self.characters.values() if character.review]
        ensure(len(ids) == len(set(ids)), "everything in play has an id of its own")
        ensure(len(reviewed) == len(self.reviews()), "each new character has an id of its own")
        for contest in self.contests.open.values():
            ensure(not all(side.ready for side in contest.sides), "ready sides have rolled")
        dying = [breath.seat for breath in self.breaths.open.values()]
        ensure(len(dying) == len(set(dying)), "a character has one Last Breath at a time")
        ensure(set(dying) <= self.characters.keys(), "only the living have a Last Breath")
        ensure(all(b.rolled for b in self.breaths.results.values()), "a revealed fate was rolled")
        for ending in self.endings.values():
            ensure(ending.evening <= self.evening, "an evening begins before it ends")
            ensure(ending.experiences.keys() <= self.characters.keys(), "only the living learn")
        return self

    @classmethod
    def upgrade(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Tie the first format's results to people, and remember the opponents in them."""
        if version != 1:
            return super().upgrade(state, version)
        contests = Rolls[Contest, Result].model_validate(state.get("contests", {}))
        breaths = Rolls[LastBreath, LastBreath].model_validate(state.get("breaths", {}))
        game = cls.model_construct(contests=contests, breaths=breaths)
        for result in contests.results.values():
            game.remember(result.opposition)
            for side in result.sides:
                side.person = side.seat
        for breath in breaths.results.values():
            breath.person = breath.seat
        return state | game.model_dump(mode="json", include={"contests", "breaths", "opponents"})

    def cast(self) -> dict[Seat, str]:
        between_characters = {fallen.seat: "" for fallen in self.fallen}
        return between_characters | {seat: each.name for seat, each in self.characters.items()}

    def waiting(self) -> list[Id]:
        reviews = [each.review for each in self.characters.values() if each.review]
        return sorted(
            [
                *(review.id for review in reviews if not review.approved),
                *(number for number in self.endings if self.owed(number)),
                *self.contests.open,
                *self.breaths.open,
            ]
        )

    def portraits(self) -> list[tuple[Name, str]]:
        living = [(self.who(seat), _portrait(each)) for seat, each in self.characters.items()]
        return living + [
            (fallen.who, joined([_died(fallen), _portrait(fallen.character)], " "))
            for fallen in self.fallen
        ]

    def release(self, seat: Seat) -> bool:
        if self.sheet(seat).name or self.dying(seat):
            return False
        self.remove(seat)
        return True

    def forget(self, turn: Turn) -> None:
        person = turn.person
        self.remove(turn.seat)
        self.fallen = [fallen for fallen in self.fallen if fallen.player != person]
        for sheet in self._sheets():
            sheet.forget(person)
        for ending in self.endings.values():
            ending.forget(person)
        for contest in self.contests.open.values():
            for side in contest.sides:
                side.forget(person)
        for number, result in list(self.contests.results.items()):
            if any(side.involves(person) for side in result.sides):
                del self.contests.results[number]
        self.opponents = [o for o in self.opponents if person not in (o.by, *o.cowriters)]
        for opponent in self.opponents:
            opponent.advantages = [a for a in opponent.advantages if not a.written_by(person)]
        self._forget_breaths(person)

    def _forget_breaths(self, person: Person) -> None:
        for breaths in (self.breaths.open, self.breaths.results):
            for number, breath in list(breaths.items()):
                if breath.person == person:
                    del breaths[number]
                elif breath.business and breath.business.by == person:
                    breath.business.text = ERASED

    def close(self, turn: Turn) -> None:
        before = len(turn.story)
        self.reveal_all(turn)
        turn.said += turn.story[before:]  # the cards that would show it close with the table

    def reveal_all(self, turn: Turn) -> None:
        for number in self.hanging():
            self.reveal(turn, number)

    def reveal(self, turn: Turn, number: Id) -> None:
        """Tell a hanging fate, for good."""
        breath = self.breaths.open[number]
        character, who, fate = self.characters[breath.seat], self.who(breath.seat), breath.fate
        breath.name, breath.person = character.name, turn.roster.person(breath.seat)
        self.breaths.settle(number, breath)
        turn.final = True
        turn.record(_("The fate is told: {fate}.", fate=told(fate, who)))
        dice = _(
            "Rolled {ours} against the GM's {theirs}.", ours=breath.throw, theirs=breath.gm_die
        )
        turn.record(dice, style="detail")
        if fate == "dead":
            character.review = None
            self.fallen.append(
                Fallen(
                    seat=breath.seat,
                    evening=self.evening,
                    character=character,
                    person=breath.person,
                )
            )
            del self.fallen[:-MOST_FALLEN]
            self.remove(breath.seat)
        else:
            character.survived = fate

    def fallen_of(self, seat: Seat) -> list[Fallen]:
        return [fallen for fallen in self.fallen if fallen.seat == seat]

    def hanging(self) -> list[Id]:
        return [number for number, breath in self.breaths.open.items() if breath.rolled]

    def reviews(self) -> dict[Id, Seat]:
        return {each.review.id: seat for seat, each in self.characters.items() if each.review}

    def owed(self, ending: Id) -> list[Seat]:
        """Return who may still record an experience on this ending's card."""
        return self.endings[ending].owed if ending == max(self.endings, default=None) else []

    def sheet(self, seat: Seat) -> Character:
        """Return the seat's sheet for reading: a blank one if it has none."""
        return self.characters.get(seat) or Character()

    def join(self, seat: Seat) -> Character:
        """Return the seat's sheet for writing. Nobody needs to make a character first."""
        character = self.characters.setdefault(seat, Character())
        character.provisional = False
        return character

    def enter(self, seat: Seat) -> None:
        """Count a player in for as long as their roll is open, and for good once it is made."""
        self.characters.setdefault(seat, Character(provisional=True))

    def drop_onlookers(self) -> None:
        """Forget those who were counted in for a roll that they are no longer part of."""
        rolling = {seat for contest in self.contests.open.values() for seat in contest.seats}
        for seat, character in list(self.characters.items()):
            if character.provisional and seat not in rolling and not self.dying(seat):
                del self.characters[seat]

    def add_entry(self, seat: Seat, entry: SheetEntry) -> None:
        if sum(len(sheet.entries) for sheet in self._sheets()) >= MOST_ENTRIES_IN_ALL:
            raise Refusal(
                _(
                    "A campaign holds {most} notes and experiences in all. Remove some notes.",
                    most=MOST_ENTRIES_IN_ALL,
                )
            )
        self.join(seat).add(entry)

    def _sheets(self) -> list[Character]:
        return [*self.characters.values(), *(fallen.character for fallen in self.fallen)]

    def lapse(self, turn: Turn, seat: Seat, lines: Container[str]) -> None:
        """Take facts that are no longer on a sheet out of the contests where they were ticked."""
        for side in (side for contest in self.contests.open.values() for side in contest.sides):
            for each in side.standing:
                whose = side.seat if each.seat is None else each.seat
                if each.source == "sheet" and whose == seat and each.line in lines:
                    side.advantages.remove(each)
                    news = _("“{words}” no longer counts in an open contest.", words=each.words)
                    turn.say(news, style="detail")

    def remember(self, side: Side) -> None:
        """Keep what the GM rolled for, with all that has been argued for it lately."""
        if side.seat is not None:
            return
        argued = [each for each in side.standing if each.source == "typed" and each.seat is None]
        opponent = Opponent(
            name=side.name, by=side.namer, cowriters=side.conamers, environment=side.environment
        )
        if past := next((p for p in self.opponents if fold(p.name) == fold(side.name)), None):
            self.opponents.remove(past)
            argued += [old for old in past.advantages if not any(map(old.repeats, side.advantages))]
        opponent.advantages = [each.model_copy() for each in argued[:MOST_ADVANTAGES]]
        self.opponents = [opponent, *self.opponents][:MOST_OPPONENTS]

    def require_living(self, seat: Seat) -> None:
        if seat not in self.characters and self.fallen_of(seat):
            raise Refusal(
                _(
                    "{who} has no living character. /fiction character makes one.",
                    who=self.who(seat),
                )
            )

    def dying(self, seat: Seat | None) -> Id | None:
        return next((n for n, breath in self.breaths.open.items() if breath.seat == seat), None)

    def called(self, side: Side) -> Part:
        """Name a side: as it is now or, once the dice have fallen, as it was."""
        if side.seat is None:
            if not side.name:
                return _("The opposition")
            name = Words.by(side.namer, side.name, side.conamers)
            name.names = "opponent"
            return name
        if side.person is None and not side.name:
            return self.who(side.seat)
        return Name(seat=side.seat, character=side.name, person=side.person)

    def ally_called(self, ally: Ally) -> Name:
        return self.who(ally.seat) if ally.person is None else ally.who

    @property
    def evenings_ended(self) -> int:
        return max((ending.evening for ending in self.endings.values()), default=0)

    def begin_evening(self, turn: Turn) -> None:
        """Head the next evening in the story, if the last one has ended."""
        if self.evening == self.evenings_ended:
            self.evening += 1
            turn.record(_("Evening {number}", number=self.evening), style="heading")

    def remove(self, seat: Seat) -> None:
        """Take the seat's character out of play, with whatever was waiting for them."""
        self.characters.pop(seat, None)
        for ending in self.endings.values():
            ending.experiences.pop(seat, None)
            ending.people.pop(seat, None)
        if breath := self.dying(seat):
            del self.breaths.open[breath]
        for number, contest in list(self.contests.open.items()):
            if contest.player.seat == seat:
                del self.contests.open[number]
            elif contest.opposition.seat == seat:
                contest.opposition = Side(by=contest.opposition.by)
            else:
                contest.withdraw(seat)
        self.drop_onlookers()


def _died(fallen: Fallen) -> str:
    return _("Died on evening {number}.", number=fallen.evening)


def _portrait(character: Character) -> str:
    facts = character.facts[:FACTS_IN_A_PORTRAIT]
    return joined([labelled(fact.label, fact.text) for fact in facts], " · ") if facts else ""
