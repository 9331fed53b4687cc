"""What a job needs besides the manuscript, to make a book in one format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.book.manuscript import Figure, Passage

Format = Literal["phone", "print", "epub"]
PictureReader = Callable[[int], bytes | None]
"""Gives a figure's bytes in a job, or None if it has been erased meanwhile."""

GRADES: Mapping[Format, tuple[tuple[int, int], ...]] = {
    "phone": ((1100, 80), (800, 70), (620, 60), (480, 50)),
    "print": ((1750, 86), (1320, 80), (1100, 74), (880, 68)),
    "epub": ((1200, 80), (900, 70), (700, 60), (520, 50)),
}
"""Widths and qualities that pictures step down through, to spare the book another volume."""
COVER_BYTES = 400 * 2**10
LONGEST_CAPTION = 120
SPEAKER_COLOURS = (
    *("#2f5f8f", "#9a4a2f", "#3d6b45", "#7a4a86", "#7d6214"),
    *("#1f6b6b", "#9a3d5c", "#4f55a0", "#5e6626", "#6b5a4e"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    """The settings of one book, which are the same for each of its parts."""

    format: Format
    contents: str
    cast: str
    undescribed: str
    """The alt text of a picture that came with none."""
    volume: str = ""
    colours: Mapping[str, str]
    """By speaker."""
    has_narrator: bool
    """If so, a passage with no name is the narrator's, and every other needs its name."""
    read_picture: PictureReader | None
    picture_bytes: int
    """What each picture may take of the file."""

    @property
    def portrait_bytes(self) -> int:
        return min(self.picture_bytes, COVER_BYTES // 3)

    def named(self, passages: Sequence[Passage]) -> Iterator[tuple[Passage, str]]:
        """Give each of a run of passages its name, or none if its speaker just goes on."""
        speaker = ""
        for passage in passages:
            goes_on = passage.speaker == speaker and not self.has_narrator
            yield passage, "" if goes_on else passage.speaker
            speaker = passage.speaker if passage.text else speaker

    def image(self, figure: Figure | None, most_bytes: int = 0) -> bytes | None:
        stored = self.read_picture(figure.id) if figure and self.read_picture else None
        if not stored:
            return None
        from bot.images import for_a_book  # here, to keep Pillow out of the bot

        return for_a_book(stored, GRADES[self.format], most_bytes or self.picture_bytes).data


def extension(image: bytes) -> str:
    return "png" if image.startswith(b"\x89PNG") else "jpeg"


def caption(figure: Figure) -> str:
    """Print a picture's description under it, unless it is a long one for a screen reader."""
    return figure.alt if len(figure.alt) <= LONGEST_CAPTION else ""
