"""Other programs' JSON: Foundry's RollTable, and Datasworn."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

from rules.core import Refusal, _
from rules.oracles.reading.draft import DraftCollection, DraftRandomTable
from rules.oracles.reading.markup import without_html, without_markdown
from rules.oracles.tables import Row


class _FoundryResult(BaseModel):
    range: tuple[int, int]
    text: str | None = ""
    name: str | None = ""
    description: str | None = ""

    def row(self) -> Row:
        parts = [self.text] if self.text else [self.name, self.description]
        texts = dict.fromkeys(without_html(part) for part in parts if part)
        return Row(*self.range, ": ".join(filter(None, texts)))


class _FoundryTable(BaseModel):
    name: str = ""
    formula: str | None = ""
    results: list[_FoundryResult]

    @property
    def dice(self) -> str:
        """Foundry rolls again past the last row, so many tables name a die that is too large."""
        last = max((result.range[1] for result in self.results), default=0)
        die = re.fullmatch(r"1?d(\d{1,6})", self.formula or "")
        return f"d{last}" if die and int(die[1]) > last else self.formula or ""


class _DataswornRow(BaseModel):
    """A row with no totals is only there to be read."""

    low: int | None = Field(None, validation_alias=AliasChoices("min", AliasPath("roll", "min")))
    high: int | None = Field(None, validation_alias=AliasChoices("max", AliasPath("roll", "max")))
    text: str
    text2: str | None = ""
    text3: str | None = ""

    @property
    def entry(self) -> str:
        return " · ".join(without_markdown(t) for t in (self.text, self.text2, self.text3) if t)


class _DataswornTable(BaseModel):
    dice: str = ""
    rows: list[_DataswornRow]


class _Author(BaseModel):
    name: str


class _Package(BaseModel):
    title: str = ""
    authors: list[_Author] = []
    license: str | None = ""
    url: str = ""


def from_json(text: str) -> DraftCollection:
    try:
        root = json.loads(text, strict=False)
        tables = list(_tables(root, []))
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise Refusal(_("That JSON is broken at line {line}, column {column}.", **place)) from None
    except (RecursionError, ValueError):
        tables = []
    if not tables:
        raise Refusal(
            _(
                "That JSON is neither a Foundry RollTable nor Datasworn. "
                "Save its entries as a list or as CSV, and add that."
            )
        )
    try:
        package = _Package.model_validate(root.get("_source", root))
    except (ValidationError, AttributeError):
        return DraftCollection(tables=tables)
    authors = ", ".join(author.name for author in package.authors)
    credit = [package.title, authors, package.license, package.url] if authors else []
    return DraftCollection(package.title, " · ".join(filter(None, credit)), tables)


def _tables(node: object, path: list[str]) -> Iterator[DraftRandomTable]:
    """Find each table, however deep. `path` has the names of what it is inside."""
    if isinstance(node, dict):
        path = [*path, node["name"]] if isinstance(node.get("name"), str) else path
        if table := _table(node, [": ".join(path[-count:]) for count in (1, 2, 3)]):
            yield table
            return
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _tables(child, path)


def _table(node: dict[str, Any], names: list[str]) -> DraftRandomTable | None:
    try:
        if "results" in node:
            foundry = _FoundryTable.model_validate(node)
            rows = [result.row() for result in foundry.results]
            return DraftRandomTable(names, rows, foundry.dice)
        if "rows" in node:
            table = _DataswornTable.model_validate(node)
            rows = [
                Row(row.low, row.high, row.entry)
                for row in table.rows
                if row.low is not None and row.high is not None
            ]
            return DraftRandomTable(names, rows, table.dice) if rows else None
    except ValidationError as error:
        return DraftRandomTable(names, stray=str(error.errors()[0]["input"]))
    return None
