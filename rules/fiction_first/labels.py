"""Finds the label that a line of a sheet starts with, in any format or language of ours."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.fiction_first.character import BELONGINGS, LONGEST_LABEL, NAME, OTHER
from rules.fiction_first.text import bare_letters, letters_of
from rules.fiction_first.vocabulary import BENEFIT, SECTIONS, STANDARD, STEMS, stem

Spoken = Mapping[str, str]
"""Our labels as the reader's language shows them, by their English."""

MARKS = "*_`#| \t"
COLONS = ":："
HEADING = re.compile(r"#+ .*|\*\*[^*]*\*\*|__[^_]*__|==[^=]+=+|\[[^\]]*\]")
_SEPARATOR = re.compile(r"[:：|\t–—→»]|=+>?|->|\s-(?=\s|$)|[\]】](?![*_ ]*[:：])")
_EMOJI_BY_NAME = re.compile(r"^:\w+: ")
_BEFORE_A_LABEL = re.compile(
    r"(?:(?P<divider>[|;,•\t]|/ )|[.:] |  )\s*+(?=(?P<label>[^:：|;,./•\t]{1,60})[:：])"
)
_BOLD_START = re.compile(r"\*\*([^*]+)\*\*\s+(.+)")
_TIME_OR_LINK = re.compile(r"\d:\d|://")
_WORDS_IN_A_LABEL = 4


class Labelled(NamedTuple):
    """A line, split after its label. A heading has no separator."""

    label: str
    separator: str
    text: str


def spellings(labels: Sequence[str], spoken: Spoken | None = None) -> dict[str, str]:
    """Return how a form spells each label: in the reader's language, unless two then match."""
    taken = set(map(letters_of, labels))
    words = {label: (spoken or {}).get(label, label) for label in labels}
    return {label: label if letters_of(word) in taken else word for label, word in words.items()}


class Labels:
    """The labels that one sheet can have. Its own spellings come before any translation."""

    def __init__(self, labels: Sequence[str], spoken: Spoken | None = None) -> None:
        self.facts = list(labels)
        self.in_the_form = [f"{word}:" for word in spellings(labels, spoken).values()]
        everything = [NAME, BELONGINGS, *labels, OTHER]
        self._known: dict[str, str] = {}
        for label in everything:
            self._known.setdefault(letters_of(label), label)
        for label, word in spellings(everything, spoken).items():
            self._known.setdefault(letters_of(word), label)
        self._standard: dict[str | None, str] = {}
        self._stems = {stem(label): label for label in everything if stem(label)}
        for label in [*labels, *everything]:
            self._known.setdefault(bare_letters(label), label)
            self._standard.setdefault(STANDARD.get(bare_letters(label), label), label)

    def named(self, words: str) -> str | None:
        """Return the label that these words spell."""
        if len(words) > 2 * LONGEST_LABEL:
            return None
        bare = bare_letters(words)
        found = self._known.get(letters_of(words)) or self._known.get(bare)
        found = found or self._standard.get(STANDARD.get(bare))
        return found or self._stems.get(stem(words)) or self._standard.get(STEMS.get(stem(words)))

    def split(self, line: str) -> Labelled | None:
        """Split a line that starts with a known label, or is one."""
        line = _EMOJI_BY_NAME.sub("", out_of_table(line))
        # The longest label wins, as one may begin with another: "Bond" and "Bond - Rival".
        found = None
        for cut in _SEPARATOR.finditer(line, 0, 2 * LONGEST_LABEL):
            head, text = line[: cut.start()], line[cut.end() :].strip()
            label = self.named(head)
            if label and not (found and found.label == label):
                found = Labelled(label, cut[0], _unwrapped(head, text))
            if cut[0] in COLONS:
                break
        if found:
            return found
        if (bold := _BOLD_START.fullmatch(line)) and (label := self.named(bold[1])):
            return Labelled(label, "**", bold[2])
        return Labelled(label, "", "") if (label := self.named(line)) else None

    def further_labels(self, line: str) -> Iterator[re.Match[str]]:
        """Find each gap that a label follows, as in "Race: Elf, Age: 30. Weakness: Iron"."""
        for gap in _BEFORE_A_LABEL.finditer(line):
            words = gap["label"].strip(MARKS)
            if words[:1].islower() and not line.lstrip(MARKS)[:1].islower():
                continue  # a colon in mid-sentence
            familiar = self.named(words) or bare_letters(words) in SECTIONS
            short = words[:1].isalpha() and len(words.split()) <= _WORDS_IN_A_LABEL // 2
            stray = short and stray_label(line[gap.end() :], COLONS)
            if familiar or (gap["divider"] and stray and bare_letters(words) not in BENEFIT):
                yield gap

    def lacks_colon(self, line: str) -> bool:
        """Tell whether a line may be a fact with nothing after its label, as in "Race Elf"."""
        words = line.split()
        heads = (" ".join(words[:count]) for count in range(1, _WORDS_IN_A_LABEL))
        return line[:1].isupper() and any(self.named(head) in self.facts for head in heads)


def stray_label(line: str, separators: Container[str]) -> Labelled | None:
    """Split a line that looks labelled, or looks like a heading, whatever its label is."""
    line = out_of_table(line)
    cut = next((cut for cut in _SEPARATOR.finditer(line) if cut[0] in separators), None)
    if not cut or _TIME_OR_LINK.search(line[: cut.end() + 2]):
        is_heading = HEADING.fullmatch(line) or bare_letters(line) in SECTIONS
        return Labelled(line.strip(MARKS), "", "") if is_heading else None
    label, text = line[: cut.start()].strip(MARKS), line[cut.end() :].strip(MARKS)
    # A wrapped sentence can hold a colon too, but seldom starts with a capital.
    most_words = _WORDS_IN_A_LABEL * (2 if label[:1].isupper() else 1)
    return Labelled(label, cut[0], text) if 0 < len(label.split()) <= most_words else None


def out_of_table(line: str) -> str:
    return line.strip("| ") if line.startswith("|") else line


def _unwrapped(label: str, text: str) -> str:
    """Drop the close of any bold, italics or quotes that opened before the label."""
    label = label.lstrip("# ").rstrip()
    if label.startswith('"'):  # as in JSON
        return re.sub(r'^"(.*)",?$', r"\1", text)
    opener = label[: len(label) - len(label.lstrip("*_`"))]
    closer = opener[::-1]
    if not opener or label.endswith(closer):
        return text
    return (
        text.removeprefix(closer) if text.startswith(closer) else text.removesuffix(closer)
    ).strip()
