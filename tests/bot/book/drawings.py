"""Pictures for the sample book and the tests, drawn from shapes."""

import math
import random
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

INK, CREAM, GOLD = "#1d1b2e", "#f6e9c9", "#ffd27a"


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _wash(size, top, middle, bottom):
    return ImageOps.colorize(Image.linear_gradient("L").resize(size), top, bottom, middle)


def _glow(image, lamps, radius, colour="#b9772a"):
    light = Image.new("RGB", image.size)
    for x, y in lamps:
        ImageDraw.Draw(light).circle((x, y), radius, colour)
    return ImageChops.screen(image, light.filter(ImageFilter.GaussianBlur(radius)))


def _smoothed(image):
    return image.resize((image.width // 2, image.height // 2), Image.Resampling.LANCZOS)


def ferry(width=2800, height=1700):
    """A ferry aground on the flats, under the moon."""
    chance, shore, middle = random.Random(3), int(height * 0.64), width // 2
    image = _wash((width, height), "#171a35", "#3a4573", "#171a35")
    image.paste(_wash((width, shore), "#14162f", "#33406f", "#b78d86"))
    image.paste(_wash((width, height - shore), "#77698a", "#393a5e", "#1b1b33"), (0, shore))
    moon = (middle + 760, shore * 0.32)
    image = _glow(image, [moon], 210, "#55597a")
    draw = ImageDraw.Draw(image)
    for _ in range(width * shore // 16000):
        star = chance.uniform(0, width), chance.uniform(0, shore * 0.75)
        draw.circle(star, chance.uniform(1.5, 4.5), CREAM)
    draw.circle(moon, 115, CREAM)
    for _ in range(170):
        depth = chance.random() ** 1.7
        x, y = chance.uniform(0, width), shore + 8 + depth * (height - shore)
        reach, lit = 40 + 230 * depth * chance.random(), abs(x - moon[0]) < 110 + 200 * depth
        draw.ellipse((x - reach, y, x + reach, y + 3 + 13 * depth), "#d9c7b4" if lit else "#666a95")
    for n in range(9):  # the town, on its stilts
        x, roof = n * 68 - 20, shore - 95 - chance.uniform(0, 70) + n * 5
        draw.polygon(
            [(x, shore - 35), (x, roof), (x + 30, roof - 34), (x + 60, roof), (x + 60, shore - 35)],
            "#2a2846",
        )
        for leg in (6, 30, 54):
            draw.line([(x + leg, shore - 40), (x + leg, shore + 4)], "#2a2846", 5)
        draw.rectangle((x + 22, roof + 12, x + 35, roof + 30), GOLD)

    def at(x, y):  # she lists a little
        return middle - 60 + x + 0.07 * y, shore + 190 + y - 0.07 * x

    def shape(fill, *corners):
        draw.polygon([at(*corner) for corner in corners], fill)

    draw.ellipse((middle - 720, shore + 150, middle + 560, shore + 270), "#22223d")
    shape(INK, (-600, -190), (0, -150), (620, -215), (500, 20), (-520, 10))
    shape(INK, (-400, -150), (-400, -350), (330, -350), (330, -150))
    shape(INK, (-450, -350), (-450, -375), (380, -375), (380, -350))
    shape(INK, (60, -370), (60, -520), (270, -520), (290, -370))
    shape(INK, (-210, -370), (-225, -660), (-115, -660), (-110, -370))
    shape("#9a4a3a", (-222, -610), (-220, -570), (-113, -570), (-114, -610))
    draw.line([at(470, -190), at(470, -780)], INK, 14)
    draw.line([at(615, -215), at(470, -770), at(-170, -660), at(-590, -190)], INK, 4)
    lamps = [at(x, -255) for x in range(-325, 300, 116)] + [at(170, -450), at(470, -790)]
    for lamp in lamps:
        draw.circle(lamp, 27, GOLD)
    for n in range(3):  # three who walk out to her
        x, y = middle - 640 + n * 85, shore + 480 - n * 42
        draw.polygon([(x - 30, y), (x - 13, y - 105), (x + 13, y - 105), (x + 30, y)], "#0f0f1e")
        draw.circle((x, y - 120), 19, "#0f0f1e")
    lamps.append((middle - 425, shore + 335))
    draw.circle(lamps[-1], 11, GOLD)
    return _smoothed(_glow(image, lamps, 48))


def chart():
    """A chart of the flats, in ink on nothing."""
    image = Image.new("RGBA", (2400, 1700))
    draw, brown, red = ImageDraw.Draw(image), "#5a4030", "#a8402c"

    def coast(out):
        return [
            (430 + out + 130 * math.sin(y / 260) + 45 * math.sin(y / 83 + out / 150), y)
            for y in range(50, 1651, 8)
        ]

    draw.polygon([(50, 50), *coast(0), (50, 1650)], "#e3cf9f")
    draw.polygon([(2350, 50), *coast(1560), (2350, 1650)], "#b5cdcb")
    for out, width in ((0, 11), (45, 4), (105, 3), (1560, 6), (1620, 3), (1690, 3)):
        draw.line(coast(out), brown, width, "curve")
    for x, y in ((200, 1080), (300, 1150), (170, 1220), (275, 1300), (130, 1370)):
        draw.polygon([(x, y), (x, y - 50), (x + 32, y - 85), (x + 64, y - 50), (x + 64, y)], brown)
    for x, y, reach in ((900, 1330, 130), (1010, 640, 170), (1440, 1130, 150), (1330, 300, 90)):
        for ring in (1, 0.66, 0.33):
            wide, deep = reach * ring, reach * ring * 0.55
            draw.ellipse((x - wide, y - deep, x + wide, y + deep), None, brown, 4)
    for n in range(34):
        draw.circle((430 + n * 35, 1190 - n * 16 + 105 * math.sin(n / 2.7)), 10, red)
    draw.polygon([(1590, 590), (1820, 575), (1785, 650), (1620, 655)], brown)
    draw.rectangle((1650, 535, 1750, 590), brown)
    draw.rectangle((1675, 480, 1700, 540), brown)
    for n in range(8):
        reach = 90 if n % 2 else 165
        points = [(0, 0), (reach, 0), (38, 0.6), (0, 0), (reach, 0), (38, -0.6)]
        turned = [(r, a + n * math.pi / 4) for r, a in points]
        rose = [(245 + r * math.sin(a), 300 - r * math.cos(a)) for r, a in turned]
        draw.polygon(rose[:3], red if n == 0 else brown)
        draw.polygon(rose[3:], CREAM, brown, 3)
    draw.rectangle((50, 50, 2350, 1650), None, brown, 9)
    draw.rectangle((22, 22, 2378, 1678), None, brown, 4)
    return _smoothed(image)


def cameo(who):
    """A profile in an oval: a "smuggler", a "ferryman" or a "nun"."""
    ground = {"smuggler": "#d9915a", "ferryman": "#8fb0ae", "nun": "#c2a6bd"}[who]
    image = _wash((1000, 1240), CREAM, ground, ground).convert("RGBA")
    draw = ImageDraw.Draw(image)
    draw.ellipse((300, 280, 690, 720), INK)
    face = [(670, 420), (692, 500), (752, 600), (700, 622), (706, 660), (690, 680), (692, 745)]
    draw.polygon([*face, (650, 775), (570, 770), (585, 900), (370, 900), (390, 620)], INK)
    draw.ellipse((130, 850, 850, 1600), INK)
    if who == "smuggler":
        draw.chord((285, 235, 715, 640), 165, 350, "#8f3326")
        draw.polygon([(310, 470), (170, 590), (250, 610), (240, 720), (335, 520)], "#8f3326")
        draw.circle((470, 650), 34, None, GOLD, 9)
    elif who == "ferryman":
        draw.polygon([(520, 620), (700, 650), (745, 790), (680, 940), (560, 810)], "#e8e4da")
        draw.chord((300, 215, 700, 640), 180, 360, "#d8a630")
        draw.polygon([(300, 400), (700, 385), (800, 450), (420, 480), (190, 660)], "#c4921f")
    else:
        draw.polygon([(660, 350), (690, 440), (560, 480), (560, 770), (690, 800), (740, 1010),
                      (430, 960), (470, 380)], "#f4f0e6")  # fmt: skip
        draw.chord((265, 235, 700, 640), 150, 330, "#34324f")
        draw.polygon([(270, 420), (640, 340), (500, 460), (470, 1240), (130, 1240)], "#34324f")
    oval = Image.new("L", image.size)
    ImageDraw.Draw(oval).ellipse((10, 10, 990, 1230), 255)
    draw.ellipse((8, 8, 992, 1232), None, "#a8803a", 24)
    image.putalpha(oval)
    return _smoothed(image)
