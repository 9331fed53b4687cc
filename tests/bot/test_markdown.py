import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.markdown import parse, reads_leftward
from bot.text import escape


def tagged(markdown):
    return [
        "".join(
            f"<{'+'.join(styles)} {text}>" if styles else text for text, styles, _ in each.spans
        )
        for each in parse(markdown)
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("*a* _b_ **c** __d__ ~~e~~", "<italic a> <italic b> <bold c> <underline d> <strike e>"),
        ("***both***", "<bold+italic both>"),
        ("**a *b***", "<bold a ><bold+italic b>"),
        ("***a** b*", "<bold+italic a><italic  b>"),
        ("*a **b** c*", "<italic a ><bold+italic b><italic  c>"),
        ("__*a*__", "<italic+underline a>"),
        ("**Flaw: **greed", "<bold Flaw: >greed"),
        ("**Flaw:** greed", "<bold Flaw:> greed"),
        ("un*believ*able", "un<italic believ>able"),
        ("the ||butler||", "the <spoiler butler>"),
        ("`*a*`", "<code *a*>"),
        (r"\*a\* \\", "*a* \\"),
        ("Ha <:wick_grin:123><a:x:4>.", "Ha."),
        ("a|| b ||c", "a<spoiler  b >c"),
        ("||a `b|| c`", "<spoiler a `b> c`"),
        ("`||a||`", "<code ||a||>"),
        ("``a ` b``", "<code a ` b>"),
        (r"Dunno ¯\_(ツ)_/¯", r"Dunno ¯\_(ツ)_/¯"),
        (r"¯\\\_(ツ)\_/¯", r"¯\_(ツ)_/¯"),
        ("*see https://example.org/_a_/b*", "<italic see ><italic https://example.org/_a_/b>"),
    ],
)
def test_styles_are_kept(typed, read):
    assert tagged(typed) == [read]


@pytest.mark.parametrize(
    "typed",
    [
        "2 * 3 * 4",
        "2*3*4",
        "*sighs",
        "f***",
        "**a",
        "snake_case_name",
        "Dear ____,",
        "~5~",
        r"C:\new",
        "`",
    ],
)
def test_stray_marks_stay_as_typed(typed):
    assert tagged(typed) == [typed]


def test_a_blank_line_parts_paragraphs_and_italics_may_cross_it():
    assert tagged("*a\r\nb\r\n \r\n\r\nc* d\n") == ["<italic a\nb>", "<italic c> d"]


def outline(typed):
    return [
        ">" * each.quoted + f"{each.kind}{'+' * each.depth}{each.number} {each.text}".rstrip()
        for each in parse(typed)
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("## a\n* e\n-# f\n#g", ["heading a", "item e", "small f", "text #g"]),
        ("So:\n>>> Come at dusk.\nAlone.", ["text So:", ">text Come at dusk.\nAlone."]),
        ("> Dear Oda,\n> \n> Sold.\nHm.", [">text Dear Oda,", ">text Sold.", "text Hm."]),
        ("> Dear Oda,\n>\n> Sold.", [">text Dear Oda,", ">text Sold."]),
        ("> # Wanted\n> - Oda", [">heading Wanted", ">item Oda"]),
        (">:( no", ["text >:( no"]),
        ("- Pack\n  - rope\n    - old\n- Go", ["item Pack", "item+ rope", "item++ old", "item Go"]),
        ("1. Pack\n   well\n\t- rope\n2. Go", ["item1. Pack\nwell", "item+ rope", "item2. Go"]),
        ("a ```\n  # .\n *h*  #\n``` b", ["text a", "code   # .\n *h*  #", "text b"]),
        ("```ansi\n\x1b[1;31mALARM\x1b[0m\n```", ["code ALARM"]),
        ("```\nALARM\n```", ["code ALARM"]),
        ("```ALARM\n```", ["code ALARM"]),
        ("> ```\n> a\n>  b\n> ```", [">code a\n b"]),
        ("a\n---\nb\n* * *", ["text a", "break", "text b", "break"]),
        ("<:grin:1>", []),
    ],
)
def test_paragraphs(typed, read):
    assert outline(typed) == read


def test_a_spoiler_may_hold_paragraphs_and_code():
    assert tagged("a ||b\n\n- c\n```d```|| e") == [
        "a <spoiler b>",
        "<spoiler c>",
        "<spoiler d>",
        " e",
    ]


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        ("See [the map](https://example.org/m).", [("the map", "https://example.org/m")]),
        ('[a](<https://example.org/a_(b)> "Title")', [("a", "https://example.org/a_(b)")]),
        ("(At https://example.org/m.)", [("https://example.org/m",) * 2]),
        ("<https://example.org>", [("https://example.org",) * 2]),
        ("[https://example.org](https://example.net)", [("https://example.org",) * 2]),
        ("[a](javascript:b)", []),
    ],
)
def test_links(typed, links):
    assert [(span.text, span.link) for span in parse(typed)[0].spans if span.link] == links


def test_text_reads_the_way_of_its_first_letter():
    assert list(map(reads_leftward, ["1 «שלום» Jo", "Jo محمد", "12"])) == [True, False, False]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("ab1 *_~|`\\#->:<[", min_size=1, max_size=24).map(str.strip).filter(bool))
def test_escaped_text_reads_back_as_it_was(text):
    assert tagged(escape(text)) == [text]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("ab *_~|`\\#->[]", max_size=40))
def test_no_letter_is_lost(text):
    read = "".join(span.text for each in parse(text) for span in each.spans)
    assert list(filter(str.isalpha, read)) == list(filter(str.isalpha, text))
