"""Erasing what is stored for a server that the bot was removed from, or for a deleted channel."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord.ext import tasks

from bot.client import Tableside
from bot.clock import DAY, HOUR, now, wake_in
from bot.cog import Cog
from bot.db.channels import ChannelGuild, insert_channel_guilds
from bot.db.errors import DatabaseError, explain
from bot.engine.move import Move
from bot.messages.requests import REQUEST_ERRORS, in_time
from cogs.purge.store import PurgeStore, Removal

log = logging.getLogger(__name__)

THREADS_A_ROUND = 200
UNKNOWN_CHANNEL = 10003
CHANNELS_A_COMMIT = 200


class PurgeCog(Cog):
    """Records each removal, live or on connecting, and erases its data when its time is up."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._store = PurgeStore(bot.database)
        self._shards: set[int] = set()
        """Those that have told us their servers. Nothing is known of any other's."""
        self._lock = asyncio.Lock()
        """Keeps a removal and a return in the order that they came."""
        bot.engine.before_commit.append(_record_new_table)

    async def cog_unload(self) -> None:
        self.timer.cancel()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._shards.discard(shard)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catch up with what happened while the bot was away."""
        async with self._lock:
            self._shards.add(shard)
            await self._reconcile([g for g in self.bot.guilds if self._shard_of(g.id) == shard])
            # A server in an outage is listed too, as unavailable.
            stored = [g for g in await self._store.guilds() if self._shard_of(g) == shard]
            await self._store.add_removals(
                [Removal(g) for g in stored if not self.bot.get_guild(g)], now()
            )
        if not self.timer.is_running():
            self.timer.start()

    @Cog.listener("on_guild_join")
    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._shard_of(guild.id) in self._shards:  # or else its shard is about to be reconciled
            async with self._lock:
                await self._reconcile([guild])

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self._lock:
            await self._record_guilds([guild])
            await self._store.add_removals([Removal(guild.id)], now())

    @Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """A thread that was archived, and so unknown to us, has been opened again."""
        await self._record_if_used(ChannelGuild(thread.id, thread.guild.id, thread.parent_id))

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if await self._record_if_used(ChannelGuild(channel.id, channel.guild.id)):
            await self._store.add_removals([Removal(channel.guild.id, channel.id)], now())

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if await self._record_if_used(
            ChannelGuild(event.thread_id, event.guild_id, event.parent_id)
        ):
            await self._store.add_removals([Removal(event.guild_id, event.thread_id)], now())

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.bot.shard_count or 1)

    async def _record_if_used(self, place: ChannelGuild) -> bool:
        """Note where a channel is if anything is stored for it, and tell whether anything is."""
        if stored := await self._store.has_data(place.channel):
            await self.bot.store.record_channel_guilds([place])
        return stored

    async def _record_guilds(self, guilds: Iterable[discord.Guild]) -> None:
        without_guild = await self._store.without_guild()
        for guild in guilds:
            channels = [ChannelGuild(channel.id, guild.id) for channel in guild.channels]
            channels += [
                ChannelGuild(thread.id, guild.id, thread.parent_id) for thread in guild.threads
            ]
            new = (each for each in channels if each.channel in without_guild)
            for some in discord.utils.as_chunks(new, CHANNELS_A_COMMIT):
                await self.bot.store.record_channel_guilds(some)
            await asyncio.sleep(0)

    async def _reconcile(self, guilds: list[discord.Guild]) -> None:
        """Note which channels of these servers are gone, and forget any that have come back."""
        await self._record_guilds(guilds)
        await self._store.drop_removals(filter(self._is_back, await self._store.removals()))
        for guild in guilds:
            channels = await self._store.channels(guild.id)
            if not guild.unavailable:
                gone = [Removal(guild.id, each) for each in channels if not guild.get_channel(each)]
                await self._store.add_removals(gone, now())

    def _is_back(self, removal: Removal) -> bool:
        guild = self.bot.get_guild(removal.guild)
        return bool(guild and (not removal.channel or guild.get_channel_or_thread(removal.channel)))

    @tasks.loop(seconds=DAY)
    async def timer(self) -> None:
        # The period is a day or more, so no removal falls due before a round has seen it.
        try:
            if self.timer.current_loop:
                await self.bot.drafts.expire()
                await self._find_deleted_threads()
                wake_in(self.timer, await self._purge())
            else:  # no look-ups in the first round, when a starting bot is busiest
                wake_in(self.timer, min(await self._purge(), HOUR))
        except DatabaseError as error:
            log.warning("could not erase the data of removed servers: %s", explain(error))
            wake_in(self.timer, HOUR)

    async def _find_deleted_threads(self) -> None:
        """Look up threads that are not in the cache: archived, or deleted while we were away."""
        for each in await self._store.some_threads(THREADS_A_ROUND):
            guild = self.bot.get_guild(each.guild)
            if guild and guild.get_channel(each.parent) and not guild.get_thread(each.channel):
                try:
                    await in_time(guild.fetch_channel(each.channel))
                except REQUEST_ERRORS as error:
                    if getattr(error, "code", 0) == UNKNOWN_CHANNEL:
                        await self._store.add_removals([Removal(each.guild, each.channel)], now())

    async def _purge(self) -> int:
        """Erase what is due, and return the seconds until it is worth looking again."""
        if not self.bot.settings.purge_days:
            return DAY
        period, pause, erased = self.bot.settings.purge_days * DAY, DAY, False
        for removal, at in (await self._store.removals()).items():
            if (left := at + period - now()) > 0:
                pause = min(pause, left)
                break
            if self._shard_of(removal.guild) in self._shards:
                async with self._lock:
                    erased |= await self._erase_if_unused(removal, at)
        if erased:
            await self.bot.eraser.clear_traces()
        return pause

    async def _erase_if_unused(self, removal: Removal, at: int) -> bool:
        """Erase what was removed, unless it turns out to be in use. Tell whether it was erased."""
        channels = await self._store.channels_of(removal)
        # Commands also work in a server that has the app without the bot.
        played = max(channels.values(), default=0)
        if self._is_back(removal):
            await self._store.drop_removals([removal])
            return False
        if played > at:
            await self._store.postpone(removal, played)
            return False
        spared = [await self._erase_channel(channel, removal) for channel in channels]
        if any(spared):
            await self._store.postpone(removal, now())
        else:
            await self._finish(removal)
        return True

    async def _erase_channel(self, channel: int, removal: Removal) -> bool:
        """Erase a channel's data, but for a table that is played elsewhere. Tell if it has one."""
        store = self.bot.store
        async with store.lock(channel):
            await store.links.remove(channel)
            if removal.channel and (in_play := await self._store.still_linked(channel)):
                for table in await store.played_in([channel]):
                    if table.id != in_play:
                        await store.delete_table(table.id, channel)
                return True
            await store.delete(channel)
            await self._store.erase_channel(channel)
            return False

    async def _finish(self, removal: Removal) -> None:
        if removal.channel:
            log.info("erased the data of deleted channel %d", removal.channel)
        else:
            await self._store.erase_server(removal.guild)
            self.bot.servers.languages.pop(removal.guild, None)
            log.info("erased the data of server %d", removal.guild)
        await self._store.drop_removals([removal])


async def _record_new_table(move: Move[Any]) -> None:
    if move.table.guild and (not move.was or move.was.channel != move.table.channel):
        where = move.press.where
        move.extra_writes.append(
            insert_channel_guilds(ChannelGuild(where.channel, move.table.guild, where.parent))
        )


async def setup(bot: Tableside) -> None:
    await bot.add_cog(PurgeCog(bot))
