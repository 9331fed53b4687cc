"""One entry on the panel, with the buttons that its reader may use and no others."""

from typing import Any

from bot.cards import Button, Card
from bot.db.journal import JournalRow, Outline
from bot.engine.move import Move
from bot.forms import LONGEST_INPUT
from bot.prose import excerpt, in_chat
from bot.story.book import date
from bot.story.story import Beat, Story, Worded
from bot.text import Md, join, lines, size, small
from cogs.story.base import may_edit, only_its_owners
from cogs.story.edit import controls, trimming
from cogs.story.edit.controls import View
from rules.core import _
from rules.core.table import may_overrule

ROOM = 3000


def card(now: Move[Any], story: Story, told: Worded, view: View, news: str = "") -> Card:
    scene, entry = told.scene, told.entry
    day = date(story, entry.row.at) if entry.row.at else ""
    where = join(" · ", [story.name_of(scene.chapter), scene.title, day])
    back = controls.LIST.button(_("Back"), entry.number, str(view), emoji="↩️")
    if not may_edit(now, entry.row):
        rows, news = [], only_its_owners(now)
    elif entry.row.left_out:
        rows = [_for_left_out(told, view)]
        news = news or _("This is left out of the book, the recap and /story previously.")
    else:
        rows = [_for_words(now, told, view), _for_place(told, view)]
    return Card(
        f"✏️ {now.table.title}",
        [small(where), lines(*map(_whole, told.beats))],
        news,
        controls=[*rows, [back]],
    )


def may_reword(now: Move[Any], row: JournalRow | Outline, *, is_title: bool) -> bool:
    """A title is the table's to change, but a passage only its author's."""
    is_author = row.author == now.turn.person and row.proxy != "unclaimed"
    return is_author or (is_title and may_overrule(now.game, now.turn))


def _whole(beat: Beat) -> Md:
    if beat.style != "passage":
        return small(Md(beat.text)) if beat.style in ("detail", "aside") else Md(beat.text)
    whole = in_chat(beat.in_words, beat.speaker)
    return whole if size(whole) <= ROOM else excerpt(beat.in_words, ROOM // 2, beat.speaker)


def _for_left_out(told: Worded, view: View) -> list[Button]:
    address = told.entry.number, str(view)
    put_back = controls.PUT_BACK.button(_("Put back"), *address, style="primary")
    delete = controls.DELETE.button(_("Delete for good"), *address, style="danger")
    return [put_back, delete] if told.entry.is_typed else [put_back]


def _for_words(now: Move[Any], told: Worded, view: View) -> list[Button]:
    entry, text = told.entry, told.headline.text
    address = entry.number, str(view)
    buttons = [controls.LEAVE_OUT.button(_("Leave out"), *address)]
    has_words = (entry.kind == "passage" or entry.is_title) and len(text) <= LONGEST_INPUT
    if has_words and may_reword(now, entry.row, is_title=entry.is_title):
        buttons.append(controls.REWORD.button(_("Reword"), *address))
    if entry.kind == "passage" and trimming.pieces(text)[1:]:
        buttons.append(controls.TRIM.button(_("Trim"), *address))
    return buttons


def _for_place(told: Worded, view: View) -> list[Button]:
    entry = told.entry
    address = entry.number, str(view)
    buttons = [controls.LIST.button(_("Move"), entry.number, str(View(moving=entry.number)))]
    if entry.kind != "chapter":
        buttons.append(controls.START_CHAPTER.button(_("Start a chapter here"), *address))
    if not entry.is_title:
        buttons.append(controls.START_SCENE.button(_("Start a scene here"), *address))
    return buttons
