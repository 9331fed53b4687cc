"""Ways for a request to go wrong. A fault is given `proceed`, which does what was asked."""

import asyncio
import json

from aiohttp import web

ANSWERS = ("callback", "follow_up", "edit_reply", "post", "edit")
"""The routes by which a bot can show anything."""

ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class Rejected(Exception):
    """Ends a request with an error, as Discord words it."""

    def __init__(self, status, **body):
        self.status = status
        self.body = body


def error(code):
    status, message = ERRORS[code]
    return Rejected(status, code=code, message=message)


async def rate_limit(proceed):
    raise Rejected(429, message="You are being rate limited.", retry_after=0.2)


async def server_error(proceed):
    raise Rejected(500, code=0, message="500: Internal Server Error")


async def unavailable(proceed):
    raise Rejected(503, code=0, message="503: Service Unavailable")


async def unavailable_after_acting(proceed):
    proceed()
    await unavailable(proceed)


async def too_many_edits(proceed):
    message = "Maximum number of edits to messages older than 1 hour reached."
    raise Rejected(429, code=30046, message=message, retry_after=60)


def limited_for(seconds, **body):
    async def fault(proceed):
        raise Rejected(429, message="You are being rate limited.", retry_after=seconds, **body)

    return fault


async def banned(proceed):
    """Answer as Cloudflare does: with no JSON and no Via."""
    return web.Response(status=429, text="error code: 1015", headers={"Retry-After": "600"})


def last_in_bucket(seconds):
    """Succeed, and say that the route takes no more for this long."""

    async def fault(proceed):
        headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(seconds)}
        headers |= {"X-RateLimit-Limit": "5", "Content-Type": "application/json"}
        return web.Response(body=json.dumps(proceed()).encode(), headers=headers)

    return fault


def slow_upload(seconds):
    """Take this long over a request that has files, and no time over any other."""

    async def fault(proceed):
        if proceed.args[-1].files:
            await asyncio.sleep(seconds)
        return proceed()

    return fault


async def server_error_after_acting(proceed):
    proceed()
    await server_error(proceed)


def answer_with(code):
    async def fault(proceed):
        raise error(code)

    return fault


class Hold:
    """Keeps requests from arriving until it is released; or `after_acting`, their answers."""

    def __init__(self, *, after_acting=False):
        self.held = 0
        self._after_acting = after_acting
        self._released = asyncio.Event()

    def release(self):
        self._released.set()

    async def __call__(self, proceed):
        answer = proceed() if self._after_acting else None
        self.held += 1
        await self._released.wait()
        return answer if self._after_acting else proceed()
