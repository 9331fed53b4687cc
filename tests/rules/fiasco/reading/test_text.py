import pytest

from rules.core import Refusal
from rules.fiasco.reading import FallsShort, read_playset, read_tilt
from tests.english import parts_of
from tests.rules.fiasco.reading.samples import (
    BLURB,
    CREDITS,
    FOOTER,
    LAYOUTS,
    SETUPS,
    TITLE,
    playset,
    table,
    tables,
    written,
)

LOW_TIDE = playset()
TABLES = tables(LOW_TIDE)
HEADED = [name for name, (heading, _, _) in LAYOUTS.items() if heading]
UNMARKED = ["paragraphs", "nothing but headings"]
NUMBERED = [name for name, (*_, element) in LAYOUTS.items() if "{}" != element != "- {}"]
WRAPPING = [name for name in NUMBERED if "numbered" in name or "dice" in name] + ["plain names"]
WRAPPING.remove("numbered names over bullets")

HABITS = {
    "as it is": lambda lines: "\n".join(lines),
    "from Notepad": lambda lines: "\ufeff" + "\r\n".join(lines) + "\r\n",
    "double spaced": lambda lines: "\n\n".join(lines),
    "with no blank lines": lambda lines: "\n".join(filter(None, lines)),
    "with blank lines here and there": lambda lines: "".join(
        line + ("\n\n" if at % 5 == 0 else "\n") for at, line in enumerate(lines)
    ),
    "with loose spaces": lambda lines: "\n".join(f"{line}\xa0 \t" for line in lines),
    "indented": lambda lines: "\n".join(f"\t{line}" for line in lines),
    "with credits": lambda lines: "\n".join([*lines, *CREDITS]),
    "with ready-made setups": lambda lines: "\n".join([*lines, *SETUPS]),
    "under a title": lambda lines: "\n".join([TITLE, "", "3 to 5 players", BLURB, "", *lines]),
}


def read(lines):
    return read_playset("\n".join(lines), "Untitled")


def fault(lines):
    with pytest.raises(FallsShort) as refusal:
        read(lines)
    return parts_of(refusal.value)[0]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same_however_it_was_saved(layout, habit):
    text = HABITS[habit](written(TABLES, *LAYOUTS[layout]))
    assert tables(read_playset(text, "Untitled")) == TABLES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_title_and_blurb_are_what_stands_above_the_tables(layout):
    assert read([TITLE, "", BLURB, "", *written(TABLES, *LAYOUTS[layout])]) == LOW_TIDE


def test_a_file_with_no_title_takes_the_one_it_is_given():
    assert read(written(TABLES)) == playset(title="Untitled", blurb="")


def test_the_score_is_the_blurb_when_there_is_one():
    front = [TITLE, "Credits", "By us", "THE SCORE", BLURB, "MOVIE NIGHT", "Anything with boats"]
    assert read([*front, *written(TABLES)]) == LOW_TIDE


def test_a_long_title_and_blurb_are_shortened():
    found = read(["# " + "tide " * 40, "mud " * 400, *written(TABLES)])
    assert (found.title, found.blurb) == (("tide " * 20)[:99] + "…", ("mud " * 250)[:999] + "…")


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_letter_case_changes_nothing_else(layout, case):
    found = read(map(case, written(TABLES, *LAYOUTS[layout])))
    assert [table.name for table in tables(found)] == [table.name for table in TABLES]
    assert written(tables(found), "") == list(map(case, written(TABLES, "")))


@pytest.mark.parametrize("layout", sorted(set(HEADED) - set(UNMARKED)))
def test_other_scripts_read_in_the_order_of_the_file(layout):
    foreign = playset(["Отношения", "欲望", "Μέρη", "حاجات"])
    foreign.details[0].categories[2].elements[3] = "忘れられた灯台の鍵"
    assert tables(read(written(tables(foreign), *LAYOUTS[layout]))) == tables(foreign)


