"""Where one roll ends and the next begins."""

import re

from rules.dice.label import ADVANTAGE
from rules.dice.scanner import DIE, FUNCTION, normalized

_TOKEN = re.compile(rf"(?P<dice>{DIE})|\[[^\[\]]*\]|[(){{}};,#]| ! ")
_NEXT_ROLL = re.compile(
    rf"[; ]*(?:{ADVANTAGE} |[(\[][^\W\d][^()\[\]]*[)\]]:? ?)?"
    rf"(?:\d+ ?[-+*×#x ] ?|[({{] ?|{FUNCTION}(?:\d+, ?)?)*{DIE}"
)


def split(typed: str) -> list[str]:
    """Split before dice that follow a semicolon, or a comma outside brackets and marked labels."""
    if typed.isascii() and ";" not in typed and "," not in typed:
        return [typed]
    text = normalized(typed)
    rolls, start, depth, has_dice, in_label = [], 0, 0, False, False
    for token in _TOKEN.finditer(text):
        mark = token[0]
        depth += (mark in "({") - (mark in ")}")
        has_dice |= bool(token["dice"])
        in_label |= has_dice and mark in {"#", " ! "}
        divides = mark == ";" or (mark == "," and not depth and not in_label)
        if divides and has_dice and _NEXT_ROLL.match(text, token.end()):
            rolls.append(typed[start : token.start()])
            start, depth, has_dice, in_label = token.end(), 0, False, False
    return [roll.strip("; ") for roll in [*rolls, typed[start:]]]
