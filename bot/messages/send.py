"""Posting and editing public messages, by whichever way Discord still allows.

The ways are the interaction's response; the channel, which needs permissions; and the
interaction's token, which needs none. Each function raises one of `REQUEST_ERRORS` if none works.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.cards import Card, note
from bot.messages.channels import mentionable
from bot.messages.errors import is_temporary
from bot.messages.layout import Layout, lay_out
from bot.messages.requests import REQUEST_ERRORS, create, in_time, replace
from bot.messages.responder import Responder
from bot.text import mention_user

MESSAGES_SEARCHED = 100


async def post(
    responder: Responder,
    layout: Layout,
    ping: Sequence[int] = (),
    channel: int = 0,
    nonce: int | None = None,
) -> int:
    """Post in the press's channel, or in another, and return the message's id.

    With a `nonce` the caller will retry, so a post that may have landed is not sent another way.
    """
    here = channel in (0, responder.channel)
    ping = await may_mention(responder, ping, channel)
    try:
        if here and (message := await responder.respond(layout, ping)):
            return message
    except REQUEST_ERRORS:
        if nonce:
            raise
    if layout.has_uploads:
        await responder.defer()
    try:
        send = partial(responder.channel_at(channel).send, nonce=nonce)
        message = (await create(send, layout, ping=ping)).id
    except REQUEST_ERRORS as error:
        if not here or (nonce and is_temporary(error)):
            raise
        try:
            message = await responder.follow_up(layout, ping)
        except REQUEST_ERRORS as second:
            # The channel's error is the one that a player can put right.
            raise (second if is_temporary(second) else error) from None
        if not message:
            raise
    responder.seen |= here
    return message


async def post_text(responder: Responder, text: str) -> None:
    """Post plain Markdown that is never edited. It is the cheapest reply there is."""
    with suppress(*REQUEST_ERRORS):
        if await responder.respond_with_text(text):
            return
    # Only a response says whose command it answers.
    who = mention_user(responder.interaction.user.id) if responder.interaction else ""
    await post(responder, lay_out(note(who, text), None))


async def post_unsigned(responder: Responder, card: Card) -> int:
    """Post as the bot alone. A response or a follow-up would name who asked."""
    return (await create(responder.channel_at().send, lay_out(card, None))).id


async def edit(
    responder: Responder, message: int, layout: Layout, channel: int = 0, pinged: Sequence[int] = ()
) -> None:
    """Redraw a public message, keeping the mentions of those just `pinged`, or else awaited."""
    mentioned = await may_mention(responder, pinged or layout.awaited, channel)
    if not await responder.edit(message, layout, mentioned):
        shown = responder.channel_at(channel).get_partial_message(message)
        await replace(shown.edit, layout, mentioned=mentioned)
        responder.seen |= bool(responder.pressed and responder.pressed.id == message)


async def may_mention(responder: Responder, users: Sequence[int], channel: int = 0) -> list[int]:
    return await mentionable(
        responder.client, channel or responder.channel, users, responder.interaction
    )


async def delete(responder: Responder, message: int, channel: int = 0) -> None:
    await in_time(responder.channel_at(channel).get_partial_message(message).delete())


async def react(responder: Responder, message: int, emoji: str, channel: int = 0) -> None:
    await in_time(responder.channel_at(channel).get_partial_message(message).add_reaction(emoji))


async def unreact(responder: Responder, message: int, emoji: str, channel: int = 0) -> None:
    if me := responder.client.user:
        shown = responder.channel_at(channel).get_partial_message(message)
        await in_time(shown.remove_reaction(emoji, me))


async def following(client: discord.Client, channel: int, after: int = 0) -> list[discord.Message]:
    """Return the messages that follow an id, or else the latest: as many as one request gives."""
    there, start = client.get_partial_messageable(channel), discord.Object(after) if after else None

    async def read() -> list[discord.Message]:
        return [each async for each in there.history(limit=MESSAGES_SEARCHED, after=start)]

    return await in_time(read())


async def own_messages(responder: Responder, channel: int, after: int = 0) -> list[discord.Message]:
    messages = await following(responder.client, channel or responder.channel, after)
    return [each for each in messages if each.author == responder.client.user]
