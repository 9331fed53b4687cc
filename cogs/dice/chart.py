"""The chart of a roll's odds. It has its own background, so it reads the same in either theme."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from bot.text import plain
from rules.core import _
from rules.dice import Bar

WIDTH, HEIGHT = 800, 400
MARGIN, TOP, FLOOR = 28, 64, 336
PAPER, INK = "#1f2430", "#f2f4f8"
COLOURS = ("#6cb4ff", "#ffc15e")
MOST_FIGURES = 13
"""Up to this many bars each carry their chance. Of more, only the tallest does."""


@dataclass(frozen=True)
class Chart:
    """A bar for each total or run of totals."""

    bars: Sequence[Bar]
    captions: Sequence[tuple[int, str]] = ()
    """For each bar, which outcome it belongs to, and that outcome's chance as text."""

    def draw(self) -> bytes:
        image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        pen = ImageDraw.Draw(image)
        pitch = (WIDTH - 2 * MARGIN) / len(self.bars)
        place = 0
        outcomes = [(key, len(list(run))) for key, run in groupby(self.captions)]
        for turn, ((_outcome, caption), count) in enumerate(
            outcomes or [((0, ""), len(self.bars))]
        ):
            colour = COLOURS[turn % 2]
            left, right = MARGIN + place * pitch, MARGIN + (place + count) * pitch
            if caption:
                pen.line([left + 3, TOP - 8, right - 3, TOP - 8], colour, 4)
                if _font(36).getlength(caption) < right - left + MARGIN:
                    pen.text(((left + right) / 2, TOP - 20), caption, colour, _font(36), "ms")
            for n in range(place, place + count):
                self._bar(pen, self.bars[n], MARGIN + n * pitch, pitch, colour)
            place += count
        self._axis(pen, pitch)
        png = io.BytesIO()
        image.save(png, "PNG")
        return png.getvalue()

    def _bar(
        self, pen: ImageDraw.ImageDraw, bar: Bar, left: float, pitch: float, colour: str
    ) -> None:
        if not bar.chance:
            return
        tallest = max(one.chance for one in self.bars)
        top = FLOOR - max(2, (FLOOR - TOP - 40) * bar.chance / tallest)
        pen.rectangle([left + pitch * 0.08, top, left + pitch * 0.92, FLOOR], colour)
        first_tallest = next(one for one in self.bars if one.chance == tallest)
        if len(self.bars) <= MOST_FIGURES or bar is first_tallest:
            pen.text((left + pitch / 2, top - 8), percent(bar.chance), INK, _font(26), "ms")

    def _axis(self, pen: ImageDraw.ImageDraw, pitch: float) -> None:
        pen.line([MARGIN, FLOOR + 1, WIDTH - MARGIN, FLOOR + 1], INK, 2)
        font = _font(32)
        widest = max(font.getlength(str(bar.low)) for bar in self.bars)
        every = int((widest + 14) // pitch) + 1
        for n in range(0, len(self.bars), every):
            label = str(self.bars[n].low)
            half = font.getlength(label) / 2
            middle = MARGIN + (n + 0.5) * pitch
            if 4 + half <= middle <= WIDTH - 4 - half:
                pen.line([middle, FLOOR, middle, FLOOR + 8], INK, 2)
                pen.text((middle, FLOOR + 42), label, INK, font, "ms")


def percent(chance: float) -> str:
    """Write a whole percentage, halves up, that never calls the possible impossible or sure."""
    whole = int(chance * 100 + 0.5 + 1e-9)
    if whole == 0 and chance > 0:
        figure = "<1"
    else:
        figure = ">99" if whole == 100 and chance < 1 else str(whole)
    return plain(_("{percent}%", percent=figure))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
