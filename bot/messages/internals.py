"""Every use of discord.py's private parts. Each is here because nothing public will do."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import aiohttp
import discord
from discord.app_commands import Choice, Command, Namespace, Parameter
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class RawView:
    """Lets an object with `to_components` pass for a view, at a fraction of the cost of one."""

    __slots__ = ()
    __discord_ui_view__: ClassVar[bool] = True
    timeout: ClassVar[None] = None

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        """Keep discord.py from storing it: the router handles every control."""
        return True

    def is_dispatchable(self) -> bool:
        return False


async def respond(
    interaction: discord.Interaction,
    kind: discord.InteractionResponseType,
    *,
    wants_id: bool = False,
    **message: Any,  # noqa: ANN401 (as `send_message` takes them, but for files)
) -> int:
    """Respond, and return the new message's id if it is wanted.

    The public way has Discord send the message back and parses it, a seventh of a plain roll.
    """
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    answer = await async_context.get().request(
        route,
        session=interaction._session,
        payload=interaction_message_response_params(type=kind.value, **message).payload,
        params={"with_response": "1"} if wants_id else None,
    )
    interaction.response._response_type = kind
    return int(answer["interaction"].get("response_message_id") or 0) if wants_id else 0


def release(interaction: discord.Interaction) -> None:
    """Break an answered interaction's reference cycle. Collecting those was a sixth of a move."""
    del interaction.response._parent


def attachments_of(interaction: discord.Interaction) -> list[discord.Attachment]:
    """Return the files sent with a form, which discord.py gives only to a stored `Modal`."""
    data: Any = interaction.data
    files = data.get("resolved", {}).get("attachments", {}).values()
    return [discord.Attachment(data=file, state=interaction._state) for file in files]


async def read_options(
    command: Command[Any, ..., None], values: Mapping[Parameter, object], form: discord.Interaction
) -> dict[str, object]:
    """Make a command's arguments from values as Discord sends them, with a form's people in it."""
    data: Any = form.data
    given: Any = [
        {"name": option.display_name, "type": option.type.value, "value": value}
        for option, value in values.items()
    ]
    return await command._transform_arguments(
        form, Namespace(form, data.get("resolved", {}), given)
    )


async def suggestions_for(
    command: Command[Any, ..., None], option: str, interaction: discord.Interaction
) -> list[Choice[str]]:
    """Return what an option suggests before anything is typed."""
    suggest: Any = command._params[option].autocomplete
    return list(await suggest(command.binding, interaction, ""))


def take_messages_raw(client: discord.Client, created: Callable[[dict[str, Any]], None]) -> None:
    """Replace the parsers that would make objects of every message on every server."""
    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"] = created
    for event in ("MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK"):
        parsers[event] = lambda _event: None


def add_middleware(client: discord.Client, middleware: aiohttp.ClientMiddlewareType) -> None:
    """Put a function around every request. The public hook, a trace, slows each by a tenth."""
    if session := getattr(client.http, "_HTTPClient__session", None):  # the demo has none
        session._middlewares = (middleware,)
