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
from bot.db.database import DatabaseError, explain
from bot.engine.move import Move
from bot.messages.requests import REQUEST_ERRORS, in_time
from cogs.purge.store import Homes, Loss

log = logging.getLogger(__name__)

THREADS_A_ROUND = 200
UNKNOWN_CHANNEL = 10003
HOMES_A_COMMIT = 200


class PurgeCog(Cog):
    """Notes each loss as it happens or on connecting, and erases its data when its time is up."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._homes = Homes(bot.database)
        self._shards: set[int] = set()
        """Those that have told us their servers. Nothing is known of any other's."""
        self._taking_turns = asyncio.Lock()
        """Keeps a removal and a return in the order that they came."""
        bot.engine.before_commit.append(_note_new_table)

    async def cog_unload(self) -> None:
        self.timer.cancel()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._shards.discard(shard)

    @Cog.listener()
    async def on_ready(self) -> None:
        if not isinstance(self.bot, discord.AutoShardedClient):
            await self.on_shard_ready(self.bot.shard_id or 0)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catch up with what happened while the bot was away."""
        async with self._taking_turns:
            self._shards.add(shard)
            await self._survey([g for g in self.bot.guilds if self._shard_of(g.id) == shard])
            # A server in an outage is listed too, as unavailable.
            stored = [g for g in await self._homes.guilds() if self._shard_of(g) == shard]
            await self._homes.lose([Loss(g) for g in stored if not self.bot.get_guild(g)], now())
        if self.bot.settings.purge_days and not self.timer.is_running():
            self.timer.start()

    @Cog.listener("on_guild_join")
    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._shard_of(guild.id) in self._shards:  # or else its shard is about to be surveyed
            async with self._taking_turns:
                await self._survey([guild])

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self._taking_turns:
            await self._learn([guild])
            await self._homes.lose([Loss(guild.id)], now())

    @Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """A thread that was archived, and so unknown to us, has been opened again."""
        await self._note(ChannelGuild(thread.id, thread.guild.id, thread.parent_id))

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if await self._note(ChannelGuild(channel.id, channel.guild.id)):
            await self._homes.lose([Loss(channel.guild.id, channel.id)], now())

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if await self._note(ChannelGuild(event.thread_id, event.guild_id, event.parent_id)):
            await self._homes.lose([Loss(event.guild_id, event.thread_id)], now())

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.bot.shard_count or 1)

    async def _note(self, home: ChannelGuild) -> bool:
        """Note where a channel is if anything is stored for it, and tell whether anything is."""
        if stored := await self._homes.has_data(home.channel):
            await self.bot.store.record_channel_guilds([home])
        return stored

    async def _learn(self, guilds: Iterable[discord.Guild]) -> None:
        unplaced = await self._homes.unplaced()
        for guild in guilds:
            homes = [ChannelGuild(channel.id, guild.id) for channel in guild.channels]
            homes += [
                ChannelGuild(thread.id, guild.id, thread.parent_id) for thread in guild.threads
            ]
            news = (home for home in homes if home.channel in unplaced)
            for some in discord.utils.as_chunks(news, HOMES_A_COMMIT):
                await self.bot.store.record_channel_guilds(some)
            await asyncio.sleep(0)

    async def _survey(self, guilds: list[discord.Guild]) -> None:
        await self._learn(guilds)
        await self._homes.drop(filter(self._is_back, await self._homes.losses()))
        for guild in guilds:
            channels = await self._homes.channels(guild.id)
            if not guild.unavailable:
                gone = [Loss(guild.id, each) for each in channels if not guild.get_channel(each)]
                await self._homes.lose(gone, now())

    def _is_back(self, loss: Loss) -> bool:
        guild = self.bot.get_guild(loss.guild)
        return bool(guild and (not loss.channel or guild.get_channel_or_thread(loss.channel)))

    @tasks.loop(seconds=DAY)
    async def timer(self) -> None:
        # The period is a day or more, so no loss falls due before a round has seen it.
        try:
            if self.timer.current_loop:
                await self._find_deleted_threads()
                wake_in(self.timer, await self._purge())
            else:  # no look-ups in the first round, when a starting bot is busiest
                wake_in(self.timer, min(await self._purge(), HOUR))
        except DatabaseError as error:
            log.warning("could not erase the data of lost servers: %s", explain(error))
            wake_in(self.timer, HOUR)

    async def _find_deleted_threads(self) -> None:
        """Look up threads that are not in the cache: archived, or deleted while we were away."""
        for home in await self._homes.some_threads(THREADS_A_ROUND):
            guild = self.bot.get_guild(home.guild)
            if guild and guild.get_channel(home.parent) and not guild.get_thread(home.channel):
                try:
                    await in_time(guild.fetch_channel(home.channel))
                except REQUEST_ERRORS as error:
                    if getattr(error, "code", 0) == UNKNOWN_CHANNEL:
                        await self._homes.lose([Loss(home.guild, home.channel)], now())

    async def _purge(self) -> int:
        """Erase what is due, and return the seconds until it is worth looking again."""
        period, pause, erased = self.bot.settings.purge_days * DAY, DAY, False
        for loss, at in (await self._homes.losses()).items():
            if (left := at + period - now()) > 0:
                pause = min(pause, left)
                break
            if self._shard_of(loss.guild) in self._shards:
                async with self._taking_turns:
                    erased |= await self._erase_if_unused(loss, at)
        if erased:
            await self.bot.drafts.expire()
            await self.bot.database.clear_deleted()
        return pause

    async def _erase_if_unused(self, loss: Loss, at: int) -> bool:
        """Erase what was lost, unless it turns out to be in use. Tell whether it was erased."""
        channels = await self._homes.within(loss)
        # Commands also work in a server that has the app without the bot.
        played = max(channels.values(), default=0)
        back = self._is_back(loss)
        if erasing := not back and played <= at:
            await self._erase(loss, channels)
        await self._homes.drop([loss])
        if not (erasing or back):
            await self._homes.lose([loss], played)
        return erasing

    async def _erase(self, loss: Loss, channels: Iterable[int]) -> None:
        store = self.bot.store
        for channel in channels:
            async with store.lock(channel):
                await store.delete(channel)
                await store.links.remove(channel)
                await self._homes.erase_channel(channel)
        if loss.channel:
            log.info("erased the data of deleted channel %d", loss.channel)
        else:
            await self._homes.erase_server(loss.guild)
            self.bot.servers.languages.pop(loss.guild, None)
            log.info("erased the data of server %d", loss.guild)


async def _note_new_table(move: Move[Any]) -> None:
    if move.was is None and move.table.guild:
        where = move.press.where
        move.extra_writes.append(
            insert_channel_guilds(ChannelGuild(where.channel, move.table.guild, where.parent))
        )


async def setup(bot: Tableside) -> None:
    await bot.add_cog(PurgeCog(bot))
