from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.dice import chances, game_roll, read_change
from tests.rules.dice import enumeration

BEST = ["critical", "6", "4-5", "else"]


def made(dice, changes="", keys=()):
    return game_roll(dice, changes.split(), {key: key for key in keys})


@pytest.mark.parametrize(
    ("dice", "changes", "echo"),
    [
        ("2d6 + -1", "", "2d6 + -1"),
        ("-1 + 2d6", "+1 +1", "-1 + 2d6 + 2"),
        ("2d6 + 1", "+1 -2", "2d6 + 1 - 1"),
        ("2d6 + 1", "adv", "3d6kh2 + 1"),
        ("2d6", "dis dis", "3d6kl2"),
        ("d20", "adv dis", "1d20"),
        ("0d6kh1", "", "2d6kl1"),
        ("0d6kh1", "+1d", "1d6kh1"),
        ("-1d6kh1", "+1d", "2d6kl1"),
        ("2d6kh1", "-1d -2d +1d", "2d6kl1"),
        ("1d6kh2", "", "1d6kh1"),
        ("1d6tl3", "+1d +1d", "3d6t≤3"),
        ("1d6t7", "-1d", "0d6t7"),
        ("1d6tl-1", "", "1d6t≤0"),
        ("d20 <= 12", "adv", "2d20kl1 ≤ 12"),
        ("d20 <= -1", "dis", "2d20kh1 ≤ -1"),
        ("d6 + 2 vs each 2d10", "+1 adv", "2d6kh1 + 2 + 1 vs each 2d10"),
    ],
)
def test_changes_apply_together_to_dice_from_a_sheet(dice, changes, echo):
    assert made(dice, changes).echo() == echo


@pytest.mark.parametrize(
    ("dice", "changes", "keys"),
    [
        ("2d6 + -1", "+1", ["10+", "7-9", "else"]),
        ("2d6 + 1", "dis", ["Critical", "10+", "7 to 9", "6-"]),
        *[(f"{count}d6kh1", "", BEST) for count in range(5)],
        ("3d6kh1", "-1", ["6", "critical", "else"]),
        ("1d6tl3", "+2d", ["0", "1", "2", "3+"]),
        ("1d6t4", "-1d", ["0", "1+"]),
        ("0d6", "", BEST),
        ("0d6", "adv", BEST),
        ("3d6t5", "", ["critical", "success", "failure"]),
        ("d6 + 2 vs each 2d10", "", ["2", "1", "0"]),
        ("d6 vs d8", "+1", ["success", "0", "failure"]),
        ("d20 <= 12", "adv", ["1", "success", "failure"]),
        ("d6 = 4", "", ["success", "failure"]),
    ],
)
def test_the_chances_are_those_of_following_every_throw(dice, changes, keys):
    roll = made(dice, changes, keys)
    thrown = enumeration.chances(roll, of=lambda outcome: outcome.band.words)
    assert chances(roll) == [thrown.get(key, 0) for key in keys]


@pytest.mark.parametrize(
    ("dice", "keys", "first"),
    [
        ("2d6kh1", BEST, Fraction(1, 36)),
        ("0d6kh1", BEST, 0),
        ("10d6kh1", BEST, 1 - Fraction(5**10 + 10 * 5**9, 6**10)),
        ("d6 vs each 2d10", ["2", "1", "0"], Fraction(55, 600)),
        *[
            (f"d20 {sign} 12", ["success", "failure"], Fraction(faces, 20))
            for sign, faces in {"<=": 12, "<": 11, ">=": 9, ">": 8}.items()
        ],
    ],
)
def test_known_chances(dice, keys, first):
    found = chances(made(dice, keys=keys))
    assert (found[0], sum(found)) == (first, 1)


@pytest.mark.parametrize("dice", ["900d20kh400", "d1000000", "20d10!kh5", "d1000*d1000", "d6/0"])
def test_a_roll_that_would_be_slow_has_no_chances(dice):
    assert chances(made(dice, keys=["else"])) is None


@pytest.mark.parametrize(
    ("dice", "changes", "keys", "cause"),
    [
        ("2d6 + Cool", "", [], "Cool"),
        ("Cool", "", [], "one roll"),
        ("3#2d6", "", [], "one roll"),
        ("2d6 secret", "", [], "one roll"),
        ("2d6", "double", [], "double"),
        ("3d6kh1", "adv", [], r"\+1d"),
        ("2d6", "", ["ten"], "ten"),
        ("2d6", "", ["success"], "target"),
        ("d20", "", ["critical"], "two sixes"),
        ("2d6", "", ["10+", "10 or more"], "same totals"),
    ],
)
def test_a_fault_is_named(dice, changes, keys, cause):
    with pytest.raises(Refusal, match=cause):
        made(dice, changes, keys)


def test_a_change_has_one_spelling():
    assert list(map(read_change, [" + 1 D", "−2", "Advantage"])) == ["+1d", "-2", "adv"]
