"""What jobs do with pictures. Pillow is imported where it is used, to keep it out of the bot."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core import Model, Person

MOST_BYTES = 150 * 2**20
"""Of one table's pictures, as stored."""
LONGEST_ALT = 1024
"""As in Discord."""

Decoded = tuple[bytes, int, int]
"""The picture as it is stored, its width and its height."""
Fault = Literal["unreadable", "too many pixels"]


class PictureRow(Model):
    """A picture as it is stored and exported."""

    move: int = Field(default=0, ge=0)
    """The entry of the story that it belongs to, and is deleted with; or 0."""
    slot: str = Field(max_length=40)
    """Discord's id for an entry's attachment, "cover", or whose portrait it is."""
    author: Person | None = None
    """Who gave a portrait or a cover."""
    player: Person | None = None
    """Who played the character, when its portrait was given."""
    alt: str = Field(default="", max_length=LONGEST_ALT)
    spoiler: bool = False
    width: int
    height: int
    data: bytes

    @model_validator(mode="after")
    def _is_as_stored(self) -> Self:
        from bot.images import is_stored

        if not is_stored(self.data, self.width, self.height):
            raise ValueError("a picture is as it was exported")
        return self


def decode(uploads: Sequence[bytes]) -> list[Decoded | Fault]:
    from bot.images import TooManyPixels, for_storing

    results: list[Decoded | Fault] = []
    for upload in uploads:
        try:
            data, width, height = for_storing(upload)
            results.append((data, width, height))
        except (TooManyPixels, MemoryError):
            results.append("too many pixels")
        except Exception:  # a damaged file can raise anything
            results.append("unreadable")
    return results
