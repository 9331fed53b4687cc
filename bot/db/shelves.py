"""The SQL for shelves: the parts of a state that are stored once, and referred to by hash."""

from bot.db.database import Database, Statement
from rules.core.shelf import REFERENCE, Shelf


async def read_shelf(database: Database, table: int, state: str) -> Shelf:
    if not REFERENCE.search(state):
        return Shelf()
    sql = "SELECT key, list FROM shelves WHERE table_id = ? AND instr(?, key)"
    return Shelf(dict(await database.read(sql, table, state)))


def add_to_shelf(table: int, shelf: Shelf, stored: Shelf) -> Statement:
    rows = [(table, key, shelf.texts[key]) for key in shelf.texts.keys() - stored.texts.keys()]
    return "INSERT OR IGNORE INTO shelves VALUES (?, ?, ?)", rows


def drop_unused(table: int) -> Statement:
    """Drop what neither the table's state nor its undo history refers to."""
    sql = """
        DELETE FROM shelves WHERE table_id = ?1
        AND NOT EXISTS (SELECT 1 FROM tables WHERE id = ?1 AND instr(state, key))
        AND NOT EXISTS (SELECT 1 FROM history WHERE table_id = ?1 AND instr(state, key))
    """
    return sql, [(table,)]
