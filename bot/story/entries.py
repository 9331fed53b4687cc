"""What a story is made of. An entry knows where it stands and whose it is, but not its words."""

from dataclasses import dataclass
from typing import Literal

from bot.db.journal import Outline

Kind = Literal["chapter", "scene", "passage", "outcome", "event", "note", "roll", "aside"]
"""Chapters and scenes are titles. An outcome is a game's roll, and a roll a plain one."""

HOME = 0
"""The place of what is played in the table's own channel."""


@dataclass(eq=False, slots=True)
class Chapter:
    """An evening, an act, or what the group has marked as one."""

    title: str = ""
    position: int = 0
    typed_title: int = 0
    """The number of the entry that names it, unless the game does."""


@dataclass(eq=False, slots=True)
class Scene:
    """What was played in one place, without a break."""

    chapter: Chapter
    number: int
    title: str = ""
    place: int = HOME


@dataclass(eq=False, slots=True)
class StoryEntry:
    """A title, a passage, or what one move recorded between headings."""

    row: Outline
    kind: Kind
    position: int
    """Its place in time, with room on both sides to move other entries into."""
    lines: tuple[int, int] = (0, 1)
    """Which of its row's lines it has."""
    title: str = ""
    follows: bool = False
    """It is in the scene of the entry before it, wherever and whenever it was made."""

    @property
    def number(self) -> int:
        return self.row.move

    @property
    def place(self) -> int:
        """Its thread or linked channel, or `HOME`."""
        return self.row.channel if self.row.place else HOME

    @property
    def is_title(self) -> bool:
        return self.kind in ("chapter", "scene")

    @property
    def is_typed(self) -> bool:
        """Whether a person added it by itself, and not with a move."""
        return self.row.kind == "story"

    @property
    def is_only_dice(self) -> bool:
        """Whether it is a plain roll or a note, which could as well be about snacks."""
        return self.kind in ("roll", "note") or "dice" in self.row.styles

    @property
    def is_bookkeeping(self) -> bool:
        """Whether only the recap has it."""
        return self.kind == "aside" or bool(self.row.undone)

    @property
    def is_told(self) -> bool:
        return not (self.is_bookkeeping or self.row.left_out)
