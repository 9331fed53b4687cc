"""The parts of an export that someone has uploaded so far, kept as files until the last comes."""

import asyncio
from pathlib import Path

from bot.clock import DAY, now
from cogs.table.export.archive import Manifest
from rules.core import ngettext


class Uploads:
    """Keeps parts beside the database, so they outlast a restart and are in no backup."""

    def __init__(self, database: Path) -> None:
        self._folder = database.with_name(f"imports-{database.stem}")

    def keep(self, guild: int, user: int, part: Manifest, data: bytes) -> dict[int, Path]:
        """Keep a part, and return all of that export's by their numbers. Use a thread."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        stem = f"{guild}-{user}-{part.export}-{part.of}"
        unfinished = self._folder / f"{stem}-{part.number}-{now()}.tmp"
        unfinished.write_bytes(data)
        for earlier in self._folder.glob(f"{stem}-{part.number}-*.zip"):
            earlier.unlink()
        unfinished.rename(unfinished.with_suffix(".zip"))
        return {int(path.name.split("-")[4]): path for path in self._folder.glob(f"{stem}-*.zip")}

    def size(self, guild: int) -> int:
        return sum(path.stat().st_size for path in self._folder.glob(f"{guild}-*"))

    def expire(self) -> None:
        """Delete the parts that were uploaded over a day ago."""
        for path in self._folder.glob("*-*"):
            if int(path.stem.split("-")[-1]) < now() - DAY:
                path.unlink(missing_ok=True)

    async def facts(self, user: int) -> list[str]:
        count = len(self._of(user))
        fact = ngettext(
            "{n} part of an export that you began to import, kept for a day.",
            "{n} parts of an export that you began to import, kept for a day.",
            count,
        )
        return [fact] if count else []

    async def forget(self, user: int) -> None:
        for path in self._of(user):
            await asyncio.to_thread(path.unlink, missing_ok=True)

    def _of(self, user: int) -> list[Path]:
        return [path for path in self._folder.glob("*-*") if path.name.split("-")[1] == str(user)]
