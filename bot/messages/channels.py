"""What the bot may assume of a channel: its name, and who can be mentioned in it."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import TypeVar

import discord

from bot.messages.errors import is_temporary
from bot.messages.requests import in_time

T = TypeVar("T")

HIDDEN_NAME = "___hidden___"
"""What Discord calls a channel that the bot may not view. Its permissions are made up too."""


def is_hidden(channel: object) -> bool:
    return getattr(channel, "name", "") == HIDDEN_NAME


def name_of(channel: object) -> str:
    """Return a channel's name, or "" if it is not known."""
    return "" if is_hidden(channel) else getattr(channel, "name", "")


async def mentionable(
    client: discord.Client,
    channel: int,
    users: Sequence[int],
    interaction: discord.Interaction | None = None,
) -> list[int]:
    """Leave out those who are not in a private thread, since a mention there would add them.

    That goes for an edit too. Only a temporary failure of Discord's is raised.
    """
    asked_here = interaction if interaction and interaction.channel_id == channel else None
    present = asked_here and asked_here.user.id
    if all(user == present for user in users):
        return list(users)
    found: object = (asked_here and asked_here.channel) or client.get_channel(channel)
    if not (found := found or await _if_any(client.fetch_channel(channel))):
        return []
    if not (isinstance(found, discord.Thread) and found.is_private()):
        return list(users)
    members = await asyncio.gather(*(_if_any(found.fetch_member(user)) for user in users))
    return [user for user, member in zip(users, members, strict=True) if member]


async def _if_any(request: Awaitable[T]) -> T | None:
    try:
        return await in_time(request)
    except discord.HTTPException as error:
        if is_temporary(error):
            raise
        return None
