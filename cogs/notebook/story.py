"""The notebook's part in the book, the recap and `/story previously`."""

import asyncio

from bot.book import manuscript as book
from bot.prose import in_file
from bot.story.previously import LONGEST_OPEN
from bot.table import AnyTable
from bot.text import clip
from cogs.notebook.store import Notebooks
from cogs.notebook.words import KINDS, headline
from rules.core import notebook as rules


async def closing(notebooks: Notebooks, table: AnyTable) -> list[book.Section]:
    return await asyncio.to_thread(_sections, rules.public(await notebooks.of(table.id)))


def _sections(notebook: rules.Notebook) -> list[book.Section]:
    ordered = sorted(notebook.values(), key=lambda entry: entry.name.casefold())
    return [
        book.Section(label.many, printed)
        for kind, label in KINDS.items()
        if (printed := [_printed(entry) for entry in ordered if entry.kind == kind])
    ]


def _printed(entry: rules.Entry) -> book.Subject:
    if entry.kind == "clock":
        return book.Subject(entry.name, in_file(entry.text), (entry.filled, entry.size))
    return book.Subject(headline(entry), in_file(entry.text))


async def still_open(notebooks: Notebooks, table: AnyTable) -> list[str]:
    """List the running clocks and open questions, newest first."""
    entries = list(rules.public(await notebooks.of(table.id)).values())
    room = LONGEST_OPEN - 15  # the rest is for a clock's count
    return [headline(each, clip(each.name, room)) for each in reversed(entries) if each.is_open]
