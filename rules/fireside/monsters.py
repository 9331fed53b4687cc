"""Monsters and dangers, and the table's current risk and opposition."""

from typing import NamedTuple

from rules.core import Id, Refusal, Turn, _, fold, tidy
from rules.fireside import opposition
from rules.fireside.outcomes import Risk, Strength
from rules.fireside.pieces import LONGEST_NAME, MOST_MONSTERS, STRESS, Monster
from rules.fireside.state import Fireside
from rules.fireside.stress import note, tally, unchanged
from rules.fireside.terms import DANGERS, MONSTERS, RISKS

NOTHING = _("Nothing")


class Toughness(NamedTuple):
    """How much stress a monster of some strength can take."""

    allowed: range
    usual: int


TOUGHNESS: dict[Strength, Toughness] = {
    "weak": Toughness(range(1, 4), 2),
    "average": Toughness(range(4, 7), 5),
    "strong": Toughness(range(7, 10), 8),
    "epic": Toughness(range(1, STRESS.high + 1), 10),
}


def add(
    game: Fireside, turn: Turn, name: str, strength: Strength | None, limit: int | None
) -> None:
    """Add a monster, or with a limit of 0 a danger, and make it the opposition."""
    turn.require(turn.gm, refusal=_("Only the GM can add a monster."))
    name = tidy(name, _("The name"), LONGEST_NAME, required=True)
    _require_room(game, name)
    strength = strength or next((s for s, t in TOUGHNESS.items() if limit in t.allowed), "average")
    allowed, usual = TOUGHNESS[strength]
    if limit and limit not in allowed:
        raise Refusal(
            _(
                "A monster of that strength takes {least} to {most} stress. "
                "Change one of the two, or leave one out.",
                least=allowed[0],
                most=allowed[-1],
            )
        )
    monster = Monster(name=name, strength=strength, limit=usual if limit is None else limit)
    needed = game.opposition() | game.standing().keys() | {game.villain()}
    game.monsters = {key: kept for key, kept in game.monsters.items() if key in needed}
    game.monsters[key := turn.new_id()] = monster
    opposition.face(game, game, key)
    facts = {"name": name, "kind": kind(monster)}
    if limit := monster.limit:
        news = _("{name} appears: {kind}, beaten at {limit} stress.", limit=limit, **facts)
    else:
        news = _("{name} appears: {kind}.", **facts)
    turn.tell(news)
    turn.say(current(game), style="detail")


def kind(monster: Monster) -> str:
    return (MONSTERS if monster.limit else DANGERS)[monster.strength]


def current(game: Fireside) -> str:
    """Say what each new action inherits."""
    if game.against:
        return _("New rolls are against {monster}.", monster=game.monsters[game.against].name)
    if game.undecided(game):
        return _("The next to roll picks what they are against.")
    return _("New rolls have no opposition. {risk}.", risk=RISKS[game.risk])


def _require_room(game: Fireside, name: str) -> None:
    if fold(name) in {fold(NOTHING), *(fold(m.name) for m in game.standing().values())}:
        raise Refusal(_("The name “{name}” is taken. No two monsters can share one.", name=name))
    if len(game.standing()) == MOST_MONSTERS:
        raise Refusal(
            _("{most} monsters is the limit. Clear one with /fireside dismiss.", most=MOST_MONSTERS)
        )


def find(game: Fireside, name: str) -> Id:
    for key, monster in game.standing().items():
        if fold(monster.name) == fold(name):
            return key
    raise Refusal(
        _("There is no “{name}” here. /table show lists the monsters.", name=name[:LONGEST_NAME])
    )


def named(game: Fireside, against: str) -> Id | None:
    """Find an opposition by its name, which may be Nothing."""
    return None if fold(against) == fold(NOTHING) else find(game, against)


def set_current(game: Fireside, turn: Turn, risk: Risk | None, against: str) -> None:
    """Set what each new action inherits. What is left out stays as it is."""
    turn.require(turn.gm, refusal=_("Only the GM can set the risk. /table show says what it is."))
    game.risk = risk or game.risk
    if against.strip():
        opposition.face(game, game, named(game, against))
    turn.say(current(game))
    if game.against or game.undecided(game):
        otherwise = _(
            "A monster or danger sets the stakes. Without one: {risk}.", risk=RISKS[game.risk]
        )
        turn.say(otherwise, style="detail")


def harm(game: Fireside, key: Id, amount: int) -> int:
    """Give a monster stress, or take some back, and return its new total."""
    monster = game.monsters[key]
    total = STRESS.moved(monster.stress, amount)
    rises = monster.beaten and total < monster.limit and not monster.dismissed
    if rises:
        _require_room(game, monster.name)
    monster.stress = total
    if rises:
        opposition.rise(game, key)
    elif monster.beaten:
        opposition.fall(game, key)
    if amount < 0:
        for result in game.rolls.results.values():
            result.healed |= result.action.against == key and result.damage > total
    return total


def harmed(monster: Monster, amount: int) -> str:
    if not monster.beaten:
        return tally(monster.name, amount, monster.stress, monster.limit)
    if amount > 0:
        return _("{who} takes {amount} stress, and is beaten.", who=monster.name, amount=amount)
    return _("{who} sheds {amount} stress, and is still beaten.", who=monster.name, amount=-amount)


def change_stress(game: Fireside, turn: Turn, name: str, amount: int) -> None:
    turn.require(turn.gm, refusal=_("Only the GM can change a monster's stress."))
    key = find(game, name)
    monster, before = game.monsters[key], game.monsters[key].stress
    if not monster.limit:
        raise Refusal(
            _("{name} is a danger, and takes no stress. See /fireside dismiss.", name=monster.name)
        )
    if harm(game, key, amount) == before:
        raise Refusal(unchanged(monster.name, before))
    if monster.beaten:
        turn.tell(harmed(monster, monster.stress - before))
        turn.say(current(game), style="detail")
    else:
        note(turn, harmed(monster, monster.stress - before))


def dismiss(game: Fireside, turn: Turn, name: str) -> None:
    """Take a monster or danger out of the story without beating it."""
    turn.require(turn.gm, refusal=_("Only the GM can dismiss a monster."))
    key = find(game, name)
    game.monsters[key].dismissed = True
    opposition.fall(game, key)
    turn.tell(_("{name} is no longer a threat.", name=game.monsters[key].name))
    turn.say(current(game), style="detail")
