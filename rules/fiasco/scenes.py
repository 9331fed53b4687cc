"""A scene, from the spotlight to the die's new owner. Its outcome is chosen in `outcome`."""

from rules.core import Id, Refusal, Seat, Turn, _
from rules.fiasco import telling
from rules.fiasco.board import EndedScene
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Aftermath, Scene, Stance, TiltRoll


def frame(game: Fiasco, turn: Turn, card: Id, stance: Stance) -> None:
    """Establish, and the others choose the outcome; or Resolve, and the others frame the scene."""
    scene = game.at(card, Scene)
    if game.move_for(turn, game.spotlight):
        scene.note_stand_in(turn, turn.seat)
    if scene.stance:
        raise Refusal(_("This scene is under way. /table undo takes the choice back."))
    scene.stance = stance
    game.notes = None
    if len(game.outcomes) == 1:
        scene.outcome = game.outcomes[0]
    who, dead = game.who(game.spotlight), game.character(game.spotlight).dead
    turn.record(telling.opening(game.scenes_played + 1, who, stance, dead=dead), style="caption")


def give(game: Fiasco, turn: Turn, card: Id, to: Seat) -> None:
    """In Act One, end the scene by giving its die to another player."""
    scene = game.at(card, Scene)
    if game.act == 2:
        raise Refusal(_("In Act Two you keep the die. Press [[End scene]]."))
    if to == game.spotlight:
        raise Refusal(_("In Act One the die goes to someone else."))
    _end(game, turn, scene, to)


def keep(game: Fiasco, turn: Turn, card: Id) -> None:
    """In Act Two, end the scene and keep its die."""
    scene = game.at(card, Scene)
    if game.act == 1:
        raise Refusal(_("In Act One the scene ends when its die is given away."))
    _end(game, turn, scene, game.spotlight)


def _end(game: Fiasco, turn: Turn, scene: Scene, owner: Seat) -> None:
    stood_in = game.move_for(turn, game.spotlight)
    if scene.stance is None or scene.outcome is None:
        raise Refusal(_("This scene has no outcome yet. Its die comes first."))
    hand = game.character(owner).hand
    if stood_in:
        scene.note_stand_in(turn, turn.seat)
    ended = EndedScene(
        card=game.card,
        number=game.scenes_played + 1,
        person=turn.roster.person(game.spotlight),
        dead=game.character(game.spotlight).dead,
        stance=scene.stance,
        outcome=scene.outcome,
        die=game.die_for(scene.outcome),
        to=owner,
        to_person=turn.roster.person(owner),
        stand_in=scene.stand_in,
        stand_in_person=scene.stand_in_person,
    )
    game.ended_scenes.append(ended)
    turn.say(telling.ending(game, ended), *stood_in, style="detail")
    turn.record(telling.ending(game, ended), style="detail")

    hand.add(ended.die)
    if game.scenes_played == game.scenes_per_act:
        game.move_on(turn, TiltRoll())
    elif game.scenes_played == 2 * game.scenes_per_act:
        game.move_on(turn, Aftermath())
    else:
        game.move_on(turn, Scene())
