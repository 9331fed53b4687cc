"""Why Discord did not take a message, in words that a player can act on."""

from http import HTTPStatus

import discord

from rules.core import _

# Discord's error codes.
EXPIRED = 10062
TOO_MANY_EDITS = 30046
TOO_LARGE = 40005
ALREADY_ANSWERED = 40060
NO_ACCESS = 50001
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
AUTOMOD = 200000


def code_of(failure: Exception | None) -> int:
    return failure.code if isinstance(failure, discord.HTTPException) else 0


def is_temporary(failure: Exception | None) -> bool:
    """Tell a fault of Discord's or the network's from a refusal, which would only be repeated."""
    if isinstance(failure, discord.HTTPException):
        limited = failure.status == HTTPStatus.TOO_MANY_REQUESTS and failure.code != TOO_MANY_EDITS
        return limited or failure.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return failure is not None


def cause(failure: Exception | None, channel: object) -> str:
    """Say why a request failed, naming the permission if one is missing."""
    code = code_of(failure)
    if code in (THREAD_ARCHIVED, THREAD_LOCKED):
        return _("this thread is archived or locked")
    if code == AUTOMOD:
        return _("this server's AutoMod blocked it")
    if isinstance(failure, discord.Forbidden):
        thread = channel if isinstance(channel, discord.Thread) else None
        if code == NO_ACCESS and thread and thread.is_private():
            return _("I am not in this private thread (mention me here to add me)")
        if thread:
            return _("I need the View Channel and Send Messages in Threads permissions here")
        return _("I need the View Channel and Send Messages permissions here")
    return _("Discord did not take the message")


def about_files(failure: Exception | None) -> str:
    """Say why a message's files are missing, if it might go through without them."""
    if isinstance(failure, discord.Forbidden):
        return _("A file or picture is missing: I need the Attach Files permission here.")
    if isinstance(failure, discord.HTTPException) and (
        failure.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or failure.code == TOO_LARGE
    ):
        return _("A file is missing: it is larger than this server allows.")
    return ""
