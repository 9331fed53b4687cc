"""The language that phrases are put into: the table's in public, and the reader's in private."""

import gettext
import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from rules.core import Phrase, pgettext
from rules.core.story import spell

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
DOMAIN = "tableside"
CATALOGUES = Path(__file__).with_name("locale")

LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt_BR": "Português (Brasil)",
}

_THOUSANDS = pgettext("the mark between thousands", ",")
_COLON = pgettext("the mark after a label", ":")

# Spanish changes "y" to "e" before the sound of i, and "o" to "u" before the sound of o.
_CONJUNCTIONS = {
    " y ": (" e ", re.compile(r"[\W_]*(?:[ií]|h[ií](?![aeoáéó]))", re.IGNORECASE)),
    " o ": (" u ", re.compile(r"[\W_]*(?:h?[oó]|8|11(?!\d))", re.IGNORECASE)),
}


@cache
def language_of(locale: object) -> str | None:
    """Return our language for one of Discord's locales, such as `es-419`, if we have it."""
    spoken = str(locale).partition("-")[0]
    return next((ours for ours in LANGUAGES if ours.partition("_")[0] == spoken), None)


def read_catalogue(language: str) -> gettext.NullTranslations:
    # Not gettext.translation, which keeps all that it has ever read.
    compiled = CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    if not compiled.exists():
        return gettext.NullTranslations()
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)


catalogue = cache(read_catalogue)


class Voice:
    """A language to speak, and the one that the table's buttons are in."""

    def __init__(self, language: str, buttons: str) -> None:
        self.language = language
        self._words, self._buttons = catalogue(language), catalogue(buttons)
        self._thousands, self.colon = self.template(_THOUSANDS), self.template(_COLON)

    def template(self, phrase: Phrase) -> str:
        if phrase.plural:
            count = phrase.args.get("n")
            count = count if isinstance(count, int) else 0
            return self._words.ngettext(phrase.template, phrase.plural, count)
        if phrase.context:
            return self._words.pgettext(phrase.context, phrase.template)
        return phrase.template and self._words.gettext(phrase.template)  # "" would get the header

    def button(self, label: str) -> str:
        return self._buttons.gettext(label)

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self._thousands)

    def before(self, words: str, following: object) -> str:
        if self.language != "es" or words[-3:] not in _CONJUNCTIONS:
            return words
        other, sound = _CONJUNCTIONS[words[-3:]]
        return (
            words[:-3] + other
            if sound.match("".join(map(str, spell([following], self))))
            else words
        )


_voice_of = cache(Voice)
_DEFAULT = _voice_of(ENGLISH, ENGLISH)
_voice = ContextVar("voice", default=_DEFAULT)
voice = _voice.get
"""Return the voice that this task is speaking in."""


def per_language(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function that words its hashable arguments, for each language that it is run in."""
    cached = lru_cache(256)(lambda _voice, *args, **options: function(*args, **options))
    return wraps(function)(lambda *args, **options: cached(voice(), *args, **options))


class speaking:  # noqa: N801 (as with contextlib's own, it reads as a function)
    """Speak a language within a block. Every press enters several, so this is kept light."""

    __slots__ = ("_token", "_voice")

    def __init__(self, language: str, buttons: str = "") -> None:
        self._voice = _voice_of(language, buttons or language)

    def __enter__(self) -> None:
        self._token = _voice.set(self._voice)

    def __exit__(self, *_: object) -> None:
        _voice.reset(self._token)
