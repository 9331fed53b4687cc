"""The `tableside` command."""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import discord
from pydantic import ValidationError

from bot.db.backups import Backups
from bot.db.copying import back_up
from bot.db.errors import DatabaseError, SetupError, unusable
from bot.host.check import check
from bot.host.running import run
from bot.host.status import status
from bot.settings import Settings

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "tableside", description="Run story games in Discord. With no command, starts the bot."
    )
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord and no token")
    demo.add_argument("--port", type=int, help="serve on this port instead of a free one")
    commands.add_parser("check", help="find what is wrong with the setup, changing nothing")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="the new file to write")
    restore = commands.add_parser("restore", help="put a backup back, while the bot is stopped")
    restore.add_argument(
        "file", type=Path, nargs="?", help="a backup's name or path; without it, they are listed"
    )
    commands.add_parser("status", help="say how the bot is; exit with 1 unless it is connected")
    trying = commands.add_parser("try", help="check a game file, and print its faults or its odds")
    trying.add_argument("file", type=Path, help="the game file")
    options = parser.parse_args(arguments)
    os.umask(0o077)  # the database and its backups hold players' ids and secret dice
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a server or a game may be named in any script
    try:
        match options.command:
            case "demo":
                _demo(options.port)
            case "check":
                sys.exit(0 if asyncio.run(check(_settings())) else 1)
            case "backup":
                _back_up(_settings(), options.file)
            case "restore":
                _restore(_settings(), options.file)
            case "status":
                sys.exit(0 if status(_settings()) else 1)
            case "try":
                _try(options.file)
            case _:
                run_loop(run(_settings()))
    except SetupError as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        pass


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"TABLESIDE_{fault['loc'][0]}".upper()
        raise SetupError(f"Correct {name} in .env or the environment: {fault['msg']}.") from None
    except (OSError, UnicodeDecodeError):
        raise SetupError(
            "Cannot read .env. Save it as UTF-8, where this user may read it."
        ) from None


def _try(file: Path) -> None:
    from cogs.custom.trying import try_file  # which no other command needs

    if not try_file(file):
        sys.exit(1)


def _back_up(settings: Settings, copy: Path) -> None:
    if copy.exists():
        raise SetupError(f"{copy} exists already. Give the backup a new name.")
    back_up(settings.database, copy)
    print(f"Copied {settings.database} to {copy}, and checked the copy.")


def _restore(settings: Settings, backup: Path | None) -> None:
    backups = Backups(settings)
    try:
        if not backup:
            found = [f"\n  {each.path.name}" for each in backups.all()]
            raise SetupError(f"Name a backup. {backups.folder} has:{''.join(found) or ' none.'}")
        if not backup.exists() and (backups.folder / backup).exists():
            backup = backups.folder / backup
        replaced = backups.restore(backup)
    except (DatabaseError, OSError) as error:
        raise unusable(settings.database, error) from error
    print(f"Restored {backup} as {settings.database}. Start the bot.")
    if replaced:
        print(f"What it replaced is kept as {replaced}.")


def _demo(port: int | None) -> None:
    try:
        from bot.host.demo import serve
    except ModuleNotFoundError:
        raise SetupError(
            "The demo needs its extra. Install Tableside again, with [demo] after its path."
        ) from None
    asyncio.run(serve(port))
