import asyncio
import sys
from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject

from bot.library import PartlyRead, Upload
from cogs.fiasco.playsets import catalogue, kind
from cogs.fiasco.playsets.reading_job import read_upload
from rules.core import Refusal
from rules.fiasco.reading import to_markdown
from tests.cogs.fiasco.playsets.printing import pages, printed
from tests.rules.fiasco.reading.samples import playset, tables, written

LOW_TIDE = playset()
MARKDOWN = to_markdown(LOW_TIDE)


def read_file(name, data):
    return catalogue.playset_of(asyncio.run(kind.PlaysetKind().read(Upload(name, data))).item)


def test_a_pdf_is_read_from_any_folder_whatever_it_is_called(tmp_path, monkeypatch):
    (tmp_path / "pypdf.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert read_file("--help.txt", printed(pages(LOW_TIDE))) == LOW_TIDE


def test_a_file_with_no_title_goes_by_its_name():
    text = "\n".join(written(tables(LOW_TIDE)))
    assert read_file("Marée_basse.txt", text.encode("utf-8-sig")).title == "Marée basse"


def test_what_falls_short_comes_back_with_what_was_read():
    with pytest.raises(PartlyRead) as refusal:
        read_file("short.md", MARKDOWN.partition("\n## Objects")[0].encode())
    assert "no Objects" in refusal.value.card.body[0]
    assert refusal.value.card.files[0].text == MARKDOWN.partition("\n## Objects")[0]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings_are_refused_with_how_to_save(encoding):
    with pytest.raises(Refusal, match="Save As"):
        read_upload("", MARKDOWN.encode(encoding))


def test_a_file_that_takes_too_long_is_given_up(monkeypatch):
    writer, endless, file = (
        PdfWriter(BytesIO(printed(pages(LOW_TIDE)))),
        DecodedStreamObject(),
        BytesIO(),
    )
    endless.set_data(b"BT (mud) Tj ET\n" * 2_000_000)
    writer.pages[0].replace_contents(endless.flate_encode())
    writer.write(file)
    monkeypatch.setattr(kind, "MOST_SECONDS", 1)
    with pytest.raises(Refusal, match="too much time or memory"):
        read_file("endless.pdf", file.getvalue())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_file_that_takes_too_much_memory_is_given_up():
    # Parsed, this is some 650 MB of lists, and uncapped it is refused as broken at its end.
    with pytest.raises(Refusal, match="too much time or memory"):
        read_file("vast.json", b"[" + b"[[[[[[[[]]]]]]]]," * 1_000_000)
