"""The recap: a table's cast and its whole story, undone rolls and all, as a Markdown file."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.book.manuscript import Section
from bot.db.sizes import MB
from bot.prose import in_file
from bot.story.outline import Beat, Chapter
from bot.table import AnyTable
from bot.text import Md, labelled, md, slug
from rules.core import _

LARGEST_PART = 5 * MB


def write(
    table: AnyTable, chapters: Sequence[Chapter], closing: Sequence[Section], *, first: bool
) -> Iterator[bytes]:
    """Yield a recap, or one that is not `first` and so carries on, in parts fit to upload."""
    front = _front(table, chapters) if first else ()
    part = bytearray()
    for text in chain(front, _story(chapters), _closing(closing)):
        words = text.encode()
        if len(part) + len(words) > LARGEST_PART:
            yield bytes(part)
            part.clear()
        part += words
    yield bytes(part)


def file_name(table: AnyTable) -> str:
    return slug(table.title) or table.game.key


def _front(table: AnyTable, chapters: Sequence[Chapter]) -> Iterator[str]:
    game = table.game
    gm = table.player_name(table.roster.gm)
    byline = _(
        "A game of {game}. {role}: {gm}.", game=table.about.title, role=game.gm_heading(), gm=gm
    )
    yield md("# {}\n\n*{}*\n", table.title, byline)
    for line in game.opening():
        yield md("\n{}\n", table.sentence(line.phrases))
    if portraits := game.portraits():
        yield md("\n## {}\n\n", _("Cast"))
    for name, portrait in portraits:
        who = table.sentence([name])
        if name.character:
            who = md("{} ({})", who, table.name_of(table.roster.person_named(name)))
        yield md("- {}\n", labelled(who, portrait))
    yield md("\n## {}\n", _("The story"))
    if not chapters:
        yield md("\n{}\n", _("Nothing has happened yet."))


def _story(chapters: Sequence[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        if chapter.title:
            yield md("\n### {}\n", chapter.title)
        for number, scene in enumerate(chapter.scenes):
            if scene.title or number:
                yield md("\n#### {}\n", scene.title) if scene.title else "\n---\n"
            listing = False
            for beat in scene.beats:
                yield _beat(beat, listing=listing)
                listing = beat.style == "detail"


def _closing(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        yield md("\n## {}\n\n", section.title)
        for entry in section.entries:
            name = md("**{}**", entry.name)
            if entry.clock:
                name = md("{} ({}/{})", name, *entry.clock)
            yield md("- {}\n", Md(labelled(name, entry.text).replace("\n", "\n  ")))


def _beat(beat: Beat, *, listing: bool) -> Md:
    if beat.style == "passage":
        return md("\n> {}\n", Md(in_file(beat.text, beat.speaker).replace("\n", "\n> ")))
    text = Md(beat.text)
    if beat.undone:
        text = md("~~{}~~ *{}*", text, _("(undone)"))
    if beat.style == "detail":
        return md("- {}\n" if listing else "\n- {}\n", text)
    return md("\n{}\n", text)
