"""Plain rolls in a table's story. They change no game, so there is nothing in them to undo."""

from collections.abc import Sequence

from rules.core import Game, Line, Part, Phrase, Turn, _
from rules.dice.evaluate import Result


def record_rolls(game: Game, turn: Turn, results: Sequence[Result]) -> None:
    turn.undoable = False
    who = game.who(turn.seat)
    for result in results:
        came = _came(turn, result)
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


def record_secret(game: Game, turn: Turn, asked: str, totals: str) -> None:
    """Record a secret roll as its roller reveals it."""
    turn.undoable = False
    line = _(
        "{who} reveals a secret roll of {totals}, for “{label}”.",
        who=game.who(turn.seat),
        totals=totals,
        label=turn.words(asked),
    )
    turn.record(line, style="detail")


def withhold_rolls(game: Game, turn: Turn, results: Sequence[Result]) -> list[Line]:
    """Return the lines of a blind roll, signed by its roller, and leave them out of the story."""
    record_rolls(game, turn, results)
    withheld, turn.story = turn.story, []
    return withheld


def require_sight(turn: Turn, gm_title: str) -> None:
    turn.require(turn.gm, refusal=_("Only the {gm} can see or reveal a blind roll.", gm=gm_title))


def record_blind(game: Game, turn: Turn, withheld: Sequence[Line]) -> None:
    """Record a blind roll as the GM reveals it. It stays its roller's."""
    turn.undoable = False
    turn.record(_("{who} reveals a blind roll.", who=game.who(turn.seat)), style="aside")
    turn.story += withheld


def _came(turn: Turn, result: Result) -> Part:
    band = result.outcomes[0].band
    if not band or result.roll.repeats > 1:
        return result.summary
    words = band.words if isinstance(band.words, Phrase) else turn.words(band.words)
    return Phrase("{result} → {words}", {"result": result.summary, "words": words})
