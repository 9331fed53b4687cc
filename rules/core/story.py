"""The story's lines and refusals, which know whose names and words they hold."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, PlainSerializer, PlainValidator, ValidationInfo

from rules.core.model import Model, Person, Seat, ensure
from rules.core.phrase import ENGLISH, Language, Phrase, _

ERASED = "…"
UNNAMED = {"opponent": _("an opponent")}
"""What the story says in place of a name that was erased, by `Words.names`."""
MOST_PARTS = 500
LONGEST_TEMPLATE = 1000
MOST_SLOTS = 24


class Name(Model):
    """A character as they were called then; with no character, their player."""

    seat: Seat
    character: str = Field(default="", max_length=200)
    person: Person | None = None
    """Who played them. Until a turn has signed it, that is whoever is in the seat."""

    @classmethod
    def of(cls, person: Person, character: str = "") -> Self:
        """Name someone for what they did earlier, wherever they sit by now."""
        return cls(seat=person, character=character, person=person)

    def __str__(self) -> str:
        return self.character or "Someone"


class Words(Model):
    """Text that someone wrote, or that comes from their sheet. It is erased with them."""

    seat: Seat
    text: str
    person: Person | None = None
    """Who wrote it. Until a turn has signed it, that is whoever is in the seat."""
    cowriters: tuple[Person, ...] = ()
    """Who else wrote part of it. It is erased with any of its writers."""
    names: Literal["opponent"] | None = None
    """What it is the name of, if a sentence needs a word in its place once it is erased."""

    @classmethod
    def by(cls, person: Person, text: str, cowriters: tuple[Person, ...] = ()) -> Self:
        """Quote what someone wrote earlier, wherever they sit by now."""
        return cls(seat=person, text=text, person=person, cowriters=cowriters)

    def __str__(self) -> str:
        return self.text


class _Stored(Model):
    """A phrase as JSON."""

    say: str
    plural: str = ""
    context: str = ""
    args: dict[str, object] = {}


def _load_arg(value: object, info: ValidationInfo) -> object:
    if isinstance(value, list):
        return [_load(each, info) for each in value]
    return value if isinstance(value, int) else _load(value, info)


def _load(value: object, info: ValidationInfo) -> str | Name | Words:
    if isinstance(value, str | Name | Words):
        return value
    if isinstance(value, dict) and "say" in value:
        stored = _Stored.model_validate(value)
        for template in (stored.say, stored.plural) if info.context else ():
            slots = template.count("{") + template.count("[")
            ensure(len(template) <= LONGEST_TEMPLATE and slots <= MOST_SLOTS, "a sentence is short")
        args = {name: _load_arg(arg, info) for name, arg in stored.args.items()}
        for name, arg in args.items() if info.context else ():
            # Or a small file could unfold into an endless story.
            uses = max(template.count(f"{{{name}}}") for template in (stored.say, stored.plural))
            ensure(uses <= (3 if isinstance(arg, Name | int) else 1), "a sentence says it once")
        return Phrase(stored.say, args, stored.plural, stored.context)
    kind = Words if isinstance(value, dict) and "text" in value else Name
    return kind.model_validate(value, context=info.context)


def _dump(value: object) -> object:
    if isinstance(value, Phrase):
        args = {name: _dump(arg) for name, arg in value.args.items()}
        extras = {"plural": value.plural, "context": value.context, "args": args}
        return {"say": value.template} | {key: extra for key, extra in extras.items() if extra}
    if isinstance(value, list | tuple):
        return list(map(_dump, value))
    return value.model_dump(exclude_defaults=True) if isinstance(value, Model) else value


Part = Annotated[str | Name | Words, PlainValidator(_load), PlainSerializer(_dump)]
"""A `Phrase`, a name, someone's words, or text that is the same in every language."""


def _load_text(value: object, info: ValidationInfo) -> object:
    text = _load(value, info)
    ensure(isinstance(text, str), "text is not a name or a quotation")
    return text


Text = Annotated[str, PlainValidator(_load_text), PlainSerializer(_dump)]
"""Text in a saved state that is still a `Phrase` when it is read back, if it was one."""

Style = Literal[
    "heading",  # starts a chapter
    "caption",  # introduces the lines after it
    "paragraph",
    "outcome",  # what came of one of the game's rolls, which the book may fold into a note
    "dice",  # the same, of dice that a player typed
    "detail",  # hangs from the line before it
    "aside",  # bookkeeping, which is not in the book
    "scene",  # this and the rest are in a player's own words: see `passages`
    "passage",
    "epilogue",
]


def spell(parts: Iterable[object], language: Language = ENGLISH) -> Iterator[Part]:
    """Put parts into a language, which leaves only plain text, names and people's words."""
    for part in parts:
        if isinstance(part, Phrase):
            for slot in part.slots(language):
                yield from spell(slot, language)
        elif isinstance(part, list | tuple):
            yield from spell(part, language)
        elif isinstance(part, Words) and part.names and part.text == ERASED:
            yield from spell([UNNAMED[part.names]], language)
        elif isinstance(part, Name | Words):
            yield part
        elif part != "":
            yield part if isinstance(part, str) else str(part)


def _personal(parts: Iterable[object]) -> Iterator[Name | Words]:
    for part in parts:
        if isinstance(part, Name | Words):
            yield part
        elif isinstance(part, Phrase):
            yield from _personal(part.args.values())
        elif isinstance(part, list | tuple):
            yield from _personal(part)


class Line(Model):
    """One line of the story."""

    model_config = ConfigDict(serialize_by_alias=True)

    phrases: list[Part] = Field(alias="parts", min_length=1, max_length=MOST_PARTS)
    style: Style = "paragraph"

    @property
    def is_passage(self) -> bool:
        return self.style in ("passage", "epilogue")

    def sign(self, person_in: Callable[[Seat], Person]) -> None:
        """Tie each name and quotation to the person who is in its seat now, for good."""
        for part in _personal(self.phrases):
            if part.person is None:
                part.person = person_in(part.seat)

    def forget(self, people: Container[Person]) -> None:
        """Erase these people's words, and the names that they played under."""
        for part in _personal(self.phrases):
            theirs = (part.seat if part.person is None else part.person) in people
            if isinstance(part, Name):
                if theirs:
                    part.character = ""
            elif theirs or any(each in people for each in part.cowriters):
                part.text = ERASED


class Refusal(Exception):
    """A move that is not allowed, with a sentence or two telling the player why and what to do."""

    def __init__(self, *parts: Part) -> None:
        super().__init__(*parts)
        self.phrases = parts

    def name_people(self, name: Callable[[Name], str]) -> None:
        """Fill in the names of those who have no character, for a reader with no roster."""
        for part in _personal(self.phrases):
            if isinstance(part, Name) and not part.character:
                part.character = name(part)

    @property
    def reason(self) -> str:
        """The refusal as one phrase, to show on a card or inside another message."""
        return Phrase("{row}", {"row": list(self.phrases)})
