"""`/rolls`: list, change and remove the rolls that someone has saved."""

from bot.cards import Card, Option
from bot.client import COLOUR, Tableside
from bot.cog import Cog, slash
from bot.forms import Text
from bot.menu import anyone, in_menu
from bot.paging import page_of
from bot.press import Press
from bot.text import clip, lines, md, small
from cogs.dice.controls import CHANGE, OPEN, PAGE, REMOVE
from cogs.dice.saved_store import SavedRolls
from rules.core import Refusal, _, option_key, pgettext
from rules.dice import LONGEST_NAME, MOST_CHARACTERS, MOST_SAVED, Saved, to_save

PER_PAGE = 20


class SavedCog(Cog):
    """Saved rolls."""

    def __init__(self, bot: Tableside, saved: SavedRolls) -> None:
        super().__init__(bot)
        self._saved = saved

    async def replaced_by(self, user: int, new: Saved, was: Saved | None = None) -> Saved | None:
        """Return the roll that a new one would replace. Refuse one that could not be saved."""
        theirs = await self._saved.of(user)
        namesake = theirs.get(new.key)
        if was and namesake and was.key != new.key:
            raise Refusal(_("You have a roll called “{name}” already.", name=namesake.name))
        old = namesake or was
        if len(theirs) >= MOST_SAVED and not (old and old.key in theirs):
            raise Refusal(
                _("You have {most} saved rolls already. Remove one with /rolls.", most=MOST_SAVED)
            )
        return old

    async def keep(self, user: int, new: Saved, *, was: Saved | None = None) -> str:
        """Save a roll, in place of `was` or of one with the same name, and say what was done."""
        async with self._saved.changing:
            old = await self.replaced_by(user, new, was)
            await self._saved.keep(user, new, replacing=old.name if old else "")
        done = _("Saved. To roll it in any server, type /roll {name}", name=new.name)
        changed = old and old.text != new.text
        return lines(
            done, small(_("It used to be: {roll}", roll=old.text)) if old and changed else ""
        )

    @in_menu("play", _("See my saved rolls"), anyone, rank=1)
    @slash()
    async def rolls(self, press: Press) -> None:
        """List, change or remove the rolls that you have saved."""
        await self._list(press)

    @PAGE.pressed
    async def turn_to(self, press: Press, page: int) -> None:
        await self._list(press, page=page)

    @OPEN.pressed
    async def open_one(self, press: Press, key: str) -> None:
        one = await self._find(press, key)
        page = (await self._all(press)).index(one) // PER_PAGE
        buttons = [
            CHANGE.button(_("Change"), key, emoji="✏️", style="primary"),
            REMOVE.button(_("Remove"), key, style="danger"),
            PAGE.button(_("Back"), page),
        ]
        await press.whisper(
            Card(one.name, [one.text], controls=[buttons], colour=COLOUR), replace=True
        )

    @CHANGE.pressed
    async def ask_change(self, press: Press, key: str) -> None:
        one = await self._find(press, key) if key else Saved("", "")
        fields = [
            Text("name", _("Name"), one.name, LONGEST_NAME),
            Text("roll", _("Dice"), one.text, MOST_CHARACTERS, example="2d6+1"),
        ]
        await press.ask(CHANGE.form(_("A saved roll"), fields, key), anyone=True)

    @CHANGE.submitted
    async def change(self, press: Press, key: str) -> None:
        new = to_save(press.text("name"), press.text("roll"))
        was = await self._find(press, key) if key else None
        await self._list(press, await self.keep(press.user, new, was=was))

    @REMOVE.pressed
    async def remove(self, press: Press, key: str) -> None:
        async with self._saved.changing:
            one = await self._find(press, key)
            await self._saved.drop(press.user, one.name)
        await self._list(
            press, _("Removed “{name}”, which was: {roll}", name=one.name, roll=one.text)
        )

    async def _all(self, press: Press) -> list[Saved]:
        return list((await self._saved.of(press.user)).values())

    async def _find(self, press: Press, key: str) -> Saved:
        for one in await self._all(press):
            if option_key(one.name) == key:
                return one
        raise Refusal(_("That roll is no longer saved. /rolls shows those that are."))

    async def _list(self, press: Press, news: str = "", page: int = 0) -> None:
        await press.whisper(_list_card(await self._all(press), page, news), replace=True)


def _list_card(saved: list[Saved], number: int, news: str) -> Card:
    page = page_of(saved, PER_PAGE, number)
    listing = lines(*(md("**{}** · {}", one.name, clip(one.text, 40)) for one in page.items))
    how = _(
        "If you save 2d6+1 as “go aggro”, then /roll go aggro rolls it, "
        "and you can add +1, +1d, adv, >=10 or secret after the name."
    )
    buttons = [CHANGE.button(pgettext("a saved roll", "Add"), ""), *page.buttons(PAGE.button)]
    options = [Option(one.name, option_key(one.name), one.text) for one in page.items]
    menus = [OPEN.menu(_("Change or remove one"), options)] if options else []
    body = [news, listing or _("You have no saved rolls."), small(how)]
    return Card(_("Your saved rolls"), body, controls=[*menus, buttons], colour=COLOUR)
