"""Which cards the chat has buried, and who has posted: told from ids, and never from words."""

from typing import Any, NamedTuple

import discord

from bot.cache import LruCache
from bot.messages.internals import take_messages_raw

BURIED_UNDER = 5
"""About as many lines of chat as push a card's buttons off a phone's screen."""
CHANNELS_REMEMBERED = 10_000
EPHEMERAL = discord.MessageFlags.ephemeral.flag
POSTS = (discord.MessageType.default.value, discord.MessageType.reply.value)
"""Discord's own notices, as of a pin or a new thread, have an author too."""


class Posted(NamedTuple):
    """That someone has posted."""

    channel: int
    user: int
    proxy_name: str = ""
    """The name that a webhook posted under."""


class RecentMessages:
    """The ids of each channel's last few messages. They are not stored."""

    def __init__(self, client: discord.Client) -> None:
        self._latest: LruCache[int, tuple[int, ...]] = LruCache(CHANNELS_REMEMBERED)
        self._client = client
        self._watched: dict[int, set[tuple[int, int]]] = {}
        """By channel, each user whose post is awaited, with the table that waits."""
        take_messages_raw(client, self._count)

    def watch(self, channel: int, user: int, table: int) -> None:
        """Dispatch `awaited_post` for someone's next post here, and for webhooks' until then."""
        self._watched.setdefault(channel, set()).add((user, table))

    def notice(self, post: Posted) -> None:
        watched = self._watched.pop(post.channel, set())
        for table in {table for user, table in watched if user == post.user or post.proxy_name}:
            self._client.dispatch("awaited_post", table, post)
        if others := {(user, table) for user, table in watched if user != post.user}:
            self._watched[post.channel] = others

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
        if channel in self._watched and event.get("type", 0) in POSTS:
            author = event["author"]
            name = author["username"] if event.get("webhook_id") else ""
            self.notice(Posted(channel, int(author["id"]), name))
