"""An interaction's response, where we have no use for the message that it makes.

discord.py always asks Discord to send the message back, and parses it: a seventh of a plain roll.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

REPLY = discord.InteractionResponseType.channel_message
UPDATE = discord.InteractionResponseType.message_update

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


async def respond(
    interaction: discord.Interaction,
    kind: discord.InteractionResponseType,
    **message: Any,  # noqa: ANN401 (as `send_message` takes them, but for files)
) -> bool:
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = interaction_message_response_params(type=kind.value, **message).payload
    await async_context.get().request(route, session=interaction._session, payload=payload)
    interaction.response._response_type = kind
    return True
