"""How a cog declares its slash commands, controls and forms. All three get a `Press`."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot import tags
from bot.cards import MOST_OPTIONS
from bot.client import Tableside
from bot.engine.move import Move
from bot.messages.custom_id import Address
from bot.press import Press
from bot.text import plain
from rules.core import fold

C = TypeVar("C", bound="Cog")
P = ParamSpec("P")
Method = Callable[Concatenate[C, Press, P], Coroutine[Any, Any, None]]


class Cog(commands.Cog):
    """Hands the methods that handle its controls and forms to the router."""

    def __init__(self, bot: Tableside) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        router = self.bot.router
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            for kind, handlers in ("controls", router.controls), ("submits", router.submits):
                for verb in getattr(function, kind, ()):
                    if verb in handlers:
                        raise ValueError(f"{type(self).__name__}.{name}: {verb} is already taken")
                    handlers[verb] = getattr(self, name)

    async def read_latest(self, press: Press) -> Move[Any]:
        """Read the press's table, ended or not. The controls of the answer lead back to it."""
        now = await self.bot.engine.read(press, past=True)
        press.table = now.table.view()
        return now


def slash(
    group: app_commands.Group | None = None, name: str = ""
) -> Callable[[Method[C, P]], app_commands.Command[C, ..., None]]:
    """Declare a slash command. Its docstring describes it, and under `Args:` each option."""

    def declare(method: Method[C, P]) -> app_commands.Command[C, ..., None]:
        @functools.wraps(method)
        async def callback(cog: C, interaction: discord.Interaction, **options: object) -> None:
            run: Callable[..., Coroutine[Any, Any, None]] = method

            async def handle(press: Press) -> None:
                await run(cog, press, **options | await _with_names(cog.bot, press, options))

            await cog.bot.router.answer(interaction, Address(f"/{command.qualified_name}"), handle)

        register = group.command if group else app_commands.command
        command: app_commands.Command[C, ..., None]
        command = register(name=name or method.__name__)(callback)
        return command

    return declare


async def _with_names(bot: Tableside, press: Press, options: dict[str, object]) -> dict[str, str]:
    """Reword the options that mention someone: typing @Bo in one sends Bo's id, not the name."""
    tagged = {k: v for k, v in options.items() if isinstance(v, str) and tags.MENTION.search(v)}
    if not (tagged and press.interaction):
        return {}
    table, people = await bot.engine.read_channel(press.where), tags.named_in(press.interaction)
    return {key: tags.with_names(text, table, people) for key, text in tagged.items()}


def suggestions(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    """Answer an autocomplete with the names that contain what has been typed so far."""
    wanted = fold(typed.strip())
    matches = (name[:100] for name in map(plain, names) if wanted in fold(name))
    return [app_commands.Choice(name=name, value=name) for name in islice(matches, MOST_OPTIONS)]
