"""The text of a PDF, by way of pypdf. Only the child process imports this."""

from io import BytesIO
from math import hypot

from pypdf import PageObject, PdfReader, Transformation
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from rules.core import Refusal, _
from rules.fiasco.reading.pages import Printed, text_of_pages

MOST_PAGES = 100
_FEWEST_CHARACTERS = 100
"""Any less is a scanner's stamp or page numbers."""

Matrix = list[float]


def pdf_text(data: bytes) -> str:
    try:
        pages = PdfReader(BytesIO(data)).pages
        if len(pages) > MOST_PAGES:
            raise Refusal(
                _(
                    "That PDF has {pages} pages, and I read up to {most}. "
                    "Print just the playset's pages to a new PDF.",
                    pages=len(pages),
                    most=MOST_PAGES,
                )
            )
        text = text_of_pages(map(_printed, pages))
    except FileNotDecryptedError:
        raise Refusal(
            _(
                "That PDF is encrypted, and needs a password. Open it and print it to a new PDF, "
                "or paste its text into a text file."
            )
        ) from None
    except LimitReachedError:
        raise MemoryError from None
    except (Refusal, MemoryError):
        raise
    except Exception:  # pypdf meets a broken file with errors of every type
        raise Refusal(_("That PDF is damaged. Download or export it again.")) from None
    if len(text.strip()) < _FEWEST_CHARACTERS:
        raise Refusal(
            _(
                "That PDF has no text to read: its pages may be scanned pictures. "
                "Use the original PDF, or type the tables into a text file."
            )
        )
    return text


def _printed(page: PageObject) -> list[Printed]:
    pieces: list[Printed] = []
    # pypdf places the text of an embedded drawing within that drawing, not on the page.
    frames = [Transformation().rotate(-page.rotation)]

    def enter(operator: bytes, _operands: object, frame: Matrix, _text: Matrix) -> None:
        if operator == b"Do":
            frames.append(_moved(frame).transform(frames[-1]))

    def leave(operator: bytes, _operands: object, _frame: Matrix, _text: Matrix) -> None:
        if operator == b"Do":
            frames.pop()

    def note(text: str, frame: Matrix, place: Matrix, _font: object, size: float) -> None:
        _, _, across, up, x, y = _moved(place).transform(_moved(frame)).transform(frames[-1]).ctm
        pieces.append(Printed(text, x, y, size * hypot(across, up)))

    page.extract_text(visitor_operand_before=enter, visitor_operand_after=leave, visitor_text=note)
    return pieces


def _moved(matrix: Matrix) -> Transformation:
    a, b, c, d, e, f = matrix
    return Transformation((a, b, c, d, e, f))
