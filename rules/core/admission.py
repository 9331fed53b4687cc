"""Who may take part at a table: closing it, letting people in, and removing them."""

from rules.core.game import Game
from rules.core.model import Seat
from rules.core.phrase import _
from rules.core.roster import Player, Roster
from rules.core.story import Name, Refusal
from rules.core.table import require_manager
from rules.core.turn import Turn


class NotAdmitted(Refusal):
    """Refuses an outsider at a closed table. The reply offers **Ask to join**."""

    def __init__(self) -> None:
        super().__init__(
            _("This table is closed: only its players, and those let in, can play or write here.")
        )


def require_admitted(roster: Roster, user: int, *, moderator: bool) -> None:
    """Refuse an outsider at a closed table. Moderators pass: they could let themselves in."""
    if not (moderator or roster.admits(user)):
        raise NotAdmitted


def require_may_admit(game: Game, turn: Turn) -> None:
    refusal = _("Only the {gm} or a moderator can decide who plays here.", gm=game.gm_title)
    require_manager(game, turn, refusal)


def close_table(game: Game, turn: Turn) -> None:
    """Admit only the GM and the cast. Someone who has only written or rolled is left out."""
    require_may_admit(game, turn)
    if turn.roster.closed:
        raise Refusal(_("This table is closed already. /table open opens it to everyone."))
    turn.roster.admit(turn.gm, *game.cast())


def open_table(game: Game, turn: Turn) -> None:
    require_may_admit(game, turn)
    if not turn.roster.closed:
        raise Refusal(_("This table is open already, so anyone here can play."))
    turn.roster.admitted = []
    turn.say(_("🔓 {who} opened this table. Anyone here can play.", who=Name(seat=turn.seat)))


def let_in(game: Game, turn: Turn, player: Player) -> None:
    require_may_admit(game, turn)
    roster = turn.roster
    if roster.admits(player.id):
        raise Refusal(_("{who} can play here already.", who=Name(seat=roster.seat(player))))
    roster.admit(seat := roster.seat(player))
    turn.say(_("{who} is let in, and can play here now.", who=Name(seat=seat)))


def require_may_remove(game: Game, turn: Turn) -> None:
    """Allow only the GM or a moderator, and no stand-in, since a removal cannot be undone."""
    if not (turn.by_gm or turn.moderator):
        raise Refusal(_("Only the {gm} or a moderator can remove someone.", gm=game.gm_title))


def seat_to_remove(game: Game, turn: Turn, user: int) -> Seat:
    require_may_remove(game, turn)
    seat = turn.roster.find(user)
    if seat is None:
        raise Refusal(_("They have added nothing to this table. /table close keeps them out."))
    if seat == turn.gm:
        raise Refusal(
            _(
                "The {gm} can't be removed. Hand the table over first, with /table gm.",
                gm=game.gm_title,
            )
        )
    return seat


def keep_newcomers_out(roster: Roster) -> None:
    """Close an open table, admitting everyone who has taken part so far.

    That keeps out someone who has been removed, with no need to store who they were.
    """
    if not roster.closed:
        roster.admit(roster.gm, *(seat for seat, player in enumerate(roster.players) if player))
