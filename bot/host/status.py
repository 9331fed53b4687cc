"""`tableside status`: how the bot is, from the files that it keeps. It opens no port."""

import asyncio
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import discord
from pydantic import BaseModel, ValidationError

from bot.clock import DAY, now
from bot.db.backups import Backups
from bot.db.copying import write_whole
from bot.db.errors import DatabaseError, explain
from bot.db.opening import is_claimed, read_only
from bot.settings import Settings

MB = 10**6
HEARTBEAT_SECONDS = 15
SILENT_SECONDS = 60
"""A bot that has written no heartbeat for this long is stuck."""


class Heartbeat(BaseModel):
    """What only the running bot knows."""

    at: int
    connected: bool
    servers: int


def heartbeat_file(settings: Settings) -> Path:
    return Path(f"{settings.database.resolve()}-status")


async def write_heartbeats(bot: discord.AutoShardedClient, path: Path) -> None:
    """Write one at each change and every few seconds, until cancelled."""
    written, written_at = None, 0
    while True:
        connected = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
        state = (connected, len(bot.guilds))
        if state != written or abs(now() - written_at) >= HEARTBEAT_SECONDS:
            written, written_at = state, now()
            heartbeat = Heartbeat(at=written_at, connected=connected, servers=state[1])
            with suppress(OSError):  # the status then says that the bot is silent
                await asyncio.to_thread(write_whole, path, heartbeat.model_dump_json())
        await asyncio.sleep(1)


def status(settings: Settings) -> bool:
    """Print the status, and tell whether the bot is connected."""
    connected, bot = _bot(settings)
    print(f"Bot:     {bot}")
    for label, look in (("Tables: ", _tables), ("Disk:   ", _disk), ("Backup: ", _backup)):
        try:
            print(label, look(settings))
        except (DatabaseError, OSError) as error:
            print(label, f"unknown: {explain(error)}")
    return connected


def _bot(settings: Settings) -> tuple[bool, str]:
    if not is_claimed(settings.database):
        return False, "not running"
    try:
        heartbeat = Heartbeat.model_validate_json(heartbeat_file(settings).read_bytes())
    except (OSError, ValidationError):
        return False, "starting, and not yet connected to Discord"
    if (silence := now() - heartbeat.at) > SILENT_SECONDS:
        return False, f"running, but silent for {silence:,} seconds"
    if not heartbeat.connected:
        return False, "running, but not connected to Discord"
    servers = f"{heartbeat.servers:,} server{'' if heartbeat.servers == 1 else 's'}"
    return True, f"running and connected to Discord, in {servers}"


def _tables(settings: Settings) -> str:
    if not settings.database.exists():
        return f"none, as there is no database at {settings.database}"
    sql = "SELECT total(NOT ended), total(NOT ended AND moved_at > ?), total(ended) FROM tables"
    with closing(read_only(settings.database)) as connection:
        in_play, recent, ended = map(int, connection.execute(sql, [now() - DAY]).fetchone())
    return f"{in_play:,} in play ({recent:,} moved in the last day), {ended:,} ended"


def _disk(settings: Settings) -> str:
    path = settings.database
    size, free = path.stat().st_size, shutil.disk_usage(path.parent).free
    return f"{size / MB:,.1f} MB in {path}, {free / MB:,.0f} MB free"


def _backup(settings: Settings) -> str:
    off = "" if settings.backups else "; daily backups are off"
    if not (backups := Backups(settings).checked()):
        return f"none yet{off}"
    made = datetime.fromtimestamp((newest := backups[-1].path).stat().st_mtime, UTC)
    return f"{newest}, made and checked {made:%Y-%m-%d %H:%M} UTC{off}"
