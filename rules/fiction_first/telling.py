"""How the recap tells a contest: what came true, then what each side argued, then the dice."""

from rules.core import Part, Turn, Words, _, joined, listed, ngettext
from rules.fiction_first.contest import Advantage, Result, Side
from rules.fiction_first.game import FictionFirst


def tell_contest(game: FictionFirst, turn: Turn, result: Result) -> None:
    for side in result.sides:
        if allies := [game.ally_called(ally) for ally in side.allies]:
            turn.record(
                ngettext(
                    "{allies} stands with {who}.",
                    "{allies} stand with {who}.",
                    len(allies),
                    allies=listed(allies),
                    who=game.called(side),
                )
            )
    turn.record(_outcome(game, result), style="outcome")
    for side in result.sides:
        if case := [_argued(game, side, advantage) for advantage in side.standing]:
            argued = _("For {who}: {advantages}", who=game.called(side), advantages=listed(case))
            turn.record(argued, style="detail")
    turn.record(joined(_dice(game, result), " "), style="detail")
    loser = result.other(result.winner)
    averted = _("Had {who} won: “{words}”", who=game.called(loser), words=_wish(loser))
    turn.record(averted, style="detail")


def _outcome(game: FictionFirst, result: Result) -> str:
    who, opponent = map(game.called, result.sides)
    words = _wish(result.winner)
    if result.winner is result.player:
        return _(
            "{who} faces {opponent}, and wins: “{words}”", who=who, opponent=opponent, words=words
        )
    if result.opposition.environment:
        return _(
            "{who} faces {opponent}, which wins: “{words}”", who=who, opponent=opponent, words=words
        )
    return _("{who} faces {opponent}, who wins: “{words}”", who=who, opponent=opponent, words=words)


def _wish(side: Side) -> Words:
    return Words.by(side.by, side.outcome)


def _argued(game: FictionFirst, side: Side, advantage: Advantage) -> Part:
    if ally := side.ally(advantage.seat):
        return _("“{words}” from {who}", words=advantage.words, who=game.ally_called(ally))
    return _("“{words}”", words=advantage.words)


def _dice(game: FictionFirst, result: Result) -> list[str]:
    ours, theirs = (
        f"{die} + {side.bonus}" if side.bonus else str(die)
        for side, die in zip(result.sides, result.dice[0], strict=True)
    )
    sentences = [_("Rolled {ours} against {theirs}.", ours=ours, theirs=theirs)]
    if result.tie_breaks:
        sentences.append(_("A tie, rerolled without advantages: {dice}.", dice=result.tie_breaks))
    stalled = (game.called(side) for side in result.sides if side.stalled)
    return [*sentences, *(_("The GM rolled for {who}.", who=who) for who in stalled)]
