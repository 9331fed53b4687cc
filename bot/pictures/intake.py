"""Taking pictures in: only from Discord's own attachments, and at once, since those expire."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

import discord

from bot import jobs
from bot.db.database import Database
from bot.db.sizes import MB, MOST_ON_A_SERVER, MOST_STORY, Sizes, write_size
from bot.forms import FileField, Text
from bot.markdown import printable
from bot.pictures import store
from bot.pictures.in_jobs import LONGEST_ALT, MOST_BYTES, Decoded, Fault, decode
from bot.press import Press, download
from bot.text import Md, clip, lines, small
from rules.core import Refusal, _
from rules.core.text import and_more

LARGEST_UPLOAD = 25 * MB
MOST_PICTURES = 500
SERVER_ROOM = MOST_ON_A_SERVER - MOST_STORY
"""Pictures stop short of a server's limit, so that they never stop its games."""
JOB_MEMORY = 1024 * MB
A_BATCH = 6
REFUSALS_SHOWN = 10
SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif"}
TYPES = {"image/jpeg", "image/png", "image/webp", "image/gif"}

PictureOrRefusal = store.NewPicture | str
"""A picture, or a sentence on why it was refused."""


def is_picture(file: discord.Attachment) -> bool:
    """Tell whether a file is worth fetching. What it really is, only decoding shows."""
    return file.content_type in TYPES or PurePath(file.filename).suffix.lower() in SUFFIXES


def fields(*, required: bool) -> list[FileField | Text]:
    """Ask for a picture in a form."""
    hint = _("For anyone who can't see it.")
    return [
        FileField("picture", _("Picture"), _("JPEG, PNG, WebP or GIF"), required),
        Text("alt", _("What it shows"), limit=LONGEST_ALT, hint=hint, required=False),
    ]


def _alt_text(typed: str | None) -> str:
    return " ".join(printable(typed or "").split())[:LONGEST_ALT]


class Pictures:
    """Fetches and decodes pictures. Never call it under a table's lock."""

    def __init__(self, database: Database) -> None:
        self.store = store.PictureStore(database)
        self._database = database
        self._sizes = Sizes(database)

    async def from_form(self, press: Press, table: int) -> store.NewPicture:
        """Return the picture sent with `fields`, for the caller to store; or refuse it by name."""
        if not press.uploads:
            raise Refusal(_("Attach a picture."))
        await press.defer()
        [outcome] = await self._fetch(press, table, press.uploads[:1])
        if isinstance(outcome, str):
            raise Refusal(outcome)
        return outcome._replace(alt=_alt_text(press.text("alt")) or outcome.alt)

    async def keep(
        self, press: Press, table: int, posts: Mapping[int, Sequence[discord.Attachment]]
    ) -> list[str]:
        """Give saved entries, by their `move`, just these pictures. Say why any was refused."""
        wanted = {(move, str(file.id)): file for move, files in posts.items() for file in files}
        held = {key for key in await self.store.attachments(table) if key[0] in posts}
        if held:
            alts = [(*key, _alt_text(wanted[key].description)) for key in held & wanted.keys()]
            gone = store.drop_pictures(table, held - wanted.keys())
            await self._database.write([gone, store.describe(table, alts)])
        new, refused = [key for key in wanted if key not in held], []
        done = 0
        if new:
            await press.defer()
        while batch := new[done : done + _batch_size([wanted[key] for key in new[done:]])]:
            outcomes = await self._fetch(press, table, [wanted[key] for key in batch])
            for key, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, str):
                    refused.append(outcome)
                else:  # one a commit, so that no move waits behind many
                    await self._database.write([store.write_to_entry(table, *key, outcome)])
            done += len(batch)
            if done < len(new):
                await press.responder.show_progress(
                    _("Fetching pictures… {done} of {all}.", done=done, all=len(new))
                )
        return refused

    async def _fetch(
        self, press: Press, table: int, files: Sequence[discord.Attachment]
    ) -> list[PictureOrRefusal]:
        count, size = await self.store.used(table)
        on_server = await self._on_server(press, table)
        outcomes: dict[int, PictureOrRefusal] = {}
        async with jobs.job_slot(owner=press.user):
            uploads: dict[int, bytes] = {}
            for n, file in enumerate(files):
                try:
                    _require_room(file, count + len(uploads), size, on_server)
                    uploads[n] = await _download(file)
                except Refusal as refusal:
                    outcomes[n] = refusal.reason
            for n, result in zip(uploads, await _decoded(list(uploads.values())), strict=True):
                outcomes[n] = _outcome(result, files[n])
        return [outcomes[n] for n in range(len(files))]

    async def _on_server(self, press: Press, table: int) -> int:
        """Count this table afresh, since a move counts it only now and then."""
        await self._database.write([write_size(table, (await self._sizes.of(table)).total)])
        return await self._sizes.on_server(press.guild) if press.guild else 0


def not_kept(refusals: Sequence[str]) -> Md:
    """Word the refusals for a receipt."""
    rest = and_more(len(refusals[REFUSALS_SHOWN:]))
    return lines(*map(small, [*refusals[:REFUSALS_SHOWN], rest]))


def _batch_size(files: Sequence[discord.Attachment]) -> int:
    """Take several in a job, which is slow to start, but hold no more than one large one."""
    count = min(len(files), A_BATCH)
    while count > 1 and sum(file.size for file in files[:count]) > LARGEST_UPLOAD // 2:
        count -= 1
    return count


def _require_room(file: discord.Attachment, count: int, size: int, on_server: int) -> None:
    if count >= MOST_PICTURES or size >= MOST_BYTES:
        raise Refusal(
            _(
                "{file} was not kept: a game holds up to {count} pictures, or {size} MB of them.",
                file=_name(file),
                count=MOST_PICTURES,
                size=MOST_BYTES // MB,
            )
        )
    if on_server >= SERVER_ROOM:
        raise Refusal(
            _(
                "{file} was not kept: this server has no room for more pictures. "
                "Export an old game and delete it to make some.",
                file=_name(file),
            )
        )


async def _download(file: discord.Attachment) -> bytes:
    if not is_picture(file):
        raise Refusal(unreadable(file))
    if file.size > LARGEST_UPLOAD:
        limit = LARGEST_UPLOAD // MB
        raise Refusal(_("{file} was not kept: it is over {size} MB.", file=_name(file), size=limit))
    try:
        return await download(file)
    except Refusal:
        raise Refusal(
            _("{file} was not kept: Discord wouldn't hand it over. Try again.", file=_name(file))
        ) from None


async def _decoded(uploads: Sequence[bytes]) -> list[Decoded | Fault]:
    try:
        return await jobs.run_job(decode, uploads, memory=JOB_MEMORY) if uploads else []
    except jobs.JobFailed:
        if len(uploads) == 1:
            return ["unreadable"]
        return [each for upload in uploads for each in await _decoded([upload])]  # to find which


def _outcome(result: Decoded | Fault, file: discord.Attachment) -> PictureOrRefusal:
    if not isinstance(result, str):
        return store.NewPicture(*result, _alt_text(file.description), file.is_spoiler())
    if result == "too many pixels":
        return _("{file} was not kept: it has over 50 million pixels.", file=_name(file))
    return unreadable(file)


def unreadable(file: discord.Attachment) -> str:
    return _(
        "{file} was not kept: it is not a JPEG, PNG, WebP or GIF picture that I can read.",
        file=_name(file),
    )


def _name(file: discord.Attachment) -> str:
    return clip(file.filename, 60)
