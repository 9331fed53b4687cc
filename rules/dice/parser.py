"""Reads what was typed into its rolls, and holds them to the limits together."""

import re
from functools import lru_cache

from rules.core import Refusal, _, tidy
from rules.dice.grammar import Parser, too_many
from rules.dice.limits import MOST_CHARACTERS, MOST_DICE, MOST_REPEATS
from rules.dice.reader import LETTER
from rules.dice.several import split
from rules.dice.tree import (
    Roll,
)

_THE_ROLL = _("The roll")
_WRAPPED = re.compile(
    r"(?P<command>[/!.]r(?:oll)? ?(?:what: ?)?|(?:r|roll|what):? )(?=[\d(]|[dw][\d%])"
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
    typed = _unwrapped(text)
    first = Parser(_repeat_in_front(typed))
    if not first.finds_notation():
        return ()
    if len(typed) > MOST_CHARACTERS:
        raise Refusal(
            _(
                "That roll is {length} characters long. Keep it to {most}.",
                length=len(typed),
                most=MOST_CHARACTERS,
            )
        )
    parts = split(typed)
    parsers = [first] if parts == [typed] else list(map(_started, parts))
    rolls = tuple([parser.roll() for parser in parsers])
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


def with_modifier(text: str, modifier: str) -> str:
    """Put a modifier such as "+1" after the first roll's dice, ahead of its label and bands."""
    parser = _started(_unwrapped(text))
    parser.repeats()
    parser.sum()
    return parser.typed[: parser.at] + modifier + parser.typed[parser.at :]


def with_more_dice(text: str, more: int) -> str:
    """Change how many dice the first pool has, to none at the fewest."""
    parser = _started(_unwrapped(text))
    parser.repeats()
    if not (found := _COUNT.search(parser.text, parser.at)):
        return text
    count = max(int(found["count"] or 1) + more, 0)
    return f"{parser.typed[: found.start()]}{count}{parser.typed[found.end() :]}"


def _unwrapped(text: str) -> str:
    """Take off what other dice bots want around a roll, as in "/r 2d6" and "[[2d6]]"."""
    typed = tidy(text, _THE_ROLL, len(text))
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
    parser = Parser(_repeat_in_front(typed))
    parser.finds_notation()
    return parser
