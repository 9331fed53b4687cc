"""A passage as its author typed it, written out safely for the chat, a file or a menu."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.markdown import Paragraph, Span, Style, isolated, parse
from bot.text import HIDDEN, Md, clip, escape, labelled, size

BREAK = "⁂"

_Marks = Sequence[tuple[Style, str, str]]
"""Each style with what opens and closes it, outermost first."""

_CHAT: _Marks = (
    ("spoiler", "||", "||"),
    ("code", "`", "`"),
    ("underline", "__", "__"),
    ("strike", "~~", "~~"),
    ("bold", "**", "**"),
    ("italic", "*", "*"),
)
_FILE: _Marks = (*_CHAT[:2], ("underline", "<u>", "</u>"), *_CHAT[3:])
_PING_OR_LINK = re.compile(r"(?<=@)(?=[\d!&]|everyone|here)|(?<=\])(?=\()")


def in_chat(typed: str, speaker: str = "") -> Md:
    """Write a passage for a card. It pings nobody, and of a link it shows only the words."""
    return _written(parse(typed), speaker, _CHAT)


def in_file(typed: str, speaker: str = "") -> Md:
    """Write a passage for a Markdown file, with its links."""
    return _written(parse(typed), speaker, _FILE)


def excerpt(typed: str, room: int, speaker: str = "") -> Md:
    """Do as `in_chat`, but on one line, and with at most `room` characters of the words."""
    return _written([Paragraph("text", _shortened(_one_line(typed), room))], speaker, _CHAT)


def unmarked(typed: str) -> str:
    """Return the words on one line, with spoilers blacked out: for a menu, a label or a search."""
    runs = groupby(_one_line(typed), lambda span: "spoiler" in span.styles)
    return "".join(HIDDEN if hidden else "".join(s.text for s in run) for hidden, run in runs)


def _one_line(typed: str) -> list[Span]:
    spans: list[Span] = []
    for paragraph in parse(typed):
        if spans and paragraph.spans:
            spans.append(Span(" "))
        if paragraph.kind == "item":
            spans.append(Span(f"{paragraph.number or '•'} ", paragraph.spans[0].styles))
        spans += (span._replace(text=re.sub(r"\s+", " ", span.text)) for span in _spans(paragraph))
    return spans


def _spans(paragraph: Paragraph) -> list[Span]:
    """Make a heading bold: a real one would outrank the title of its card or chapter."""
    if paragraph.kind != "heading":
        return paragraph.spans
    return [span._replace(styles=(*span.styles, "bold")) for span in paragraph.spans]


def _shortened(spans: list[Span], room: int) -> list[Span]:
    """Cut between words if there is a gap near the end."""
    whole = "".join(span.text for span in spans)
    if size(whole) <= room:
        return spans
    fitting = clip(re.sub(r"[|`\\]", ".", whole), room)[:-1]  # here these are text, not marks
    gap = fitting.rfind(" ")
    left, kept = gap if gap > room // 2 else len(fitting), []
    for span in spans:
        kept.append(span._replace(text=span.text[: max(left, 0)]))
        left -= len(span.text)
    return [*(span for span in kept if span.text), Span("…")]


def _written(paragraphs: Sequence[Paragraph], speaker: str, marks: _Marks) -> Md:
    lines: list[str] = []
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        if before and not before.kind == paragraph.kind == "item":
            lines.append("> " if before.quoted and paragraph.quoted else "")
        quote = "> " if paragraph.quoted else ""
        lines += (quote + line for line in _paragraph(paragraph, marks).split("\n"))
    text = Md("\n".join(lines))
    if not speaker:
        return text
    name = labelled(Md(isolated(escape(speaker))), Md(" "), bold=True).rstrip()
    if paragraphs and (paragraphs[0].kind != "text" or paragraphs[0].quoted):
        return Md(name + ("\n" if marks is _CHAT else "\n\n") + text)
    return Md(f"{name} {text}".rstrip())


def _paragraph(paragraph: Paragraph, marks: _Marks) -> str:
    kind, spans = paragraph.kind, _spans(paragraph)
    if kind == "break":
        return BREAK if marks is _CHAT else "---"
    if kind == "code":
        spoiler = "spoiler" in spans[0].styles
        if marks is _FILE:
            fence, hidden = "````", "||\n" if spoiler else ""
            return f"{hidden}{fence}\n{paragraph.text}\n{fence}\n{hidden}".rstrip()
        block = f"```\n{_inert(paragraph.text)}\n```"
        return f"||{block}||" if spoiler else block
    lead = "-# " if kind == "small" and marks is _CHAT else ""
    if kind == "item":
        lead = f"{('  ' if marks is _CHAT else '    ') * paragraph.depth}{paragraph.number or '-'} "
    newline = ("\n" if marks is _CHAT else "  \n") + " " * len(lead)
    return lead + newline.join(_marked(line, marks, marks is _FILE) for line in _lines(spans))


def _lines(spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Split at line breaks, so that each line closes its own marks and can be cut alone."""
    line: list[Span] = []
    for span in spans:
        for number, text in enumerate(span.text.split("\n")):
            if number:
                yield line
                line = []
            line.append(span._replace(text=text))
    yield line


def _marked(spans: Sequence[Span], marks: _Marks, links: bool) -> str:
    if not marks:
        runs = groupby(spans, lambda span: span.link if links else "")
        return "".join(_linked("".join(span.text for span in run), link) for link, run in runs)
    (style, opener, closer), *inner = marks
    written = ""
    for styled, group in groupby(spans, lambda span: style in span.styles):
        run = list(group)
        words = "".join(span.text for span in run)
        if styled and style == "code":
            text = escape(words) if "`" in words else f"`{_inert(words)}`"
        else:
            text = _marked(run, inner, links)
            if styled and (inside := text.strip()):
                text = text.replace(inside, opener + inside + closer, 1)
        # Two runs of stars that touch would be read as one.
        written += "\u200b" + text if written[-1:] == text[:1] == "*" else text
    return written


def _linked(words: str, link: str) -> str:
    if not link:
        return escape(words)
    return f"<{link}>" if words == link else f"[{escape(words).replace(']', '&#93;')}](<{link}>)"


def _inert(code: str) -> str:
    """Code cannot be escaped, so break up what would ping or link if its marks were lost."""
    return _PING_OR_LINK.sub("\u200b", code)
