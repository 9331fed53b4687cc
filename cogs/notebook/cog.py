"""`/notebook` and its buttons. Reading is private. The table sees additions and clocks."""

import asyncio
from contextlib import AbstractAsyncContextManager
from typing import Any

import discord
from discord import app_commands

from bot.cards import MOST_OPTIONS, note
from bot.cog import Cog, slash
from bot.engine.move import Move
from bot.engine.outbox import OLD
from bot.menu import anyone, in_menu
from bot.press import Press, Where
from bot.text import clip, join
from cogs.notebook import cards, controls, forms
from cogs.notebook.controls import Tab
from cogs.notebook.store import Notebooks, drop_notes, write_notes
from rules.core import Refusal, _, tidy
from rules.core import notebook as rules
from rules.core.notebook import Entry, Notebook


class NotebookCog(Cog):
    """The notebook. Each press asks afresh who the GM is, however old its card or form."""

    @in_menu("story", _("Open the notebook"), anyone, after_end=True)
    @slash()
    async def notebook(self, press: Press, add: str = "", secret: bool = False) -> None:
        """Read the table's notebook of people, places, questions and clocks, or add to it.

        Args:
            add: A new name to add, or pick an entry to open it.
            secret: GM: keep it from the players until you reveal it.
        """
        now = await self._read(press)
        tab: Tab = "secret" if secret else "all"
        if secret:
            rules.require_may_hide(now.game, now.turn)
        if not (name := tidy(add, _("The name"), rules.LONGEST_NAME)):
            await self._list(now, tab)
            return
        named = rules.called(cards.on_tab(await self._readable(now), tab), name)
        if not named:
            await press.ask(forms.add(tab, name, may_hide=_keeps_secrets(now)))
        elif len(named) == 1:
            [(number, entry)] = named.items()
            await _open(now, number, entry)
        else:
            await self._list(now, tab, sought=name)

    @notebook.autocomplete("add")
    async def names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        read, where = self.bot.engine.read_channel, Where.asked(interaction)
        if not (table := await read(where) or await read(where, past=True)):
            return []
        notebook = await Notebooks(self.bot.database).of(table.id)
        seat = table.roster.find(interaction.user.id)
        notebook = rules.readable(notebook, table.game, table.roster, seat)
        found = await asyncio.to_thread(rules.search, notebook, typed.strip(), in_text=False)
        names = list(dict.fromkeys(entry.name for entry in found.values()))[:MOST_OPTIONS]
        return [app_commands.Choice(name=name, value=name) for name in names]

    # Reading

    @controls.LIST.pressed
    async def open_tab(self, press: Press, tab: Tab) -> None:
        await self._list(await self._read(press), tab)

    @controls.PAGE.pressed
    async def turn_page(self, press: Press, tab: Tab, page: int, sought: str) -> None:
        await self._list(await self._read(press), tab, page, sought)

    @controls.SEARCH.pressed
    async def ask_what_to_find(self, press: Press) -> None:
        await press.ask(forms.search(), anyone=True)

    @controls.SEARCH.submitted
    async def search(self, press: Press) -> None:
        sought = tidy(press.text("words"), _("The text"), rules.LONGEST_TEXT)
        await self._list(await self._read(press), "all", sought=sought)

    async def _list(self, now: Move[Any], tab: Tab, page: int = 0, sought: str = "") -> None:
        sought = clip(sought, forms.LONGEST_SEARCH).removesuffix("…")
        notebook = await self._readable(now)
        found = await asyncio.to_thread(rules.search, cards.on_tab(notebook, tab), sought)
        await now.press.whisper(cards.index(notebook, found, tab, page, sought), replace=True)

    @controls.OPEN.pressed
    @controls.PICK.pressed
    async def open_entry(self, press: Press, number: int) -> None:
        now = await self._read(press)
        await _open(now, number, await self._entry(now, number))

    @controls.SHOW.pressed
    async def show(self, press: Press, number: int) -> None:
        now = await self._read(press)
        entry = await self._entry(now, number)
        await _open(now, number, entry)
        await _post(press, number, entry, _("Shown by {who}", who=_mover(now)))

    # Writing

    @controls.ADD.pressed
    async def ask_what_to_add(self, press: Press, tab: Tab) -> None:
        now = await self._read(press)
        if press.picks("secret"):  # a refused secret must not reopen as a public entry
            rules.require_may_hide(now.game, now.turn)
        await press.ask(forms.add(tab, "", may_hide=_keeps_secrets(now)))

    @controls.ADD.submitted
    async def add(self, press: Press, tab: Tab) -> None:
        typed, secret = forms.typed(press), bool(press.picks("secret"))
        async with self._move(press) as move:
            entry = rules.add(await self._whole(move), move.game, move.turn, typed, secret=secret)
            number = move.table.moves + 1
            _keep(move, number, entry)
        if entry.secret or press.responder.from_private:
            await _open(move, number, entry)
        await _post(press, number, entry, _("Added by {who}", who=_mover(move)))

    @controls.EDIT.pressed
    async def ask_for_edit(self, press: Press, number: int, was_secret: bool) -> None:
        now = await self._read(press)
        entry = await self._entry(now, number)
        rules.require_may_change(now.game, now.turn, entry)
        await press.ask(forms.edit(number, entry))

    @controls.EDIT.submitted
    async def edit(self, press: Press, number: int, was_secret: bool) -> None:
        async with self._move(press) as move:
            notebook = await self._whole(move)
            form = forms.edit(number, rules.look_up(notebook, move.game, move.turn, number))
            typed = forms.typed(form.filled(press.answers))
            entry = rules.edit(notebook, move.game, move.turn, number, typed)
            if was_secret and not entry.secret:
                raise Refusal(_("That was revealed while the form was open. Check your words."))
            _keep(move, number, entry)
        await _open(move, number, entry)
        if entry.size and entry.size != notebook[number].size:
            await _post(press, number, entry, _("Changed by {who}", who=_mover(move)))

    @controls.SECRET.pressed
    async def set_secret(self, press: Press, number: int, secret: bool) -> None:
        async with self._move(press) as move:
            notebook = await self._whole(move)
            entry = rules.set_secret(notebook, move.game, move.turn, number, secret=secret)
            _keep(move, number, entry)
        await _open(move, number, entry)
        await _post(press, number, entry, _("Revealed by {who}", who=_mover(move)))

    @controls.ANSWERED.pressed
    async def set_answered(self, press: Press, number: int, answered: bool) -> None:
        async with self._move(press) as move:
            question = await self._entry(move, number)
            question = rules.set_answered(move.game, move.turn, question, answered=answered)
            _keep(move, number, question)
        await _open(move, number, question)

    @controls.CLOCK.pressed
    async def set_clock(self, press: Press, number: int, seen: int, filled: int) -> None:
        try:
            async with self._move(press) as move:
                clock = await self._entry(move, number)
                clock = rules.set_clock(move.game, move.turn, clock, seen, filled)
                _keep(move, number, clock)
        except Refusal:
            now = await self._read(press)
            if (clock := await self._entry(now, number)).filled != seen:
                await _redraw(now, number, clock, "")
            raise
        watched = await _redraw(move, number, clock, _("Changed by {who}", who=_mover(move)))
        if not clock.secret and not (watched and clock.is_open):
            with press.publicly():
                await press.post(note(join(" ", ["⏰", cards.moved(_mover(move), clock)])))

    @controls.ASK_TO_REMOVE.pressed
    async def ask_to_remove(self, press: Press, number: int) -> None:
        now = await self._read(press)
        entry = await self._entry(now, number)
        rules.require_may_remove(now.game, now.turn, entry)
        question = _("Remove “{name}” from the notebook? This can't be undone.", name=entry.name)
        await press.ask_first(question, controls.REMOVE.button(_("Remove"), number, style="danger"))

    @controls.REMOVE.pressed
    async def remove(self, press: Press, number: int) -> None:
        async with self._move(press) as move:
            entry = await self._entry(move, number)
            rules.require_may_remove(move.game, move.turn, entry)
            move.extra_writes.append(drop_notes(move.table.id, number))
        await self._list(move, "all")
        if entry.size and not entry.secret:
            who = _mover(move)
            await press.post(_("{who} removed the clock “{name}”.", who=who, name=entry.name))

    # The table and its entries

    async def _read(self, press: Press) -> Move[Any]:
        """Read the table that is meant or being played, or else the last one played here."""
        now = await self.bot.engine.read(press, past=bool(press.address.table) or not press.table)
        press.table = now.table.view()
        return now

    def _move(self, press: Press) -> AbstractAsyncContextManager[Move[Any]]:
        """Allow it after the end too, when a GM may reveal the last secrets for the book."""
        return self.bot.engine.move(press, past=True)

    async def _whole(self, now: Move[Any]) -> Notebook:
        return await Notebooks(self.bot.database).of(now.table.id)

    async def _readable(self, now: Move[Any]) -> Notebook:
        return rules.readable(await self._whole(now), now.game, now.turn.roster, now.turn.seat)

    async def _entry(self, now: Move[Any], number: int) -> Entry:
        notebook = await Notebooks(self.bot.database).only(now.table.id, number)
        return rules.look_up(notebook, now.game, now.turn, number)


def _keeps_secrets(now: Move[Any]) -> bool:
    return rules.keeps_secrets(now.game, now.turn.roster, now.turn.seat)


def _mover(now: Move[Any]) -> str:
    return now.table.name_of(now.turn.person)


def _keep(move: Move[Any], number: int, entry: Entry) -> None:
    move.extra_writes.append(write_notes(move.table.id, {number: entry}))


async def _open(now: Move[Any], number: int, entry: Entry) -> None:
    await now.press.whisper(cards.for_the_reader(now, number, entry), replace=True)


async def _post(press: Press, number: int, entry: Entry, news: str) -> None:
    """Show the table an entry, unless it is a secret."""
    if not entry.secret:
        with press.publicly():
            await press.post(cards.for_the_table(number, entry, news))


async def _redraw(now: Move[Any], number: int, entry: Entry, news: str) -> bool:
    """Bring the pressed card up to date, and tell whether the table is likely to have seen that."""
    press, pressed = now.press, now.press.responder.pressed
    if entry.secret or press.responder.from_private or not pressed:
        await _open(now, number, entry)
        return False
    with press.publicly():
        card = cards.for_the_table(number, entry, news)
        edited = await press.edit(card)
    return edited and discord.utils.utcnow() - pressed.created_at < OLD
