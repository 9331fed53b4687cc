"""The one parser of Discord's Markdown. A mark that finds no partner stays as typed.

`bot.prose` writes the result for the chat and the recap, and `bot.book` for the book.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

Style = Literal["bold", "code", "italic", "spoiler", "strike", "underline"]
Kind = Literal["text", "heading", "small", "item", "code", "break"]

DEEPEST_LIST = 4
SHRUG = r"¯\_(ツ)_/¯"

# Control characters are removed first, so these three are free to stand for what has been found.
_HIDE, _SHOW, _CODE_BLOCK = "\x01", "\x02", "\x03"
_UNPRINTED = re.compile(
    r"\x1b\[[\d;]*m"  # a colour in an `ansi` block
    "|[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]"
)
_CODE = r"(?P<ticks>``?)(?!`)(?P<code>[^\x01-\x03]+?)(?<!`)(?P=ticks)(?!`)"
_FENCE = r"```(?:[A-Za-z0-9_+#.-]+\n(?!```))?(?P<fenced>[^\x01\x02]+?)```"
ENCLOSED = re.compile(rf"\\.|{_FENCE}|{_CODE}|\|\|(?P<spoiler>.+?)\|\|", re.DOTALL)
"""Code and spoilers, found from left to right as Discord finds them, whatever else is open."""

_QUOTE = re.compile(r" *(>>>|>)(?: |$)")
_BREAK = re.compile(r" *([-*_])(?: *\1){2,} *")
_LEAD = re.compile(r"( *)(#{1,3}|-#|[-*]|\d{1,3}\.) +(?=\S)")
_ADDRESS = r"https?://(?:[^\s()<>\x01-\x03]|\([^\s()<>\x01-\x03]*\))+"
_TOKEN = re.compile(
    rf"(?P<shrug>¯\\{{1,3}}_\(ツ\)\\?_/¯)|\\(?P<escaped>[^\w\s\x01\x02]|_)|{_CODE}"
    rf"|\[(?P<label>(?:\\.|[^\[\]\\\n])+)\]\(<?(?P<target>{_ADDRESS})>?(?: \"[^\"\n\x01\x02]*\")?\)"
    rf"|<(?P<bracketed>{_ADDRESS})>"
    r"|(?P<address>https?://[^\s*~<>\x01\x02]*[^\s*~<>\x01\x02_.,:;!?\"'”’)\]])"
    r"|(?P<marks>\*+|_+|~~+)|[^\\`<*_~h¯\[\x01\x02]+|.",
    re.DOTALL,
)
_CUSTOM_EMOJI = re.compile(r" ?(?<!\\)<a?:\w+:\d+>")
_STYLES: dict[str, Style] = {
    "**": "bold",
    "__": "underline",
    "~~": "strike",
    "*": "italic",
    "_": "italic",
}


class Span(NamedTuple):
    """Text that is all in the same styles."""

    text: str
    styles: tuple[Style, ...] = ()
    link: str = ""
    """An http or https address."""


class Paragraph(NamedTuple):
    """A paragraph, or one item of a list. Only a "break" has no spans."""

    kind: Kind
    spans: list[Span]
    quoted: bool = False
    depth: int = 0
    """How many lists an item is nested in."""
    number: str = ""
    """Of an item in a numbered list, such as "3."."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(slots=True)
class _Piece:
    """Text, or a run of marks: those of them that find a partner become styles."""

    text: str
    link: str = ""
    closes: list[Style] = field(default_factory=list)
    opens: list[Style] = field(default_factory=list)


def parse(typed: str) -> list[Paragraph]:
    text = printable("\n".join(typed.splitlines())).expandtabs(4)
    text = ENCLOSED.sub(lambda m: _HIDE + m["spoiler"] + _SHOW if m["spoiler"] else m[0], text)
    code_blocks: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if not found["fenced"]:
            return found[0]
        code_blocks.append(found["fenced"])
        return _CODE_BLOCK

    blocks = _blocks(ENCLOSED.sub(set_aside, text), iter(code_blocks))
    return [each for each in _styled(blocks) if each.kind == "break" or each.text.strip()]


def printable(text: str) -> str:
    """Remove control characters, and those that hide text or reverse what follows them."""
    return _UNPRINTED.sub("", text)


def reads_leftward(text: str) -> bool:
    """Go by the first letter, as a browser does."""
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def isolated(name: str) -> str:
    """Keep a name in Arabic or Hebrew from drawing the number after it to its other side."""
    leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if leftward else name


def _lines(text: str, code_blocks: Iterator[str]) -> Iterator[tuple[str, bool, bool]]:
    """Yield each line, whether it is quoted, and whether it is really a whole block of code."""
    rest_is_quoted = False
    for line in _CUSTOM_EMOJI.sub("", text).split("\n"):
        quote = None if rest_is_quoted else _QUOTE.match(line)
        rest_is_quoted |= bool(quote and quote[1] == ">>>")
        quoted = rest_is_quoted or bool(quote)
        first, *others = line[quote.end() if quote else 0 :].split(_CODE_BLOCK)
        yield first, quoted, False
        for after in others:
            code = next(code_blocks)
            if quoted and not rest_is_quoted:
                code = re.sub(r"(?m)^> ?", "", code)
            yield code.strip("\n"), quoted, True
            yield after, quoted, False


