"""The recap: a table's cast and its whole story, undone rolls and all, as a Markdown file."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence

from bot.book.manuscript import Section
from bot.db.sizes import MB
from bot.prose import in_file
from bot.story.credits import cast_of, credits_of
from bot.story.story import Beat, Story, Worded
from bot.table import AnyTable
from bot.text import Md, labelled, md, slug
from rules.core import _, listed

LARGEST_PART = 5 * MB


async def write(story: Story, closing: Sequence[Section]) -> AsyncIterator[bytes]:
    """Yield a recap in parts that are fit to upload."""
    part = bytearray()
    async for text in _texts(story, closing):
        words = text.encode()
        if len(part) + len(words) > LARGEST_PART:
            yield bytes(part)
            part.clear()
        part += words
    yield bytes(part)


def file_name(table: AnyTable) -> str:
    return slug(table.title) or table.game.key


async def _texts(story: Story, closing: Sequence[Section]) -> AsyncIterator[str]:
    entries = [each for each in story.entries if not each.entry.row.left_out]
    yield await _front(story)
    if not entries:
        yield md("\n{}\n", _("Nothing has happened yet."))
    before = None
    async for page in story.pages(entries):
        for text in await asyncio.to_thread(list, _page(page, before)):
            yield text
        before = page[-1] if page else before
    for text in await asyncio.to_thread(list, _closing(closing)):
        yield text


async def _front(story: Story) -> str:
    table, game = story.table, story.table.game
    gm = table.player_name(table.roster.gm)
    byline = _(
        "A game of {game}. {role}: {gm}.", game=table.about.title, role=game.gm_heading(), gm=gm
    )
    texts = [md("# {}\n\n*{}*\n", table.title, byline)]
    texts += [md("\n{}\n", table.sentence(line.phrases)) for line in game.opening()]
    if cast := cast_of(table, await credits_of(story), game.portraits(), ""):
        texts.append(md("\n## {}\n\n", _("Cast")))
    for name, players, portrait in cast:
        who = table.sentence([name])
        who = md("{} ({})", who, listed(players)) if players else who
        texts.append(md("- {}\n", labelled(who, portrait)))
    return "".join([*texts, md("\n## {}\n", _("The story"))])


def _page(page: Sequence[Worded], before: Worded | None) -> Iterator[str]:
    for told in page:
        scene, listing = told.scene, False
        opens_chapter = not before or before.scene.chapter is not scene.chapter
        if opens_chapter and scene.chapter.title:
            yield md("\n### {}\n", scene.chapter.title)
        if before and before.scene is scene:
            listing = before.beats[-1].style == "detail"
        elif scene.title:
            yield md("\n#### {}\n", scene.title)
        elif not opens_chapter:
            yield "\n---\n"
        for beat in () if told.entry.is_title else told.beats:
            yield _beat(beat, undone=bool(told.entry.row.undone), listing=listing)
            listing = beat.style == "detail"
        before = told


def _closing(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        yield md("\n## {}\n\n", section.title)
        for subject in section.subjects:
            name = md("**{}**", subject.name)
            if subject.clock:
                name = md("{} ({}/{})", name, *subject.clock)
            yield md("- {}\n", Md(labelled(name, subject.text).replace("\n", "\n  ")))


def _beat(beat: Beat, *, undone: bool, listing: bool) -> Md:
    if beat.style == "passage":
        return md("\n> {}\n", Md(in_file(beat.in_words, beat.speaker).replace("\n", "\n> ")))
    text = Md(beat.text)
    if undone:
        text = md("~~{}~~ *{}*", text, _("(undone)"))
    if beat.style == "detail":
        return md("- {}\n" if listing else "\n- {}\n", text)
    return md("\n{}\n", text)
