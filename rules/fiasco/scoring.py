"""Rolling the dice that you hold, as everyone does for the Tilt and for the Aftermath."""

from rules.core import Part, Refusal, Seat, Turn, _, joined
from rules.fiasco import telling
from rules.fiasco.dice import RolledHand, Score, score_name
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Scoring, Throw


def yet_to_roll(game: Fiasco, scoring: Scoring) -> list[Seat]:
    return [c.seat for c in game.circle if c.hand and c.seat not in scoring.throws]


def score(scoring: Scoring, seat: Seat) -> Score:
    """A player with no dice scores zero."""
    return scoring.throws[seat].dice.score if seat in scoring.throws else 0


def throw(game: Fiasco, turn: Turn, scoring: Scoring, seat: Seat, heading: str) -> None:
    game.move_for(turn, seat)
    who, hand = game.who(seat), game.character(seat).hand
    if not hand:
        raise Refusal(_("{who} holds no dice, and scores zero without rolling.", who=who))
    if seat in scoring.throws:
        earlier = score_name(score(scoring, seat))
        raise Refusal(_("{who} has rolled, and scored {score}.", who=who, score=earlier))
    if not scoring.throws:
        turn.record(heading, style="heading")
        game.notes = None
    scoring.throws[seat] = Throw(
        dice=hand.roll(turn), by=turn.seat, by_person=turn.person, person=turn.roster.person(seat)
    )


def scored(roll: RolledHand) -> str:
    return joined([score_name(roll.score), " (", roll.describe(), ")"], "")


def thrown(scoring: Scoring, seat: Seat) -> Throw:
    """A player with no dice has thrown none."""
    return scoring.throws.get(seat, Throw(dice=RolledHand(), by=seat))


def stood_in(game: Fiasco, scoring: Scoring, seat: Seat) -> list[Part]:
    dice = thrown(scoring, seat)
    return [] if dice.by == seat else telling.stood_in(game, dice.by, dice.by_person)


def result(game: Fiasco, scoring: Scoring, seat: Seat) -> list[Part]:
    """Give the score alone, with no words before it."""
    return [scored(thrown(scoring, seat).dice), ".", *stood_in(game, scoring, seat)]


def report(game: Fiasco, scoring: Scoring, seat: Seat) -> list[Part]:
    dice = thrown(scoring, seat)
    who, total = game.credit(seat, dice.person), scored(dice.dice)
    return [_("{who} scores {score}.", who=who, score=total), *stood_in(game, scoring, seat)]
