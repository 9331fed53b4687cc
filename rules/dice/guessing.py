"""Guessing which roll was meant by text that is not quite notation, such as "2s6"."""

import re
from contextlib import suppress
from dataclasses import dataclass

from rules.core import Refusal
from rules.dice.hiding import BLIND, UNSEEN
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.parser import parse_all, sections
from rules.dice.scanner import normalized
from rules.dice.tree import Sight

_DICE = re.compile(r"(?<![^\W\d])(?<!\d)(?:\d+[#x])?\(*(?:\d*[dwдк](?:\d+|%)|\d+df\b)")
# Another letter for the d, whether a slip of the thumb or another language's: "2s6", "k20".
_MISTYPED = re.compile(
    r"(?:\d+ ?[^\W\dx]{1,2}|[^\W\d])(?=\d+(?:$|[-+*/! .]|k[hl]))"
    r"|\d+ ?(?:dice|dados?|d[eé]s?|w[uü]rfel) ?(?:de )?(?=\d)"
)
_LETTERS_FOR_DIGITS = re.compile(r"[\dlio]*d[\dlio]*\d[\dlio]*(?=$|[-+ ])")
_DIGITS = str.maketrans("lio", "110")
# Discord turned the "#d20" of "3#d20" into a channel; or sums alone; or another bot's command.
_NO_WORDS = re.compile(r"\d+ ?<#\d+>|[-+*/×x()\d .]*\d[-+*/×x()\d .]*$|[/!]\w|\[\[")
# Dice with their faces listed, or a short code with a target: "d{1,2,3}", "cc<=50".
_FOREIGN = re.compile(r"\d*[dwдк][{\[(]|[a-z\d]{1,5}(?:\(-?\d\))? ?[<>=≤≥@]+ ?\d")
# What stands before the dice may be meant to do something to them: "sqrt (d20)", "half of 8d6".
_OPERATION = re.compile(
    r"^[a-z]+ \(\d*d\d|^(?:half|halve|double|twice|triple|avg|average|mean|sum|count|best|worst"
    r"|max|min|ceil|floor|round|abs|sqrt|repeat)(?: of| up| down)? \(?\d*d\d"
)
_COMMAND = re.compile(r"^[/!.]\w+|\b(?:roll|r)$|[\[(:=,]+$", re.IGNORECASE)
_SECRETLY = re.compile(rf"[/!.]?(?:[psh]|w|gr|gm|self|{UNSEEN})(?:r|roll)?\b")
_BLINDLY = re.compile(rf"[/!.]?(?:b|verdeckt|{BLIND})(?:r|roll)?\b")


@dataclass(frozen=True, slots=True)
class Guess:
    """One roll that the text could stand for."""

    text: str
    sight: Sight = "public"
    corrected: bool = False
    """Its dice are not quite as they were typed."""


def looks_like_a_roll(typed: str) -> bool:
    text = normalized(typed)
    patterns = _MISTYPED, _LETTERS_FOR_DIGITS, _NO_WORDS, _FOREIGN
    return bool(_DICE.search(text)) or any(pattern.match(text) for pattern in patterns)


def guesses(typed: str) -> list[Guess]:
    """Return the rolls that tidy text could stand for, the likeliest first. Each one parses."""
    if len(typed) > MOST_CHARACTERS:
        return []
    found = []
    for guess in _candidates(typed):
        with suppress(Refusal):
            if parse_all(guess.text):
                found.append(guess)
    return found


def _candidates(typed: str) -> list[Guess]:
    text = normalized(typed)
    if slip := _MISTYPED.match(text):
        count = "".join(filter(str.isdecimal, slip[0]))
        return [Guess(f"{count}d{typed[slip.end() :]}", corrected=True)]
    if slip := _LETTERS_FOR_DIGITS.match(text):
        return [Guess(slip[0].translate(_DIGITS) + typed[slip.end() :], corrected=True)]
    blind = _BLINDLY.match(text)
    hidden = blind or _SECRETLY.match(text)
    roll = "; ".join(map(_dice_first, typed[hidden.end() if hidden else 0 :].split(";")))
    if hidden:
        return [Guess(roll, "blind" if blind else "secret"), Guess(roll)]
    return [Guess(roll, corrected=bool(_OPERATION.search(text)))]


def _dice_first(typed: str) -> str:
    """Turn "stealth d20+5" into "d20+5 stealth"."""
    dice = _DICE.search(normalized(typed))
    if not dice:
        return typed
    label = _COMMAND.sub("", typed[: dice.start()].strip()).strip(" :")
    roll = typed[dice.start() :]
    while roll.endswith(("]", ")")) and sum(map(roll.count, ")]")) > sum(map(roll.count, "([")):
        roll = roll[:-1]
    with suppress(Refusal):
        *dice_and_target, words = sections(roll)
        if label:
            return f"{''.join(dice_and_target)} {label}{words}"
    return f"{roll} {label}".strip()
