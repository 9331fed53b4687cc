from dataclasses import replace

import pytest

from bot.book.manuscript import Chapter, DiceNote, Narration, Passage, Scene
from bot.book.parts import divide, extract, leaves_of
from tests.bot.book.samples import STORY


def parts(manuscript, count):
    runs = divide(leaves_of(manuscript), count)
    return [extract(manuscript, run, first=n == 0) for n, run in enumerate(runs)]


def blocks(*books):
    return [b for book in books for c in book.chapters for scene in c.scenes for b in scene.blocks]


def campaign(*lengths):
    chapters = [
        Chapter(f"Evening {n}", [Scene("", [Passage("Ann", f"{n}.{i}") for i in range(length)])])
        for n, length in enumerate(lengths, 1)
    ]
    return replace(STORY, chapters=chapters)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 50])
def test_the_parts_hold_everything_once_and_in_order(count):
    books = parts(STORY, count)
    assert blocks(*books) == blocks(STORY)
    assert [each for book in books for each in book.cast] == STORY.cast
    assert [book.opening for book in books if book.opening] == [books[0].opening]
    subjects = [subject for book in books for each in book.closing for subject in each.subjects]
    assert subjects == [subject for each in STORY.closing for subject in each.subjects]


def test_parts_part_between_chapters_when_that_is_nearly_even():
    books = parts(campaign(45, 30, 25), 2)
    assert [[each.title for each in book.chapters] for book in books] == [
        ["Evening 1"],
        ["Evening 2", "Evening 3"],
    ]


def test_one_long_chapter_is_continued_and_its_dice_stay_with_their_line():
    story = replace(
        STORY, chapters=[Chapter("Act", [Scene("", [Narration("a"), DiceNote("1")] * 51)])]
    )
    books = parts(story, 2)
    assert [book.chapters[0].title for book in books] == ["Act", "Act (continued)"]
    assert blocks(books[1])[0] == Narration("a")
