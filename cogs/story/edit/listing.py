"""The panel's list of entries: a chapter or the results of a search, a page at a time."""

import asyncio
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from bot import paging
from bot.cards import MOST_OPTIONS, Button, Card, Menu, Option
from bot.engine.move import Move
from bot.prose import BREAK, unmarked
from bot.story.book import date
from bot.story.entries import Chapter
from bot.story.previously import one_line
from bot.story.scenes import Placed
from bot.story.story import Story, Worded, bare
from bot.text import Md, clip, join, lines, md, small, without_spoilers
from cogs.story.base import may_edit
from cogs.story.edit import controls
from cogs.story.edit.controls import View
from rules.core import _, fold, ngettext
from rules.core.table import may_overrule

ON_A_PAGE = 10
ROOM = 90
LONGEST_NAME = 40


def listed(now: Move[Any], story: Story) -> list[Placed]:
    """Return the entries that someone is shown. What is left out is only for who can restore it."""
    entries = (each for each in story.entries if each.entry.number)
    return [
        each
        for each in entries
        if each.entry.is_told or (not each.entry.is_bookkeeping and may_edit(now, each.entry.row))
    ]


def find(entries: Sequence[Placed], number: int) -> Placed | None:
    return next((each for each in entries if each.entry.number == number), None)


def chapters_of(entries: Sequence[Placed]) -> dict[Chapter, list[Placed]]:
    return {chapter: list(run) for chapter, run in groupby(entries, attrgetter("scene.chapter"))}


async def card(now: Move[Any], story: Story, number: int, view: View, news: str = "") -> Card:
    """Draw the page that has an entry; failing that, a search's first or the story's last."""
    everything = listed(now, story)
    chapters = chapters_of(everything)
    at = find(everything, number) or (everything[-1] if everything else None)
    if view.is_search:
        entries = await _search(now, story, everything, view)
    else:
        entries = chapters[at.scene.chapter] if at else []
    pages = paging.pages(entries, ON_A_PAGE)
    index = next((n for n, page in enumerate(pages) if at in page), 0)
    if view.is_search and not number:
        index = 0
    page = await story.read(pages[index]) if pages else []
    cursor = page[0].entry.number if page else 0

    where = story.name_of(at.scene.chapter) if at else ""
    if view.is_search:
        where = ngettext("{n} entry found", "{n} entries found", len(entries))
    count = _("page {page} of {pages}", page=index + 1, pages=len(pages)) if pages[1:] else ""
    menus = [_picks(page, view, is_first=not (index or view.is_search))] if page else []
    if pages[2:]:
        menus.append(_pages(story, pages, index, view))
    if at and len(chapters) > 1 and not view.is_search:
        menus.append(_chapters(story, chapters, at.scene.chapter, view))
    turning = _turning(
        entries if view.is_search else everything, pages[index] if pages else [], view
    )
    return Card(
        _("Move it after which entry?") if view.moving else f"✏️ {now.table.title}",
        [
            small(join(" · ", [where, count])),
            *_paragraphs(story, page, with_chapters=view.is_search),
            "" if page or view.is_search else _("Nothing has happened yet."),
        ],
        news,
        controls=[*menus, turning, _tools(now, cursor, view)],
    )


async def _search(
    now: Move[Any], story: Story, entries: Sequence[Placed], view: View
) -> list[Placed]:
    if view.only == "mine":
        entries = [each for each in entries if each.entry.row.author == now.turn.person]
    elif view.only == "out":
        entries = [each for each in entries if each.entry.row.left_out]
    if not (wanted := [fold(word) for word in view.words.split()]):
        return list(entries)

    def matching(page: Sequence[Worded]) -> list[Placed]:
        texts = (fold(" ".join(b.speaker + b.text for b in told.beats)) for told in page)
        hits = (
            told for told, text in zip(page, texts, strict=True) if all(w in text for w in wanted)
        )
        return [Placed(told.scene, told.entry) for told in hits]

    return [
        hit
        async for page in story.pages(entries)
        for hit in await asyncio.to_thread(matching, page)
    ]


def _paragraphs(story: Story, page: Sequence[Worded], *, with_chapters: bool) -> list[Md]:
    paragraphs = []
    for number, told in enumerate(page, 1):
        scene, heading = told.scene, ""
        if number == 1 or page[number - 2].scene is not scene:
            chapter = story.name_of(scene.chapter) if with_chapters else ""
            name = join(" · ", [chapter, "" if told.entry.kind == "scene" else scene.title])
            is_break = number > 1 and not told.entry.is_title
            heading = md("__{}__", name) if name else small(BREAK if is_break else "")
        words = _summary(told)
        if told.entry.row.left_out:
            words = md("🚫 *{}* · {}", _("Left out"), words)
        paragraphs.append(lines(heading, md("`{}` {}", number, words)))
    return paragraphs


