"""Answering an interaction: once, in time, and as publicly or privately as was meant."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import InteractionResponseType

from bot.cards import Card, note
from bot.language import language_of, speaking, voice
from bot.messages import internals
from bot.messages.errors import ALREADY_ANSWERED, EXPIRED, code_of, is_temporary
from bot.messages.layout import Layout, lay_out
from bot.messages.requests import (
    NOBODY,
    REQUEST_ERRORS,
    TOKEN_SECONDS,
    Method,
    create,
    in_time,
    replace,
)
from bot.messages.view import TableView
from bot.text import plain
from rules.core import _

Placeholder = Literal["", "private", "public"]

DEFER_AFTER = 2.0  # of the 3 seconds that Discord allows
DONE = note(_("✅ Done."))


class Responder:
    """An interaction has one response. After that, its token can follow up and edit its messages.

    Without an interaction, as for a reaction, a responder only knows its channel.
    """

    def __init__(
        self,
        client: discord.Client,
        channel: int,
        guild: int | None,
        interaction: discord.Interaction | None = None,
    ) -> None:
        self.client, self.channel, self.guild = client, channel, guild
        self.interaction = interaction
        self.pressed = interaction.message if interaction else None
        """The message whose control was used, as it looked then."""
        self.from_private = bool(self.pressed and self.pressed.flags.ephemeral)
        self.seen = interaction is None
        """The presser has seen something come of it, and needs no "Done"."""
        self._can_respond = interaction is not None
        self._placeholder: Placeholder = ""
        """A "thinking…" is showing. The token's next message fills it, and is as private as it."""
        self._editors: dict[int, Method[object]] = {}
        """How to edit each message that this interaction wrote, which takes no permission."""
        self._progress: discord.WebhookMessage | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._timer = interaction and asyncio.get_running_loop().call_later(
            DEFER_AFTER, self._start_deferring
        )

    def channel_at(self, channel: int = 0) -> discord.PartialMessageable:
        """Return a channel of the same server; or for zero, the press's own."""
        return self.client.get_partial_messageable(channel or self.channel, guild_id=self.guild)

    # In private. These never raise: there is nobody else to tell.

    async def defer(self) -> None:
        self._start_deferring()
        if self._deferral:
            await self._deferral

    async def whisper(
        self, card: Card, *, replacing: bool = False, table: TableView | None = None
    ) -> None:
        """Tell the presser alone; if `replacing`, in place of the private card they pressed."""
        if not (interaction := self.interaction):
            return
        layout = lay_out(card, table)
        replacing &= self.from_private
        responding = await self._take_response()
        if responding and layout.has_uploads:
            await self._defer(interaction, "" if replacing else "private")
            responding = False
        if self._placeholder == "public" and not await self._delete_placeholder(interaction):
            return
        sending: Method[object]
        if responding and replacing:
            sending = partial(replace, interaction.response.edit_message)
        elif responding:
            sending = partial(create, partial(interaction.response.send_message, ephemeral=True))
        elif replacing or self._placeholder:
            sending = partial(replace, interaction.edit_original_response)
        else:
            sending = partial(create, partial(interaction.followup.send, ephemeral=True, wait=True))
        self._placeholder, self.seen = "", True
        with suppress(*REQUEST_ERRORS):
            await sending(layout, TOKEN_SECONDS)

    async def show_progress(self, news: str) -> None:
        """Say how far slow work has got, in one private message that is gone when it ends."""
        if not (interaction := self.interaction):
            return
        await self.defer()
        with (
            suppress(*REQUEST_ERRORS),
            speaking(language_of(interaction.locale) or voice().language),
        ):
            if self._placeholder:
                await in_time(interaction.edit_original_response(content=plain(news)))
            elif self._progress:
                await in_time(self._progress.edit(content=plain(news)))
            else:
                sending = interaction.followup.send(plain(news), ephemeral=True, wait=True)
                self._progress = await in_time(sending)

    async def ask(self, modal: discord.ui.Modal) -> None:
        if self.interaction and await self._take_response():
            self.seen = True
            with suppress(*REQUEST_ERRORS):
                await in_time(self.interaction.response.send_modal(modal), TOKEN_SECONDS)
        else:
            await self.whisper(note(_("I was too slow to open that form. Please try once more.")))

    async def finish(self) -> None:
        """Make sure that the presser is not left waiting."""
        if not (interaction := self.interaction):
            return
        if self._timer:
            self._timer.cancel()
        if self._deferral:
            await self._deferral
        if self._progress:
            with suppress(*REQUEST_ERRORS):
                await in_time(self._progress.delete())
        if self._placeholder and self.seen and await self._delete_placeholder(interaction):
            return
        if self._can_respond or self._placeholder or not self.seen:
            with speaking(language_of(interaction.locale) or voice().language):
                await self.whisper(DONE, replacing=True)

    # In public. Each returns nothing if the caller must use the channel instead.

    async def respond(self, layout: Layout, ping: Sequence[int] = ()) -> int | None:
        """Post as the response, and return the message. Raise if it may or may not be there."""
        if self.from_private:
            await self.finish()
        if not ((interaction := self.interaction) and await self._take_response()):
            return None
        fill = interaction.edit_original_response
        try:
            if layout.has_uploads and not ping:  # which may take longer than a response can
                await self._defer(interaction, "public")
                message: int | None = (await replace(fill, layout, TOKEN_SECONDS)).id
            else:
                kind = InteractionResponseType.channel_message
                send = partial(internals.respond, interaction, kind, wants_id=True)
                message = await create(send, layout, TOKEN_SECONDS, ping)
        except REQUEST_ERRORS as error:
            message = await self._find_response(interaction, error)
        if message:
            self._placeholder, self.seen, self._editors[message] = "", True, fill
        return message

    async def respond_with_text(self, text: str) -> bool:
        """Do as `respond` for plain Markdown that is never edited, which is far cheaper."""
        if self.from_private or not ((asked := self.interaction) and await self._take_response()):
            return False
        kind = InteractionResponseType.channel_message
        try:
            sending = internals.respond(asked, kind, content=text, allowed_mentions=NOBODY)
            await in_time(sending, TOKEN_SECONDS)
        except REQUEST_ERRORS as error:
            if not await self._find_response(asked, error):
                return False
        self.seen = True
        return True

    async def follow_up(self, layout: Layout, ping: Sequence[int] = ()) -> int | None:
        if not ((interaction := self.interaction) and interaction.response.is_done()):
            return None
        await self.finish()  # or the follow-up would fill the private placeholder
        send = partial(interaction.followup.send, wait=True)
        message = await create(send, layout, TOKEN_SECONDS, ping)
        self._editors[message.id] = message.edit
        return int(message.id)

    async def edit(self, message: int, layout: Layout, mentioned: Sequence[int]) -> bool:
        """Edit the pressed message, or one that this interaction wrote. Raise on a timeout."""
        interaction = self.interaction
        pressed = bool(self.pressed and self.pressed.id == message)
        if layout.has_uploads:
            await self.defer()
        responding = pressed and await self._take_response()
        edit = self._editors.get(message)
        if interaction and responding:
            edit = partial(internals.respond, interaction, InteractionResponseType.message_update)
        if not edit:
            return False
        try:
            await replace(edit, layout, TOKEN_SECONDS, mentioned)
        except TimeoutError:
            raise
        except REQUEST_ERRORS as error:
            self._can_respond |= responding and _leaves_response(error)
            return False
        if interaction and responding:
            self._editors[message] = interaction.edit_original_response
        self.seen |= pressed
        return True

    async def _take_response(self) -> bool:
        """Claim the one response that an interaction allows, if it is still to be had."""
        if self._deferral:
            await self._deferral
        could, self._can_respond = self._can_respond, False
        return could

    async def _find_response(self, asked: discord.Interaction, error: Exception) -> int | None:
        """After a response failed, return its message if Discord took it all the same."""
        if self._placeholder:
            if await self._delete_placeholder(asked):
                return None
            raise error
        if not (is_temporary(error) or code_of(error) == ALREADY_ANSWERED):
            self._can_respond = _leaves_response(error)
            return None
        try:
            return (await in_time(asked.original_response(), TOKEN_SECONDS)).id
        except REQUEST_ERRORS as second:
            if is_temporary(second):
                raise
            return None

    def _start_deferring(self) -> None:
        if self.interaction and self._can_respond:
            self._can_respond = False
            # Privately, since a public deferral could not become a private refusal.
            deferring = self._defer(self.interaction, "" if self.pressed else "private")
            self._deferral = asyncio.create_task(deferring)

    async def _defer(self, interaction: discord.Interaction, placeholder: Placeholder) -> None:
        self._placeholder = placeholder
        if self.pressed and not placeholder:
            self._editors[self.pressed.id] = interaction.edit_original_response
        private, thinking = placeholder == "private", bool(placeholder)
        with suppress(*REQUEST_ERRORS):
            deferring = interaction.response.defer(ephemeral=private, thinking=thinking)
            await in_time(deferring, TOKEN_SECONDS)

    async def _delete_placeholder(self, interaction: discord.Interaction) -> bool:
        """Delete the "thinking…", and tell whether it is certainly gone."""
        try:
            await in_time(interaction.delete_original_response(), TOKEN_SECONDS)
        except REQUEST_ERRORS as error:
            if is_temporary(error):
                return False
        self._placeholder = ""
        return True


def _leaves_response(error: Exception) -> bool:
    """Tell whether Discord turned down only what a response held, so that there can be another."""
    return not is_temporary(error) and code_of(error) not in (EXPIRED, ALREADY_ANSWERED)
