"""A character: a name, belongings, facts, and all that play has added since."""

from itertools import chain, islice
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from rules.core import (
    Id,
    Model,
    Name,
    Part,
    Person,
    Refusal,
    Seat,
    _,
    ensure,
    option_key,
    pgettext,
)
from rules.core.shelf import Shelved
from rules.fiction_first.text import bare_letters, letters_of, one_line
from rules.fiction_first.vocabulary import STANDARD, is_none

NAME = "Name"
BELONGINGS = "Belongings"
WEAKNESS = "Weakness"
OTHER = "Other"
"""The label of whatever a pasted sheet has that the template does not ask for."""
EIGHT_FACTS = (
    "Race",
    "Childhood",
    "Adulthood",
    "Life Changing Event",
    "Important Relationship",
    "Noteworthy Item",
    "Personality",
    WEAKNESS,
)
OUR_LABELS = {
    phrase.template: phrase
    for phrase in (
        pgettext("sheet label", "Name"),
        pgettext("sheet label", "Belongings"),
        pgettext("sheet label", "Race"),
        pgettext("sheet label", "Childhood"),
        pgettext("sheet label", "Adulthood"),
        pgettext("sheet label", "Life Changing Event"),
        pgettext("sheet label", "Important Relationship"),
        pgettext("sheet label", "Noteworthy Item"),
        pgettext("sheet label", "Personality"),
        pgettext("sheet label", "Weakness"),
        pgettext("sheet label", "Other"),
        pgettext("sheet label", "Note"),
        pgettext("sheet label", "Experience"),
    )
}

LONGEST_NAME = 80
LONGEST_BELONGINGS = 1000
LONGEST_LABEL = 30
LONGEST_FACT = 1000
LONGEST_ENTRY = 300
LONGEST_REQUEST = 500
MOST_LABELS = 15
LONGEST_FACTS = 3500  # With a blank line for each of the template's labels, it fits one form.
MOST_ENTRIES = 2000
MOST_ON_OFFER = 25

Label = Annotated[str, one_line(LONGEST_LABEL)]


def worded(label: str) -> str:
    """Return a label for showing: ours as a phrase, and a GM's own as it was typed."""
    return OUR_LABELS.get(label, label)


def labelled(label: str, text: Part) -> str:
    return _("{label}: {text}", label=worded(label), text=text)


class Fact(Model):
    """Something true of a character, and so possible evidence. It is replaced, never changed."""

    model_config = ConfigDict(frozen=True)

    label: Label
    text: Annotated[str, one_line(LONGEST_FACT)]

    @property
    def line(self) -> str:
        return f"{self.label}: {self.text}"

    @property
    def key(self) -> str:
        return option_key(self.line)

    @property
    def is_weakness(self) -> bool:
        return STANDARD.get(bare_letters(self.label)) == WEAKNESS


class SheetEntry(Fact):
    """A fact that play added."""

    label: Literal["Note", "Experience"]
    text: Annotated[str, one_line(LONGEST_ENTRY)]
    by: Person | None = None
    """The GM who wrote it on someone else's sheet. A player's own goes with the sheet."""
    pinned: bool = False


class ChangeRequest(Model):
    """What a GM asked to have changed in a new character."""

    by: Person
    text: Annotated[str, one_line(LONGEST_REQUEST)]


class Review(Model):
    """The GM's agreement to a new character. Waiting for it never blocks play."""

    id: Id
    approved: bool = False
    request: ChangeRequest | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(not (self.approved and self.request), "an approved character needs no changes")
        return self


class Character(Model):
    """A sheet. It has no name while its player plays without having made one."""

    name: Annotated[str, one_line(LONGEST_NAME, blank=True)] = ""
    belongings: Annotated[str, one_line(LONGEST_BELONGINGS, blank=True)] = ""
    facts: list[Fact] = Field(default_factory=list)
    entries: Shelved[Annotated[list[SheetEntry], Field(max_length=MOST_ENTRIES)]] = Field(
        default_factory=list
    )
    """Notes and experiences, oldest first."""
    review: Review | None = None
    survived: Literal["lucky", "scarred"] | None = None
    """How they came through a Last Breath, until an experience tells of it."""
    provisional: bool = False
    """Their player has done no more than enter a roll, and leaves no trace if it is called off."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure_labels([fact.label for fact in self.facts])
        ensure(length(self.facts) <= LONGEST_FACTS, "a sheet's facts fit its form")
        ensure(self.name or not (self.facts or self.review), "a written sheet has a name")
        ensure(not (self.provisional and (self.name or self.entries)), "a written sheet is kept")
        return self

    @property
    def notes(self) -> list[SheetEntry]:
        return [entry for entry in self.entries if entry.label == "Note"]

    @property
    def experiences(self) -> list[SheetEntry]:
        return [entry for entry in self.entries if entry.label == "Experience"]

    @property
    def pinned(self) -> list[SheetEntry]:
        return [entry for entry in self.entries if entry.pinned]

    @property
    def strengths(self) -> list[Fact]:
        return [fact for fact in self.facts if not (fact.is_weakness or is_none(fact.text))]

    @property
    def weaknesses(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.is_weakness and not is_none(fact.text)]

    def add(self, entry: SheetEntry) -> None:
        if len(self.entries) == MOST_ENTRIES:
            raise Refusal(
                _("A sheet holds {most} notes and experiences. Remove a note.", most=MOST_ENTRIES)
            )
        self.entries.append(entry)

    def on_offer(self) -> dict[str, Fact]:
        """Return what its player can tick in a contest, by key: facts, pins, then the newest."""
        newest = (entry for entry in reversed(self.entries) if not entry.pinned)
        facts = chain(self.strengths, self.pinned, newest)
        return {fact.key: fact for fact in islice(facts, MOST_ON_OFFER)}

    def forget(self, person: Person) -> None:
        """Drop what someone wrote here as the GM."""
        self.entries = [entry for entry in self.entries if entry.by != person]
        if self.review and self.review.request and self.review.request.by == person:
            self.review.request = None


class Fallen(Model):
    """A dead character, whose sheet is kept."""

    seat: Seat
    evening: int = Field(ge=0)
    character: Character
    person: Person | None = None
    """Who played them. The first format knew people only by their seats."""

    @property
    def player(self) -> Person:
        return self.seat if self.person is None else self.person

    @property
    def who(self) -> Name:
        return Name(seat=self.seat, character=self.character.name, person=self.player)


def length(facts: list[Fact]) -> int:
    return sum(len(fact.line) + 1 for fact in facts)


def is_reserved(label: str) -> bool:
    return letters_of(label) in (letters_of(NAME), letters_of(BELONGINGS))


def ensure_labels(labels: list[str]) -> None:
    ensure(len(set(map(letters_of, labels))) == len(labels), "a sheet's labels differ")
    ensure(not any(map(is_reserved, labels)), "the name and belongings are not facts")
