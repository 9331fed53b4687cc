"""A table as a file: the recap, the export, and importing one."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.cards import Card
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.db.sizes import MB, MOST_STATE
from bot.engine.engine import require_server
from bot.engine.move import Move
from bot.jobs import LONG, SHORT, job_slot
from bot.language import speaking
from bot.press import Press, download
from bot.table import AnyTable
from bot.text import md, small
from cogs.notebook.store import Notebooks
from cogs.table.export import reading, writing
from cogs.table.export.format import check_size
from cogs.table.group import TABLE
from cogs.table.waits import Waits
from rules.core import _, ngettext

CHILD_POINTS = 10


class Files(Cog):
    """`/table recap`, `/table export` and `/table import`."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        # A person has one file in memory at a time.
        self._importing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @slash(TABLE)
    async def recap(self, press: Press) -> None:
        """Post the story so far, or this channel's last story, as a file to keep."""
        table = (await self.bot.engine.read(press, past=True)).table
        self.bot.limits.spend(press.user, story=await self.bot.store.journal.size(table.id))
        await press.defer()
        await self.bot.publisher.post_recap(press, table)

    @slash(TABLE)
    async def export(self, press: Press) -> None:
        """GM: get this game as a file that resumes it in another channel or server."""
        engine, store = self.bot.engine, self.bot.store
        number = _exportable(await engine.read(press, past=True)).id
        size = await store.sizes.of(number)
        self.bot.limits.spend(press.user, story=size.story)
        await press.defer()
        seconds = SHORT if size.total <= MB else LONG
        async with job_slot(seconds, press.user), engine.read_and_hold(press) as now:
            table = _exportable(now)
            notebook, pace = (
                await Notebooks(self.bot.database).of(table.id),
                await Waits(self.bot.database).pace(table.id),
            )
            written = await writing.write(table, store.journal, notebook, pace.hours)
        care = _("It holds the players' names and ids, and every secret. Share it with care.")
        body = [*_how_to_resume(written), small(care)]
        await press.whisper(Card(f"📦 {table.title}", body, files=[written.file]))

    @slash(TABLE, "import")
    async def import_(self, press: Press, file: discord.Attachment) -> None:
        """Resume an exported game in this channel, with you as its GM.

        Args:
            file: The file from /table export.
        """
        require_server(press)
        check_size(file.size)
        await self.bot.engine.quota.require_room(press.guild or 0)
        self.bot.limits.spend(press.user, size=file.size)
        await press.defer()
        async with self._importing.setdefault(press.user, asyncio.Lock()):
            read = await self._read(press, await download(file))
            size = read.checked.story_size + len(read.checked.state)
            await self.bot.engine.quota.require_room(press.guild or 0, size)
            async with read.stored(self.bot.store):
                await self._resume(press, read)

    async def _read(self, press: Press, data: bytes) -> reading.Import:
        if reading.is_large(data):
            self.bot.limits.spend(press.user, CHILD_POINTS)
        return await reading.read(data, self.bot.games, press.user)

    async def _resume(self, press: Press, read: reading.Import) -> None:
        async with self.bot.engine.start(press, read.cog, read.game, read.title) as move:
            read.restore(move)
            if move.table.ended:
                move.turn.say(
                    _(
                        "“{title}” is here. It had ended; /table recap has its story.",
                        title=read.title,
                    )
                )
            else:
                with speaking(move.table.language):
                    move.post(read.cog.summary(move.table))
                move.post_again(move.game.latest_results())


def _exportable(now: Move[Any]) -> AnyTable:
    refusal = _("Only the {gm} can export the game.", gm=now.game.gm_title)
    now.turn.require(now.turn.gm, refusal=refusal)
    return now.table


def _how_to_resume(written: writing.Written) -> list[str]:
    if not written.importable:
        how = _(
            "Its characters and play are over the limit of {size} MB, so /table import won't take "
            "it. Remove some notes or characters, then export it again.",
            size=MOST_STATE // MB,
        )
    else:
        how = _("To resume it, use `/table import` in a channel that has no game.")
    cut = ngettext(
        "The story is too long for one file, so its first move is left out. "
        "/table recap has all of it.",
        "The story is too long for one file, so its first {n} moves are left out. "
        "/table recap has all of it.",
        written.left_out,
    )
    return [md(how), cut if written.left_out else ""]
