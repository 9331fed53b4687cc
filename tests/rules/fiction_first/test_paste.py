import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal, tidy
from rules.fiction_first import paste
from rules.fiction_first.character import EIGHT_FACTS
from rules.fiction_first.labels import Labels
from rules.fiction_first.paste import read_template
from tests.english import parts_of
from tests.rules.fiction_first.campaign import SHEET

FACTS = dict(line.split(": ") for line in SHEET.splitlines())


def read_sheet(typed, labels, **saved):
    reading = paste.read_sheet(typed, Labels(labels), saved)
    if reading.unplaced:
        raise Refusal(f"This fits no label: {paste.each_quoted(reading.unplaced)}")
    return reading.texts


def read(typed):
    return read_sheet(typed, EIGHT_FACTS)


def refusal(reader, typed):
    with pytest.raises(Refusal) as caught:
        reader(typed)
    return "".join(parts_of(caught.value))


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}",
        "{}:{}",
        "  {} :  {}  ",
        "**{}:** {}",
        "**{}**: {}",
        "**{}: {}**",
        "__**{}:**__ {}",
        "*{}*: {}",
        "- {}: {}",
        "* **{}:** {}",
        "•{}: {}",
        "3. {}: {}",
        "> {}: {}",
        "{} - {}",
        "{} — {}",
        "{} = {}",
        "{}\t{}",
        "{}：{}",
        "| {} | {} |",
        "🎲 {}: {}",
        "## {}\n{}",
        "**{}**\n{}\n",
        "{}:\n- {}",
        "{}: {}\r\n\r",
        "{}: {}\n---",
        "\ufeff{}:\u00a0{}",
    ],
)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_any_layout_order_or_letter_case_reads_as_the_clean_sheet(layout, case):
    lines = [layout.format(case(label), text) for label, text in reversed(FACTS.items())]
    assert read("\n".join(lines)) == FACTS


@pytest.mark.parametrize(
    "top", ["Character sheet", "# Mira", "**My sheet**\n====", "Sheet:", "```md"]
)
def test_a_title_on_top_is_not_a_fact(top):
    assert read(f"{top}\n\n{SHEET}\n```") == FACTS


def test_wrapped_lines_are_joined():
    assert read("\n".join(textwrap.fill(line, 30) for line in SHEET.splitlines())) == FACTS


def test_a_sheet_pasted_under_the_blank_template_fills_it():
    assert read("\n".join(f"{label}: " for label in EIGHT_FACTS) + "\n" + SHEET) == FACTS


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        ("Life-changing event: A flood", {"Life Changing Event": "A flood"}),
        ("Race: Elf\nBenefit: keen eyes", {"Race": "Elf Benefit: keen eyes"}),
        ("Race: Elf, born\nat 10:30", {"Race": "Elf, born at 10:30"}),
        ("Race: Elf\nhttps://example.com/elf", {"Race": "Elf https://example.com/elf"}),
        ("Race: Elf - weakness: *iron*", {"Race": "Elf - weakness: *iron*"}),
        ("Race: Elf\nand tall - very", {"Race": "Elf and tall - very"}),
        ("Race - Elf: tall", {"Race": "Elf: tall"}),
        ("Belongings:\n- rope\n- a knife", {"Belongings": "rope; a knife"}),
    ],
)
def test_a_facts_own_text_is_kept(typed, sheet):
    assert read(typed) == sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Race: Elf\n\nClass: Rogue", "This fits no label: “Class"),
        ("Class: Rogue\nRace: Elf", "This fits no label: “Class"),
        ("Class:\nRogue\nRace: Elf", "This fits no label: “Class"),
        ("Class - Rogue\nRace - Elf", "This fits no label: “Class"),
        ("- Race: Elf\n- **Star sign:** Crab", "This fits no label: “Star sign: Crab”"),
        ("## Race\nElf\n## Class\nRogue", "This fits no label: “Class"),
        ("Race - Elf\nClass - Rogue", "This fits no label: “Class"),
        ("Race\tElf\nClass\tRogue", "This fits no label: “Class"),
        ("| Race | Elf |\n| Class | Rogue |", "This fits no label: “Class"),
        ("Race: Elf\nrace: Orc", "Line 2 gives Race a second time"),
        ("An elf who likes boats", "This fits no label"),
        ("She grew up by the sea. " * 5 + "\nRace: Elf", "This fits no label"),
        ("Race: " + "x" * 1001, "Line 1: Race is 1,001 characters long"),
    ],
)
def test_what_cannot_be_read_is_named_and_never_dropped(typed, cause):
    assert refusal(read, typed).startswith(cause)


def test_a_label_may_begin_with_another():
    sheet = read_sheet("Bond - Rival: Tom\nBond - Odile", ["Bond", "Bond - Rival"])
    assert sheet == {"Bond - Rival": "Tom", "Bond": "Odile"}


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("Race:*_|-#= \tx1.") | st.characters(), max_size=40))
def test_a_saved_fact_is_read_back_unchanged(text):
    text = tidy(text, "A fact", 100)
    assert read_sheet(f"Race: {text}\nWeakness: ", EIGHT_FACTS, Race=text) == (
        {"Race": text} if text else {}
    )


@pytest.mark.parametrize("typed", ["Ship\nRank", "Ship, Rank", "- **Ship:**\r\n\r\n2. Rank: \n---"])
def test_a_template_is_read_however_it_is_listed(typed):
    assert read_template(typed) == ["Ship", "Rank"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ship\nship!", "Line 2 gives ship! a second time"),
        ("Name\nShip", "Every sheet already has Name"),
        ("Ship: the Heron", "Line 1 has a colon"),
        (" \n", "A template has 1 to 15 labels, and that is 0"),
        (",".join("abcdefghijklmnop"), "A template has 1 to 15 labels, and that is 16"),
    ],
)
def test_a_template_that_sheets_could_not_follow_is_refused(typed, cause):
    assert refusal(read_template, typed).startswith(cause)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A tall elf who fears the sea\nRace: Elf", "This fits no label"),
        ("Race: Elf\nThe thing I love most: my dog", "“The thing I love most: my dog”"),
    ],
)
def test_a_description_or_a_long_label_is_named_and_never_dropped(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(typed, ["Race"])


@pytest.mark.parametrize("below", ["Odo,Dwarf,Salt", "odo\tdwarf\tsalt", "end of report"])
def test_what_follows_a_spreadsheets_row_is_no_part_of_its_last_cell(below):
    typed = f"Name,Race,Weakness\nKestrel,Elf,Dogs,\n{below}"
    reading = paste.read_sheet(typed, Labels(EIGHT_FACTS), {})
    assert reading.texts == {"Name": "Kestrel", "Race": "Elf", "Weakness": "Dogs"}
    assert reading.unplaced == [below]