def _blocks(text: str, code_blocks: Iterator[str]) -> list[tuple[Paragraph, list[str]]]:
    """Return each paragraph, as yet without spans, and its lines."""
    blocks: list[tuple[Paragraph, list[str]]] = []
    indents: list[int] = []  # of the lists that are open
    last: Paragraph | None = None
    for line, quoted, is_code in _lines(text, code_blocks):
        goes_on = last.kind if last and last.quoted == quoted else None
        if is_code:
            last = Paragraph("code", [], quoted)
        elif not line.strip():
            last = None
            continue
        elif _BREAK.fullmatch(line):
            last, line = Paragraph("break", [], quoted), ""
        elif lead := _LEAD.match(line):
            last, line = _led(lead, indents, quoted), line[lead.end() :].strip()
        elif goes_on == "text" or (goes_on == "item" and line[0] == " "):
            blocks[-1][1].append(line.strip())
            continue
        else:
            last, line = Paragraph("text", [], quoted), line.strip()
        if last.kind != "item":
            indents.clear()
        blocks.append((last, [line]))
    return blocks


def _led(lead: re.Match[str], indents: list[int], quoted: bool) -> Paragraph:
    indent, mark = len(lead[1]), lead[2]
    if "#" in mark:
        return Paragraph("small" if mark == "-#" else "heading", [], quoted)
    indents[:] = [*(each for each in indents if each < indent), indent]
    depth = min(len(indents), DEEPEST_LIST) - 1
    return Paragraph("item", [], quoted, depth, mark if mark[0].isdigit() else "")


def _styled(blocks: list[tuple[Paragraph, list[str]]]) -> Iterator[Paragraph]:
    """Style paragraphs together, since italics may open in one and close in the next."""
    unclosed: dict[str, list[_Piece]] = defaultdict(list)
    read = [
        [_Piece(lines[0])] if each.kind == "code" else list(_pieces("\n".join(lines), unclosed))
        for each, lines in blocks
    ]
    open_styles: Counter[Style] = Counter()
    styles: tuple[Style, ...] = ()
    for (paragraph, _lines_of_it), pieces in zip(blocks, read, strict=True):
        spans = []
        for piece in pieces:
            if piece.closes:
                open_styles.subtract(piece.closes)
                styles = tuple(sorted(+open_styles))
            if piece.text:
                spans.append(Span(piece.text, styles, piece.link))
            if piece.opens:
                open_styles.update(piece.opens)
                styles = tuple(sorted(+open_styles))
        for (alike, link), run in groupby(spans, lambda span: (span.styles, span.link)):
            paragraph.spans.append(Span("".join(span.text for span in run), alike, link))
        yield paragraph


def _pieces(text: str, unclosed: dict[str, list[_Piece]], link: str = "") -> Iterator[_Piece]:
    for token in _TOKEN.finditer(text):
        if token[0] == _HIDE:
            yield _Piece("", opens=["spoiler"])
        elif token[0] == _SHOW:
            yield _Piece("", closes=["spoiler"])
        elif token["code"]:
            yield _Piece("", opens=["code"])
            yield _Piece(token["code"], link)
            yield _Piece("", closes=["code"])
        elif token["label"]:
            yield from _pieces(token["label"], unclosed, token["target"])
        elif address := token["address"] or token["bracketed"]:
            yield _Piece(address, address)  # even in a label, it leads where it says
        elif token["marks"]:
            yield _marks(token, unclosed[token[0][0]], link)
        else:
            yield _Piece(SHRUG if token["shrug"] else token["escaped"] or token[0], link)


def _marks(token: re.Match[str], openers: list[_Piece], link: str) -> _Piece:
    marks, piece = token[0], _Piece(token[0], link)
    before = token.string[token.start() - 1 : token.start()] or " "
    after = token.string[token.end() : token.end() + 1] or " "
    is_awaited = len(marks) == 2 and openers and openers[-1].text == marks
    if is_awaited or _may_close(marks, before, after):
        _close(piece, openers)
    is_style = piece.text in (*_STYLES, "***", "___")  # a longer run is a blank to fill in
    if is_style and _may_close(marks, after, before):
        openers.append(piece)
    return piece


def _may_close(marks: str, inside: str, outside: str) -> bool:
    """Whether marks can end a style, or (with the sides swapped) begin one."""
    if marks == "_" and outside.isalnum():
        return False
    if marks == "*" and inside.isdigit() and outside.isdigit():
        return False
    return not inside.isspace() or (len(marks) == 2 and not outside.isalnum())


def _close(closer: _Piece, openers: list[_Piece]) -> None:
    while closer.text and openers:
        opener = openers[-1]
        marks = min(opener.text, closer.text)[:2]
        if marks not in _STYLES:
            return
        opener.text, closer.text = opener.text[len(marks) :], closer.text[len(marks) :]
        opener.opens.append(_STYLES[marks])
        closer.closes.append(_STYLES[marks])
        if opener.text not in _STYLES:
            openers.pop()
