"""An action, from opening it until the dice are about to fall."""

from collections.abc import Collection
from typing import TypedDict, Unpack, get_args

from rules.core import Id, Name, Refusal, Seat, Turn, _, tidy
from rules.core.sentences import aids_or_interferes, describe_switch
from rules.fireside.opposition import can_attack, face, would_attack
from rules.fireside.outcomes import Risk
from rules.fireside.pieces import LONGEST_TEXT, Action, Bonus, Factor, Pledge, PledgeKind
from rules.fireside.state import Fireside
from rules.fireside.stress import require_not_overstressed
from rules.fireside.terms import IN_A_LIST, LABELS, told

BONUSES: tuple[Bonus, ...] = get_args(Bonus)
FACTORS: tuple[Factor, ...] = (*BONUSES, *get_args(PledgeKind))
GONE = _("That monster is no longer in the story. Pick another opposition.")


def open_action(game: Fireside, turn: Turn, seat: Seat, what: str) -> Id:
    """Open an action at the table's current risk and opposition."""
    action = attempt(game, turn, seat, what, game.risk)
    face(game, action, game.against, game.fallen)
    return put_on_card(game, turn, action)


def attempt(game: Fireside, turn: Turn, seat: Seat, what: str, risk: Risk) -> Action:
    """Return an action that is against nothing yet, and on no card."""
    turn.require(seat, turn.gm, refusal=_("Only the GM can call for a roll from someone else."))
    what = tidy(what, _("The action"), LONGEST_TEXT)
    require_not_overstressed(game, seat)
    return Action(seat=seat, by=turn.person, what=what, risk=risk, against=None, attack=False)


def put_on_card(game: Fireside, turn: Turn, action: Action) -> Id:
    card = turn.new_id()
    game.rolls.add(card, action)
    opened = _("A roll is opened for {who}", who=game.who(action.seat))
    turn.describe(told(opened, action.author, action.what))
    return card


def own_action(game: Fireside, turn: Turn, card: Id) -> Action:
    action = game.rolls.still_open(card)
    if not turn.plays(action.seat, turn.gm):
        raise Refusal(
            _(
                "This is {who}'s roll. You can [[Aid]] or [[Interfere]], or /roll your own.",
                who=game.who(action.seat),
            )
        )
    return action


def _require_unstruck(action: Action, factor: Factor) -> None:
    if factor in action.struck:
        raise Refusal(_("The GM has struck {factor} from this roll.", factor=IN_A_LIST[factor]))


def claim(game: Fireside, turn: Turn, card: Id, bonus: Bonus, *, on: bool) -> None:
    """Add a die for a talent, an item or pushing yourself; or take it off again."""
    action = own_action(game, turn, card)
    _require_unstruck(action, bonus)
    describe_switch(turn, LABELS[bonus], game.who(action.seat), was=bonus in action.bonuses, on=on)
    action.bonuses = [b for b in BONUSES if (on if b == bonus else b in action.bonuses)]


def set_attack(game: Fireside, turn: Turn, card: Id, *, on: bool) -> None:
    action = own_action(game, turn, card)
    was = action.attack
    choose_attack(game, turn, action, on=on)
    describe_switch(turn, LABELS["attack"], game.who(action.seat), was=was, on=on)


def choose_attack(game: Fireside, turn: Turn, action: Action, *, on: bool) -> None:
    if not can_attack(game, action.against):
        raise Refusal(_("This roll is no longer against a monster."))
    if "attack" in action.struck and not turn.by_gm:
        raise Refusal(_("The GM has ruled on whether this is an attack."))
    action.attack = on


def targets(game: Fireside, action: Action) -> list[Id | None]:
    """Return what a roller may face. Nothing is on offer only if the table faces nothing."""
    return [*game.standing(), *([] if game.against and action.against else [None])]


def aim(game: Fireside, turn: Turn, card: Id, against: Id | None) -> None:
    """Pick what a roll is against."""
    action = own_action(game, turn, card)
    if "against" in action.struck and not turn.by_gm:
        raise Refusal(_("The GM has ruled on what this roll is against."))
    if against == action.against and not game.undecided(action):
        raise Refusal(_("This roll is against that already."))
    turn_to(game, action, against)
    turn.describe(_("The opposition is picked for {who}'s roll.", who=game.who(action.seat)))


