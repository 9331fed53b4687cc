"""What a side, or an ally on it, may claim as advantages."""

from collections.abc import Sequence

from rules.core import Refusal, Seat, Turn, _, ngettext
from rules.fiction_first.arguments import read_advantages
from rules.fiction_first.character import Fact
from rules.fiction_first.contest import MOST_ADVANTAGES, MOST_TICKED, Advantage, Contest, Side
from rules.fiction_first.game import FictionFirst

OWN_STRENGTHS = _("Only the environment may argue from a character's weakness.")


class Unargued(Refusal):
    """More facts were ticked than count without an argument."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        super().__init__(
            ngettext(
                "{most} ticks count by themselves, and {n} more needs an argument. "
                "Press [[Edit]], and say why it helps here.",
                "{most} ticks count by themselves, and {n} more need arguments. "
                "Press [[Edit]], and say why each helps here.",
                len(facts),
                most=MOST_TICKED,
            )
        )
        self.facts = facts


def ticked(game: FictionFirst, turn: Turn, picked: Sequence[str]) -> list[Advantage]:
    """Return the facts that the mover picked from their sheet. Only a few speak for themselves."""
    sheet = game.sheet(turn.seat)
    candidates = sheet.on_offer()
    if any(fact.key in picked for fact in sheet.weaknesses):
        raise Refusal(OWN_STRENGTHS)
    if not candidates.keys() >= set(picked):
        raise Refusal(_("Your sheet changed while that form was open. Pick your facts again."))
    facts = [candidates[key] for key in picked]
    if len(facts) > MOST_TICKED:
        raise Unargued(facts[MOST_TICKED:])
    return [Advantage.of_fact(turn.person, fact) for fact in facts]


def written(turn: Turn, side: Side, typed: str) -> list[Advantage]:
    """Return the advantages in a form's box. A line that was left as it stood keeps its author."""
    authors = {each.text: (each.by, each.cowriters) for each in side.standing}
    advantages = []
    for text in read_advantages(typed):
        by, cowriters = authors.get(text, (turn.person, ()))
        advantages.append(Advantage(by=by, cowriters=cowriters, source="typed", text=text))
    return advantages


def claim(
    contest: Contest, side: Side, claims: Sequence[Advantage], ally: Seat | None = None
) -> None:
    """Replace a side's own advantages, or those of one ally. An argument counts once a side."""
    replaced = side.brought_by(ally)
    others = [each for each in side.standing if each not in replaced]
    count = len(others) + len(side.struck) + len(claims)
    count -= sum(each.source == "instinct" for each in (*others, *side.struck, *claims))
    for place, each in enumerate(claims[: MOST_ADVANTAGES + 1]):
        argument = each.words if each.source == "instinct" else each.argument
        if contest.bars(side, each):
            raise Refusal(
                _("The GM struck “{words}”, so it can't return in this contest.", words=argument)
            )
        if any(map(each.repeats, (*others, *claims[:place]))):
            raise Refusal(
                _("“{words}” is there twice. An argument counts once a side.", words=argument)
            )
    if count > MOST_ADVANTAGES:
        raise Refusal(
            _(
                "That makes {count} advantages, and a side may have {most}, struck ones included. "
                "Try several smaller contests.",
                count=count,
                most=MOST_ADVANTAGES,
            )
        )
    standing = [*others, *claims]
    # The side's own come first, then each ally's in the order that they joined.
    places = {each.seat: place for place, each in enumerate(side.allies, 1)}
    standing.sort(key=lambda each: 0 if each.seat is None else places.get(each.seat, 0))
    side.advantages = [*standing, *side.struck]


def case(side: Side) -> tuple[str, set[str]]:
    """Return all that the other side weighs before it rolls."""
    return side.outcome, {advantage.line for advantage in side.standing}


def ask_again(turn: Turn, contest: Contest, changed: Side) -> None:
    """After a player's change the other side presses Roll again, and is told so."""
    other = contest.other(changed)
    if other.ready and not turn.by_gm:
        other.ready, turn.passes = False, True


def require_not_dying(game: FictionFirst, seat: Seat) -> None:
    if game.dying(seat):
        raise Refusal(
            _("{who} is at their Last Breath, and can't roll until it is told.", who=game.who(seat))
        )
