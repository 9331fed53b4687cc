"""All that a book holds, as plain data in the table's language.

Titles and names are plain text. A field called `text`, `sheet`, `opening` or `invitation` is
Discord's Markdown: give a player's words as they were typed, and escape anything else. A phrase
may stand for any string, and is put into the manuscript's language. What is empty is left out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

Treatment = Literal["plain", "storybook", "chronicle", "pulp"]
Ornament = Literal["diamond", "flame", "compass", "dice"]


@dataclass(frozen=True, slots=True)
class Look:
    """How a game's books look. A colour is enough."""

    colour: int = 0x4A5899
    ornament: Ornament = "diamond"
    """The emblem on the cover, and over each chapter."""
    treatment: Treatment = "plain"
    """The cover, the paper and the type."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A stored picture. Its bytes are read only when its page is made."""

    id: int
    width: int
    height: int
    alt: str = ""
    spoiler: bool = False


@dataclass(frozen=True, slots=True)
class Character:
    """One of the cast."""

    name: str
    player: str = ""
    sheet: Sequence[str] = ()
    """Paragraphs."""
    portrait: Figure | None = None


@dataclass(frozen=True, slots=True)
class Plate:
    """A picture, on a page of its own after the cast."""

    png: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Passage:
    """Someone's own words, which are the text of the book."""

    speaker: str
    """Empty for a narrator, whose words stand without a name."""
    text: str
    figures: Sequence[Figure] = ()


@dataclass(frozen=True, slots=True)
class Narration:
    """A line that says what happened."""

    text: str


@dataclass(frozen=True, slots=True)
class DiceNote:
    """Dice and arithmetic, set small under the block before it."""

    text: str


@dataclass(frozen=True, slots=True)
class Caption:
    """A line that introduces the blocks after it, and stays on their page."""

    text: str


@dataclass(frozen=True, slots=True)
class LastWords:
    """What marks the end of the story, or of the story so far."""

    text: str


Block = Passage | Narration | DiceNote | Caption | LastWords


@dataclass(frozen=True, slots=True)
class Scene:
    """A run of blocks. One with a title is in the contents."""

    title: str = ""
    blocks: Sequence[Block] = ()


@dataclass(frozen=True, slots=True)
class Chapter:
    """An evening or an act, which starts a new page."""

    title: str
    scenes: Sequence[Scene] = ()
    subtitle: str = ""
    """Such as the evening's date."""


@dataclass(frozen=True, slots=True)
class Subject:
    """A person, a place, a question, a clock or a fate."""

    name: str
    text: str = ""
    clock: tuple[int, int] | None = None
    """How many segments are filled, and how many there are."""


@dataclass(frozen=True, slots=True)
class Section:
    """A list that follows the story."""

    title: str
    subjects: Sequence[Subject] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Manuscript:
    """A whole book, in the order of its pages."""

    title: str
    game: str
    byline: str = ""
    """Who played, as a whole line for the cover."""
    authors: Sequence[str] = ()
    """The same people, for the file's properties."""
    dates: str = ""
    credit: str = ""
    """For the game itself, on the last page."""
    language: str = "en"
    """A code such as "de" or "pt_BR", for hyphens, quotation marks and the book's own words."""
    look: Look = Look()
    cover: Figure | None = None
    speaker_colours: bool = False
    opening: str = ""
    """The premise."""
    cast: Sequence[Character] = ()
    picture: Plate | None = None
    chapters: Sequence[Chapter] = ()
    closing: Sequence[Section] = ()
    invitation: str = ""
    """How to add passages. It is printed only in a book that has none."""

    def passages(self) -> Iterator[Passage]:
        scenes = (scene for chapter in self.chapters for scene in chapter.scenes)
        return (block for scene in scenes for block in scene.blocks if isinstance(block, Passage))
