"""Cutting a long manuscript into parts, between chapters where that can be done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from math import ceil

from bot.book.manuscript import (
    Block,
    Chapter,
    Character,
    DiceNote,
    Manuscript,
    Passage,
    Scene,
    Section,
    Subject,
)
from rules.core import _

HEAVIEST = 900_000
"""The weight of a part, which is what decides the typesetter's time and memory."""
_BLOCK_WEIGHT = 200
"""A block weighs this much, and one more for each byte of its text, as other scripts are slower."""
_MARK_WEIGHTS = {"\n": 60} | dict.fromkeys("*_~`\"'", 12)
"""What a new line, a change of style or a quotation mark weighs besides."""
_PICTURE_WEIGHT = 25_000


@dataclass(frozen=True)
class Leaf:
    """The least that can be moved to another part, and where it belongs."""

    item: Character | Block | Subject | None
    """None stands for an empty scene or chapter."""
    division: int = 0
    """The index of its chapter or closing section."""
    scene: int = 0
    opens_division: bool = False

    @property
    def pictures(self) -> int:
        if isinstance(self.item, Character):
            return int(bool(self.item.portrait))
        return len(self.item.figures) if isinstance(self.item, Passage) else 0

    @property
    def weight(self) -> int:
        return self.text_weight + self.pictures * _PICTURE_WEIGHT

    @cached_property
    def text_weight(self) -> int:
        if isinstance(self.item, Character):
            text = "\n".join(self.item.sheet)
        else:
            text = self.item.text if self.item else ""
        marks = sum(text.count(mark) * cost for mark, cost in _MARK_WEIGHTS.items())
        return _BLOCK_WEIGHT + len(text.encode(errors="replace")) + marks


def leaves_of(manuscript: Manuscript) -> list[Leaf]:
    leaves = [Leaf(character) for character in manuscript.cast]
    for division, chapter in enumerate(manuscript.chapters):
        for number, scene in enumerate(chapter.scenes or [Scene()]):
            blocks: Sequence[Block | None] = scene.blocks or [None]
            leaves += (
                Leaf(block, division, number, opens_division=number == n == 0)
                for n, block in enumerate(blocks)
            )
    for division, section in enumerate(manuscript.closing):
        leaves += (
            Leaf(subject, division, opens_division=n == 0)
            for n, subject in enumerate(section.subjects)
        )
    return leaves


def parts_needed(leaves: Sequence[Leaf]) -> int:
    return max(1, ceil(sum(leaf.weight for leaf in leaves) / HEAVIEST))


def divide(leaves: Sequence[Leaf], count: int) -> Iterator[Sequence[Leaf]]:
    """Yield up to `count` runs of about the same weight."""
    while count > 1 and len(leaves) > 1:
        cut = _best_cut(leaves, count)
        yield leaves[:cut]
        leaves, count = leaves[cut:], count - 1
    yield leaves


def _best_cut(leaves: Sequence[Leaf], count: int) -> int:
    weights = list(accumulate(leaf.weight for leaf in leaves))
    share = weights[-1] / count

    def harm(cut: int) -> float:
        before, after = leaves[cut - 1], leaves[cut]
        if after.opens_division:
            tear = 0.0
        elif after.scene != before.scene:
            tear = 0.1
        else:
            tear = 0.3 if isinstance(after.item, DiceNote) else 0.2
        return tear + abs(weights[cut - 1] - share) / share

    return min(range(1, len(leaves)), key=harm)


def extract(manuscript: Manuscript, leaves: Sequence[Leaf], *, first: bool) -> Manuscript:
    """Return the manuscript with only these leaves. What opens a book is in its first part."""
    story = [leaf for leaf in leaves if not isinstance(leaf.item, Character | Subject)]
    subjects = [leaf for leaf in leaves if isinstance(leaf.item, Subject)]
    return replace(
        manuscript,
        opening=manuscript.opening if first else "",
        picture=manuscript.picture if first else None,
        invitation=manuscript.invitation if first else "",
        cast=[leaf.item for leaf in leaves if isinstance(leaf.item, Character)],
        chapters=[
            _chapter(manuscript.chapters[run[0].division], run) for run in _by_division(story)
        ],
        closing=[
            _section(manuscript.closing[run[0].division], run) for run in _by_division(subjects)
        ],
    )


def _by_division(leaves: Sequence[Leaf]) -> list[list[Leaf]]:
    return [list(run) for _division, run in groupby(leaves, lambda leaf: leaf.division)]


def _chapter(whole: Chapter, leaves: Sequence[Leaf]) -> Chapter:
    scenes = [
        Scene(whole.scenes[n].title, [leaf.item for leaf in run if isinstance(leaf.item, Block)])
        for n, run in groupby(leaves, lambda leaf: leaf.scene)
        if whole.scenes
    ]
    return Chapter(_title(whole.title, leaves[0]), scenes, whole.subtitle)


def _section(whole: Section, leaves: Sequence[Leaf]) -> Section:
    subjects = [leaf.item for leaf in leaves if isinstance(leaf.item, Subject)]
    return Section(_title(whole.title, leaves[0]), subjects)


def _title(title: str, first: Leaf) -> str:
    return title if first.opens_division or not title else _("{title} (continued)", title=title)
