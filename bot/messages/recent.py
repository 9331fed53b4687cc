"""Which cards the chat has buried, told from the ids of messages and never from their words."""

from typing import Any

import discord

from bot.cache import LruCache
from bot.messages.internals import take_messages_raw

BURIED_UNDER = 5
"""About as many lines of chat as push a card's buttons off a phone's screen."""
CHANNELS_REMEMBERED = 10_000
EPHEMERAL = discord.MessageFlags.ephemeral.flag


class RecentMessages:
    """The ids of each channel's last few messages. They are not stored."""

    def __init__(self, client: discord.Client) -> None:
        self._latest: LruCache[int, tuple[int, ...]] = LruCache(CHANNELS_REMEMBERED)
        take_messages_raw(client, self._count)

    def have_buried(self, channel: int, message: int) -> bool:
        latest = self._latest.get(channel, ())
        return len(latest) == BURIED_UNDER and latest[0] > message

    def _count(self, event: dict[str, Any]) -> None:
        # Cards that are open side by side are not chat, and a private reply is in nobody's way.
        if event.get("components") or event.get("flags", 0) & EPHEMERAL:
            return
        channel = int(event["channel_id"])
        latest = (*self._latest.get(channel, ()), int(event["id"]))
        self._latest.put(channel, latest[-BURIED_UNDER:])
