"""One line of the picture's text: which font draws each part, in what order, and how wide."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot import fonts
from bot.fonts import FontFace
from cogs.fiasco.picture_props import FULL_COLOUR

Weight = Literal["Semibold", "Black"]

_HOST_SCALE = 0.9
"""At one size, the host's fonts draw larger letters than ours."""
_EMOJI_WIDTH = 1.15
_JOINER = "\u200d"
_AS_EMOJI = "\ufe0f"
_MODIFIER = re.compile("[\u200c\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_HALF_A_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class FontRun(NamedTuple):
    """Text in one font, which is ours if it has no face. At an odd level it reads leftward."""

    text: str
    face: FontFace | None
    level: int


def clusters(text: str) -> list[str]:
    """Split text into what a reader takes for characters: a letter and its marks, or an emoji."""
    found: list[str] = []
    for character in text:
        last = found[-1] if found else ""
        if last and (
            is_mark(character)
            or _MODIFIER.match(character)
            or (last.endswith(_JOINER) and unicodedata.category(character) in ("So", "Sm", "Cn"))
            or (_HALF_A_FLAG.match(character) and _HALF_A_FLAG.fullmatch(last))
        ):
            found[-1] += character
        else:
            found.append(character)
    return found


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def face_of(cluster: str) -> FontFace | None:
    """Return the host's font for a cluster, or None if it is ours to draw or nobody's."""
    if _AS_EMOJI in cluster and (emoji := fonts.face_for("🎲")) and emoji.has(cluster[0]):
        return emoji
    return None if in_our_font(cluster[0]) else fonts.face_for(cluster[0])


@lru_cache(maxsize=1024)
def in_our_font(character: str) -> bool:
    # The font has no script from CJK upwards, and asking it of each character would be slow.
    if character >= "\u2e80" or not character.isprintable():
        return False
    return _shape(character) != _shape("\uffff")


def is_all_ours(text: str) -> bool:
    """Whether text is plain enough to need no clusters and no runs, as nearly all is."""
    return text.isascii() or all(in_our_font(c) and not is_mark(c) for c in text)


def reads_leftward(text: str) -> bool:
    return next((way for way in map(_direction, text) if way in "LR"), "L") == "R"


def width_of(text: str, weight: Weight, size: int) -> int:
    if is_all_ours(text):
        return sum(_advance(character, weight, size) for character in text)
    return sum(_run_width(run, weight, size) for run in _runs(text, reads_leftward(text)))


def draw_line(
    image: Image.Image,
    start: tuple[int, int],
    text: str,
    weight: Weight,
    size: int,
    ink: str,
    *,
    leftward: bool,
) -> None:
    """Draw from the left end of the baseline. `leftward` is how the whole paragraph reads."""
    x, y = start
    draw = ImageDraw.Draw(image)
    for run in _from_the_left(_runs(text, leftward)):
        if run.face is None:
            letters = run.text[::-1].translate(_MIRRORED) if run.level % 2 else run.text
            draw.text((x, y), letters, ink, _our_font(weight, size), "ls")
        elif run.face.coloured:
            sprite = _emoji(run.text, run.face, size)
            image.paste(sprite, (x, y - round(size * 0.34 + sprite.height / 2)), sprite)
            image.info[FULL_COLOUR] = True
        else:
            draw.text((x, y), run.text, ink, _host_font(run.face, round(size * _HOST_SCALE)), "ls")
        x += _run_width(run, weight, size)


def _runs(text: str, leftward: bool) -> list[FontRun]:
    if is_all_ours(text) and not leftward:
        return [FontRun(text, None, 0)]
    parts = clusters(text)
    runs: list[FontRun] = []
    placed = map(FontRun, parts, map(face_of, parts), _levels(parts, leftward))
    for (face, level), same in groupby(placed, lambda run: (run.face, run.level)):
        if face and face.coloured:
            runs += same
        else:
            runs.append(FontRun("".join(run.text for run in same), face, level))
    return runs


def _direction(character: str) -> str:
    """Return L or R for a letter, D for a digit, and N for what goes either way."""
    return {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}.get(
        unicodedata.bidirectional(character), "N"
    )


def _levels(parts: list[str], leftward: bool) -> list[int]:
    """Apply the main part of Unicode's bidirectional rules. Pillow does so only within one font."""
    base = "R" if leftward else "L"
    ways = base + "".join(_direction(part[0]) for part in parts) + base
    ways = re.sub("L[DN]*D", lambda found: "L" * len(found[0]), ways)
    ways = re.sub("(?<=D)N(?=D)", "D", ways)
    ways = re.sub("(?<=[RD])N+(?=[RD])", lambda found: "R" * len(found[0]), ways)
    ways = re.sub("(?<=L)N+(?=L)", lambda found: "L" * len(found[0]), ways)
    levels = {"L": 2 * leftward, "R": 1, "D": 2, "N": int(leftward)}
    return [levels[way] for way in ways[1:-1]]


def _from_the_left(runs: list[FontRun]) -> list[FontRun]:
    return _turned(_turned(runs, 2), 1)


def _turned(runs: list[FontRun], level: int) -> list[FontRun]:
    stretches = groupby(runs, lambda run: run.level >= level)
    return [run for deep, same in stretches for run in list(same)[:: -1 if deep else 1]]


@lru_cache(maxsize=512)
def _run_width(run: FontRun, weight: Weight, size: int) -> int:
    if run.face is None:
        return sum(_advance(character, weight, size) for character in run.text)
    if run.face.coloured:
        return round(size * _EMOJI_WIDTH)
    return ceil(_host_font(run.face, round(size * _HOST_SCALE)).getlength(run.text))


def _emoji(cluster: str, face: FontFace, size: int) -> Image.Image:
    font = _host_font(face, face.only_size or 2 * size)
    cluster = cluster if fonts.can_shape() else cluster[0]
    left, top, right, bottom = map(round, font.getbbox(cluster, "RGBA"))
    sprite = Image.new("RGBA", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(sprite).text((-left, -top), cluster, font=font, embedded_color=True)
    sprite.thumbnail((round(size * _EMOJI_WIDTH), round(size * 1.05)), Image.Resampling.LANCZOS)
    return sprite


@lru_cache(maxsize=4096)
def _advance(character: str, weight: Weight, size: int) -> int:
    return round(_our_font(weight, size).getlength(character))


@lru_cache(maxsize=2)
def _shape(character: str) -> bytes:
    return bytes(_our_font("Semibold", 22).getmask(character))


@lru_cache(maxsize=4)  # keeping every size open would cost megabytes
def _our_font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    # Basic layout needs no system library, and makes a line as wide as the sum of its letters.
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4)
def _host_font(face: FontFace, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.path, size)
