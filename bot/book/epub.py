"""The job that makes an EPUB 3: a zip of XHTML pages, which a reader reflows."""

import re
import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from html import escape
from io import BytesIO
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import NamedTuple
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from bot.book import pdf
from bot.book.edition import COVER_BYTES, GRADES, Edition, caption, extension
from bot.book.manuscript import (
    Block,
    Chapter,
    Character,
    Figure,
    Manuscript,
    Passage,
    Section,
)
from bot.book.parts import extract
from bot.job_process import report
from bot.markdown import Paragraph, Span, parse, printable, reads_leftward

REPORTS = 5
LARGEST_PAGE = 200_000
"""Older readers refuse a much larger file, so a long chapter goes on in another."""

_TYPES = {"xhtml": "application/xhtml+xml", "css": "text/css", "png": "image/png"}
_TAGS = {"bold": "strong", "italic": "em", "underline": "u", "strike": "s", "spoiler": "mark"}
_PLAIN_HOST = re.compile(r"https?://([a-z0-9]+(-+[a-z0-9]+)*\.)*[a-z][a-z0-9-]*(:\d+)?([/?#]|$)")
_ORNAMENT = '<img class="ornament" src="ornament.png" alt="" role="presentation"/>'
_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_CONTAINER = (
    '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>'
    "</rootfiles></container>"
)


class _Link(NamedTuple):
    title: str
    address: str
    scenes: list["_Link"]


def whole(book: Manuscript, edition: Edition) -> bytes:
    return _Epub(book, edition).written()


