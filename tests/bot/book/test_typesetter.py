import asyncio
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

from bot import fonts, language
from bot.book import parts, typesetter
from bot.book.edition import SPEAKER_COLOURS
from bot.book.manuscript import (
    Chapter,
    Character,
    DiceNote,
    LastWords,
    Look,
    Manuscript,
    Narration,
    Passage,
    Plate,
    Scene,
    Section,
    Subject,
)
from bot.book.typesetter import NoBook, typeset
from bot.book.typst_data import breakable
from bot.text import md
from rules.core import _
from tests.bot.book.samples import FERRY, STORY

PLENTY = 10 * 2**20


async def book(manuscript):
    (pdf,) = await typeset(manuscript, PLENTY)
    return PdfReader(BytesIO(pdf))


def squeezed(text):
    return "".join(text.split()).replace("\u200b", "").replace("\xad", "").casefold()


def text_of(*pages):
    return squeezed("".join(page.extract_text() for page in pages))


def fonts_of(reader):
    used = (font for page in reader.pages for font in page["/Resources"].get("/Font", {}).values())
    return " ".join(str(font.get_object().get("/BaseFont", "")) for font in used)


def telling(*blocks, **more):
    return Manuscript(title="T", game="G", chapters=[Chapter("C", [Scene("", blocks)])], **more)


@pytest.mark.parametrize(
    "look",
    [
        Look(0xFFFFFF),
        Look(0xE8772E, "flame", "storybook"),
        Look(0x2E9E8F, "compass", "chronicle"),
        Look(0xC8324B, "dice", "pulp"),
    ],
    ids=lambda look: look.treatment,
)
async def test_a_book_has_all_its_parts_in_order(look):
    reader = await book(replace(STORY, look=look))
    cover, text = text_of(reader.pages[0]), text_of(*reader.pages[1:])
    assert all(squeezed(each) in cover for each in (STORY.title, STORY.byline, STORY.dates))
    parts = ["drowned bell", "Contents", "Played by Bo", "since Tuesday", "Rolled 4", "the mill"]
    places = [text.index(squeezed(part)) for part in parts]
    assert places == sorted(places)
    assert "/storywrite" not in text
    assert (reader.metadata.title, reader.metadata.author) == (STORY.title, "Bo, Cy")
    chapters = [entry.title for entry in reader.outline if not isinstance(entry, list)]
    assert chapters[1:] == [
        "The cast",
        "The first evening",
        "The second evening",
        "People",
        "Clocks",
    ]


async def test_a_book_without_passages_says_how_to_add_some():
    reader = await book(telling(Narration("It rains."), invitation=STORY.invitation))
    assert squeezed("It rains. Add your own words with /story write.") in text_of(*reader.pages)


async def test_an_empty_manuscript_is_a_cover_named_for_its_game():
    assert text_of(*(await book(Manuscript(title="", game="Fireside"))).pages) == "fireside" * 2


async def test_the_picture_has_a_page_and_its_alt_text():
    png = BytesIO()
    Image.new("RGB", (30, 50), "red").save(png, "PNG")
    (pdf,) = await typeset(telling(picture=Plate(png.getvalue(), "Three seats")), PLENTY)
    reader = PdfReader(BytesIO(pdf))
    assert [image.image.size for page in reader.pages for image in page.images] == [(30, 50)]
    objects = (reader.get_object(n) for n in range(1, reader.trailer["/Size"]))
    assert "Three seats" in [each.get("/Alt") for each in objects if isinstance(each, dict)]


async def test_what_is_typed_stays_text_wherever_it_is_put():
    code = r"#panic() $x$ @a <b> // c \u{41} ] -- ..."
    manuscript = Manuscript(
        title=code,
        game=code,
        opening=code,
        cast=[Character(code, code, [code])],
        chapters=[Chapter(code, [Scene(code, [Passage(code, f"{code}\0\ud800")])])],
        closing=[Section("S", [Subject(code, code)])],
    )
    # The twelve places above, and the chapter and the scene again in the contents.
    assert text_of(*(await book(manuscript)).pages).count(squeezed(code)) == 14


async def test_an_endless_word_runs_on_over_the_pages():
    reader = await book(telling(Passage("Ann", "q" * 4000)))
    lines = [line for page in reader.pages for line in page.extract_text().splitlines()]
    assert sum(line.count("q") for line in lines) == 4000
    assert max(line.count("q") for line in lines) < 45


