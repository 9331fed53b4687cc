from fractions import Fraction

import pytest

from rules.core import Refusal, fold, listed, option_key, percentages, tidy, unbulleted


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [(" a \r\n\tb ", "a b"), ("a\u202eb\x00\ud800", "ab"), ("\u3164\u2800", ""), ("abc", "abc")],
)
def test_typed_text_comes_out_on_one_line_with_nothing_hidden(typed, tidied):
    assert tidy(typed, "The name", 3) == tidied


@pytest.mark.parametrize(
    ("typed", "why"), [("\u3164", "The name can't be blank"), ("abcd", "The name is 4 characters")]
)
def test_blank_or_overlong_text_is_refused_by_name(typed, why):
    with pytest.raises(Refusal, match=why):
        tidy(typed, "The name", 3, required=True)


def test_case_spacing_and_punctuation_do_not_make_other_words():
    assert fold("The  Duke's ﬁre!") == fold("the dukes fire") == "thedukesfire"
    assert option_key("Big Rat") == option_key("big-rat") != option_key("big cat")
    assert fold("?!") != fold("!?")


@pytest.mark.parametrize("line", ["- rope", " • rope ", "12) rope", "> 1. rope", "rope"])
def test_any_bullet_is_dropped(line):
    assert unbulleted(line) == "rope"


@pytest.mark.parametrize("line", ["-1 to hit", "1.5 metres", "*bold*"])
def test_what_only_looks_like_a_bullet_is_kept(line):
    assert unbulleted(line) == line


def test_lists_read_as_english():
    assert [listed(list("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_half_a_percent_rounds_up():
    assert percentages(Fraction(1, 8), Fraction(1, 3), Fraction(1)) == [13, 33, 100]
