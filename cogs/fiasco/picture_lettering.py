"""Lettering for the picture: what the fonts can draw, and how large it can be in a box."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import NamedTuple

from PIL import Image

from bot.fonts import needs_shaping
from bot.text import plain
from cogs.fiasco import picture_glyphs as glyphs
from cogs.fiasco.picture_glyphs import Weight
from cogs.fiasco.picture_layout import Box

LEADING = 1.08
TALL_LEADING = 1.3
"""For scripts such as Arabic and Devanagari, which reach far above and below the line."""
LONGEST = 400
"""More characters than any box holds, so that the rest need not be measured."""
_MOST_MARKS = 3
_LOST = "\0"
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\U0001f000-\U0003ffff]"
)
_NEVER_FIRST = "、。」』】〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ!?,.:;)…"


class Style(NamedTuple):
    """A weight, and the sizes that text may take, in pixels."""

    weight: Weight
    largest: int
    smallest: int


@dataclass(frozen=True)
class Lettering:
    """Text broken into lines at one size."""

    lines: tuple[str, ...]
    weight: Weight
    size: int

    @property
    def width(self) -> int:
        return max(
            (glyphs.width_of(line, self.weight, self.size) for line in self.lines), default=0
        )

    def baselines(self, box: Box) -> list[int]:
        """Return where each line stands when the whole is halfway down the box."""
        pitch = self.size * _leading("".join(self.lines))
        spare = box.height - pitch * (len(self.lines) - 1) - self.size * LEADING
        first = box.top + spare / 2 + self.size * 0.84
        return [round(first + pitch * n) for n in range(len(self.lines))]

    def write(self, image: Image.Image, box: Box, ink: str, *, centred: bool = False) -> None:
        """Write from the left of the box. Lines that read leftward are level at their right."""
        leftward, widest = glyphs.reads_leftward("".join(self.lines)), self.width
        for line, baseline in zip(self.lines, self.baselines(box), strict=True):
            width = glyphs.width_of(line, self.weight, self.size)
            indent = (box.width - width) // 2 if centred else (widest - width) * leftward
            start = box.left + indent, baseline
            glyphs.draw_line(image, start, line, self.weight, self.size, ink, leftward=leftward)


class _Line(NamedTuple):
    text: str
    onward: str
    """This line and all that follows it."""
    splits_a_word: bool


def legible(text: str) -> str:
    """Return the text in characters that some font has, or nothing if too little would be left.

    Fancy letters become plain, and stacked accents go. Where the host has no font for them,
    emoji go too, and a few foreign letters become "…".
    """
    parts = glyphs.clusters(unicodedata.normalize("NFC", plain(text)))
    if len(parts) > LONGEST:
        parts[LONGEST:] = ["…"]
    drawn = list(map(_drawable, parts))
    lost = drawn.count(_LOST)
    gone = lost or any(new == " " and old.strip() for old, new in zip(parts, drawn, strict=True))
    if gone and sum(c.isalnum() for c in "".join(drawn)) <= 2 * lost:
        return ""
    return " ".join(re.sub(f"{_LOST}[{_LOST} ]*(?<! )", "…", "".join(drawn)).split())


def fit(text: str, box: Box, style: Style) -> Lettering:
    """Set legible text as large as the box allows: shrink it, then break words, then shorten it."""
    text = " ".join(text.split())
    for size in range(style.largest, style.smallest - 1, -2):
        room = max(1, int(box.height / (size * _leading(text))))
        lines = list(islice(_wrap(text, box.width, style.weight, size), room + 1))
        if len(lines) <= room and not any(line.splits_a_word for line in lines):
            break
    shown = [line.text for line in lines[:room]]
    if len(lines) > room:
        # A last line is filled to its end, even if that stops in the middle of a word.
        width = box.width - glyphs.width_of("…", style.weight, size)
        start = _start(lines[room - 1].onward, width, style.weight, size)
        shown[-1] = "".join(start).rstrip(" ,.;:…") + "…"
    return Lettering(tuple(shown), style.weight, size)


def _leading(text: str) -> float:
    return TALL_LEADING if needs_shaping(text) else LEADING


def _wrap(rest: str, width: int, weight: Weight, size: int) -> Iterator[_Line]:
    while rest:
        ends = list(accumulate(map(len, _start(rest, width, weight, size)))) or [1]
        between_words = next((end for end in reversed(ends) if _may_break(rest, end)), None)
        end = between_words or ends[-1]
        yield _Line(rest[:end].rstrip(), rest, splits_a_word=not between_words)
        rest = rest[end:].lstrip()


def _may_break(text: str, at: int) -> bool:
    around = text[at - 1 : at + 1]
    if at == len(text) or " " in around:
        return True
    return bool(_UNSPACED.search(around)) and text[at] not in _NEVER_FIRST


def _start(text: str, width: int, weight: Weight, size: int) -> list[str]:
    """Return as many of the text's clusters as fit the width."""
    most = 6 * width // size + 1  # no letter is narrower, and measuring is slow
    parts = list(text[:most]) if glyphs.is_all_ours(text) else glyphs.clusters(text)[:most]

    def width_to(last: int) -> int:
        return glyphs.width_of("".join(parts[: last + 1]), weight, size)

    return parts[: bisect_right(range(len(parts)), width, key=width_to)]


def _drawable(cluster: str) -> str:
    character = cluster[0]
    if character.isspace():
        return " "
    if glyphs.is_mark(character) or unicodedata.category(character) == "Cf":
        return ""
    if "\ufe0f" not in cluster and (ours := _in_our_letters(character)):
        return ours
    if face := glyphs.face_of(cluster):
        return cluster[: 10 if face.coloured else 1 + _MOST_MARKS]
    return _in_our_letters(character) or (_LOST if character.isalnum() else " ")


def _in_our_letters(character: str) -> str:
    if glyphs.in_our_font(character):
        return character
    bare = "".join(c for c in unicodedata.normalize("NFKD", character) if not glyphs.is_mark(c))
    return bare if all(map(glyphs.in_our_font, bare)) else ""
