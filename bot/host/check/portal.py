"""What Discord knows of the bot. Only asks, and opens no gateway, so it can run beside the bot."""

import asyncio
from contextlib import closing, suppress

import aiohttp
import discord
from discord import AppInfo, Permissions

from bot.db.errors import DatabaseError, SetupError
from bot.db.opening import read_only
from bot.host.check import servers
from bot.host.check.finding import FAULT, NOTE, OK, Finding
from bot.host.startup import ENDPOINT_SET, TOKEN_REJECTED, require_application, token_of
from bot.messages.invite import invite_link
from bot.settings import Settings

PATIENCE_SECONDS = 20
SCOPES = ("applications.commands", "bot")


async def findings(settings: Settings) -> list[Finding]:
    found = []
    try:
        token = token_of(settings)
        async with discord.Client(intents=discord.Intents.none()) as client:
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
            application = client.application or await client.application_info()
            for stored in _stored_application(settings):
                require_application(stored, application.id, settings)
            found.append(Finding(OK, "Token", f"Discord accepts it, for {client.user}."))
            found += [_install(application), _endpoint(application), _content(application)]
            found += [*_switches(application, settings), _privacy(application, settings)]
            found += [each async for each in servers.findings(client, settings.database)]
    except SetupError as problem:
        found.append(Finding(FAULT, "Token", str(problem)))
    except discord.LoginFailure:
        found.append(Finding(FAULT, "Token", TOKEN_REJECTED))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        text = f"Cannot reach Discord ({type(error).__name__}). Check the network, and try again."
        found.append(Finding(FAULT, "Network", text))
    if len(found) == 1:
        found.append(Finding(NOTE, "Portal and servers", "Not checked. Mend the fault above."))
    return found


def _stored_application(settings: Settings) -> list[int]:
    sql = "SELECT id FROM application WHERE EXISTS (SELECT 1 FROM channel_guilds)"
    with suppress(DatabaseError), closing(read_only(settings.database)) as connection:
        return [stored for (stored,) in connection.execute(sql)]
    return []


def _install(application: AppInfo) -> Finding:
    """Look at what the Add App button on the bot's profile would install."""
    subject = "Install settings"
    if application.custom_install_url:
        text = f"Add App opens a link of your own. See that it leads to {_invite(application)}"
        return Finding(NOTE, subject, text)
    config = application.guild_integration_config
    install = (config and config.oauth2_install_params) or application.install_params
    if not install and not application.bot_public:
        return Finding(OK, subject, f"The bot is private. Add it with {_invite(application)}")

    lacking = []
    # The bot scope brings the commands' scope with it.
    if not install or "bot" not in install.scopes:
        lacking.append(f"the scopes {' and '.join(SCOPES)}")
    if missing := servers.missing(install.permissions if install else Permissions.none()):
        lacking.append(f"the permissions {missing}")
    if not lacking:
        return Finding(OK, subject, "Add App installs the bot with all its permissions.")
    return Finding(
        FAULT,
        subject,
        "Add App would not give a working bot. On the portal's Installation page, under Default "
        f"Install Settings, give Guild Install {', and '.join(lacking)}.",
    )


def _endpoint(application: AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Finding(FAULT, "Interactions Endpoint", ENDPOINT_SET)
    return Finding(OK, "Interactions Endpoint", "None is set, so commands come to the bot.")


def _content(application: AppInfo) -> Finding:
    subject, flags = "Message Content", application.flags
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return Finding(OK, subject, "On. The bot reads posts only when asked to keep them.")
    text = "Off. For /story keep, switch on Message Content Intent on the portal's Bot page."
    return Finding(NOTE, subject, f"{text} All else works without it.")


def _switches(application: AppInfo, settings: Settings) -> list[Finding]:
    """Find the portal's other switches that are set wrongly, which is rare."""
    found = []
    if application.bot_require_code_grant:
        text = "No invite link can work. Turn off Requires OAuth2 Code Grant on the Bot page."
        found.append(Finding(FAULT, "Code grant", text))
    if settings.user_install and not application.user_integration_config:
        text = "Tick it on the portal's Installation page, or unset TABLESIDE_USER_INSTALL."
        found.append(Finding(FAULT, "User Install", f"Discord will refuse the commands. {text}"))
    return found


def _privacy(application: AppInfo, settings: Settings) -> Finding:
    subject, page = "Privacy policy", "on the portal's General Information page"
    if application.privacy_policy_url:
        return Finding(OK, subject, f"Linked: {application.privacy_policy_url}")
    if settings.privacy_url:
        return Finding(NOTE, subject, f"Only /privacy links it. Link it {page} too.")
    text = f"None is linked, and Discord requires one. Publish docs/privacy.md, and link it {page}."
    return Finding(FAULT, subject, text)


def _invite(application: AppInfo) -> str:
    return invite_link(application.id)
