from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from cogs.fiasco.playsets.reading_job import read_upload
from rules.core import Refusal
from tests.cogs.fiasco.playsets.printing import Mark, pages, printed
from tests.rules.fiasco.reading.samples import LAYOUTS, playset, tables, written

LOW_TIDE = playset()


def read(data):
    try:
        return read_upload("Untitled", data)[0]
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("faces", ["123456", "abcdef"])
@pytest.mark.parametrize("name", ["{n} {}", "{}"])
@pytest.mark.parametrize(
    "drawing",
    [
        {},
        {"late": ["heading"]},
        {"late": ["heading", "name", "footer"]},
        {"late": ["heading", "name"], "backwards": True},
        {"late": ["heading", "name"], "embedded": True},
        {"late": ["die"]},
    ],
    ids=str,
)
def test_a_pdf_reads_as_it_looks_whatever_order_it_was_drawn_in(faces, name, drawing):
    assert read(printed(pages(LOW_TIDE, faces, name), **drawing)) == LOW_TIDE


def test_its_tables_may_come_in_any_order():
    assert read(printed(pages(LOW_TIDE, order=(2, 0, 3, 1)))) == LOW_TIDE


def test_a_table_may_fill_two_columns_of_one_page():
    assert read(printed(pages(LOW_TIDE, spread=True), late=["heading"])) == LOW_TIDE


def test_it_may_have_its_own_tables_and_tilt():
    own = playset(["Relationships", "Needs", "Locations", "Rumours"], tilt=True)
    assert read(printed(pages(own, order=range(5)), late=["heading"])) == own


@pytest.mark.parametrize("layout", ["numbered alike", "plain names", "pasted with headings"])
def test_a_word_processors_pages_may_break_anywhere(layout):
    file, style = BytesIO(), getSampleStyleSheet()["BodyText"]
    lines = written(tables(LOW_TIDE), *LAYOUTS[layout])
    width = 700 if "pasted" in layout else 400
    SimpleDocTemplate(file, pagesize=(width, 600)).build([Paragraph(x, style) for x in lines])
    assert tables(read(file.getvalue())) == tables(LOW_TIDE)


def test_a_browsers_head_and_foot_are_neither_title_nor_element():
    content = pages(LOW_TIDE)
    for number, page in enumerate(content, 1):
        page[:] = [mark for mark in page if mark.kind not in ("head", "folio")]
        page.append(Mark("head", "3/4/25, 7:52 PM", 54, 630, 8))
        page.append(Mark("folio", f"file:///low-tide.html {number}/{len(content)}", 54, 20, 8))
    assert read(printed(content)) == LOW_TIDE


def test_a_die_may_sit_halfway_down_its_wrapped_element():
    content = pages(LOW_TIDE)
    for page in content:
        for die, first, second in zip(page, page[1:], page[2:], strict=False):
            if (die.kind, second.kind) == ("die", "element"):
                die.y, second.x = (first.y + second.y) / 2, first.x
    assert read(printed(content)) == LOW_TIDE


def test_spacing_tells_wrapped_lines_from_elements_when_the_dice_are_pictures():
    content = [[mark for mark in page if mark.kind != "die"] for page in pages(LOW_TIDE)]
    assert read(printed(content)) == LOW_TIDE


def test_a_short_category_is_named():
    short = playset()
    del short.details[1].categories[2].elements[5]
    assert read(printed(pages(short))) == "Locations 3 (Cannery corners) has 5 Elements, not 6."


def test_a_hundred_pages_are_read_and_no_more():
    content = pages(LOW_TIDE)
    content += [[]] * (100 - len(content))
    assert read(printed(content)) == LOW_TIDE
    assert read(printed([*content, []])).startswith("That PDF has 101 pages, and I read up to 100.")


def test_a_pdf_that_needs_a_password_is_refused():
    assert "encrypted" in read(printed(pages(LOW_TIDE), encrypt="herring"))


def test_a_pdf_that_opens_without_a_password_is_read():
    locked = StandardEncryption("", ownerPassword="herring", canModify=0)
    assert read(printed(pages(LOW_TIDE), encrypt=locked)) == LOW_TIDE


def test_a_scan_is_refused():
    file = BytesIO()
    Image.new("L", (400, 600), "white").save(file, "PDF")
    assert "scanned" in read(file.getvalue())


@pytest.mark.parametrize("kept", [9, 500, 5000])
def test_a_pdf_cut_short_is_refused_as_damaged(kept):
    assert "damaged" in read(printed(pages(LOW_TIDE))[:kept])


def test_a_page_that_is_shown_turned_is_read_as_shown():
    writer, file = PdfWriter(BytesIO(printed(pages(LOW_TIDE), late=["name"]))), BytesIO()
    for page in writer.pages:
        page.rotate(-90).transfer_rotation_to_content()
        page.rotate(90)
    writer.write(file)
    assert read(file.getvalue()) == LOW_TIDE


@pytest.mark.parametrize("algorithm", ["AES-128", "AES-256"])
def test_a_pdf_encrypted_with_an_empty_password_is_read(algorithm):
    writer, file = PdfWriter(BytesIO(printed(pages(LOW_TIDE)))), BytesIO()
    writer.encrypt("", "herring", algorithm=algorithm)
    writer.write(file)
    assert read(file.getvalue()) == LOW_TIDE


def test_its_blank_lines_may_come_out_as_runs_of_one_mark():
    content = pages(LOW_TIDE)
    for page in content:
        names = [mark for mark in page if mark.kind == "name"]
        page += [Mark("blank", "!" * n, name.x, name.y + 12) for n, name in enumerate(names, 1)]
    assert read(printed(content)) == LOW_TIDE
