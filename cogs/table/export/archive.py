"""The ZIP archives of a large export: filling them so that each can be uploaded, and reading."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import Field, ValidationError, model_validator

from bot.db.sizes import MB
from cogs.table.export.format import (
    CUT_SHORT,
    LARGEST_UNPACKED,
    NOT_AN_EXPORT,
    TOO_LARGE,
)
from rules.core import Model, Refusal, ensure

ZIP = b"PK\x03\x04"
MANIFEST = "part.json"
LARGEST_PART = 10 * MB - MB // 4
"""Anyone may upload 10 MB. The rest is a margin for the archive's own headers."""
BYTES_A_FILE = 200
"""What a file's name takes, in the archive's index and in `part.json`."""
MOST_PARTS = 99
KEPT_IN_MEMORY = 2 * MB

ExportFile = bytes | Path


class Manifest(Model):
    """The `part.json` of one archive."""

    export: str = Field(pattern="^[0-9a-f]{16}$")
    """A hash of all that was exported, which tells its parts from another export's."""
    number: int = Field(ge=1)
    of: int = Field(le=MOST_PARTS)
    files: list[str]

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(self.number <= self.of, "no part comes after the last")
        return self


class ArchiveWriter(ExitStack):
    """Fills one part after another. Large ones wait in `folder` until the writer is closed."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = str(folder)
        self._hash = hashlib.sha256()
        self._parts: list[tuple[IO[bytes], ZipFile]] = []

    def add(self, name: str, data: bytes) -> None:
        if not self._parts or self._room() < len(data):
            file = self.enter_context(SpooledTemporaryFile(KEPT_IN_MEMORY, dir=self._folder))  # noqa: SIM115
            self._parts.append((file, self.enter_context(ZipFile(file, "w"))))
        self._hash.update(data)
        compression = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
        self._parts[-1][1].writestr(name, data, compression)

    def _room(self) -> int:
        file, archive = self._parts[-1]
        return LARGEST_PART - file.tell() - BYTES_A_FILE * len(archive.namelist())

    def finish(self) -> list[IO[bytes]]:
        """Number the parts, and return them ready to read."""
        export, count = self._hash.hexdigest()[:16], len(self._parts)
        for number, (file, archive) in enumerate(self._parts, 1):
            part = Manifest(export=export, number=number, of=count, files=archive.namelist())
            archive.writestr(MANIFEST, part.model_dump_json(indent=1), ZIP_DEFLATED)
            archive.close()
            file.seek(0)
        return [file for file, _archive in self._parts]


class ArchiveReader(ExitStack):
    """The files in all of an export's parts."""

    def __init__(self, uploads: Sequence[ExportFile]) -> None:
        super().__init__()
        self._files: dict[str, tuple[ZipFile, str]] = {}
        self.parts = [self._open(upload) for upload in uploads]

    def _open(self, upload: ExportFile) -> Manifest:
        with _intact():
            file = BytesIO(upload) if isinstance(upload, bytes) else upload
            archive = self.enter_context(ZipFile(file))
        # A part that was unpacked and packed again has its files in a folder.
        found = [name for name in archive.namelist() if f"/{name}".endswith(f"/{MANIFEST}")]
        if not found:
            raise Refusal(NOT_AN_EXPORT)
        try:
            part = Manifest.model_validate_json(_read(archive, found[0]))
        except ValidationError:
            raise Refusal(NOT_AN_EXPORT) from None
        folder = found[0].removesuffix(MANIFEST)
        self._files |= {name: (archive, folder + name) for name in part.files}
        return part

    def read(self, name: str) -> bytes:
        with _intact():
            return _read(*self._files[name])

    def pages(self, section: str) -> Iterator[bytes]:
        number = 1
        while (name := page_name(section, number)) in self._files:
            yield self.read(name)
            number += 1


def page_name(section: str, number: int) -> str:
    return f"{section}/{number}.json"


def manifest_in(upload: bytes) -> Manifest:
    """Tell which part of which export an archive is. Run it as a job."""
    with ArchiveReader([upload]) as archive:
        return archive.parts[0].model_copy(update={"files": []})


def _read(archive: ZipFile, name: str) -> bytes:
    with _intact():
        if archive.getinfo(name).file_size > LARGEST_UNPACKED:
            raise Refusal(TOO_LARGE)
        return archive.read(name)


@contextmanager
def _intact() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error):
        raise Refusal(CUT_SHORT) from None
