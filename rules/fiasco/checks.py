"""What is true of every game of Fiasco. A state that breaks any of it cannot be loaded."""

from rules.core import ensure
from rules.fiasco.board import Board
from rules.fiasco.dice import COLOURS
from rules.fiasco.phases import (
    FEWEST_PLAYERS,
    Aftermath,
    Break,
    Lobby,
    Montage,
    Naming,
    Scene,
    Scoring,
    Setup,
    Tilt,
    TiltRoll,
)
from rules.fiasco.picks import DETAILS, RELATIONSHIPS, TILT, dice_spent, missing_details


def check(game: Board) -> None:
    _circle(game)
    _progress(game)
    _picks(game)
    _past(game)
    match game.phase:
        case Naming() as naming:
            _naming(game, naming)
        case Setup() as setup:
            _setup(game, setup)
        case Scene() as scene:
            _scene(game, scene)
        case Tilt() as tilt:
            _tilt(game, tilt)
        case Scoring() as scoring:
            _scoring(game, scoring)


def _circle(game: Board) -> None:
    players = len(game.circle)
    ensure(len(set(game.seats)) == players, "a player has one place in the circle")
    ensure(all(game.unheld(c) >= 0 for c in COLOURS), "there are two dice of a colour per player")
    ensure(all(len(c.hand) <= 2 * players for c in game.circle), "nobody could hold so many dice")
    if game.notes:
        ensure(all(n.seat in game.seats for n in game.notes.lines), "only players add lines")
    if isinstance(game.phase, Lobby):
        ensure(game.phase.first in (None, *game.seats), "the first player is in the circle")
        ensure(not game.web, "nothing is picked before the Setup")
    else:
        ensure(players >= FEWEST_PLAYERS, "a game has three to five players")
        ensure(len(game.web) == 2 * players, "neighbours share a Relationship and a Detail")


def _progress(game: Board) -> None:
    """Match the phase to the scenes played and to the dice spent on the Tilt."""
    played, half, tilted = game.scenes_played, game.scenes_per_act, dice_spent(game.tilt)
    match game.phase:
        case Lobby() | Setup() | Naming():
            fits = played == 0 and tilted == 0
        case Scene():
            fits = played < 2 * half and tilted == (0 if game.act == 1 else 4)
        case TiltRoll():
            fits = played == half and tilted == 0
        case Tilt():
            fits = played == half and tilted < 4
        case Break():
            fits = played == half and tilted == 4
        case _:
            fits = played == 2 * half and tilted == 4
    ensure(fits, "the dice held and the Tilt match the part of the game")


def _picks(game: Board) -> None:
    relationships, details = game.web[::2], game.web[1::2]
    ensure(
        all(pick.table == RELATIONSHIPS for pick in relationships if pick)
        and all(pick.table in DETAILS for pick in details if pick)
        and all(pick.table == TILT for pick in game.tilt),
        "each pick comes from its own table",
    )


def _past(game: Board) -> None:
    for scene in game.ended_scenes:
        ensure(scene.number <= game.scenes_played, "a scene that has ended left a die in a hand")
        ensure(scene.to in game.seats, "dice go to players")
    cards = [game.card, game.chapter_card, *(scene.card for scene in game.ended_scenes)]
    ensure(len(set(cards)) == len(cards), "a card shows one thing")
    ensure(not (game.chapter_card and isinstance(game.phase, Lobby)), "a lobby has no picture")


def _naming(game: Board, naming: Naming) -> None:
    ensure(not naming.dealt or dice_spent(game.web) == 2 * len(game.web), "a deal fills the web")
    ensure(naming.dealt or not naming.swaps, "only dealt cards are swapped")
    for seat, swap in naming.swaps.items():
        ensure(seat in game.seats and swap.slot < len(game.web), "players swap what was dealt")


def _setup(game: Board, setup: Setup) -> None:
    ensure(setup.pile.faces, "the Setup ends with its last die")
    ensure(setup.pile.came_from(game.pile, dice_spent(game.web)), "each pick spends one die")
    ensure(
        len(missing_details(game.web)) <= game.web[1::2].count(None),
        "there is room for a Detail from each table",
    )
    if setup.slot is not None:
        ensure(setup.slot in range(len(game.web)), "a die goes between two neighbours")
        ensure(dice_spent([game.web[setup.slot]]) < 2, "a die goes where there is room")


def _scene(game: Board, scene: Scene) -> None:
    ensure(scene.stand_in in (None, *game.seats), "only players stand in")
    ensure(scene.outcome in (None, *game.outcomes), "the outcome is a die from the pile")
    ensure(scene.stance or not scene.outcome, "a scene is framed before its outcome")
    ensure(scene.stance == "establish" or not scene.votes, "only an established scene has votes")
    ensure(set(scene.votes) <= set(game.seats) - {game.spotlight}, "the other players vote")
    if scene.undecided:
        ensure(len(game.outcomes) == 2, "with one colour left, the outcome is forced")
        ensure(set(scene.votes) <= set(game.voters), "a player who is away has no vote")


def _tilt(game: Board, tilt: Tilt) -> None:
    ensure(len({tilt.white, tilt.black} & set(game.seats)) == 2, "two players choose the Tilt")
    ensure(tilt.pile.came_from(game.pile, dice_spent(game.tilt)), "each pick spends one die")
    ensure(not (game.tilt and game.tilt[0].element), "white's Category is filled last")


def _scoring(game: Board, scoring: Scoring) -> None:
    hands = {character.seat: character.hand for character in game.circle if character.hand}
    for seat, throw in scoring.throws.items():
        ensure(seat in hands and throw.dice.came_from(hands[seat]), "players roll what they hold")
        ensure(throw.by in game.seats, "only players roll")
    if isinstance(scoring, Aftermath | Montage):
        ensure(len(hands) == len(game.circle), "everyone keeps their dice from Act Two")
    if isinstance(scoring, Montage):
        ensure(len(scoring.throws) == len(hands), "everyone rolls before the montage")
        for seat, lines in scoring.lines.items():
            ensure(seat in hands and len(lines) <= len(hands[seat]), "a line is told for a die")
    else:
        ensure(len(scoring.throws) < len(hands), "someone has yet to roll")
