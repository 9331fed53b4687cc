"""What the bot may do in each of its servers: by its roles, and in each channel."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from pathlib import Path

import discord
from discord import Permissions

from bot.db.errors import DatabaseError
from bot.db.opening import read_only
from bot.host.check.finding import FAULT, NOTE, OK, Finding
from bot.messages.invite import PERMISSIONS, invite_link

PATIENCE_SECONDS = 20
SERVERS_A_PAGE = 200
FEW_SERVERS = 25
"""Channels take three requests a server. Past this many, only those with a game are read."""
CHANNELS_NAMED = 5
SHOWN_AS = {"read_messages": "View Channel"}

_IN_PLAY = """
    SELECT DISTINCT guild, iif(parent, parent, channel) AS place FROM channel_guilds
    WHERE channel IN (
        SELECT channel FROM tables WHERE NOT ended
        UNION SELECT links.place FROM links JOIN tables ON id = table_id WHERE NOT ended
    ) AND iif(parent, parent, channel) NOT IN (SELECT channel FROM removals)
"""


async def findings(client: discord.Client, database: Path) -> AsyncIterator[Finding]:
    invite, in_play = invite_link(client.application_id or 0), _channels_in_play(database)
    after, seen = None, 0
    while True:
        # Not fetch_guilds, which drops the permissions that come with each server.
        request = client.http.get_guilds(SERVERS_A_PAGE, after=after, with_counts=False)
        servers = await asyncio.wait_for(request, PATIENCE_SECONDS)
        for server in servers:
            after, seen = int(server["id"]), seen + 1
            subject = f"Server {server['name']} ({after})"
            if lacking := missing(Permissions(int(server["permissions"]))):
                fix = f"Give them to its role, or add it again: {invite}"
                yield Finding(FAULT, subject, f"The bot lacks {lacking}. {fix}")
                continue
            yield Finding(OK, subject, "The bot's roles have every permission it needs.")
            if seen <= FEW_SERVERS or after in in_play:
                for finding in await _channels(client, after, subject, in_play.get(after, set())):
                    yield finding
        if len(servers) < SERVERS_A_PAGE:
            break
    if not seen:
        yield Finding(NOTE, "Servers", f"The bot is in none yet. Add it: {invite}")


async def _channels(
    client: discord.Client, server: int, subject: str, in_play: set[int]
) -> list[Finding]:
    """Find overrides that deny the bot something. That is a fault only where a game is played."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        guild = await client.fetch_guild(server, with_counts=False)
        bot = await guild.fetch_member(client.user.id if client.user else 0)
        channels = await guild.fetch_channels()
    found, others = [], []
    fix = "Allow that to the bot's role, under Edit Channel, Permissions."
    for channel in channels:
        held = channel.permissions_for(bot)
        needed = _needed_in(channel)
        if not (lacking := missing(held, needed) if held.view_channel else "View Channel"):
            continue
        if channel.id in in_play:
            text = f"#{channel.name} has a game, and denies the bot {lacking}. {fix}"
            found.append(Finding(FAULT, subject, text))
        elif held.view_channel:
            others.append(f"#{channel.name} denies it {lacking}")
    # Discord leaves a channel out of the list if the bot cannot view it.
    for hidden in sorted(in_play - {channel.id for channel in channels}):
        text = f"Channel {hidden} has a game, and denies the bot View Channel. {fix}"
        found.append(Finding(FAULT, subject, text))
    if others:
        more = f", and {len(others) - CHANNELS_NAMED} more" if others[CHANNELS_NAMED:] else ""
        text = f"{'; '.join(others[:CHANNELS_NAMED])}{more}. No game is played there."
        found.append(Finding(NOTE, subject, text))
    return found


def _needed_in(channel: discord.abc.GuildChannel) -> Permissions:
    if isinstance(channel, discord.CategoryChannel):
        return Permissions.none()
    if isinstance(channel, discord.ForumChannel):  # where all play is in threads
        return PERMISSIONS & ~Permissions(send_messages=True)
    if isinstance(channel, discord.TextChannel):
        return PERMISSIONS
    return PERMISSIONS & ~Permissions(send_messages_in_threads=True) | Permissions(connect=True)


def _channels_in_play(database: Path) -> dict[int, set[int]]:
    by_server: dict[int, set[int]] = {}
    # What is wrong with the database is another line of the check.
    with suppress(DatabaseError), closing(read_only(database)) as connection:
        for server, channel in connection.execute(_IN_PLAY):
            by_server.setdefault(server, set()).add(channel)
    return by_server


def missing(held: Permissions, needed: Permissions = PERMISSIONS) -> str:
    """Name the permissions that the bot needs and these lack, as Discord shows them."""
    lacking = Permissions.none() if held.administrator else needed & ~held
    names = (SHOWN_AS.get(name, name.replace("_", " ").title()) for name, on in lacking if on)
    return ", ".join(names).replace(" In ", " in ")
