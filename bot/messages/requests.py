"""One request to Discord: how long it may take, and the two that write a message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import aiohttp
import discord

from bot.messages.errors import about_files
from bot.messages.layout import Layout

log = logging.getLogger(__name__)

T = TypeVar("T")
Method = Callable[..., Awaitable[T]]
"""One of discord.py's ways to send a message, or to edit one."""

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise, `TimeoutError` included."""

TOKEN_SECONDS = 3.0
"""For an interaction's response, which Discord would not take any later, and its other routes."""
CHANNEL_SECONDS = 6.0
"""Long enough to sit out a channel's rate limit of five messages in five seconds."""
FILE_SECONDS = 7.5
BYTES_A_SECOND = 2**18
NOBODY = discord.AllowedMentions.none()


def seconds_for(size: int) -> float:
    """Return how long an upload or a download of this many bytes may take."""
    return FILE_SECONDS + size / BYTES_A_SECOND


async def in_time(request: Awaitable[T], seconds: float = 0) -> T:
    """Wait for a request, or raise `TimeoutError`. It may have taken effect even so."""
    try:
        async with asyncio.timeout(seconds or CHANNEL_SECONDS):
            return await request
    except REQUEST_ERRORS as error:
        # Not the error's own text, which can hold a URL with a token in it.
        status = getattr(error, "status", "-"), getattr(error, "code", "-")
        log.warning("A request to Discord failed: %s (%s, %s)", type(error).__name__, *status)
        raise


async def create(
    send: Method[T], layout: Layout, seconds: float = 0, ping: Sequence[int] = ()
) -> T:
    """Send a new message. One that pings has only the layout's words, to be edited into a card.

    That is because a phone's notification shows a plain message's words, and nothing of a card.
    """
    if ping:
        return await in_time(send(content=layout.words, allowed_mentions=mentioning(ping)), seconds)

    def request(layout: Layout, files: list[discord.File]) -> Awaitable[T]:
        return send(view=layout, files=files, allowed_mentions=NOBODY)

    return await _with_files(request, layout, seconds)


async def replace(
    edit: Method[T], layout: Layout, seconds: float = 0, mentioned: Sequence[int] = ()
) -> T:
    """Edit a message. An edit notifies nobody, whomever it mentions."""

    def request(layout: Layout, files: list[discord.File]) -> Awaitable[T]:
        # The message may still be the words of a ping, which a card cannot have beside it.
        mentions = mentioning(mentioned)
        return edit(
            content=None, embeds=[], view=layout, attachments=files, allowed_mentions=mentions
        )

    return await _with_files(request, layout, seconds)


async def _with_files(
    request: Callable[[Layout, list[discord.File]], Awaitable[T]], layout: Layout, seconds: float
) -> T:
    """Send a layout; without its files, if they are what Discord turns down."""
    if not layout.has_uploads:
        return await in_time(request(layout, []), seconds)
    files = await layout.uploads()
    try:
        return await in_time(request(layout, files), seconds_for(layout.size))
    except discord.HTTPException as error:
        if not (why := about_files(error)):
            raise
        return await in_time(request(layout.without_files(why), []), seconds)


def mentioning(users: Sequence[int]) -> discord.AllowedMentions:
    if not users:
        return NOBODY
    pinged = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)
