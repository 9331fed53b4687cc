"""`/story edit`: the title, and the other choices about the story as a whole."""

from collections.abc import Sequence
from typing import Any

from bot.cards import MOST_OPTIONS, Button, Card, Option
from bot.controls import COVER, Control
from bot.engine.move import Move
from bot.forms import Text
from bot.press import Press
from bot.story import ending
from bot.story.credits import Credits, credits_of
from bot.story.options import MOST_OUT_OF_CHARACTER, read_options, time_zone_called, write_options
from bot.story.story import Story
from bot.text import labelled, lines
from cogs.story.base import StoryCog, require_editor
from cogs.story.edit import controls, listing
from cogs.story.edit.controls import Setting
from rules.core import Refusal, _, listed, tidy
from rules.core.table import LONGEST_TITLE, may_overrule


class EditingTheWhole(StoryCog):
    """The panel's settings, which anyone can see, and the GM and moderators can change."""

    @controls.WHOLE.pressed
    async def show_whole(self, press: Press) -> None:
        await press.whisper(_card(*await self.story(press)), replace=True)

    @ending.TITLE.pressed
    async def ask_for_book_title(self, press: Press, in_panel: bool) -> None:
        now, story = await self.story(press)
        _require_may_title(now, await credits_of(story))
        box = Text(
            "title", _("The title"), now.table.title if now.table.is_titled else "", LONGEST_TITLE
        )
        await press.ask(ending.TITLE.form(_("The story's title"), [box], in_panel))

    @ending.TITLE.submitted
    async def give_title(self, press: Press, in_panel: bool) -> None:
        _now, story = await self.story(press)
        played = await credits_of(story)
        async with self.editing(press) as (move, _saved, _removed):
            _require_may_title(move, played)
            title = tidy(press.text("title"), _("The title"), LONGEST_TITLE, required=True)
            move.table.title = title
            move.turn.say(_("📖 The story is now called “{title}”.", title=title))
        if in_panel:
            await self.show_whole(press)

    @controls.TIME_ZONE.pressed
    async def ask_for_time_zone(self, press: Press) -> None:
        now = await self.read_latest(press)
        require_editor(now)
        zone = (await read_options(self.bot.database, now.table.id)).time_zone
        hint = _("A large city, such as Berlin or New York, or an offset such as UTC-5.")
        await press.ask(
            controls.TIME_ZONE.form(_("Time zone"), [Text("zone", _("Time zone"), zone, 64, hint)])
        )

    @controls.TIME_ZONE.submitted
    async def set_time_zone(self, press: Press) -> None:
        await self._choose(press, time_zone=time_zone_called(press.text("zone")))
        await self.show_whole(press)

    @controls.SET.pressed
    async def switch(self, press: Press, setting: Setting, on: bool) -> None:
        await self._choose(press, **{setting: on})
        await self.show_whole(press)

    @controls.CHAPTERS_TO_PRINT.pressed
    async def show_chapters(self, press: Press, page: int) -> None:
        now, story = await self.story(press)
        chapters = listing.chapters_of([each for each in story.told() if each.entry.number])
        options = [Option(_("The whole story"), "0")]
        options += [listing.chapter_option(story, entries) for entries in chapters.values()]
        menu = controls.PRINT.menu(_("Pick a chapter"), on_page(options, page))
        question = _("What should /story book print? The End always has the whole story.")
        buttons = paging(controls.CHAPTERS_TO_PRINT, options, page)
        await press.whisper(Card(heading(now), [question], controls=[menu, buttons]), replace=True)

    @controls.PRINT.pressed
    async def print_alone(self, press: Press, number: int) -> None:
        _now, story = await self.story(press)
        placed = listing.find(story.entries, number) if number else None
        await self._choose(press, only_chapter=str(placed.scene.chapter.position) if placed else "")
        await self.show_whole(press)

    @controls.THREADS.pressed
    async def show_threads(self, press: Press, page: int) -> None:
        now, story = await self.story(press)
        marked = story.options.places_left_out
        options = [
            Option(f"🚫 {name}", str(-place), _("Out of character. Pick it to bring it back."))
            if place in marked
            else Option(name, str(place), _("In the story"))
            for place, name in story.places.items()
        ]
        about = _(
            "Pick a thread to mark it as out of character. "
            "Its posts and plain rolls then stay out of the story."
        )
        menu = controls.MARK_THREAD.menu(_("Pick a thread"), on_page(options, page), page)
        rows = [menu if options else [], paging(controls.THREADS, options, page)]
        await press.whisper(
            Card(heading(now), [about, _marked(story)], controls=rows), replace=True
        )

    @controls.MARK_THREAD.pressed
    async def mark_thread(self, press: Press, place: int, page: int) -> None:
        async with self.editing(press) as (move, _saved, _removed):
            require_editor(move)
            options = await read_options(self.bot.database, move.table.id)
            marked = options.places_left_out - {-place} | ({place} if place > 0 else set())
            if len(marked) > MOST_OUT_OF_CHARACTER:
                raise Refusal(_("Up to {most} threads can be marked.", most=MOST_OUT_OF_CHARACTER))
            options.out_of_character = "".join(f"{each} " for each in sorted(marked))
            move.extra_writes.append(write_options(move.table.id, options))
        await self.show_threads(press, page)

    async def _choose(self, press: Press, **choices: object) -> None:
        async with self.editing(press) as (move, _saved, _removed):
            require_editor(move)
            options = await read_options(self.bot.database, move.table.id)
            chosen = options.model_copy(update=choices)
            move.extra_writes.append(write_options(move.table.id, chosen))


