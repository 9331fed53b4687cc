"""Who wrote each word of a text that several people have edited in turn."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from rules.core.model import Person
from rules.core.story import ERASED

MOST_SENTENCES = 40
"""Any more are compared as one, which bounds the time that it takes."""
_SENTENCE_END = re.compile(r"((?:[\n;]|(?<=\w{3}[.!?])\s)\s*)")
_WORD = re.compile(r"\w+")
_ERASED_RUN = re.compile(r"\0(?:\W*\0)*")


class Version(NamedTuple):
    """A text as one person left it."""

    writer: Person
    text: str


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text, MOST_SENTENCES)[::2]


class Authorship:
    """Who first wrote each word of a text, given its versions from the oldest on."""

    def __init__(self, versions: Sequence[Version] = ()) -> None:
        self._sentences: dict[frozenset[str], Person] = {}
        for version in versions:
            self.add(version)

    def add(self, version: Version) -> None:
        for sentence in sentences(version.text):
            self._sentences.setdefault(_words(sentence), version.writer)

    def writers(self, sentence: str) -> dict[str, Person]:
        """Return who first wrote each word that a sentence takes from an earlier one, oldest first.

        Two sentences that share two thirds of either's letters count as one that was reworded.
        """
        words, writers = _words(sentence), dict[str, Person]()
        for earlier, writer in self._sentences.items():
            shared = words & earlier
            if shared and 3 * _letters(shared) >= 2 * min(_letters(words), _letters(earlier)):
                writers |= dict.fromkeys(shared - writers.keys(), writer)
        return writers

    def without(self, text: str, erased: Container[Person]) -> str:
        """Take out of a later text the words that these people wrote."""
        pieces = [*_SENTENCE_END.split(text, MOST_SENTENCES), ""]
        kept = []
        for sentence, end in zip(pieces[::2], pieces[1::2], strict=True):
            gone = {word for word, writer in self.writers(sentence).items() if writer in erased}
            if not gone or gone != _words(sentence):
                kept.append(_elided(sentence, gone) + end)
        return "".join(kept).strip()


def _words(sentence: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in _WORD.findall(sentence))


def _letters(words: frozenset[str]) -> int:
    return sum(map(len, words))


def _elided(sentence: str, words: Container[str]) -> str:
    marked = _WORD.sub(lambda word: "\0" if word[0].casefold() in words else word[0], sentence)
    return _ERASED_RUN.sub(ERASED, marked)
