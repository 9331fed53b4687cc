"""Which server each channel with stored data is in, so that its data can be found later."""

from typing import NamedTuple

from bot.db.database import Statement


class ChannelGuild(NamedTuple):
    """A channel or thread that something is stored for."""

    channel: int
    guild: int
    parent: int = 0


def insert_channel_guilds(*homes: ChannelGuild) -> Statement:
    return "INSERT OR IGNORE INTO channel_guilds VALUES (?, ?, ?)", homes
