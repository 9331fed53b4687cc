"""Telling Discord which slash commands there are."""

import logging

import discord
from discord import app_commands
from discord.ext import tasks

from bot.messages.descriptions import Descriptions
from bot.messages.errors import is_temporary
from bot.messages.requests import REQUEST_ERRORS, in_time

log = logging.getLogger(__name__)

SYNC_SECONDS = 10.0
RETRY_SECONDS = 60.0


class Registration:
    """A failed sync stops the bot only if Discord refuses the commands and has none from before."""

    def __init__(self, tree: app_commands.CommandTree[discord.Client]) -> None:
        self.ids: dict[str, int] = {}
        """Each top-level command's, by its name, once Discord has said."""
        self._tree = tree
        self._retries = tasks.loop(seconds=RETRY_SECONDS)(self._retry)

    async def sync(self) -> None:
        if not (failure := await self._attempt()):
            return
        if is_temporary(failure):
            self._retries.start()
        elif not await self._any_registered():
            raise failure

    def close(self) -> None:
        self._retries.cancel()

    async def _retry(self) -> None:
        if self._retries.current_loop and not is_temporary(await self._attempt()):
            self._retries.stop()

    async def _attempt(self) -> Exception | None:
        await self._tree.set_translator(Descriptions())
        try:
            self._note(await in_time(self._tree.sync(), SYNC_SECONDS))
        except REQUEST_ERRORS as failure:
            if is_temporary(failure):
                log.warning("Cannot update the slash commands yet (%s)", type(failure).__name__)
            return failure
        finally:
            await self._tree.set_translator(None)
        return None

    async def _any_registered(self) -> bool:
        try:
            registered = await in_time(self._tree.fetch_commands())
        except REQUEST_ERRORS:
            return False
        self._note(registered)
        if registered:
            log.warning("Discord refused the slash commands, so it keeps those that it had")
        return bool(registered)

    def _note(self, registered: list[app_commands.AppCommand]) -> None:
        self.ids.update({command.name: command.id for command in registered})
