"""The SQL for what each table has yet to show in Discord."""

from bot.db.database import Database, Write

_KEEP = """
    INSERT INTO owed SELECT id, ? FROM tables WHERE id = ?
    ON CONFLICT (table_id) DO UPDATE SET updates = excluded.updates
"""


def write_owed(table: int, updates: str) -> Write:
    """Replace what a table owes. Nothing is kept for one that has been deleted."""
    if updates:
        return [(_KEEP, [(updates, table)])]
    return [("DELETE FROM owed WHERE table_id = ?", [(table,)])]


async def read_owed(database: Database) -> list[tuple[int, int, str]]:
    """Return each table that owes anything, with its channel and its updates."""
    return await database.read("SELECT id, channel, updates FROM owed JOIN tables ON id = table_id")
