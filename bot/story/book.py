"""What goes into a table's book. Undone moves, bookkeeping and secrets stay out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.book import manuscript as book
from bot.story.outline import Beat, Chapter
from bot.table import AnyTable
from bot.text import escape, join, md, plain
from rules.core import Name, _, listed, pgettext

INVITATION = _(
    "So far this book has little but what the dice said. To put your own words in it, press "
    "**[[What happened?]]** on a result, use /story write, or long-press any message at the table "
    "and choose Apps, then Add to story."
)
MONTHS = (
    pgettext("in a date", "January"),
    pgettext("in a date", "February"),
    pgettext("in a date", "March"),
    pgettext("in a date", "April"),
    pgettext("in a date", "May"),
    pgettext("in a date", "June"),
    pgettext("in a date", "July"),
    pgettext("in a date", "August"),
    pgettext("in a date", "September"),
    pgettext("in a date", "October"),
    pgettext("in a date", "November"),
    pgettext("in a date", "December"),
)


def manuscript(
    table: AnyTable, chapters: Sequence[Chapter], closing: Sequence[book.Section]
) -> book.Manuscript:
    cog, game = table.cog, table.game
    cast = [_character(table, name, sheet) for name, sheet in cog.cast_in_book(table)]
    times = sorted(at for chapter in chapters for at in (chapter.at, chapter.until) if at)
    dates = list(dict.fromkeys(map(_date, times)))
    picture = cog.picture(table)
    alt = _("The table: who is tied to whom, and the dice that each holds.")
    return book.Manuscript(
        title=table.title,
        game=table.about.title,
        byline=_("Told by {players}", players=listed(_tellers(table, chapters))),
        authors=_tellers(table, chapters),
        dates=" – ".join(dates[:1] + dates[1:][-1:]),
        language=table.language,
        look=table.about.look,
        opening=join("\n\n", [table.sentence(line.phrases) for line in game.opening()]),
        cast=cast,
        picture=book.Plate(picture.draw(), alt) if picture else None,
        chapters=_closed(
            list(_chapters(chapters, dated=bool(dates[1:] and chapters[1:]))), ended=table.ended
        ),
        closing=closing,
        invitation=md(INVITATION),
    )


def _tellers(table: AnyTable, chapters: Sequence[Chapter]) -> list[str]:
    """Credit the GM and the cast, and whoever told some of it before a seat changed hands."""
    roster = table.roster
    beats = (beat for chapter in chapters for scene in chapter.scenes for beat in scene.beats)
    people = [
        roster.person(roster.gm),
        *(roster.person_named(name) for name, _portrait in table.game.portraits()),
        *(beat.author for beat in beats if beat.style == "passage" and beat.author is not None),
    ]
    present = [each for each in dict.fromkeys(people) if roster.seat_of(each) is not None]
    return [table.name_of(each) for each in present or people[:1]]


def _character(table: AnyTable, name: Name, sheet: Sequence[str]) -> book.Character:
    roster = table.roster
    player = table.name_of(roster.person_named(name)) if name.character else ""
    return book.Character(roster.name(name), player, [escape(each) for each in sheet if each])


def _chapters(chapters: Sequence[Chapter], *, dated: bool) -> Iterator[book.Chapter]:
    for chapter in chapters:
        scenes = [
            book.Scene(scene.title, blocks)
            for scene in chapter.scenes
            if (blocks := list(filter(None, map(_block, scene.beats))))
        ]
        untitled = _("Prologue") if chapters[1:] else _("The story")
        if scenes:
            date = _date(chapter.at) if dated and chapter.at else ""
            yield book.Chapter(chapter.title or untitled, scenes, date)


def _closed(chapters: list[book.Chapter], *, ended: bool) -> list[book.Chapter]:
    if not chapters:
        return []
    *earlier, last = chapters
    *scenes, scene = last.scenes
    words = book.LastWords(escape(_("The End") if ended else _("To be continued")))
    scenes.append(replace(scene, blocks=[*scene.blocks, words]))
    return [*earlier, replace(last, scenes=scenes)]


def _block(beat: Beat) -> book.Block | None:
    if beat.undone or beat.style == "aside":
        return None
    if beat.style == "passage":
        return book.Passage(beat.speaker, beat.text)
    if beat.style == "caption":
        return book.Caption(beat.text)
    return book.DiceNote(beat.text) if beat.style == "detail" else book.Narration(beat.text)


def _date(milliseconds: int) -> str:
    day = datetime.fromtimestamp(milliseconds / 1000, UTC)
    month = MONTHS[day.month - 1]
    return plain(_("{day} {month} {year}", day=day.day, month=month, year=str(day.year)))
