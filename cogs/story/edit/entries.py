"""`/story edit`: browsing the entries, and changing one."""

from typing import Any

from bot.cards import Option
from bot.cog import slash
from bot.controls import EDIT_STORY, Control
from bot.db.journal import JournalRow
from bot.engine.move import Move
from bot.forms import Choice, Text
from bot.menu import in_menu
from bot.press import Press
from bot.story import passages
from bot.story.options import write_options
from bot.story.scenes import Placed
from bot.story.story import Story
from bot.story.timeline import just_after, just_before
from bot.text import clip
from cogs.story.base import StoryCog, require_editor, words_box
from cogs.story.edit import controls, entry, listing, trimming
from cogs.story.edit.controls import LONGEST_SEARCH, View
from cogs.story.group import STORY
from rules.core import Refusal, _
from rules.core import passages as rules
from rules.core.story import Style
from rules.core.text import visible


class EditingEntries(StoryCog):
    """The panel's entries. Each handler ends by drawing the panel from the story as it stands."""

    @in_menu("story", _("Edit the story"), after_end=True)
    @slash(STORY)
    async def edit(self, press: Press) -> None:
        """Leave out, reword, move and title parts of the story, in private."""
        await self._list(press, 0, "")

    @EDIT_STORY.pressed
    async def open_panel(self, press: Press) -> None:
        await self._list(press, 0, "")

    @controls.LIST.pressed
    @controls.GO_TO_CHAPTER.pressed
    @controls.GO_TO_PAGE.pressed
    async def go_to(self, press: Press, number: int, view: str) -> None:
        await self._list(press, number, view)

    async def _list(self, press: Press, number: int, view: str, news: str = "") -> None:
        now, story = await self.story(press)
        card = await listing.card(now, story, number, View.parse(view), news)
        await press.whisper(card, replace=True)

    @controls.OPEN.pressed
    async def open_entry(self, press: Press, number: int, view: str) -> None:
        await self._open(press, number, view)

    async def _open(self, press: Press, number: int, view: str, news: str = "") -> None:
        now, story = await self.story(press)
        placed = listing.find(listing.listed(now, story), number)
        if told := await story.read([placed] if placed else []):
            card = entry.card(now, story, told[0], View.parse(view), news)
            await press.whisper(card, replace=True)
        else:
            await self._list(press, 0, view, passages.GONE)

    @controls.SEARCH.pressed
    async def ask_for_search(self, press: Press, number: int, view: str) -> None:
        shown = View.parse(view)
        among = {"all": _("All"), "mine": _("Mine"), "out": _("Left out")}
        fields: list[Text | Choice] = [
            Text("words", _("Words or a name"), shown.words, LONGEST_SEARCH, required=False),
            Choice(
                "only",
                _("Which entries"),
                [Option(label, key) for key, label in among.items()],
                [shown.only],
                style="radio",
            ),
        ]
        await press.ask(
            controls.SEARCH.form(_("Search the story"), fields, number, view), anyone=True
        )

    @controls.SEARCH.submitted
    async def search(self, press: Press, number: int, view: str) -> None:
        typed = press.text("words")
        words = clip(visible(typed), LONGEST_SEARCH).removesuffix("…")
        found = View(View.parse(view).moving, press.text("only") or "all", words)
        await self._list(press, 0 if found.is_search else number, str(found))

    @controls.LEAVE_OUT.pressed
    async def leave_out(self, press: Press, number: int, view: str) -> None:
        async with self.editing(press) as (move, saved, _removed):
            move.even_if_full = True
            saved.append((await self.editable(move, number))._replace(left_out=True))
        await self._open(press, number, view)

    @controls.PUT_BACK.pressed
    async def put_back(self, press: Press, number: int, view: str) -> None:
        async with self.editing(press) as (move, saved, _removed):
            saved.append((await self.editable(move, number))._replace(left_out=False))
        await self._open(press, number, view, _("✅ It is back in the story."))

    @controls.DELETE.pressed
    async def delete(self, press: Press, number: int, view: str) -> None:
        now, story = await self.story(press)
        numbers = [each.entry.number for each in listing.listed(now, story)]
        async with self.editing(press) as (move, _saved, removed):
            row = await self.editable(move, number)
            if row.kind != "story" or not row.left_out:
                raise Refusal(_("That is back in the story, so I have not deleted it."))
            removed.append(row)
        index = numbers.index(number) if number in numbers else 0
        neighbour = numbers[index - 1] if index else next(iter(numbers[1:]), 0)
        await self._list(press, neighbour, view, _("✅ Deleted."))

    @controls.REWORD.pressed
    async def ask_for_words(self, press: Press, number: int, view: str) -> None:
        now = await self.read_latest(press)
        row = await self._rewordable(now, number)
        words = passages.words_of(row)
        box = _title_box(words) if passages.is_title(row) else words_box(words, required=True)
        await press.ask(controls.REWORD.form(_("Change the story"), [box], number, view))

    @controls.REWORD.submitted
    async def reword(self, press: Press, number: int, view: str) -> None:
        async with self.editing(press) as (move, saved, _removed):
            row = await self._rewordable(move, number)
            saved.append(passages.reworded(move, row, press.text("text")))
        await self._open(press, number, view, _("✅ Reworded."))

    async def _rewordable(self, now: Move[Any], number: int) -> JournalRow:
        row = await self.editable(now, number)
        if not entry.may_reword(now, row, is_title=passages.is_title(row)):
            raise Refusal(_("Only its author can reword that."))
        return row

    @controls.TRIM.pressed
    async def ask_for_trim(self, press: Press, number: int, view: str) -> None:
        now = await self.read_latest(press)
        fields = trimming.fields(passages.words_of(await self.editable(now, number)))
        await press.ask(controls.TRIM.form(_("Trim"), fields, number, view))

    @controls.TRIM.submitted
    async def trim(self, press: Press, number: int, view: str) -> None:
        dropped = {key for picks in press.answers.values() for key in picks}
        async with self.editing(press) as (move, saved, _removed):
            row = await self.editable(move, number)
            move.even_if_full = True
            saved.append(after := _trimmed(row, dropped))
        news = _("Nothing has changed.") if after == row else _("✅ Trimmed.")
        await self._open(press, number, view, "" if after.left_out else news)

    @controls.PUT_AFTER.pressed
    async def put_after(self, press: Press, target: int, view: str) -> None:
        number = View.parse(view).moving
        _now, story = await self.story(press)
        scene, before = _placed(story, abs(target))
        position = before.position if target > 0 else scene.chapter.position
        async with self.editing(press) as (move, saved, _removed):
            row = await self.editable(move, number)
            row = row._replace(position=str(just_after(story.timeline, position)))
            saved.append(_in_place(story, row, scene.place) if passages.is_title(row) else row)
        await self._list(press, number, "", _("✅ Moved."))

    @controls.START_CHAPTER.pressed
    async def ask_for_chapter(self, press: Press, number: int, view: str) -> None:
        await self.editable(await self.read_latest(press), number)
        await _ask_for_title(press, controls.START_CHAPTER, _("Start a chapter here"), number, view)

    @controls.START_SCENE.pressed
    async def ask_for_scene(self, press: Press, number: int, view: str) -> None:
        await self.editable(await self.read_latest(press), number)
        await _ask_for_title(press, controls.START_SCENE, _("Start a scene here"), number, view)

    @controls.START_CHAPTER.submitted
    async def start_chapter(self, press: Press, number: int, view: str) -> None:
        await self._start(press, number, "heading")

    @controls.START_SCENE.submitted
    async def start_scene(self, press: Press, number: int, view: str) -> None:
        await self._start(press, number, "scene")

    async def _start(self, press: Press, number: int, style: Style) -> None:
        _now, story = await self.story(press)
        scene, first = _placed(story, number)
        opening = [each.entry for each in story.told() if each.scene is scene][:2]
        if style == "heading" and opening[1:] == [first] and opening[0].kind == "scene":
            first = opening[0]  # or the scene's title would stay behind
        async with self.editing(press) as (move, saved, _removed):
            await self.editable(move, number)
            title = _title(move, style, just_before(story.timeline, first.position))
            saved.append(_in_place(story, title._replace(at=first.row.at), scene.place))
        await self._list(press, number, "")

    @controls.NAME_CHAPTER.pressed
    async def ask_for_name(self, press: Press, number: int, view: str) -> None:
        now, story = await self.story(press)
        require_editor(now)
        name = _placed(story, number).scene.chapter.title
        await _ask_for_title(
            press, controls.NAME_CHAPTER, _("Name this chapter"), number, view, name
        )

    @controls.NAME_CHAPTER.submitted
    async def name_chapter(self, press: Press, number: int, view: str) -> None:
        """Reword its title; or put one straight after the game's, which is left with no chapter."""
        _now, story = await self.story(press)
        scene, first = _placed(story, number)
        async with self.editing(press) as (move, saved, _removed):
            require_editor(move)
            if typed := scene.chapter.typed_title:
                row = await self.editable(move, typed)
                saved.append(passages.reworded(move, row, press.text("text")))
            else:
                title = _title(move, "heading", just_after(story.timeline, scene.chapter.position))
                saved.append(_in_place(story, title._replace(at=first.row.at), 0))
                if story.options.only_chapter == str(scene.chapter.position):
                    options = story.options.model_copy(update={"only_chapter": title.position})
                    move.extra_writes.append(write_options(move.table.id, options))
        await self._list(press, number, view)


def _placed(story: Story, number: int) -> Placed:
    if not (placed := listing.find(story.entries, number)):
        raise Refusal(passages.GONE)
    return placed


def _title_box(title: str) -> Text:
    return Text("text", _("The title"), title, rules.LONGEST_HEADING)


async def _ask_for_title(
    press: Press, control: Control[int, str], asking: str, number: int, view: str, title: str = ""
) -> None:
    await press.ask(control.form(asking, [_title_box(title)], number, view))


def _title(move: Move[Any], style: Style, position: int) -> JournalRow:
    line = rules.heading(move.turn.person, move.press.text("text"), style)
    return passages.new(move, line)._replace(position=str(position), card=0)


def _in_place(story: Story, title: JournalRow, place: int) -> JournalRow:
    """Make a title head what is played in a thread, wherever the panel was opened."""
    return title._replace(channel=place or story.table.channel, place=story.places.get(place, ""))


def _trimmed(row: JournalRow, dropped: set[str]) -> JournalRow:
    """Drop pieces of a passage. Dropping all of them only leaves it out."""
    text = trimming.trimmed(words := passages.words_of(row), dropped)
    if text == words:
        return row
    return passages.with_words(row, text) if text else row._replace(left_out=True)
