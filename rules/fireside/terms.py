"""What the game's terms are called, for the rules and the cards alike."""

from rules.core import Part, Person, Words, _, pgettext
from rules.fireside.outcomes import MEANINGS, Outcome, Risk, Strength
from rules.fireside.pieces import Action, Factor

OUTCOMES = {
    Outcome.SUCCESS: _("Success"),
    Outcome.PARTIAL: _("Partial success"),
    Outcome.FAILURE: _("Failure"),
}
VERDICTS = {
    outcome: _("{outcome}: {meaning}", outcome=name, meaning=MEANINGS[outcome])
    for outcome, name in OUTCOMES.items()
}
RISKS: dict[Risk, str] = {
    "low": _("Low risk"),
    "average": _("Average risk"),
    "high": _("High risk"),
}
MONSTERS: dict[Strength, str] = {
    "weak": _("a weak monster"),
    "average": _("an average monster"),
    "strong": _("a strong monster"),
    "epic": _("an epic monster"),
}
DANGERS: dict[Strength, str] = {
    "weak": _("a weak danger"),
    "average": _("an average danger"),
    "strong": _("a strong danger"),
    "epic": _("an epic danger"),
}
LABELS = {
    "talent": _("Talent"),
    "item": _("Item"),
    "push": _("Push"),
    "aid": _("Aid"),
    "interference": _("Interference"),
    "attack": _("Attack"),
}
IN_A_LIST = {
    "talent": pgettext("adds a die", "talent"),
    "item": pgettext("adds a die", "item"),
    "push": pgettext("adds a die", "push"),
    "aid": pgettext("adds a die", "aid"),
    "interference": pgettext("takes a die away", "interference"),
}


def factor_name(action: Action, factor: Factor) -> str:
    """Name what adds or takes a die, with which talent or item it is if that is known."""
    if factor in ("talent", "item") and (used := action.using.get(factor)):
        words = Words.by(used.by, used.text)
        return _("{factor} “{words}”", factor=IN_A_LIST[factor], words=words)
    return IN_A_LIST[factor]


def told(deed: Part, author: Person, text: str) -> str:
    """Close a whole clause, with what its author typed about it if they typed anything."""
    if text:
        return _("{deed}: “{words}”.", deed=deed, words=Words.by(author, text))
    return _("{deed}.", deed=deed)
