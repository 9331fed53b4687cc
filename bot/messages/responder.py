"""Posting and editing public messages, by whichever way Discord still allows.

There are three ways, tried in this order:

1. The interaction's response. There is one, within three seconds; a late one is deferred.
2. The channel, which needs permissions, and is the only way to answer a reaction.
3. The interaction's token, which needs none: for follow-ups and for what it wrote itself.

An edit tries the token before the channel.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import discord

from bot.cards import Card, note
from bot.messages import brief, requests
from bot.messages.errors import TOO_MANY_EDITS, code_of
from bot.messages.layout import Layout, lay_out
from bot.messages.replies import NOBODY, Replies, Send, mentioning, posting, redrawing
from bot.messages.view import TableView
from bot.text import mention_user

T = TypeVar("T")
Response = discord.InteractionCallbackResponse
Attempt = Callable[[Send[object], float], Awaitable[object]]
"""Sends one message by the way that it is given, within so many seconds."""

MESSAGES_SEARCHED = 100


class Responder(Replies):
    """Carries the answers to one press. No failure of Discord's gets past it as an exception."""

    def channel_at(self, channel: int) -> discord.PartialMessageable:
        """Return another channel of the same server; or for zero, this one."""
        here = self.channel
        if channel in (0, here.id):
            return here
        return discord.PartialMessageable(here._state, channel, here.guild_id)

    async def post(
        self,
        card: Card,
        ping: Sequence[int] = (),
        *,
        table: TableView | None = None,
        channel: int = 0,
    ) -> int | None:
        """Post in public, here unless told another `channel`, and return the message's id."""
        layout = lay_out(card, table)
        message = await self.begin(layout, ping, channel)
        if message and ping and not layout.is_plain:
            await self.redraw(message, layout, ping, channel)
        return message

    async def begin(
        self, layout: Layout, ping: Sequence[int], channel: int = 0, nonce: int | None = None
    ) -> int | None:
        """Post a layout; or if it pings, only its `words`, for the caller to `redraw`.

        A phone's notification shows the words of a plain message, and nothing of a card.
        With a `nonce`, a post that may have landed is not tried another way: the caller looks.
        """
        if ping:
            return await self._post(partial(self._say, layout.words, ping), channel, nonce)
        if layout.has_uploads and self.channel_at(channel) is self.channel:
            message = await self._upload(layout)
            if message or (nonce and self._placeholder == "public"):
                return message
        elif layout.has_uploads:
            await self.defer()
        return await self._post(partial(self._show, layout), channel, nonce)

    async def post_text(self, text: str) -> bool:
        """Post plain Markdown that is never edited. It is the cheapest reply there is."""
        interaction, seconds = self._interaction, requests.TOKEN_SECONDS
        if interaction and not self.from_private and await self._claim_response():
            reply = brief.respond(interaction, brief.REPLY, content=text, allowed_mentions=NOBODY)
            if await self._done(reply, seconds) or (
                self._response_failed()
                and await self._done(interaction.original_response(), seconds)
            ):
                self._heard = True
                return True
        return bool(await self._post(partial(self._sign, text), 0, None))

    async def post_unsigned(self, card: Card) -> bool:
        """Post as the bot alone. A reply or a follow-up would name who asked."""
        return bool(await self._show(lay_out(card, None), self.channel.send, 0))

    async def edit(
        self,
        message: int,
        card: Card,
        *,
        stand_ins: bool = False,
        table: TableView | None = None,
        channel: int = 0,
    ) -> bool:
        """Redraw a public card, keeping the mentions of those whom it waits for."""
        layout = lay_out(card, table, stand_ins=stand_ins)
        return await self.redraw(message, layout, layout.awaited, channel)

    async def redraw(
        self, message: int, layout: Layout, mentioned: Sequence[int], channel: int = 0
    ) -> bool:
        """Edit a public message; as the response itself, if it is the one that was pressed."""
        mine = bool(self.pressed and self.pressed.id == message)
        if layout.has_uploads:
            await self.defer()
        elif mine and await self._claim_response() and self._interaction:
            update = redrawing(partial(brief.respond, self._interaction, brief.UPDATE), mentioned)
            if await self._send(layout, update, requests.TOKEN_SECONDS):
                self._own[message] = self._interaction.edit_original_response
                self._heard = True
                return True
            self._response_failed()
        own = self._own.get(message)
        by_id = self.channel_at(channel).get_partial_message(message).edit
        edited = bool(
            (own and await self._send(layout, redrawing(own, mentioned), requests.TOKEN_SECONDS))
            or await self._send(layout, redrawing(by_id, mentioned))
        )
        self._heard |= mine and edited
        return edited

    async def retire(self, message: int, last_words: str, channel: int = 0) -> bool:
        """Replace a message with a line, or delete it if it may not be edited any more."""
        if await self.edit(message, note(last_words), channel=channel):
            return True
        return code_of(self.failure) == TOO_MANY_EDITS and await self.delete(message, channel)

    async def delete(self, message: int, channel: int = 0) -> bool:
        return await self._done(self.channel_at(channel).get_partial_message(message).delete())

    async def react(self, message: int, emoji: Sequence[str], channel: int = 0) -> bool:
        target = self.channel_at(channel).get_partial_message(message)
        for one in emoji:
            if not await self._done(target.add_reaction(one)):
                return False
        return True

    async def unreact(self, message: int, emoji: str) -> None:
        if me := self._interaction and self._interaction.client.user:
            await self._try(self.channel.get_partial_message(message).remove_reaction(emoji, me))

    async def own_messages(self, channel: int, after: int) -> list[discord.Message] | None:
        """Return the bot's among the messages that follow an id, or None if it cannot look."""
        there = self.channel_at(channel)

        async def read() -> list[discord.Message]:
            following = there.history(limit=MESSAGES_SEARCHED, after=discord.Object(after))
            return [each async for each in following if each.author.id == there._state.self_id]

        return await self._try(read())

    async def _say(self, words: str, ping: Sequence[int], way: Send[T], seconds: float) -> T | None:
        return await self._try(way(words, allowed_mentions=mentioning(ping)), seconds)

    async def _sign(self, text: str, way: Send[T], seconds: float) -> T | None:
        """Name the presser too, since only a response says whose command it answers."""
        who = mention_user(self._interaction.user.id) if self._interaction else ""
        return await self._show(lay_out(note(who, text), None), way, seconds)

    async def _show(self, layout: Layout, way: Send[T], seconds: float) -> T | None:
        return await self._send(layout, posting(way), seconds)

    async def _upload(self, layout: Layout) -> int | None:
        """Answer with a public "thinking…", and fill that in."""
        if self.from_private or not (await self._claim_response() and self._interaction):
            return None
        await self._defer("public")
        fill = self._interaction.edit_original_response
        if message := await self._send(layout, redrawing(fill), requests.TOKEN_SECONDS):
            self._placeholder, self._heard, self._own[message.id] = "", True, fill
            return int(message.id)
        await self._drop_placeholder()
        return None

    async def _post(self, send: Attempt, channel: int, nonce: int | None) -> int | None:
        there = self.channel_at(channel)
        interaction = self._interaction if there is self.channel else None
        if interaction and self.from_private:
            await self.finish()
        elif interaction and (response := await self._claim_response()):
            reply = await send(response.send_message, requests.TOKEN_SECONDS)
            landed = reply.message_id if isinstance(reply, Response) else None
            if not reply and self._response_failed():
                found = await self._try(interaction.original_response(), requests.TOKEN_SECONDS)
                if not found and nonce and self.may_pass:
                    return None
                landed = found.id if found else None
            if landed:
                self._heard, self._own[landed] = True, interaction.edit_original_response
                return landed
        message = await send(partial(there.send, nonce=nonce), 0)
        if not message and interaction and not (nonce and self.may_pass):
            message = await self._follow_up(interaction, send)
        if not isinstance(message, discord.Message):
            return None
        self._heard |= interaction is not None
        return message.id

    async def _follow_up(self, interaction: discord.Interaction, send: Attempt) -> object:
        """Post by the interaction's token, where the channel would not have it."""
        if not interaction.response.is_done():
            return None
        failure = self.failure  # the channel's, which is the one that a player can put right
        await self.finish()  # or the follow-up would fill the private placeholder
        message = await send(partial(interaction.followup.send, wait=True), requests.TOKEN_SECONDS)
        if isinstance(message, discord.Message):
            self._own[message.id] = message.edit
        elif not self.may_pass:
            self.failure = failure
        return message
