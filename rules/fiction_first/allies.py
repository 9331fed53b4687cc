"""Joining someone else's contest. Allies argue for a side, and share its one die and outcome."""

from collections.abc import Sequence

from rules.core import Id, Refusal, Turn, _
from rules.fiction_first import claims
from rules.fiction_first.contest import MOST_ALLIES, Ally, Contest
from rules.fiction_first.game import FictionFirst


def joinable(game: FictionFirst, turn: Turn, number: Id) -> Contest:
    contest = game.contests.still_open(number)
    if contest.side_of(turn.seat):
        raise Refusal(_("You lead a side of this contest already. Press [[Advantages]]."))
    if turn.by_gm and turn.seat not in game.characters:
        raise Refusal(_("You have no character of your own. Your side is [[Opposition]]."))
    claims.require_not_dying(game, turn.seat)
    return contest


def join(
    game: FictionFirst,
    turn: Turn,
    number: Id,
    typed: str = "",
    picked: Sequence[str] = (),
    *,
    against: bool = False,
) -> None:
    """Stand with the contest's player, or `against` them, with advantages of one's own."""
    contest, seat = joinable(game, turn, number), turn.seat
    side = contest.opposition if against else contest.player
    if side.seat is None and not side.outcome:
        raise Refusal(_("The GM has not said what opposes yet, so there is no such side to join."))
    before = [claims.case(each) for each in contest.sides]
    argued = claims.written(turn, contest.joined_by(seat) or side, typed)
    advantages = [*claims.ticked(game, turn, picked), *argued]
    if not side.ally(seat):
        if len(side.allies) == MOST_ALLIES:
            raise Refusal(_("A side has room for {most} allies.", most=MOST_ALLIES))
        contest.withdraw(seat)
        side.allies.append(Ally(seat=seat))
        game.enter(seat)
    for advantage in advantages:
        advantage.seat = seat
    claims.claim(contest, side, advantages, seat)
    _ask_again(turn, contest, before)
    turn.describe(_("{who} joined {side}.", who=game.who(seat), side=game.called(side)))


def leave(game: FictionFirst, turn: Turn, number: Id) -> None:
    contest = game.contests.still_open(number)
    if not contest.joined_by(turn.seat):
        raise Refusal(_("You are not in this contest."))
    before = [claims.case(each) for each in contest.sides]
    turn.describe(_("{who} left the contest.", who=game.who(turn.seat)))
    contest.withdraw(turn.seat)
    _ask_again(turn, contest, before)
    game.drop_onlookers()


def _ask_again(turn: Turn, contest: Contest, before: Sequence[object]) -> None:
    for side, case in zip(contest.sides, before, strict=True):
        if claims.case(side) != case:
            claims.ask_again(turn, contest, side)
