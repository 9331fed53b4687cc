"""Anonymous posts, which fold into one so that they cannot flood a channel.

All of it goes by the channel and nothing by the person, so no answer can give away who asked.
"""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.cache import LruCache
from bot.cards import Card
from bot.clock import now
from bot.messages import send
from bot.messages.layout import lay_out, shown_text
from bot.messages.recent import RecentMessages
from bot.messages.requests import REQUEST_ERRORS
from bot.press import Press
from bot.text import md

SECONDS_BETWEEN_POSTS = 60
CHANNELS_REMEMBERED = 10_000


class SentPost(NamedTuple):
    """A message, and when it was sent."""

    message: int
    at: int


class FoldedPosts:
    """Each channel's latest post of one kind. They are not stored."""

    def __init__(self, recent: RecentMessages, replaced_for: float) -> None:
        """A post that is newer than `replaced_for` seconds is deleted by the next."""
        self._recent = recent
        self._replaced_for = replaced_for
        self._latest: LruCache[int, SentPost] = LruCache(CHANNELS_REMEMBERED)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post(self, press: Press, card: Card, repeated: Card | None = None) -> None:
        """Post without a name, or edit a post that is still in view. Raise if neither works."""
        channel = press.channel
        async with self._locks.setdefault(channel, asyncio.Lock()):
            last = self._latest.get(channel)
            if last and now() - last.at >= self._replaced_for:
                last = None
            shown = repeated if last and repeated else card
            if last and self._in_view(channel, last) and await _edit(press, last.message, shown):
                return
            with press.publicly():
                message = await send.post_unsigned(press.responder, shown)
            self._latest.put(channel, SentPost(message, now()))
        if last:
            with suppress(*REQUEST_ERRORS):
                await send.delete(press.responder, last.message)

    async def redraw_all(self, press: Press, card: Card, channels: list[int]) -> None:
        """Edit the latest post in each channel, and any that a restart has made us forget."""
        for channel in channels:
            messages = {last.message} if (last := self._latest.get(channel)) else set()
            with suppress(*REQUEST_ERRORS), press.publicly():
                heading = md("### {}\n", card.title)
                for each in await send.own_messages(press.responder, channel):
                    if "".join(shown_text(each)).startswith(heading):
                        messages.add(each.id)
            for message in messages:
                await _edit(press, message, card, channel)

    def _in_view(self, channel: int, last: SentPost) -> bool:
        is_new = now() - last.at < SECONDS_BETWEEN_POSTS
        return is_new and not self._recent.have_buried(channel, last.message)


async def _edit(press: Press, message: int, card: Card, channel: int = 0) -> bool:
    with suppress(*REQUEST_ERRORS), press.publicly():
        await send.edit(press.responder, message, lay_out(card, None), channel)
        return True
    return False
