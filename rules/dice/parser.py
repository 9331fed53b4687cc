"""Reads what was typed into its rolls, and holds them to the limits together."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules.core import Refusal, _
from rules.core.text import visible
from rules.dice.arithmetic import too_many
from rules.dice.grammar import TARGET, Parser
from rules.dice.hiding import hiding
from rules.dice.label import read_advantage
from rules.dice.limits import MOST_CHARACTERS, MOST_DICE, MOST_REPEATS
from rules.dice.scanner import LETTER
from rules.dice.several import split
from rules.dice.tree import Roll

_WRAPPED = re.compile(
    r"(?P<command>[/!.]r(?:oll)? ?(?:what: ?)?|(?:r|roll):? |what(?:: ?| ))(?=[\d(]|[dw][\d%])"
    r"|(?:\[\[|`+|[\"“„«])(?P<inner>.{1,500}?)(?:\]\](?!\])|`+|[\"”“»])(?P<rest>.*)",
    re.IGNORECASE,
)
_COUNT = re.compile(rf"(?:(?P<count>^-\d+|\d+) ?|(?<![^\W\dx]))(?={LETTER}[\d%f])")
_REPEAT = re.compile(
    r"repeat ?\( ?(?:(?P<before>\d+) ?, ?(?P<last>.+)|(?P<first>.+?) ?, ?(?P<after>\d+) ?)"
    r"\)(?![^(]*\))",
    re.IGNORECASE,
)


def parse(text: str) -> Roll | None:
    """Read one roll. Return None for any other text, and refuse notation that is broken."""
    rolls = parse_all(text)
    if len(rolls) > 1:
        raise Refusal(_("That is several rolls. Type just one here."))
    return rolls[0] if rolls else None


@lru_cache(256)
def parse_all(text: str) -> tuple[Roll, ...]:
    """Read one roll or several, or none from text that does not begin with dice."""
    typed = unwrapped(text)
    if len(typed) > MOST_CHARACTERS and not _started(typed).is_notation:
        return ()
    if len(typed) > MOST_CHARACTERS:
        raise Refusal(
            _(
                "That roll is {length} characters long. Keep it to {most}.",
                length=len(typed),
                most=MOST_CHARACTERS,
            )
        )
    parts = list(map(hiding, split(typed)))
    parsers = [_started(part.rest) for part in parts]
    if not parsers[0].is_notation:
        return ()
    rolls = tuple([parser.roll() for parser in parsers])
    for part, roll in zip(parts, rolls, strict=True):
        roll.sight, roll.perhaps = part.sight, part.perhaps
    dice = repeats = 0
    for parser, roll in zip(parsers, rolls, strict=True):
        dice += parser.dice * roll.repeats
        repeats += roll.repeats
    if dice > MOST_DICE:
        raise too_many(dice)
    if repeats > MOST_REPEATS:
        raise Refusal(
            _(
                "That is {count} separate rolls. Make up to {most} at once.",
                count=repeats,
                most=MOST_REPEATS,
            )
        )
    return rolls


class Sections(NamedTuple):
    """The text of one roll in its parts, so that something can be put between them."""

    front: str
    sums: str
    advantage: str
    against: str
    target: str
    words: str


def sections(text: str) -> Sections:
    parser = _started(unwrapped(text))
    steps: list[Callable[[], object]] = [
        parser.repeats,
        parser.sum,
        lambda: read_advantage(parser),
        lambda: parser.versus(Roll(0)),
        lambda: parser.take(TARGET),
    ]
    parts, start = [], 0
    for step in steps:
        step()
        parts.append(parser.typed[start : parser.at])
        start = parser.at
    return Sections._make([*parts, parser.typed[start:]])


def with_more_dice(text: str, more: int) -> str:
    """Change how many dice the first pool has, to none at the fewest."""
    parser = _started(unwrapped(text))
    parser.repeats()
    if not (found := _COUNT.search(parser.text, parser.at)):
        return text
    count = max(int(found["count"] or 1) + more, 0)
    return f"{parser.typed[: found.start()]}{count}{parser.typed[found.end() :]}"


def unwrapped(text: str) -> str:
    """Take off what other dice bots want around a roll, as in "/r 2d6" and "[[2d6]]"."""
    typed = visible(text)
    if found := _WRAPPED.match(typed):
        return typed[found.end() :] if found["command"] else found["inner"].strip() + found["rest"]
    return typed


def _repeat_in_front(typed: str) -> str:
    """Turn "repeat(d8, 3)" into "3#d8"."""
    if not (found := _REPEAT.match(typed)):
        return typed
    times, dice = found["before"] or found["after"], found["first"] or found["last"]
    return f"{times}#{dice}{typed[found.end() :]}"


def _started(typed: str) -> Parser:
    return Parser(_repeat_in_front(typed))
