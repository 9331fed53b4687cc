"""A character's portrait and the book's cover: giving one, and taking it away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards import Card
from bot.client import Tableside
from bot.cog import Cog
from bot.controls import COVER, Control
from bot.engine.move import Move
from bot.pictures import store
from bot.pictures.intake import fields
from bot.press import Press
from bot.table import AnyTable
from rules.core import Name, Person, Refusal, Seat, _
from rules.core.table import may_overrule, require_manager

PORTRAIT = Control[Seat]("picture.portrait")
NO_PORTRAIT = Control[Seat]("picture.no_portrait")
NEW_COVER = Control("picture.cover")
NO_COVER = Control("picture.no_cover")


async def sheet_with_portrait(
    bot: Tableside, now: Move[Any], seat: Seat, sheet: Card | None = None
) -> Card:
    """Add the portrait and its buttons to a character's sheet, or to this page of it."""
    table, pictures = now.table, bot.pictures.store
    with now.naming():
        sheet = sheet or table.cog.sheet(table, seat)
    portrait = (await pictures.album(table.id)).portrait(table, table.game.who(seat))
    if portrait and not portrait.alt:
        portrait = replace(portrait, alt=_("A portrait of {name}", name=table.name(seat)))
    buttons = [PORTRAIT.button(_("Portrait"), seat, emoji="🖼️")]
    if portrait:
        buttons.append(NO_PORTRAIT.button(_("Remove portrait"), seat))
    return replace(
        sheet,
        files=[*sheet.files, *await pictures.files(table.id, portrait)],
        controls=[*sheet.controls, buttons if _may_portray(now, seat) else []],
    )


class PicturesCog(Cog):
    """Portraits and covers. They are no part of the game's state, so undo leaves them."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.eraser.at_table.append(_erase)

    @PORTRAIT.pressed
    async def ask_for_portrait(self, press: Press, seat: Seat) -> None:
        _portrayed(await self.bot.engine.read(press, past=True), seat)
        await press.ask(PORTRAIT.form(_("Portrait"), fields(required=True), seat))

    @PORTRAIT.submitted
    async def set_portrait(self, press: Press, seat: Seat) -> None:
        now = await self.bot.engine.read(press, past=True)
        _portrayed(now, seat)
        picture = await self._upload(press, now.table)
        async with self.bot.engine.move(press, past=True) as move:
            name, table = await self._drop_portrait(move, seat), move.table
            people = move.turn.person, table.roster.person(seat)
            slot = store.portrait_slot(name)
            move.extra_writes.append(store.write_to_slot(table.id, slot, picture, *people))
        await self._show_sheet(press, seat)

    @NO_PORTRAIT.pressed
    async def remove_portrait(self, press: Press, seat: Seat) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            await self._drop_portrait(move, seat)
        await self._show_sheet(press, seat)

    async def _drop_portrait(self, move: Move[Any], seat: Seat) -> Name:
        name, table = _portrayed(move, seat), move.table
        slots = (await self.bot.pictures.store.album(table.id)).portrait_slots(table, name)
        move.extra_writes.append(store.drop_pictures(table.id, [(0, slot) for slot in slots]))
        return name

    async def _show_sheet(self, press: Press, seat: Seat) -> None:
        now = await self.bot.engine.read(press, past=True)
        await press.whisper(await sheet_with_portrait(self.bot, now, seat), replace=True)

    @COVER.pressed
    async def show_cover(self, press: Press) -> None:
        await press.whisper(await self._cover_card(press))

    @NEW_COVER.pressed
    async def ask_for_cover(self, press: Press) -> None:
        _require_may_cover(await self.bot.engine.read(press, past=True))
        await press.ask(NEW_COVER.form(_("The book's cover"), fields(required=True)))

    @NEW_COVER.submitted
    async def set_cover(self, press: Press) -> None:
        now = await self.bot.engine.read(press, past=True)
        _require_may_cover(now)
        picture = await self._upload(press, now.table)
        async with self.bot.engine.move(press, past=True) as move:
            _require_may_cover(move)
            move.extra_writes.append(
                store.write_to_slot(move.table.id, store.COVER, picture, move.turn.person, None)
            )
        await press.whisper(await self._cover_card(press), replace=True)

    @NO_COVER.pressed
    async def remove_cover(self, press: Press) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            _require_may_cover(move)
            move.extra_writes.append(store.drop_pictures(move.table.id, [(0, store.COVER)]))
        await press.whisper(await self._cover_card(press), replace=True)

    async def _cover_card(self, press: Press) -> Card:
        now, pictures = await self.read_latest(press), self.bot.pictures.store
        _require_may_cover(now)
        cover = (await pictures.album(now.table.id)).cover
        buttons = [NEW_COVER.button(_("Choose a picture"), emoji="🖼️", style="primary")]
        if cover:
            buttons.append(NO_COVER.button(_("Use the game's cover")))
        return Card(
            _("The book's cover"),
            [
                _("This picture goes on the cover, above the title.")
                if cover
                else _(
                    "The book has its game's cover. Give it a picture of your own: square is best."
                )
            ],
            controls=[buttons],
            files=await pictures.files(now.table.id, cover),
        )

    async def _upload(self, press: Press, table: AnyTable) -> store.NewPicture:
        self.bot.limits.spend(press.user)
        return await self.bot.pictures.from_form(press, table.id)


def _may_portray(now: Move[Any], seat: Seat) -> bool:
    return now.turn.seat == seat or may_overrule(now.game, now.turn)


def _portrayed(now: Move[Any], seat: Seat) -> Name:
    """Return the character whose portrait the presser is changing, or refuse."""
    with now.naming():
        now.table.cog.sheet(now.table, seat)  # refuses a seat that has no character
    if not _may_portray(now, seat):
        raise Refusal(
            _("Only its player and the {gm} can change a portrait.", gm=now.game.gm_title)
        )
    name: Name = now.game.who(seat)
    return name


def _require_may_cover(now: Move[Any]) -> None:
    refusal = _("Only the {gm} or a moderator can change the cover.", gm=now.game.gm_title)
    require_manager(now.game, now.turn, refusal)


async def _erase(move: Move[Any], people: Sequence[Person]) -> None:
    move.extra_writes.append(store.erase_pictures(move.table.id, people))


async def setup(bot: Tableside) -> None:
    await bot.add_cog(PicturesCog(bot))
