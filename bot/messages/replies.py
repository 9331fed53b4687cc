"""An interaction's one response, and all that is said to the presser alone."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

import discord

from bot.cards import Card, note
from bot.language import language_of, speaking, voice
from bot.messages import requests
from bot.messages.deadlines import deadlines
from bot.messages.errors import ALREADY_ANSWERED, EXPIRED, about_files, cause, code_of
from bot.messages.layout import Layout, lay_out
from bot.messages.view import TableView
from rules.core import _

T = TypeVar("T")
Send = Callable[..., Awaitable[T]]
Placeholder = Literal["", "private", "public"]

DEFER_AFTER = 2.0  # of the 3 seconds that Discord allows
NOBODY = discord.AllowedMentions.none()
DONE = note(_("✅ Done."))


class Replies(requests.Requests):
    """Sees that an interaction is answered once and in time. Whatever is slow is deferred first."""

    def __init__(
        self, channel: discord.PartialMessageable, interaction: discord.Interaction | None
    ) -> None:
        super().__init__(channel)
        self.pressed = interaction.message if interaction else None
        """The message whose control was used, as it looked then."""
        self.from_private = bool(self.pressed and self.pressed.flags.ephemeral)
        self._interaction = interaction
        self._unanswered = interaction is not None
        """The interaction's one response is still to be had."""
        self._placeholder: Placeholder = ""
        """A "thinking…" is showing. The token's next message fills it, and is as private as it."""
        self._heard = interaction is None
        """The presser has seen something come of it, and needs no "Done"."""
        self._own: dict[int, Send[object]] = {}
        """How to edit each message that this interaction wrote, which takes no permission."""
        self._deferral: asyncio.Task[None] | None = None
        self._clock = deadlines(DEFER_AFTER)
        if interaction:
            self._clock.set(self._run_late)

    async def defer(self) -> None:
        self._run_late()
        if self._deferral:
            await self._deferral

    async def acknowledge(self) -> None:
        """Answer a click on a card that another request is about to redraw."""
        self._heard = True
        await self.defer()

    async def whisper(
        self, card: Card, *, replace: bool = False, table: TableView | None = None
    ) -> bool:
        """Tell the presser alone; with `replace`, in place of the private card they pressed."""
        if not (interaction := self._interaction):
            return False
        layout = lay_out(card, table)
        replace &= self.from_private
        response = await self._claim_response()
        if response and layout.has_uploads:
            await self._defer("" if replace else "private")
            response = None
        if self._placeholder == "public" and not await self._drop_placeholder():
            return False
        send: Send[object]
        if response and replace:
            send = redrawing(response.edit_message)
        elif response:
            send = posting(partial(response.send_message, ephemeral=True))
        elif replace or self._placeholder:
            send = redrawing(interaction.edit_original_response)
        else:
            send = posting(partial(interaction.followup.send, ephemeral=True, wait=True))
        self._placeholder, self._heard = "", True
        return bool(await self._send(layout, send, requests.TOKEN_SECONDS))

    async def ask(self, modal: discord.ui.Modal) -> None:
        if response := await self._claim_response():
            self._heard = True
            await self._try(response.send_modal(modal), requests.TOKEN_SECONDS)
        else:
            await self.whisper(note(_("I was too slow to open that form. Please try once more.")))

    async def finish(self) -> None:
        """Make sure that the presser is not left waiting."""
        self._clock.lift(self._run_late)
        if self._deferral:
            await self._deferral
        if self._placeholder and self._heard and await self._drop_placeholder():
            return
        if self._unanswered or self._placeholder or not self._heard:
            own = language_of(self._interaction and self._interaction.locale)
            with speaking(own or voice().language):  # a public post may be under way
                await self.whisper(DONE, replace=True)

    def failure_cause(self) -> str:
        """Say why the last request failed, naming the permission if one is missing."""
        return cause(self.failure, self._interaction and self._interaction.channel)

    def _run_late(self) -> None:
        if self._unanswered:
            self._unanswered = False
            # Privately, since a public deferral could not become a private refusal.
            self._deferral = asyncio.create_task(self._defer("" if self.pressed else "private"))

    async def _defer(self, placeholder: Placeholder) -> None:
        if interaction := self._interaction:
            self._placeholder = placeholder
            if self.pressed and not placeholder:
                self._own[self.pressed.id] = interaction.edit_original_response
            private, thinking = placeholder == "private", bool(placeholder)
            deferring = interaction.response.defer(ephemeral=private, thinking=thinking)
            await self._try(deferring, requests.TOKEN_SECONDS)

    async def _drop_placeholder(self) -> bool:
        """Delete the "thinking…", and tell whether it is certainly gone."""
        if interaction := self._interaction:
            failure = self.failure
            deleted = await self._done(
                interaction.delete_original_response(), requests.TOKEN_SECONDS
            )
            if deleted or not self.may_pass:
                self._placeholder = ""
            self.failure = failure
        return not self._placeholder

    async def _claim_response(self) -> discord.InteractionResponse | None:
        """Claim the one response that an interaction allows, if it is still to be had."""
        if self._deferral:
            await self._deferral
        unanswered, self._unanswered = self._unanswered, False
        return self._interaction.response if unanswered and self._interaction else None

    def _response_failed(self) -> bool:
        """Take note of why, and tell whether the response may have landed all the same."""
        # discord.py sends it again after a server error, even if the first try has landed.
        if self.may_pass or code_of(self.failure) == ALREADY_ANSWERED:
            return True
        # If only what it held was turned down, there can be another, which says so.
        self._unanswered = code_of(self.failure) != EXPIRED
        return False

    async def _send(self, layout: Layout, send: Send[T], seconds: float = 0) -> T | None:
        """Send a layout; without its files, if they are what Discord turns down."""
        if not layout.has_uploads:
            return await self._try(send(layout, []), seconds)
        files = await layout.uploads()
        sent = await self._try(send(layout, files), requests.seconds_for(layout.size))
        if sent is None and (why := about_files(self.failure)):
            return await self._try(send(layout.without_files(why), []), seconds)
        return sent


def mentioning(users: Sequence[int]) -> discord.AllowedMentions:
    if not users:
        return NOBODY
    pinged = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)


def posting(send: Send[T]) -> Send[T]:
    """Fit one of discord.py's ways to post to `Replies._send`."""
    return lambda layout, files: send(view=layout, files=files, allowed_mentions=NOBODY)


def redrawing(edit: Send[T], mentioned: Sequence[int] = ()) -> Send[T]:
    """Fit one of discord.py's ways to edit. An edit notifies nobody, whomever it mentions."""
    mentions = mentioning(mentioned)
    # The message may still be the plain words of a ping, which a card cannot have beside it.
    return lambda layout, files: edit(
        content=None, embeds=[], view=layout, attachments=files, allowed_mentions=mentions
    )
