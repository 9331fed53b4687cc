"""From a game file's text to its keys and values, each with its line.

NestedText stops at the first line that it cannot read. So each line is looked at beforehand, and
one with a fault is reported and then mended or dropped, to let the rest of the file be checked.
"""

import difflib
import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.core import Refusal, _, joined

MOST_FAULTS = 50
DEEPEST = 6

Kind = Literal["key", "item", "text", ""]

_BULLET = re.compile(r"^(?:(?:[-–—*]|\d+[.)])\s|[•◦▪·]\s?|-(?=[^\W\d_]))")
_KEY = re.compile(r"([^:]+?)\s*:(?:\s+|$)")
_GAME = re.compile(r"(?im)^[^\S\n]*game[^\S\n]*:|^(?:sheet|rolls|turns) ?:")
_AGAIN = "\0"


class Node(NamedTuple):
    """A key with its value; or, with no key, an item of a list."""

    line: int
    key: str
    value: "str | list[Node]"


@dataclass
class Faults:
    """All that is wrong with a file, to be told at once."""

    found: dict[tuple[int, str], str] = field(default_factory=dict)
    guessed: set[int] = field(default_factory=set)
    """Lines that were read by a guess, so that any further fault in them may be ours."""

    def add(self, line: int, *sentences: str) -> None:
        if len(self.found) < MOST_FAULTS and line not in self.guessed:
            fault = joined(sentences, " ")
            self.found[line, fault] = _("line {line}: {fault}", line=str(line), fault=fault)

    def guess(self, line: int, *sentences: str) -> None:
        self.add(line, *sentences)
        self.guessed.add(line)

    def unknown(self, line: int, name: str, known: Iterable[str], otherwise: str) -> str:
        """Report a name that means nothing, with the likeliest that does, which is returned."""
        if len(self.found) == MOST_FAULTS:
            return ""
        meant = likeliest(name, known)
        mend = did_you_mean(meant) if meant else otherwise
        self.add(line, _("there is no {name}.", name=" ".join(name[:100].split())), mend)
        return meant

    def refusal(self) -> Refusal:
        faults = [self.found[key] for key in sorted(self.found, key=lambda key: key[0])]
        if len(faults) == MOST_FAULTS:
            faults.append(_("I stopped there. Mend those, and try again."))
        return Refusal(joined([_("That game file needs mending:"), *faults], "\n"))


def likeliest(name: str, known: Iterable[str]) -> str:
    """Return the name that a misspelt one is close to, if any."""
    names = {each.casefold(): each for each in known}
    close = difflib.get_close_matches(name.casefold()[:100], names, 1)
    return names[close[0]] if close else ""


def did_you_mean(name: str) -> str:
    return _("Did you mean {name}?", name=name)


def is_game_file(text: str) -> bool:
    return bool(_GAME.search(text))


def outline(text: str, faults: Faults, tab: int) -> list[Node]:
    """Read a file's layout, taking a tab for this many spaces."""
    import nestedtext  # which takes a tenth of a second, and few bots come here

    lines = _LineChecker(faults).mended(text, tab)
    places: dict[Any, Any] = {}
    try:
        tree = nestedtext.loads(
            "\n".join(lines),
            keymap=places,
            on_dup=_renamed,
            dialect="i",  # type: ignore[call-arg]  # no inline lists, so a line can start with {
        )
    except nestedtext.NestedTextError as error:
        faults.add((error.lineno or 0) + 1, _("I can't read this line."), _LINE_UP)
        return []
    nodes = _value(tree, (), places)
    return nodes if isinstance(nodes, list) else []


def _renamed(key: str, state: dict[str, Any]) -> str:
    """Keep a key that comes twice, so that the reader can say where."""
    return f"{key}{_AGAIN}{len(state['dictionary'])}"


def _value(
    tree: object, path: tuple[str | int, ...], places: Mapping[tuple[str | int, ...], Any]
) -> str | list[Node]:
    if not isinstance(tree, dict | list):
        return str(tree).strip()
    nodes = []
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        line = places[*path, key].as_tuple("key")[0] + 1
        name = key.partition(_AGAIN)[0] if isinstance(key, str) else ""
        nodes.append(Node(line, name, _value(value, (*path, key), places)))
    return nodes


_LINE_UP = _("Start it with as many spaces as the lines that it belongs with.")


@dataclass
class _Level:
    indent: int
    kind: Kind


