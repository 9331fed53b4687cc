"""Rolling an attempt: its outcome, what that changes, and its lines in the story."""

from collections.abc import Sequence

from rules import dice
from rules.core import Id, Name, Part, Phrase, Refusal, Seat, Turn, Words, _, joined
from rules.custom import attempts, calling
from rules.custom.attempts import Plan
from rules.custom.effects import Effects, moved_line
from rules.custom.pieces import MOST_FACES, Attempt, Result
from rules.custom.state import Custom

SUCCESS, FAILURE = _("Success"), _("Failure")


def open_roll(game: Custom, turn: Turn, seat: Seat, typed: str) -> None:
    """Put a roll on a card; or, if it is one's own and there is nothing to choose, roll it."""
    attempt = attempts.read_attempt(game, turn, seat, typed)
    if plan := _needs_no_card(game, turn, attempt):
        _settle(game, turn, turn.new_id(), attempt, plan)
    else:
        attempts.put_on_card(game, turn, attempt)


def roll_if_ready(game: Custom, turn: Turn, card: Id) -> None:
    """Spare the roller a press, once they have picked plain dice."""
    if _needs_no_card(game, turn, game.rolls.open[card]):
        roll(game, turn, card)


def _needs_no_card(game: Custom, turn: Turn, attempt: Attempt) -> Plan | None:
    plan = attempts.plan(game, attempt) if attempt.dice and attempt.seat == turn.seat else None
    return plan if plan and all(len(group) == 1 for group in plan.choices) else None


def roll(game: Custom, turn: Turn, card: Id) -> None:
    attempt = attempts.own_attempt(game, turn, card)
    if not (plan := attempts.plan(game, attempt)):
        raise Refusal(_("Pick the dice first, on the roll's card."))
    _settle(game, turn, card, attempt, plan)


def _settle(game: Custom, turn: Turn, card: Id, attempt: Attempt, plan: Plan) -> None:
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(turn.die(sides))
        return faces[-1]

    rolled, seat = dice.roll_all(plan.parsed, die), attempt.seat
    factors = factors_of(game, attempt, plan)
    effects, words = Effects(game, turn, seat), _verdict(rolled)
    if plan.roll:
        words = effects.apply(words)
    result = Result(
        seat=seat,
        roller=Name.of(turn.roster.person(seat), game.who(seat).character),
        by=attempt.by,
        saved_by=game.saver_of(attempt.roll),
        what=attempt.what,
        roll=attempt.roll,
        dice=plan.dice,
        changes=plan.changes,
        faces=faces if len(faces) <= MOST_FACES else [],
        summary=joined([each.summary for each in rolled], "; "),
        factors=factors,
        pledges=attempt.pledges,
        words=words,
        moved=effects.moved,
        limits=effects.limits,
    )
    game.rolls.settle(card, result)
    if game.round and game.round.holder == seat:  # so that the roll follows the card that it is for
        game.round.record_card(turn)
    _record(turn, result, rolled, typed=not plan.roll)


def factors_of(game: Custom, attempt: Attempt, plan: Plan) -> list[str]:
    """Name the stats and extras that count, each with its value."""
    stats = [f"{stat.name} {game.number(attempt.seat, stat)}" for stat in plan.stats]
    extras = plan.roll.extras.items() if plan.roll else ()
    claimed = [f"{extra} {change}" for extra, change in extras if extra in attempt.extras]
    return [*dict.fromkeys(stats), *claimed]


def _verdict(rolled: Sequence[dice.Result]) -> str:
    """Return the words for how a lone roll went, if it has any."""
    if len(rolled) > 1 or rolled[0].roll.repeats > 1:
        return ""
    [outcome], target = rolled[0].outcomes, rolled[0].roll.target
    if outcome.band:
        return outcome.band.words
    return "" if not target else SUCCESS if target.holds(outcome.total) else FAILURE


def _record(turn: Turn, result: Result, rolled: Sequence[dice.Result], *, typed: bool) -> None:
    """Tell a result. The words of a roll that was `typed` are its author's, and not the game's."""
    author = result.by if result.saved_by is None else result.saved_by

    def own(text: str) -> Part:
        return Words.by(author, text) if typed and not isinstance(text, Phrase) else text

    label = "; ".join(each.roll.label for each in rolled if each.roll.label)
    who, what = result.roller.model_copy(), result.what or label
    # Several totals have no one outcome to end the line with, so each keeps its own.
    totals = result.summary if result.words else joined([dice.retold(r, own) for r in rolled], "; ")
    name = own(result.roll) if result.roll else totals
    deed = _("{who} rolls {result}.", who=who, result=name)
    if what:
        quoted = Words.by(result.by if result.what else author, what)
        deed = _("{who} rolls {result}, for “{label}”.", who=who, result=name, label=quoted)
    told = [deed, *([" ", own(result.words)] if result.words else [])]
    if result.roll or what or result.words:
        turn.record(*told, style="dice" if typed else "outcome")
    else:
        turn.record(*told, style="detail")
    for pledge in result.pledges:
        turn.record(attempts.meddling(pledge), style="detail")
    if result.roll:
        sums = [totals, *result.factors, *map(moved_line, result.moved)]
        turn.record(joined(sums, " · "), style="detail")
    for limit in result.limits:
        turn.record(limit)


def replayed(result: Result) -> list[dice.Result]:
    """Roll a result again from its stored faces, to show its dice. Empty if they were not kept."""
    faces = iter(result.faces)

    def die(sides: int) -> int:
        if not 1 <= (face := next(faces, 0)) <= sides:
            raise Refusal
        return face

    try:
        return dice.roll_all(calling.parsed(result.dice, result.changes), die)
    except Refusal:
        return []
