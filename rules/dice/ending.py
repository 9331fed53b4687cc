"""What follows the dice and is no part of their label: bands, and words such as "outcomes"."""

import re

from rules.core import Refusal, _
from rules.dice.bands import cut_bands, ready_bands
from rules.dice.label import marked_label
from rules.dice.scanner import Scanner
from rules.dice.tree import Pool, Roll

SORT = "sort(?:ed|iert)?|tally|ordenados?|tri[eé]s?"
READY = "outcomes|bands|ergebnisse|resultados|r[eé]sultats"

_WORD = rf"(?:(?P<sort>{SORT})|{READY})"
_MAY_END = re.compile(rf"[ ,;:/|(](?:\D*\d|\D*:|.*,|{_WORD})")
_LAST = re.compile(
    rf"(?P<gap>[,;:] ?| ?\(| ){_WORD}\)?[.!]?(?=$| (?:adv|dis)(?:adv)?(?:a?ntage)?$)"
)
_SORT_FIRST = re.compile(rf" (?:{SORT})(?= (?!(?:the|out|of|through|my|it)\b))")
# After one of these, it is a thing in the story: "2d6 rally the bands".
_NOUN = re.compile(r"\b(?:the|an?|my|your|our|his|her|its|their|for|of|no|best|worst|\w+['’]s)$")


def cut_ending(scanner: Scanner, roll: Roll, pools: list[Pool]) -> None:
    """Apply the bands and the words that end a roll, and leave the scanner only the rest."""
    if not _MAY_END.search(scanner.text, scanner.at):
        return
    _cut_words(scanner, roll, pools, only_apart=True)
    roll.bands = cut_bands(scanner, roll, marked_label(scanner)) or roll.bands
    _cut_words(scanner, roll, pools, only_apart=False)


def _cut_words(scanner: Scanner, roll: Roll, pools: list[Pool], *, only_apart: bool) -> None:
    if found := scanner.sees(_SORT_FIRST):
        _sort(pools)
        scanner.cut(*found.span())
    while found := _LAST.search(scanner.text, scanner.at, marked_label(scanner)):
        apart = found["gap"] != " " or found.start() == scanner.at
        if not apart and (
            only_apart
            or _NOUN.search(scanner.text, scanner.at, found.start())
            or not (found["sort"] or ready_bands(roll.term))
        ):
            return
        if found["sort"]:
            _sort(pools)
        elif not roll.bands:  # as in "2d6 outcomes: 7+ hit, else miss"
            _give_ready_bands(roll)
        scanner.cut(*found.span())


def _sort(pools: list[Pool]) -> None:
    for pool in pools:
        pool.order = pool.order or "s"


def _give_ready_bands(roll: Roll) -> None:
    roll.bands = ready_bands(roll.term)
    if not roll.bands:
        raise Refusal(
            _(
                "Ready outcomes are for 2d6+1 and for the best of some d6, as in 3d6kh1. "
                "For other dice write your own, as in d20: 15+ hit, else miss."
            )
        )
