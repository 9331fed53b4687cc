"""A table's notebook, in any game. It is no part of the game's state, so undo never touches it."""

from collections.abc import Container, Mapping
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, FailFast, Field, ValidationInfo, model_validator

from rules.core.authorship import Authorship, Version, sentences
from rules.core.game import Game
from rules.core.model import Model, Person, Seat, ensure
from rules.core.phrase import _
from rules.core.roster import Roster
from rules.core.story import ERASED, Refusal
from rules.core.table import acts_as_gm, may_overrule
from rules.core.text import fold, tidy, tidy_prose, unaccented
from rules.core.turn import Turn

LONGEST_NAME = 100
LONGEST_TEXT = 1000
MOST_ENTRIES = 1000
"""Public entries, and as many secret ones. A shared limit would let a player count the secrets."""
MOST_VERSIONS = 50
CLOCK_SIZES = range(2, 21)

GONE = _("That is no longer in the notebook. /notebook shows what is.")
"""Said of a secret too, to anyone but the GM."""
NO_SECRETS = _("This game's notebook can hold no secrets: everyone reads all of it.")

Kind = Literal["person", "place", "question", "clock"]


def _imported_name(name: str, info: ValidationInfo) -> str:
    name = tidy(name, "", LONGEST_NAME) if info.context else name
    ensure(name, "an entry has a name")
    return name


def _imported_text(text: str, info: ValidationInfo) -> str:
    return tidy_prose(text, "", LONGEST_TEXT) if info.context else text


class Wording(Model):
    """What an entry says, and whether the table may read it."""

    name: Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_imported_name)]
    text: Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(_imported_text)] = ""
    secret: bool = False


class Unedited(Wording):
    """An entry as one person left it, before `editor` reworded it. Erasure needs these."""

    editor: Person


class Entry(Wording):
    """A person, a place, a question or a clock."""

    kind: Kind
    author: Person
    size: int = 0
    filled: int = 0
    answered: bool = False
    earlier: Annotated[list[Unedited], FailFast(), Field(max_length=MOST_VERSIONS)] = []

    @model_validator(mode="after")
    def _possible(self) -> Self:
        sizes = CLOCK_SIZES if self.kind == "clock" else [0]
        ensure(self.size in sizes, "a clock has 2 to 20 segments, and nothing else has any")
        ensure(0 <= self.filled <= self.size, "a clock is between empty and full")
        ensure(self.kind == "question" or not self.answered, "only a question is answered")
        return self

    def versions(self) -> list[tuple[Person, Wording]]:
        """Return each wording that it has had, with its writer. The last is today's."""
        writers = [self.author, *(each.editor for each in self.earlier)]
        return list(zip(writers, [*self.earlier, self], strict=True))

    def named_by(self) -> tuple[Person, ...]:
        """Return all who wrote any part of its name, the first first."""
        names = Authorship([Version(writer, each.name) for writer, each in self.versions()])
        return self._writers(names, *sentences(self.name))

    def sentences(self, most: int) -> list[tuple[tuple[Person, ...], str]]:
        """Return its first sentences, each with all who wrote any part of it."""
        texts = Authorship([Version(writer, each.text) for writer, each in self.versions()])
        first = list(filter(str.strip, sentences(self.text)))[:most]
        return [(self._writers(texts, sentence), sentence) for sentence in first]

    def _writers(self, history: Authorship, *said: str) -> tuple[Person, ...]:
        writers = (writer for each in said for writer in history.writers(each).values())
        return tuple(dict.fromkeys(writers)) or (self.author,)

    @property
    def is_open(self) -> bool:
        """Whether it is a question with no answer yet, or a clock that is still running."""
        return (self.kind == "question" and not self.answered) or self.filled < self.size


Notebook = Mapping[int, Entry]
"""Entries by their numbers, oldest first. A table never uses a number twice."""


