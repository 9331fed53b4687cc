"""One volume as the design reads it: data for JSON, so that no text is ever taken for code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.book.manuscript import (
    Block,
    Caption,
    Chapter,
    DiceNote,
    Entry,
    LastWords,
    Manuscript,
    Narration,
    Passage,
)
from bot.markdown import isolated, parse, reads_leftward

Data = dict[str, object]

LINE = 45
"""About how many letters fit on a line."""
SHORT = 14
_KINDS = {Passage: "passage", Narration: "narration", Caption: "caption", LastWords: "last"}
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_PILE_OF_MARKS = re.compile("([\u0300-\u036f]{3})[\u0300-\u036f]+")
# The typesetter can break Thai and its neighbours, Chinese, Japanese and emoji by itself.
_LONG_WORD = re.compile("[^ \n\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7ff\U0001f000-\U0003ffff]{25,}")


@dataclass(frozen=True, slots=True)
class Copy:
    """A volume's manuscript, and the words that the book adds to it."""

    manuscript: Manuscript
    volume_name: str
    contents: str
    cast: str
    played_by: Sequence[str]
    """A line for each of the cast."""

    def for_typst(self) -> Data:
        book = self.manuscript
        language, _, region = book.language.partition("_")
        return {
            "title": _line(book.title or book.game),
            "metadata": {
                "title": " · ".join(filter(None, [book.title or book.game, self.volume_name])),
                "authors": book.authors,
            },
            "game": _line(book.game),
            "byline": _line(book.byline),
            "dates": _line(book.dates),
            "volume": self.volume_name,
            "language": language,
            "region": region or None,
            "colour": f"#{book.look.colour:06x}",
            "ornament": book.look.ornament,
            "treatment": book.look.treatment,
            "headings": {"contents": self.contents, "cast": self.cast},
            "opening": paragraphs(book.opening),
            "cast": [
                {
                    "name": _line(character.name),
                    "player": character.player and _line(played_by),
                    "sheet": paragraphs("\n\n".join(character.sheet)),
                    "short": _is_short(*character.sheet),
                }
                for character, played_by in zip(book.cast, self.played_by, strict=True)
            ],
            "picture": book.picture and {"alt": book.picture.alt, "png": list(book.picture.png)},
            "chapters": list(map(_chapter, book.chapters)),
            "closing": [
                {"title": _line(section.title), "entries": list(map(_entry, section.entries))}
                for section in book.closing
            ],
            "invitation": paragraphs(book.invitation),
        }


def paragraphs(typed: str) -> list[Data]:
    return [
        each._asdict()
        | {
            "leftward": reads_leftward(each.text),
            "spans": [span._replace(text=breakable(span.text)) for span in each.spans],
        }
        for each in parse(typed)
    ]


def breakable(text: str) -> str:
    """Keep text on its page: let an endless word break, and stop a tower of accents."""
    text = _PILE_OF_MARKS.sub(r"\1", _CONTROL.sub("", text))
    return _LONG_WORD.sub(lambda found: _with_breaks(found[0]), text)


def _with_breaks(word: str) -> str:
    if len(word) <= 40 and word[1:].islower() and len(set(word)) > 10:
        return word  # a real one, such as German has, is better hyphenated
    return re.sub(r"(.{6})(?=\w|.{7})", "\\1\u200b", word)


def _line(text: str) -> str:
    return breakable(" ".join(text.split()))


def _chapter(chapter: Chapter) -> Data:
    return {
        "title": _line(chapter.title),
        "subtitle": _line(chapter.subtitle),
        "scenes": [
            {"title": _line(scene.title), "blocks": list(_blocks(scene.blocks))}
            for scene in chapter.scenes
            if scene.title or scene.blocks
        ],
    }


def _blocks(blocks: Sequence[Block]) -> Iterator[Data]:
    runs = [list(run) for _kind, run in groupby(blocks, type)]
    for before, run in zip([[], *runs], runs, strict=False):
        if isinstance(run[0], DiceNote):
            notes = [each for note in run for each in paragraphs(note.text)]
            yield {"kind": "dice", "text": notes}
            continue
        kind = _KINDS[type(run[0])]
        if kind == "narration" and before and isinstance(before[0], Caption):
            kind = "passage"  # what a caption introduces is text to read, such as a fate
        speaker = ""
        for block in run:
            name = block.speaker if isinstance(block, Passage) else ""
            if text := paragraphs(block.text):
                # Someone who goes on speaking is not named again.
                yield {
                    "kind": kind,
                    "speaker": "" if name == speaker else isolated(_line(name)),
                    "text": text,
                }
                speaker = name


def _is_short(*texts: str) -> bool:
    """Tell whether paragraphs take so little of a page that they should not be split."""
    lines = "\n".join(texts).splitlines()
    return sum(len(line) // LINE + 1 for line in lines) <= SHORT


def _entry(entry: Entry) -> Data:
    return {
        "name": _line(entry.name),
        "text": paragraphs(entry.text),
        "short": _is_short(entry.text),
        "clock": entry.clock,
    }
