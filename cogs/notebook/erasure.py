"""Erasing people's words from a table's notebook."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.engine.move import Move
from cogs.notebook.store import Notebooks, drop_notes, write_notes
from rules.core import Person
from rules.core import notebook as rules


async def erase(notebooks: Notebooks, move: Move[Any], people: Sequence[Person]) -> None:
    table = move.table.id
    notebook = await notebooks.of(table)
    left = await asyncio.to_thread(
        lambda: {number: rules.forget(entry, people) for number, entry in notebook.items()}
    )
    reworded = {n: entry for n, entry in left.items() if entry and entry is not notebook[n]}
    gone = [number for number, entry in left.items() if not entry]
    move.extra_writes += [write_notes(table, reworded), drop_notes(table, *gone)]