class Typed(NamedTuple):
    """An entry as someone filled it in."""

    kind: Kind
    name: str
    text: str = ""
    size: int = 0


# Reading


def keeps_secrets(game: Game, roster: Roster, seat: Seat | None) -> bool:
    """Tell whether a seat may read secrets. Only the GM's may, and not if the GM also plays."""
    return seat == roster.gm and not game.gm_plays


def public(notebook: Notebook) -> Notebook:
    return {number: entry for number, entry in notebook.items() if not entry.secret}


def readable(notebook: Notebook, game: Game, roster: Roster, seat: Seat | None) -> Notebook:
    return notebook if keeps_secrets(game, roster, seat) else public(notebook)


def people(notebook: Notebook, game: Game, turn: Turn) -> list[Entry]:
    """Return the people that the mover may read of, newest first."""
    entries = list(readable(notebook, game, turn.roster, turn.seat).values())
    return [entry for entry in reversed(entries) if entry.kind == "person"]


def look_up(notebook: Notebook, game: Game, turn: Turn, number: int) -> Entry:
    entry = notebook.get(number)
    if not entry or (entry.secret and not keeps_secrets(game, turn.roster, turn.seat)):
        raise Refusal(GONE)
    return entry


def called(notebook: Notebook, name: str) -> Notebook:
    wanted = fold(name)
    return {number: entry for number, entry in notebook.items() if fold(entry.name) == wanted}


def search(notebook: Notebook, typed: str, *, in_text: bool = True) -> Notebook:
    """Find the entries that have every typed word, the best match of a name first."""
    words, whole = unaccented(typed).split(), fold(unaccented(typed))
    found = []
    for number, entry in notebook.items():
        name = unaccented(entry.name)
        folded = fold(name)
        named = whole in folded or all(word in name for word in words)
        text = unaccented(entry.text) if in_text and not named else ""
        if named or all(word in name or word in text for word in words):
            found.append((folded != whole, not folded.startswith(whole), not named, name, number))
    return {number: notebook[number] for *_rank, number in sorted(found)}


# Who may do what


def require_may_hide(game: Game, turn: Turn) -> None:
    if game.gm_plays:
        raise Refusal(NO_SECRETS)
    if not turn.by_gm:
        raise Refusal(_("Only the {gm} keeps secrets in the notebook.", gm=game.gm_title))


def may_change(game: Game, turn: Turn, entry: Entry) -> bool:
    return turn.person == entry.author or acts_as_gm(game, turn)


def may_remove(game: Game, turn: Turn, entry: Entry) -> bool:
    return turn.person == entry.author or may_overrule(game, turn)


def require_may_change(game: Game, turn: Turn, entry: Entry) -> None:
    if not may_change(game, turn, entry):
        raise Refusal(_("Only its author and the {gm} can change that.", gm=game.gm_title))


def require_may_remove(game: Game, turn: Turn, entry: Entry) -> None:
    if not may_remove(game, turn, entry):
        require_may_change(game, turn, entry)


# Writing. Each rule returns the entry as it is to be kept.


def add(notebook: Notebook, game: Game, turn: Turn, typed: Typed, *, secret: bool) -> Entry:
    if secret:
        require_may_hide(game, turn)
    entry = _written(typed, turn.person, secret=secret)
    _require_room(notebook, entry)
    return entry


def edit(notebook: Notebook, game: Game, turn: Turn, number: int, typed: Typed) -> Entry:
    was = look_up(notebook, game, turn, number)
    require_may_change(game, turn, was)
    entry = _written(typed, was.author, secret=was.secret)
    entry.filled = min(was.filled, entry.size)
    entry.answered = was.answered and entry.kind == "question"
    entry.earlier = list(was.earlier)
    last_writer, _wording = was.versions()[-1]
    if (entry.name, entry.text) != (was.name, was.text) and turn.person != last_writer:
        if len(was.earlier) == MOST_VERSIONS:
            raise Refusal(_("That has changed hands too often. Remove it, and add it afresh."))
        unedited = Unedited(name=was.name, text=was.text, secret=was.secret, editor=turn.person)
        entry.earlier.append(unedited)
    _require_room({n: other for n, other in notebook.items() if n != number}, entry)
    return entry


