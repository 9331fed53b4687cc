"""When each of a channel's games began, and so which of them a message was posted in."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord

from bot.cards import note
from bot.controls import Control
from bot.db.database import Database
from bot.engine.move import Move
from bot.press import Press
from bot.table import AnyTable
from bot.text import md
from rules.core import _

_GAMES = """
    SELECT id, title, began, (
        SELECT message FROM journal WHERE table_id = id AND kind = 'dice' AND message
        AND journal.channel = tables.channel ORDER BY move LIMIT 1
    ) FROM tables LEFT JOIN beginnings ON table_id = id WHERE channel = ? ORDER BY id
"""


class Played(NamedTuple):
    """A game, and the range of message ids in which it was its channel's current game."""

    table: int
    title: str
    since: int
    until: int = 0
    """Zero for the newest."""


async def note_beginning(move: Move[Any]) -> None:
    if not move.was and (asked := move.press.interaction):
        sql = "INSERT OR IGNORE INTO beginnings VALUES (?, ?)"
        move.extra_writes.append((sql, [(move.table.id, asked.id)]))


async def games_beside(database: Database, table: AnyTable) -> dict[int, Played]:
    """Return the games of a table's channel, the oldest first."""
    games = [
        Played(number, title, min(began or _time_of(number), first_move or began or 2**63))
        for number, title, began, first_move in await database.read(_GAMES, table.channel)
    ]
    ends = [*(game.since for game in games[1:]), 0]
    return {game.table: game._replace(until=end) for game, end in zip(games, ends, strict=False)}


async def earlier_game(database: Database, table: AnyTable, message: int) -> Played | None:
    """Return the game that a message was posted in, if that came before the table's."""
    games = await games_beside(database, table)
    if message >= games[table.id].since:
        return None
    return next((game for game in reversed(games.values()) if game.since <= message), None)


async def ask_which(
    press: Press, table: AnyTable, earlier: Played, answer: Control[int, bool], message: int
) -> None:
    """Ask, since what is posted between two games may be an epilogue or a prologue."""
    question = _(
        "That was posted before **{title}** began. Which story is it part of?", title=table.title
    )
    buttons = [
        answer.button(_("The earlier game: {title}", title=earlier.title), message, True),
        answer.button(_("This game: {title}", title=table.title), message, False),
    ]
    await press.whisper(note(md(question), buttons=buttons))


def _time_of(table: int) -> int:
    """Tables are numbered by the clock, in microseconds."""
    return max(discord.utils.time_snowflake(datetime.fromtimestamp(table / 1e6, UTC)), 0)
