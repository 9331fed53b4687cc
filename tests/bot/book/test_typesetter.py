import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from bot import fonts, language
from bot.book import typesetter
from bot.book.copy import breakable
from bot.book.manuscript import (
    Chapter,
    Character,
    DiceNote,
    Entry,
    LastWords,
    Look,
    Manuscript,
    Narration,
    Passage,
    Plate,
    Scene,
    Section,
)
from bot.book.typesetter import NoBook, typeset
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
        closing=[Section("S", [Entry(code, code)])],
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
    chapters = [Chapter(_("Act One"), [Scene("", [Narration(md("**{}**", "a*b"))])])]
    text = text_of(*(await book(replace(STORY, language="de", chapters=chapters))).pages)
    assert all(each in text for each in ("de:contents", "de:playedbybo", "de:actone", "a*b"))


async def test_a_book_too_large_to_upload_comes_in_volumes_that_fit():
    story = replace(STORY, chapters=[Chapter(f"Evening {n}", [FERRY] * 4) for n in range(6)])
    (whole,) = await typeset(story, PLENTY)
    volumes = await typeset(story, len(whole) - 1)
    assert [len(volume) < len(whole) for volume in volumes] == [True, True]
    readers = [PdfReader(BytesIO(volume)) for volume in volumes]
    assert [each.metadata.title[-8:] for each in readers] == ["Volume 1", "Volume 2"]
    assert sum(text_of(*each.pages).count("rolled4") for each in readers) == 24


async def cause(manuscript, largest=PLENTY):
    with pytest.raises(NoBook) as raised:
        await typeset(manuscript, largest)
    return raised.value.cause


async def test_a_limit_that_no_volume_fits():
    assert await cause(STORY, 1000) is typesetter.TOO_LARGE


async def test_a_story_past_all_limits():
    assert await cause(telling(*[Passage("Ann", "a" * 4000)] * 8000)) is typesetter.TOO_LONG


async def test_a_child_that_fails():
    assert await cause(telling(picture=Plate(b"not a picture", ""))) is typesetter.FAILED


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("typesetter", {"typst", "discord"}), ("pdf_job", {"pydantic", "discord", "asyncio"})],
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