def set_secret(notebook: Notebook, game: Game, turn: Turn, number: int, *, secret: bool) -> Entry:
    was = look_up(notebook, game, turn, number)
    require_may_hide(game, turn)
    entry = _changed(was, secret=secret)
    _require_room(notebook, entry)
    return entry


def set_answered(game: Game, turn: Turn, question: Entry, *, answered: bool) -> Entry:
    require_may_change(game, turn, question)
    if question.kind != "question":
        raise Refusal(GONE)
    return _changed(question, answered=answered)


def set_clock(game: Game, turn: Turn, clock: Entry, seen: int, filled: int) -> Entry:
    """Change a clock, unless it has changed since the mover saw it at `seen`."""
    require_may_change(game, turn, clock)
    if clock.kind != "clock":
        raise Refusal(GONE)
    if seen != clock.filled or not 0 <= filled <= clock.size:
        raise Refusal(
            _(
                "That clock is at {filled} of {size} by now, so nothing has changed.",
                filled=clock.filled,
                size=clock.size,
            )
        )
    return _changed(clock, filled=filled)


def forget(entry: Entry, erased: Container[Person]) -> Entry | None:
    """Return an entry without these people's words, or None if it has nobody else's.

    Their versions go, and so does what later versions kept of them.
    """
    if not any(writer in erased for writer, _wording in entry.versions()):
        return entry
    names, texts = Authorship(), Authorship()
    kept: list[tuple[Person, Wording]] = []
    for writer, was in entry.versions():
        if writer not in erased:
            name, text = names.without(was.name, erased), texts.without(was.text, erased)
            if name or text:
                name = kept[-1][1].name if kept and name != was.name else name or ERASED
                kept.append((writer, Wording(name=name, text=text, secret=was.secret)))
        names.add(Version(writer, was.name))
        texts.add(Version(writer, was.text))
    if not kept:
        return None
    (author, _first), (_writer, last) = kept[0], kept[-1]
    earlier = [
        Unedited(**was.model_dump(), editor=editor)
        for (_by, was), (editor, _next) in pairwise(kept)
    ]
    secret = entry.secret or last.secret  # an older wording may never have been revealed
    return entry.model_copy(
        update=last.model_dump() | {"author": author, "earlier": earlier, "secret": secret}
    )


def _written(typed: Typed, author: Person, *, secret: bool) -> Entry:
    size = typed.size if typed.kind == "clock" else 0
    if typed.kind == "clock" and size not in CLOCK_SIZES:
        raise Refusal(_("Pick how many segments the clock has."))
    return Entry(
        kind=typed.kind,
        name=tidy(typed.name, _("The name"), LONGEST_NAME, required=True),
        text=tidy_prose(typed.text, _("The text"), LONGEST_TEXT),
        author=author,
        secret=secret,
        size=size,
    )


def _changed(was: Entry, **changes: object) -> Entry:
    entry = was.model_copy(update=changes)
    if entry == was:
        raise Refusal(_("That is so already, and nothing has changed."))
    return entry


def _require_room(others: Notebook, entry: Entry) -> None:
    """Refuse one entry too many, or a repeated name.

    A public entry is compared only with public ones, so that no refusal betrays a secret.
    """
    peers = {number: other for number, other in others.items() if other.secret == entry.secret}
    if len(peers) >= MOST_ENTRIES:
        raise Refusal(
            _("The notebook is full, at {most} entries. Remove one first.", most=MOST_ENTRIES)
        )
    if any(other.kind == entry.kind for other in called(peers, entry.name).values()):
        raise Refusal(
            _("The notebook already has “{name}”. Give one of them another name.", name=entry.name)
        )
