"""The last evening or scenes on one phone screen: the story's words, then what is still open."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bot.cards import Card
from bot.prose import excerpt
from bot.story.outline import Beat, Chapter, bare
from bot.table import AnyTable
from bot.text import Md, clip, lines, md, small
from rules.core import _, listed, ngettext

BEATS_SHOWN = 4
ROOM = 720
OPEN_SHOWN = 4
LONGEST_OPEN = 80


class _Told(NamedTuple):
    scene: str
    beat: Beat


def card(
    table: AnyTable, chapters: Sequence[Chapter], also_open: Sequence[str], place: int | None
) -> Card:
    chapter, told = _latest(chapters, place)
    still_open = [*filter(None, (_waiting(table, card) for card in table.waiting())), *also_open]
    items = [md("- {}", clip(each, LONGEST_OPEN)) for each in still_open[:OPEN_SHOWN]]
    if more := len(still_open[OPEN_SHOWN:]):
        items.append(small(ngettext("And {n} more.", "And {n} more.", more)))
    return Card(
        _("📖 Previously, in {title}", title=table.title),
        [
            *(_story(chapter, told) if told else [md(_("Nothing has happened yet."))]),
            lines(md("**{}**", _("Still open")), *items) if items else "",
        ],
    )


def _latest(chapters: Sequence[Chapter], place: int | None) -> tuple[str, list[_Told]]:
    """Pick from the last chapter that has a story: its passages, then the newest narration."""
    played_here = any(
        scene.place == place and any(_told(scene.beats))
        for chapter in chapters
        for scene in chapter.scenes
    )
    for chapter in reversed(chapters):
        scenes = [scene for scene in chapter.scenes if scene.place == place or not played_here]
        scenes.sort(key=attrgetter("latest"))
        beats = [_Told(scene.title, beat) for scene in scenes for beat in _told(scene.beats)]
        passages = [each for each in beats if each.beat.style == "passage"]
        narrated = [each for each in beats if each.beat.style != "passage"]
        # However much has been written, what has happened since is not left out.
        since = bool(beats) and beats[-1].beat.style != "passage"
        chosen = passages[since - BEATS_SHOWN :]
        if room := BEATS_SHOWN - len(chosen):
            chosen += narrated[-room:]
        if chosen:
            order = {scene.title: number for number, scene in enumerate(scenes)}
            return chapter.title, sorted(chosen, key=lambda each: order[each.scene])
    return "", []


def _story(chapter: str, told: Sequence[_Told]) -> Iterator[Md]:
    """Word the beats, each scene's under its name."""
    room = ROOM // len(told)
    for scene, run in groupby(told, attrgetter("scene")):
        heading = small(clip(" · ".join(filter(None, [chapter, scene])), LONGEST_OPEN))
        first, *rest = (_beat(each.beat, room) for each in run)
        yield from (lines(heading, first), *rest)
        chapter = ""


def _told(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Leave out dice and bookkeeping. A caption says little alone, so it takes the next line."""
    caption = None
    for beat in beats:
        if beat.undone or beat.style == "aside":
            continue
        if beat.style == "passage":
            yield beat
        elif beat.style == "caption":
            caption = beat
        elif caption:
            gap = " " if caption.text.endswith((".", ":")) else " · "
            yield caption._replace(text=f"{caption.text}{gap}{beat.text}")
            caption = None
        elif beat.style == "paragraph":
            yield beat


def _beat(beat: Beat, room: int) -> Md:
    if beat.style == "passage":
        return excerpt(beat.text, room, beat.speaker)
    return md("{}", _shortened(bare(beat.text), room))


def _shortened(text: str, room: int) -> str:
    """Clip to one line, between words if there is a gap near the end."""
    text = " ".join(text.split())
    if (short := clip(text, room)) == text:
        return text
    words = short.rpartition(" ")[0]
    return f"{words}…" if len(words) > room // 2 else short


def _waiting(table: AnyTable, number: int) -> str:
    if not (card := table.card(number)):
        return ""
    what = bare(md("{}", card.title))
    if not card.waits_for:
        return what
    who = listed([table.name(seat) for seat in card.waits_for])
    return _("{what} (waiting for {who})", what=clip(what, LONGEST_OPEN // 2), who=who)
