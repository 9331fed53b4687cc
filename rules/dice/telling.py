"""Plain rolls in a table's story. They change no game, so there is nothing in them to undo."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core import Game, Line, Part, Phrase, Turn, _, joined
from rules.dice.evaluate import Outcome, Result
from rules.dice.tree import Comparison


class Secret(NamedTuple):
    """A secret roll as read back from its private reply, which is its only record."""

    asked: str
    target: Comparison | None
    outcomes: list[Outcome]


def record_rolls(game: Game, turn: Turn, results: Sequence[Result]) -> None:
    turn.undoable = False
    who = game.who(turn.seat)
    for result in results:
        came = retold(result, turn.words)
        if label := result.roll.label:
            line = _(
                "{who} rolls {result}, for “{label}”.",
                who=who,
                result=came,
                label=turn.words(label),
            )
        else:
            line = _("{who} rolls {result}.", who=who, result=came)
        turn.record(line, style="detail")


def record_secrets(game: Game, turn: Turn, secrets: Sequence[Secret]) -> None:
    """Record secret rolls as their roller reveals them."""
    turn.undoable = False
    for secret in secrets:
        line = _(
            "{who} reveals a secret roll of {totals}, for “{label}”.",
            who=game.who(turn.seat),
            totals=_totals(turn.words, secret.outcomes, secret.target),
            label=turn.words(secret.asked),
        )
        turn.record(line, style="detail")


def withhold_rolls(game: Game, turn: Turn, results: Sequence[Result]) -> list[Line]:
    """Return the lines of a blind roll, signed by its roller, and leave them out of the story."""
    record_rolls(game, turn, results)
    withheld, turn.story = turn.story, []
    return withheld


def require_may_see_blind(turn: Turn, gm_title: str) -> None:
    turn.require(turn.gm, refusal=_("Only the {gm} can see or reveal a blind roll.", gm=gm_title))


def record_blind(game: Game, turn: Turn, withheld: Sequence[Line]) -> None:
    """Record a blind roll as the GM reveals it. It stays its roller's."""
    turn.undoable = False
    turn.record(_("{who} reveals a blind roll.", who=game.who(turn.seat)), style="aside")
    turn.story += withheld


def retold(result: Result, sign: Callable[[str], Part]) -> str:
    """Write a roll for the story. `sign` marks an outcome's words as their author's."""
    return result.with_totals(_totals(sign, result.outcomes, result.roll.target))


def _totals(
    sign: Callable[[str], Part], outcomes: Sequence[Outcome], target: Comparison | None
) -> str:
    """Write each total with its verdict and its outcome's words."""
    told = []
    for outcome in outcomes:
        words = outcome.band.words if outcome.band else ""
        signed = sign(words) if words and not isinstance(words, Phrase) else words
        verdict = outcome.verdict(target)
        told.append(joined([verdict, signed], " → ") if words else verdict)
    return joined(told, "; " if any(outcome.band for outcome in outcomes) else ", ")
