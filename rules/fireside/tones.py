"""Our tables of premises and characters, and drawing from them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, Field

from rules.core import Model, Phrase, Refusal, Turn, _, fold
from rules.fireside.outcomes import Strength
from rules.fireside.pieces import Called, Premise, Sheet
from rules.fireside.state import Fireside

Translated = Annotated[str, AfterValidator(lambda text: Phrase(text))]
"""A table's text, which is translated like any other phrase."""

Piece = Literal["place", "trouble", "villain", "opening"]
PIECES: tuple[Piece, ...] = get_args(Piece)


class Villain(Model):
    """Whoever is behind the trouble, whatever that is."""

    name: Called = Field(alias="key")
    motive: Translated


class Role(Model):
    """A role, with talents that suit it."""

    role: Translated
    talents: list[Translated]


class Tone(Model):
    """A kind of story. Any of its entries goes with any other."""

    key: str
    title: Translated
    hint: Translated
    places: list[Translated]
    troubles: list[Translated]
    villains: dict[Strength, list[Villain]]
    openings: list[Translated]
    names: list[Called]
    roles: list[Role]
    flaws: list[Translated]
    somethings: list[Translated]

    @cached_property
    def all_villains(self) -> list[tuple[Strength, Villain]]:
        return [(strength, one) for strength, some in self.villains.items() for one in some]

    def sizes(self) -> list[int]:
        return [len(self.places), len(self.troubles), len(self.all_villains), len(self.openings)]


class PremiseRows(NamedTuple):
    """A premise that is not posted yet, as a row in each table. It is small enough for a button."""

    place: int
    trouble: int
    villain: int
    opening: int

    @classmethod
    def random(cls, turn: Turn, tone: Tone) -> Self:
        return cls(*(turn.pick(range(size)) for size in tone.sizes()))

    def rerolled(self, *pieces: Piece) -> Self:
        """Move on to the next row, so that none comes back until all have been seen."""
        rows = (row + (piece in pieces) for piece, row in zip(PIECES, self, strict=True))
        return type(self)(*rows)

    def premise(self, tone: Tone) -> Premise:
        rows = PremiseRows(*(row % size for row, size in zip(self, tone.sizes(), strict=True)))
        strength, villain = tone.all_villains[rows.villain]
        return Premise(
            tone=tone.key,
            place=tone.places[rows.place],
            trouble=tone.troubles[rows.trouble],
            villain=villain.name,
            strength=strength,
            motive=villain.motive,
            opening=tone.openings[rows.opening],
        )


class Tones(Model):
    """Every tone. The first is for a table that has not picked one."""

    tones: list[Tone]

    def named(self, key: str) -> Tone:
        for tone in self.tones:
            if tone.key == key:
                return tone
        raise Refusal(_("That tone is gone. Press **[[Give me a premise]]** again."))

    def of(self, game: Fireside) -> Tone:
        key = game.premise.tone if game.premise else ""
        return next((tone for tone in self.tones if tone.key == key), self.tones[0])


def surprise(game: Fireside, turn: Turn, tone: Tone, worded: Callable[[str], str] = str) -> Sheet:
    """Draw a character who shares nothing with another here, for as long as the tables allow.

    A sheet is its player's own text, so `worded` puts each entry into their language.
    """
    sheets = [c.sheet for c in game.characters.values() if c.sheet]
    sheets += [sheet for _player, sheet in game.departed]
    taken = {fold(fact) for s in sheets for fact in (s.name, s.role, s.flaw, s.something)}

    def fresh(entries: Sequence[str]) -> str:
        texts = [worded(entry) for entry in entries]
        return turn.pick([text for text in texts if fold(text) not in taken] or texts)

    talents = {worded(each.role): each.talents for each in tone.roles}
    role = fresh(list(talents))
    return Sheet(
        name=fresh(tone.names),
        role=role,
        talents=[worded(talent) for talent in talents[role]],
        flaw=fresh(tone.flaws),
        something=fresh(tone.somethings),
    )
