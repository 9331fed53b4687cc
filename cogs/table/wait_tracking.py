"""Noting, with each move, whom the cards have begun or ceased to wait for."""

from typing import Any

from bot.clock import now
from bot.engine.move import Move
from cogs.table.waits import begin_waits, end_waits


async def track_waits(move: Move[Any]) -> None:
    """Write only what has changed, so that a move on something else restarts nobody's wait."""
    before = move.awaited_before()
    after = {(card, user) for card in move.table.waiting() for user in move.after(card).awaited}
    if (pressed := (move.press.card, move.press.user)) in before & after and _asks_anew(move):
        ended, begun = before - after | {pressed}, after - before | {pressed}
    else:
        ended, begun = before - after, after - before
    if ended:
        move.extra_writes.append(end_waits(move.table.id, ended))
    if begun:
        move.extra_writes.append(begin_waits(move.table.id, begun, now()))


def _asks_anew(move: Move[Any]) -> bool:
    """Tell whether the pressed card was answered, and has its next question for the same person."""
    before, after = move.before(move.press.card).card, move.after(move.press.card).card
    return bool(before and after and before.prompt != after.prompt)
