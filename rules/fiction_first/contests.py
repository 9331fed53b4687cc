"""The moves of a contest, from calling it to the dice."""

from collections.abc import Sequence

from rules.core import Id, Refusal, Seat, Turn, Words, _, fold, option_key, tidy
from rules.fiction_first import claims
from rules.fiction_first.arguments import read_advantages
from rules.fiction_first.character import LONGEST_NAME
from rules.fiction_first.contest import LONGEST_OUTCOME, Advantage, Contest, Result, Side
from rules.fiction_first.game import FictionFirst
from rules.fiction_first.telling import tell_contest

WHO_OR_WHAT = _("Who or what is it?")
IF_IT_WINS = _("What happens if it wins?")
_OUTCOME = _("The outcome")


def call(game: FictionFirst, turn: Turn, outcome: str = "", player: Seat | None = None) -> Id:
    """Open a contest for what a player wants. The GM may call for one from anybody."""
    seat = turn.seat if player is None else player
    turn.require(seat, turn.gm, refusal=_("Only the GM can call for a contest from someone else."))
    _enter(game, turn, seat)
    ours = Side(seat=seat, by=turn.person, outcome=tidy(outcome, _OUTCOME, LONGEST_OUTCOME))
    number = turn.new_id()
    game.contests.add(number, Contest(player=ours, opposition=Side(by=turn.roster.person(turn.gm))))
    turn.describe(_("A contest was opened for {who}.", who=game.who(seat)))
    return number


def own_side(game: FictionFirst, turn: Turn, number: Id) -> Side:
    """Return the side of the mover's character."""
    contest = game.contests.still_open(number)
    if side := contest.side_of(turn.seat):
        return side
    who = game.called(contest.player)
    if turn.by_gm:
        raise Refusal(_("Those advantages are for {who}. Yours is [[Opposition]].", who=who))
    raise Refusal(_("Those advantages are for {who}. Press [[Join]] to add your own.", who=who))


def opposition(game: FictionFirst, turn: Turn, number: Id) -> Side:
    """Return the side that the GM states."""
    contest = game.contests.still_open(number)
    turn.require(turn.gm, refusal=_("Only the GM states the opposition, even if it is a player."))
    return contest.opposition


def argue(
    game: FictionFirst,
    turn: Turn,
    number: Id,
    outcome: str,
    typed: str = "",
    picked: Sequence[str] = (),
    *,
    instinct: bool = False,
) -> None:
    """State a character's whole side afresh: to add, reword and withdraw are the same act."""
    side = own_side(game, turn, number)
    contest = game.contests.open[number]
    before = claims.case(side)
    facts = claims.ticked(game, turn, picked)
    _want(turn, side, tidy(outcome, _OUTCOME, LONGEST_OUTCOME, required=True))
    argued = claims.written(turn, side, typed)
    claims.claim(contest, side, [*facts, *argued, *_instinct(turn, claimed=instinct)])
    if claims.case(side) != before:
        claims.ask_again(turn, contest, side)
    turn.describe(_("{who} argued their advantages.", who=game.called(side)))


def oppose(
    game: FictionFirst,
    turn: Turn,
    number: Id,
    name: str,
    outcome: str,
    typed: str = "",
    *,
    environment: bool = False,
    instinct: bool = False,
    ticked: Sequence[Advantage] = (),
) -> None:
    """State a creature or the environment as the opposition. This clears nobody's readiness."""
    side = opposition(game, turn, number)
    if not environment and any(each.source == "sheet" for each in ticked):
        raise Refusal(claims.OWN_STRENGTHS)
    _hand_over(game, side, None)
    name = tidy(name, _("“{words}”", words=WHO_OR_WHAT), LONGEST_NAME, required=True)
    namers = (side.namer, side.conamers) if name == side.name else (turn.person, ())
    outcome = tidy(outcome, _("“{words}”", words=IF_IT_WINS), LONGEST_OUTCOME, required=True)
    _want(turn, side, outcome)
    side.name, side.environment = name, environment
    side.named_by, side.conamers = namers
    argued = claims.written(turn, side, typed)
    for each in ticked:
        if not any(map(each.repeats, argued)):
            argued.append(each)
    claims.claim(game.contests.open[number], side, [*argued, *_instinct(turn, claimed=instinct)])
    _describe_opposition(game, turn, number)


