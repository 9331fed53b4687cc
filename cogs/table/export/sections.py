"""The data that features add to an export, and take back on import.

To add some, list its SQL table in `SECTIONS`. The table needs a `table_id` column and a rowid.
"""

from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple

from bot.db.database import Database, Statement
from bot.pictures.in_jobs import MOST_BYTES, PictureRow
from bot.story.options import StoryOptions
from rules.core import Model

ROWS_A_PAGE = 20


class ExportSection(NamedTuple):
    """A feature's SQL table, whose rows travel with the game that they belong to."""

    name: str
    """Of the SQL table, and of its key in the export."""
    row: type[Model]
    """Has a field for each column but `table_id`. Its validators are all that checks an import.

    A `bytes` field is exported as a file of its own. A field named `move` follows that entry of
    the story, which an export renumbers; 0 means no entry. Give a newer field a default.
    """
    most_bytes: int
    """An import with more is refused."""
    suffix: str = ""
    """Of its files, such as ".jpg"."""

    @property
    def file_fields(self) -> list[str]:
        return [name for name, field in self.row.model_fields.items() if field.annotation is bytes]

    async def pages(self, database: Database, table: int) -> AsyncIterator[list[dict[str, Any]]]:
        sql = f"""
            SELECT rowid, {self._columns} FROM {self.name}
            WHERE table_id = ? AND rowid > ? ORDER BY rowid LIMIT {ROWS_A_PAGE}
        """  # noqa: S608
        after = 0
        while rows := await database.read(sql, table, after):
            yield [dict(zip(self.row.model_fields, row[1:], strict=True)) for row in rows]
            after = rows[-1][0]

    def insert(self, table: int, rows: Iterable[Iterable[object]]) -> Statement:
        values = ", ?" * len(self.row.model_fields)
        sql = f"INSERT OR REPLACE INTO {self.name} (table_id, {self._columns}) VALUES (?{values})"  # noqa: S608
        return sql, [(table, *row) for row in rows]

    @property
    def _columns(self) -> str:
        return ", ".join(f'"{name}"' for name in self.row.model_fields)


SECTIONS: list[ExportSection] = [
    ExportSection("story_options", StoryOptions, 2**14),
    # With room to spare, since pictures that arrive together can overshoot their limit.
    ExportSection("pictures", PictureRow, 2 * MOST_BYTES, ".jpg"),
]
