"""Invented playsets as PDFs, laid out and drawn in the ways that real ones are."""

from dataclasses import dataclass
from io import BytesIO

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from tests.rules.fiasco.reading.samples import FOOTER, SETUPS, tables

PAGE = (432, 648)


@dataclass
class Mark:
    kind: str
    text: str
    x: float
    y: float
    size: float = 10


def _column(categories, faces, name, first=1, x=54):
    y = 570
    for number, category in enumerate(categories, first):
        yield Mark("name", name.format(category.name, n=number), x, y, 12)
        for face, element in zip(faces, category.elements, strict=False):
            y -= 18
            yield Mark("die", f"{face} ", x, y)
            for at, line in enumerate(simpleSplit(element, "Times-Roman", 10, 300)):
                y -= 12 * bool(at)
                yield Mark("element", line, x if at else x + 15, y)
        y -= 24


def _prose(lines):
    return [Mark("prose", line, 54, 600 - 14 * at) for at, line in enumerate(lines)]


def pages(playset, faces="123456", name="{n} {}", *, order=(0, 1, 2, 3), spread=False):
    """A title page, two pages to a table (side by side in a `spread`), and ready-made setups."""
    laid_out = [_prose([playset.title, "THE SCORE", playset.blurb])]
    for table in (tables(playset)[at] for at in order):
        x = 54 + PAGE[0] * spread
        left = [Mark("heading", f"{table.name.upper()}...", 54, 600, 18)]
        left += _column(table.categories[:3], faces, name)
        right = list(_column(table.categories[3:], faces, name, 4, x))
        right.append(Mark("footer", FOOTER, x, 50, 18))
        laid_out += [left + right] if spread else [left, right]
    laid_out.append(_prose(SETUPS))
    for number, page in enumerate(laid_out[1:], 2):
        page += [Mark("folio", str(number), 210, 20), Mark("head", "A playset of ours", 54, 630, 8)]
    return laid_out


def printed(pages, *, late=(), backwards=False, embedded=False, **options):
    """Draw the pages, leaving the `late` kinds to the end, maybe as `embedded` drawings."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=(2 * PAGE[0], PAGE[1]), **options)
    for number, page in enumerate(pages):
        for mark in page:
            if mark.kind not in late:
                _write(canvas, mark, mark.x, mark.y)
        left_over = [mark for mark in page if mark.kind in late]
        for at, mark in enumerate(left_over[::-1] if backwards else left_over):
            if embedded:
                _embed(canvas, mark, f"drawing{number}x{at}")
            else:
                _write(canvas, mark, mark.x, mark.y)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _write(canvas, mark, x, y):
    canvas.setFont("Courier" if mark.kind == "die" else "Times-Roman", mark.size)
    canvas.drawString(x, y, mark.text)


def _embed(canvas, mark, name):
    canvas.beginForm(name)
    _write(canvas, mark, 0, 5)
    canvas.endForm()
    canvas.saveState()
    canvas.translate(mark.x, mark.y - 5)
    canvas.doForm(name)
    canvas.restoreState()