async def test_italics_and_bold_are_set_in_their_own_type():
    assert "Italic" not in fonts_of(await book(telling(Passage("", "a b"))))
    used = fonts_of(await book(telling(Passage("", "*a* **b**"))))
    assert "LibertinusSerif-Italic" in used
    assert "LibertinusSerif-Bold" in used


@pytest.mark.skipif(not all(fonts.covered_scripts().values()), reason="needs Noto")
async def test_other_scripts_use_the_hosts_fonts():
    reader = await book(telling(Passage("محمد", "قصة\n\n物語 कहानी 🎲")))
    assert all(name in fonts_of(reader) for name in ("Arabic", "CJK", "Devanagari"))
    assert "物語" in text_of(*reader.pages)


@pytest.mark.parametrize(("code", "quoted"), [("de", "„ja“"), ("fr", "«ja»"), ("pt_BR", "“ja”")])
async def test_quotation_marks_follow_the_language(code, quoted):
    reader = await book(telling(Passage("Ann", '"Ja", geht\'s'), language=code))
    assert f"{quoted},geht’s" in text_of(*reader.pages)
    assert reader.root_object["/Lang"] == code.replace("_", "-")


async def test_phrases_are_put_into_the_manuscripts_language(monkeypatch):
    monkeypatch.setattr(
        language.Voice, "template", lambda self, phrase: f"{self.language}:{phrase.template}"
    )
    # A voice of its own, since what the usual one has worded is cached for other tests.
    monkeypatch.setattr(language, "_voice_of", language.Voice)
    chapters = [Chapter(_("Act One"), [Scene("", [Narration(md("**{}**", "a*b"))])])]
    text = text_of(*(await book(replace(STORY, language="de", chapters=chapters))).pages)
    assert all(each in text for each in ("de:contents", "de:playedbybo", "de:actone", "a*b"))


def evenings(count):
    return replace(STORY, chapters=[Chapter(f"Evening {n}", [FERRY] * 4) for n in range(count)])


@pytest.mark.parametrize("form", ["phone", "print"])
async def test_a_long_book_is_one_file_whose_contents_lead_to_its_chapters(monkeypatch, form):
    monkeypatch.setattr(parts, "HEAVIEST", 25_000)
    told = []

    async def progress(done):
        told.append(done)

    (pdf,) = await typeset(evenings(6), PLENTY, form, progress=progress)
    reader = PdfReader(BytesIO(pdf))
    assert len(told) == 3
    assert told == sorted(set(told))
    assert text_of(*reader.pages).count("rolled4") == 24
    assert (reader.metadata.title, reader.root_object["/Lang"]) == (STORY.title, "en")
    contents = reader.pages[: reader.get_destination_page_number(reader.outline[1])]
    links = (link for page in contents for link in page.annotations or ())
    linked = {reader.get_page_number(link["/Dest"][0].get_object()) for link in links}
    chapters = [each for each in reader.outline if not isinstance(each, list)][2:8]
    for n, chapter in enumerate(chapters):
        index = reader.get_destination_page_number(chapter)
        text, number = text_of(reader.pages[index]), reader.page_labels[index]
        assert f"evening{n}" in text
        assert text.endswith(number)
        assert f"evening{n}{number}" in text_of(*contents).replace(".", "")
        assert index in linked
        assert form == "phone" or (index % 2, int(number) % 2) == (0, 1)


async def test_a_book_too_large_to_upload_comes_in_volumes_that_fit():
    largest = 200_000
    volumes = await typeset(evenings(24), largest)
    assert all(len(volume) <= largest for volume in volumes)
    readers = [PdfReader(BytesIO(volume)) for volume in volumes]
    assert [each.metadata.title[-8:] for each in readers[:2]] == ["Volume 1", "Volume 2"]
    assert sum(text_of(*each.pages).count("rolled4") for each in readers) == 96


