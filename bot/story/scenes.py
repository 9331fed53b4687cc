"""A timeline divided into chapters and scenes, so that scenes played side by side stay apart."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.story.entries import HOME, Chapter, Scene, StoryEntry

LONGEST_PAUSE = 4 * 86_400_000
MOST_ELSEWHERE = 20
"""A thread's scene is over once play has gone on without it for so long, or so many entries."""


class Placed(NamedTuple):
    """An entry in its scene."""

    scene: Scene
    entry: StoryEntry


class _Moment(NamedTuple):
    told: int
    """How many entries had been told."""
    at: int


def arrange(
    timeline: Sequence[StoryEntry], places: Mapping[int, str], out_of_character: Container[int]
) -> list[Placed]:
    """Return the entries in reading order. The game's own headings become their chapters."""
    story: list[Placed] = []
    for chapter, entries in _chapters(timeline, out_of_character):
        placed = _Scenes(chapter, places, out_of_character).place(entries)
        story += sorted(placed, key=lambda each: each.scene.number)
    return story


def _chapters(
    timeline: Sequence[StoryEntry], out_of_character: Container[int]
) -> Iterator[tuple[Chapter, list[StoryEntry]]]:
    chapter, entries = Chapter(), list[StoryEntry]()
    for entry in timeline:
        # A game's heading stays when the rest of its move is left out.
        if entry.kind == "chapter" and (entry.is_told or not entry.is_typed):
            yield chapter, entries
            typed = entry.number if entry.is_typed else 0
            chapter, entries = Chapter(entry.title, entry.position, typed), [entry] if typed else []
        elif not (_is_chatter(entry) and entry.place in out_of_character):
            entries.append(entry)
    yield chapter, entries


def _is_chatter(entry: StoryEntry) -> bool:
    """Tell whether an entry goes with its thread, as a game's move does not."""
    is_words = entry.is_typed and entry.kind != "chapter"
    return (is_words or entry.is_only_dice) and not entry.follows


class _Scenes:
    """The scenes of one chapter."""

    def __init__(
        self, chapter: Chapter, places: Mapping[int, str], out_of_character: Container[int]
    ) -> None:
        self._chapter = chapter
        self._places = places
        self._out_of_character = out_of_character
        self._newest = Scene(chapter, 0)
        self._scene_in = {HOME: self._newest}
        self._now = _Moment(0, 0)
        self._last_played: dict[int, _Moment] = {}

    def place(self, entries: Sequence[StoryEntry]) -> Iterator[Placed]:
        told = (entry for entry in entries if entry.is_told and not entry.row.position)
        played_in = {HOME, *(entry.place for entry in told if not entry.is_only_dice)}
        scene = self._newest
        for entry in entries:
            if entry.is_only_dice and not entry.follows and entry.place not in played_in:
                entry.kind = "aside"  # plain rolls alone make no scene
            follows = entry.follows or entry.place in self._out_of_character
            if not (follows or entry.kind == "chapter"):
                last_there = self._scene_in.get(entry.place, scene)
                scene = self._play(entry) if entry.is_told else last_there
            yield Placed(scene, entry)

    def _play(self, entry: StoryEntry) -> Scene:
        place = entry.place
        scene = self._scene_in.get(place)
        if not scene or entry.kind == "scene" or self._is_over(scene):
            title = ": ".join(filter(None, [self._places.get(place), entry.title]))
            scene = Scene(self._chapter, self._newest.number + 1, title, place)
            self._newest = self._scene_in[place] = scene
        self._now = self._last_played[place] = _Moment(self._now.told + 1, entry.row.at)
        return scene

    def _is_over(self, scene: Scene) -> bool:
        if scene.place == HOME:  # where the threads' scenes begin, and come together again
            return scene is not self._newest
        then = self._last_played[scene.place]
        return self._now.at - then.at > LONGEST_PAUSE or self._now.told - then.told > MOST_ELSEWHERE
