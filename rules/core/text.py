"""Tidying what players type, and joining phrases into lists."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from rules.core.phrase import Phrase, _, ngettext
from rules.core.story import Part, Refusal

# Control characters, and the ones that hide text or reverse what follows them.
_HIDDEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_BLANK = " \u00ad\u115f\u1160\u200c\u200d\u200e\u200f\u2060\u2800\u3164\ufe0f\uffa0"
_ACCENTS = re.compile("[\u0300-\u036f]")
_ASCII_NOISE = bytes(c for c in range(128) if unicodedata.category(chr(c))[0] in "PZC")
BULLET = re.compile(r"\s*(?:[-–—*+>]\s+|[•◦▪·]\s*|\d{1,2}[.)]\s+)+")


def unbulleted(line: str) -> str:
    bullet = BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].strip()


def option_key(text: str) -> str:
    """Name text in a menu. Unlike a position, this stays true if the list changes meanwhile."""
    return hashlib.blake2s(fold(text).encode(), digest_size=8).hexdigest()


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())


def visible(text: str) -> str:
    """Return text on one line without hidden characters, or "" if nothing of it would show."""
    text = " ".join(_HIDDEN.sub("", text).split())
    return text if text.strip(_BLANK) else ""


def tidy(text: str, what: str, limit: int, *, required: bool = False) -> str:
    """Return typed text on one line, refusing it by name (`what`) if overlong or missing."""
    if not (text := visible(text)) and required:
        raise Refusal(_("{what} can't be blank.", what=what))
    return within(text, what, limit)


def tidy_prose(text: str, what: str, limit: int) -> str:
    """Do as `tidy`, but keep the lines and paragraphs."""
    lines = "\n".join(map(visible, text.splitlines()))
    return within(re.sub(r"\n{3,}", "\n\n", lines).strip(), what, limit)


def within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(
            _(
                "{what} is {length} characters long. Keep it to {limit}.",
                what=what,
                length=len(text),
                limit=limit,
            )
        )
    return text


def fold(text: str) -> str:
    """Reduce text to what makes it the same words, ignoring case, spacing and punctuation."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii():  # the same, many times faster, for a search through thousands of notes
        return text.encode().translate(None, _ASCII_NOISE).decode() or text
    return "".join(c for c in text if unicodedata.category(c)[0] not in "PZC") or text


def joined(items: Sequence[Part], separator: str = ", ") -> str:
    """Put phrases, names or words in a row. `str.join` would leave only their English."""
    row = [piece for item in items if item != "" for piece in (separator, item)]
    return Phrase("{row}", {"row": row[1:]})


def listed(items: Sequence[Part], joiner: str = "and") -> str:
    """Join as in "a, b and c"."""
    if len(items) < 2:
        return joined(items)
    others, last = joined(items[:-1]), items[-1]
    if joiner == "and":
        return _("{others} and {last}", others=others, last=last)
    if joiner == "or":
        return _("{others} or {last}", others=others, last=last)
    return joined([others, joiner, last], " ")


def and_more(count: int) -> str:
    """End a list that was cut short, unless `count` is 0."""
    return ngettext("And {n} more.", "And {n} more.", count) if count else ""


def ambiguous(titles: Sequence[str]) -> Refusal:
    """Refuse a part of a title that fits several."""
    some = listed(titles, "or") if len(titles) <= 4 else joined([*titles[:3], "…"])
    return Refusal(_("That could be {titles}. Pick one from the list.", titles=some))


def dots(filled: int, size: int) -> str:
    """Draw a track or a clock, as in ●●○○."""
    return "●" * filled + "○" * (size - filled)


def percentages(*chances: Fraction) -> list[int]:
    """Round each chance to the nearest whole percent, halves up."""
    return [(200 * c.numerator + c.denominator) // (2 * c.denominator) for c in chances]


def text_of(data: bytes) -> str:
    """Return the text of an uploaded file, or refuse with how to save it as text."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")):
        raise Refusal(
            _(
                "I can't read a workbook, a PDF, or a Word or rich text file here. "
                "Use Save As to make it CSV or plain text, and add that."
            )
        )
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise Refusal(
        _(
            "That file is not UTF-8 text. "
            "Use Save As to make it plain text or CSV with the encoding UTF-8, and add it again."
        )
    )
