"""Reading values from a game file's outline, noting each fault and carrying on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rules.core import Refusal, _, fold, listed, tidy
from rules.core.text import tidy_prose
from rules.custom.definition import SheetField
from rules.custom.reading.outline import Faults, Node, likeliest

_QUOTES = "\"'“”„‘’«»`"
_DASHES = re.compile("[‐‑‒–—−]")


def unquoted(text: str) -> str:
    """Undo what a word processor does to something that is not prose, such as dice."""
    return " ".join(_DASHES.sub("-", text).split()).strip(_QUOTES + " ")


class NodeReader:
    """Reads a node as text, a list or keys. A fault is noted, and gives an empty value."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """Take a refusal in the block as a fault on this node's line."""
        try:
            yield
        except Refusal as refusal:
            self.faults.add(node.line, refusal.reason)

    def text(self, node: Node | None, limit: int) -> str:
        """Read one line, or several as paragraphs."""
        if not node:
            return ""
        with self.at(node):
            if isinstance(node.value, str):
                return tidy_prose(node.value, node.key or _("The line"), limit)
            raise Refusal(_("this takes a few words on the same line, and no lines under it."))
        return ""

    def line(self, node: Node | None, limit: int) -> str:
        return " ".join(self.text(node, limit).split())

    def items(self, node: Node | None, most: int) -> list[Node]:
        """Read a list. A lone line is a list of one."""
        if not (node and node.value):
            return []
        if isinstance(node.value, str):
            return [node]
        if node.value[0].key:
            self.faults.add(node.value[0].line, _("start it with {mark} and a space.", mark="-"))
            return []
        return self.at_most(node, node.value, most)

    def named(self, node: Node | None, most: int, longest: int, example: str) -> list[Node]:
        """Read lines whose keys are names that the file makes up."""
        names: dict[str, Node] = {}
        for each in self.at_most(node, self.keyed(node, example), most):
            with self.at(each):
                name = tidy(each.key, _("The name"), longest, required=True)
                if "{" in name or "}" in name:
                    raise Refusal(_("a name can't have curly brackets in it."))
                self.keep(names, fold(name), each._replace(key=name))
        return list(names.values())

    def known(self, nodes: Sequence[Node], keys: Sequence[str]) -> dict[str, Node]:
        """Read lines whose keys are ours, in any case."""
        ours = {fold(key): key for key in keys}
        found: dict[str, Node] = {}
        empty = ""  # the last of ours, if it had nothing under it
        strays: dict[str, list[Node]] = {}
        for node in nodes:
            if key := ours.get(fold(node.key)):
                self.keep(found, key, node)
                empty = "" if node.value else key
            elif empty and not likeliest(node.key, keys):
                fault = _("start it with more spaces, to put it under {key}.", key=empty)
                self.faults.guess(node.line, fault)
                self.faults.guessed.add(found[empty].line)
                strays.setdefault(empty, []).append(node)
            else:
                advice = _("Here I know {keys}. Check its spaces too.", keys=listed(keys))
                if meant := self.faults.unknown(node.line, node.key, keys, advice):
                    found.setdefault(meant, node)  # so that what it holds is checked as well
        return found | {key: found[key]._replace(value=under) for key, under in strays.items()}

    def keyed(self, node: Node | None, example: str) -> list[Node]:
        if not (node and node.value):
            return []
        if isinstance(node.value, list) and node.value[0].key:
            return node.value
        if isinstance(node.value, list):  # which has a - before each line
            pairs = [str(item.value).partition(": ") for item in node.value]
            if all(isinstance(item.value, str) for item in node.value) and all(map(all, pairs)):
                return [
                    Node(item.line, key.strip(), value.strip())
                    for item, (key, _colon, value) in zip(node.value, pairs, strict=True)
                ]
        self.faults.add(
            node.line,
            _(
                "{key} takes indented lines under it, such as: {example}",
                key=node.key,
                example=example,
            ),
        )
        return []

    def stat(self, node: Node, name: str, fields: Mapping[str, SheetField]) -> SheetField | None:
        """Find a number or a track on the sheet."""
        field = fields.get(fold(name))
        if not field:
            known = [each.name for each in fields.values() if each.is_numeric]
            self.faults.unknown(
                node.line, name, known, _("Add it under Sheet, as a number or a track.")
            )
        elif not field.is_numeric:
            self.faults.add(node.line, _("{name} must be a number or a track.", name=field.name))
        return field if field and field.is_numeric else None

    def keep(self, nodes: dict[str, Node], key: str, node: Node) -> None:
        if (first := nodes.setdefault(key, node)) is not node:
            self.faults.add(
                node.line,
                _(
                    "{name} is on line {line} already. Rename one, or join the two.",
                    name=node.key,
                    line=str(first.line),
                ),
            )

    def at_most(self, node: Node | None, nodes: list[Node], most: int) -> list[Node]:
        if node and len(nodes) > most:
            self.faults.add(
                node.line,
                _(
                    "{key} has {count} entries. Keep it to {most}.",
                    key=node.key,
                    count=len(nodes),
                    most=most,
                ),
            )
        return nodes[:most]
