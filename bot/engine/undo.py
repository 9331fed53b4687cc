"""Taking a move back."""

import json
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bot.cards import note
from bot.db.history import Step, drop_steps
from bot.db.journal import drop_entry, strike_entry
from bot.engine.move import Move
from bot.engine.store import Store
from bot.table import read_lines, read_state
from bot.text import Md, lines, md, small
from rules.core import Person, Refusal, Roster, Seat, _
from rules.core.table import UNDO_DEPTH, check_undo, keep_seats, reseat

LINES_RETOLD = 5
PEOPLE = TypeAdapter(dict[Seat, Person])


class Undo(NamedTuple):
    """A step that can be taken back, and the table's depth once it has been."""

    step: Step
    depth: int


async def choices(store: Store, move: Move[Any]) -> list[Undo]:
    """Return the last move; and if that is a hand-over, the last move of play as well."""
    table = move.table
    steps: list[Undo] = []
    for depth in range(table.depth, table.depth - UNDO_DEPTH, -1):
        if not (step := await store.history.step(table.id, depth)):
            break
        if not (steps and step.roster):
            steps.append(Undo(step, depth - 1))
        if not step.roster:
            break
    if not steps:
        raise Refusal(
            _(
                "There is nothing to undo. Undo reaches back {depth} moves, "
                "and not past an import or the erasure of a player.",
                depth=UNDO_DEPTH,
            )
        )
    refusals = [_refusal(move, undo.step) for undo in steps]
    if all(refusals) and refusals[0]:
        raise refusals[0]
    return [undo for undo, refusal in zip(steps, refusals, strict=True) if not refusal]


def _refusal(move: Move[Any], step: Step) -> Refusal | None:
    seat = move.table.roster.seat_of(step.person)
    # A move goes with its seat: once that is handed on, only the hand-over is still theirs.
    mover = seat if seat is not None and (step.roster or seat == step.seat) else -1
    try:
        check_undo(move.game, move.turn, mover, rolled=step.rolled, final=step.final)
    except Refusal as refusal:
        return refusal
    return None


def retold(move: Move[Any], step: Step) -> Md:
    told = read_lines(step.told)[:LINES_RETOLD]
    return lines(*(small(move.table.sentence(line.phrases)) for line in told))


def undo(move: Move[Any], step: Step, depth: int | None = None) -> None:
    """Take back the last step; or one under a hand-over, given the `depth` that it leaves."""
    table, turn = move.table, move.turn
    move.watch(cards := json.loads(step.cards))
    for card in cards:  # each in its own scene, wherever the move was made
        move.post_again([card], 0 if card in table.messages else step.channel)
    turn.undoable, move.even_if_full = False, True
    # Its lines leave the story unless dice fell, so that nobody rerolls unseen.
    from_story = strike_entry if step.rolled else drop_entry
    move.extra_writes += [drop_steps(table.id, step.move), from_story(table.id, step.move)]
    undoer, mover = table.name_of(turn.person), table.name_of(step.person)
    news = _("↩️ **{undoer}** took back **{mover}**'s move:", undoer=undoer, mover=mover)
    move.post(note(md(news), retold(move, step)))

    awaited = table.game.awaited_posts
    table.game = read_state(table.cog.state, step.version, step.state)
    # A post that has come since cannot be taken back, so it is not awaited again.
    table.game.awaited_posts = {c: s for c, s in table.game.awaited_posts.items() if c in awaited}
    table.depth, table.ended = table.depth - 1 if depth is None else depth, False
    if step.roster:
        reseat(table.game, table.roster, Roster.model_validate_json(step.roster), step.gm)
    else:
        keep_seats(table.game, table.roster, PEOPLE.validate_json(step.people))
