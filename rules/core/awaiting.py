"""Waiting for someone's post."""

from rules.core.game import MOST_AWAITED, Game
from rules.core.model import Id, Seat
from rules.core.phrase import _
from rules.core.roster import Player, Roster
from rules.core.story import Name, Refusal
from rules.core.table import manages
from rules.core.turn import Turn


def awaited_seat(game: Game, roster: Roster, card: Id) -> Seat:
    """Return whose post a card waits for. They may have left its seat to take over another."""
    seat = game.awaited_posts[card]
    now = roster.seat_of(roster.person(seat))
    return seat if now is None else now


def await_post(game: Game, turn: Turn, player: Player, awaited_here: list[Id]) -> None:
    roster, gm = turn.roster, game.gm_title
    if roster.find(player.id) is None and not manages(game, turn):
        raise Refusal(_("They haven't played here, so only the {gm} can wait for them.", gm=gm))
    if not roster.admits(player.id):
        raise Refusal(_("This table is closed, so the {gm} must let them in first.", gm=gm))
    seat = roster.seat(player)
    if seat in [awaited_seat(game, roster, card) for card in awaited_here]:
        raise Refusal(_("I am waiting for a post from {who} already.", who=game.who(seat)))
    if len(game.awaited_posts) == MOST_AWAITED:
        raise Refusal(_("A table can wait for {most} posts at once.", most=MOST_AWAITED))
    game.awaited_posts[turn.new_id()] = seat
    turn.describe(_("Waiting for a post from {who}.", who=game.who(seat)))


def posted(game: Game, turn: Turn, card: Id) -> None:
    turn.say(_("✅ {who} has posted.", who=game.who(_end_wait(game, turn, card))), style="detail")


def stop_waiting(game: Game, turn: Turn, card: Id) -> None:
    seat = _end_wait(game, turn, card)
    if not (turn.seat == seat or manages(game, turn)):
        raise Refusal(
            _("Only {who} or the {gm} can call that off.", who=Name(seat=seat), gm=game.gm_title)
        )
    turn.say(_("The table plays on without a post from {who}.", who=game.who(seat)))


def _end_wait(game: Game, turn: Turn, card: Id) -> Seat:
    if card not in game.awaited_posts:
        raise Refusal(_("The table is no longer waiting for that post."))
    seat = awaited_seat(game, turn.roster, card)
    del game.awaited_posts[card]
    turn.undoable = False  # or anyone's chat would stand between a move and its undo
    return seat