class _Epub:
    def __init__(self, book: Manuscript, edition: Edition) -> None:
        self._book, self._edition = book, edition
        self._title = " · ".join(filter(None, [book.title or book.game, edition.volume]))
        self._language = book.language.replace("_", "-")
        self._files: dict[str, str | bytes] = {}
        self._contents: list[_Link] = []

    def written(self) -> bytes:
        book = self._book
        cover = self._front()
        if book.cast:
            self._part(self._edition.cast, "", map(self._character, book.cast))
        if book.picture:
            self._files["plate.png"] = book.picture.png
            self._page("plate", f"<figure>{_image('plate.png', book.picture.alt)}</figure>")
        for done, chapter in enumerate(book.chapters):
            if done % ceil(len(book.chapters) / REPORTS) == 0:
                report(done / len(book.chapters))
            self._part(chapter.title, chapter.subtitle, self._scenes(chapter))
        if book.invitation:
            self._page("invitation", f'<aside class="note">{_prose(book.invitation)}</aside>')
        for section in book.closing:
            self._part(section.title, "", _subjects(section))
        if book.credit:
            self._page("credit", f'<p class="credit">{_text(book.credit)}</p>')
        self._page("contents", self._navigation())
        file = BytesIO()
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr("mimetype", "application/epub+zip", ZIP_STORED)
            archive.writestr("META-INF/container.xml", _XML + _CONTAINER)
            archive.writestr("book/package.opf", _XML + self._package(cover))
            for name, data in self._files.items():
                archive.writestr(f"book/{name}", data)
        return file.getvalue()

    def _front(self) -> str:
        """Add the pages before the story, and return the name of the cover's picture."""
        from bot.images import for_a_book  # here, to keep Pillow out of the bot

        book, edition = self._book, self._edition
        bare = extract(book, [], first=False)
        drawn, ornament = pdf.compiled(bare, edition, {"front": True}, format="png", ppi=300)
        cover = for_a_book(drawn, GRADES["epub"], COVER_BYTES // 2).data
        name = f"cover.{extension(cover)}"
        style = (pdf.DESIGN / "epub.css").read_text("utf-8")
        colours = (
            f".speaker-{n} {{ color: {c} }}\n" for n, c in enumerate(edition.colours.values())
        )
        self._files |= {
            name: cover,
            "ornament.png": ornament,
            "style.css": style + "".join(colours),
        }
        alt = ". ".join(filter(None, [self._title, book.cover.alt if book.cover else ""]))
        self._page("cover", f'<div class="cover">{_image(name, alt)}</div>')
        lines = (f"<p>{_text(line)}</p>" for line in (book.byline, book.game, book.dates) if line)
        heading = f"{_ORNAMENT}<h1>{_text(self._title)}</h1>{''.join(lines)}"
        opening = f'<div class="opening">{_prose(book.opening)}</div>'
        self._page("title", f'<header class="title">{heading}</header>{opening}')
        self._files["contents.xhtml"] = ""  # its place in the order, until its links are known
        return name

    def _page(self, name: str, body: str) -> None:
        self._files[f"{name}.xhtml"] = (
            f'{_XML}<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml"'
            f' xmlns:epub="http://www.idpf.org/2007/ops" lang="{self._language}"'
            f' xml:lang="{self._language}"><head><title>{_text(self._title)}</title>'
            '<link rel="stylesheet" href="style.css"/></head>'
            f'<body class="{self._book.look.treatment}">\n{body}\n</body></html>'
        )

    def _part(self, title: str, subtitle: str, pieces: Iterator[str | _Link]) -> None:
        """Add a chapter or a list. A link among its pieces is the heading of a scene."""
        name = f"part-{len(self._files)}"
        date = f"<p>{_text(subtitle)}</p>" if subtitle else ""
        body = f"<header>{_ORNAMENT}<h1>{_text(title)}</h1>{date}</header>" if title else ""
        link = _Link(title or self._title, f"{name}.xhtml", [])
        self._contents.append(link)
        for piece in pieces:
            if len(body) > LARGEST_PAGE:
                self._page(name, body)
                name, body = f"part-{len(self._files)}", ""
            if isinstance(piece, _Link):
                anchor = f"scene-{len(link.scenes)}"
                link.scenes.append(piece._replace(address=f"{name}.xhtml#{anchor}"))
                body += f'\n<h2 id="{anchor}">{_text(piece.title)}</h2>'
            else:
                body += f"\n{piece}"
        self._page(name, body)

    def _character(self, character: Character) -> str:
        image = self._stored(character.portrait, self._edition.portrait_bytes)
        portrait = f'<div class="portrait">{image}</div>' if image else ""
        player = f'<p class="small">{_text(character.player)}</p>' if character.player else ""
        sheet = _prose("\n\n".join(character.sheet))
        heading = f"<h2>{_text(character.name)}</h2>"
        return f'<section class="listing">{portrait}{heading}{player}{sheet}</section>'

    def _scenes(self, chapter: Chapter) -> Iterator[str | _Link]:
        for number, scene in enumerate(chapter.scenes):
            if scene.title:
                yield _Link(scene.title, "", [])
            elif number:
                yield "<hr/>"
            yield from self._blocks(scene.blocks)

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[str]:
        numbers = {speaker: n for n, speaker in enumerate(self._edition.colours)}
        for kind, run in groupby(blocks, type):
            if kind is not Passage:
                yield from (f'<div class="{kind.__name__}">{_prose(b.text)}</div>' for b in run)
                continue
            for passage, name in self._edition.named([b for b in run if isinstance(b, Passage)]):
                colour = f" speaker-{numbers[name]}" if name in numbers else ""
                lead = name and f'<b class="speaker{colour}"><bdi>{_text(name)}</bdi></b> '
                yield f'<div class="Passage">{_prose(passage.text, lead)}</div>'
                yield from map(self._figure, passage.figures)

    def _figure(self, figure: Figure) -> str:
        words = _text(caption(figure))
        under = f'<figcaption aria-hidden="true">{words}</figcaption>' if words else ""
        image = self._stored(figure)
        return image and f"<figure>{image}{under}</figure>"

    def _stored(self, figure: Figure | None, most_bytes: int = 0) -> str:
        if not (figure and (image := self._edition.image(figure, most_bytes))):
            return ""
        name = f"picture-{figure.id}.{extension(image)}"
        self._files[name] = image
        return _image(name, figure.alt or self._edition.undescribed)

    def _navigation(self) -> str:
        links = _links(self._contents or [_Link(self._title, "title.xhtml", [])])
        heading = f"<header>{_ORNAMENT}<h1>{_text(self._edition.contents)}</h1></header>"
        return f'{heading}<nav epub:type="toc" role="doc-toc">{links}</nav>'

    def _package(self, cover: str) -> str:
        roles = {cover: ' properties="cover-image"', "contents.xhtml": ' properties="nav"'}
        items = "".join(
            f'<item id="{name}" href="{name}"{roles.get(name, "")}'
            f' media-type="{_TYPES.get(name.rpartition(".")[2], "image/jpeg")}"/>'
            for name in self._files
        )
        order = "".join(f'<itemref idref="{n}"/>' for n in self._files if n.endswith(".xhtml"))
        authors = "".join(f"<dc:creator>{_text(name)}</dc:creator>" for name in self._book.authors)
        return (
            '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id"'
            f' xml:lang="{self._language}"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f'<dc:identifier id="id">{uuid.uuid4().urn}</dc:identifier>'
            f"<dc:title>{_text(self._title)}</dc:title>{authors}"
            f"<dc:language>{self._language}</dc:language>"
            f'<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta>'
            f'<meta name="cover" content="{cover}"/></metadata>'
            f"<manifest>{items}</manifest><spine>{order}</spine></package>"
        )


def _subjects(section: Section) -> Iterator[str]:
    for subject in section.subjects:
        clock = " <small>{}/{}</small>".format(*subject.clock) if subject.clock else ""
        heading = f"<h2>{_text(subject.name)}{clock}</h2>"
        yield f'<section class="listing">{heading}{_prose(subject.text)}</section>'


def _links(links: Sequence[_Link]) -> str:
    items = (
        f'<li><a href="{address}">{_text(title)}</a>{_links(scenes)}</li>'
        for title, address, scenes in links
    )
    return f"<ol>{''.join(items)}</ol>" if links else ""


def _image(name: str, alt: str) -> str:
    return f'<img src="{name}" alt="{_text(alt)}"/>'


def _text(words: str) -> str:
    return escape(printable(words))


def _prose(typed: str, lead: str = "") -> str:
    """Write paragraphs. `lead` is run in to the first, or stands over one that cannot take it."""
    paragraphs, html = parse(typed), ""
    if lead and paragraphs and (paragraphs[0].kind != "text" or paragraphs[0].quoted):
        html, lead = f'<p class="lead">{lead}</p>', ""
    for quoted, group in groupby(paragraphs, lambda paragraph: paragraph.quoted):
        inner = ""
        for is_list, run in groupby(group, lambda paragraph: paragraph.kind == "item"):
            if is_list:
                inner += _list(list(run))
                continue
            for paragraph in run:
                inner, lead = inner + _paragraph(paragraph, lead), ""
        html += f"<blockquote>{inner}</blockquote>" if quoted else inner
    return html


def _paragraph(paragraph: Paragraph, lead: str) -> str:
    if paragraph.kind == "break":
        return "<hr/>"
    if paragraph.kind == "code":
        return f"<pre>{''.join(map(_span, paragraph.spans))}</pre>"
    kind = "" if paragraph.kind == "text" else f' class="{paragraph.kind}"'
    direction = ' dir="rtl"' if reads_leftward(paragraph.text) else ""
    return f"<p{kind}{direction}>{lead}{_spans(paragraph)}</p>"


def _list(items: Sequence[Paragraph]) -> str:
    """Nest in each item those after it that are deeper."""
    shallowest = list(accumulate((item.depth for item in items), min))
    starts = [n for n, item in enumerate(items) if item.depth == shallowest[n]]
    html = ""
    for numbered, run in groupby(
        pairwise([*starts, len(items)]), lambda r: bool(items[r[0]].number)
    ):
        ranges = list(run)
        inner = "".join(f"<li>{_spans(items[a])}{_list(items[a + 1 : b])}</li>" for a, b in ranges)
        first = items[ranges[0][0]].number.rstrip(".")
        html += f'<ol start="{int(first)}">{inner}</ol>' if numbered else f"<ul>{inner}</ul>"
    return html


def _spans(paragraph: Paragraph) -> str:
    return "".join(map(_span, paragraph.spans)).replace("\n", "<br/>")


def _span(span: Span) -> str:
    html = escape(span.text, quote=False)
    for tag in (_TAGS.get(style, style) for style in span.styles):
        html = f"<{tag}>{html}</{tag}>"
    if not _PLAIN_HOST.match(span.link.lower()):  # a malformed address would spoil the whole file
        return html
    parts = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", span.link).split("#", 1)
    address = "#".join(quote(part, "/:?&=%@+,;!$()*") for part in parts)
    return f'<a href="{escape(address)}">{html}</a>'
