"""Everything that a Fireside table remembers."""

from typing import Any, Self

from pydantic import Field, model_validator

from rules.core import (
    Game,
    Id,
    Line,
    Name,
    Person,
    Rolls,
    Seat,
    Turn,
    _,
    ensure,
    fold,
    joined,
)
from rules.fireside.outcomes import (
    MONSTER_STAKES,
    RISK_STAKES,
    Risk,
    Stakes,
)
from rules.fireside.pieces import (
    DEPARTED_KEPT,
    MOST_MONSTERS,
    Action,
    Character,
    Monster,
    Premise,
    Result,
    Sheet,
)


class Fireside(Game):
    """A one-shot."""

    key = "fireside"
    version = 2

    characters: dict[Seat, Character] = {}
    departed: list[tuple[Person, Sheet]] = Field(default=[], max_length=DEPARTED_KEPT)
    """Each with whoever was playing them when they left."""
    monsters: dict[Id, Monster] = {}
    """One that is gone is kept while a live result or the premise names it."""
    risk: Risk = "average"
    against: Id | None = None
    fallen: Id | None = None
    """As for an action, which inherits it with the opposition."""
    rolls: Rolls[Action, Result] = Rolls[Action, Result]()
    premise: Premise | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        standing = self.standing()
        ensure(self.opposition() <= self.monsters.keys(), "every opposition is at the table")
        ensure(len(standing) <= MOST_MONSTERS, f"at most {MOST_MONSTERS} monsters stand")
        ensure(not self.against or self.against in standing, "the opposition is standing")
        cards = [*self.waiting(), *self.rolls.results]
        ensure(len(cards) == len(set(cards)), "no two things share an id")
        for seats in map(Action.seats, self.rolls.open.values()):
            ensure(len(seats) == len(set(seats)), "nobody has two parts in one roll")
        return self

    @classmethod
    def upgrade(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Sign the scars and results of format 1, in which a person's number was their seat's."""
        game = cls.model_validate(state)
        for seat, character in game.characters.items():
            character.scar_authors = [seat] * len(character.scars)
        for result in game.rolls.results.values():
            result.cast = {s: (s, game.who(s).character) for s in result.action.seats()}
        return game.model_dump(mode="json")

    def character(self, seat: Seat) -> Character:
        """Return a seat's character. Nobody needs a sheet before their first roll."""
        if seat not in self.characters:
            self.characters[seat] = Character()
        return self.characters[seat]

    def sheet(self, seat: Seat) -> Sheet | None:
        return self.characters[seat].sheet if seat in self.characters else None

    def stress(self, seat: Seat) -> int:
        return self.characters[seat].stress if seat in self.characters else 0

    def standing(self) -> dict[Id, Monster]:
        return {key: m for key, m in self.monsters.items() if not (m.beaten or m.dismissed)}

    def villain(self) -> Id | None:
        """Return the monster that the premise's villain was last made into, beaten or not."""
        name = fold(self.premise.villain) if self.premise else None
        return max((key for key, m in self.monsters.items() if fold(m.name) == name), default=None)

    def opposition(self) -> set[Id]:
        """Return every monster that the table or one of its live rolls is against."""
        results = self.rolls.results.values()
        actions = [*self.rolls.open.values(), *(result.action for result in results)]
        return set(filter(None, [self.against, *(action.against for action in actions)]))

    def undecided(self, facing: Action | Self) -> bool:
        """Tell whether an action, or the table, lost its opposition and has others to pick from."""
        return bool(facing.fallen and not facing.against and self.standing())

    def monster_of(self, action: Action) -> Monster | None:
        return self.monsters[action.against] if action.against else None

    def stakes(self, action: Action) -> Stakes:
        """Return the monster's row, which replaces the risk's."""
        monster = self.monster_of(action)
        return MONSTER_STAKES[monster.strength] if monster else RISK_STAKES[action.risk]

    def overstressed(self, card: Id) -> Seat | None:
        return next((seat for seat, c in self.characters.items() if c.overstress == card), None)

    def damage_stands(self, result: Result) -> bool:
        """Tell whether the GM can still raise or waive a result's damage."""
        monster = self.monster_of(result.action)
        return bool(monster and monster.limit and not (monster.dismissed or result.healed))

    def who(self, seat: Seat) -> Name:
        sheet = self.sheet(seat)
        return Name(seat=seat, character=sheet.name if sheet else "")

    def cast(self) -> dict[Seat, str]:
        """Count in whoever has a hand in an open roll, but only for as long as they do."""
        cast = {seat: c.sheet.name if c.sheet else "" for seat, c in self.characters.items()}
        rolling = (seat for action in self.rolls.open.values() for seat in action.seats())
        return cast | {seat: "" for seat in rolling if seat not in cast}

    def waiting(self) -> list[Id]:
        return [*self.rolls.open, *(c.overstress for c in self.characters.values() if c.overstress)]

    def latest_results(self) -> list[Id]:
        results = self.rolls.results.items()
        return [card for card, r in results if not r.closed or self.damage_stands(r)][-1:]

    def portraits(self) -> list[tuple[Name, str]]:
        gone = [
            (Name.of(person, sheet.name), joined([*_facts(sheet), _("Left the story.")], " "))
            for person, sheet in self.departed
        ]
        here = [(self.who(seat), joined(_facts(self.sheet(seat)), " ")) for seat in self.cast()]
        return gone + here

    def opening(self) -> list[Line]:
        if not (premise := self.premise):
            return []
        villain = premise.villain or premise.motive
        if premise.villain and premise.motive:
            villain = _("{name}: {text}", name=premise.villain, text=premise.motive)
        parts = premise.place, premise.trouble, villain, premise.opening
        return [Line(parts=[part]) for part in parts if part]

    def drop_actions(self, seat: Seat) -> None:
        self.rolls.open = {key: a for key, a in self.rolls.open.items() if a.seat != seat}

    def drop_pledges(self, seat: Seat) -> None:
        for action in self.rolls.open.values():
            action.pledges = {kind: p for kind, p in action.pledges.items() if p.seat != seat}

    def close_results(self, seat: Seat) -> None:
        for result in self.rolls.results.values():
            result.closed |= result.action.seat == seat

    def drop_character(self, seat: Seat) -> None:
        self.characters.pop(seat, None)
        self.drop_actions(seat)
        self.drop_pledges(seat)
        self.close_results(seat)

    def release(self, seat: Seat) -> bool:
        character = self.characters.get(seat)
        if character and (character.sheet or character.overstress):
            return False
        self.drop_character(seat)
        return True

    def forget(self, turn: Turn) -> None:
        person, rolls = turn.person, self.rolls
        self.drop_character(turn.seat)
        self.departed = [(player, sheet) for player, sheet in self.departed if player != person]
        rolls.results = {
            card: r for card, r in rolls.results.items() if r.played(r.action.seat)[0] != person
        }
        for things in self.characters, rolls.open, rolls.results:
            for thing in things.values():
                thing.forget(person)


def _facts(sheet: Sheet | None) -> list[str]:
    if not sheet:
        return []
    role, talents = sheet.role.rstrip("."), ", ".join(sheet.talents).rstrip(".")
    flaw, something = sheet.flaw.rstrip("."), sheet.something.rstrip(".")
    return [
        role and f"{role}.",
        talents and _("Talents: {talents}.", talents=talents),
        flaw and _("Flaw: {flaw}.", flaw=flaw),
        something and _("Something: {something}.", something=something),
    ]