def rivals(game: FictionFirst, turn: Turn, number: Id) -> list[Seat]:
    """Return the players who could be the opposition, those with a character first."""
    player, cast = game.contests.still_open(number).player.seat, game.cast()
    seated = [seat for seat, each in enumerate(turn.roster.players) if each and not each.moved]
    newcomers = [seat for seat in seated if seat != turn.gm and seat not in cast]
    return [seat for seat in [*game.characters, *newcomers] if seat != player]


def rival_called(game: FictionFirst, turn: Turn, number: Id, name: str) -> Seat:
    """Find a rival by the name that they play under, at a table too large for one menu."""
    seats = rivals(game, turn, number)
    found = [seat for seat in seats if fold(turn.roster.name(game.who(seat))) == fold(name)]
    if len(found) != 1:
        raise Refusal(_("Type the name of one other player's character. /table show lists them."))
    return found[0]


def oppose_with(
    game: FictionFirst,
    turn: Turn,
    number: Id,
    rival: Seat,
    outcome: str = "",
    typed: str = "",
    *,
    instinct: bool = False,
) -> None:
    """Make another player's character the opposition. That player then argues the side."""
    side, who = opposition(game, turn, number), game.who(rival)
    if rival not in rivals(game, turn, number):
        raise Refusal(_("{who} can't be the opposition here. Pick someone else.", who=who))
    claims.require_not_dying(game, rival)
    # What is left in the form from the GM's own opposition goes with that opposition.
    left = side.as_the_gm_wrote_it()
    if read_advantages(typed) not in ([], read_advantages(left.typed)) or instinct > left.instinct:
        raise Refusal(_("{who} argues their own advantages, so leave those empty.", who=who))
    outcome = tidy(outcome, _("“{words}”", words=IF_IT_WINS), LONGEST_OUTCOME)
    is_new = outcome not in ("", left.outcome)
    game.contests.open[number].withdraw(rival)
    _hand_over(game, side, rival)
    _enter(game, turn, rival)
    turn.passes = True
    if is_new:
        _want(turn, side, outcome)
    _describe_opposition(game, turn, number)


def strikable(game: FictionFirst, turn: Turn, number: Id) -> dict[str, tuple[Side, Advantage]]:
    """Return each advantage that stands, with its side, by the key that `strike` takes."""
    contest = game.contests.still_open(number)
    turn.require(turn.gm, refusal=_("Only the GM strikes an advantage. Say why you dispute it."))
    if not any(side.standing for side in contest.sides):
        raise Refusal(_("No advantage is left to strike."))
    standing = {}
    for place, side in enumerate(contest.sides):
        keys = [advantage.key for advantage in side.advantages]
        for advantage in side.standing:
            which = option_key(advantage.text) if keys.count(advantage.key) > 1 else ""
            standing[f"{place}{advantage.key}{which}"] = side, advantage
    return standing


def strike(game: FictionFirst, turn: Turn, number: Id, keys: Sequence[str]) -> None:
    """If the table has to debate an advantage, it does not count, and it cannot return."""
    standing = strikable(game, turn, number)
    if not standing.keys() >= set(keys):
        raise Refusal(_("That advantage has been withdrawn, reworded or struck since you looked."))
    for key in keys:
        advantage = standing[key][1]
        advantage.struck = True
        argument = Words.by(advantage.by, advantage.argument, advantage.cowriters)
        words = advantage.words if advantage.source == "instinct" else argument
        turn.say(_("The GM strikes “{words}”.", words=words))


def roll(game: FictionFirst, turn: Turn, number: Id) -> None:
    """Ready every side that the mover runs. The dice fall once both sides are ready."""
    contest = game.contests.still_open(number)
    ours = [side for side in contest.sides if side.runner(turn.gm) == turn.seat]
    if not ours:
        if side := contest.joined_by(turn.seat):
            raise Refusal(_("{who} rolls for your side.", who=game.who(side.runner(turn.gm))))
        raise Refusal(_("Only the two sides of this contest roll in it."))
    if all(side.ready for side in ours):
        raise Refusal(_("You are ready. The dice fall when the other side presses [[Roll]] too."))
    for side in ours:
        _ready(game, side)
    if all(side.ready for side in contest.sides):
        _throw(game, turn, number)
    else:
        turn.describe(_("{who} was ready to roll.", who=game.called(ours[0])))


