"""Stress, overstress and recovery."""

from rules.core import Id, Part, Refusal, Seat, Turn, _, tidy
from rules.fireside.pieces import DEPARTED_KEPT, LONGEST_TEXT, OVERSTRESS, STRESS
from rules.fireside.state import Fireside
from rules.fireside.terms import told
from rules.oracles import Track


def take(game: Fireside, turn: Turn, seat: Seat, amount: int) -> int:
    """Add stress, or with a negative amount remove it, and return the new total."""
    character = game.character(seat)
    character.stress = STRESS.moved(character.stress, amount)
    if character.stress < OVERSTRESS:
        character.overstress = None
    elif not character.overstress:
        character.overstress = turn.new_id()
        game.drop_pledges(seat)
    if amount < 0:
        for result in game.rolls.results.values():
            result.closed |= result.action.seat == seat and result.stress > character.stress
    return character.stress


def require_not_overstressed(game: Fireside, seat: Seat) -> None:
    if game.stress(seat) >= OVERSTRESS:
        raise Refusal(
            _(
                "{who} is overstressed, and can't roll, aid or recover until that is settled. "
                "/table show brings up the card.",
                who=game.who(seat),
            )
        )


def change(game: Fireside, turn: Turn, seat: Seat, amount: int) -> None:
    """Change the stress that the table sees, which stops at the limit."""
    refusal = _("Only the GM can change stress. To heal, use /fireside recover.")
    turn.require(turn.gm, refusal=refusal)
    who, before = game.who(seat), min(game.stress(seat), OVERSTRESS)
    total = Track(high=OVERSTRESS).moved(before, amount)
    if total == before:
        raise Refusal(unchanged(who, before))
    take(game, turn, seat, total - game.stress(seat))
    note(turn, tally(who, total - before, total, OVERSTRESS))


def note(turn: Turn, *arithmetic: Part) -> None:
    """Tell the table of a change that is only small print in the story."""
    turn.say(*arithmetic)
    turn.record(*arithmetic, style="detail")


def unchanged(who: Part, total: int) -> str:
    return _("{who} would still have {total} stress.", who=who, total=total)


def shifted(who: Part, amount: int) -> str:
    if amount > 0:
        return _("{who} takes {amount} stress.", who=who, amount=amount)
    return _("{who} sheds {amount} stress.", who=who, amount=-amount)


def tally(who: Part, amount: int, total: int, limit: int) -> str:
    facts = {"who": who, "amount": abs(amount), "total": total, "limit": limit}
    if amount > 0:
        return _("{who} takes {amount} stress, and is at {total} of {limit}.", **facts)
    return _("{who} sheds {amount} stress, and is at {total} of {limit}.", **facts)


def recover(game: Fireside, turn: Turn, seat: Seat, how: str) -> None:
    """Remove a die's worth of stress, by an item, a fitting talent or a safe rest."""
    how, who = tidy(how, _("The “how”"), LONGEST_TEXT), game.who(seat)
    require_not_overstressed(game, seat)
    if not turn.by_gm:
        require_not_overstressed(game, turn.seat)
    if not (before := game.stress(seat)):
        raise Refusal(_("{who} has no stress to recover from.", who=who))
    [die] = turn.roll(1)
    total = take(game, turn, seat, -die)
    deed = _("{who} recovers", who=who)
    if seat != turn.seat:
        deed = _("{who} recovers with {helper}'s help", who=who, helper=game.who(turn.seat))
    turn.tell(told(deed, turn.person, how))
    facts = {"die": die, "before": before, "total": total}
    turn.tell(_("Rolled {die}: stress falls from {before} to {total}.", **facts), style="detail")


def settle(game: Fireside, turn: Turn, card: Id, what: str, *, leaves: bool) -> None:
    """Say what the overstress did. The character plays on from 0, or leaves the story."""
    seat = game.overstressed(card)
    if seat is None:
        raise Refusal(_("That overstress has been settled already."))
    refusal = _("Only that character's player or the GM can settle this.")
    turn.require(seat, turn.gm, refusal=refusal)
    what = tidy(what, _("What happened"), LONGEST_TEXT, required=True)
    who = game.who(seat)
    fate = _("{who} leaves the story.", who=who) if leaves else _("{who} plays on.", who=who)
    turn.tell(told(_("{who} is overstressed", who=who), turn.person, what), " ", fate)

    character = game.character(seat)
    take(game, turn, seat, -character.stress)
    character.scar(what, turn.person)
    game.close_results(seat)
    if leaves:
        if character.sheet:
            gone = turn.roster.person(seat), character.sheet
            game.departed = [*game.departed, gone][-DEPARTED_KEPT:]
        game.drop_character(seat)
        turn.say(_("Make a new character with /fireside character."), style="detail")
    else:
        turn.tell(_("Stress starts again from 0."), style="detail")
