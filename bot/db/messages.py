"""The SQL for the outbox: which message shows each card, and what has yet to be shown."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from bot.db.database import Database, Statement


class CardMessage(NamedTuple):
    """The message that shows a card. It is known only after the move, and undo leaves it."""

    message: int
    reactions: Literal["", "added", "refused"] = ""
    channel: int = 0
    """Zero for the table's own."""
    first: int = 0
    """No older message ever showed this card. One that seems to is from before a restore."""


async def read_messages(database: Database, table: int) -> dict[int, CardMessage]:
    rows = await database.read("SELECT * FROM card_messages WHERE table_id = ?", table)
    return {card: CardMessage(*message) for _table, card, *message in rows}


def write_messages(table: int, messages: Mapping[int, CardMessage]) -> Statement:
    rows = [(table, card, *message) for card, message in messages.items()]
    return "INSERT OR REPLACE INTO card_messages VALUES (?, ?, ?, ?, ?, ?)", rows


def drop_messages(table: int, cards: Iterable[int]) -> Statement:
    rows = [(table, card) for card in cards]
    return "DELETE FROM card_messages WHERE table_id = ? AND card = ?", rows


async def read_pending(database: Database) -> list[tuple[int, int, str]]:
    """Return each table that has updates pending, with its channel and the updates."""
    sql = "SELECT id, channel, updates FROM pending JOIN tables ON id = table_id"
    return await database.read(sql)


def write_pending(table: int, updates: str) -> Statement:
    if not updates:
        return "DELETE FROM pending WHERE table_id = ?", [(table,)]
    sql = "INSERT INTO pending VALUES (?, ?) ON CONFLICT DO UPDATE SET updates = excluded.updates"
    return sql, [(table, updates)]
