"""A roll, from opening it until its dice are about to fall."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Id, Name, Refusal, Seat, Turn, Words, _, fold, joined, option_key, tidy
from rules.core.sentences import aids_or_interferes, describe_switch
from rules.core.table import acts_as_gm
from rules.custom import calling
from rules.custom.braces import require_few_choices, stat_choices, with_numbers
from rules.custom.definition import LONGEST_LINE, GameRoll, Meddling, SheetField
from rules.custom.pieces import Attempt, Pledge
from rules.custom.state import Custom
from rules.dice import MOST_CHARACTERS, Roll

CHANGED = _("That is no longer part of this roll. Look at its card again.")
NOT_HIDDEN = _("A roll on a card is for all to see. To hide one, use /roll with secret.")


class Plan(NamedTuple):
    """The dice that an attempt would roll now, with the stats and changes that go into them."""

    roll: GameRoll | None
    """The game's own roll, unless this is plain notation."""
    choices: list[list[SheetField]]
    stats: list[SheetField]
    dice: str
    changes: list[str]
    parsed: Sequence[Roll]


def plan(game: Custom, attempt: Attempt) -> Plan | None:
    """Work out an attempt's dice, if they are known yet. Refuse any that cannot be rolled."""
    roll = None if attempt.dice else game.definition.rolls_by_key.get(fold(attempt.roll))
    if not (notation := roll.dice if roll else attempt.dice):
        return None
    choices = stat_choices(notation, game.fields(attempt.seat))
    require_few_choices(choices)
    stats = [
        next((stat for stat in group if stat.key == attempt.stats.get(position)), group[0])
        for position, group in enumerate(choices)
    ]
    dice = with_numbers(notation, lambda position: game.number(attempt.seat, stats[position]))
    changes = list(attempt.changes)
    if not roll:
        parsed = calling.parsed(dice, changes)
        if any(each.sight != "public" for each in parsed):
            raise Refusal(NOT_HIDDEN)
        return Plan(None, choices, stats, dice, changes, parsed)
    changes += [change for extra, change in roll.extras.items() if extra in attempt.extras]
    changes += [roll.meddling[p.kind] for p in attempt.pledges if p.kind in roll.meddling]
    return Plan(roll, choices, stats, dice, changes, [roll.parsed(dice, changes)])


def read_attempt(game: Custom, turn: Turn, seat: Seat, typed: str) -> Attempt:
    """Make an attempt from a roll's name, from notation, or from words that leave both open."""
    if seat != turn.seat and not acts_as_gm(game, turn):
        raise Refusal(_("Only the {gm} can call for a roll from someone else.", gm=game.gm_title))
    call = game.read_call(tidy(typed, _("The roll"), LONGEST_LINE))
    attempt = Attempt(seat=seat, by=turn.person, what=call.words, changes=list(call.changes))
    if call.roll:
        _choose_roll(game, attempt, call.roll)
        _pick_typed_stats(game, attempt, call.roll)
    elif calling.is_dice(call.words):
        attempt.dice, attempt.what = call.words, ""
    elif len(game.definition.rolls) == 1 and not game.saved:
        _choose_roll(game, attempt, game.definition.rolls[0])
    return attempt


def _choose_roll(game: Custom, attempt: Attempt, roll: GameRoll) -> None:
    attempt.roll = roll.name
    attempt.dice = "" if fold(roll.name) in game.definition.rolls_by_key else roll.dice


def _pick_typed_stats(game: Custom, attempt: Attempt, roll: GameRoll) -> None:
    """Take "+Wits" out of the words, as the choice of that stat."""
    words = attempt.what.split()
    for position, group in enumerate(stat_choices(roll.dice, game.fields(attempt.seat))):
        for word in words:
            if word[0] == "+" and fold(word[1:]) in (stat.key for stat in group):
                attempt.stats[position] = fold(word[1:])
                words.remove(word)
                break
    attempt.what = " ".join(words)


def put_on_card(game: Custom, turn: Turn, attempt: Attempt) -> None:
    plan(game, attempt)
    game.character(turn, attempt.seat)
    game.rolls.add(turn.new_id(), attempt)
    turn.describe(_("A roll is opened for {who}", who=game.who(attempt.seat)), ".")


def own_attempt(game: Custom, turn: Turn, card: Id) -> Attempt:
    attempt = game.rolls.still_open(card)
    if turn.seat != attempt.seat and not acts_as_gm(game, turn):
        raise Refusal(
            _("This is {who}'s roll. You can /roll your own.", who=game.who(attempt.seat))
        )
    return attempt


def _undecided(game: Custom, turn: Turn, card: Id) -> Attempt:
    attempt = own_attempt(game, turn, card)
    if attempt.dice or fold(attempt.roll) in game.definition.rolls_by_key:
        raise Refusal(_("This roll's dice have been picked already."))
    turn.describe(_("The dice are picked for {who}'s roll.", who=game.who(attempt.seat)))
    return attempt


