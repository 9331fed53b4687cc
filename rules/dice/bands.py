"""Outcomes in words: bands as players type them, and the ready ones."""

import re

from rules.core import Refusal, _
from rules.dice.limits import MOST_BANDS
from rules.dice.reader import DIE, Reader, number, quote
from rules.dice.tree import Band, Chain, Keep, Pool, Tagged, Term

MOVE = (
    Band(_("It works"), low=10),
    Band(_("It works, at a price"), 7, 9),
    Band(_("It goes wrong"), high=6),
)
BEST_OF = (
    Band(_("Critical! It works, and then some"), critical=True),
    Band(_("It works"), 6, 6),
    Band(_("It works, at a price"), 4, 5),
    Band(_("It goes wrong"), 1, 3),
)

# In English, German, Spanish, French and Portuguese.
_MORE = (
    "(?:or|and|&) (?:more|higher|above|over|up|better)|(?:oder|und) (?:mehr|höher)"
    "|o m[aá]s|(?:ou|et) plus|ou mais"
)
_LESS = (
    "(?:or|and|&) (?:less|lower|below|under|fewer|worse)|(?:oder|und) (?:weniger|niedriger)"
    "|ou? menos|(?:ou|et) moins"
)
_TO = r" ?(?:-|\.\.+|…) ?| (?:to|bis|[aà]|at[eé]|hasta) "
_ELSE = (
    "else|otherwise|sonst|ansonsten|andernfalls|si ?no|de lo contrario|sinon|autrement"
    "|sen[aã]o|caso contr[aá]rio"
)
_N = r"-?\d+"
_START = re.compile(
    r"(?P<gap> ?[,;:/|(] ?|\.? )(?:on an? |on )?"
    rf"(?:(?P<low>{_N})(?:{_TO})(?P<high>{_N})"
    rf"|(?P<least>{_N})(?: ?\+| (?:{_MORE})\b)"
    rf"|(?P<most>{_N})(?:-| (?:{_LESS})\b)"
    rf"|(?P<sign>[<>]=?|[≤≥]) ?(?P<bound>{_N})"
    rf"|(?P<only>{_N})(?=[ :=])"
    rf"|(?:or )?(?P<else>{_ELSE})\b)"
    r"(?: ?[:=]| -(?= ))? ?+(?=[^\d\s+*/<>=,;-]|$|\*+[^\d\s*(]|[-+]\d+ [^\W\d])"
)
_WORDS = re.compile(rf"(?<=[ :=])(?!{DIE}).")
"""Words set off from their totals, unlike the slip "2d6 3+d4"."""
_WORDS_FIRST = re.compile(r" \d+(?:\+|-\d*)[,;] .*(?: \d+[-+]$|\d[-+][,;])| \d+\+[,;] .* \d+-\d")


def ready_bands(term: Term) -> tuple[Band, ...]:
    """Return the ready bands that suit these dice, if any do."""
    match term:
        case Pool(sides=6, success=None, count=1, steps=[]):
            return BEST_OF[1:]
        case Pool(sides=6, success=None, steps=[Keep() as keep], kept=1):
            return BEST_OF if keep.highest != keep.drop else BEST_OF[1:]
        case Pool(sides=6, success=None, kept=2):
            return MOVE
        case Chain(first, [("+" | "-", _), *_]) | Tagged(first) if ready_bands(first) == MOVE:
            return MOVE
    return ()


def cut_bands(reader: Reader, end: int) -> list[Band]:
    """Take out the bands that run up to `end`, leaving any label that comes before them."""
    starts = list(_START.finditer(reader.text, reader.at, end))
    while starts:
        first = starts.pop(0)
        # Among words, a bare number is one of them, and "else" needs a comma or a range before it.
        run = [first, *(s for s in starts if not s["only"] or s["gap"].strip() not in {"", "("})]
        if _are_bands(run, apart=first.start() == reader.at or ":" in first["gap"]):
            ends = [*(start.start() for start in run[1:]), end]
            bands = [_band(reader, start, stop) for start, stop in zip(run, ends, strict=True)]
            _check(bands)
            reader.cut(first.start(), end)
            return bands
    if _WORDS_FIRST.search(reader.text, reader.at, end):
        raise Refusal(
            _("Put each outcome's totals first, as in 2d6+1: 10+ hit, 7-9 mixed, else miss.")
        )
    return []


def _are_bands(run: list[re.Match[str]], *, apart: bool) -> bool:
    """Tell bands from a target, and from a label such as "room 2-3" or "2 guards, 1 dog"."""
    first = run[0]
    if first["else"]:
        return False
    if all(start["only"] for start in run):
        return len(run) > 1 and ":" in first[0]
    if len(run) == 1:
        return apart and not first["sign"] and bool(_WORDS.match(first.string, first.end()))
    return apart or not first["only"]


def _band(reader: Reader, start: re.Match[str], end: int) -> Band:
    words = reader.typed[start.end() : end].strip(" ,;.")
    if words.count(")") > words.count("("):
        words = words.removesuffix(")")
    if not words:
        raise Refusal(
            _(
                "Say what {typed} means, as in 2d6+1: 10+ hit, 7-9 mixed, else miss.",
                typed=quote(reader.typed[start.end("gap") : start.end()]),
            )
        )
    band = Band(words)
    if start["low"]:
        band.low, band.high = sorted([_signed(start["low"]), _signed(start["high"])])
    elif start["only"]:
        band.low = band.high = _signed(start["only"])
    elif start["least"] or start["sign"] in {">", ">=", "≥"}:
        band.low = _signed(start["least"] or start["bound"]) + (start["sign"] == ">")
    elif not start["else"]:
        band.high = _signed(start["most"] or start["bound"]) - (start["sign"] == "<")
    return band


def _signed(digits: str) -> int:
    return -number(digits[1:]) if digits.startswith("-") else number(digits)


def _check(bands: list[Band]) -> None:
    if len(bands) > MOST_BANDS:
        raise Refusal(_("A roll can have up to {most} outcomes.", most=MOST_BANDS))
    seen: dict[str, Band] = {}
    for band in bands:
        if (earlier := seen.setdefault(band.totals, band)) is not band:
            raise Refusal(
                _(
                    "{first} and {second} are for the same totals. Change one of them.",
                    first=quote(earlier.words),
                    second=quote(band.words),
                )
            )
