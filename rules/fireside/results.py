"""Rolling an action, and what the table can do with its result."""

from collections.abc import Collection

from rules.core import Id, Name, Part, Refusal, Seat, Turn, Words, _, joined, listed
from rules.fireside import actions, details, monsters, opposition, stress
from rules.fireside.outcomes import Outcome, dice_to_roll
from rules.fireside.pieces import OVERSTRESS, STRESS, Action, Bonus, Result
from rules.fireside.state import Fireside
from rules.fireside.terms import VERDICTS, factor_name, told

CLEARED = _("That roll's stress has been cleared since. Use /fireside stress instead.")


def roll(game: Fireside, turn: Turn, card: Id, attack: bool | None = None) -> None:
    """Roll an open action: as an attack or not if that is said, and else as its card stands."""
    action = actions.own_action(game, turn, card)
    stress.require_not_overstressed(game, action.seat)
    if game.undecided(action):
        raise Refusal(_("Pick what this roll is against first, from the menu on its card."))
    if attack is not None and attack != action.attack:
        actions.choose_attack(game, turn, action, on=attack)
    _settle(game, turn, card, action)


def _settle(game: Fireside, turn: Turn, card: Id, action: Action, *, assumed: bool = False) -> None:
    """Pay the costs, roll, and deal out the stress."""
    action.pledges = {kind: p for kind, p in action.pledges.items() if kind not in action.struck}
    action.fallen, action.using = None, details.used(game, turn, action)
    dice = turn.roll(dice_to_roll(action.pool()))
    cast = {seat: (turn.roster.person(seat), game.who(seat).character) for seat in action.seats()}
    result = Result(
        action=action, dice=dice, stress=0, damage=0, totals={}, cast=cast, assumed=assumed
    )
    # Settled first, so that an overstress from this very roll does not lapse its pledges.
    game.rolls.settle(card, result)
    result.stress = game.stakes(action).stress(result.outcome) or 0
    for seat, amount in stress_taken(result).items():
        result.totals[seat] = stress.take(game, turn, seat, amount)
    if action.against:
        result.damage = int(action.attack and result.outcome is not Outcome.FAILURE)
        result.monster_total = monsters.harm(game, action.against, result.damage)
    _record(game, turn, result)


def stress_taken(result: Result) -> dict[Seat, int]:
    """Return what the roll cost each character that it touched, the roller first."""
    taken = {result.action.seat: result.stress}
    for seat in result.action.payers():
        taken[seat] = taken.get(seat, 0) + 1
    return taken


def _record(game: Fireside, turn: Turn, result: Result) -> None:
    action, monster = result.action, game.monster_of(result.action)
    who = game.who(action.seat)
    if not monster:
        deed = _("{who} acts", who=who)
    elif action.attack and not result.assumed:  # which the roller can still take back
        deed = _("{who} attacks {monster}", who=who, monster=monster.name)
    else:
        deed = _("{who} faces {monster}", who=who, monster=monster.name)
    verdict = VERDICTS[result.outcome]
    turn.record(told(deed, action.author, action.what), " ", verdict, ".", style="outcome")
    for kind, pledge in action.pledges.items():
        turn.record(actions.told_pledge(game, kind, pledge), style="detail")

    dice = ", ".join(map(str, result.dice))
    if factors := [factor_name(action, factor) for factor in action.counted()]:
        rolled = _("Rolled {dice}, with {factors}.", dice=dice, factors=listed(factors))
    else:
        rolled = _("Rolled {dice}.", dice=dice)
    sums: list[Part] = [rolled]
    for seat, amount in stress_taken(result).items():
        if amount:
            sums += [" ", stress.shifted(game.who(seat), amount)]
    if monster and result.damage:
        sums += [" ", monsters.harmed(monster, result.damage)]
    turn.record(*sums, style="detail")


def roll_at_once(
    game: Fireside,
    turn: Turn,
    what: str,
    bonuses: Collection[Bonus],
    attack: bool | None = None,
    against: str = "",
) -> None:
    """Roll an action with no card; unless there is a choice to make or a warning to read first.

    A roll that nobody called an attack gets a card if it could beat a monster.
    """
    action = actions.attempt(game, turn, turn.seat, what, game.risk)
    action.bonuses = [bonus for bonus in actions.BONUSES if bonus in bonuses]
    action.peaceful = attack is False
    opposition.face(game, action, game.against, game.fallen)
    if against.strip():
        actions.turn_to(game, action, monsters.named(game, against))
    elif attack and not action.attack and not game.undecided(action):
        _find_foe(game, action)

    monster, assumed = game.monster_of(action), action.attack and attack is None
    kills = assumed and monster and monster.stress + 1 == monster.limit
    if (
        kills
        or game.undecided(action)
        or ("push" in bonuses and one_from_overstress(game, turn.seat))
    ):
        actions.put_on_card(game, turn, action)
    else:
        _settle(game, turn, turn.new_id(), action, assumed=assumed)


