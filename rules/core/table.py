"""The rules of the table itself, which are the same in every game."""

from collections.abc import Mapping

from rules.core.game import Game
from rules.core.model import Person, Seat
from rules.core.phrase import _
from rules.core.roster import Player, Roster
from rules.core.story import Name, Refusal
from rules.core.text import fold
from rules.core.turn import Turn

UNDO_DEPTH = 50
LONGEST_TITLE = 100


def acts_as_gm(game: Game, turn: Turn) -> bool:
    """Tell whether the mover is the GM, or a player at a table whose GM is marked away."""
    return turn.by_gm or (game.is_away(turn.gm) and turn.seat in game.cast())


def may_overrule(game: Game, turn: Turn) -> bool:
    """Tell whether the mover may change what is someone else's, as a GM or a moderator may."""
    return acts_as_gm(game, turn) or turn.moderator


def manages(game: Game, turn: Turn) -> bool:
    """Tell whether the mover may run the table. While the GM's seat is empty, anyone may."""
    return may_overrule(game, turn) or turn.roster.players[turn.gm] is None


def require_manager(game: Game, turn: Turn, refusal: str) -> None:
    if not manages(game, turn):
        raise Refusal(refusal)


def make_gm(game: Game, turn: Turn, player: Player) -> None:
    gm = game.gm_title
    refusal = _("Only the {gm} or a moderator can hand the table over.", gm=gm)
    require_manager(game, turn, refusal)
    seat = turn.roster.seat(player)
    if seat == turn.gm:
        raise Refusal(_("{who} is already the {gm}.", who=Name(seat=seat), gm=gm))
    if turn.roster.closed:
        turn.roster.admit(turn.gm, seat)
    turn.roster.gm = seat
    turn.undoable = False  # or a new GM could never undo what came before
    turn.tell(_("{who} is now the {gm}.", who=Name(seat=seat), gm=gm), style="aside")


def seat_called(game: Game, turn: Turn, name: str) -> Seat:
    """Find a seat by the name it plays under, for a player who is no longer there to be picked."""
    seats = [seat for seat in game.cast() if fold(turn.roster.name(game.who(seat))) == fold(name)]
    if not seats:
        raise Refusal(_("No character here has that name. /table show lists them."))
    if len(seats) > 1:
        raise Refusal(_("More than one character has that name. /table show lists them."))
    return seats[0]


def empty_seat(game: Game, turn: Turn) -> Seat:
    """Return a seat that an erased player left, by preference one that the game still needs."""
    roster, cast = turn.roster, game.cast()
    for seat in [*cast, turn.gm, *range(len(roster.players))]:
        if roster.players[seat] is None and (seat in cast or not roster.vacated(seat)):
            return seat
    raise Refusal(
        _("No seat here is empty. Name the player or the character that is changing hands.")
    )


def seat_meant(game: Game, turn: Turn, heir: Player) -> Seat:
    """Return the seat to hand over when none is named: a player's own, or else an empty one."""
    roster, cast = turn.roster, game.cast()
    giving = turn.seat in cast and roster.find(heir.id) != turn.seat
    filling = turn.by_gm and not all(roster.players[seat] for seat in cast)
    return turn.seat if giving and not filling else empty_seat(game, turn)


def hand_over(game: Game, turn: Turn, seat: Seat, to: Player) -> Seat:
    """Put someone else in a seat, with its character and dice. Return where the leaver now is."""
    roster, gm = turn.roster, game.gm_title
    if not roster.admits(to.id):
        refusal = _("This table is closed, so the {gm} must let them in first.", gm=gm)
        require_manager(game, turn, refusal)
        roster.admit(roster.seat(to))
    if roster.players[seat]:
        if turn.seat != seat:
            refusal = _(
                "Only the {gm} or a moderator can hand over someone else's character.", gm=gm
            )
            require_manager(game, turn, refusal)
        if seat not in game.cast():
            raise Refusal(_("{who} has no character here to hand over.", who=Name(seat=seat)))
    elif seat not in game.cast() and seat != roster.gm:
        newcomer = Name(seat=roster.seat(to))
        turn.say(_("{who} takes over an empty seat, and can play at once.", who=newcomer))
        return seat
    inherits = seat == roster.gm and _role_goes_with_seat(game, roster)

    leaver = Name.of(roster.person(seat))
    former, aside = _change_seats(game, roster, seat, to)
    game.welcome(seat)
    # Either of the two may be the mover or the GM.
    went = {former: seat, seat: aside}
    turn.seat = went.get(turn.seat, turn.seat)
    if not inherits:
        roster.gm = went.get(roster.gm, roster.gm)

    heir, character = Name(seat=seat), game.who(seat)
    news: list[str] = [_("{heir} takes over from {leaver}.", heir=heir, leaver=leaver)]
    if character.character:
        news = [
            _(
                "{heir} takes over {character} from {leaver}.",
                heir=heir,
                character=character,
                leaver=leaver,
            )
        ]
    if inherits:
        news += [" ", _("{who} is now the {gm}.", who=heir, gm=gm)]
    turn.tell(*news, style="aside")
    return aside


