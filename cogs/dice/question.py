"""The private question about text that could be dice or an action.

The text is read back from the question, so it is stored nowhere and outlives a restart.
"""

from bot.cards import Button, Card, note
from bot.text import md, small, unescape
from cogs.dice.controls import AS_ACTION, AS_DICE
from rules.core import _
from rules.dice import Reading, Sight, parse_all

LONGEST_QUOTED = 1000


def question(typed: str, readings: list[Reading], sights: list[Sight], *, or_action: bool) -> Card:
    """Offer a button for each different reading, public or hidden as `sights` says."""
    offers = {
        (one.text, sight): n for n, (one, sight) in enumerate(zip(readings, sights, strict=True))
    }
    buttons = [_offer(n, text, sight) for (text, sight), n in offers.items()]
    if or_action:
        buttons.append(AS_ACTION.button(_("It's an action")))
    if readings:
        asked, hint = (
            _("What did you mean by this?"),
            _("To skip this question, start with the dice, as in d20+5 stealth."),
        )
    else:
        asked = _("This looks like a roll, but I can't read it as dice.")
        hint = _("Type dice as in 2d6+1, or 3x d20 to repeat a roll.")
    return note(asked, md("> {}", typed), small(hint), buttons=buttons)


def asked_about(shown: str) -> str:
    """Return the text that a question quotes."""
    return next((unescape(line[2:]) for line in shown.split("\n") if line.startswith("> ")), "")


def _offer(reading: int, text: str, sight: Sight) -> Button:
    dice = "; ".join(roll.echo(lambda tag: "") for roll in parse_all(text))
    labels = {
        "public": _("Roll {dice}", dice=dice),
        "secret": _("Roll {dice} in secret", dice=dice),
        "blind": _("Roll {dice} blind", dice=dice),
    }
    return AS_DICE.button(labels[sight], reading, sight, emoji="🎲", style="primary")
