import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import Card
from bot.markdown import parse
from bot.messages.layout import lay_out
from bot.prose import excerpt, in_chat, in_file, unmarked
from bot.text import clip, size, without_spoilers


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("_a_ **b *c*** ~~d~~ ||e||", "*a* **b *c*** ~~d~~ ||e||"),
        ("See [the map](https://example.org/m).", "See the map."),
        ("@everyone <@1> `<@1>`", "\\@everyone \\<@1> `<@\u200b1>`"),
        (">>> Come at dusk.\nAlone.", "> Come at dusk.\n> Alone."),
        ("> Dear Oda,\n> \n> Sold.", "> Dear Oda,\n> \n> Sold."),
        ("# Wanted\n- Pack\n  - rope", "**Wanted**\n\n- Pack\n  - rope"),
        ("¯\\_(ツ)_/¯", "¯\\\\\\_(ツ)\\_/¯"),
        ("```ansi\n \x1b[31m#\x1b[0m  .\n```", "```\n #  .\n```"),
        ("||a\nb||", "||a||\n||b||"),
    ],
)
def test_in_the_chat(typed, shown):
    assert in_chat(typed) == shown


def test_a_file_keeps_links_breaks_and_lines():
    typed = "See [the map](https://example.org/m).\n<b>||Now||\n---\n- a\n  - b"
    assert in_file(typed, "Ann") == (
        "**Ann:** See [the map](<https://example.org/m>).  \n\\<b>||Now||\n\n---\n\n- a\n    - b"
    )


def test_a_name_stands_over_what_cannot_follow_it_and_keeps_to_its_own_direction():
    assert in_chat("> Sold.", "A*") == "**A\\*:**\n> Sold."
    assert in_chat("3 guards wait.", "ليلى") == "**\u2068ليلى\u2069:** 3 guards wait."


def test_an_excerpt_ends_between_words_and_closes_its_marks():
    assert excerpt("She *has*\n\n||the key to the cellar||.", 20) == "She *has* ||the key||…"
    assert excerpt("> - a\n> - b", 20) == "• a • b"


def test_a_menu_gets_no_marks_and_no_spoiler():
    assert unmarked("**She** has\n||the *key*||.") == "She has ▮▮▮."


BITS = st.sampled_from([*"a *_`|\\\n[]", "||", "**", "```", "> ", "- ", "\n\n", "X", "X"])


def in_clear(markdown):
    spans = (span for paragraph in parse(markdown) for span in paragraph.spans)
    return sum(span.text.count("X") for span in spans if "spoiler" not in span.styles)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.lists(BITS, max_size=25).map("".join), st.integers(2, 40))
def test_no_way_of_showing_or_shortening_gives_a_spoiler_away(typed, room):
    shown = in_chat(typed)
    assert in_clear(shown) == in_clear(typed) == unmarked(typed).count("X")
    assert size(clip(shown, room)) <= room
    for short in (excerpt(typed, room), clip(shown, room), without_spoilers(shown)):
        assert in_clear(short) <= in_clear(typed)


def test_a_card_too_long_hides_a_spoiler_on_itself_in_its_file_and_in_a_notification():
    layout = lay_out(Card("Title", [in_chat("It was ||" + "X" * 5000 + "||.")]), None)
    text, file = layout.to_components()[0]["components"]
    assert re.search(r"It was \|\|X+…\|\|\n", text["content"])
    assert file["spoiler"]
    assert "X" not in layout.words
