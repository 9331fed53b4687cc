"""Whole sentences: a template and its named arguments, put into a language only when shown."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol, Self

_SLOT = re.compile(r"\{(\w+)\}|\[\[(.+?)\]\]")

Slots = list[tuple[str, object]]


class Language(Protocol):
    """Where a phrase's words come from."""

    def template(self, phrase: "Phrase") -> str: ...

    def button(self, label: str) -> str: ...

    def number(self, number: int) -> str: ...

    def before(self, words: str, following: object) -> str:
        """Adjust the end of a template's words to the argument that follows them."""


class English:
    """The language that templates are written in."""

    def template(self, phrase: "Phrase") -> str:
        return phrase.plural if phrase.plural and phrase.args.get("n") != 1 else phrase.template

    def button(self, label: str) -> str:
        return label

    def number(self, number: int) -> str:
        return f"{number:,}"

    def before(self, words: str, following: object) -> str:
        return words


ENGLISH = English()


class Phrase(str):
    """Our own words. As a `str` it is its English, so never put one in an f-string or a `join`.

    In a template, `{name}` is an argument, and `[[Roll]]` is a button as its table shows it.
    An argument is text, a number, a `Name`, `Words`, another phrase, or a list of these in a row.
    """

    __slots__ = ("args", "context", "plural", "template")
    template: str
    args: Mapping[str, object]
    plural: str
    context: str

    def __new__(
        cls,
        template: str,
        args: Mapping[str, object] | None = None,
        plural: str = "",
        context: str = "",
    ) -> Self:
        args = args or {}
        english = plural if plural and args.get("n") != 1 else template
        words = ""
        for ours, name, button in _split(english):
            words += ours + (_in_english(args.get(name, "")) if name else button)
        phrase = str.__new__(cls, words)
        phrase.template, phrase.args, phrase.plural = template, args, plural
        phrase.context = context
        return phrase

    def __reduce__(self) -> tuple[object, ...]:
        return Phrase, (self.template, self.args, self.plural, self.context)

    def slots(self, language: Language) -> Slots:
        """List each run of the template's words, with the argument that follows it, or ""."""
        slots: Slots = []
        for ours, name, button in _split(language.template(self)):
            arg = language.button(button) if button else self.args.get(name, "")
            arg = language.number(arg) if isinstance(arg, int) else arg
            slots.append((language.before(ours, arg), arg))
        return slots


def _(template: str, /, **args: object) -> Phrase:
    """Say something. Babel finds the template, so it must be written out here, whole."""
    return Phrase(template, args) if args else _constant(template)


_constant = lru_cache(maxsize=4096)(Phrase)


def ngettext(one: str, many: str, n: int, /, **args: object) -> Phrase:
    """Say something whose words depend on a count, which is its `{n}`."""
    return Phrase(one, {"n": n, **args}, many)


def addressing(n: int, template: str, /, **args: object) -> Phrase:
    """Say something to `n` people. Other languages have one "you" for one, and one for several."""
    return ngettext(template, template, n, **args)


def pgettext(context: str, template: str, /, **args: object) -> Phrase:
    """Say something short whose English has another meaning elsewhere."""
    return Phrase(template, args, context=context)


@lru_cache(maxsize=4096)
def _split(template: str) -> list[tuple[str, str, str]]:
    # Not str.format, which would let an imported template reach into its arguments.
    pieces = [piece or "" for piece in [*_SLOT.split(template), "", ""]]
    return list(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True))


def _in_english(arg: object) -> str:
    if isinstance(arg, str):
        return arg
    if isinstance(arg, int):
        return f"{arg:,}"
    return "".join(map(_in_english, arg)) if isinstance(arg, list | tuple) else str(arg)
