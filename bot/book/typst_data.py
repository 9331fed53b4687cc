"""A manuscript as the design reads it: JSON, so that no text is ever taken for code."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.book.edition import COVER_BYTES, Edition, caption, extension
from bot.book.manuscript import (
    Block,
    Caption,
    Chapter,
    Character,
    DiceNote,
    Figure,
    LastWords,
    Manuscript,
    Narration,
    Passage,
    Subject,
)
from bot.markdown import Paragraph, isolated, parse, printable, reads_leftward

Data = dict[str, object]

LINE = 45
"""About how many letters fit on a line."""
SHORT = 14
WIDEST_CODE = 80
_KINDS: dict[type, str] = {Narration: "narration", Caption: "caption", LastWords: "last"}
_PILE_OF_MARKS = re.compile("([\u0300-\u036f]{3})[\u0300-\u036f]+")
# The typesetter can break Thai and its neighbours, Chinese, Japanese and emoji by itself.
_LONG_WORD = re.compile("[^ \n\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7ff\U0001f000-\U0003ffff]{25,}")


class TypstData:
    """Writes the data for one edition."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition

    def of(self, book: Manuscript, *, front: bool) -> Data:
        edition, title = self._edition, book.title or book.game
        language, _, region = book.language.partition("_")
        return {
            "title": _line(title),
            "metadata": {
                "title": " · ".join(filter(None, [title, edition.volume])),
                "authors": list(book.authors),
            },
            "game": _line(book.game),
            "byline": _line(book.byline),
            "dates": _line(book.dates),
            "credit": _line(book.credit),
            "volume": edition.volume,
            "format": edition.format,
            "language": language,
            "region": region or None,
            "colour": f"#{book.look.colour:06x}",
            "ornament": book.look.ornament,
            "treatment": book.look.treatment,
            "cover": self._figure(book.cover if front else None, COVER_BYTES),
            "headings": {"contents": edition.contents, "cast": edition.cast},
            "opening": _paragraphs(book.opening),
            "cast": list(map(self._character, book.cast)),
            "plate": book.picture and {"alt": book.picture.alt, "png": list(book.picture.png)},
            "chapters": list(map(self._chapter, book.chapters)),
            "closing": [
                {"title": _line(section.title), "subjects": list(map(_subject, section.subjects))}
                for section in book.closing
            ],
            "invitation": _paragraphs(book.invitation),
        }

    def _figure(self, figure: Figure | None, most_bytes: int = 0) -> Data | None:
        if not (figure and (image := self._edition.image(figure, most_bytes))):
            return None
        return {
            "kind": "figure",
            "svg": _svg(image, figure.width, figure.height),
            "width": figure.width,
            "height": figure.height,
            "alt": figure.alt or self._edition.undescribed,
            "caption": _line(caption(figure)),
        }

    def _character(self, character: Character) -> Data:
        return {
            "name": _line(character.name),
            "player": _line(character.player),
            "sheet": _paragraphs("\n\n".join(character.sheet)),
            "short": _is_short(*character.sheet),
            "portrait": self._figure(character.portrait, self._edition.portrait_bytes),
        }

    def _chapter(self, chapter: Chapter) -> Data:
        return {
            "title": _line(chapter.title),
            "subtitle": _line(chapter.subtitle),
            "scenes": [
                {"title": _line(scene.title), "blocks": list(self._blocks(scene.blocks))}
                for scene in chapter.scenes
                if scene.title or scene.blocks
            ],
        }

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[Data]:
        before: type | None = None
        for kind, run in groupby(blocks, type):
            if kind is Passage:
                yield from self._passages([each for each in run if isinstance(each, Passage)])
            elif kind is DiceNote:
                yield {"kind": "dice", "text": [p for note in run for p in _paragraphs(note.text)]}
            else:
                # What a caption introduces is text to read, such as a fate.
                name = "text" if (before, kind) == (Caption, Narration) else _KINDS[kind]
                texts = filter(None, (_paragraphs(block.text) for block in run))
                for text in texts:
                    yield {"kind": name, "text": text}
            before = kind

    def _passages(self, passages: Sequence[Passage]) -> Iterator[Data]:
        for passage, name in self._edition.named(passages):
            if text := _paragraphs(passage.text):
                colour = self._edition.colours.get(passage.speaker)
                speaker = isolated(_line(name))
                yield {"kind": "passage", "speaker": speaker, "colour": colour, "text": text}
            yield from filter(None, map(self._figure, passage.figures))


def _svg(image: bytes, width: int, height: int) -> str:
    """Typst takes only text from memory, and a file could outlast a crash and then an erasure."""
    size = f'width="{width}" height="{height}"'
    address = f"data:image/{extension(image)};base64,{b64encode(image).decode()}"
    picture = f'<image {size} preserveAspectRatio="none" href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'


def breakable(text: str) -> str:
    """Keep text on its page: let an endless word break, and stop a tower of accents."""
    text = _PILE_OF_MARKS.sub(r"\1", text)
    return _LONG_WORD.sub(lambda found: _with_breaks(found[0]), text)


def _with_breaks(word: str) -> str:
    if len(word) <= 40 and word[1:].islower() and len(set(word)) > 10:
        return word  # a real one, such as German has, is better hyphenated
    return re.sub(r"(.{6})(?=\w|.{7})", "\\1\u200b", word)


def _line(text: str) -> str:
    return breakable(" ".join(printable(text).split()))


def _paragraphs(typed: str) -> list[Data]:
    return list(map(_paragraph, parse(typed)))


def _paragraph(paragraph: Paragraph) -> Data:
    data: Data = paragraph._asdict()
    if paragraph.kind == "code":  # set small enough for its widest line, so that a map holds
        widest = max(map(len, paragraph.text.split("\n")))
        data |= {"leftward": False, "columns": min(widest, WIDEST_CODE)}
        if widest <= WIDEST_CODE:
            return data
    spans = [span._replace(text=breakable(span.text)) for span in paragraph.spans]
    return {"leftward": reads_leftward(paragraph.text)} | data | {"spans": spans}


def _is_short(*texts: str) -> bool:
    """Tell whether paragraphs take so little of a page that they should not be split."""
    lines = "\n".join(texts).splitlines()
    return sum(len(line) // LINE + 1 for line in lines) <= SHORT


def _subject(subject: Subject) -> Data:
    return {
        "name": _line(subject.name),
        "text": _paragraphs(subject.text),
        "short": _is_short(subject.text),
        "clock": subject.clock,
    }
