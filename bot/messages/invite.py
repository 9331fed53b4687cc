"""What the bot asks of a server, and whether a server has let it in."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def joined_server(interaction: discord.Interaction) -> int | None:
    """Return the interaction's server, unless it has the commands without the bot."""
    client, server = interaction.client, interaction.guild_id
    if not server or (interaction.is_user_integration() and not interaction.is_guild_integration()):
        return None
    # Until the bot is ready, a server that it does not know may only be late.
    return server if client.get_guild(server) or not client.is_ready() else None