def _summary(told: Worded) -> Md:
    if told.entry.is_title:
        return md("**{}**", _plain(told))
    beat = told.headline._replace(speaker=clip(told.headline.speaker, LONGEST_NAME))
    return md("🎲 {}" if told.entry.kind in ("outcome", "roll") else "{}", one_line(beat, ROOM))


def _plain(told: Worded) -> str:
    if told.entry.kind == "chapter":
        return _("Chapter: {title}", title=told.entry.title)
    if told.entry.kind == "scene":
        return _("Scene: {title}", title=told.entry.title)
    beat = told.headline
    return unmarked(beat.in_words) if beat.style == "passage" else bare(without_spoilers(beat.text))


def _picks(page: Sequence[Worded], view: View, *, is_first: bool) -> Menu:
    options = {
        told.entry.number: Option(
            f"{number}. {clip(_plain(told), ROOM)}",
            str(told.entry.number),
            told.headline.speaker,
        )
        for number, told in enumerate(page, 1)
        if told.entry.number != view.moving
    }
    if not view.moving:
        return controls.OPEN.menu(_("Pick an entry to edit"), [*options.values()], str(view))
    start = Option(_("The start of this chapter"), str(-page[0].entry.number))
    choices = [start, *options.values()] if is_first or not options else [*options.values()]
    return controls.PUT_AFTER.menu(_("Put it after…"), choices, str(view))


def _pages(story: Story, pages: Sequence[Sequence[Placed]], current: int, view: View) -> Menu:
    options = []
    for index in _spread(len(pages), current):
        scene, entry = pages[index][0]
        day = date(story, entry.row.at) if entry.row.at else ""
        hint = " · ".join(filter(None, [day, scene.title]))
        options.append(Option(_("Page {page}", page=index + 1), str(entry.number), hint))
    return controls.GO_TO_PAGE.menu(_("Go to a page"), options, str(view))


def _chapters(
    story: Story, chapters: dict[Chapter, list[Placed]], current: Chapter, view: View
) -> Menu:
    order = list(chapters)
    options = [
        chapter_option(story, chapters[order[index]])
        for index in _spread(len(order), order.index(current))
    ]
    return controls.GO_TO_CHAPTER.menu(_("Go to a chapter"), options, str(view))


def chapter_option(story: Story, entries: Sequence[Placed]) -> Option:
    count = ngettext("{n} entry", "{n} entries", len(entries))
    return Option(story.name_of(entries[0].scene.chapter), str(entries[0].entry.number), count)


def _spread(count: int, current: int) -> list[int]:
    """Pick a menu's worth of many: those near the current one, and the rest at even steps."""
    if count <= MOST_OPTIONS:
        return list(range(count))
    near = range(max(current - 5, 0), min(current + 6, count))
    steps = MOST_OPTIONS - len(near) - 1
    return sorted({*near, *(step * (count - 1) // steps for step in range(steps + 1))})


def _turning(entries: Sequence[Placed], page: Sequence[Placed], view: View) -> list[Button]:
    """Lead to the entries on either side of a page, which may be in other chapters."""
    if not page:
        return []
    start = entries.index(page[0])
    sides = [
        (_("Earlier"), "⬅️", entries[max(start - 1, 0) : start]),
        (_("Later"), "➡️", entries[start + len(page) :][:1]),
    ]
    return [
        controls.LIST.button(label, each.entry.number, str(view), emoji=emoji)
        for label, emoji, side in sides
        for each in side
    ]


def _tools(now: Move[Any], cursor: int, view: View) -> list[Button]:
    tools = [controls.SEARCH.button(_("Search"), cursor, str(view), emoji="🔎")]
    if view.is_search:
        tools.append(controls.LIST.button(_("Show all"), cursor, str(View(view.moving))))
    if view.moving:
        return [*tools, controls.LIST.button(_("Cancel"), view.moving, str(View()))]
    if not view.is_search and not may_overrule(now.game, now.turn):
        tools.append(controls.LIST.button(_("Only mine"), 0, str(View(only="mine"))))
    elif not view.is_search and cursor:
        tools.append(controls.NAME_CHAPTER.button(_("Name this chapter"), cursor, str(view)))
    return [*tools, controls.WHOLE.button(_("The whole story"), emoji="📖")]
