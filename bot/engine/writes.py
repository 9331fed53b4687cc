"""What a move writes to the database: the table, a step to undo, and its lines of the story."""

from collections.abc import Sequence
from typing import Any

import discord
from pydantic_core import to_json

from bot.cards import TABLE_CARD
from bot.db.database import Write
from bot.db.history import Step, push_step
from bot.db.journal import JournalRow, write_entries
from bot.db.shelves import add_to_shelf, drop_unused
from bot.db.tables import TableRow, index_players, write_table
from bot.engine.move import Move
from bot.messages.channels import name_of
from bot.table import dump_lines
from rules.core import Line, _
from rules.core.shelf import Shelf

MOVES_BETWEEN_CLEANING = 100


def changes(move: Move[Any], shown: Sequence[int]) -> tuple[TableRow, Write] | None:
    """Return the table's new row and the write that saves the move; None if there is nothing.

    `shown` is the cards that the move posts or edits, which undoing it will post again.
    """
    table, turn, was = move.table, move.turn, move.was
    entry = entry_for(move, table.moves + 1, turn.story) if turn.story else None
    table.last_id = turn.last_id
    table.moves += 1
    row = table.row()
    played = row.state != move.state or bool(turn.story) or turn.ends
    if not (played or turn.said or move.extra_writes or (was and was.language != row.language)):
        return None

    write = list(move.extra_writes)
    if was and played and turn.undoable:
        table.depth += 1
        row = row._replace(depth=table.depth)
        write.append(push_step(table.id, table.depth, _step(move, was, row, entry, shown)))
    if entry:
        write.append(write_entries(table.id, [entry]))
    if not was or row.roster != was.roster:
        write += index_players(table.id, {player.id for player in table.roster.players if player})
    write.append(add_to_shelf(table.id, row.shelf, was.shelf if was else Shelf()))
    if move.erasing or table.moves % MOVES_BETWEEN_CLEANING == 0:
        write.append(drop_unused(table.id))
    drawn = {card: move.after(card).card for card in table.waiting()}
    if TABLE_CARD in table.drawn:
        drawn[TABLE_CARD] = table.drawn[TABLE_CARD]
    table.shelf, table.drawn = row.shelf, drawn
    return row, [write_table(row, was), *write]


def _step(
    move: Move[Any], was: TableRow, row: TableRow, entry: JournalRow | None, shown: Sequence[int]
) -> Step:
    turn, told = move.turn, _told(move)
    return Step(
        move=row.moves,
        seat=turn.seat,
        rolled=turn.rolled,
        final=turn.final,
        told=entry.lines if entry and told == turn.story else dump_lines(told),
        cards=to_json(shown).decode(),
        roster=was.roster if turn.roster.people != move.people else "",
        version=was.version,
        state=was.state,
        person=turn.person,
        people=to_json(move.people).decode(),
        gm=turn.gm,
        channel=move.press.channel,
        at=row.moved_at,
    )


def entry_for(move: Move[Any], number: int, lines: list[Line]) -> JournalRow:
    """Sign and date what a move adds to the story."""
    table, turn, press = move.table, move.turn, move.press
    now, asked = discord.utils.utcnow(), press.interaction
    opened = turn.last_id if turn.last_id > table.last_id else 0
    # A game whose turns stay at home tells them there, wherever they were asked for.
    away = press.channel != table.channel and not (turn.story and table.cog.cards_stay_home)
    return JournalRow(
        number,
        undone=False,
        lines=dump_lines(lines),
        author=turn.person if press.user else None,
        at=int(now.timestamp() * 1000),
        channel=press.channel if away else table.channel,
        card=press.card or opened,
        place=name_of(asked and asked.channel) if away else "",
        message=asked.id if asked else discord.utils.time_snowflake(now),
    )


def _told(move: Move[Any]) -> list[Line]:
    """Describe the move, for undo to quote."""
    if move.turn.deed:
        return [move.turn.deed]
    if story := [line for line in move.turn.story if line.style != "heading"]:
        return story
    card = move.before(move.press.card).card
    deed = _("A change to: {card}", card=card.title) if card else _("A change at the table.")
    return move.turn.said or [Line(parts=[deed])]
