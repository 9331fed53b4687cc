"""Obeying Discord's rate limits for as long as it says.

discord.py waits inside the one request that was refused. Cut that off, and the next request is
sent regardless: enough of those get the host's address banned.
"""

import asyncio
import re
import time
from http import HTTPStatus

import aiohttp
import discord
from discord.http import json_or_text

from bot.messages.errors import TOO_MANY_EDITS

LONGEST_WAIT = 5.0
"""A request sits out a limit this short, as a channel's five messages in five seconds is."""
TRIES = 3
UNKNOWN_WAIT = 60.0
EVERY_ROUTE, BOT_ROUTES = "every route", "routes that use the bot's token"

_MESSAGE = re.compile(r"(?<=/messages/)\d+|(?<=/reactions/).*")


class RateLimits:
    """An aiohttp middleware. While a route is limited, its requests fail without being sent."""

    def __init__(self) -> None:
        self._until: dict[str, float] = {}

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        for _try in range(TRIES):
            if self._until:
                await self._wait(request)
            response = await send(request)
            if response.status != HTTPStatus.TOO_MANY_REQUESTS:
                if response.headers.get("X-RateLimit-Remaining") == "0":
                    self._limit(_route(request), response.headers.get("X-RateLimit-Reset-After"))
                if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR and _is_follow_up(request):
                    # discord.py would send it again, and a follow-up has no nonce to dedupe by.
                    raise discord.DiscordServerError(response, await json_or_text(response))
                return response
            answer = await json_or_text(response)
            body = answer if isinstance(answer, dict) else {}
            if body.get("code") == TOO_MANY_EDITS:  # a limit on old messages, not on the route
                raise discord.HTTPException(response, answer)
            seconds = body.get("retry_after") or response.headers.get("Retry-After")
            self._limit(_scope(request, response, is_global=bool(body.get("global"))), seconds)
        raise discord.RateLimited(0)

    def _limit(self, scope: str, seconds: str | float | None) -> None:
        try:
            until = time.monotonic() + float(seconds or UNKNOWN_WAIT)
        except ValueError:  # Retry-After may be a date
            until = time.monotonic() + UNKNOWN_WAIT
        self._until[scope] = max(until, self._until.get(scope, 0))

    async def _wait(self, request: aiohttp.ClientRequest) -> None:
        now = time.monotonic()
        self._until = {scope: until for scope, until in self._until.items() if until > now}
        scopes = [EVERY_ROUTE, _route(request), BOT_ROUTES if _uses_bot_token(request) else ""]
        seconds = max(self._until.get(scope, now) for scope in scopes) - now
        if seconds > LONGEST_WAIT and "Upgrade" not in request.headers:  # which is the gateway
            raise discord.RateLimited(seconds)
        if 0 < seconds <= LONGEST_WAIT:
            await asyncio.sleep(seconds)


def _scope(
    request: aiohttp.ClientRequest, response: aiohttp.ClientResponse, *, is_global: bool
) -> str:
    if "Via" not in response.headers:  # from Cloudflare, which has banned the address
        return EVERY_ROUTE
    if is_global:  # interactions are outside the bot's global limit
        return BOT_ROUTES if _uses_bot_token(request) else EVERY_ROUTE
    return _route(request)


def _route(request: aiohttp.ClientRequest) -> str:
    return f"{request.method} {_MESSAGE.sub('', request.url.path)}"


def _uses_bot_token(request: aiohttp.ClientRequest) -> bool:
    return "Authorization" in request.headers


def _is_follow_up(request: aiohttp.ClientRequest) -> bool:
    return request.method == "POST" and "/webhooks/" in request.url.path
