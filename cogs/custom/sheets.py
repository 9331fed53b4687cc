"""The controls of a character's sheet."""

from collections.abc import Callable

from bot.cards import Card, Option, note
from bot.engine.move import Move
from bot.game import GameCog
from bot.press import Press
from bot.text import plain
from cogs.custom import cards, controls, forms
from cogs.draw.catalogue import built_in
from cogs.pictures import sheet_with_portrait
from rules.core import Seat, _
from rules.custom import sheets
from rules.custom.state import Custom


class SheetControls(GameCog[Custom]):
    """**My character**, **Surprise me**, and the buttons of `/sheet`."""

    @controls.CHARACTER.pressed
    async def ask_character(self, press: Press, page: int | None) -> None:
        now = await self.rehearse(press, sheets.write, {})
        game, seat = now.game, now.turn.seat
        pages = forms.character_pages(game, seat)
        if page is None and pages[1:] and game.who(seat).character:
            labels = (", ".join(plain(field.label) for field in fields) for fields in pages)
            options = [Option(label, str(number)) for number, label in enumerate(labels)]
            await press.whisper(Card(controls=[controls.PAGE.menu(_("Change what?"), options)]))
        else:
            await press.ask(forms.character(game, seat, page or 0))

    @controls.PAGE.pressed
    async def ask_page(self, press: Press, page: int) -> None:
        now = await self.read(press)
        await press.ask(forms.character(now.game, now.turn.seat, page))

    @controls.CHARACTER.submitted
    async def write_character(self, press: Press, page: int | None) -> None:
        now, following = await self.read(press), (page or 0) + 1
        count = len(forms.character_pages(now.game, now.turn.seat))
        if following >= count:
            async with self.move(press) as move:
                sheets.write(move.game, move.turn, _answers(press))
                if press.answers or count > 1:
                    move.post(cards.introduction(move.table, move.turn.seat))
            return
        if press.answers:
            await self.play(press, sheets.write, _answers(press))
        saved = _("Page {number} of {count} is saved.", number=following, count=count)
        go_on = controls.CHARACTER.button(_("Next page"), following, style="primary")
        await press.whisper(note(saved, buttons=[go_on]), replace=True)

    @controls.SURPRISE.pressed
    async def surprise(self, press: Press, replacing: bool) -> None:
        now = await self.read(press)
        if not replacing and (name := now.game.who(now.turn.seat).character):
            await press.ask_first(
                _("Replace {name} with a character made by chance?", name=name),
                controls.SURPRISE.button(_("Replace"), True, style="danger"),
            )
            return
        async with self.move(press) as move:
            sheets.surprise(move.game, move.turn, built_in())
            move.post(cards.introduction(move.table, move.turn.seat))

    @controls.SHEET.pressed
    async def show_sheet(self, press: Press, seat: Seat | None) -> None:
        now = await self.read(press)
        await press.whisper(await self._sheet(now, now.turn.seat if seat is None else seat))

    @controls.OTHER_NUMBERS.pressed
    async def turn_page(self, press: Press, page: int, user: int) -> None:
        seat_in, now = await _seating(press, user), await self.read(press)
        await press.whisper(await self._sheet(now, seat_in(now), page), replace=True)

    @controls.ADJUST.pressed
    async def adjust(self, press: Press, user: int, option: str, was: int, to: int) -> None:
        seat_in, news = await _seating(press, user), ""
        try:
            async with self.move(press) as move:
                sheets.step(move.game, move.turn, seat_in(move), option, was, to)
        except sheets.OutOfDate as changed:
            news = changed.reason
        now = await self.read(press)
        seat = seat_in(now)
        page = cards.page_with(now.game, seat, sheets.field_of(now.game, seat, option))
        await press.whisper(await self._sheet(now, seat, page, news), replace=True)

    @controls.NUMBERS.pressed
    async def ask_numbers(self, press: Press, user: int, page: int) -> None:
        seat_in, now = await _seating(press, user), await self.read(press)
        sheets.require_may_adjust(now.game, now.turn, seat_in(now))
        await press.ask(forms.numbers(now.table, seat_in(now), user, page))

    @controls.NUMBERS.submitted
    async def set_numbers(self, press: Press, user: int, page: int) -> None:
        seat_in = await _seating(press, user)
        async with self.move(press) as move:
            sheets.set_numbers(move.game, move.turn, seat_in(move), _answers(press))
        await self.turn_page(press, page, user)

    @controls.ADD.pressed
    async def ask_addition(self, press: Press, user: int) -> None:
        seat_in, now = await _seating(press, user), await self.read(press)
        sheets.require_may_adjust(now.game, now.turn, seat_in(now))
        await press.ask(forms.addition(user))

    @controls.ADD.submitted
    async def add(self, press: Press, user: int) -> None:
        seat_in = await _seating(press, user)
        async with self.move(press) as move:
            seat, typed = seat_in(move), map(press.text, ("name", "value", "highest"))
            page = cards.page_with(move.game, seat, sheets.add(move.game, move.turn, seat, *typed))
        await self.turn_page(press, page, user)

    async def _sheet(self, now: Move[Custom], seat: Seat, page: int = 0, news: str = "") -> Card:
        sheet = cards.sheet_card(now.table, seat, page, news)
        return await sheet_with_portrait(self.bot, now, seat, sheet)


async def _seating(press: Press, user: int) -> Callable[[Move[Custom]], Seat]:
    """Return a function that finds a user's seat in a move, and seats a newcomer.

    A newcomer's name is fetched here, since a move may not wait for Discord.
    """
    if user == press.user:
        return lambda move: move.turn.seat
    if press.table and (seat := press.table.roster().find(user)) is not None:
        return lambda move: seat
    member = await press.member(user)
    return lambda move: move.seat(member)


def _answers(press: Press) -> dict[str, str]:
    return {key: press.text(key) for key in press.answers}
