"""Discord drops text typed straight after a command with several options and none required."""

import ast
import re
from pathlib import Path

import pytest

from tests.cogs.games import GAMES
from tests.cogs.test_commands import commands

ROOT = Path(__file__).parents[2]
COMPLETE_WITHOUT_OPTIONS = {"fireside recover", "fireside risk", "fiction last-breath"}
"""Released commands that are a whole move with no options, and whose answer shows what it was."""


def dropping_text(bot):
    return [
        command.qualified_name
        for command in commands(bot)
        if len(command.parameters) > 1 and not any(p.required for p in command.parameters)
    ]


def teaching():
    """Yield each page of the manual, and each string in the source."""
    for page in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
        yield page.read_text("utf-8")
    for package in "bot", "cogs", "rules", "docs/example":
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


async def test_roll_takes_what_is_typed_after_it(server):
    assert "roll" not in dropping_text(server.bot)


@pytest.mark.parametrize("game", GAMES)
async def test_a_command_that_may_have_lost_its_text_only_shows_or_asks(server, game):
    """If this fails for a new command, make its first option required."""
    phases = GAMES[game](server)
    for _phase in range(3):
        await anext(phases)
    for name in set(dropping_text(server.bot)) - COMPLETE_WITHOUT_OPTIONS:
        for person in server.gm, server.ada:
            assert not (await person.slash(name)).saved, name


async def test_nothing_teaches_a_spelling_that_would_be_dropped_or_refused(server):
    names = "|".join(dropping_text(server.bot))
    dropped = rf"(?:`|as in )/(?:{names}) (?![\w-]+:|\[)[^`\n]+"
    without_what = r"/roll (?:player|secret|blind|save):"
    taught = re.compile(f"{dropped}|{without_what}")
    assert [found for text in teaching() for found in taught.findall(text)] == []
