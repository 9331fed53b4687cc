"""A position in the typed text, and quoting the text around it in a refusal."""

import re
import string

from rules.core import Refusal, _, joined
from rules.dice.limits import LARGEST_NUMBER
from rules.dice.tree import Comparison

SIGN = "(?:[<>]=|[<>=≤≥])"
LETTER = "(?:d ?|[wдк])"
"""The d of "2d6", or what German and Russian write for it."""
DIE = rf"\d* ?{LETTER}(?:\d|%|f\b)"
"""Matches where dice begin."""
FUNCTION = r"(?:(?:max|min|ceil(?:ing)?|floor|round|abs|repeat) |(?!x\()[a-z][a-z_.]{1,15})\("
"""Matches up to the bracket of any function, known or not."""
VERSUS = r"(?:versus|vs?\.?|against|gegen|contr[ae])"

_QUOTED = 24
_FULL_WIDTH = {code + 0xFEE0: chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = (
    _FULL_WIDTH
    | {ord(letter): letter.lower() for letter in string.ascii_uppercase + "ДКÉÀÁÃ"}
    | dict.fromkeys(map(ord, "‐‑‒–—―−﹣➖ーｰ"), "-")
    | dict.fromkeys(map(ord, "✕✖∗"), "×")
    | dict.fromkeys(map(ord, "÷➗"), "/")
    | str.maketrans("➕。、", "+.,")
)


def normalized(typed: str) -> str:
    """Put notation in lower case and the usual symbols, whichever keyboard it came from."""
    return typed.lower() if typed.isascii() else typed.translate(_PLAIN)


def quote(text: str) -> str:
    text = text.strip()
    return _("“{words}”", words=text[:_QUOTED] + "…" if len(text) > _QUOTED else text)


def number(digits: str) -> int:
    value = int(digits)
    if value > LARGEST_NUMBER:
        raise Refusal(
            _(
                "{typed} is too large. Keep numbers to {most}.",
                typed=quote(digits),
                most=LARGEST_NUMBER,
            )
        )
    return value


def comparison(sign: str, digits: str) -> Comparison:
    return Comparison({"<=": "≤", ">=": "≥"}.get(sign, sign), number(digits))


class Scanner:
    """Moves through text whose words are one space apart. Patterns see it `normalized`."""

    def __init__(self, typed: str, *, from_sheet: bool = False) -> None:
        self.from_sheet = from_sheet
        """Its numbers come from a sheet, so one that is out of range is not a typing mistake."""
        self.typed = typed
        self.text = normalized(typed)
        self.at = 0
        self.notes: list[str] = []

    @property
    def done(self) -> bool:
        return self.at == len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def cut(self, start: int, end: int) -> None:
        """Take out a stretch further on, which has been read already."""
        self.typed = (self.typed[:start] + self.typed[end:]).rstrip()
        self.text = normalized(self.typed)

    def as_typed(self, found: re.Match[str], group: int | str = 0) -> str:
        return self.typed[found.start(group) : found.end(group)].strip()

    def behind(self) -> str:
        """Quote what has just been read."""
        text = self.typed[: self.at].strip()
        return _("“{words}”", words="…" + text[-_QUOTED:] if len(text) > _QUOTED else text)

    def ahead(self) -> str:
        """Quote what comes next."""
        return quote(self.typed[self.at :])

    def stuck(self, advice: str) -> Refusal:
        if self.done:
            place = _("Something is missing after {read}.", read=self.behind())
        elif self.at:
            place = _("I can't read {typed} after {read}.", typed=self.ahead(), read=self.behind())
        else:
            place = _("I can't read {typed}.", typed=self.ahead())
        return Refusal(joined([place, advice], " "))
