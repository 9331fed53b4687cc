import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.text import size
from cogs.dice.reply import reply_all
from rules.dice import parse, parse_all, roll, roll_all
from tests.dice import Scripted, seeded

LIMIT = 1900


def reply(result, limit):
    return reply_all([result], limit)


def bold_numbers(message):
    return [int(number) for number in re.findall(r"\*\*(-?\d+)\*\*", message)]


@pytest.mark.parametrize(
    ("text", "faces", "message"),
    [
        ("2D6+1 Fire", (3, 5), "🎲 2d6 + 1 · Fire\n[3, 5] + 1 = **9**"),
        ("d4-6", (1,), "🎲 1d4 - 6\n[1] - 6 = **-5**"),
        ("(d8+4)*2", (3,), "🎲 (1d8 + 4) × 2\n([3] + 4) × 2 = **14**"),
        ("d20 adv", (4, 17), "🎲 2d20kh1\n[~~4~~, 17] = **17**"),
        ("2d6ro1", (1, 4, 1), "🎲 2d6ro1\n[~~1~~, 1, 4] = **5**"),
        ("2d6!", (6, 2, 6, 1), "🎲 2d6!\n[6!, 6!, 1, 2] = **15**"),
        ("2d6mi2", (1, 5), "🎲 2d6mi2\n[1→2, 5] = **7**"),
        ("4dF", (1, 2, 3, 3), "🎲 4dF\n[−, 0, +, +] = **1**"),
        ("4d10t8f1", (8, 1, 5, 9), "🎲 4d10t8f1\nSuccesses: [8✓, 1✗, 5, 9✓] = **1**"),
        ("d20>=15", (15,), "🎲 1d20 ≥ 15\nSuccess: [15] = **15**"),
        ("d20>=15", (14,), "🎲 1d20 ≥ 15\nFailure: [14] = **14**"),
        ("(d6,d8)kh", (2, 7), "🎲 (1d6, 1d8)kh1\n[~~2~~, 7] = **7**"),
        ("d6[fire]+d4", (6, 1), "🎲 1d6 [fire] + 1d4\n[6] + [1] = **7**"),
        ("3d6kh1", (6, 6, 4), "🎲 3d6kh1\n[6, (6), ~~4~~] = **6**"),
        ("d6!!", (6, 6, 2), "🎲 1d6!!\n[14 (6!+6!+2)] = **14**"),
        ("max(2d4,5)", (1, 2), "🎲 (2d4, 5)kh1\n([1, 2], 5 → ~~3~~, 5) = **5**"),
        ("3d6sd", (2, 6, 4), "🎲 3d6sd\n[6, 4, 2] = **12**"),
        (
            "8d2s",
            (2, 1, 2, 2, 1, 2, 1, 2),
            "🎲 8d2s\n[1, 1, 1, 2, 2, 2, 2, 2] = **13**\n-# [1] ×3 · [2] ×5",
        ),
        ("d6: 4+ *hit*, else miss", (4,), "### \\*hit\\*\n🎲 1d6\n[4] = **4**"),
        ("2#d6: 4+ a, else b", (4, 3), "🎲 2#1d6\n1. **a** · [4] = **4**\n2. **b** · [3] = **3**"),
        ("ceil(d6/2)", (5,), "🎲 ceil(1d6 / 2)\nceil([5] / 2) = **3**"),
        ("d6*1.5", (5,), "🎲 1d6 × 1.5\n[5] × 1.5 = **7**"),
        *[
            ("d6+2 vs 2d10", (4, 1, last), f"🎲 1d6 + 2 vs 2d10\n{said}: [4] + 2 = **6** vs {rest}")
            for last, said, rest in [
                (4, "The first is higher", "[1, 4] = **5**"),
                (5, "A tie", "[1, 5] = **6**"),
                (6, "The second is higher", "[1, 6] = **7**"),
            ]
        ],
        (
            "d6+2 vs each 2d10",
            (4, 5, 6),
            "🎲 1d6 + 2 vs each 2d10\nDice beaten: [4] + 2 = **6** vs [5✓, 6] → **1**",
        ),
        ("2x2d6", (1, 2, 3, 4), "🎲 2#2d6\n1. [1, 2] = **3**\n2. [3, 4] = **7**"),
    ],
)
def test_the_reply_echoes_the_roll_shows_the_dice_and_ends_with_the_total(text, faces, message):
    assert reply(roll(parse(text), Scripted(*faces)), LIMIT) == message


def test_labels_and_tags_neither_ping_nor_format():
    result = roll(parse("d6 [**7**] # @everyone ~~x"), Scripted(2))
    assert reply(result, LIMIT) == "🎲 1d6 [\\*\\*7\\*\\*] · \\@everyone \\~\\~x\n[2] = **2**"


def test_a_heap_of_dice_is_shortened_and_says_by_how_many():
    message = reply(roll(parse("1000d6"), lambda _: 6), LIMIT)
    assert message == f"🎲 1000d6\n[{'6, ' * 100}… 900 more] = **6000**"


def test_the_widest_totals_survive_the_longest_label():
    result = roll(parse("30#(0-d1)*1000000*1000000*1000>0 # " + "*🔥" * 230), lambda _: 1)
    message = reply(result, LIMIT)
    assert size(message) <= LIMIT
    assert message.splitlines()[0].endswith("…")
    assert bold_numbers(message) == [-(10**15)] * 30


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    repeats=st.integers(1, 30),
    pools=st.lists(
        st.sampled_from(["d6", "30d1000000", "20d6!kh3", "9dF [_*_]", "20d10ro1t7"]),
        min_size=1,
        max_size=10,
    ),
    label=st.text("*🔥\\a @1", max_size=350),
    limit=st.integers(600, 2000),
)
def test_any_reply_fits_and_keeps_every_total(repeats, pools, label, limit):
    result = roll(parse(f"{repeats}#{'+'.join(pools)} # {label}"), seeded(1))
    message = reply(result, limit)
    assert size(message) <= limit
    assert bold_numbers(message) == result.totals


@pytest.mark.parametrize(
    "text",
    [
        "; ".join(["300d100 _🔥_"] * 30),
        "30#300d1000000: 1+ " + "*🔥" * 230,
        "; ".join(["d1*999999*99999"] * 29),
    ],
)
def test_several_rolls_share_one_message_and_keep_every_total(text):
    results = roll_all(parse_all(text), seeded(1))
    message = reply_all(results, LIMIT)
    assert size(message) <= LIMIT
    assert bold_numbers(message) == [total for result in results for total in result.totals]
