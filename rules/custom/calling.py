"""Reading what is typed after `/roll`: a roll's name, changes such as +1, and other words."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core import Refusal, fold
from rules.custom.definition import LONGEST_TITLE, GameRoll
from rules.custom.pieces import MOST_CHANGES
from rules.dice import Roll, Saved, game_roll, parse_all, read_change, recall
from rules.oracles import BRACES

_BARE_STAT = re.compile(r"(?<=[-+]) ?([^\W\d_]+(?: [^\W\d_]+)*)")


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
    """Tell whether text is dice notation, perhaps with stats. Refuse notation that is broken."""
    return bool(parse_all(BRACES.sub("2", typed)))


def with_braces(typed: str, keys: Container[str]) -> str:
    """Read "2d6+Cool" as "2d6+{Cool}". Text that means something as it stands is left alone."""

    def braced(found: re.Match[str]) -> str:
        words = found[1].split()
        for end in range(len(words), 0, -1):
            if fold(name := " ".join(words[:end])) in keys:
                return " ".join([f"{{{name}}}", *words[end:]])
        return found[0]

    try:
        is_dice(typed)
    except Refusal:
        return _BARE_STAT.sub(braced, typed)
    return typed


def is_dice_with_stats(typed: str) -> bool:
    return bool(BRACES.search(typed)) and is_dice(typed)


def parsed(dice: str, changes: Sequence[str] = ()) -> Sequence[Roll]:
    """Parse dice whose stats are filled in: as a game's roll if they are one, or else as plain."""
    try:
        return [game_roll(dice, changes)]
    except Refusal:
        if not (rolls := parse_all(dice)):
            raise
    if changes and not (rolls := recall(" ".join(["x", *changes]), {"x": Saved("", dice)}).rolls):
        return [game_roll(dice, changes)]  # for its refusal
    return rolls
