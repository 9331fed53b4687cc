"""The real bot on a simulated Discord, served to a browser on this machine."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import Tableside, system_dice
from bot.db.database import Database
from bot.db.errors import SetupError
from bot.engine.move import Move
from bot.host.demo import sample
from bot.host.demo.page import DemoPage
from bot.messages.custom_id import Address
from bot.press import Press
from bot.settings import Settings
from bot.text import Md
from rules.core import Dice

PLAYERS = ("Ada", "Bo", "Cy", "Dee")
WELCOME = Md(
    "The real bot, on a pretend Discord. You are **Gwen**, the GM; **Viewing as** makes you a "
    "player. Pick a game, or type **/** for commands, such as `/roll 2d6+1`."
)
ELSEWHERE = Md(
    "-# 🧵 **The docks** is a thread, with posts to keep in your story once a game starts. "
    "**#my-game** has a game in a text file."
)
SCENE = (
    "The fog comes in ahead of the tide. You count the ships again, and there is one too many.",
    "“That one sank when I was a girl,” I say, and put out the lantern.",
    "I untie the dinghy. Someone has to go and ask them what they want.",
)
"""By Gwen, Ada and Bo."""
HOW_TO_KEEP = (
    "(Start a game in #game-night, and we'll play here. Then long-press a post for **Apps** and "
    "**Add to story**, or keep many at once with `/story keep`.)"
)
GAME_FILE = "one-last-job.txt"
ABOUT_THE_FILE = (
    "I wrote a game! Download it, change what you like, and attach it to `/library add`. "
    "Or long-press this message to add it as it is. Then `/play`."
)


@asynccontextmanager
async def demo(port: int | None = None, dice: Dice = system_dice) -> AsyncIterator[Preview]:
    """Serve a small server, with a GM and four players. Its games are gone when it stops."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.model_construct(
            database=Path(folder, "demo.db"), contact="in this demo, that is you"
        )
        database = await Database.open(settings.database)
        bot = Tableside(settings, database, dice=dice)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                channels, members = await _make_server(bot, env)
                async with DemoPage(env, channels, members, port or 0) as preview:
                    yield preview
        finally:
            await database.close()


async def _make_server(
    bot: Tableside, env: simcord.Env
) -> tuple[list[simcord.ChannelHandle], list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Tableside"
    guild = env.create_guild("Tableside")
    role = guild.create_role("Moderator", permissions=discord.Permissions(manage_messages=True))
    gm = guild.add_member(env.create_user("Gwen"), roles=[role])
    players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
    table, my_game, unseen = map(guild.create_text_channel, ("game-night", "my-game", "sample"))
    env.backend.announce_thread_create(
        env.backend.create_thread(table.id, "The docks", gm.id, broadcast=False)
    )
    [thread] = table.threads
    await env.settle()

    await players[-1].send(thread, HOW_TO_KEEP)
    unposted = list(zip([gm, *players], SCENE, strict=False))

    async def post_the_scene(move: Move[Any]) -> None:
        """Wait for a game, since `/story keep` takes only what was posted during one."""
        while unposted and move.table.channel in (table.id, thread.id):
            author, words = unposted.pop(0)
            env.backend.create_message(thread.id, author.id, words)

    bot.engine.before_commit.append(post_the_scene)
    game = (files("bot.host.demo") / GAME_FILE).read_bytes()
    await players[-1].send(my_game, ABOUT_THE_FILE, attachments=[(GAME_FILE, game)])
    await sample.load(bot, unseen.id)
    welcome = await bot.offers.invitation(guild.id, "", "Welcome to Tableside")
    welcome.body, welcome.controls = [WELCOME, ELSEWHERE], [[sample.BUTTON], *welcome.controls]
    await Press.by_bot(bot, table.id, Address("welcome")).post(welcome)
    return [table, thread, my_game], [gm, *players]


async def serve(port: int | None) -> None:
    try:
        async with demo(port) as preview:
            print(f"Play at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            await preview.wait_closed()
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"Cannot serve the demo: {error}. Try another --port.") from None