async def test_print_is_a5_and_white_with_mirrored_margins_and_chapters_on_the_right():
    story = replace(evenings(2), look=Look(0xE8772E, "flame", "storybook"), credit="By Us.")
    (pdf,) = await typeset(story, PLENTY, "print")
    reader = PdfReader(BytesIO(pdf))
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in reader.pages} == {
        (420, 595)
    }
    openers = [each for each in reader.outline if not isinstance(each, list)][:5]
    first, second = (reader.get_destination_page_number(each) for each in openers[2:4])
    assert [reader.get_destination_page_number(each) % 2 for each in openers] == [0] * 5
    assert not text_of(reader.pages[first - 1])
    assert b" f" not in reader.pages[first - 1].get_contents().get_data()

    def margin(page):
        starts = []
        page.extract_text(visitor_text=lambda text, at, *_: text.strip() and starts.append(at[4]))
        return round(min(filter(None, starts)) * 25.4 / 72)

    assert second > first + 1
    assert [margin(reader.pages[first]), margin(reader.pages[first + 1])] == [21, 17]
    assert "byus." in text_of(reader.pages[-1])


async def test_discords_markdown_is_set():
    typed = "See [the map](https://example.org/m).\n>>> # Come\n- at dusk\n---\n```\n#   .\n```"
    page = (await book(telling(Passage("Ann", typed)))).pages[-1]
    assert "annseethemap.come•atdusk#." in text_of(page)
    assert "#   ." in page.extract_text()
    assert [link["/A"]["/URI"] for link in page.annotations] == ["https://example.org/m"]


async def test_beside_a_narrator_a_player_is_always_named():
    odo = [Passage("Odo", "One."), Passage("Odo", "Two.")]
    assert "odoone.two." in text_of(*(await book(telling(*odo))).pages)
    narrated = await book(telling(*odo, Passage("", "Three.")))
    assert "odoone.odotwo.three." in text_of(*narrated.pages)


async def test_each_speaker_can_have_a_colour():
    async def colours(**choice):
        page = (await book(telling(*FERRY.blocks, **choice))).pages[-1]
        fills = (fill for fill, operator in page.get_contents().operations if operator == b"scn")
        return {tuple(round(255 * part) for part in fill) for fill in fills}

    palette = {ImageColor.getrgb(colour) for colour in SPEAKER_COLOURS}
    assert len(await colours(speaker_colours=True) & palette) == 3
    assert not await colours() & palette


@pytest.mark.skipif(not shutil.which("pdfinfo"), reason="needs poppler")
async def test_poppler_has_no_complaint():
    (pdf,) = await typeset(STORY, PLENTY)
    read = await asyncio.to_thread(subprocess.run, ["pdfinfo", "-"], input=pdf, capture_output=True)
    assert (read.stderr, re.search(rb"Tagged: +(\w+)", read.stdout)[1]) == (b"", b"yes")


async def cause(manuscript, largest=PLENTY):
    with pytest.raises(NoBook) as raised:
        await typeset(manuscript, largest)
    return raised.value.cause


async def test_a_limit_that_no_volume_fits():
    assert await cause(STORY, 1000) is typesetter.TOO_LARGE


async def test_a_story_past_all_limits():
    assert await cause(telling(*[Passage("Ann", "a" * 4000)] * 14000)) is typesetter.TOO_LONG


async def test_a_child_that_fails():
    assert await cause(telling(picture=Plate(b"not a picture", ""))) is typesetter.FAILED


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("typesetter", {"typst", "discord"}), ("pdf", {"pydantic", "discord", "asyncio"})],
)
def test_neither_process_imports_what_only_the_other_needs(module, heavy):
    script = f"import sys, bot.book.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert f"bot.book.{module}" in loaded
    assert not heavy & set(loaded)


async def test_the_last_words_are_never_alone_on_a_page():
    def chapter(rolls):
        blocks = [Narration("She leaps."), DiceNote("Rolled 6.")] * rolls
        return Chapter("Again", [Scene("", [*blocks, LastWords("Finis")])])

    chapters = [chapter(rolls) for rolls in range(6, 26)]
    pages = (await book(Manuscript(title="Leaps", game="Game", chapters=chapters))).pages
    last = [text for page in pages if "finis" in (text := text_of(page))]
    assert last
    assert all("rolled" in text.partition("finis")[0] for text in last)


def test_an_endless_word_can_break_and_a_real_one_is_left_to_be_hyphenated():
    assert max(map(len, breakable("m" * 4000).split("\u200b"))) <= 12
    assert breakable("Grenzbefestigungskommandanten") == "Grenzbefestigungskommandanten"
