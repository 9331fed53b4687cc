"""Writing a playset as Markdown, and taking the markup off what is read."""

import html
import re
from functools import partial

from rules.fiasco.playset import Playset
from rules.fiasco.reading.draft import DraftCategory, DraftPlayset, DraftTable, clean

_escaped = partial(re.compile(r"[\\*_`\[<|#]|&(?=#?\w+;)|^>|:$").sub, r"\\\g<0>")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?![\s*_])(.{1,1000}?)(?<!\s)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
_BREAK = re.compile(r"</?(br|p|div|li|ul|ol) ?/?>", re.IGNORECASE)
_TAG = re.compile(r"(?i)</?(a|b|i|u|em|strong|small|span|sub|sup|cite|font)( +[\w-]+=[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{1,30};")


def without_html(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", text))
    return clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def without_markdown(text: str) -> str:
    # As entities, escaped characters pass through the other steps untouched.
    text = _ESCAPE.sub(lambda escape: f"&#{ord(escape[1])};", text)
    return without_html(_EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))


def draft_markdown(draft: DraftPlayset) -> str:
    front = [("# {}", draft.title), ("\n*{}*", draft.pitch), ("\n> {}", draft.blurb)]
    lines = [form.format(_escaped(text)) for form, text in front if text]
    for table in draft.tables:
        lines += ["", f"## {_escaped(table.name)}"]
        for face, category in enumerate(table.categories, 1):
            lines += ["", f"### {face} {_escaped(category.name)}", ""]
            lines += [f"{n}. {_escaped(text)}" for n, text in enumerate(category.elements, 1)]
            if category.stray:
                lines.append(_escaped(category.stray))
    if draft.names:
        lines += ["", "## Names", "", *(f"- {_escaped(name)}" for name in draft.names)]
    return "\n".join(lines) + "\n"


def to_markdown(playset: Playset) -> str:
    """Write a playset so that `read_playset` gives it back, whatever symbols its text holds."""
    tables = [
        DraftTable(table.name, [DraftCategory(c.name, c.elements) for c in table.categories])
        for table in playset.tables
    ]
    return draft_markdown(
        DraftPlayset(playset.title, playset.blurb, tables, playset.pitch, playset.names)
    )
