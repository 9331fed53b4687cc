"""Three complications for a GM who has to say what a roll or an overstress cost."""

from typing import NamedTuple

from rules.core import Id, Model, Person, Phrase, Refusal, Seat, Turn, _
from rules.fireside.outcomes import Outcome, Risk, Strength
from rules.fireside.pieces import OVERSTRESS, Action, Monster, Sheet
from rules.fireside.state import Fireside

OFFERED = 3
DEALS = 100_000
RISK_OF: dict[Strength, Risk] = {
    "weak": "average",
    "average": "average",
    "strong": "high",
    "epic": "high",
}


class AtRisk(Model):
    """The ideas that fit one risk."""

    complications: list[str]
    overstress: list[str]
    flaw: list[str]
    something: list[str]
    overstress_flaw: list[str]
    overstress_something: list[str]


class Ideas(Model):
    """Our tables. Each entry is a template, with `{who}` and perhaps `{monster}`."""

    monster: list[str]
    low: AtRisk
    average: AtRisk
    high: AtRisk

    def at(self, risk: Risk) -> AtRisk:
        return {"low": self.low, "average": self.average, "high": self.high}[risk]


class Moment(NamedTuple):
    """What the ideas have to fit."""

    played: tuple[Person, str]
    """Whom it happened to, and as which character."""
    risk: Risk
    sheet: Sheet | None
    outcome: Outcome | None = None
    """None for an overstress."""
    monster: Monster | None = None


class Idea(NamedTuple):
    """A complication, with the line of the sheet that it uses, if it uses one."""

    text: str
    uses: str = ""


def moment(game: Fireside, turn: Turn, card: Id) -> Moment:
    """Return what happened on a card, if it calls for a complication."""
    turn.require(turn.gm, refusal=_("Ideas are for the GM, who may have a surprise in store."))
    if (seat := game.overstressed(card)) is not None:
        played = turn.roster.person(seat), game.who(seat).character
        return Moment(played, _risk_behind_overstress(game, seat), game.sheet(seat))
    if card not in game.rolls.results:
        raise Refusal(_("That moment has passed, so there are no more ideas for it."))
    result = game.rolls.results[card]
    if result.outcome is Outcome.SUCCESS:
        raise Refusal(_("A success has no price."))
    action, sheet = result.action, game.sheet(result.action.seat)
    played = result.played(action.seat)
    if sheet and result.closed and sheet.name != played[1]:
        sheet = None  # another character's
    monster = game.standing().get(action.against or 0)
    foe = monster if monster and monster.limit else None
    return Moment(played, _risk(game, action), sheet, result.outcome, foe)


def _risk(game: Fireside, facing: Action | Fireside) -> Risk:
    return RISK_OF[game.monsters[facing.against].strength] if facing.against else facing.risk


def _risk_behind_overstress(game: Fireside, seat: Seat) -> Risk:
    """Return the risk of the roll that caused it; or if none did, the table's."""
    newest = next((r for r in reversed([*game.rolls.results.values()]) if seat in r.totals), None)
    caused = newest and not newest.closed and newest.totals[seat] >= OVERSTRESS
    return _risk(game, newest.action if newest and caused else game)


def deal(turn: Turn) -> int:
    """Return a number that says where to start in each table."""
    return turn.pick(range(DEALS))


def offer(ideas: Ideas, moment: Moment, who: str, dealt: int, page: int = 0) -> list[Idea]:
    """Return three ideas. Each page reads on, so none comes back until its table is used up."""
    tables = ideas.at(moment.risk)
    general = tables.complications if moment.outcome else tables.overstress
    special = [[Idea(text) for text in ideas.monster]] if moment.monster else []
    if personal := _personal(tables, moment):
        special.append(personal)
    picked = []
    shares = [([Idea(text) for text in general], OFFERED - len(special))]
    for table, share in [*shares, *((table, 1) for table in special)]:
        dealt, start = divmod(dealt, len(table))
        picked += [table[(start + page * share + n) % len(table)] for n in range(share)]
    names = {"who": who, "monster": moment.monster.name if moment.monster else ""}
    return [Idea(Phrase(text, names), uses) for text, uses in picked]


def _personal(tables: AtRisk, moment: Moment) -> list[Idea]:
    if not (sheet := moment.sheet):
        return []
    flaws = tables.flaw if moment.outcome else tables.overstress_flaw
    somethings = tables.something if moment.outcome else tables.overstress_something
    flaw = _("Flaw: {flaw}.", flaw=sheet.flaw.rstrip("."))
    something = _("Something: {something}.", something=sheet.something.rstrip("."))
    return [
        *(Idea(text, flaw) for text in flaws if sheet.flaw),
        *(Idea(text, something) for text in somethings if sheet.something),
    ]
