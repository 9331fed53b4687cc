"""The `tableside` command."""

import argparse
import asyncio
import ctypes
import gc
import io
import logging
import os
import platform
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands
from pydantic import ValidationError

from bot.client import Sharded
from bot.db.backups import DailyBackups, back_up
from bot.db.database import Database, SetupError
from bot.host.check import check
from bot.host.startup import ENDPOINT_SET, TOKEN_REJECTED, token_of
from bot.messages.invite import invite_link
from bot.settings import Settings

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

STOP_SECONDS = 4.2
M_ARENA_MAX = -8
M_MMAP_THRESHOLD = -3
# Fewer small collections than Python's own, to save time, and more full ones, to save memory.
COLLECT_AFTER = (5000, 2, 2)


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
    options = parser.parse_args(arguments)
    os.umask(0o077)  # the database and its backups hold players' ids and secret dice
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
    try:
        match options.command:
            case "demo":
                _demo(options.port)
            case "check":
                _check()
            case "backup":
                back_up(database := _settings().database, options.file)
                print(f"Copied {database} to {options.file}.")
            case _:
                run_loop(_run(_settings()))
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


def _check() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a server may be named in any script
    if not asyncio.run(check(_settings())):
        sys.exit(1)


def _demo(port: int | None) -> None:
    try:
        from bot.host.demo import serve
    except ModuleNotFoundError:
        raise SetupError(
            "The demo needs its extra. Install Tableside again, with [demo] after its path."
        ) from None
    asyncio.run(serve(port))


async def _run(settings: Settings) -> None:
    token = token_of(settings)
    _tune_allocator()  # before there is a second thread
    database = await Database.open(settings.database)
    try:
        await _serve(Sharded(settings, database, shard_count=settings.shards), token)
    except discord.LoginFailure:
        raise SetupError(TOKEN_REJECTED) from None
    except app_commands.CommandSyncFailure as error:
        hint = "Turn on User Install in the Developer Portal, or unset TABLESIDE_USER_INSTALL."
        raise SetupError(
            f"Discord refused the slash commands (code {error.code}). "
            + (hint if settings.user_install else "Upgrade Tableside.")
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise SetupError(
            f"Cannot reach Discord ({type(error).__name__}). Check the network, then start again."
        ) from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            f"Discord closed the connection with code {error.code}. "
            "Check DISCORD_TOKEN and TABLESIDE_SHARDS, then start again."
        ) from None
    finally:
        await database.close()


async def _serve(bot: Sharded, token: str) -> None:
    """Run until the connection ends or a signal comes, then finish the moves in hand."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    running = asyncio.create_task(_connect(bot, token))
    running.add_done_callback(lambda _: stop.set())
    try:
        await stop.wait()
        if not running.done():
            log.info("Stopping, once the moves in hand are finished")
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), STOP_SECONDS)
    if not running.cancel():
        running.result()


async def _connect(bot: Sharded, token: str) -> None:
    await bot.login(token)
    if bot.application and bot.application.interactions_endpoint_url:
        raise SetupError(ENDPOINT_SET)
    # Only now, so that a failure to start is the only line printed.
    logging.basicConfig(
        level=bot.settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    invite = invite_link(bot.application_id or 0)
    log.setLevel(logging.INFO)  # whatever the level, the host needs these two
    log.info("Games are saved in %s", bot.settings.database.resolve())
    log.info("Add the bot to a server: %s", invite)
    _tune_collector()
    daily = DailyBackups(bot.settings.database, bot.settings.backups, bot.settings.backup_folder)
    backing_up = asyncio.create_task(daily.run())
    try:
        await bot.connect()
    finally:
        backing_up.cancel()


def _tune_collector() -> None:
    # All that is loaded by now lives for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)


def _tune_allocator() -> None:
    if platform.libc_ver()[0] == "glibc":
        # Otherwise the 13 MB that a picture is drawn in is kept when it is freed.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**19)
        # Or each thread that has worded a long story would keep a heap of that size.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