class _LineChecker:
    """Reports and mends each line that is not indented and marked as NestedText needs it."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._levels = [_Level(0, "key")]
        self._heading = ""
        """The line before, if it has no value and so others may hang from it."""
        self._in_rules = False

    def mended(self, text: str, tab: int) -> list[str]:
        lines = self._untabbed(re.split(r"\r\n|\r|\n", text.replace(_AGAIN, "")), tab)
        start = next((n for n, line in enumerate(lines) if ":" in line), 0)  # after any title
        lines = [
            "" if n < start or line.lstrip().startswith(("#", "```")) else line
            for n, line in enumerate(lines)
        ]
        lines = textwrap.dedent("\n".join(lines)).split("\n")
        written = [(n, line) for n, line in enumerate(lines) if line]
        for (n, line), (_n, after) in zip(written, [*written[1:], (0, "")], strict=False):
            lines[n] = self._mend(n + 1, _indent(line), line.lstrip(), after)
        return lines

    def _untabbed(self, lines: list[str], tab: int) -> list[str]:
        """Indent with spaces alone. Tabs beside spaces are a fault, since they have no width."""
        indents = [line[: _indent(line)] if line.strip() else "" for line in lines]
        mixed = any(indent.strip("\t") for indent in indents)
        for n, indent in enumerate(indents):
            if mixed and "\t" in indent:
                self._faults.add(
                    n + 1, _("it starts with a tab, and others with spaces."), _LINE_UP
                )
            lines[n] = " " * len(indent.replace("\t", " " * tab)) + lines[n].strip()
        return lines

    def _mend(self, line: int, indent: int, words: str, after: str) -> str:
        if self._in_rules and indent:  # which is prose, however it is marked
            self._heading = ""
            return "  > " + words.removeprefix(">").lstrip()
        words = _BULLET.sub("- ", words)
        if indent > self._levels[-1].indent and not (self._heading or _kind(words)):
            fault = _("it carries on from the line before. Join the two, however long that gets.")
            self._faults.add(line, fault)
            return ""
        level = self._level(line, indent, _kind(words))
        heads = _indent(after) > indent
        beside = _kind(after.lstrip()) if _indent(after) == indent else ""
        level.kind = level.kind or beside or ("key" if heads or ":" in words else "item")
        words = self._marked(line, words, level, heads=heads)
        if key := _kind(words) == "key" and _KEY.match(words):
            words = f"{key[1]}: {words[key.end() :]}".rstrip()
        self._heading = words if words == "-" or (key and words == f"{key[1]}:") else ""
        self._in_rules = not level.indent and self._heading.casefold() == "rules:"
        return " " * self._levels.index(level) + words

    def _level(self, line: int, indent: int, kind: Kind) -> _Level:
        levels = self._levels
        if indent > levels[-1].indent and self._heading and len(levels) < DEEPEST:
            levels.append(_Level(indent, kind))
        elif indent == levels[-1].indent and self._heading.endswith(":") and kind == "item":
            levels.append(_Level(indent, kind))  # a list need not be indented under its key
        else:
            if all(level.indent != indent for level in levels):
                self._faults.guess(line, _("it doesn't line up with the lines above."), _LINE_UP)
            nearest = min(
                reversed(levels),
                key=lambda at: (abs(at.indent - indent), at.kind != (kind or at.kind)),
            )
            del levels[levels.index(nearest) + 1 :]
        return levels[-1]

    def _marked(self, line: int, words: str, level: _Level, *, heads: bool) -> str:
        """Return the line as one of the same kind as those beside it."""
        kind = _kind(words)
        if kind == level.kind:
            return words
        if level.kind != "key":
            mark = "-" if level.kind == "item" else ">"
            self._faults.add(line, _("start it with {mark} and a space.", mark=mark))
            return f"{mark} {words}"
        if not kind and ":" in words[1:]:
            self._faults.add(line, _("put a space after the colon."))
            return words.replace(":", ": ", 1)
        if not kind and heads:
            self._faults.add(line, _("end it with a colon."))
            return f"{words}:"
        self._faults.guess(line, _("write a name, a colon and then the rest, as in Nerve: text."))
        name, _space, rest = words.partition(" ")
        return "#" if kind or ":" in name else f"{name}: {rest}"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _kind(words: str) -> Kind:
    if words == "-" or words.startswith("- "):
        return "item"
    if words == ">" or words.startswith("> "):
        return "text"
    return "key" if _KEY.match(words) else ""
