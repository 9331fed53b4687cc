"""Outcomes in words: bands as players type them, and the ready ones."""

import re

from rules.core import Refusal, _
from rules.dice.limits import LARGEST_TOTAL, MOST_BANDS
from rules.dice.scanner import DIE, Scanner, normalized, number, quote
from rules.dice.tree import (
    Band,
    Bracketed,
    Chain,
    Comparison,
    Keep,
    Pool,
    Roll,
    Tagged,
    Term,
    Versus,
    VersusEach,
    first_pool,
)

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
CONTEST = (
    Band(_("It works"), low=1),
    Band(_("It works, at a price"), 0, 0),
    Band(_("It goes wrong"), high=-1),
)
AGAINST_TWO = (
    Band(_("It works"), 2, 2),
    Band(_("It works, at a price"), 1, 1),
    Band(_("It goes wrong"), 0, 0),
)
READY_WORDS = [band.words for band in BEST_OF]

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
_CRITICAL = "crit(?:ical|ique)?|kritisch|cr[ií]tico"
_SUCCESS = "success|erfolg|[eé]xito|r[eé]ussite|succ[eè]s|sucesso"
_FAILURE = "fail(?:ure)?|fehlschlag|misserfolg|fallo|fracass?o|[eé]chec|falha"
_KEY = (
    r"(?:on an? |on )?"
    rf"(?:(?P<low>{_N})(?:{_TO})(?P<high>{_N})"
    rf"|(?P<least>{_N})(?: ?\+| (?:{_MORE})\b)"
    rf"|(?P<most>{_N})(?:-| (?:{_LESS})\b)"
    rf"|(?P<sign>[<>]=?|[≤≥]) ?(?P<bound>{_N})"
    rf"|(?P<only>{_N})(?=[ :=]|$)"
    rf"|(?:or )?(?P<else>{_ELSE})\b"
    rf"|(?P<named>(?P<critical>{_CRITICAL})|(?P<success>{_SUCCESS})|{_FAILURE})\b)"
)
_WHOLE_KEY = re.compile(_KEY)
_START = re.compile(
    rf"(?P<gap> ?[,;:/|(] ?|\.? ){_KEY}"
    r"(?P<colon> ?[:=]| -(?= ))? ?+(?=[^\d\s+*/<>=,;-]|$|\*+[^\d\s*(]|[-+]\d+ [^\W\d])"
)
VERDICT = re.compile(rf"[,;] ?(?:{_SUCCESS}|{_FAILURE}):? \w")
"""An outcome for success or failure, which shows that a comparison before it is a target."""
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
        case Chain(first, [("+" | "-", _), *_]) if ready := ready_bands(first):
            return MOVE if ready == MOVE else ()
        case Tagged(inner) | Bracketed(inner, ""):
            return ready_bands(inner)
        case Versus():
            return CONTEST
        case VersusEach(second=Pool(count=2)):
            return AGAINST_TWO
    return ()


def read_band(key: str, words: str, roll: Roll) -> Band:
    """Read the outcome of this roll that a key such as "7-9", "else" or "critical" stands for."""
    found = _WHOLE_KEY.fullmatch(normalized(" ".join(key.split())))
    if not found:
        raise Refusal(
            _(
                "I can't read {typed} as totals. "
                "Write 10+, 7-9, 6, else, critical, success or failure.",
                typed=quote(key),
            )
        )
    return _band(found, words, roll)


def cut_bands(scanner: Scanner, roll: Roll, end: int) -> list[Band]:
    """Take out the bands that run up to `end`, leaving any label that comes before them."""
    starts = [
        start
        for start in _START.finditer(scanner.text, scanner.at, end)
        if not (start["only"] and start.end("only") == end)
    ]
    while starts:
        first = starts.pop(0)
        run = [first, *(start for start in starts if _begins_another(start, first))]
        if _are_bands(run, apart=first.start() == scanner.at or ":" in first["gap"]):
            ends = [*(start.start() for start in run[1:]), end]
            bands = [
                _band(start, _words(scanner, start, stop), roll)
                for start, stop in zip(run, ends, strict=True)
            ]
            check_bands(bands)
            scanner.cut(first.start(), end)
            return bands
    if _WORDS_FIRST.search(scanner.text, scanner.at, end):
        raise Refusal(
            _("Put each outcome's totals first, as in 2d6+1: 10+ hit, 7-9 mixed, else miss.")
        )
    return []


