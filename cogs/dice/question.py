"""The private question about text that could be dice or an action, or public or hidden.

The text is read back from the question, so it is stored nowhere and outlives a restart.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.cards import Button, Card, note
from bot.text import clip, md, small, unescape
from cogs.dice.controls import AS_ACTION, AS_DICE
from rules.core import _
from rules.dice import SIGHTS, Called, Roll, Sight, most_hidden

LONGEST_QUOTED = 1000
_LONGEST_ON_BUTTON = 40


class Meaning(NamedTuple):
    """One roll that some text could stand for."""

    text: str
    rolls: tuple[Roll, ...]
    """There are none for a roll of the game's own, which the game reads."""
    sight: Sight
    perhaps: Sight

    @classmethod
    def of(cls, called: Called, sight: Sight = "public") -> Self:
        return cls(*called, most_hidden(called.sight, sight), called.perhaps)

    def sights(self, asked: Sight, *, has_gm: bool) -> list[Sight]:
        """List who might be meant to see it, the fewest first. With one, there is no doubt."""
        least = most_hidden(self.sight, asked)
        most = most_hidden(least, self.perhaps)
        sights = SIGHTS[SIGHTS.index(least) : SIGHTS.index(most) + 1]
        return [one for one in reversed(sights) if has_gm or one != "blind" or one == least]


def question(
    typed: str, meanings: Sequence[Meaning], asked: Sight, *, at_table: bool, or_action: bool
) -> Card:
    """Offer a button for each different meaning, and each way that it could be hidden."""
    offers: dict[tuple[str, Sight], int] = {}
    for n, meaning in enumerate(meanings):
        dice = "; ".join(roll.echo(lambda tag: "") for roll in meaning.rolls) or meaning.text
        for sight in meaning.sights(asked, has_gm=at_table):
            offers.setdefault((dice, sight if at_table or sight != "blind" else "secret"), n)
    buttons = [_offer(n, dice, sight) for (dice, sight), n in offers.items()]
    if or_action:
        buttons.append(AS_ACTION.button(_("It's an action")))
    if not meanings:
        asking = _("This looks like a roll, but I can't read it as dice.")
        hint = _("Type dice as in 2d6+1, or 3x d20 to repeat a roll.")
    elif any(meaning.perhaps != "public" for meaning in meanings):
        asking = _("Should this roll be hidden?")
        hint = _("To skip this question, end with secret:True, blind:True or secret:False.")
    else:
        asking = _("What did you mean by this?")
        hint = _("To skip this question, start with the dice, as in d20+5 stealth.")
    return note(asking, md("> {}", typed), small(hint), buttons=buttons)


def hidden_action(typed: str) -> Card:
    """Ask about an action that ends in a word such as "secret"."""
    warning = _("Only plain dice can be hidden. As an action, everyone would see this:")
    return note(warning, md("> {}", typed), buttons=[AS_ACTION.button(_("It's an action"))])


def asked_about(shown: str) -> str:
    """Return the text that a question quotes."""
    return next((unescape(line[2:]) for line in shown.split("\n") if line.startswith("> ")), "")


def _offer(meaning: int, dice: str, sight: Sight) -> Button:
    dice = clip(dice, _LONGEST_ON_BUTTON)  # or the button would lose the words that matter
    labels = {
        "public": _("Roll {dice}", dice=dice),
        "secret": _("Roll {dice} in secret", dice=dice),
        "blind": _("Roll {dice} blind", dice=dice),
    }
    return AS_DICE.button(labels[sight], meaning, sight, emoji="🎲", style="primary")
