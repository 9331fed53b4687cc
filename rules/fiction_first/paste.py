"""Reads a sheet as `Label: text` lines, however it was typed or wherever it was pasted from."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core import Refusal, _, fold, joined, listed, tidy, unbulleted
from rules.fiction_first.character import (
    LONGEST_FACT,
    LONGEST_LABEL,
    LONGEST_NAME,
    MOST_LABELS,
    NAME,
    is_reserved,
    worded,
)
from rules.fiction_first.labels import (
    COLONS,
    HEADING,
    MARKS,
    Labelled,
    Labels,
    out_of_table,
    stray_label,
)
from rules.fiction_first.lines import DECORATION, PastedLine, lines_of
from rules.fiction_first.text import bare_letters, letters_of
from rules.fiction_first.vocabulary import BENEFIT, HEADINGS, SHEET_TITLE

_SMALL_WORDS_IN_A_NAME = 3


@dataclass
class PastedSheet:
    """Where each word of a sheet went. Only its labels and its punctuation are in none of these."""

    texts: dict[str, str] = field(default_factory=dict)
    """What is under each label that has anything."""
    title: str = ""
    """The line on top, if it could be a name."""
    unplaced: list[str] = field(default_factory=list)
    nested: dict[str, list[str]] = field(default_factory=dict)
    """Lines that may be something else, but were read as part of a fact, by that fact's label."""
    left_out: list[str] = field(default_factory=list)
    """Headings that say nothing about the character, such as "Character sheet"."""


@dataclass
class _Section:
    """A label of the sheet's, and the lines that belong to it."""

    head: PastedLine
    start: Labelled
    text: str
    last: PastedLine

    def add(self, line: PastedLine, *, item: bool) -> None:
        self.text += ("; " if self.text and item else " ") + out_of_table(line.text)
        self.last = line


def read_sheet(typed: str, labels: Labels, saved: Mapping[str, str]) -> PastedSheet:
    """Sort the lines under their labels, and set aside those that fit none."""
    sorter = _Sorter(lines_of(typed, labels, saved), labels)
    reading, repeats = sorter.reading, {}
    for section in sorter.sections():
        line, label = section.head.number, section.start.label
        what = _("Line {line}: {label}", line=line, label=worded(label))
        text = tidy(section.text, what, LONGEST_FACT)
        if text and fold(reading.texts.setdefault(label, text)) != fold(text):
            repeats[label] = _twice(line, worded(label))
    if repeats:
        raise Refusal(joined([*repeats.values(), _("Keep one, or join them.")], " "))
    return reading


def each_quoted(texts: Sequence[str]) -> str:
    return listed([_("“{words}”", words=text) for text in texts])


def read_template(typed: str) -> list[str]:
    """Return the labels typed one a line, or with commas between them."""
    labels: dict[str, str] = {}
    for line, text in enumerate(typed.splitlines(), 1):
        for each in map(unbulleted, text.split(",")):
            what = _("The label on line {line}", line=line)
            label = tidy(each.strip(MARKS + COLONS), what, LONGEST_LABEL)
            if DECORATION.fullmatch(label):
                continue
            if any(colon in label for colon in COLONS):
                raise Refusal(
                    _("Line {line} has a colon inside it. Give only the label.", line=line)
                )
            if is_reserved(label):
                raise Refusal(
                    _(
                        "Every sheet already has {label}, so take it off line {line}.",
                        label=label,
                        line=line,
                    )
                )
            if letters_of(label) in labels:
                raise Refusal(_twice(line, label))
            labels[letters_of(label)] = label
    if not 1 <= len(labels) <= MOST_LABELS:
        raise Refusal(
            _(
                "A template has 1 to {most} labels, and that is {count}.",
                most=MOST_LABELS,
                count=len(labels),
            )
        )
    return list(labels.values())


def _twice(line: int, label: str) -> str:
    return _("Line {line} gives {label} a second time.", line=line, label=label)


