"""Running the bot for a host: from opening the database to a clean stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
from contextlib import closing, suppress

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Tableside
from bot.db.backups import Backups
from bot.db.database import Database
from bot.db.errors import DatabaseError, SetupError, unusable
from bot.db.opening import claim
from bot.host.startup import ENDPOINT_SET, TOKEN_REJECTED, require_application, token_of
from bot.host.status import heartbeat_file, write_heartbeats
from bot.messages.invite import invite_link
from bot.settings import Settings
from cogs.purge.store import PurgeStore

log = logging.getLogger(__name__)

STOP_SECONDS = 4.2
TRIM_EVERY = 10
M_ARENA_MAX = -8
M_MMAP_THRESHOLD = -3
# More new objects than a rush of presses holds at once; and frequent full collections, for memory.
COLLECT_AFTER = (30_000, 2, 2)


class HostedBot(Tableside, commands.AutoShardedBot):
    """The bot on as many connections as Discord recommends, all in this one process."""

    async def setup_hook(self) -> None:
        # First, since another application would take every stored server for one that removed it.
        if await PurgeStore(self.database).guilds():
            for (stored,) in await self.database.read("SELECT id FROM application"):
                require_application(stored, self.application_id, self.settings)
        else:
            await self._record_application()
        await super().setup_hook()

    async def on_ready(self) -> None:
        stored = await PurgeStore(self.database).guilds()
        if not stored or any(map(self.get_guild, stored)):
            await self._record_application()
        else:
            log.warning(
                "This bot is in none of the %d servers that have data here, which will be erased "
                "as TABLESIDE_PURGE_DAYS says. If DISCORD_TOKEN is another bot's, correct it.",
                len(stored),
            )

    async def _record_application(self) -> None:
        if await self.database.read("SELECT id FROM application") != [(self.application_id,)]:
            insert = ("INSERT INTO application VALUES (?)", [(self.application_id,)])
            await self.database.write([("DELETE FROM application", [()]), insert])


async def run(settings: Settings) -> None:
    token = token_of(settings)
    _tune_allocator()  # before there is a second thread
    _prepare_files(settings)
    database = await Database.open(settings.database)
    try:
        await _serve(HostedBot(settings, database, shard_count=settings.shards), token)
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


def _prepare_files(settings: Settings) -> None:
    path, backups = settings.database, Backups(settings)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(claim(path)):
            heartbeat_file(settings).unlink(missing_ok=True)
            backups.require_database()
            backups.make_before_upgrade()
    except (DatabaseError, OSError) as error:
        raise unusable(path, error) from error


async def _serve(bot: HostedBot, token: str) -> None:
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


async def _connect(bot: HostedBot, token: str) -> None:
    await bot.login(token)
    if bot.application and bot.application.interactions_endpoint_url:
        raise SetupError(ENDPOINT_SET)
    # Only now, so that a failure to start is the only line printed.
    logging.basicConfig(
        level=bot.settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    invite = invite_link(bot.application_id or 0)
    log.setLevel(logging.INFO)  # whatever the level, the host needs these two
    log.info("Games are saved in %s", bot.settings.database.resolve())
    log.info("Add the bot to a server: %s", invite)
    await bot.eraser.erase_again()
    _tune_collector()
    heartbeats = write_heartbeats(bot, heartbeat_file(bot.settings))
    chores = [asyncio.create_task(each) for each in (bot.backups.run(), heartbeats, _trim_heap())]
    try:
        await bot.connect()
    finally:
        for chore in chores:
            chore.cancel()


def _tune_collector() -> None:
    # All that is loaded by now lives for good, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)


async def _trim_heap() -> None:
    """Give back the freed memory that glibc would keep, as after a picture or a book."""
    while platform.libc_ver()[0] == "glibc":
        await asyncio.sleep(TRIM_EVERY)
        ctypes.CDLL(None).malloc_trim(0)


def _tune_allocator() -> None:
    if platform.libc_ver()[0] == "glibc":
        # Otherwise the 13 MB that a picture is drawn in is kept when it is freed.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**19)
        # Or each thread that has worded a long story would keep a heap of that size.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
