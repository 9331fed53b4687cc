import random
from io import BytesIO

import pytest
from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

from bot import images
from tests.bot.book.drawings import saved


def stored(upload):
    data, *size = images.for_storing(upload)
    assert images.is_stored(data, *size)
    return Image.open(BytesIO(data))


def near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(kind):
    photograph = Image.new("RGB", (60, 40), "red")
    photograph.paste("blue", (0, 0, 30, 40))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({0x0112: 6, 0x013B: "Quillon"})
    text.add_text("Author", "Quillon")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    upload = saved(
        photograph,
        kind,
        exif=exif,
        pnginfo=text,
        comment="Quillon",
        xmp=b"Quillon",
        icc_profile=profile,
    )
    image = stored(upload)
    assert image.size == (40, 60)
    assert near(image.getpixel((20, 5)), (0, 0, 255))
    assert b"Quillon" not in images.for_storing(upload).data
    assert not {"exif", "icc_profile"} & set(image.info)


def test_a_gif_gives_its_first_frame():
    red, blue = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue"))
    assert stored(saved(red, "GIF", save_all=True, append_images=[blue])).getpixel((0, 0)) == (
        255,
        0,
        0,
    )


@pytest.mark.parametrize(
    ("mode", "kind", "ink", "seen"),
    [
        ("CMYK", "JPEG", (0, 255, 255, 0), (255, 0, 0)),
        ("I;16", "PNG", 0x8000, (128, 128, 128)),
        ("L", "JPEG", 90, (90, 90, 90)),
        ("1", "PNG", 1, (255, 255, 255)),
        ("RGBA", "PNG", (1, 2, 3, 255), (1, 2, 3)),
    ],
)
def test_any_kind_of_colour_is_kept(mode, kind, ink, seen):
    assert near(stored(saved(Image.new(mode, (9, 9), ink), kind)).getpixel((4, 4)), seen)


@pytest.mark.parametrize(("ink", "ground"), [("black", (0, 0, 0, 0)), ("white", (43, 45, 49))])
def test_transparency_stays_unless_paper_would_hide_the_drawing(ink, ground):
    drawing = Image.new("RGBA", (50, 50))
    ImageDraw.Draw(drawing).circle((25, 25), 20, None, ink, 2)
    assert stored(saved(drawing)).getpixel((0, 0)) == ground


@pytest.mark.parametrize(
    ("size", "kept"), [((3500, 1000), (1750, 500)), ((1, 9000), (1, 2625)), ((1, 1), (1, 1))]
)
def test_a_picture_shrinks_to_what_print_needs(size, kept):
    assert stored(saved(Image.new("RGB", size))).size == kept


def test_even_noise_is_stored_small():
    noise = Image.frombytes("RGB", (1000, 1000), random.Random(1).randbytes(3_000_000))
    assert len(images.for_storing(saved(noise, "JPEG", quality=95)).data) <= images.MOST_BYTES


def test_too_many_pixels_and_other_formats_are_not_decoded():
    with pytest.raises(images.TooManyPixels):
        images.for_storing(saved(Image.new("1", (8000, 7000))))
    with pytest.raises(Image.UnidentifiedImageError):
        images.for_storing(saved(Image.new("RGB", (9, 9)), "TIFF"))
