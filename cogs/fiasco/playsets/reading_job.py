"""The job that reads a playset's file. Nothing that it imports may import Discord."""

from pathlib import PurePath

from rules.core.text import text_of
from rules.fiasco.playset import LONGEST_ELEMENT, Playset
from rules.fiasco.reading import reading_of

MOST_LEFT_OUT = 1000


def read_upload(name: str, data: bytes) -> tuple[Playset, list[str]]:
    """Return a file's playset, and the lines that were left out of it."""
    playset, left_out = reading_of(_text(data), PurePath(name).stem.replace("_", " "))
    return playset, [line[:LONGEST_ELEMENT] for line in left_out[:MOST_LEFT_OUT]]


def _text(data: bytes) -> str:
    if b"%PDF-" in data[:1024]:
        from cogs.fiasco.playsets.pdf import pdf_text  # slow to import, and only PDFs need it

        return pdf_text(data)
    return text_of(data)
