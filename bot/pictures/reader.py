"""How a job reads pictures, so that a book's hundreds never pass through the bot's memory."""

import sqlite3
from contextlib import closing
from pathlib import Path


def read_picture(database: Path, table: int, picture: int) -> bytes | None:
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        sql = "SELECT data FROM pictures WHERE table_id = ? AND id = ?"
        row = connection.execute(sql, (table, picture)).fetchone()
    return row[0] if row else None
