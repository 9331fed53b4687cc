"""An export is whole at any size, and comes back as the same game."""

import json
import random
from io import BytesIO
from zipfile import ZipFile

import pytest
from pydantic import Field

from bot.clock import DAY
from cogs.table.export import archive, sections, writing
from rules.core import Model, Person
from tests.campaigns import as_file, campaign, prose
from tests.cogs.games import export_from, import_anew


def long_road(server, **sizes):
    return campaign(ids=[server.gm.id, server.ada.id, server.bo.id], **sizes)


async def exported(gm):
    return [
        file for sent in (await gm.slash("table export")).private for file in sent.files.items()
    ]


def unzipped(*parts):
    archives = [ZipFile(BytesIO(data)) for _name, data in parts]
    return {name: each.read(name) for each in archives for name in each.namelist()}


def zipped(files, folder=""):
    with ZipFile(packed := BytesIO(), "w") as written:
        for name, data in files.items():
            written.writestr(folder + name, data)
    return "game.zip", packed.getvalue()


@pytest.fixture
async def parts(server, monkeypatch):
    """The three parts of a game whose plain export is `server.plain`."""
    chance = random.Random(1)
    story = [{"lines": [{"parts": [f"{n} {prose(chance, 20)}"]}]} for n in range(300)]
    await server.gm.slash("table import", file=as_file(long_road(server, story=story)))
    server.plain = await export_from(server.gm)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "LARGEST_PLAIN", 1000)
        patch.setattr(archive, "LARGEST_PART", 20_000)
        parts = await exported(server.gm)
    assert [name for name, _ in parts] == [f"the-long-road-part-{n}-of-3.zip" for n in (1, 2, 3)]
    assert max(len(data) for _, data in parts) <= 20_000
    return parts


async def test_parts_import_in_any_order_and_across_a_restart(server, parts):
    there = server.gm.at(server.new_channel())
    assert "each of parts 1 and 2" in (await there.slash("table import", file=parts[2])).refusal
    assert "each of parts 1 and 2" in (await there.slash("table import", file=parts[2])).refusal
    await server.restart()
    assert "again with part 2." in (await there.slash("table import", file=parts[0])).refusal
    assert "2 parts of an export" in (await there.slash("privacy")).text
    assert (
        "each of parts 1 and 3" in (await server.ada.slash("table import", file=parts[1])).refusal
    )

    assert (await there.slash("table import", file=parts[1])).saved
    assert await export_from(there) == server.plain
    assert "of an export" not in (await there.slash("privacy")).text


async def test_parts_are_kept_for_a_day(server, parts):
    await server.gm.slash("table import", file=parts[0])
    assert list(server.settings.database.parent.glob("imports-*/*"))
    await server.env.advance_time(DAY + 7200)
    assert not list(server.settings.database.parent.glob("imports-*/*"))


async def test_an_archive_imports_when_packed_again_but_not_when_damaged(server, monkeypatch):
    await server.gm.slash("table import", file=as_file(long_road(server, notes=6, moves=150)))
    plain, tables = await export_from(server.gm), server.tables()
    monkeypatch.setattr(writing, "LARGEST_PLAIN", 1000)
    [(name, data)] = await exported(server.gm)
    monkeypatch.undo()
    assert name == "the-long-road.zip"

    files, there = unzipped((name, data)), server.gm.at(server.new_channel())
    for file, cause in [
        ((name, data[:-50]), "cut short"),
        (
            zipped({key: value for key, value in files.items() if key != "story/2.json"}),
            "cut short",
        ),
        (zipped(files | {"story/2.json": b'[{"lines": []}]'}), "story.100: "),
        (zipped({"holiday.txt": b"Sun"}), "not a Tableside export"),
        (("game.json", files["game.json"]), "Import the whole .zip"),
    ]:
        assert cause in (await there.slash("table import", file=file)).refusal
    assert server.tables() == tables

    assert (await there.slash("table import", file=zipped(files, "the-long-road/"))).saved
    assert await export_from(there) == plain


async def test_a_compressed_export_of_format_2_imports(server):
    await server.gm.slash("table import", file=as_file(long_road(server, moves=20), packed=True))
    assert len(json.loads(await export_from(server.gm))["story"]) == 20


async def test_a_state_that_is_over_the_limit_imports_and_plays(server):
    export = campaign(40, 12_000, words_a_note=40, ids=[server.gm.id], version=1, game_version=1)
    assert len(json.dumps(export["state"])) > 3 * 2**20
    assert (await server.gm.slash("table import", file=as_file(export))).saved
    _, there = await import_anew(server.gm, await export_from(server.gm))
    sheets = json.loads(await export_from(there))["state"]["characters"]
    assert sum(len(sheet["entries"]) for sheet in sheets.values()) == 12_000
    assert (await there.slash("roll", what="d6")).public


async def test_lines_and_veils_travel_with_the_game(server):
    await server.ada.slash("lines", line="Spiders")
    in_thread = server.gm.at(server.new_thread())
    await in_thread.slash("fireside start")
    await in_thread.slash("lines", veil="Torture")
    export = await export_from(in_thread)

    abroad = server.join("Eve", channel=server.new_guild().create_text_channel("abroad"))
    await server.env.settle()
    await abroad.slash("lines", line="Drowning")
    reply = await abroad.slash("table import", file=("game.json", export.encode()))
    assert "These came with the game" in reply.text
    shown = (await abroad.slash("lines")).text
    assert all(subject in shown for subject in ("Spiders", "Torture", "Drowning"))


class Sketch(Model):
    move: int
    artist: Person
    image: bytes = Field(max_length=8)


async def test_a_features_rows_and_files_travel_and_are_checked(server):
    server.sql("CREATE TABLE sketches (table_id, move, artist, image)")
    sections.SECTIONS.append(sections.ExportSection("sketches", Sketch, 1000, ".png"))
    try:
        await server.gm.slash("table import", file=as_file(long_road(server, moves=3)))
        server.sql("DELETE FROM journal WHERE move = 1")
        server.sql("INSERT INTO sketches SELECT id, 3, 1, x'00ff' FROM tables")
        [part] = await exported(server.gm)
        files, there = unzipped(part), server.gm.at(server.new_channel())
        assert files["sketches/files/1.png"] == b"\0\xff"

        forged = zipped(files | {"sketches/files/1.png": b"Far too long"})
        assert "sketches.0.image" in (await there.slash("table import", file=forged)).refusal
        await there.slash("table import", file=part)
    finally:
        sections.SECTIONS.pop()
    rows = server.sql("SELECT move, artist, image FROM sketches ORDER BY table_id")
    assert rows == [(3, 1, b"\0\xff"), (2, 1, b"\0\xff")]
