"""Gathering three to five players."""

from rules.core import Id, Refusal, Seat, Turn, _
from rules.fiasco.board import Character
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import FEWEST_PLAYERS, MOST_PLAYERS, Lobby, Setup
from rules.fiasco.playset import ElementTable, Playset


def new_game(playset: Playset, tilt_table: ElementTable) -> Fiasco:
    return Fiasco(playset=playset, tilt_table=tilt_table, card=1, phase=Lobby(), circle=[])


def start(game: Fiasco, turn: Turn) -> None:
    """Open the lobby, with the host seated."""
    game.move_on(turn, Lobby())
    game.circle.append(Character(seat=turn.seat))


def join(game: Fiasco, turn: Turn, card: Id) -> None:
    game.at(card, Lobby)
    if turn.seat in game.present:
        raise Refusal(_("You have a seat already."))
    if turn.seat not in game.seats:
        if len(game.circle) == MOST_PLAYERS:
            raise Refusal(
                _("All five seats are taken. You can watch, or start a game in a thread.")
            )
        game.circle.append(Character(seat=turn.seat))
    game.take_part(turn)
    turn.say(_("{who} joins.", who=game.who(turn.seat)))


def leave(game: Fiasco, turn: Turn, card: Id) -> None:
    lobby = game.at(card, Lobby)
    turn.require(*game.seats, refusal=_("You have no seat to leave."))
    turn.say(_("{who} leaves.", who=game.who(turn.seat)))
    game.unseat(lobby, turn.seat)


def choose_playset(game: Fiasco, turn: Turn, card: Id, playset: Playset) -> None:
    game.at(card, Lobby)
    game.move_as_host(turn)
    game.playset = playset
    turn.describe(_("The playset is now {title}.", title=playset.title))


def choose_first(game: Fiasco, turn: Turn, card: Id, seat: Seat) -> None:
    """Say who comes from the smallest home town."""
    lobby = game.at(card, Lobby)
    game.take_part_or_host(turn)
    lobby.first = game.character(seat).seat
    turn.describe(_("The smallest home town goes first: {who}", who=game.who(seat)))


def first_player(game: Fiasco, lobby: Lobby, host: Seat) -> Seat:
    return next(seat for seat in (lobby.first, host, *game.seats) if seat in game.seats)


def begin(game: Fiasco, turn: Turn, card: Id) -> None:
    """Close the circle, and roll the whole pile for the Setup."""
    lobby = game.at(card, Lobby)
    stood_in = game.move_as_host(turn)
    if len(game.circle) < FEWEST_PLAYERS:
        raise Refusal(
            _(
                "Fiasco needs three to five players, and you have {n}. "
                "Ask your friends to press [[Join]].",
                n=len(game.circle),
            )
        )
    first = game.seats.index(first_player(game, lobby, turn.gm))
    game.circle = game.circle[first:] + game.circle[:first]
    game.web = [None] * (2 * len(game.circle))
    game.move_on(turn, Setup(pile=game.pile.roll(turn)))

    if game.playset.blurb:
        turn.tell(game.playset.blurb)
    begun = _("The dice are rolled, and {who} goes first.", who=game.who(game.seats[0]))
    turn.say(begun, *stood_in)
    turn.describe(begun)
