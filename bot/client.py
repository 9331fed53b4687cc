"""The bot: its cogs, and what they share."""

import asyncio
import importlib
import logging
import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.db.backups import Backups
from bot.db.database import Database
from bot.db.drafts import Drafts
from bot.db.servers import Servers
from bot.db.tables import NOWHERE
from bot.engine.engine import Engine, Playable
from bot.engine.outbox import Outbox
from bot.engine.router import Router, unknown
from bot.engine.store import Store
from bot.erasure import Eraser
from bot.library import Library
from bot.limits import Limits
from bot.messages.custom_id import Address
from bot.messages.internals import add_middleware
from bot.messages.rate_limits import RateLimits
from bot.messages.registration import Registration
from bot.offers import Offers
from bot.pictures.intake import Pictures
from bot.press import Press
from bot.settings import Settings
from bot.story.publisher import Publisher
from rules.core import Dice, Refusal, _

log = logging.getLogger(__name__)

COGS = (
    "cogs.fireside.cog",
    "cogs.fiction_first.cog",
    "cogs.fiasco.cog",
    "cogs.fiasco.playsets.cog",
    "cogs.custom.cog",
    "cogs.roll",
    "cogs.table",
    "cogs.story",
    "cogs.pictures",
    "cogs.notebook",
    "cogs.draw.cog",
    "cogs.library.cog",
    "cogs.language",
    "cogs.safety.cog",
    "cogs.privacy",
    "cogs.purge.cog",
    "cogs.play",
    "cogs.help.cog",
    "cogs.menu.cog",
)
# Messages come without their words, and are only counted: see `RecentMessages`.
INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True)
CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
UNHEARD = {"socket_event_type", "app_command_completion"}  # which come with every command
COLOUR = 0x7C8A99
DRAIN_SECONDS = 3.5
LOGIN_SECONDS = 90


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Tableside(commands.Bot):
    """The bot on one gateway connection. `tableside` runs it as `HostedBot`."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        *,
        dice: Dice = system_dice,
        cogs: Sequence[str] = COGS,
        **options: Any,  # noqa: ANN401
    ) -> None:
        defaults: dict[str, Any] = {
            "intents": INTENTS,
            "allowed_mentions": discord.AllowedMentions.none(),
            "allowed_contexts": app_commands.AppCommandContext(guild=True),
            "allowed_installs": app_commands.AppInstallationType(guild=True),
            "help_command": None,
            "max_messages": None,
            "max_ratelimit_timeout": 30,  # the least that it takes; see `RateLimits`
        }
        super().__init__(commands.when_mentioned, **defaults | options)
        self.settings = settings
        self.database = database
        self.dice = dice
        self.games: dict[str, Playable[Any]] = {}
        self.offers = Offers(COLOUR)
        self.store = Store(database)
        self.backups = Backups(settings)
        self.drafts = Drafts(database)
        self.servers = Servers(database)
        self.library = Library(database)
        self.limits = Limits()
        self.pictures = Pictures(database)
        self.publisher = Publisher(database, lambda *posting: self.outbox.post(*posting))
        self.outbox: Outbox = Outbox(self, self.store, self.games, self.publisher.ending)
        self.engine = Engine(self.store, self.games, dice, self.outbox)
        self.router = Router(self.engine, self.drafts, self.servers, self.offers)
        self.eraser = Eraser(self, self.store, self.engine, self.backups)
        self.eraser.register(self.drafts)
        self.eraser.register(self.library)
        self._cog_modules = cogs
        self._registration = Registration(self.tree)
        self.command_ids = self._registration.ids
        self.tree.error(self._on_command_error)

    async def load_cogs(self) -> None:
        # Not load_extension, which drops the modules again when the bot closes.
        for module in self._cog_modules:
            await importlib.import_module(module).setup(self)

    async def login(self, token: str) -> None:
        async with asyncio.timeout(LOGIN_SECONDS):
            await super().login(token)

    async def setup_hook(self) -> None:
        add_middleware(self, RateLimits())
        await self.load_cogs()
        await self.store.delete(NOWHERE)  # an import that the last run did not finish
        await self.store.links.load()
        await self.servers.load()
        await self.drafts.expire()
        await self.outbox.resume()
        await self._registration.sync()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        # Commands go by the tree, and should not cost a second task to find that out.
        if event not in UNHEARD and (event != "interaction" or args[0].type in CONTROLS):
            super().dispatch(event, *args, **kwargs)

    async def on_ready(self) -> None:
        """Announce a lone connection as a shard, so that cogs need listen only for shards."""
        if not isinstance(self, discord.AutoShardedClient):
            self.dispatch("shard_ready", self.shard_id or 0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.route(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that never reached its cog."""

        async def unreadable(press: Press) -> None:
            raise Refusal(
                _("I couldn't make sense of one of those options. Pick it from the list.")
            )

        handler = unreadable if isinstance(error, app_commands.TransformerError) else unknown
        log.warning("a command did not reach its cog: %s", type(error).__name__)
        await self.router.answer(interaction, Address("/"), handler)

    async def close(self) -> None:
        await self.router.drain(DRAIN_SECONDS)
        self.outbox.stop()
        self._registration.close()
        await super().close()

    def allow_anywhere(self, command: app_commands.Command[Any, ..., None]) -> None:
        """Offer a command in direct messages and as a user's own app, if the host has said to."""
        if self.settings.user_install:
            app_commands.allowed_installs(guilds=True, users=True)(command)
            app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
