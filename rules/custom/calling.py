"""Reading what is typed after `/roll`: a roll's name, changes such as +1, and other words."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core import Refusal, fold
from rules.custom.braces import stat_choices, with_numbers, without_shifts
from rules.custom.definition import LONGEST_TITLE, GameRoll, SheetField
from rules.custom.pieces import MOST_CHANGES
from rules.dice import Roll, game_roll, parse_all, read_change, recall
from rules.oracles import BRACES

LONGEST_OUTCOME = 40
"""In plain notation, where a whole roll has 500 characters."""

_NOT_WORDS = re.compile(r"\{[^{}]*\}|[^\w\s'’.!?]|[\d_]")


class Call(NamedTuple):
    """What was asked for. Without a roll, `words` is all that was typed."""

    roll: GameRoll | None
    words: str
    changes: Sequence[str] = ()


def read_call(typed: str, rolls: Mapping[str, GameRoll]) -> Call:
    """Find the roll with the longest name that the text starts with."""
    words = typed.split()
    for end in range(min(len(words), LONGEST_TITLE // 2) if rolls else 0, 0, -1):
        # A change such as "-1" would fold into a name that ends in a number.
        if not _change(words[end - 1]) and (roll := rolls.get(fold("".join(words[:end])))):
            rest, changes = words[end:], list[str]()
            for edge in 0, -1:
                while rest and len(changes) < MOST_CHANGES and (change := _change(rest[edge])):
                    changes.append(change)
                    del rest[edge]
            return Call(roll, " ".join(rest).lstrip(":,;-–— "), changes)
    return Call(None, " ".join(words))


def _change(word: str) -> str:
    if word[0] in "+-−" or word.casefold() in ("adv", "dis"):
        with suppress(Refusal):
            return read_change(word)
    return ""


def is_dice(typed: str) -> bool:
    """Tell notation, with or without stats in it, from other words. Broken notation is refused."""
    return bool(parse_all(BRACES.sub("2", typed)))


def is_dice_with_stats(typed: str) -> bool:
    return bool(BRACES.search(typed)) and is_dice(typed)


def parsed(dice: str, changes: Sequence[str] = ()) -> Sequence[Roll]:
    """Read dice whose numbers are in: a game's, which may have none left, or any plain notation."""
    try:
        return [game_roll(dice, changes)]
    except Refusal:
        if not (rolls := parse_all(dice)):
            raise
    if changes and not (rolls := recall(" ".join(["x", *changes]), {"x": ("", dice)}).rolls):
        return [game_roll(dice, changes)]  # for its refusal
    return rolls


def as_notation(
    call: Call, fields: Mapping[str, SheetField], number: Callable[[SheetField], int]
) -> str:
    """Write a call out for a roll with no card, which takes the first of any choice of stats."""
    dice = call.roll.dice if call.roll else call.words
    stats = stat_choices(dice, fields)
    dice = with_numbers(dice, lambda position: number(stats[position][0]))
    if not call.roll:
        return dice
    if not call.roll.outcomes:
        return recall(" ".join(["x", *call.changes]), {"x": ("", dice)}).text
    roll = game_roll(dice, call.changes)
    outcomes = [f"{key}: {_plainly(words, fields)}" for key, words in call.roll.outcomes.items()]
    outcomes.sort(key=lambda outcome: outcome.casefold().startswith("else"))
    with suppress(Refusal):
        parse_all(text := f"{roll.echo()}: {', '.join(outcomes)}")
        return text
    return roll.echo()


def _plainly(words: str, fields: Mapping[str, SheetField]) -> str:
    """Shorten an outcome to words that notation cannot mistake for totals."""
    words = " ".join(_NOT_WORDS.sub("", without_shifts(words, fields)[0]).split())
    return words[:LONGEST_OUTCOME] + "…" if len(words) > LONGEST_OUTCOME or not words else words
