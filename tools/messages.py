"""Finding all that the bot can say: in its code, its data files and its commands."""

import asyncio
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from discord import app_commands

from bot.client import Tableside
from bot.db.database import Database
from bot.menu import entries, label_of
from bot.settings import Settings
from rules.core import Phrase, unbulleted
from tools.room import room_in

ROOT = Path(__file__).parents[1]
PACKAGES = ("rules", "bot", "cogs")
KEYWORDS = {"_": None, "ngettext": (1, 2), "addressing": (2, 2), "pgettext": ((1, "c"), 2)}
LONGEST_DESCRIPTION = 100
AT_MOST = "Characters, at most: "
KEPT_AS_IT_IS = {"key", "names"}
"""Keys in a data file whose text is the same in every language."""


def template() -> Catalog:
    catalogue = Catalog()
    for package in PACKAGES:
        found = extract_from_dir(ROOT / package, keywords=KEYWORDS)
        for file, _line, message, _comments, context in found:
            catalogue.add(message, locations=[(f"{package}/{file}", 0)], context=context)
    commands = asyncio.run(_commands())
    for file, message in [*_data(), *commands]:
        context = message.context if isinstance(message, Phrase) else None
        catalogue.add(str(message), locations=[(file, 0)], context=context)
    code = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    rooms = [each for file in code for each in room_in(file)]
    rooms += [(text, LONGEST_DESCRIPTION) for _, text in commands if not isinstance(text, Phrase)]
    least = dict(sorted(rooms, reverse=True))
    for entry in catalogue:
        entry.flags.clear()  # Babel guesses at formats that ours are not
        if isinstance(entry.id, str) and entry.id in least:
            entry.auto_comments = [f"{AT_MOST}{least[entry.id]}"]
    return catalogue


def _data() -> Iterator[tuple[str, str]]:
    for file in sorted(ROOT.glob("rules/*/data/**/*.toml")):
        for text in _strings(tomllib.loads(file.read_text("utf-8"))):
            yield file.relative_to(ROOT).as_posix(), text
    tilt = "rules/fiasco/data/tilt.md"
    for line in (ROOT / tilt).read_text("utf-8").splitlines():
        if line.startswith("### "):
            yield tilt, line.split(maxsplit=2)[2]
        elif line[:1].isdigit():
            yield tilt, unbulleted(line)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in KEPT_AS_IT_IS]
    if isinstance(value, list):
        yield from (text for each in value for text in _strings(each))
    elif isinstance(value, str) and value:
        yield value


async def _commands() -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(database=Path(folder, "empty.db"))
        database = await Database.open(settings.database)
        try:
            async with Tableside(settings, database) as bot:
                await bot.load_cogs()
                return [
                    (f"/{command.qualified_name.replace(' ', '.')}", text)
                    for command in bot.tree.walk_commands()
                    for text in _described(command)
                ]
        finally:
            await database.close()


def _described(command: app_commands.Command | app_commands.Group) -> Iterator[str]:  # type: ignore[type-arg]
    yield command.description
    for option in getattr(command, "parameters", ()):
        yield option.description
        if isinstance(command, app_commands.Command) and any(e.form for e in entries(command)):
            yield label_of(option)
        if option.name != "language":  # each language is listed under its own name
            yield from (choice.name for choice in option.choices)
