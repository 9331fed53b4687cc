"""Who can see which channel, worked out without the members intent. If unsure, the answer is no."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.messages.channels import is_hidden
from bot.messages.requests import REQUEST_ERRORS, in_time
from bot.text import Md, md, mention_channel
from rules.core import _

Channel = discord.abc.GuildChannel | discord.Thread

MOST_LOOKED_UP = 25
"""The cache has no archived threads, and Discord is asked about no more than this at once."""


def needs_role(channel: int) -> Md:
    return md(
        _(
            "I can't see {place}. Ask whoever manages it to give my role View Channel there.",
            place=mention_channel(channel),
        )
    )


class Visibility:
    """The server as one member sees it. `look_up` channels before asking about them."""

    def __init__(self, interaction: discord.Interaction | None) -> None:
        self._interaction = interaction
        self._guild = interaction.guild if interaction else None
        member = interaction and interaction.user
        self._member = member if isinstance(member, discord.Member) else None
        self._fetched: dict[int, Channel] = {}
        self._joined: set[int] = set()
        self._deleted: set[int] = set()
        self._forbidden: set[int] = set()
        if interaction and isinstance(here := interaction.channel, Channel):
            self._fetched[here.id] = here
            self._joined.add(here.id)

    async def look_up(self, channels: Iterable[int]) -> None:
        """Ask Discord about the threads that are archived or private."""
        unsure = [each for each in dict.fromkeys(channels) if self._needs_look_up(each)]
        await asyncio.gather(*map(self._fetch, unsure[:MOST_LOOKED_UP]))

    def _needs_look_up(self, channel: int) -> bool:
        found = self.find(channel)
        return not found or (is_private(found) and channel not in self._joined)

    async def _fetch(self, channel: int) -> None:
        if not (self._interaction and self._guild and self._member):
            return
        with suppress(*REQUEST_ERRORS, discord.InvalidData):  # the last is for another server's
            try:
                found = self.find(channel) or await in_time(self._guild.fetch_channel(channel))
            except discord.NotFound:
                self._deleted.add(channel)
                return
            except discord.Forbidden:
                self._forbidden.add(channel)
                return
            self._fetched[channel] = found
            if isinstance(found, discord.Thread) and found.is_private():
                await in_time(found.fetch_member(self._member.id))
                self._joined.add(channel)

    def find(self, channel: int) -> Channel | None:
        cached = self._guild and self._guild.get_channel_or_thread(channel)
        return cached or self._fetched.get(channel)

    def permissions(self, channel: int) -> discord.Permissions:
        if self._interaction and channel == self._interaction.channel_id:
            return self._interaction.permissions
        found = self.find(channel)
        if not (found and self._member and _permission_source(found)):
            return discord.Permissions.none()
        allowed = found.permissions_for(self._member)
        shut_out = is_private(found) and not (channel in self._joined or allowed.manage_threads)
        return discord.Permissions.none() if shut_out else allowed

    def sees(self, channel: int) -> bool:
        return self.permissions(channel).view_channel

    def may_see(self, channel: int) -> bool:
        """Tell whether a channel is seen, or might be once it is looked up."""
        return self._needs_look_up(channel) or self.sees(channel)

    def may_post(self, channel: int) -> bool:
        found, allowed = self.find(channel), self.permissions(channel)
        if isinstance(found, discord.Thread) and found.locked and not allowed.manage_threads:
            return False
        in_threads = isinstance(found, discord.Thread | discord.ForumChannel)
        posts = allowed.send_messages_in_threads if in_threads else allowed.send_messages
        return allowed.view_channel and posts

    def is_hidden(self, channel: int) -> bool:
        """Tell whether the bot may not view a channel, and so cannot know who else may."""
        found = self.find(channel)
        if isinstance(found, discord.Thread):
            found = found.parent
        return channel in self._forbidden or is_hidden(found)

    def is_deleted(self, channel: int) -> bool:
        return channel in self._deleted

    def is_closed(self, channel: int) -> bool:
        found = self.find(channel)
        shut = isinstance(found, discord.Thread) and (found.archived or found.locked)
        return shut or self.is_deleted(channel)

    def open_to_readers(self, channel: int, of: int) -> bool:
        """Tell whether everyone who can read the channel `of` can surely see `channel` too."""
        if channel == of:
            return True
        there, here = self.find(channel), self.find(of)
        if not (there and here) or is_private(there):
            return False
        theirs, ours = _permission_source(there), _permission_source(here)
        if not (theirs and ours):
            return False
        views = _view_overwrites(theirs)
        public = theirs.permissions_for(theirs.guild.default_role).view_channel
        return views == _view_overwrites(ours) or (public and all(views.values()))


def is_private(channel: Channel | None) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _permission_source(channel: Channel) -> discord.abc.GuildChannel | None:
    """Return the channel whose permissions hold, if they are known. A thread has none itself."""
    source = channel.parent if isinstance(channel, discord.Thread) else channel
    return None if is_hidden(source) else source


def _view_overwrites(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """Return the roles and members that a channel is expressly shown to or hidden from."""
    overwrites = channel.overwrites.items()
    return {who.id: rule.view_channel for who, rule in overwrites if rule.view_channel is not None}
