"""What goes into a table's book. Undone moves, bookkeeping and secrets stay out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from bot.book import manuscript as book
from bot.story.credits import Credits, cast_of
from bot.story.entries import Chapter, StoryEntry
from bot.story.scenes import Placed
from bot.story.story import Beat, Story, Worded
from bot.text import escape, join, lines, md, plain
from rules.core import _, listed, ngettext, pgettext

SHORTEST_FOLD = 3
"""So many rolls in a row that nobody has put into words are one note."""
ROLLS_IN_A_FOLD = 4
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
    story: Story, told: Sequence[Worded], played: Credits, closing: Sequence[book.Section]
) -> book.Manuscript:
    table, last = story.table, story.told()[-1:]
    tellers = [table.name_of(each) for each in played.people or [table.roster.gm]]
    cast = [
        book.Character(
            table.roster.name(name),
            listed(players),
            [escape(p) for p in sheet if p],
            story.album.portrait(table, name),
        )
        for name, players, sheet in cast_of(table, played, table.cog.cast_in_book(table), ())
    ]
    times = sorted(filter(None, (each.entry.row.at for each in told)))
    dates = list(dict.fromkeys(date(story, at) for at in times[:1] + times[-1:]))
    chapters = list(_chapters(story, told, dated=len(dates) > 1))
    if chapters and last[0].scene.chapter is told[-1].scene.chapter:
        chapters[-1] = _closed(chapters[-1], ended=table.ended)
    picture = table.cog.picture(table)
    alt = _("The table: who is tied to whom, and the dice that each holds.")
    return book.Manuscript(
        title=table.title,
        game=table.about.title if table.is_titled else "",
        byline=_("Told by {players}", players=listed(tellers)),
        authors=tellers,
        dates=" – ".join(dates),
        credit=table.about.credit,
        language=table.language,
        look=table.about.look,
        cover=story.album.cover,
        speaker_colours=story.options.speaker_colours,
        opening=join("\n\n", [table.sentence(line.phrases) for line in table.game.opening()]),
        cast=cast,
        picture=book.Plate(picture.draw(), alt) if picture else None,
        chapters=chapters,
        closing=closing,
        invitation=md(INVITATION),
    )


def date(story: Story, milliseconds: int) -> str:
    day = story.options.time_of(milliseconds)
    month = MONTHS[day.month - 1]
    return plain(_("{day} {month} {year}", day=day.day, month=month, year=str(day.year)))


def biggest(rolls: Sequence[StoryEntry], count: int) -> list[StoryEntry]:
    """Pick the rolls that the rules had most to say about, such as help and harm, in order."""
    ranked = sorted(rolls, key=lambda roll: (roll.kind == "outcome", roll.row.size, roll.position))
    chosen = set(ranked[-count:])
    return [roll for roll in rolls if roll in chosen]


def wordless_rolls(told: Sequence[Worded] | Sequence[Placed]) -> list[StoryEntry]:
    entries = [each.entry for each in told]
    worded = {entry.row.card for entry in entries if entry.is_typed} - {0}
    return [e for e in entries if e.kind in ("outcome", "roll") and e.row.card not in worded]


def _chapters(story: Story, told: Sequence[Worded], *, dated: bool) -> Iterator[book.Chapter]:
    wordless = set(wordless_rolls(told))
    dated = dated and told[0].scene.chapter is not told[-1].scene.chapter
    chapter: Chapter
    for chapter, run in groupby(told, attrgetter("scene.chapter")):
        entries = list(run)
        scenes = [
            book.Scene(scene.title, blocks)
            for scene, played in groupby(entries, attrgetter("scene"))
            if (blocks := _blocks(story, list(played), wordless))
        ]
        if scenes:
            times = (each.entry.row.at for each in entries if not each.entry.is_title)
            at = next(filter(None, times), 0)
            yield book.Chapter(
                story.name_of(chapter), scenes, date(story, at) if dated and at else ""
            )


def _closed(chapter: book.Chapter, *, ended: bool) -> book.Chapter:
    *scenes, scene = chapter.scenes
    words = book.LastWords(escape(_("The End") if ended else _("To be continued")))
    return replace(chapter, scenes=[*scenes, replace(scene, blocks=[*scene.blocks, words])])


def _blocks(story: Story, scene: Sequence[Worded], wordless: set[StoryEntry]) -> list[book.Block]:
    cards = {roll.row.card for roll in wordless.intersection(each.entry for each in scene)}

    def may_fold(told: Worded) -> bool:
        is_ruling = told.entry.kind == "note" and told.entry.row.card in cards
        return told.entry in wordless or is_ruling

    blocks: list[book.Block] = []
    for folds, group in groupby((each for each in scene if not each.entry.is_title), may_fold):
        run = list(group)
        rolls = [each for each in run if each.entry in wordless]
        if folds and len(rolls) >= SHORTEST_FOLD:
            blocks.append(_folded(rolls))
        else:
            beats = ((each.entry, beat) for each in run for beat in each.beats)
            blocks += (_block(story, *pair) for pair in beats if pair[1].style != "aside")
    return [b for b in blocks if story.options.dice_notes or not isinstance(b, book.DiceNote)]


def _folded(rolls: Sequence[Worded]) -> book.DiceNote:
    """Say what came of the biggest, without their arithmetic, and count the rest."""
    chosen = biggest([each.entry for each in rolls], ROLLS_IN_A_FOLD)
    sentences: list[str] = [each.headline.text for each in rolls if each.entry in chosen]
    if more := len(rolls) - len(chosen):
        sentences.append(ngettext("And {n} more roll.", "And {n} more rolls.", more))
    return book.DiceNote(lines(*sentences))


def _block(story: Story, entry: StoryEntry, beat: Beat) -> book.Block:
    if beat.style == "passage":
        unnamed = not story.options.name_the_gm and _is_narration(story, entry, beat)
        return book.Passage("" if unnamed else beat.speaker, beat.text, beat.figures)
    if beat.style == "caption":
        return book.Caption(beat.text)
    return book.DiceNote(beat.text) if beat.style == "detail" else book.Narration(beat.text)


def _is_narration(story: Story, entry: StoryEntry, beat: Beat) -> bool:
    """Tell whether the GM speaks as themselves, and not as a character."""
    table = story.table
    gm = table.roster.person(table.roster.gm)
    return entry.row.author == gm and beat.speaker == table.name_of(gm)
