"""The journal put in reading order: chapters, their scenes, and each scene's beats."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from operator import itemgetter
from sys import getsizeof
from typing import NamedTuple

from bot.db.journal import JournalRow
from bot.db.sizes import MB
from bot.table import AnyTable, read_lines
from bot.text import unescape
from rules.core import Line, Person
from rules.core.passages import speaker_and_words
from rules.core.story import Style

MOST_MEMORY = 30 * MB
BYTES_A_BEAT = 250
"""What it takes to hold one in its place, besides its words."""
BETWEEN_EVENINGS = 4 * 3_600_000
"""In milliseconds."""


class Beat(NamedTuple):
    """One line of the story, in words."""

    style: Style
    text: str
    """Markdown of ours; but for a passage, as it was typed."""
    speaker: str = ""
    undone: bool = False
    author: Person | None = None
    """Of a passage."""


@dataclass(slots=True)
class Scene:
    """What was played in one place, without a break."""

    title: str = ""
    beats: list[Beat] = field(default_factory=list)
    place: int = 0
    """A thread or a linked channel; zero for the table's own."""
    latest: int = 0
    """How far into the story it was last played, since scenes run side by side."""


@dataclass(slots=True)
class Chapter:
    """An evening or an act. What comes before the first has no title."""

    title: str = ""
    at: int = 0
    scenes: list[Scene] = field(default_factory=list)
    until: int = 0


class _Setting(NamedTuple):
    at: int
    place: int
    """A thread or a linked channel; zero for the table's own."""
    freely_told: bool = False
    """It is neither a move, nor told of one."""


Order = tuple[int, int, float, float]
_Placed = tuple[Order, Beat, _Setting]


class Outline:
    """Takes the journal a page at a time. A story too long for one is told in several."""

    def __init__(self, table: AnyTable) -> None:
        self._table = table
        self._placed: list[_Placed] = []
        self._after_card: dict[int, tuple[Order, _Setting]] = {}
        self._told_early: dict[int, list[int]] = {}
        self._names: dict[int, str] = {}
        self._latest = 0
        self._memory = 0

    def add(self, page: list[JournalRow]) -> list[JournalRow]:
        """Take entries, and return those that there is no room for."""
        for taken, entry in enumerate(page):
            if self._memory > MOST_MEMORY:
                return page[taken:]
            if entry.place:
                self._names[entry.channel] = entry.place
            for order, beat, setting in self._place(entry):
                self._placed.append((order, beat, setting))
                self._memory += BYTES_A_BEAT + getsizeof(beat.text)
                if beat.speaker or beat.style == "scene":
                    self._memory += getsizeof(beat.speaker or entry.place)
        return []

    def chapters(self) -> list[Chapter]:
        """Arrange the story. In a chapter, each thread's scene is kept together under its name."""
        chapters = [Chapter(at=self._placed[0][2].at if self._placed else 0)]
        playing: dict[int, Scene] = {}
        story = _headed(sorted(self._placed, key=itemgetter(0)))
        for number, (_order, beat, (at, place, _free)) in enumerate(story):
            if beat.style == "heading" and not beat.undone:
                chapters.append(Chapter(bare(beat.text), at))
                playing.clear()
                continue
            chapters[-1].until = max(chapters[-1].until, at)
            scenes, scene = chapters[-1].scenes, playing.get(place)
            titled = beat.style == "scene"
            if titled or not scene or not (scene.title or scene is scenes[-1]):
                title = [self._names[place] if place else "", bare(beat.text) if titled else ""]
                scene = playing[place] = Scene(": ".join(filter(None, title)), place=place)
                scenes.append(scene)
            if not (beat.undone or beat.style == "aside"):
                scene.latest = number
            if not titled:
                scene.beats.append(beat)
        return [chapter for chapter in chapters if chapter.title or chapter.scenes]

    def _place(self, entry: JournalRow) -> Iterator[_Placed]:
        """Place a move as it was made, a message where it was said, and a telling by its card."""
        lines = read_lines(entry.lines)
        beats = [_beat(self._table, line, entry) for line in lines]
        setting = _Setting(entry.at, entry.channel if entry.place else 0)
        if entry.kind == "story":
            said: Order = (entry.message, entry.move, 0, 0)
            free = setting._replace(freely_told=True)
            order, beside = self._after_card.get(entry.card, (said, free))
            if entry.card and beside is free:
                self._told_early.setdefault(entry.card, []).append(len(self._placed))
            yield from (((*order[:3], entry.move), beat, beside) for beat in beats)
            return
        latest = self._latest = max(self._latest, entry.message)
        yield from (((latest, entry.move, n, inf), beat, setting) for n, beat in enumerate(beats))
        if entry.card:
            # The move that ends a scene may go on to open the next chapter.
            end = next((n for n, line in enumerate(lines) if n and line.style == "heading"), inf)
            self._after_card[entry.card] = (latest, entry.move, end, 0), setting
            for index in self._told_early.pop(entry.card, ()):
                order, beat, _setting = self._placed[index]
                self._placed[index] = (latest, entry.move, end, order[-1]), beat, setting


def _headed(story: list[_Placed]) -> list[_Placed]:
    """Move each heading up to the words that opened its chapter, before its first move."""
    start = 0
    for index, (_order, beat, setting) in enumerate(story):
        if setting.freely_told:
            continue
        if beat.style == "heading" and not beat.undone and start < index:
            opening = _opening(story, range(start, index))
            story[opening : index + 1] = story[index], *story[opening:index]
        start = index + 1
    return story


def _opening(story: list[_Placed], told: range) -> int:
    """Find where the words before a heading turn to its chapter: a long pause, or a new scene."""
    pauses = {n: story[n][2].at - story[n - 1][2].at for n in (*told, told.stop) if n}
    longest = max(pauses, key=pauses.__getitem__)
    if pauses[longest] >= BETWEEN_EVENINGS:
        return longest
    return max((n for n in told if story[n][1].style == "scene"), default=told.stop)


def bare(markdown: str) -> str:
    """Take our own Markdown off a heading."""
    return unescape(markdown.replace("**", ""))


def _beat(table: AnyTable, line: Line, entry: JournalRow) -> Beat:
    if line.style == "passage":
        speaker, words = speaker_and_words(line, table.roster)
        return Beat("passage", words, speaker, author=entry.author)
    return Beat(line.role, table.sentence(line.phrases), undone=bool(entry.undone))
