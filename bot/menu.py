"""How a command takes its place in the menu of the table's card, and whom it is shown to.

    @in_menu("table", _("End the game"), managers)
    @slash(TABLE)
    async def end(self, press: Press) -> None: ...

Being shown grants nothing: the command makes its own checks. A game's commands are shown only
at its tables.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from discord import app_commands

from rules.core import Game, Phrase, Turn
from rules.core.table import manages

Command = app_commands.Command[Any, ..., None]
C = TypeVar("C", bound=Command)

MenuSection = Literal["play", "story", "turns", "table", "safety"]
Shown = Callable[[Any, Turn], bool]
"""Takes the game, and a turn of whoever opened the menu."""


def anyone(game: Game, turn: Turn) -> bool:
    return True


def players(game: Game, turn: Turn) -> bool:
    """Anyone but those whom a closed table keeps out."""
    player = turn.roster.players[turn.seat]
    return turn.moderator or bool(player and turn.roster.admits(player.id))


def cast(game: Game, turn: Turn) -> bool:
    return turn.seat in game.cast()


def managers(game: Game, turn: Turn) -> bool:
    return players(game, turn) and manages(game, turn)


def gm_or_moderator(game: Game, turn: Turn) -> bool:
    """Unlike `managers`, nobody stands in for an absent GM."""
    return turn.by_gm or turn.moderator


def moderators(game: Game, turn: Turn) -> bool:
    return turn.moderator


def the_gm(game: Game, turn: Turn) -> bool:
    return turn.by_gm


class MenuEntry(NamedTuple):
    """One line of the menu."""

    section: MenuSection
    label: str
    shown: Shown
    form: bool
    after_end: bool
    """Whether it is still listed once the game has ended."""
    rank: int
    """Its place in its section: the lower, the higher up."""


def in_menu(
    section: MenuSection,
    label: str,
    shown: Shown = players,
    *,
    form: bool = False,
    after_end: bool = False,
    rank: int = 0,
) -> Callable[[C], C]:
    """List a command. Picking it opens a form of its options if it needs one, or if `form`.

    A command may be listed twice: without a form, and with one.
    """

    def declare(command: C) -> C:
        asks = form or any(option.required for option in command.parameters)
        entry = MenuEntry(section, label, shown, asks, after_end, rank)
        command.extras["menu"] = [entry, *entries(command)]
        return command

    return declare


def entries(command: Command) -> list[MenuEntry]:
    return list(command.extras.get("menu", ()))


def label_of(option: app_commands.Parameter) -> Phrase:
    """Name an option on a form. There it can be translated, since nobody types it."""
    return Phrase(option.display_name.capitalize(), context="a command's option")