def _change_seats(game: Game, roster: Roster, seat: Seat, heir: Player) -> tuple[Seat, Seat]:
    """Seat the heir, and return where they came from and where the leaver has gone."""
    former = roster.find(heir.id)
    if former is not None and (former == seat or not game.release(former)):
        raise Refusal(_("{who} is already playing at this table.", who=Name(seat=former)))
    # A fresh seat, since an old one may have a past in the game.
    aside = roster.add(None)
    former = aside if former is None else former
    person, roster.players[former] = roster.person(former), None
    roster.put(aside, roster.players[seat], roster.person(seat))
    roster.put(seat, heir, person)
    return former, aside


def _role_goes_with_seat(game: Game, roster: Roster) -> bool:
    """Tell whether taking over the GM's seat makes someone the GM."""
    return game.gm_plays or roster.players[roster.gm] is None


def reseat(game: Game, roster: Roster, earlier: Roster, gm_after: Seat | None = None) -> None:
    """Undo a hand-over. If the GM has changed again since it (`gm_after`), the new GM stays."""
    gm = roster.players[roster.gm]
    inherited = roster.gm == earlier.gm and _role_goes_with_seat(game, earlier)
    kept = not inherited if gm_after is None else roster.gm != gm_after
    roster.rewind(earlier)
    if gm and kept and (seat := roster.find(gm.id)) is not None:
        roster.gm = seat


def keep_seats(game: Game, roster: Roster, people_then: Mapping[Seat, Person]) -> None:
    """After undoing a move from before a hand-over, apply that hand-over to the old state."""
    cast = game.cast()
    for seat in range(len(roster.players)):
        if roster.vacated(seat):
            game.release(seat)
        elif seat in cast and roster.person(seat) != people_then.get(seat, seat):
            game.welcome(seat)


def require_may_end(game: Game, turn: Turn) -> None:
    refusal = _("Only the {gm} or a moderator can end this game.", gm=game.gm_title)
    require_manager(game, turn, refusal)


def end(game: Game, turn: Turn) -> None:
    require_may_end(game, turn)
    game.close(turn)
    turn.ends = True
    turn.say(_("{who} ended the game.", who=Name(seat=turn.seat)))


def resume(game: Game, turn: Turn) -> None:
    turn.say(_("{who} resumed the game.", who=Name(seat=turn.seat)))
    game.reopen(turn)
    turn.undoable = False


def check_undo(game: Game, turn: Turn, mover: Seat, *, rolled: bool, final: bool) -> None:
    gm = game.gm_title
    if final:
        raise Refusal(_("The last move was final, so undo stops here."))
    if acts_as_gm(game, turn):
        return
    if turn.seat != mover:
        raise Refusal(_("The last move wasn't yours. Ask the {gm} to undo it.", gm=gm))
    if rolled:
        raise Refusal(_("Your last move rolled dice, so only the {gm} can undo it.", gm=gm))


def erase(game: Game, turn: Turn, user: int) -> list[Person]:
    """Empty this user's seat and drop their words from the game. Return their numbers."""
    players = turn.roster.players
    seats = [seat for seat, player in enumerate(players) if player and player.id == user]
    turn.undoable = False
    for seat in seats:
        turn.seat = seat
        game.forget(turn)
        game.draws = {n: draw for n, draw in game.draws.items() if draw.person != turn.person}
        posts = game.awaited_posts.items()
        game.awaited_posts = {card: s for card, s in posts if not turn.plays(s)}
        turn.roster.back_at.pop(turn.person, None)
        players[seat] = None
    return [turn.roster.person(seat) for seat in seats]