def _begins_another(start: re.Match[str], first: re.Match[str]) -> bool:
    """Among an outcome's words, a bare number or a word such as "success" is one of them."""
    set_off = start["gap"].strip() not in {"", "("}
    if start["named"]:
        return set_off and bool(start["colon"] or first["named"])
    return set_off or not start["only"]


def _are_bands(run: list[re.Match[str]], *, apart: bool) -> bool:
    """Tell bands from a target, and from a label such as "room 2-3" or "2 guards, 1 dog"."""
    first = run[0]
    if first["else"]:
        return False
    if first["named"]:
        has_words = len(run) > 1 and run[1].start() > first.end()
        marked = ":" in first["gap"] or (first["colon"] and (apart or run[-1]["named"]))
        return has_words and bool(marked)
    if all(start["only"] for start in run):
        return len(run) > 1 and ":" in first[0]
    if len(run) == 1:
        return apart and not first["sign"] and bool(_WORDS.match(first.string, first.end()))
    return apart or not first["only"]


def _words(scanner: Scanner, start: re.Match[str], end: int) -> str:
    words = scanner.typed[start.end() : end].strip(" ,;.")
    if words.count(")") > words.count("("):
        words = words.removesuffix(")")
    if not words:
        raise Refusal(
            _(
                "Say what {typed} means, as in 2d6+1: 10+ hit, 7-9 mixed, else miss.",
                typed=quote(scanner.typed[start.end("gap") : start.end()]),
            )
        )
    return words


def _band(start: re.Match[str], words: str, roll: Roll) -> Band:
    band = Band(words)
    if start["critical"]:
        pool = first_pool(roll.term)
        if not pool or pool.sides != 6:
            raise Refusal(
                _("A critical is two sixes, so it needs d6s. For other dice give its totals.")
            )
        band.critical = True
    elif start["named"]:
        band.low, band.high = _verdict(roll, success=bool(start["success"]))
    elif start["low"]:
        band.low, band.high = sorted([_signed(start["low"]), _signed(start["high"])])
    elif start["only"]:
        band.low = band.high = _signed(start["only"])
    elif start["least"] or start["sign"] in {">", ">=", "≥"}:
        band.low = _signed(start["least"] or start["bound"]) + (start["sign"] == ">")
    elif not start["else"]:
        band.high = _signed(start["most"] or start["bound"]) - (start["sign"] == "<")
    return band


def _verdict(roll: Roll, *, success: bool) -> tuple[int, int]:
    """Return the lowest and highest totals with which a roll succeeds, or fails."""
    pool = first_pool(roll.term)
    counts = isinstance(roll.term, Versus | VersusEach) or (pool and pool.success)
    if not (roll.target or counts):
        raise Refusal(_("Success and failure need a target, as in d20+5 >= 15."))
    target = roll.target or Comparison("≥", 1)
    number = target.number
    if target.sign == "=":
        return (number, number) if success else (-LARGEST_TOTAL, LARGEST_TOTAL)
    upper_from = number + (target.sign in ">≤")
    if success == target.favours_low:
        return -LARGEST_TOTAL, upper_from - 1
    return upper_from, LARGEST_TOTAL


def _signed(digits: str) -> int:
    return -number(digits[1:]) if digits.startswith("-") else number(digits)


def check_bands(bands: list[Band], most: int = MOST_BANDS) -> None:
    if len(bands) > most:
        raise Refusal(_("A roll can have up to {most} outcomes.", most=most))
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
