"""How long Discord gets for a request. The time includes discord.py's own retries and sleeps."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord
from discord.http import HTTPClient, json_or_text

from bot.messages.deadlines import deadlines
from bot.messages.errors import TOO_MANY_EDITS, is_passing

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a request can raise, `TimeoutError` included."""

TOKEN_SECONDS = 3.0
"""For an interaction's response, which Discord would not take any later, and its other routes."""
CHANNEL_SECONDS = 6.0
"""Long enough to sit out a channel's rate limit of five messages in five seconds."""
FILE_SECONDS = 7.5
BYTES_A_SECOND = 2**18


def seconds_for(size: int) -> float:
    """Return how long an upload or a download of this many bytes may take."""
    return FILE_SECONDS + size / BYTES_A_SECOND


async def in_time(request: Awaitable[T], seconds: float = 0) -> T:
    """Wait for a request, or raise `TimeoutError`. It may have taken effect even so."""
    clock, timeout = deadlines(seconds or CHANNEL_SECONDS), asyncio.timeout(None)
    expire = partial(timeout.reschedule, 0)
    try:
        async with timeout:
            clock.set(expire)
            return await request
    finally:
        clock.lift(expire)


def raise_edit_limit(http: HTTPClient) -> None:
    """Make the limit on editing old messages an error, which discord.py would sleep through."""

    async def check(answer: aiohttp.ClientResponse) -> None:
        if answer.status == HTTPStatus.TOO_MANY_REQUESTS and answer.method == "PATCH":
            body = await json_or_text(answer)
            if isinstance(body, dict) and body.get("code") == TOO_MANY_EDITS:
                raise discord.HTTPException(answer, body)

    # The only hook that discord.py offers is a trace, which slows every request by a tenth.
    if session := getattr(http, "_HTTPClient__session", None):
        session._raise_for_status = check


class Requests:
    """Makes requests about one channel, and remembers the last failure instead of raising it."""

    def __init__(self, channel: discord.PartialMessageable) -> None:
        self.channel = channel
        self.failure: Exception | None = None

    @property
    def may_pass(self) -> bool:
        """Whether the last failure is worth another try. If so, it may also have taken effect."""
        return is_passing(self.failure)

    async def _try(self, request: Awaitable[T], seconds: float = 0) -> T | None:
        try:
            return await in_time(request, seconds)
        except REQUEST_ERRORS as error:
            self.failure = error
            # Not the error's own text, which can hold a URL with a token in it.
            status = getattr(error, "status", "-"), getattr(error, "code", "-")
            log.warning("channel %d: %s (%s, %s)", self.channel.id, type(error).__name__, *status)
            return None

    async def _done(self, request: Awaitable[object], seconds: float = 0) -> bool:
        """Make a request whose answer is of no interest, and tell whether it succeeded."""
        self.failure = None
        await self._try(request, seconds)
        return self.failure is None