@pytest.mark.parametrize("layout", HEADED)
def test_tables_may_come_in_any_order(layout):
    assert tables(read(written(TABLES[::-1], *LAYOUTS[layout]))) == TABLES


@pytest.mark.parametrize("layout", sorted(set(HEADED) - set(UNMARKED)))
def test_a_playset_may_have_its_own_tables_and_its_own_tilt(layout):
    own = tables(playset(["Relationships", "Needs", "Memories", "Objects"], tilt=True))
    assert tables(read(written(own, *LAYOUTS[layout]))) == own


@pytest.mark.parametrize("width", [44, 52, 61, 70])
@pytest.mark.parametrize("layout", WRAPPING)
def test_wrapped_lines_are_joined(layout, width):
    assert tables(read([*written(TABLES, *LAYOUTS[layout], width=width), *CREDITS])) == TABLES


def test_a_word_wrapped_at_its_hyphen_keeps_it():
    lines = written(TABLES)
    lines[2:3] = ["1 A pilot and an unusually well-", "dressed gull"]
    found = read(lines).relationships.categories[0].elements[0]
    assert found == "A pilot and an unusually well-dressed gull"


@pytest.mark.parametrize("layout", ["numbered alike", "markdown", "plain names"])
@pytest.mark.parametrize("faces", ["123356", "124567", "113456", "223456"])
def test_position_counts_when_numbers_skip_and_repeat(layout, faces):
    lines = written(TABLES, *LAYOUTS[layout])
    first = next(at for at, line in enumerate(lines) if "chapel wants" in line)
    for at, face in enumerate(faces, first):
        lines[at] = face + lines[at][1:]
    assert tables(read(lines)) == TABLES


@pytest.mark.parametrize("layout", ["numbered alike", "pasted", "pasted with headings"])
@pytest.mark.parametrize("name", ["Chapel wants", "Fish Market corners", "Fish Market things"])
@pytest.mark.parametrize("number", ["", "5 "])
def test_a_category_may_have_lost_its_number_or_have_the_wrong_one(layout, name, number):
    lines = written(TABLES, *LAYOUTS[layout])
    assert tables(read(number + name if line[2:] == name else line for line in lines)) == TABLES


def pages(arrange, name="{n} {}"):
    """Text as copied from a printed playset, with `arrange` ordering the parts of each page."""
    lines = []
    for each in TABLES:
        heading, *body = written([each], "{upper}...", name)
        lines += [*arrange([heading], body[:21]), f"{len(lines) // 20 + 3}"]
        lines += [*arrange([], body[21:]), FOOTER, f"{len(lines) // 20 + 3}"]
    return [TITLE, BLURB, *lines, *SETUPS]


def test_a_heading_may_come_at_the_end_of_its_page():
    assert read(pages(lambda heading, body: body + heading)) == LOW_TIDE


def test_a_heading_may_be_repeated_on_the_second_page():
    lines = written(TABLES)
    lines.insert(lines.index("4 Ferry wants"), "Needs")
    assert tables(read(lines)) == TABLES


def test_the_names_may_come_at_the_end_of_their_page():
    def names_last(heading, body):
        return [line for at, line in enumerate(body) if at % 7] + heading + body[::7]

    assert read(pages(names_last, name="{}")) == LOW_TIDE