def pick_roll(game: Custom, turn: Turn, card: Id, option: str) -> None:
    attempt = _undecided(game, turn, card)
    rolls = [roll for roll in game.named_rolls().values() if option_key(roll.name) == option]
    if not rolls:
        raise Refusal(CHANGED)
    _choose_roll(game, attempt, rolls[0])
    plan(game, attempt)


def pick_dice(game: Custom, turn: Turn, card: Id, typed: str) -> None:
    attempt = _undecided(game, turn, card)
    attempt.roll, attempt.dice = "", notation(game, typed)
    plan(game, attempt)


def notation(game: Custom, typed: str) -> str:
    typed = tidy(game.with_braces(typed), _("The roll"), MOST_CHARACTERS, required=True)
    if not calling.is_dice(typed):
        raise Refusal(_("Start with the dice, as in 2d6+1."))
    return typed


def pick_stat(game: Custom, turn: Turn, card: Id, position: int, option: str) -> None:
    attempt = own_attempt(game, turn, card)
    now = plan(game, attempt)
    group = dict(enumerate(now.choices)).get(position, []) if now else []
    stats = [stat for stat in group if option_key(stat.name) == option]
    if not (now and stats):
        raise Refusal(CHANGED)
    was = stats[0] == now.stats[position]
    describe_switch(turn, stats[0].name, game.who(attempt.seat), was=was, on=True)
    attempt.stats[position] = stats[0].key
    plan(game, attempt)


def set_extra(game: Custom, turn: Turn, card: Id, option: str, *, on: bool) -> None:
    attempt = own_attempt(game, turn, card)
    roll = _game_roll(game, attempt)
    if not (extras := [extra for extra in roll.extras if option_key(extra) == option]):
        raise Refusal(CHANGED)
    describe_switch(turn, extras[0], game.who(attempt.seat), was=extras[0] in attempt.extras, on=on)
    attempt.extras = [e for e in roll.extras if (on if e == extras[0] else e in attempt.extras)]
    plan(game, attempt)


def _game_roll(game: Custom, attempt: Attempt) -> GameRoll:
    if attempt.dice or not (roll := game.definition.rolls_by_key.get(fold(attempt.roll))):
        raise Refusal(CHANGED)
    return roll


def pledge(game: Custom, turn: Turn, card: Id, kind: Meddling, how: str) -> None:
    """Aid someone else's roll, or interfere with it. A roll takes one of each."""
    attempt = game.rolls.still_open(card)
    if kind not in _game_roll(game, attempt).meddling:
        raise Refusal(CHANGED)
    if turn.seat == attempt.seat:
        raise Refusal(_("That is for the others. This roll is your own."))
    for first in attempt.pledges:
        if first.seat == turn.seat:
            raise Refusal(_("You have a hand in this roll already. Withdraw first to change it."))
        if first.kind == kind:
            raise Refusal(
                _("{who} was first, and a roll takes one aid and one interference.", who=first.who)
            )
    who = Name.of(turn.person, game.who(turn.seat).character)
    how = tidy(how, _("The “how”"), LONGEST_LINE)
    attempt.pledges.append(Pledge(kind=kind, seat=turn.seat, who=who, how=how))
    plan(game, attempt)
    turn.describe(meddling(attempt.pledges[-1]))


def meddling(pledge: Pledge) -> str:
    who = pledge.who.model_copy()
    deed = aids_or_interferes(who, pledge.kind)
    if not pledge.how:
        return joined([deed, "."], "")
    how = Words(seat=who.seat, person=who.person, text=pledge.how)
    return _("{name}: {text}", name=deed, text=_("“{words}”", words=how))


def withdraw(game: Custom, turn: Turn, card: Id) -> None:
    """Take back the mover's pledge. A GM who made none strikes everyone's."""
    attempt = game.rolls.still_open(card)
    others = [pledge for pledge in attempt.pledges if pledge.seat != turn.seat]
    if others == attempt.pledges:
        if not (others and turn.by_gm and not game.gm_plays):
            raise Refusal(_("You aren't aiding or interfering with this roll."))
        others = []
    attempt.pledges = others
    who, roller = game.who(turn.seat), game.who(attempt.seat)
    turn.describe(_("{who} withdraws from {roller}'s roll.", who=who, roller=roller))


def cancel(game: Custom, turn: Turn, card: Id) -> None:
    attempt = own_attempt(game, turn, card)
    if any(pledge.kind == "interfere" for pledge in attempt.pledges) and not acts_as_gm(game, turn):
        raise Refusal(
            _("Someone is interfering, so only the {gm} can cancel this roll.", gm=game.gm_title)
        )
    del game.rolls.open[card]
    turn.say(_("{who}'s roll is cancelled", who=game.who(attempt.seat)), ".")
