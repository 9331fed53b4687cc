"""`/table export` and `/table import`: a table as a file."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.cards import Card, File, note
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.sizes import MB
from bot.engine.engine import require_server
from bot.engine.move import Move
from bot.jobs import LONG, SHORT, job_slot, run_job
from bot.language import speaking
from bot.menu import in_menu, the_gm
from bot.press import Press, download
from bot.story.recap import file_name
from bot.table import AnyTable
from bot.text import md, small
from cogs.safety.cog import bring_boundaries
from cogs.safety.store import Boundaries
from cogs.table.access import access_to
from cogs.table.export import reading, writing
from cogs.table.export.archive import ZIP, ArchiveWriter, ExportFile, Manifest, manifest_in
from cogs.table.export.format import check_size
from cogs.table.export.uploads import Uploads
from cogs.table.group import TABLE
from cogs.table.resuming import RESUME_BUTTON
from rules.core import Refusal, _, listed, ngettext

EXPORT = Control("table.export")

JOB_POINTS = 10


class Files(Cog):
    """Exporting and importing."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        # A person has one file in memory at a time.
        self._importing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._uploads = Uploads(bot.settings.database)
        bot.eraser.register(self._uploads)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.expire_uploads.start()

    async def cog_unload(self) -> None:
        await super().cog_unload()
        self.expire_uploads.cancel()

    @tasks.loop(hours=1)
    async def expire_uploads(self) -> None:
        self._uploads.expire()

    @in_menu("table", _("Export the game"), the_gm, after_end=True)
    @slash(TABLE)
    async def export(self, press: Press) -> None:
        """GM: get this game as a file that resumes it in another channel or server."""
        await self.send_export(press)

    @EXPORT.pressed
    async def send_export(self, press: Press) -> None:
        engine, store = self.bot.engine, self.bot.store
        table = await self._exportable(await engine.read(press, past=True))
        size = (await store.sizes.of(table.id)).total
        press.address = press.address._replace(table=table.id)
        self.bot.limits.spend(press.user, story=size)
        await press.defer()
        seconds = SHORT if size <= MB else LONG
        with ArchiveWriter(self.bot.settings.database.parent) as archive:
            async with job_slot(seconds, press.user), engine.read_and_hold(press) as now:
                table = now.table
                written = await writing.write(table, now.turn.person, self.bot.database, archive)
            if isinstance(written, bytes):
                await press.whisper(_export_card(table, File(f"{file_name(table)}.json", written)))
            else:
                await _send_parts(press, table, written)

    async def _exportable(self, now: Move[Any]) -> AnyTable:
        access = await access_to(self.bot.store, now.press, now.table.id)
        if not access.may_export(now.press.user):
            raise Refusal(_("Only the {gm} can export the game.", gm=now.game.gm_title))
        return now.table

    @slash(TABLE, "import")
    async def import_(self, press: Press, file: discord.Attachment) -> None:
        """Resume an exported game in this channel, with you as its GM.

        Args:
            file: The file from /table export, or any one of its parts.
        """
        require_server(press)
        check_size(file.size)
        await self.bot.engine.quota.require_room(press.guild)
        self.bot.limits.spend(press.user, story=file.size)
        await press.defer()
        async with self._importing.setdefault(press.user, asyncio.Lock()):
            data = await download(file)
            part = await run_job(manifest_in, data) if data.startswith(ZIP) else None
            if not part or part.of == 1:
                await self._import(press, [data])
            elif paths := await self._keep_part(press, part, data):
                await self._import(press, paths)
                for path in paths:
                    path.unlink(missing_ok=True)

    async def _keep_part(self, press: Press, part: Manifest, data: bytes) -> list[Path]:
        """Return an export's parts in order once all are here, and until then say which are not."""
        guild, uploads = press.guild, self._uploads
        await self.bot.engine.quota.require_room(guild, uploads.size(guild) + len(data))
        try:
            kept = await asyncio.to_thread(uploads.keep, guild, press.user, part, data)
        except OSError:
            raise Refusal(_("I couldn't store that part. Tell whoever runs the bot.")) from None
        if not (missing := [str(n) for n in range(1, part.of + 1) if n not in kept]):
            return [kept[number] for number in sorted(kept)]
        got = _("📦 I have part {number} of {of}.", number=part.number, of=part.of)
        needed = ngettext(
            "{n} more to come: use `/table import` again with part {numbers}.",
            "{n} more to come: use `/table import` again with each of parts {numbers}.",
            len(missing),
            numbers=listed(missing),
        )
        hint = _("Any order will do, within a day. They must all be from the same export.")
        await press.whisper(Card(body=[got, md(needed), small(hint)]))
        return []

    async def _import(self, press: Press, uploads: Sequence[ExportFile]) -> None:
        if reading.needs_job(uploads[0]):
            self.bot.limits.spend(press.user, JOB_POINTS)
        engine = self.bot.engine
        async with reading.read(uploads, self.bot.store, self.bot.games) as read:
            await engine.quota.require_room(press.guild, read.size)
            async with engine.start(press, read.cog, read.game, read.title) as move:
                read.restore(move)
                with speaking(move.table.language):
                    await self._announce_import(move, read)

    async def _announce_import(self, move: Move[Any], read: reading.Import) -> None:
        if move.table.ended:
            here = _(
                "“{title}” is here. It had ended: press [[Resume]] to play on. "
                "/table recap has its story.",
                title=read.title,
            )
            move.post(note(here, buttons=[RESUME_BUTTON]))
        else:
            move.post(read.cog.summary(move.table))
            move.post_again(move.game.latest_results())
        export = read.head.export
        boundaries = [("line", text) for text in export.lines]
        boundaries += [("veil", text) for text in export.veils]
        await bring_boundaries(move, Boundaries(self.bot.database), boundaries)


async def _send_parts(press: Press, table: AnyTable, parts: Sequence[IO[bytes]]) -> None:
    name, count = file_name(table), len(parts)
    for number, part in enumerate(parts, 1):
        data = await asyncio.to_thread(part.read)
        if count == 1:
            await press.whisper(_export_card(table, File(f"{name}.zip", data)))
            return
        file = File(f"{name}-part-{number}-of-{count}.zip", data)
        which = _(
            "This is part {number} of {of}. Keep them all, and import each.",
            number=number,
            of=count,
        )
        await press.whisper(_export_card(table, file, which))


def _export_card(table: AnyTable, file: File, which_part: str = "") -> Card:
    how = _("To resume it, use `/table import` in a channel that has no game.")
    care = _("It holds the players' names and ids, and every secret. Share it with care.")
    return Card(f"📦 {table.title}", [which_part, md(how), small(care)], files=[file])
