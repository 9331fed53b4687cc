"""Private messages whose buttons act on the message's own text, and must act only once."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.cache import LruCache
from bot.messages.custom_id import Address
from bot.messages.layout import shown_text
from bot.press import Press
from bot.text import Md
from rules.core import Refusal

REMEMBERED = 1000


class SingleUse:
    """Refuses a double click, which arrives before the used message has lost its button."""

    def __init__(self) -> None:
        self._taken: LruCache[int, None] = LruCache(REMEMBERED)

    @contextmanager
    def taking(self, press: Press, refusal: str) -> Iterator[Md]:
        """Yield the text of the message that was pressed. If the block fails, it can be retried."""
        message = press.responder.pressed
        if not (message and _offers(message, press.address.verb)):
            raise Refusal(refusal)
        text = shown_text(message)[0]
        key = hash((message.id, text))  # one message can be a question, then a secret roll
        if key in self._taken:
            raise Refusal(refusal)
        self._taken.put(key, None)
        try:
            yield Md(text)
        except Exception:
            if not press.committed:
                self._taken.pop(key, None)
            raise


def _offers(message: discord.Message, verb: str) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return any(
        Address.parse(one.custom_id or "").verb == verb for row in rows for one in row.children
    )
