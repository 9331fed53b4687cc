"""What follows the dice and is no part of their label: bands, and words such as "secret"."""

import re

from rules.core import Refusal, _
from rules.dice.bands import cut_bands, ready_bands
from rules.dice.label import marked_label
from rules.dice.reader import Reader
from rules.dice.tree import Pool, Roll

UNSEEN = "(?:in |en |em )?(?:secret(?:ly|o|a|amente)?|segredo)|geheim|heimlich"
PRIVATE = "private(?:ly)?|hidden|whisper|privat|priv[eé]|privado|verdeckt"
BLIND = "blind|aveugle|a ciegas|[aà]s cegas"
_SORT = "sort(?:ed|iert)?|tally|ordenados?|tri[eé]s?"
_READY = "outcomes|bands|ergebnisse|resultados|r[eé]sultats"

_WORD = (
    rf"(?:(?P<secret>{UNSEEN})|(?P<private>{PRIVATE})|(?P<blind>{BLIND})"
    rf"|(?P<sort>{_SORT})|(?P<ready>{_READY}))"
)
_MAY_END = re.compile(rf"[ ,;:/|(](?:\D*\d|\D*:|.*,|{_WORD})")
_LAST = re.compile(
    rf"(?P<gap>[,;:] ?| ?\(| ){_WORD}\)?[.!]?(?=$| (?:adv|dis)(?:adv)?(?:a?ntage)?$)"
)
_SORT_FIRST = re.compile(rf" (?:{_SORT})(?= (?!(?:the|out|of|through|my|it)\b))")
# After one of these, it is a thing in the story: "d20 learn her secret".
_NOUN = re.compile(
    r"\b(?:the|an?|my|your|our|his|her|its|their|top|dark|big|keep|find|for|of|no|best|worst"
    r"|[eu]l|une?|le|[ms]on|su|o|um|\w+['’]s)$"
)


def cut_ending(reader: Reader, roll: Roll, pools: list[Pool]) -> None:
    """Apply the bands and the words that end a roll, and leave the reader only the rest."""
    if not _MAY_END.search(reader.text, reader.at):
        return
    _cut_words(reader, roll, pools, only_apart=True)
    roll.bands = cut_bands(reader, roll, marked_label(reader)) or roll.bands
    _cut_words(reader, roll, pools, only_apart=False)


def _cut_words(reader: Reader, roll: Roll, pools: list[Pool], *, only_apart: bool) -> None:
    if found := reader.sees(_SORT_FIRST):
        _sort(pools)
        reader.cut(*found.span())
    while found := _LAST.search(reader.text, reader.at, marked_label(reader)):
        apart = found["gap"] != " " or found.start() == reader.at
        if not apart and (
            only_apart
            or found["private"]
            or found["blind"]
            or _NOUN.search(reader.text, reader.at, found.start())
            or (found["ready"] and not ready_bands(roll.term))
        ):
            return
        if found["sort"]:
            _sort(pools)
        elif found["ready"]:
            _give_ready_bands(roll)
        elif roll.sight != "blind":
            roll.sight = "blind" if found["blind"] else "secret"
        reader.cut(*found.span())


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
