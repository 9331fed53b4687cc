"""Taking the markup off an entry. Other programs' inline dice become our braces."""

import html
import re
from functools import partial

from markdown_it import MarkdownIt

from rules.oracles.reading.draft import DICE

_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_HAS_MARKUP = re.compile(r"[\\*_`\[<&~]")
_ROLL = re.compile(
    rf"(?i)(?:`dice(?:-mod)?: ?|\[\[(?:/r(?:oll)? )?)({DICE})"
    r"(?:(?:\|[\w|]*)?`|\]\](?:\{[^{}]*\})?)"
)
_OTHER_TABLE = re.compile(r"`dice: ?\[[^`^]*\^([\w-]+)[^`]*`")
"""Obsidian's roll on another table, by a label that is usually that table's name."""
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_TAG = re.compile(
    r"(?i)</?(?:(br|p|div|li|[uo]l|h\d|t[rdh])|[abiu]|em|strong|span|sub|sup)\b[^<>]*>"
)

escaped = partial(re.compile(r"[\\*_`\[\]<|#~^]|&(?=#?\w+;)").sub, r"\\\g<0>")


def without_markdown(text: str) -> str:
    if not _HAS_MARKUP.search(text):
        return text.strip()
    braced = _OTHER_TABLE.sub(r"{\1}", _ROLL.sub(r"{\1}", text))
    [line] = _INLINE.parseInline(_WIKI_LINK.sub(r"\1", braced.replace("\n", " ")))
    return "".join(
        _without_tags(token.content) if token.type == "html_inline" else token.content
        for token in line.children or ()
    ).strip()


def without_html(text: str) -> str:
    return html.unescape(_without_tags(_FOUNDRY_LINK.sub(r"\1", _ROLL.sub(r"{\1}", text)))).strip()


def _without_tags(text: str) -> str:
    return _TAG.sub(lambda tag: " " if tag[1] else "", text)
