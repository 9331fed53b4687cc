"""Discord's tags, such as a mention, put into the words that whoever typed them saw."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, cast

import discord

from bot.messages.channels import is_hidden
from bot.press import Person, Press
from bot.table import AnyTable

MENTION = re.compile(r"<@!?(\d+)>")
_TAG = re.compile(r"<(@[!&]?|#)(\d+)>|</([^:>]+):\d+>|<t:(-?\d{1,10})(?::\w)?>")
UNKNOWN = "…"


def with_names(text: str, table: AnyTable | None, people: Mapping[int, str]) -> str:
    """Name whoever is mentioned as they play at the `table`, or else as in `people`."""

    def named(mention: re.Match[str]) -> str:
        user = int(mention[1])
        if table and (seat := table.roster.find(user)) is not None:
            return table.name(seat)
        return people.get(user, mention[0])

    return MENTION.sub(named, text)


def readable(text: str, press: Press) -> str:
    """Spell out the tags that `with_names` leaves, for a story that is read outside Discord."""
    guild = press.interaction and press.interaction.guild

    def spelt(tag: re.Match[str]) -> str:
        kind, number, command, time = tag.groups()
        if not kind:
            return f"/{command}" if command else _day(int(time))
        if kind == "#":
            return _channel_name(press.person, int(number))
        role = guild and guild.get_role(int(number))
        return role.name if role else UNKNOWN

    return _TAG.sub(spelt, text)


def named_in(command: discord.Interaction) -> dict[int, str]:
    """Return the names of the people that Discord has sent along with a command."""
    resolved = cast("dict[str, Any]", command.data).get("resolved", {})
    nicks = {key: member.get("nick") for key, member in resolved.get("members", {}).items()}
    return {
        int(key): nicks.get(key) or user.get("global_name") or user["username"]
        for key, user in resolved.get("users", {}).items()
    }


def _channel_name(reader: Person | None, number: int) -> str:
    """Name a channel only if the reader can surely see it, as Discord does."""
    if not isinstance(reader, discord.Member):
        return UNKNOWN
    channel = ruling = reader.guild.get_channel_or_thread(number)
    if isinstance(channel, discord.Thread):
        ruling = None if channel.is_private() else channel.parent
    if channel and ruling and not is_hidden(ruling) and ruling.permissions_for(reader).view_channel:
        return channel.name
    return UNKNOWN


def _day(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
