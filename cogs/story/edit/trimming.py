"""Trimming a passage: pieces of it are picked to drop, so that no word can be added."""

import re
from collections.abc import Container
from math import ceil
from typing import Literal

from discord.utils import as_chunks

from bot.cards import MOST_OPTIONS, Option
from bot.forms import Choice
from bot.markdown import ENCLOSED
from bot.prose import unmarked
from rules.core import _
from rules.core.text import option_key

MOST_PIECES = 5 * MOST_OPTIONS
MOST_CHECKS = 10

_LINE_END = re.compile(r"\n+")
_LINE_OR_SENTENCE_END = re.compile(r"\n+|[.!?…][\"”»']? +")


def pieces(text: str) -> list[str]:
    """Cut a passage into sentences; or into lines, if those would not fit one menu."""
    cut = _cut(text, _LINE_OR_SENTENCE_END)
    if len(cut) > MOST_OPTIONS and len(by_line := _cut(text, _LINE_END)) > 1:
        cut = by_line
    return ["".join(run) for run in as_chunks(cut, ceil(len(cut) / MOST_PIECES) or 1)]


def fields(text: str) -> list[Choice]:
    options = [
        Option(unmarked(piece) or "…", _key(number, piece))
        for number, piece in enumerate(pieces(text))
    ]
    style: Literal["multi", "checks"] = "multi" if len(options) > MOST_CHECKS else "checks"
    return [
        Choice(f"drop{number or ''}", _("Lines to drop"), some, style=style)
        for number, some in enumerate(as_chunks(options, MOST_OPTIONS))
    ]


def trimmed(text: str, dropped: Container[str]) -> str:
    kept = ""
    for number, piece in enumerate(pieces(text)):
        if _key(number, piece) not in dropped:
            kept += piece
        elif piece.endswith("\n") and not kept.endswith("\n"):  # the paragraph still ends here
            kept = kept.rstrip(" ") + piece[len(piece.rstrip("\n")) :]
    return kept.strip("\n").rstrip()


def _key(number: int, piece: str) -> str:
    """Name a piece so that a form from before a rewording drops nothing else."""
    return option_key(f"{number} {piece}")


def _cut(text: str, ends: re.Pattern[str]) -> list[str]:
    """Never cut inside a spoiler or code, nor a sentence out of its italics or quotation marks."""
    enclosed = [range(found.start(), found.end()) for found in ENCLOSED.finditer(text)]
    cut, start = [], 0
    for end in ends.finditer(text):
        piece = text[start : end.end()]
        is_open = piece.count("*") % 2 or sum(map(piece.count, '"“”«»')) % 2
        if not any(end.start() in span for span in enclosed) and ("\n" in end[0] or not is_open):
            cut.append(piece)
            start = end.end()
    return [*cut, text[start:]] if text[start:] else cut
