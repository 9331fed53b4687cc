"""What a move writes to the database: the table, a step to undo, and its lines of the story."""

import json
from collections.abc import Sequence
from typing import Any

import discord

from bot.db.database import Write
from bot.db.history import Step, push_step
from bot.db.journal import JournalRow, write_entries
from bot.db.states import shelve
from bot.db.tables import TableRow, index_players
from bot.engine.move import Move
from bot.table import dump_lines
from rules.core import Line, _


def changes(move: Move[Any], shown: Sequence[int]) -> tuple[TableRow, Write] | None:
    """Return the table's new row and all that is saved with it; None if there is nothing.

    `shown` is the cards that the move posts or edits, which undoing it will post again.
    """
    table, turn, was = move.table, move.turn, move.was
    entry = entry_for(move, table.moves + 1, turn.story) if turn.story else None
    table.last_id = turn.last_id
    table.moves += 1
    table.drop_old_places()
    saved = table.saved(state := table.state())
    played = state != move.state or bool(turn.story) or turn.ends
    if not (played or turn.said or move.extra_writes or (was and was.language != saved.language)):
        return None
    # A state that would not parse again must never be saved.
    state.checked = state.shelf.parse(type(table.game), state)
    state.drawn = {card: move.after(card).card for card in table.waiting()}

    write = list(move.extra_writes)
    if was and played and turn.undoable:
        saved = saved._replace(depth=saved.depth + 1)
        step = Step(
            move=saved.moves,
            seat=turn.seat,
            rolled=turn.rolled,
            final=turn.final,
            told=dump_lines(_told(move)),
            cards=json.dumps(shown),
            roster=was.roster if table.roster.people != move.people else "",
            version=was.version,
            state=was.state,
            person=turn.person,
            people=json.dumps(move.people),
            gm=turn.gm,
            channel=move.press.channel,
            at=saved.moved_at,
        )
        write.append(push_step(table.id, saved.depth, step))
    if entry:
        write.append(write_entries(table.id, [entry]))
    if was is None or saved.roster != was.roster:
        users = {player.id for player in table.roster.players if player}
        write += index_players(table.id, users)
    lists, stored = state.shelf.texts, table.shelf.texts
    # An erasure may leave a list that only the history referred to.
    if lists.keys() != stored.keys() or move.erasing:
        write += shelve(table.id, {key: lists[key] for key in lists.keys() - stored.keys()})
    return saved, write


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
        place=getattr(asked and asked.channel, "name", "") if away else "",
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
