"""Checking the braces in tables' entries: `{2d6}` rolls, and `{Another table}` draws."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from rules.core import Refusal, _, fold, joined
from rules.dice import Roll, parse
from rules.oracles.tables import Tables

BRACES = re.compile(r"\{([^{}]{1,100})\}")
DEEPEST = 10
MOST_BRACES = 200
"""How many rolls and draws one entry may lead to, with those of the tables that it draws from."""


class Fault(NamedTuple):
    """Why a table cannot be used."""

    table: str
    message: str


def roll_in(braced: str) -> Roll | None:
    """Return the roll between a pair of braces, if that is all there is."""
    try:
        parsed = parse(braced)
    except Refusal:
        return None
    return parsed if parsed and not parsed.label and parsed.sight == "public" else None


def unknown_braces(text: str, tables: Tables) -> list[str]:
    """List what is in those braces that hold neither a table's name nor dice."""
    return [b for b in BRACES.findall(text) if fold(b) not in tables and not roll_in(b)]


def faults(tables: Tables) -> Iterator[Fault]:
    """Find a loop, or else the tables that nest too deeply or draw too much."""
    braces = {
        key: [list(map(fold, BRACES.findall(text))) for text in table.entries if "{" in text]
        for key, table in tables.items()
    }
    uses = {key: {b for row in rows for b in row if b in tables} for key, rows in braces.items()}
    try:
        order = list(TopologicalSorter({key: sorted(uses[key]) for key in uses}).static_order())
    except CycleError as cycle:
        names = [tables[key].name for key in reversed(cycle.args[1])]
        loop = joined(names if len(names) <= DEEPEST else [*names[:DEEPEST], "…"], " → ")
        yield Fault(names[0], _("These tables draw from each other for ever: {loop}.", loop=loop))
        return
    depth: dict[str, int] = {}
    cost: dict[str, int] = {}
    for key in order:
        name = tables[key].name
        depth[key] = max((1 + depth[used] for used in uses[key]), default=0)
        cost[key] = max((sum(1 + cost.get(b, 0) for b in row) for row in braces[key]), default=0)
        if depth[key] > DEEPEST or cost[key] > MOST_BRACES:
            yield Fault(name, too_deep(name) if depth[key] > DEEPEST else too_much(name))
            depth[key] = cost[key] = 0  # so that the tables above it are not blamed as well


def too_deep(table: str) -> str:
    return _(
        "“{table}” draws from tables within tables more than {most} deep.",
        table=table,
        most=DEEPEST,
    )


def too_much(table: str) -> str:
    return _(
        "One entry of “{table}” can lead to more than {most} rolls and draws.",
        table=table,
        most=MOST_BRACES,
    )
