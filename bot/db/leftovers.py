"""Wiping the copies of rows that SQLite leaves behind as it moves them between pages.

`secure_delete` zeroes a row where it is when it is deleted, but not where it was before. Those
copies lie in the gap in the middle of a b-tree page, which SQLite never reads and no SQL short of
VACUUM clears. So they are zeroed here, in the file itself. Only unused bytes change, which makes
a crash at any point harmless. The layout is SQLite's file format, which never changes.
"""

import os
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

MOST_PAGES = 2**25 - 1
"""Overflow and free pages start with a page's number. Up to this, none can pass for a b-tree."""

HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
"""For each kind of b-tree page, by its first byte."""
LOG_HEADER, FRAME_HEADER = 32, 24
MAP_ENTRY = 5
LOCK_BYTE = 2**30
RECORDS_A_READ = 256


class Leftovers:
    """Knows which pages have something in their gap: all at the start, then those in the log.

    Close it only after every connection: closing any handle on a file drops the locks that the
    whole process has on it.
    """

    def __init__(self, path: Path, log: Path, page_size: int) -> None:
        self._file = path.open("r+b", buffering=0)
        self._log = log
        self._size = page_size
        pages = enumerate(_records(self._file, page_size), 1)
        self._pages = {number for number, page in pages if self._dirty_gap(number, page)}

    def close(self) -> None:
        self._file.close()

    def note(self, frames: int) -> None:
        """Look through the log's first frames, before it starts again and they are lost."""
        with self._log.open("rb") as log:
            log.seek(LOG_HEADER)
            for frame in islice(_records(log, FRAME_HEADER + self._size), frames):
                number = int.from_bytes(frame[:4])
                if number not in self._pages and self._dirty_gap(number, frame[FRAME_HEADER:]):
                    self._pages.add(number)

    def wipe(self) -> None:
        """Zero the gaps. The log must be checkpointed whole, and the write lock held."""
        for number in self._pages:
            offset = self._file.seek((number - 1) * self._size)
            if gap := self._dirty_gap(number, self._file.read(self._size)):
                self._file.seek(offset + gap.start)
                self._file.write(bytes(len(gap)))
        if self._pages:
            os.fsync(self._file.fileno())
            self._pages.clear()

    def _dirty_gap(self, number: int, page: bytes) -> range | None:
        """Return the gap of a b-tree page, if it holds anything."""
        if not page or page[0] not in HEADER_SIZES or self._is_pointer_map(number):
            return None  # as is page 1, which starts with "SQLite" and holds only the schema
        cells, content = struct.unpack_from(">HH", page, 3)
        gap = range(HEADER_SIZES[page[0]] + 2 * cells, min(content, self._size))
        return gap if page[gap.start : gap.stop] != bytes(len(gap)) else None

    def _is_pointer_map(self, number: int) -> bool:
        """Tell whether auto-vacuum keeps a map here. One can start as a b-tree page does."""
        place = number - (number - 2) % (self._size // MAP_ENTRY + 1)
        if place == LOCK_BYTE // self._size + 1:
            place += 1
        return number == place


def _records(file: BinaryIO, size: int) -> Iterator[bytes]:
    # Many at a read, since after each this thread must wait its turn with the event loop's.
    while chunk := file.read(size * RECORDS_A_READ):
        for start in range(0, len(chunk) - size + 1, size):
            yield chunk[start : start + size]
