"""Rolls that someone has saved under a name, and calling one by it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.core import Refusal, _, fold, tidy
from rules.dice.bands import ready_bands
from rules.dice.ending import READY
from rules.dice.hiding import Hiding, assume_hidden, hiding, most_hidden, with_sight
from rules.dice.label import ADVANTAGE, without_advantage
from rules.dice.limits import LONGEST_NAME, MOST_CHARACTERS
from rules.dice.parser import Sections, parse_all, sections, unwrapped, with_more_dice
from rules.dice.scanner import DIE, FUNCTION, SIGN, VERSUS, normalized, quote
from rules.dice.several import split
from rules.dice.tree import Pool, Roll, Sight

_NAME = _("The name")
_THE_ROLL = _("The roll")
_MODIFIER = re.compile(
    rf" ?[-+] ?(?:\d|[dw]\d|{FUNCTION})| ?{SIGN} ?-?\d| {VERSUS} (?=each|[-+\d (]*{DIE})| #|: \d"
    rf"| (?:with )?(?:{ADVANTAGE}|{READY})(?=\.?$| ?[-+<>=≤≥#:]| {VERSUS} | (?:{READY})$)"
)
_MORE_DICE = re.compile(r" ?([-+]) ?(\d+) ?[dDwW](?= ?$| ?[-+<>=≤≥,:#]| [^\W\d])")
_ENDS_IN_DICE = re.compile(r"(?:[2-9]|\d\d) ?d[^-+*/)]*$")
_ANY_DIE = "(1d20)"


class Called(NamedTuple):
    """Some rolls as they were typed, with each saved roll's name replaced by its dice."""

    text: str
    rolls: tuple[Roll, ...]

    @property
    def sight(self) -> Sight:
        """The whole reply is as hidden as any part of it."""
        return most_hidden("public", *[roll.sight for roll in self.rolls])

    @property
    def perhaps(self) -> Sight:
        return most_hidden("public", *[roll.perhaps for roll in self.rolls])


class Saved(NamedTuple):
    """A roll as it was typed, and its name."""

    name: str
    text: str

    @property
    def key(self) -> str:
        return fold(self.name)


def to_save(name: str, text: str, sight: Sight = "public") -> Saved:
    """Check that the text is a roll, and that typing the name could call it."""
    name = tidy(name, _NAME, LONGEST_NAME, required=True)
    text = tidy(text, _THE_ROLL, MOST_CHARACTERS, required=True)
    if not (rolls := parse_all(text)):
        raise Refusal(_("Only plain dice can be saved, such as 2d6+1."))
    if most_hidden(sight, own := Called(text, rolls).sight) != own:
        text = tidy(with_sight(text, sight), _THE_ROLL, MOST_CHARACTERS)
    try:
        callable_by = ";" not in normalized(name) and not parse_all(name)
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
    """Tell whether some of the text is not dice, and so could be a saved roll's name."""
    if ";" not in typed:
        return not parse_all(typed)
    try:
        return len(parse_all(typed)) <= typed.count(";")
    except Refusal:
        return True


def recall(typed: str, saved: Mapping[str, Saved]) -> Called:
    """Read text in which names may stand for `saved` rolls. Text that is neither has no rolls."""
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


def _call(typed: str, saved: Mapping[str, Saved]) -> Called | None:
    """Find the longest name that only a modifier follows. "attack the orc" is not "attack"."""
    for text, sight, _perhaps in Hiding(typed), hiding(typed), assume_hidden(typed):
        ends = [found.start() for found in _MODIFIER.finditer(normalized(text))]
        for end in [len(text), *reversed(ends)]:
            one = saved.get(fold(text[:end]))
            # Folding drops a minus sign, and "bow-1" is not "bow 1".
            if one and _signs(text[:end]) == _signs(one.name):
                return _modified(one, with_sight(text[end:].rstrip("."), sight))
    return None


def _signs(text: str) -> int:
    return len(re.findall(r"(?:-|[<>=≤≥] ?) ?\d", normalized(text)))


def _modified(saved: Saved, modifier: str) -> Called:
    """Change the first roll's dice as the modifier says. Its words label it, or hide it."""
    first, *others = split(unwrapped(saved.text))
    kept, asked = hiding(first), hiding(_ANY_DIE + modifier.replace("−", "-"))
    was = parse_all(first)[0]
    changes, mark, label = asked.rest.partition("#")
    own = _with_more_dice(sections(kept.rest), was, changes)
    changes, advantage = without_advantage(_MORE_DICE.sub("", changes))
    extra = sections(changes + mark + label)
    sums = own.sums + extra.sums.removeprefix(_ANY_DIE)
    against, target = extra.against or own.against, extra.target or own.target
    if target and not against and _ENDS_IN_DICE.search(normalized(sums)):
        sums = f"({sums})"  # or the target could be one for each die
    dice = (
        " ".join([own.front + sums + own.advantage + extra.advantage, *advantage])
        + against
        + target
    )

    worded = parse_all(dice + extra.words)[0]
    text = dice + (extra.words if worded.bands else own.words)
    text = "; ".join([with_sight(text, most_hidden(kept.sight, asked.sight)), *others])
    roll, *rest = (replace(roll, label=roll.label or saved.name) for roll in parse_all(text))
    roll.label = worded.label or was.label or saved.name
    roll.perhaps = most_hidden(was.perhaps, asked.perhaps)
    roll.notes = [*roll.notes, *worded.notes]
    return Called(text, (roll, *rest))


def _with_more_dice(own: Sections, roll: Roll, changes: str) -> Sections:
    """Apply each "+1d" or "-1d" to the saved dice."""
    if not (more := sum(int(sign + count) for sign, count in _MORE_DICE.findall(changes))):
        return own
    sums = with_more_dice(own.sums, more)
    if roll.term == Pool(1, 6) and tuple(roll.bands) == ready_bands(roll.term):
        sums += "kh1"  # the ready outcomes of one d6 are those of the best of several
    return own._replace(sums=sums)