def heading(now: Move[Any]) -> str:
    return f"📖 {now.table.title}"


def on_page(options: Sequence[Option], page: int) -> Sequence[Option]:
    return options[page * MOST_OPTIONS :][:MOST_OPTIONS] or options[:MOST_OPTIONS]


def paging(control: Control[int], options: Sequence[Option], page: int) -> list[Button]:
    """Return the buttons under a menu: back to the whole story, and round its pages."""
    back = controls.WHOLE.button(_("Back"), emoji="↩️")
    following = page + 1 if options[(page + 1) * MOST_OPTIONS :] else 0
    return [back, control.button(_("More"), following)] if following or page else [back]


def _card(now: Move[Any], story: Story) -> Card:
    options, gm = story.options, now.game.gm_title
    alone = story.only_chapter()
    prints = story.name_of(alone) if alone else _("The whole story")
    settings: dict[Setting, str] = {
        "dice_notes": _("Dice notes"),
        "name_the_gm": _("Name the {gm} as narrator", gm=gm),
        "speaker_colours": _("A colour for each speaker"),
    }
    facts = [labelled(_("Time zone"), options.time_zone), labelled(_("The book prints"), prints)]
    facts += [
        labelled(label, _("on") if getattr(options, key) else _("off"))
        for key, label in settings.items()
    ]
    back = controls.LIST.button(_("Back"), 0, "", emoji="↩️")
    proxies = controls.PROXIES.button(_("Proxy names"), 0)
    card = Card(heading(now), [lines(*facts, _marked(story))], controls=[[proxies, back]])
    if may_overrule(now.game, now.turn):
        card.controls = [
            [
                ending.TITLE.button(_("Title"), True),
                COVER.button(_("Cover")),
                controls.TIME_ZONE.button(_("Time zone")),
            ],
            [_switch(key, label, on=getattr(options, key)) for key, label in settings.items()],
            [
                controls.CHAPTERS_TO_PRINT.button(_("One chapter alone"), 0),
                *([controls.THREADS.button(_("Threads"), 0)] if story.places else []),
                proxies,
            ],
            [back],
        ]
    return card


def _switch(setting: Setting, label: str, *, on: bool) -> Button:
    return controls.SET.button(label, setting, not on).ticked(on)


def _marked(story: Story) -> str:
    marked = story.options.places_left_out
    names = [name for place, name in story.places.items() if place in marked]
    return labelled(_("Out of character"), listed(names)) if names else ""


def _require_may_title(now: Move[Any], played: Credits) -> None:
    """Any player can give a story its first title."""
    if now.table.is_titled or now.turn.person not in played.people:
        require_editor(now)
