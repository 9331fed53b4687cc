"""Files of random tables, in each form that people keep them."""

import json
from pathlib import Path

import pytest

from rules.core import Refusal
from rules.oracles.reading import read_tables, to_markdown

WELL = ["A bucket", "2d6 coins, all foreign", "The other shoe"]
MARKET = [("2", "Shut"), ("3–11", "Eels; only eels"), ("12", "On fire")]
NOTES = """\
---
tags: [tables]
---
# The marsh

Roll when the party rests.

## Sounds

| dice: 1d6 | Heard |
| --- | --- |
| 1-3 | A **bittern** |
| 4,5 | `dice: 1d4` oars |
| 6 | `dice: [[Marsh^strangers]]` |
^sounds

## Strangers

| | | |
|---|---|---|
| **d2** | **Name** | **Wants** |
| 1 | Odo | Salt |
| 2 | Pim | A way home |
"""
FOUNDRY = {
    "name": "Weather",
    "formula": "1d4",
    "results": [
        {"range": [1, 3], "text": "<p>Rain for [[/r 1d6]] days</p>"},
        {"range": [4, 4], "name": "Fog", "description": "See @UUID[Item.a1]{the lamp}"},
    ],
}
ROWS = [{"min": 1, "max": 50, "text": "[Ash](id:ash)"}, {"min": 51, "max": 100, "text": "Ice"}]
DATASWORN = {
    "title": "Far Worlds",
    "authors": [{"name": "The Guild"}],
    "license": "CC BY 4.0",
    "oracles": {
        world: {"name": world, "contents": {"ground": {"name": "Ground", "rows": ROWS}}}
        for world in ("Moon", "Comet")
    },
}


def read(text, suffix=".txt"):
    """Return each table's die and rows by its name, having checked that it reads back."""
    found, _left_out = read_tables(text, "file", suffix)
    assert read_tables(to_markdown(found.title, found), "other", ".md") == (found, [])
    return {t.name: (t.die, [(row.totals, row.text) for row in t.rows]) for t in found.tables}


def refusal(text, suffix=".txt"):
    with pytest.raises(Refusal) as caught:
        read_tables(text, "file", suffix)
    return str(caught.value)


@pytest.mark.parametrize("mark", ["", "- ", "• ", "{n}. ", "{n}) ", "1. "])
@pytest.mark.parametrize("title", ["The well\n\n", "# The well\n", "The well:\r\n"])
def test_a_list_has_one_entry_a_line(title, mark):
    text = title + "\n".join(mark.format(n=n) + entry for n, entry in enumerate(WELL, 1))
    assert read(text) == {"The well": ("d3", list(zip("123", WELL, strict=True)))}


@pytest.mark.parametrize(
    ("text", "die", "totals"),
    [
        ("01 - 40  Drizzle\n41–99. Hail\n00: Wind", "d100", ["1–40", "41–99", "100"]),
        ("11-36 Near\n41-66 Far", "d66", ["11–36", "41–66"]),
        ("3-10 Low\n11-18 High", "3d6", ["3–10", "11–18"]),
    ],
)
def test_totals_before_the_text_give_the_dice(text, die, totals):
    found, rows = read(text)["file"]
    assert (found, [each for each, _text in rows]) == (die, totals)


@pytest.mark.parametrize(
    "text",
    [
        'Roll;Market\n2;Shut\n3-11;"Eels; only eels"\n12;On fire\n;\n',
        "Roll\tMarket\r\n2\tShut\r\n3-11\tEels; only eels\r\n12\tOn fire",
        "Market,\n,\nRoll,Result\n2.0,Shut\n3-11,Eels; only eels\n12.0,On fire",
        "Market,2d6\nShut,2\nEels; only eels,3-11\nOn fire,12",
        "```csv\nRoll,Market\n2,Shut\n3-11,Eels; only eels\n12,On fire\n```",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(text):
    assert read(text, ".csv") == {"Market": ("2d6", MARKET)}


def test_pipe_tables_are_found_among_prose():
    assert read(NOTES, ".md") == {
        "Sounds": ("d6", [("1–3", "A bittern"), ("4–5", "{1d4} oars"), ("6", "{strangers}")]),
        "Strangers": (
            "d2",
            [("1", "Name: Odo · Wants: Salt"), ("2", "Name: Pim · Wants: A way home")],
        ),
    }
    assert read_tables(NOTES, "file", ".md")[1] == ["Roll when the party rests."]


@pytest.mark.parametrize("form", ["{}", "```json\n{}\n```"])
def test_a_foundry_table_keeps_its_rolls_and_loses_its_markup(form):
    rows = [("1–3", "Rain for {1d6} days"), ("4", "Fog: See the lamp")]
    assert read(form.format(json.dumps(FOUNDRY, indent=1))) == {"Weather": ("d4", rows)}


def test_datasworn_gives_every_table_and_its_credit():
    text, table = json.dumps(DATASWORN), ("d100", [("1–50", "Ash"), ("51–100", "Ice")])
    assert read(text) == {"Moon: Ground": table, "Comet: Ground": table}
    assert read_tables(text, "", "")[0].credit == "Far Worlds · The Guild · CC BY 4.0"


def test_symbols_in_an_entry_and_a_deck_read_back():
    entries = ["a | b", "*star* _bar_ `tick`", "[[x]] <b> &amp;", "^up", "back\\slash", "# one #"]
    text = "# Odd (deck)\n" + "\n".join(f"- {entry}" for entry in entries)
    assert [entry for _totals, entry in read(text)["Odd"][1]] == entries
    assert read_tables(text, "file", ".txt")[0].tables[0].deck


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        ("1-3 Calm\n5-6 Storm", ".txt", "nothing for 4"),
        ("1-4 Calm\n4-6 Storm", ".txt", "two entries for 4"),
        ("d4,Sky\n1,Sun\n02-Mar,Rain\n4,Fog", ".csv", "“Sky” has a row with no totals"),
        ('// a comment\n{"name": "Sky"}', ".json", "broken at line 1"),
        ('{"Sky": ["Sun", "Rain"]}', ".json", "neither a Foundry RollTable nor Datasworn"),
        ("<table><tr><td>Sun", ".html", "is HTML"),
        ("name: Sky\nresults:\n  - text: Sun", ".yml", "is YAML"),
        ("\n", ".txt", "no table"),
    ],
)
def test_a_faulty_table_or_another_shape_is_refused_by_cause(text, suffix, cause):
    assert cause in refusal(text, suffix)


def test_a_faulty_table_among_others_is_left_out_with_its_cause():
    found, left_out = read_tables("# Sea\n1 Flat\n2 Rough\n# Sky\n1-3 Calm\n5-6 Storm", "", ".txt")
    assert [table.name for table in found.tables] == ["Sea"]
    assert left_out == ["“Sky” has nothing for 4."]


def test_the_manuals_example_is_a_table_and_a_deck():
    page = (Path(__file__).parents[3] / "docs/library.md").read_text("utf-8")
    found, left_out = read_tables(page.split("```")[1].removeprefix("markdown"), "", ".md")
    assert [(t.name, t.die, t.deck) for t in found.tables] == [
        ("Sounds", "d6", False),
        ("Omens", "d2", True),
    ]
    assert (found.title, left_out) == ("The marsh", [])
