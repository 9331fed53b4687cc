import json

import pytest

from rules.core import Refusal
from rules.fiasco.reading import FallsShort, read_playset
from tests.english import parts_of
from tests.rules.fiasco.reading.samples import BLURB, TITLE, playset, table, tables

LOW_TIDE = playset()


def listed(table, name="title", elements="elements", element=lambda text: text):
    return [{name: c.name, elements: list(map(element, c.elements))} for c in table.categories]


def by_face(values):
    return {str(face): value for face, value in reversed(list(enumerate(values, 1)))}


def keyed(playset, form=listed):
    return {table.name.lower(): form(table) for table in tables(playset)}


SHAPES = {
    "tables of categories": lambda p: {
        "tables": keyed(p, lambda t: {"categories": listed(t, "name"), "title": f"{t.name}..."}),
        "subtitle": "...at low tide",
    },
    "wrapped, among other lists": lambda p: {
        "playset": {"credits": {"author": "Us"}, "films": [{"title": "Mud"}] * 6, **keyed(p)}
    },
    "keyed by face": lambda p: keyed(
        p,
        lambda t: by_face([{"type": c.name, "faces": by_face(c.elements)} for c in t.categories]),
    ),
    "keyed by name": lambda p: keyed(p, lambda t: {c.name: c.elements for c in t.categories}),
    "numbered in the text": lambda p: keyed(
        p,
        lambda t: {
            f"{face} {c.name}": [f"{n}. {text}" for n, text in enumerate(c.elements, 1)]
            for face, c in enumerate(t.categories, 1)
        },
    ),
    "a list of sections": lambda p: [
        {"label": t.name, "rows": listed(t, "label", "details", lambda e: {"id": 7, "text": e})}
        for t in tables(p)
    ],
    "with tags": lambda p: keyed(
        p, lambda t: {"tags": [], "rows": [{**row, "tags": ["sea"]} for row in listed(t)]}
    ),
    "our own": lambda p: p.model_dump(),
}


def read(tree):
    return read_playset(json.dumps(tree), "Untitled")


def fault(tree):
    with pytest.raises(FallsShort) as refusal:
        read(tree)
    return parts_of(refusal.value)[0]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "sample", [LOW_TIDE, playset(["Relationships", "Needs", "Events", "Objects"], tilt=True)]
)
def test_every_shape_reads_the_same(shape, sample):
    text = json.dumps(SHAPES[shape](sample), indent=2, sort_keys=shape != "keyed by name")
    assert tables(read_playset("\ufeff" + text.replace("\n", "\r\n"), "")) == tables(sample)


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// Low Tide, second draft\n{}"])
def test_json_may_be_fenced_or_have_a_line_on_top(form):
    text = form.format(json.dumps(keyed(LOW_TIDE), indent=2))
    assert tables(read_playset(text, "")) == tables(LOW_TIDE)


def test_the_title_and_score_are_read():
    score = {"title": "Mud", "paragraphs": BLURB.split(" ", 1)}
    assert read({"playset": {"title": TITLE, "score": score, **keyed(LOW_TIDE)}}) == LOW_TIDE


def test_a_tree_with_no_title_takes_the_one_it_is_given():
    assert read({"author": "Us", **keyed(LOW_TIDE)}).title == "Untitled"


def test_a_table_may_go_by_a_title_of_its_own():
    tree = keyed(LOW_TIDE)
    tree["objects"] = {"title": "Flotsam and Jetsam...", "categories": tree["objects"]}
    assert read(tree).details[2].name == "Flotsam and Jetsam"


@pytest.mark.parametrize(
    "glossary",
    [[{"title": "Neap", "elements": ["A small tide"]}] * 6, listed(table("Words", "words"))],
)
def test_a_glossary_is_not_a_table(glossary):
    assert tables(read({"glossary": glossary, **keyed(LOW_TIDE)})) == tables(LOW_TIDE)


def test_html_becomes_text():
    tree = keyed(LOW_TIDE)
    tree["needs"][0]["elements"][0] = "<b>Caf&eacute;</b> &amp; bar<br/>for R&D, if 2 < 3 <sigh>"
    found = read(tree).details[0].categories[0].elements[0]
    assert found == "Café & bar for R&D, if 2 < 3 <sigh>"


@pytest.mark.parametrize(
    ("elements", "what"),
    [
        (["Mud"] * 5, "has 5 Elements, not 6"),
        (["Mud"] * 7, "has 7 Elements, not 6"),
        ([], "has 0 Elements, not 6"),
        (["Mud"] * 5 + [None], "has a blank Element"),
        (["Mud"] * 5 + [" \u200b"], "has a blank Element"),
    ],
)
def test_the_category_at_fault_is_named(elements, what):
    tree = keyed(LOW_TIDE)
    tree["locations"][4]["elements"] = elements
    assert fault(tree) == f"Locations 5 (Lifeboat corners) {what}."


def test_a_short_tilt_is_refused_rather_than_left_out():
    tree = keyed(playset(tilt=True))
    del tree["tilt"][2:]
    assert fault(tree) == "Tilt has 2 Categories, not 6."


def test_a_deck_of_cards_is_refused_as_one():
    deck = keyed(LOW_TIDE, lambda t: {c.name: c.elements[:2] for c in t.categories})
    assert "card edition" in fault(deck)


def test_broken_json_is_refused_with_the_place():
    with pytest.raises(Refusal, match="broken at line 2, column 10"):
        read_playset('{\n"needs": }', "")


def test_endless_nesting_is_refused():
    with pytest.raises(Refusal, match="nested too deeply"):
        read_playset("[" * 100_000, "")