def _find_foe(game: Fireside, action: Action) -> None:
    """Aim an attack that faces no monster at the only one there is."""
    foes = opposition.foes(game)
    if len(foes) > 1:
        raise Refusal(_("There is more than one monster. Name yours with the “against” option."))
    if foes:
        opposition.face(game, action, foes[0])


def one_from_overstress(game: Fireside, seat: Seat) -> bool:
    return game.stress(seat) == OVERSTRESS - 1


def _result_to_amend(game: Fireside, turn: Turn, card: Id, amount: int) -> Result:
    result = game.rolls.result(card)
    turn.require(turn.gm, refusal=_("Only the GM can raise or waive stress."))
    if amount not in STRESS:
        raise Refusal(_("A roll can deal up to {most} stress.", most=STRESS.high))
    return result


def set_stress(game: Fireside, turn: Turn, card: Id, amount: int) -> None:
    """Raise or waive what the outcome cost the roller."""
    result = _result_to_amend(game, turn, card, amount)
    seat, change = result.action.seat, amount - result.stress
    if result.closed or game.stress(seat) + change < 0:
        raise Refusal(CLEARED)
    if not change:
        raise Refusal(_("That outcome costs {amount} stress already.", amount=amount))
    result.stress = amount
    result.totals[seat] = stress.take(game, turn, seat, change)
    _record_ruling(turn, result, stress.shifted(game.who(seat), change))


def _record_ruling(turn: Turn, result: Result, ruling: Part) -> None:
    """Record a change of stress, and name its roll, since others may have been made since."""
    action = result.action
    if action.what:
        what = Words.by(action.author, action.what)
        stress.note(turn, _("The GM rules on “{what}”: {ruling}", what=what, ruling=ruling))
    else:
        stress.note(turn, _("The GM rules: {ruling}", ruling=ruling))


def set_damage(game: Fireside, turn: Turn, card: Id, amount: int) -> None:
    """Raise or waive the stress that the monster took."""
    result = _result_to_amend(game, turn, card, amount)
    _record_ruling(turn, result, _deal(game, result, amount))


def _deal(game: Fireside, result: Result, amount: int) -> str:
    key, change = result.action.against, amount - result.damage
    if not (key and opposition.can_attack(game, key)):
        raise Refusal(_("That roll was not against a monster."))
    monster = game.monsters[key]
    if monster.dismissed:
        raise Refusal(_("{name} is no longer a threat.", name=monster.name))
    if result.healed or monster.stress + change < 0:
        raise Refusal(CLEARED)
    if not change:
        raise Refusal(_("That roll deals {amount} stress already.", amount=amount))
    result.damage, result.assumed = amount, False
    result.monster_total = monsters.harm(game, key, change)
    return monsters.harmed(monster, change)


def retract_attack(game: Fireside, turn: Turn, card: Id) -> None:
    """Say that a roll was no attack, when it was counted as one without asking."""
    result = game.rolls.result(card)
    seat = result.action.seat
    turn.require(seat, turn.gm, refusal=_("Only the roller or the GM can say that."))
    if not result.assumed:
        raise Refusal(_("The GM has ruled on whether this is an attack."))
    correction = _("{who}'s roll was no attack.", who=Name.of(*result.played(seat)))
    if result.damage:
        stress.note(turn, joined([correction, _deal(game, result, 0)], " "))
    else:
        turn.describe(correction)
    result.action.attack = result.assumed = False


def next_step(game: Fireside, turn: Turn, card: Id, what: str) -> None:
    """Open the next part of a big task. Anyone may take it on; the GM calls on the same roller."""
    result = game.rolls.result(card)
    if result.continued:
        raise Refusal(_("The next step has been opened already. Use /roll for another action."))
    last = result.action
    against, fallen = last.against, None
    if against and against not in game.standing():
        against, fallen = game.against, against
    action = actions.attempt(game, turn, last.seat if turn.by_gm else turn.seat, what, last.risk)
    action.peaceful = not opposition.would_attack(game, last)
    opposition.face(game, action, against, fallen)
    actions.put_on_card(game, turn, action)
    result.continued = True
