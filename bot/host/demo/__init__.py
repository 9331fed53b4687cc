"""The real bot on a simulated Discord, served to a browser on this machine."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.client import Tableside, system_dice
from bot.db.database import Database
from bot.db.errors import SetupError
from bot.host.demo import sample
from bot.messages.custom_id import Address
from bot.press import Press
from bot.settings import Settings
from bot.text import Md
from rules.core import Dice

PLAYERS = ("Ada", "Bo", "Cy", "Dee")
WELCOME = Md(
    "This is the real bot on a pretend Discord. You are **Gwen**, the GM; switch to one of the "
    "four players with **Viewing as**, above. Type **/** below for commands, such as "
    "`/roll 2d6+1`, pick a game, or see how one ends."
)
# simcord's page redraws its pictures when a menu opens. Unless they keep their height meanwhile,
# the chat jumps and the menu closes again. The sample's spread is wide, and needs less room.
STEADY_PICTURES = """
.gallery-item { height: min(560px, 110vw) }
.gallery-item * { max-height: min(560px, 110vw) }
.gallery-image { object-fit: contain }
.gallery-item:has(img[alt^="Four pages"]) { height: min(244px, 40vw) }
"""


class Page(PreviewServer):
    """simcord's page, with our styles after its own. It has no hook for them, so it is pinned."""

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{STEADY_PICTURES}"
        return response


@asynccontextmanager
async def demo(port: int | None = None, dice: Dice = system_dice) -> AsyncIterator[Preview]:
    """Serve one channel, with a GM and four players. Its games are gone when it stops."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(database=Path(folder, "demo.db"))
        database = await Database.open(settings.database)
        bot = Tableside(settings, database, dice=dice)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.bot_user.name = "Tableside"
                guild = env.create_guild("Tableside")
                channel = guild.create_text_channel("game-night")
                moderator = discord.Permissions(manage_messages=True)
                role = guild.create_role("Moderator", permissions=moderator)
                viewers = [guild.add_member(env.create_user("Gwen"), roles=[role])]
                viewers += [guild.add_member(env.create_user(name)) for name in PLAYERS]
                elsewhere = guild.create_text_channel("sample")
                await env.settle()
                await sample.load(bot, elsewhere.id)
                welcome = await bot.offers.invitation(guild.id, WELCOME, "Welcome to Tableside")
                welcome.controls = [[sample.BUTTON], *welcome.controls]
                await Press.by_bot(bot, channel.id, Address("welcome")).post(welcome)
                preview = env.preview(channel, viewers=viewers, layout="channel", port=port)
                preview._server = Page(preview, port or 0)
                async with preview:
                    yield preview
        finally:
            await database.close()


async def serve(port: int | None) -> None:
    try:
        async with demo(port) as preview:
            print(f"Play at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            await preview.wait_closed()
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"Cannot serve the demo: {error}. Try another --port.") from None
