"""**Menu**: the commands that someone may use at a table, to pick in place of typing them."""

import inspect
from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.cards import Card, Option
from bot.client import Tableside
from bot.cog import Cog
from bot.controls import MENU, NUDGE_BUTTON, OPTIONS, UNKNOWN, Control, Dropdown
from bot.engine.move import Move
from bot.game import GameCog
from bot.menu import Command, MenuEntry, MenuSection, entries, players
from bot.messages.custom_id import Address
from bot.press import Press
from bot.text import md, small
from cogs.menu import options
from rules.core import Refusal, _

PICK = Dropdown[str, MenuSection]("menu.pick")
"""Takes an entry's key, then its section, which only tells the menus apart."""
ANONYMOUS = Control[str]("menu.anonymous")
"""The form of `OPTIONS` with no button, so that no draft of it is stored under anyone's id."""

SECTIONS: dict[MenuSection, str] = {
    "play": _("🎲 Dice and characters"),
    "story": _("📖 The story"),
    "turns": _("⏳ Turns and reminders"),
    "table": _("🪑 Seats and settings"),
    "safety": _("✋ Safety and help"),
}
HOW_TO_KEEP = _("To keep a post in the story, long-press it, then **Apps** and **Add to story**.")


class MenuCog(Cog):
    """Builds the menu from the commands that are marked with `in_menu`."""

    @MENU.pressed
    async def open_menu(self, press: Press) -> None:
        now = await self.bot.engine.read(press, past=True)
        listed: dict[MenuSection, list[Option]] = {section: [] for section in SECTIONS}
        for key, command, entry in sorted(self._entries(), key=lambda each: each[2].rank):
            if _is_shown(now, command, entry):
                listed[entry.section].append(Option(entry.label, key, f"/{command.qualified_name}"))
        menus = [PICK.menu(SECTIONS[each], some, each) for each, some in listed.items() if some]
        card = Card(now.table.title, controls=menus)
        if players(now.game, now.turn):
            card.body = [small(md(HOW_TO_KEEP))]
            card.controls = [*menus, [NUDGE_BUTTON] if now.table.waiting() else []]
        await press.whisper(card)

    @PICK.pressed
    async def pick(self, press: Press, key: str, _section: MenuSection) -> None:
        command, entry = await self._find(press, key)
        await (self.ask(press, key) if entry.form else _run(press, command, {}))

    @OPTIONS.pressed
    async def ask(self, press: Press, key: str) -> None:
        command, entry = await self._find(press, key)
        control = ANONYMOUS if entry.section == "safety" else OPTIONS
        fields = await options.fields(press, command)
        await press.ask(control.form(entry.label, fields, key), anyone=True)

    @OPTIONS.submitted
    @ANONYMOUS.submitted
    async def submit(self, press: Press, key: str) -> None:
        command, _entry = await self._find(press, key)
        await _run(press, command, await options.read(press, command))

    def _entries(self) -> Iterator[tuple[str, Command, MenuEntry]]:
        for command in self.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                for entry in entries(command):
                    yield f"{command.qualified_name}{'?' * entry.form}", command, entry

    async def _find(self, press: Press, wanted: str) -> tuple[Command, MenuEntry]:
        for key, command, entry in self._entries():
            if key == wanted:
                if press.address.table:  # which is refused if its game is over
                    await self.bot.engine.read(press, past=entry.after_end)
                return command, entry
        raise Refusal(UNKNOWN)


def _is_shown(now: Move[Any], command: Command, entry: MenuEntry) -> bool:
    if isinstance(command.binding, GameCog) and command.binding is not now.table.cog:
        return False
    return (entry.after_end or not now.table.ended) and entry.shown(now.game, now.turn)


async def _run(press: Press, command: Command, values: dict[str, object]) -> None:
    """Run a command as if it had been typed, at the menu's own table."""
    pressed = press.address
    press.address, press.choice = Address(f"/{command.qualified_name}", pressed.table), ""
    try:
        await inspect.unwrap(command.callback)(command.binding, press, **values)
    finally:
        press.address = pressed  # by which a refused form is reopened


async def setup(bot: Tableside) -> None:
    await bot.add_cog(MenuCog(bot))
