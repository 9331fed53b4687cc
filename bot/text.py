"""Discord's Markdown. A plain `str` is always escaped on its way out; only `Md` is markup."""

import re
import unicodedata
from collections.abc import Iterable

from bot.language import voice
from bot.markdown import ENCLOSED
from rules.core import Phrase, _
from rules.core.story import spell

_SPECIAL = re.compile(
    r"[\\*_~`|<\[]|@(?=everyone|here)|:(?=//|[\w+-]+:)|&(?=#?\w+;)"  # anywhere
    r"|^[ \t]*(?:>|[#+-](?=[\s#-])|\d+[.)](?=\s))",  # a quote, heading or list at a line's start
    re.MULTILINE,
)
_MAY_BE_SPECIAL = re.compile(r"[\\*_~`|<\[@:&>#+\d-]").search  # which is far quicker to rule out
_ESCAPED_SPOILER = re.compile(r"\\\|\\\|(.+?)\\\|\\\|", re.DOTALL)

HIDDEN = "▮▮▮"
"""Stands for a spoiler where nothing can be tapped to show it."""
_UNACCENTED = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
"""Drops accents, and spells out the letters that are not a plain one with an accent."""


class Md(str):
    """Text that is already Markdown. Build it with `md`, so that what goes into it is escaped."""

    __slots__ = ()


def escape(text: str) -> Md:
    """Make text show as typed: no formatting, mention, timestamp or link."""
    if isinstance(text, Md):
        return text
    if not isinstance(text, Phrase):
        return Md(_escaped(text))
    if not (text.args or "[[" in text.template):
        return Md(_escaped(plain(text)))
    return Md("".join([_escaped(ours) + _argument(arg) for ours, arg in text.slots(voice())]))


def _escaped(text: str) -> str:
    return _SPECIAL.sub(_backslashed, text) if _MAY_BE_SPECIAL(text) else text


def _backslashed(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def _argument(arg: object) -> str:
    if isinstance(arg, str):
        return arg and escape(arg)
    return "".join(map(_argument, arg)) if isinstance(arg, list | tuple) else _escaped(str(arg))


def plain(text: str) -> str:
    """Put a phrase into words, for where there is no Markdown: a label, a file, a picture."""
    if not isinstance(text, Phrase):
        return text
    if not (text.args or "[[" in text.template or "{" in text.template):  # as most on a card
        return voice().template(text)
    return "".join(map(str, spell([text], voice())))


def unescape(text: str) -> str:
    return re.sub(r"\\([^\w\s]|_)", r"\1", text)


def md(template: str, *values: object) -> Md:
    """Fill our own Markdown, escaping what goes into it.

    With words it is a phrase, `md(_("**{who}** rolls", who=name))`; without, `md("**{}**", name)`.
    Never pass it a stored phrase, which an import could have forged.
    """
    if not isinstance(template, Phrase):
        return Md(template.format(*[escape(v) if isinstance(v, str) else v for v in values]))
    return Md("".join([ours + _argument(arg) for ours, arg in template.slots(voice())]))


def join(separator: str, pieces: Iterable[str]) -> Md:
    """Join the pieces that are not empty, escaping each."""
    return Md(separator.join([escape(piece) for piece in pieces if piece]))


def labelled(label: str, text: str, *, bold: bool = False) -> Md:
    """Write "label: text" with the language's own colon, or whichever of the two there is."""
    if not (label and text):
        return escape(label or text)
    lead = escape(label) + voice().colon
    return Md(f"**{lead}** {escape(text)}" if bold else f"{lead} {escape(text)}")


def lines(*pieces: str) -> Md:
    return join("\n", pieces)


def small(text: str) -> Md:
    return Md(f"-# {escape(text)}" if text else "")


def with_spoilers(text: str) -> Md:
    """Show a sentence as it was typed, but for its spoilers, which stay hidden."""
    return Md(_ESCAPED_SPOILER.sub(r"||\1||", escape(text)))


def quote(text: str) -> Md:
    return escape(_("“{words}”", words=with_spoilers(text))) if text else Md()


def mention_user(user: int) -> Md:
    return Md(f"<@{user}>")


def mention_users(users: Iterable[int]) -> Md:
    return join(", ", map(mention_user, users))


def mention_channel(channel: int) -> Md:
    return Md(f"<#{channel}>")


def go_to_card(url: Md) -> Md:
    return md("[{}]({})", _("Go to the card"), url)


def slug(title: str) -> str:
    """Name a file. Discord allows no other characters in the name of one that a card shows."""
    letters = unicodedata.normalize("NFKD", title).casefold().translate(_UNACCENTED)
    return "-".join(re.findall("[a-z0-9]+", letters))[:60]


def size(text: str) -> int:
    """Measure in UTF-16 units: the stricter of the two ways that a character can be counted."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten to `limit`, with an ellipsis. A spoiler or code that is cut is closed again."""
    text = plain(text)
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    cut = next((each for each in ENCLOSED.finditer(text) if each.end() > len(kept)), None)
    if cut and cut.start() < len(kept) and cut.lastgroup:
        before, (start, end) = text[: cut.start()], cut.span(cut.lastgroup)
        opener, closer = text[cut.start() : start], text[end : cut.end()]
        room = limit - size(before + opener + closer)
        if room > 1:
            return before + opener + clip(text[start:end], room) + closer
        kept = before
    return kept.rstrip("\\ ") + "…"


def without_spoilers(markdown: str) -> str:
    """Black out spoilers, for a phone's notification, which cannot be trusted to hide them."""
    return ENCLOSED.sub(lambda found: HIDDEN if found["spoiler"] else found[0], markdown)