class _Sorter:
    """Goes down a sheet, deciding for each line whether it belongs to the label above it."""

    def __init__(self, lines: list[PastedLine], labels: Labels) -> None:
        self.reading = PastedSheet()
        self._labels = labels
        self._lines = lines
        starts = [line.start for line in self._lines if line.start]
        # A dash marks a label only in a sheet whose other labels have one. A colon always does.
        self._separators = {*COLONS, *(start.separator for start in starts)}
        self._given = Counter(start.label for start in starts if start.text)
        self._sections: list[_Section] = []

    def sections(self) -> list[_Section]:
        current = None
        for line in self._lines:
            stray = stray_label(line.text, self._separators)
            if (line.header or not (self._sections or line.start)) and self._is_heading(line):
                self.reading.left_out.append(line.text.strip(MARKS))
                current = None
            elif line.start and not (current and self._is_nested(line, line.start, current)):
                current = _Section(line, line.start, line.start.text, line)
                self._sections.append(current)
            elif current and self._continues(line, stray, current):
                is_entry = stray is not None and bare_letters(stray.label) not in BENEFIT
                # A wrapped line seldom starts with a capital.
                afresh = current.start.text and not (stray or line.text[0].islower())
                current.add(line, item=line.bulleted or is_entry)
                if is_entry or afresh:
                    self.reading.nested.setdefault(current.start.label, []).append(line.text)
            else:
                self._set_aside(line, stray)
                current = None
        return self._sections

    def _is_heading(self, line: PastedLine) -> bool:
        words = re.findall(r"[^\W_]+", SHEET_TITLE.sub("", line.text))
        if line.start and line.start.label == NAME and line.start.text:
            words = words[1:]  # as in "| Name | Description |"
        return all(bare_letters(word) in HEADINGS for word in words) and any(
            map(str.isalpha, line.text)
        )

    def _is_nested(self, line: PastedLine, start: Labelled, section: _Section) -> bool:
        """Tell a sister's own "Name:" or "Race:", indented under a fact, from the character's."""
        deeper = line.depth > section.head.depth + 1 and section.start.label != NAME
        return deeper and (start.label == NAME or self._given[start.label] > 1)

    def _continues(self, line: PastedLine, stray: Labelled | None, section: _Section) -> bool:
        if section.start.label == NAME and section.text:
            return False
        if stray and bare_letters(stray.label) in BENEFIT:
            return True
        deeper = line.depth > section.head.depth + 1
        if line.after_gap and not self._spans_gap(section, deeper=deeper):
            return False
        if deeper:
            return True
        if stray:
            return bool(stray.text) and not section.start.separator
        shouted = line.text.isupper() and not (line.bulleted or section.text.isupper())
        return not (section.text and (shouted or self._labels.lacks_colon(line.text)))

    def _spans_gap(self, section: _Section, *, deeper: bool) -> bool:
        """Tell whether a fact goes on after a blank line: it is a list, or has yet to begin."""
        if section.text:
            return deeper and section.last is not section.head
        # In a form that is being filled in, an empty label was skipped and is not a heading.
        skipped = self._given.keys() - {NAME} or not all(s.text for s in self._sections[-2:-1])
        return deeper or not section.start.separator or not skipped

    def _set_aside(self, line: PastedLine, stray: Labelled | None) -> None:
        reading = self.reading
        if not (self._sections or reading.title or reading.unplaced):
            stock = SHEET_TITLE.search(line.text)
            title = SHEET_TITLE.sub("", line.text).strip(MARKS + COLONS + "-–—()")
            small_words = sum(word.islower() for word in title.split())
            is_title = HEADING.fullmatch(line.text) or small_words <= _SMALL_WORDS_IN_A_NAME
            if (
                is_title
                and len(title) <= LONGEST_NAME
                and (stock or not (stray and stray.separator))
            ):
                reading.title = title
                reading.left_out += [stock[0]] if stock else []
                return
        if stray and stray.text:
            reading.unplaced.append(f"{stray.label}: {stray.text}")
        else:
            reading.unplaced.append(line.text.strip(MARKS))
