"""JSON as a tree: a branch of leaves is a Category, and a branch of those is a table."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.core import Refusal, _, fold
from rules.fiasco.headings import WORDS
from rules.fiasco.playset import SIDES
from rules.fiasco.reading.draft import DraftCategory, DraftPlayset, DraftTable, role, table_name
from rules.fiasco.reading.markdown import without_html

_NUMBER = re.compile(r"(\d)[.):]? +(?:- )?(.+)")
_LEAF, _CATEGORY, _TABLE = range(3)


@dataclass(frozen=True)
class JsonNode:
    """A value, what it calls itself (`label`), and what its parent calls it (`key`)."""

    label: str = ""
    key: str = ""
    blurb: str = ""
    children: list["JsonNode"] = field(default_factory=list)
    height: int = _LEAF
    fields: list["JsonNode"] = field(default_factory=list)


def draft_from_json(text: str) -> DraftPlayset:
    try:
        root = _node(json.loads(text, strict=False, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise Refusal(_("That JSON is broken at line {line}, column {column}.", **place)) from None
    except RecursionError:
        raise Refusal(_("That JSON is nested too deeply to be a playset.")) from None
    pitch, names = " ".join(_under(root.fields, "pitch")), _under(root.fields, "names")
    title = root.label if root.height > _TABLE else ""  # or it is that of a lone table
    return DraftPlayset(title, root.blurb, list(_tables(root)), pitch, names)


def _node(value: object) -> JsonNode:
    if isinstance(value, list):
        return _branch([_node(item) for item in value])
    if isinstance(value, dict):
        return _record(value)
    return JsonNode(without_html(value) if isinstance(value, str) else "")


def _branch(children: list[JsonNode]) -> JsonNode:
    return JsonNode(children=children, height=1 + max((c.height for c in children), default=_LEAF))


def _record(record: dict[str, object]) -> JsonNode:
    """Drop the wrapping, so that {"name": N, "elements": E} is E with the label N."""
    nodes = {key: _node(value) for key, value in record.items()}
    faces = sorted(key for key in nodes if len(key) == 1 and key.isdecimal())
    fields = [replace(node, key=key) for key, node in nodes.items() if key not in faces]
    parts = [node for node in fields if node.height > _LEAF]
    label = _label([node for node in fields if node.height == _LEAF], guess=len(parts) <= 1)
    if faces:
        parts = [_branch([nodes[face] for face in faces])]
    elif any(part.height >= _TABLE for part in parts):
        parts = [p for p in parts if p.height >= _TABLE and p.key.lower() not in WORDS["names"]]
    elif label and 0 < len(parts) < SIDES / 2:
        parts = [max(parts, key=lambda part: len(part.children))]
    if not parts:
        return JsonNode(label)
    inner = parts[0] if len(parts) == 1 else _branch(parts)
    blurb = " ".join(_under(fields, "blurb")) or inner.blurb
    return replace(inner, label=label or inner.label, blurb=blurb, fields=fields + inner.fields)


def _label(leaves: list[JsonNode], *, guess: bool) -> str:
    """Take the text under a telling key or, as a `guess`, the only text there is."""
    texts = {leaf.key.lower(): leaf.label for leaf in leaves if leaf.label}
    words = [text for text in texts.values() if not text.isdecimal()]
    only = words[0] if guess and len(words) == 1 else ""
    return next((texts[key] for key in WORDS["label"] if key in texts), only)


def _under(fields: list[JsonNode], part: str) -> list[str]:
    """All the text under the first key that is a word for this part of a playset."""
    nodes = [node for node in fields if node.key.lower() in WORDS[part]][:1]
    while any(node.children for node in nodes):
        nodes = [child for node in nodes for child in node.children or [node]]
    return [node.label for node in nodes if node.label]


def _tables(node: JsonNode) -> Iterator[DraftTable]:
    if node.height == _TABLE:
        names = _unnumbered([child.label or without_html(child.key) for child in node.children])
        categories = [
            DraftCategory(name.rstrip(": "), _unnumbered([leaf.label for leaf in child.children]))
            for name, child in zip(names, node.children, strict=True)
        ]
        name = node.label or without_html(re.sub("_|(?<=[a-z])(?=[A-Z])", " ", node.key))
        yield DraftTable(table_name(name), _without_index(categories))
    elif node.height > _TABLE:
        # A table kept under "relationships" comes first whatever title it goes by.
        for child in sorted(node.children, key=lambda child: role(child.key) != "Relationships"):
            yield from _tables(child)


def _without_index(categories: list[DraftCategory]) -> list[DraftCategory]:
    """Drop a seventh list that only names the other six, and follow its order and spelling."""
    for index in categories if len(categories) == SIDES + 1 else ():
        others = {fold(other.name): other for other in categories if other is not index}
        named = [others.pop(fold(name), None) for name in index.elements]
        listing = len(others) <= SIDES / 2 or index.name.lower() in WORDS["index"]
        if listing and len(named) == SIDES and named.count(None) == len(others):
            rest = iter(others.values())
            pairs = zip(named, index.elements, strict=True)
            return [replace(category or next(rest), name=name) for category, name in pairs]
    return categories


def _unnumbered(texts: list[str]) -> list[str]:
    """Take the die faces off a list in which every entry starts with its own."""
    found = [match for text in texts if (match := _NUMBER.fullmatch(text))]
    counted = [int(match[1]) for match in found] == list(range(1, len(texts) + 1))
    return [match[2] for match in found] if counted else texts
