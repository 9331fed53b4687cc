"""The jobs that make a PDF. `design/phone.typ` and `design/print.typ` are its two formats.

Typst holds every page in memory, so a long book is set in parts, which are then joined.
The libraries are imported where they are used, since the bot imports this module for its names.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from bot.book.edition import Edition
from bot.book.manuscript import Manuscript
from bot.book.typst_data import TypstData

if TYPE_CHECKING:
    from pypdf import PdfReader, PdfWriter

DESIGN = Path(__file__).with_name("design")

_BEYOND_OUR_FONTS = re.compile("[^\0-\u017f\u200b\u2013-\u2026\u2212]")
# Valid PDF, but poppler accepts only `true` and warns of a wrong type. It is the default, so we
# blank it out, with spaces to keep every offset right.
_SUSPECTS = b"/Suspects false"


class Heading(NamedTuple):
    """A line of the contents."""

    title: str
    level: int
    page: int


class Part(NamedTuple):
    """Some of a long book's numbered pages."""

    data: bytes
    first_page: int
    pages: int
    headings: list[Heading]


def whole(book: Manuscript, edition: Edition) -> bytes:
    data: bytes = compiled(book, edition, {"front": True, "first_page": 1, "is_last": True})
    return data.replace(_SUSPECTS, b" " * len(_SUSPECTS), 1)


def part(book: Manuscript, edition: Edition, first_page: int, is_last: bool) -> Part:
    from pypdf import PdfReader

    pages = {"first_page": first_page, "is_last": is_last}
    data = compiled(book, edition, pages, pdf_tags=False)  # joining would lose the tags
    reader = PdfReader(BytesIO(data))
    headings = list(_headings(reader, reader.outline, 1, first_page))
    return Part(data, first_page, _with_back(len(reader.pages), edition), headings)


def join(book: Manuscript, edition: Edition, parts: Sequence[Part]) -> bytes:
    """Put a cover and the contents before the parts."""
    from pypdf import PdfWriter

    headings = [heading for each in parts for heading in each.headings]
    front = compiled(book, edition, {"front": True, "contents": headings}, pdf_tags=False)
    writer = PdfWriter(clone_from=BytesIO(front))
    unnumbered = _add_pages(writer, None, edition)
    for each in parts:
        _add_pages(writer, each.data, edition)
    offset = unnumbered - parts[0].first_page
    writer.set_page_label(unnumbered, len(writer.pages) - 1, "/D", start=parts[0].first_page)  # type: ignore[arg-type]
    chapter = None
    for title, level, page in headings:
        parent = chapter if level > 1 else None
        item = writer.add_outline_item(title=title, page_number=page + offset, parent=parent)
        chapter = chapter if level > 1 else item
    _link_contents(writer, unnumbered, offset)
    joined = BytesIO()
    writer.write(joined)
    return joined.getvalue()


def compiled(
    book: Manuscript,
    edition: Edition,
    pages: Mapping[str, object],
    **options: Any,  # noqa: ANN401
) -> Any:  # noqa: ANN401 (a PDF, or a PNG of each page)
    """Run the format's design. `pages` says which of the book's pages to make."""
    import typst

    wanted = {"front": False, "first_page": None, "is_last": False, "contents": None, **pages}
    data = TypstData(edition).of(book, front=bool(wanted["front"]))
    text = json.dumps(data | wanted, ensure_ascii=False)
    fonts = typst.Fonts(
        include_system_fonts=bool(_BEYOND_OUR_FONTS.search(text)),  # listing them is slow
        font_paths=[str(files("font_source_sans_pro") / "files")],
    )
    inputs = {"book": text.encode(errors="replace").decode()}
    design = DESIGN / f"{edition.format}.typ"
    return typst.compile(design, font_paths=fonts, sys_inputs=inputs, **options)


def _headings(reader: "PdfReader", items: list[Any], level: int, first: int) -> Iterator[Heading]:
    for item in items:
        if isinstance(item, list):
            yield from _headings(reader, item, level + 1, first)
        else:
            page = reader.get_destination_page_number(item) or 0
            yield Heading(str(item.title), level, first + page)


def _with_back(pages: int, edition: Edition) -> int:
    """In print, count the back of the last leaf, so that what follows opens on the right."""
    return pages + pages % 2 if edition.format == "print" else pages


def _add_pages(writer: "PdfWriter", data: bytes | None, edition: Edition) -> int:
    from pypdf import PdfReader

    for page in PdfReader(BytesIO(data)).pages if data else ():
        writer.add_page(page)
    if _with_back(len(writer.pages), edition) > len(writer.pages):
        writer.add_blank_page()
    return len(writer.pages)


def _link_contents(writer: "PdfWriter", unnumbered: int, offset: int) -> None:
    """The contents were set before their pages were there, so each links to "page:N"."""
    from pypdf.generic import ArrayObject, NameObject

    for page in writer.pages[:unnumbered]:
        for annotation in page.annotations or ():
            link = cast("dict[str, Any]", annotation.get_object())
            scheme, _, number = link.get("/A", {}).get("/URI", "").partition(":")
            if scheme == "page":
                target = writer.pages[int(number) + offset].indirect_reference
                link[NameObject("/Dest")] = ArrayObject([target, NameObject("/Fit")])
                del link["/A"]
