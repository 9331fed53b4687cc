"""Decoding and shrinking pictures. Only a job imports this: an upload may be hostile."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageStat

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_PIXELS = 52_000_000
MOST_BYTES = 400 * 2**10
"""Of a picture as it is stored."""
SMALLEST = 200
DARK_GROUND = "#2b2d31"

Grade = tuple[int, int]
"""The most pixels across, and a JPEG quality."""
STORED: Sequence[Grade] = ((1750, 86), (1400, 84), (1400, 72), (1100, 70), (800, 60), (400, 50))
"""1,750 pixels is an A5 cover at 300 to the inch, and 1,400 is a line of its text."""

Image.MAX_IMAGE_PIXELS = None  # checked here, to refuse at the limit and not at twice it


class TooManyPixels(Exception):
    """The picture was not decoded."""


class Encoded(NamedTuple):
    """A JPEG or a PNG, with no metadata."""

    data: bytes
    width: int
    height: int


def for_storing(upload: bytes) -> Encoded:
    """Make an upload upright, sRGB and no larger than print needs. Of a GIF, the first frame."""
    image: Image.Image = Image.open(BytesIO(upload), formats=FORMATS)
    if image.width * image.height > MOST_PIXELS:
        raise TooManyPixels
    lossless, widest = image.format != "JPEG", STORED[0][0]
    image.draft(None, (widest, widest))
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    image = _within(image if image.mode == mode else image.convert(mode), widest)
    return _encoded(_visible(_in_srgb(image, profile)), STORED, MOST_BYTES, lossless)


def is_stored(data: bytes, width: int, height: int) -> bool:
    """Tell whether an imported picture is one that `for_storing` could have made."""
    if len(data) > 2 * MOST_BYTES or max(width, height) > 2 * STORED[0][0]:
        return False
    try:
        image = Image.open(BytesIO(data), formats=("JPEG", "PNG"))
        if image.size != (width, height) or image.mode not in ("RGB", "RGBA"):
            return False
        image.draft(None, (1, 1))
        image.load()
    except Exception:  # a damaged file can raise anything
        return False
    return True


def for_a_book(stored: bytes, grades: Sequence[Grade], most_bytes: int) -> Encoded:
    """Return a stored picture at the best grade that fits, or else at the last."""
    image: Image.Image = Image.open(BytesIO(stored), formats=FORMATS)
    if (times := SMALLEST // max(image.size)) > 1:  # here, since a reader would blur its pixels
        image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    elif image.width <= grades[0][0] and len(stored) <= most_bytes:
        return Encoded(stored, *image.size)
    # Encoding is slow, so pass over the grades that would be far too large.
    likely = [g for g in grades if len(stored) * (g[0] / image.width) ** 2 < 3 * most_bytes]
    grades = likely or grades[-1:]
    image.draft(None, (grades[0][0], 1))
    return _encoded(image, grades, most_bytes, stored.startswith(b"\x89PNG"))


def _within(image: Image.Image, width: int) -> Image.Image:
    """Shrink to a page's shape."""
    scale = min(width / image.width, 1.5 * width / image.height)
    if scale >= 1:
        return image
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # damaged, or a profile for grey
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image.convert(mode)


def _visible(image: Image.Image) -> Image.Image:
    """Keep transparency, except under white lines drawn for a dark theme: paper would hide them."""
    if image.mode != "RGBA":
        return image
    alpha = image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return image.convert("RGB")
    if alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 235:
        return _flattened(image, DARK_GROUND)
    return image


def _flattened(image: Image.Image, ground: str) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")


def _encoded(image: Image.Image, grades: Sequence[Grade], most: int, lossless: bool) -> Encoded:
    for width, quality in grades:
        small = _within(image, width)
        small.info.clear()
        if lossless and (small.mode == "RGBA" or small.getcolors(4096)):  # a drawing, not a photo
            data = _saved(small, "PNG")
            if len(data) <= most:
                break
        opaque = _flattened(small, "white") if small.mode == "RGBA" else small
        data = _saved(opaque, "JPEG", quality=quality, optimize=True)
        if len(data) <= most:
            break
    return Encoded(data, *small.size)


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