def turn_to(game: Fireside, action: Action, against: Id | None) -> None:
    """Apply a roller's pick. The first after a fall is the table's too, to save presses."""
    if against not in targets(game, action):
        raise Refusal(GONE if against else _("Only the GM can take the opposition off a roll."))
    face(game, action, against)
    if against and game.undecided(game):
        face(game, game, against, game.fallen)


def pledge(game: Fireside, turn: Turn, card: Id, kind: PledgeKind, how: str) -> None:
    """Add a die to another character's action, or take one away, for 1 stress when it is rolled."""
    action = game.rolls.still_open(card)
    if turn.seat == action.seat:
        if kind == "aid":
            raise Refusal(_("You can't aid your own roll. Push yourself instead."))
        raise Refusal(_("You can't interfere with your own roll. Cancel it instead."))
    require_not_overstressed(game, turn.seat)
    _require_unstruck(action, kind)
    if turn.seat in action.seats():
        raise Refusal(_("You have a hand in this roll already. Withdraw first to change it."))
    if first := action.pledges.get(kind):
        raise Refusal(
            _(
                "{who} was first, and a roll takes one aid and one interference. You pay nothing.",
                who=pledger(game, first),
            )
        )
    how = tidy(how, _("The “how”"), LONGEST_TEXT)
    action.pledges[kind] = Pledge(seat=turn.seat, by=turn.person, how=how)
    turn.describe(told_pledge(game, kind, action.pledges[kind]))


def pledger(game: Fireside, pledge: Pledge) -> Name:
    """Name who made a pledge, though their seat may have changed hands since."""
    return Name.of(pledge.author, game.who(pledge.seat).character)


def told_pledge(game: Fireside, kind: PledgeKind, pledge: Pledge) -> str:
    return told(aids_or_interferes(pledger(game, pledge), kind), pledge.author, pledge.how)


def withdraw(game: Fireside, turn: Turn, card: Id) -> None:
    action = game.rolls.still_open(card)
    others = {kind: p for kind, p in action.pledges.items() if p.seat != turn.seat}
    if others == action.pledges:
        raise Refusal(_("You aren't aiding or interfering with this roll."))
    action.pledges = others
    who, roller = game.who(turn.seat), game.who(action.seat)
    turn.describe(_("{who} withdraws from {roller}'s roll.", who=who, roller=roller))


def action_to_judge(game: Fireside, turn: Turn, card: Id) -> Action:
    action = game.rolls.still_open(card)
    turn.require(turn.gm, refusal=_("Only the GM can set a roll's risk or strike a bonus."))
    return action


class Ruling(TypedDict, total=False):
    """What the GM changes in an action. Whatever is left out stays as it is."""

    risk: Risk
    against: Id | None
    attack: bool
    struck: Collection[str]


def judge(game: Fireside, turn: Turn, card: Id, **ruling: Unpack[Ruling]) -> None:
    """Give the GM's last word on an action. The roller cannot change back what the GM changes."""
    action = action_to_judge(game, turn, card)
    against = ruling.get("against", action.against)
    if against and against not in game.standing():
        raise Refusal(GONE)
    rules_against, rules_attack = "against" in action.struck, "attack" in action.struck
    if against != action.against or ("against" in ruling and game.undecided(action)):
        face(game, action, against)
        rules_against, rules_attack = True, False
    if (attack := ruling.get("attack")) is not None and attack != would_attack(game, action):
        action.attack, action.peaceful = attack and can_attack(game, against), not attack
        rules_attack = True
    action.risk = ruling.get("risk", action.risk)
    action.struck = [factor for factor in FACTORS if factor in ruling.get("struck", action.struck)]
    if rules_attack:
        action.struck.append("attack")
    if rules_against:
        action.struck.append("against")
    turn.describe(_("The GM gives the last word on {who}'s roll.", who=game.who(action.seat)))


def cancel(game: Fireside, turn: Turn, card: Id) -> None:
    action = own_action(game, turn, card)
    if "interference" in action.counted() and not turn.by_gm:
        raise Refusal(_("Someone is interfering, so only the GM can cancel this roll."))
    del game.rolls.open[card]
    cancelled = _("{who}'s roll is cancelled", who=game.who(action.seat))
    turn.say(told(cancelled, action.author, action.what))
