"""Threads, forums and hidden channels, and a clock to move."""

import discord
from simcord.backend import serializers
from simcord.builders import ChannelHandle

HOUR = 3600
DAY = 24 * HOUR


async def thread(server, name="Cellar", under=None, private_to=()):
    backend, parent = server.env.backend, under or server.channel
    kind = discord.ChannelType.private_thread if private_to else discord.ChannelType.public_thread
    made = backend.create_thread(parent.id, name, server.gm.id, type=kind.value)
    for member in [*private_to, server.bot.user]:
        backend.add_thread_member(made.id, member.id)
    await server.env.settle()
    return ChannelHandle(server.env, server.guild, made)


async def channel(server, name="tavern", hidden_from=(), **denied):
    rule = discord.PermissionOverwrite(**denied or {"view_channel": False})
    overwrites = {person.actor: rule for person in hidden_from}
    made = server.guild.create_text_channel(name, overwrites=overwrites)
    await server.env.settle()
    return made


async def forum(server):
    made = server.guild.create_forum_channel("scenes")
    await server.env.settle()
    return made


async def archive(server, place, locked=False):
    changes = {"archived": True, "locked": locked}
    server.env.backend.edit_channel(place.id, {}, thread_metadata=changes)
    if locked:  # which simcord does not enforce
        server.env.inject_error("*", f"/channels/{place.id}/*", status=403, code=160005, times=None)
    await server.env.settle()


async def delete(server, place):
    server.env.backend.delete_channel(place.id)
    await server.env.settle()


async def link(gm, place, **options):
    await gm.at(place).slash("table link", **options)
    return await gm.at(place).press("Link")


async def roll(person, what="pick the lock"):
    return (await person.slash("roll", what=what)).card


def newest(person, button):
    return next(message for message in person.sees() if button in message.buttons)


async def after(server, hours, place=None):
    """Let time pass, and return what was posted meanwhile, oldest first."""
    reader = server.gm.at(place or server.channel)
    known = {message.id for message in reader.sees()}
    await server.env.advance_time(hours * HOUR)
    return [message for message in reversed(reader.sees()) if message.id not in known]


def outage(server, hours):
    """Move the clock with no timer running. A restart must follow."""
    for cog in ("TableCog", "PurgeCog"):
        server.bot.get_cog(cog).timer.cancel()
    return server.env.advance_time(hours * HOUR)


async def hide_from_bot(server, place):
    """Send the bot a channel as Discord does when the bot may not view it."""
    backend = server.env.backend
    nobody = {"id": str(server.guild.id), "type": 0, "allow": "0", "deny": "1024"}
    payload = serializers.channel_payload(backend, backend.get_channel(place.id))
    backend.emit(
        "CHANNEL_UPDATE", payload | {"name": "___hidden___", "permission_overwrites": [nobody]}
    )
    await server.env.settle()
