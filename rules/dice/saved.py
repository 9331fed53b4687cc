"""Rolls that someone has saved under a name, and calling one by it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.core import Refusal, _, fold, tidy
from rules.dice.ending import BLIND, UNSEEN
from rules.dice.label import ADVANTAGE
from rules.dice.limits import LONGEST_NAME, MOST_CHARACTERS
from rules.dice.parser import parse_all, with_modifier
from rules.dice.reader import plain, quote
from rules.dice.tree import Roll

_NAME = _("The name")
_THE_ROLL = _("The roll")
_MODIFIER = re.compile(rf" ?[-+] ?(?:\d|[dw]\d)| (?:with )?(?:{ADVANTAGE}|{UNSEEN}|{BLIND})\.?$| #")
_SUMS = re.compile(rf"(?: ?[-+] ?[^\s+-]+)*(?: (?:with )?{ADVANTAGE})?")
_ANY_DIE = "1d20"

ByName = Mapping[str, tuple[str, str]]
"""Someone's saved rolls, each a name and a text, by `Saved.key`."""


class Called(NamedTuple):
    """What was typed, with each name spelt out as its dice, and the rolls that it asks for."""

    text: str
    rolls: tuple[Roll, ...]


class Saved(NamedTuple):
    """A roll as it was typed, and its name."""

    name: str
    text: str

    @property
    def key(self) -> str:
        return fold(self.name)


def to_save(name: str, text: str) -> Saved:
    """Check that the text is a roll, and that typing the name could call it."""
    name = tidy(name, _NAME, LONGEST_NAME, required=True)
    text = tidy(text, _THE_ROLL, MOST_CHARACTERS, required=True)
    if not parse_all(text):
        raise Refusal(_("Only plain dice can be saved, as in /roll what:2d6+1 save:go aggro."))
    try:
        callable_by = ";" not in plain(name) and not parse_all(name)
    except Refusal:
        callable_by = False
    if not callable_by:
        raise Refusal(
            _(
                "{name} would be read as dice. Start the name with a word, and leave out any ;.",
                name=quote(name),
            )
        )
    return Saved(name, text)


def may_name_a_roll(typed: str) -> bool:
    """Tell text in which a saved roll's name could stand from text that is dice throughout."""
    if ";" not in typed:
        return not parse_all(typed)
    try:
        return len(parse_all(typed)) <= typed.count(";")
    except Refusal:
        return True


def recall(typed: str, saved: ByName) -> Called:
    """Read text in which names may stand for rolls. Text that is neither has no rolls."""
    if saved and len(typed) <= MOST_CHARACTERS:
        parts = [part.strip() for part in " ".join(typed.split()).split(";") if part.strip()]
        named = [_call(part, saved) for part in parts]
        if any(named):
            called = [
                one or Called(part, parse_all(part)) for one, part in zip(named, parts, strict=True)
            ]
            if all(one.rolls for one in called):
                text = "; ".join(one.text for one in called)
                parse_all(text)  # for the limits, which hold for them together
                return Called(text, tuple(roll for one in called for roll in one.rolls))
    return Called(typed, parse_all(typed))


def _call(typed: str, saved: ByName) -> Called | None:
    """Find the longest name that only a modifier follows. "attack the orc" is not "attack"."""
    ends = [found.start() for found in _MODIFIER.finditer(plain(typed))]
    for end in [len(typed), *reversed(ends)]:
        one = saved.get(fold(typed[:end]))
        # Folding drops a minus sign, and "bow-1" is not "bow 1".
        if one and _signs(typed[:end]) == _signs(one[0]):
            return _modified(Saved(*one), typed[end:].rstrip("."))
    return None


def _signs(text: str) -> int:
    return len(re.findall(r"- ?\d", plain(text)))


def _modified(saved: Saved, modifier: str) -> Called:
    """Add the sums to the first roll's dice. Words after them label it, or hide it."""
    sums = _SUMS.match(plain(modifier))
    end = sums.end() if sums else 0
    [words, *others] = parse_all(_ANY_DIE + modifier[end:])
    if others or words.echo() != _ANY_DIE:  # they were notation after all
        end, words = len(modifier), Roll(0)
    text = with_modifier(saved.text, modifier[:end])
    first, *rest = (replace(roll, label=roll.label or saved.name) for roll in parse_all(text))
    first.label, first.bands = words.label or first.label, words.bands or first.bands
    if words.sight != "public":
        first.sight = words.sight
    return Called(text, (first, *rest))
