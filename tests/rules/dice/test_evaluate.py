from collections import Counter
from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.dice import parse, parse_all, roll, roll_all
from tests.dice import Scripted, every_roll
from tests.rules.dice.enumeration import chances


@pytest.mark.parametrize(
    ("text", "count", "sides", "total"),
    [
        ("2d6-3", 2, 6, lambda d: sum(d) - 3),
        ("d%", 1, 100, sum),
        ("4dF", 4, 3, lambda d: d.count(3) - d.count(1)),
        ("1+2*d6", 1, 6, lambda d: 1 + 2 * d[0]),
        ("(d8+4)*2", 1, 8, lambda d: 2 * d[0] + 8),
        ("10-d4-d4", 2, 4, lambda d: 10 - sum(d)),
        ("(2d6-7)/2*3", 2, 6, lambda d: (sum(d) - 7) // 2 * 3),
        ("d6*-2", 1, 6, lambda d: -2 * d[0]),
        ("4d6kh3", 4, 6, lambda d: sum(d) - min(d)),
        ("4d6d1", 4, 6, lambda d: sum(d) - min(d)),
        ("3d6kl2", 3, 6, lambda d: sum(d) - max(d)),
        ("3d6dh2", 3, 6, min),
        ("d20+1 adv", 2, 20, lambda d: max(d) + 1),
        ("d20 dis", 2, 20, min),
        ("(d4,d4,d4)kl1", 3, 4, min),
        ("d66", 2, 6, lambda d: 10 * d[0] + d[1]),
        ("d666", 3, 6, lambda d: 100 * d[0] + 10 * d[1] + d[2]),
        ("2d66kl1", 4, 6, lambda d: min(10 * d[0] + d[1], 10 * d[2] + d[3])),
        ("3d6s", 3, 6, sum),
        ("(1d4+1, 3, 2d4kl1)kh1", 3, 4, lambda d: max(d[0] + 1, 3, min(d[1:]))),
        ("min(2d4, d4+2)", 3, 4, lambda d: min(d[0] + d[1], d[2] + 2)),
        ("d6ro<3", 2, 6, lambda d: d[1] if d[0] < 3 else d[0]),
        ("d6ro2", 2, 6, lambda d: d[1] if d[0] == 2 else d[0]),
        ("3d6mi3", 3, 6, lambda d: sum(max(face, 3) for face in d)),
        ("3d10t7", 3, 10, lambda d: sum(face >= 7 for face in d)),
        ("3d6tl2", 3, 6, lambda d: sum(face <= 2 for face in d)),
        ("3d6>3c", 3, 6, lambda d: sum(face > 3 for face in d)),
        ("3d6t5f1", 3, 6, lambda d: d.count(5) + d.count(6) - d.count(1)),
        ("3d6kl1t4", 3, 6, lambda d: int(min(d) >= 4)),
    ],
)
def test_every_total_has_exactly_its_chance(text, count, sides, total):
    ways = Counter(map(total, every_roll(count, sides)))
    assert chances(text) == {value: Fraction(n, sides**count) for value, n in ways.items()}


def test_an_exploding_die_skips_its_highest_face_and_goes_on_without_end():
    assert chances("d6!", most_dice=5) == {
        6 * sixes + last: Fraction(1, 6 ** (sixes + 1))
        for sixes in range(5)
        for last in range(1, 6)
    }


def test_a_number_after_the_bang_explodes_that_face_and_those_above():
    expected = Counter({1: Fraction(1, 4), 2: Fraction(1, 4)})
    for first, second in [(3, 1), (3, 2), (4, 1), (4, 2)]:
        expected[first + second] += Fraction(1, 16)
    assert chances("d4!3", most_dice=2) == expected


def test_rerolling_until_none_leaves_the_other_faces_equally_likely():
    each = sum(Fraction(1, 6**throws) for throws in range(1, 6))
    assert chances("d6rr1", most_dice=5) == dict.fromkeys(range(2, 7), each)


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("3x2d6+1", (1, 2, 3, 4, 5, 6), [4, 8, 12]),
        ("(d6,d8,d10)kh2", (6, 2, 10), [16]),
        ("2d6!kh1", (6, 3, 5), [6]),
        ("2d6!!kh1", (6, 3, 5), [11]),
        ("max(d8!,d6!)", (7, 6, 6, 1), [13]),
        ("2d6!!t8", (6, 6, 1, 2), [1]),
        ("2d6kh1!", (6, 3, 5), [11]),
        ("2d6kl1ro1", (1, 1, 4), [4]),
        ("2d10!t8", (10, 3, 9), [2]),
        ("d20+5>=15", (12,), [17]),
    ],
)
def test_dice_are_thrown_left_to_right_and_modifiers_apply_as_typed(text, faces, totals):
    dice = Scripted(*faces)
    assert roll(parse(text), dice).totals == totals
    assert not dice.faces


def test_several_rolls_share_the_limit_on_extra_dice():
    faces = ([1] * 3000 + [2] * 3000) * 2
    assert roll(parse("3000d2ro1"), Scripted(*faces)).totals == [6000]
    with pytest.raises(Refusal, match="5,000 extra dice"):
        roll_all(parse_all("3000d2ro1; 3000d2ro1"), Scripted(*faces))


def test_the_largest_roll_is_allowed():
    assert roll(parse("10000d1000000"), lambda sides: sides).totals == [10**10]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6/0", "zero"),
        ("12/(d6-6)", "zero"),
        ("d6*1000000*1000000*1000000", "too large"),
        ("d6!", "5,000 extra dice"),
        ("30#d6rr6", "5,000 extra dice"),
    ],
)
def test_a_roll_that_cannot_finish_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(parse(text), lambda sides: sides)


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("2d6 [fire]+1 at the troll", "2d6 + 1 = 9"),
        ("2x1d8", "2#1d8 = 4, 4"),
        ("d20>=15", "1d20 ≥ 15: rolled 4 (failure)"),
        ("+".join(["d6"] * 100), "1d6 + " * 13 + "1… = 400"),
    ],
)
def test_the_summary_is_short_and_has_none_of_the_players_words(text, summary):
    assert roll(parse(text), lambda _: 4).summary == summary


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("ceil(5d1/2)", [3]),
        ("round(5d1/2)", [3]),
        ("round(7d1/3)", [2]),
        ("floor(5d1/2*3)", [7]),
        ("ceil(5d1/2)/2", [1]),
        ("abs(d1-4)", [3]),
        ("4d1*1.5", [6]),
        ("d1*1.5 + d1*1.5", [3]),
        ("100d1*0.29", [29]),
        ("1-5d1*0.5", [-2]),
        ("repeat(2d1, 3)", [2, 2, 2]),
        ("d1+2 vs 2d1", [1]),
        ("d1 vs each 2d1", [0]),
        ("d1+1 vs each 2d1", [2]),
    ],
)
def test_functions_fractions_and_sides(text, totals):
    assert roll(parse(text), lambda sides: 1).totals == totals
