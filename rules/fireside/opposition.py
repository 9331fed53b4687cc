"""What a roll is against, and what replaces that when it is beaten."""

from rules.core import Id
from rules.fireside.pieces import Action
from rules.fireside.state import Fireside


def can_attack(game: Fireside, against: Id | None) -> bool:
    """Tell a monster, which can take stress, from a danger or no opposition."""
    return bool(against and game.monsters[against].limit)


def foes(game: Fireside) -> list[Id]:
    """Return the standing monsters, without the dangers."""
    return [key for key, monster in game.standing().items() if monster.limit]


def would_attack(game: Fireside, action: Action) -> bool:
    """Tell whether an action is an attack, or would be one if it faced a monster."""
    return action.attack if can_attack(game, action.against) else not action.peaceful


def face(
    game: Fireside, facing: Action | Fireside, against: Id | None, fallen: Id | None = None
) -> None:
    """Give an action, or the table, another opposition. What was no attack stays none."""
    if isinstance(facing, Action):
        facing.peaceful = not would_attack(game, facing)
        facing.attack = can_attack(game, against) and not facing.peaceful
    facing.against, facing.fallen = against, fallen


def fall(game: Fireside, key: Id) -> None:
    """Turn whatever faced this one to the survivor. Among several, each roller picks."""
    survivors = foes(game) or list(game.standing())
    survivor = survivors[0] if len(survivors) == 1 else None
    for action in game.rolls.open.values():
        if action.against == key:  # the GM's pick no longer binds the roller
            action.struck = [ruled for ruled in action.struck if ruled != "against"]
    for facing in _table_and_open_rolls(game):
        if facing.against == key:
            face(game, facing, survivor, fallen=key)
        elif game.undecided(facing):
            face(game, facing, survivor, facing.fallen)


def rise(game: Fireside, key: Id) -> None:
    """Turn whatever lost its opposition back to one that was not beaten after all."""
    for facing in _table_and_open_rolls(game):
        if facing.fallen == key or (facing.fallen and not facing.against):
            face(game, facing, key)


def _table_and_open_rolls(game: Fireside) -> list[Action | Fireside]:
    return [game, *game.rolls.open.values()]
