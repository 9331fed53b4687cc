"""The host's fonts, for the scripts and emoji that our own font lacks.

Nothing is read until a character is asked for. Reading takes a while, so ask from a thread.
"""

import logging
import os
import re
import unicodedata
from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)

_SAMPLES = {"Japanese": "物語あア", "Arabic": "قصة", "Hindi": "कहानी", "emoji": "🎲"}
_CJK = ("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo")
_UNWANTED = re.compile("italic|oblique|lastresort", re.IGNORECASE)
# From Hebrew to Khmer, letters run leftward, join, or change places.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class FontFace:
    """A font file, and the characters that it has."""

    path: Path
    coloured: bool = False
    only_size: int | None = None
    """A font of bitmaps can be drawn at no other size."""
    edges: "array[int]" = field(default_factory=lambda: array("L"), compare=False)
    """Where each run of its characters starts and stops: far smaller than a set of them."""

    def has(self, character: str) -> bool:
        return bisect_right(self.edges, ord(character)) % 2 == 1


@lru_cache(maxsize=2048)
def face_for(character: str) -> FontFace | None:
    """Return the host's best font for a character, or None if it cannot be drawn properly."""
    if not character.isprintable() or (needs_shaping(character) and not can_shape()):
        return None
    wanted = _wanted(character)
    files = sorted(_files(), key=lambda path: wanted not in path.name.lower())
    return next((face for face in map(_read, files) if face.has(character)), None)


def needs_shaping(text: str) -> bool:
    return bool(_SHAPED.search(text))


@cache
def can_shape() -> bool:
    """Whether Pillow can join and reorder letters, for which it needs the host's FriBiDi."""
    from PIL import features

    return bool(features.check_feature("raqm"))


def covered_scripts() -> dict[str, bool]:
    """Say which scripts this host can draw in a picture."""
    return {name: all(map(face_for, sample)) for name, sample in _SAMPLES.items()}


def _wanted(character: str) -> str:
    """Guess at a word in the name of the right font, so that few need be read."""
    from fontTools.unicodedata import script, script_name

    name: str = script_name(script(character))
    if name == "Common" and unicodedata.category(character) != "So":
        return "cjk" if unicodedata.east_asian_width(character) in "WF" else "notosans-"
    if name in _CJK:
        return "cjk"
    return "emoji" if name == "Common" else name.replace(" ", "").lower()


@cache
def _files() -> list[Path]:
    """List the fonts. Bold sans comes first, being most like our own."""
    folders = [Path(os.path.expandvars(os.path.expanduser(each))) for each in FOLDERS]  # noqa: PTH111
    found = [
        path
        for folder in folders
        for path in folder.rglob("*.[toTO][tT][fcFC]")
        if not _UNWANTED.search(path.name)
    ]
    return sorted(
        found, key=lambda path: ("Sans" not in path.name, "-Bold." not in path.name, path.name)
    )


@cache
def _read(path: Path) -> FontFace:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            if "COLR" in font and font.reader["COLR"][:2] != b"\0\0":
                return FontFace(path)  # Pillow draws only the first version of these
            font.setGlyphOrder([])  # or it would read the whole font for its glyphs' names
            codes = font.getBestCmap() or {}
            size = None
            if "CBLC" in font:
                size = font["CBLC"].strikes[-1].bitmapSizeTable.ppemY
            elif "sbix" in font:
                size = 160  # Apple's largest; to list them is to load every picture
            coloured = size is not None or "COLR" in font
    except Exception as error:  # a damaged font can raise anything
        log.warning("The font %s cannot be read: %r", path, error)
        return FontFace(path)
    starts = [code for code in codes if code - 1 not in codes]
    stops = [code + 1 for code in codes if code + 1 not in codes]
    return FontFace(path, coloured, size, array("L", sorted(starts + stops)))