def roll_for_stalled(game: FictionFirst, turn: Turn, number: Id) -> None:
    """Let the GM roll now, for whichever side has not."""
    contest = game.contests.still_open(number)
    turn.require(turn.gm, refusal=_("Only the GM can roll for a side that stalls."))
    for side in contest.sides:
        side.stalled = not side.ready and side.runner(turn.gm) != turn.seat
        _ready(game, side)
    _throw(game, turn, number)


def cancel(game: FictionFirst, turn: Turn, number: Id) -> None:
    player = game.contests.still_open(number).player
    refusal = _("Only its player or the GM can cancel a contest.")
    turn.require(player.runner(turn.gm), turn.gm, refusal=refusal)
    del game.contests.open[number]
    who = game.called(player)
    turn.say(_("The contest for {who} is called off. No dice were rolled.", who=who))
    game.drop_onlookers()


def _enter(game: FictionFirst, turn: Turn, seat: Seat) -> None:
    claims.require_not_dying(game, seat)
    # A GM who rolls for a passer-by does not become a character who is owed experience.
    if seat != turn.gm:
        game.enter(seat)


def _hand_over(game: FictionFirst, side: Side, seat: Seat | None) -> None:
    """Start the opposition afresh if it changes hands. What was struck stays struck."""
    if side.seat != seat:
        side.seat, side.name, side.outcome = seat, "", ""
        side.named_by, side.conamers = None, ()
        side.environment = side.ready = False
        side.advantages, side.allies = side.struck, []
        game.drop_onlookers()


def _want(turn: Turn, side: Side, outcome: str) -> None:
    """Set a side's outcome. One that was left as it stood keeps its author."""
    if outcome != side.outcome:
        side.outcome, side.by = outcome, turn.person


def _instinct(turn: Turn, *, claimed: bool) -> list[Advantage]:
    return [Advantage.of_instinct(turn.person)] if claimed else []


def _describe_opposition(game: FictionFirst, turn: Turn, number: Id) -> None:
    who, opponent = map(game.called, game.contests.open[number].sides)
    turn.describe(_("The GM set {opponent} against {who}.", opponent=opponent, who=who))


def _ready(game: FictionFirst, side: Side) -> None:
    if side.seat is None:
        if not side.outcome:
            raise Refusal(_("Nothing opposes yet. Press [[Opposition]] to say what does."))
    else:
        claims.require_not_dying(game, side.seat)
        if not side.outcome:
            who = game.called(side)
            raise Refusal(_("{who} must first say what they want, under [[Advantages]].", who=who))
    side.ready = True


def _sign(game: FictionFirst, turn: Turn, side: Side) -> None:
    """Note who is on a side as the dice fall, for their seats may change hands later."""
    if side.seat is not None:
        claims.require_not_dying(game, side.seat)
        side.name, side.person = game.sheet(side.seat).name, turn.roster.person(side.seat)
    for ally in side.allies:
        ally.name, ally.person = game.sheet(ally.seat).name, turn.roster.person(ally.seat)
    for seat in game.characters.keys() & side.seats:
        game.join(seat)


def _throw(game: FictionFirst, turn: Turn, number: Id) -> None:
    """Roll a d6 a side and add advantages. On a tie, roll bare dice until it breaks."""
    player, against = game.contests.open[number].sides
    for side in (player, against):
        _sign(game, turn, side)
    ours, theirs = turn.roll(2)
    dice = [(ours, theirs)]
    tied = ours + player.bonus == theirs + against.bonus
    while tied:
        ours, theirs = turn.roll(2)
        dice.append((ours, theirs))
        tied = ours == theirs
    result = Result(player=player, opposition=against, dice=dice)
    game.contests.settle(number, result)
    game.remember(against)
    game.begin_evening(turn)
    tell_contest(game, turn, result)