def test_markup_and_ligatures_are_not_part_of_the_text():
    lines = written(TABLES)
    lines[2] = "1 The **ﬁrst** _mate_ &amp; <i>her</i> [oﬃce](https://example.com), 2*3 f***s"
    found = read(lines).relationships.categories[0].elements[0]
    assert found == "The first mate & her office, 2*3 f***s"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_missing_line_is_made_up_for_in_silence(layout):
    lines = written(TABLES, *LAYOUTS[layout])
    for at in [*range(0, 60, 3), *range(len(lines) - 9, len(lines))]:
        try:
            found = tables(read([*lines[:at], *lines[at + 1 :], *CREDITS]))
        except Refusal:
            continue
        if "Pick with care" not in "".join(lines):  # or a note passes for the missing name
            assert found == TABLES, lines[at]


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"nothing but headings"}))
@pytest.mark.parametrize(("at", "face", "kept"), [(1, 6, 2), (0, 1, 5), (2, 3, 5), (3, 6, 5)])
def test_a_short_category_is_named(layout, at, face, kept):
    short = tables(playset())
    category = short[at].categories[face - 1]
    del category.elements[kept:]
    assert fault([*written(short, *LAYOUTS[layout]), *CREDITS]) == (
        f"{short[at].name} {face} ({category.name}) has {kept} Elements, not 6."
    )


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "letters" not in name])
def test_a_seventh_element_is_refused(layout):
    long = tables(playset())
    long[1].categories[1].elements.append("One more")
    assert "Needs" in fault(written(long, *LAYOUTS[layout]))


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - set(UNMARKED)))
def test_a_missing_category_is_laid_at_its_table(layout):
    short = tables(playset())
    del short[1].categories[5]
    assert fault(written(short, *LAYOUTS[layout])) == "Needs has 5 Categories, not 6."


def test_a_missing_table_is_named():
    assert fault(written(TABLES[:3])) == (
        "I found Relationships, Needs and Locations, but no Objects. A playset has four tables."
    )


def test_a_detail_does_not_stand_in_for_relationships():
    own = tables(playset(["Needs", "Locations", "Objects", "Memories"]))
    assert fault(written(own)).endswith("but no Relationships.")


def test_two_playsets_in_one_file_are_refused():
    assert fault(written(TABLES) * 2).startswith("I found 8 tables")


@pytest.mark.parametrize("words", ["harbour wants", "fish market things"])
def test_a_wrapped_line_among_unnumbered_elements_is_refused(words):
    lines = written(TABLES, *LAYOUTS["pasted"])
    at = next(at for at, line in enumerate(lines) if line.startswith(f"Whatever the {words}"))
    lines[at : at + 1] = lines[at].rsplit(" ", 1)
    assert "has a line that I can't place" in fault([*lines, *CREDITS])


def test_a_markdown_title_may_stand_over_pasted_text():
    assert read([f"# {TITLE}", BLURB, *written(TABLES, *LAYOUTS["pasted"])]) == LOW_TIDE


def test_a_name_may_start_with_a_letter_that_stands_for_a_die():
    sample = tables(playset())
    sample[1].categories[2].name = "A Fresh Start"
    assert tables(read(written(sample, *LAYOUTS["dice letters under plain names"]))) == sample


def test_an_element_may_start_like_an_outline_number():
    sample = tables(playset())
    sample[3].categories[2].elements[1] = "1.5 million in wet banknotes"
    assert tables(read(written(sample, *LAYOUTS["pasted"]))) == sample


def test_an_overlong_element_is_refused_and_not_cut():
    lines = written(TABLES)
    lines[2] = "1 " + "m" * 1001
    assert fault(lines) == (
        "Relationships 1 (Harbour folk) has an Element over 1,000 characters long."
    )


def test_what_could_be_read_can_be_mended_and_read_again():
    lines = [TITLE, BLURB, *written(TABLES)]
    lines.remove("5 The harbour wants, officially")
    with pytest.raises(FallsShort) as refusal:
        read(lines)
    gap = "4. 3 spare harbour wants\n"
    mended = refusal.value.markdown.replace(gap, gap + "5. The harbour wants, officially\n")
    assert read_playset(mended, "Untitled") == LOW_TIDE


@pytest.mark.parametrize("text", ["", " \n", "Dear all,\nNo game on Friday.", "#\n|\n1\n- \n>"])
def test_other_text_is_no_playset(text):
    with pytest.raises(Refusal, match="no playset in that file"):
        read_playset(text, "Untitled")


def test_a_tilt_is_read_by_itself():
    tilt = table("Tilt", "upsets")
    assert read_tilt("\n".join(["# The Tilt", *written([tilt], *LAYOUTS["markdown"])])) == tilt
