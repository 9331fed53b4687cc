"""Each line's mark is read by itself, so a file may change its marks anywhere."""

from itertools import count, cycle

import pytest

from rules.fiasco.reading import FallsShort, reading_of
from tests.rules.fiasco.reading.samples import LAYOUTS, playset, tables, written

TABLES = tables(playset())
TABLES[3].categories[5].elements[5] = "500 rubber ducks"
TABLES[1].categories[1].elements[2] = "2 guys in a boat"


def reading(lines):
    found, left_out = reading_of("\n".join(lines), "Untitled")
    return tables(found), left_out


def marked(element, name="\n{}", heading="\n{upper}"):
    """Write the tables, with `element()` giving the form of each Element in turn."""
    lines = written(TABLES, heading, name, "@{n} {}")
    return [element().format(x[3:], n=x[1]) if x.startswith("@") else x for x in lines]


@pytest.mark.parametrize("start", range(0, len(LAYOUTS), 2))
def test_each_table_may_have_a_layout_of_its_own(start):
    layouts = [layout for layout in LAYOUTS.values() if layout[0] and "\nRoll" not in layout[0]] * 3
    chosen = zip(TABLES, layouts[start::7], strict=False)
    assert reading(x for table, layout in chosen for x in written([table], *layout)) == (TABLES, [])


@pytest.mark.parametrize("name", ["\n{}", "{}", "{n}. {}", "### {}"])
def test_each_category_may_have_a_mark_of_its_own(name):
    forms = ["- {}", "{n}. {}", "* {}", "{n}) {}", "• {}", "-{}", "{n} {}"]
    each = cycle(form for form in forms for _ in range(6))
    assert reading(marked(each.__next__, name)) == (TABLES, [])


@pytest.mark.parametrize(
    "forms", ["- * • - + *", "1. 2) 3: 4 5. (6)", "1. 2. - 4. 5. 6.", "- - 3. - - -"]
)
def test_marks_may_change_within_a_category(forms):
    each = cycle(form + " {}" for form in forms.split())
    assert reading(marked(each.__next__)) == (TABLES, [])


@pytest.mark.parametrize("form", ["-{}", "*{}", "+{}", "–{}", "{n}-{}", "{n}){}", "({n}) {}"])
@pytest.mark.parametrize("name", ["\n{}:", "{}", "{n}. {}"])
def test_a_mark_needs_no_space_after_it(form, name):
    assert reading(marked(lambda: form, name)) == (TABLES, [])


def test_a_plain_element_keeps_what_only_looks_like_a_mark():
    sample = tables(playset())
    sample[2].categories[0].elements[:3] = ["-40 degrees", "2-ton anchor", "A *wet* dog"]
    found, _ = reading(written(sample, *LAYOUTS["paragraphs"]))
    assert found[2].categories[0].elements[:3] == ["-40 degrees", "2-ton anchor", "A wet dog"]


@pytest.mark.parametrize("most", [36, 144])
@pytest.mark.parametrize("form", ["{}. {{}}", "{} {{}}", "{:02}) {{}}"])
def test_elements_may_be_numbered_straight_through(form, most):
    numbers = (n % most + 1 for n in count())
    assert reading(marked(lambda: form.format(next(numbers)))) == (TABLES, [])


@pytest.mark.parametrize("heading", ["Part {n} - {}", "Table {n}: {}", "{n}. {upper}", "II. {}"])
@pytest.mark.parametrize("element", ["{}", "{n}. {}"])
def test_a_heading_may_be_numbered(heading, element):
    assert reading(written(TABLES, "\n" + heading, "\n{}", element)) == (TABLES, [])


@pytest.mark.parametrize("note", ["Who you are to each other.", "Roll two dice"])
@pytest.mark.parametrize("element", ["{}", "- {}"])
def test_a_line_under_a_heading_is_left_out_and_listed(note, element):
    lines = written(TABLES, "\n{upper}", "\n{}", element)
    lines.insert(lines.index("NEEDS") + 1, note)
    assert reading(lines) == (TABLES, [note])


@pytest.mark.parametrize("layout", ["paragraphs", "nothing but headings"])
@pytest.mark.parametrize("words", ["chapel wants", "fish market wants", "fish market things"])
def test_a_stray_blank_line_among_plain_elements_changes_nothing(layout, words):
    lines = written(TABLES, *LAYOUTS[layout])
    lines.insert(lines.index(f"a skipper’s {words}"), "")
    assert reading(lines) == (TABLES, [])


@pytest.mark.parametrize("layout", ["pasted with headings", "paragraphs", "nothing but headings"])
def test_a_last_line_too_many_is_refused_and_quoted(layout):
    with pytest.raises(FallsShort, match="“One more”"):
        reading([*written(TABLES, *LAYOUTS[layout]), "One more"])
