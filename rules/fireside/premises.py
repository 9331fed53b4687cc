"""Setting what the story starts from, and bringing on its villain."""

from collections.abc import Callable

from rules.core import Refusal, Turn, _, option_key, tidy
from rules.fireside import monsters
from rules.fireside.pieces import LONGEST_NAME, LONGEST_PREMISE, Premise
from rules.fireside.state import Fireside

HEADINGS = {
    "place": _("Place"),
    "trouble": _("Trouble"),
    "villain": _("Villain"),
    "motive": _("What the villain wants"),
    "opening": _("Opening line"),
}


def require_gm(game: Fireside, turn: Turn) -> None:
    turn.require(turn.gm, refusal=_("Only the GM can set the premise."))


def post(game: Fireside, turn: Turn, premise: Premise) -> None:
    """Put a premise on the table, in place of any other. A blank one takes that away."""
    require_gm(game, turn)
    before, game.premise = game.premise, premise
    if not game.opening():
        game.premise = None
    if not (before or game.premise):
        raise Refusal(_("Fill in at least one part of the premise."))
    if game.premise == before:
        raise Refusal(_("That is the premise already."))
    turn.describe(_("The premise is changed.") if before else _("The premise is set."))


def read(
    start: Premise, typed: Callable[[str], str], worded: Callable[[str], str] = str
) -> Premise:
    """Check what the GM typed over `start`. What is left as `worded` showed it stays a phrase."""

    def passage(key: str, was: str) -> str:
        text = tidy(typed(key), HEADINGS[key], LONGEST_PREMISE)
        return was if text == " ".join(worded(was).split()) else text

    return Premise(
        tone=start.tone,
        place=passage("place", start.place),
        trouble=passage("trouble", start.trouble),
        villain=tidy(typed("villain"), HEADINGS["villain"], LONGEST_NAME),
        strength=start.strength,
        motive=passage("motive", start.motive),
        opening=passage("opening", start.opening),
    )


def villain_waiting(game: Fireside) -> str:
    """Return the villain's name, unless they have been made a monster already."""
    return game.premise.villain if game.premise and not game.villain() else ""


def add_villain(game: Fireside, turn: Turn, villain: str) -> None:
    """Make a monster of the villain, who is named by `option_key` in case the premise changed."""
    premise = game.premise
    if not (premise and premise.villain and option_key(premise.villain) == villain):
        raise Refusal(_("The premise has changed since. /table show has the new one."))
    if game.villain():
        raise Refusal(_("The villain has appeared already. /fireside monster adds another."))
    monsters.add(game, turn, premise.villain, premise.strength, None)
