"""The public interface: documented, described, and never taken away."""

import re
from pathlib import Path

import pytest
from discord import AppCommandType, app_commands

from bot.cog import Cog
from bot.controls import Control

HERE = Path(__file__).parent


def commands(bot):
    return [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


def row(command):
    options = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    return f"| `/{' '.join([command.qualified_name, *options])}` | {command.description} |"


def interface(bot):
    names = {f"control {verb}" for verb in bot.router.controls}
    names |= {f"form {verb}" for verb in bot.router.submits}
    names |= {f"menu {c.name}" for c in bot.tree.get_commands(type=AppCommandType.message)}
    for command in commands(bot):
        names.add(f"/{command.qualified_name}")
        for option in command.parameters:
            choices = "".join(f" {choice.value}" for choice in option.choices)
            kind = f"{option.type.name}{' required' * option.required}{choices}"
            names.add(f"/{command.qualified_name} {option.display_name}: {kind}")
    return names


async def test_the_manual_lists_exactly_the_commands_that_there_are(server):
    manual = (HERE.parents[1] / "docs/commands.md").read_text("utf-8").splitlines()
    listed = [line for line in manual if line.startswith("| `/")]
    assert sorted(listed) == sorted(map(row, commands(server.bot)))


async def test_every_command_and_option_has_a_whole_description(server):
    # discord.py fills in a missing one with an ellipsis, and ends one that it cut with another.
    for command in commands(server.bot):
        for described in [command, *command.parameters]:
            assert not described.description.endswith(("…", "...")), command.qualified_name


async def test_nothing_released_is_gone_and_everything_new_is_listed(server):
    """Lines may be added to released.txt. None may be taken out: old messages still use them."""
    released = (HERE / "released.txt").read_text("utf-8").splitlines()
    assert interface(server.bot) == set(released)


async def test_a_cog_cannot_take_anothers_verb(server):
    class Copied(Cog):
        @Control("fireside.roll").pressed
        async def roll(self, press): ...

    with pytest.raises(ValueError, match=r"Copied\.roll: fireside\.roll is already taken"):
        await server.bot.add_cog(Copied(server.bot))


async def test_nothing_teaches_text_that_discord_would_drop(server):
    """With several options and none required, text typed after a command goes into none."""
    root, taught = HERE.parents[1], []
    texts = [file for each in ("bot", "cogs", "rules") for file in (root / each).rglob("*.py")]
    texts += [*root.glob("*.md"), *root.glob("docs/*.md")]
    for command in commands(server.bot):
        if command.parameters[1:] and not any(each.required for each in command.parameters):
            named = "|".join(each.display_name for each in command.parameters)
            spelling = re.compile(rf"`/{command.qualified_name} (?!\[|(?:{named}):)[^`]+`")
            taught += [s for file in texts for s in spelling.findall(file.read_text("utf-8"))]
    assert not taught
