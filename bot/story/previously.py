"""The last evening or scenes on one phone screen: the story's words, then what is still open."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from bot.cards import Card
from bot.prose import BREAK, excerpt
from bot.story.scenes import Placed
from bot.story.story import Beat, Story, Worded, bare
from bot.story.timeline import EPILOGUE
from bot.table import AnyTable
from bot.text import Md, clip, lines, md, small, with_spoilers
from rules.core import _, joined, listed
from rules.core.text import and_more

BEATS_SHOWN = 4
MOVES_READ = 40
"""Enough to find that many that tell something besides dice."""
ROOM = 720
OPEN_SHOWN = 4
LONGEST_OPEN = 80


async def card(story: Story, also_open: Sequence[str], place: int | None) -> Card:
    """Retell the latest play; or that of a `place`, such as a thread, if it has had some."""
    table, told = story.table, _chosen(await story.read(_latest(story, place)))
    still_open = [*filter(None, (_waiting(table, card) for card in table.waiting())), *also_open]
    items = [md("- {}", clip(each, LONGEST_OPEN)) for each in still_open[:OPEN_SHOWN]]
    more = small(and_more(len(still_open[OPEN_SHOWN:])))
    return Card(
        _("📖 Previously, in {title}", title=table.title),
        [
            *(_retold(told) if told else [md(_("Nothing has happened yet."))]),
            lines(md("**{}**", _("Still open")), *items, more) if items else "",
        ],
    )


def _latest(story: Story, place: int | None) -> list[Placed]:
    """Return the newest passages and moves of the last chapter that has any, in reading order."""
    told = [each for each in story.told() if not (each.entry.is_title or each.entry.kind == "roll")]
    if not story.table.ended:  # The epilogue of a game that was resumed is not where it has got to.
        told = [each for each in told if each.entry.position < EPILOGUE]
    telling = [each for each in told if each.entry.kind != "note"]
    if here := [each for each in telling if each.scene.place == place]:
        told, telling = [each for each in told if each.scene.place == place], here
    if not telling:
        return []
    told = [each for each in told if each.scene.chapter is telling[-1].scene.chapter]
    in_time = sorted((each.entry for each in told), key=attrgetter("position"))
    passages = [entry for entry in in_time if entry.kind == "passage"]
    moves = [entry for entry in in_time if entry.kind != "passage"]
    newest = {*passages[-BEATS_SHOWN:], *moves[-MOVES_READ:]}
    return [each for each in told if each.entry in newest]


def _chosen(latest: Sequence[Worded]) -> list[Worded]:
    """Pick the passages, and fill up with the newest narration. Each has one beat."""
    told = list(_single_beats(latest))
    in_time = sorted(range(len(told)), key=lambda index: told[index].entry.position)
    passages = [index for index in in_time if told[index].entry.kind == "passage"]
    narrated = [index for index in in_time if told[index].entry.kind != "passage"]
    # However much has been written, what has happened since is not left out.
    since = bool(narrated) and in_time[-1] == narrated[-1]
    chosen = passages[since - BEATS_SHOWN :]
    if room := BEATS_SHOWN - len(chosen):
        chosen += narrated[-room:]
    return [told[index] for index in sorted(chosen)]


def _single_beats(latest: Iterable[Worded]) -> Iterator[Worded]:
    """Leave out the dice. A caption says little alone, so it takes the next line."""
    caption = ""
    for told in latest:
        for beat in told.beats:
            if beat.style == "caption":
                caption = beat.text + (" " if beat.text.endswith((".", ":")) else " · ")
            elif beat.style == "passage":
                caption = ""  # a question, which its answer needs the room of
                yield told._replace(beats=[beat])
            elif beat.style != "aside" and (caption or beat.style != "detail"):
                yield told._replace(beats=[beat._replace(text=caption + beat.text)])
                caption = ""


def _retold(told: Sequence[Worded]) -> Iterator[Md]:
    """Word the beats, each scene's under its name, or after a break if it has none."""
    room = ROOM // len(told)
    for scene, run in groupby(told, attrgetter("scene")):
        names = (
            [scene.chapter.title, scene.title] if scene is told[0].scene else [scene.title or BREAK]
        )
        heading = small(clip(joined(names, " · "), LONGEST_OPEN))
        first, *rest = (one_line(each.beats[0], room) for each in run)
        yield from (lines(heading, first), *rest)


def one_line(beat: Beat, room: int) -> Md:
    typed = beat.in_words if beat.style == "passage" else with_spoilers(bare(beat.text))
    return excerpt(typed, room, beat.speaker)


def _waiting(table: AnyTable, number: int) -> str:
    if not (card := table.card(number)):
        return ""
    what = bare(md("{}", card.title))
    if not card.waits_for:
        return what
    who = listed([table.name(seat) for seat in card.waits_for])
    return _("{what} (waiting for {who})", what=clip(what, LONGEST_OPEN // 2), who=who)
