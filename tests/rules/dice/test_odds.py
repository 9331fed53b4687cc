import random
from collections import Counter
from fractions import Fraction
from itertools import count

import pytest

from rules.core import Refusal
from rules.dice import parse
from rules.dice.exact import Solver, exact
from rules.dice.odds import sampled
from tests.dice import every_roll, seeded
from tests.rules.dice.enumeration import chances


def exact_chances(text):
    die = Solver().total(parse(text).term)
    return {total: Fraction(weight, die.denominator()) for total, weight in die.items()}


def sample(text, size):
    calls, chance = count(1), random.Random(1)
    draw = lambda faces, dice: chance.choices(faces, k=dice)  # noqa: E731
    return sampled(parse(text), seeded(1), draw, lambda: next(calls) == size)


@pytest.mark.parametrize(
    "text",
    [
        *["2d6-3", "(d8+4)*2", "(2d4-7)/2*-d3", "4dF", "3dFkh2", "d66", "d20 adv", "4d4dl1"],
        *["3d4dh1", "2d4ro<3", "3d4mi2kl2", "3d4kh2mi3", "2d4kl1ro1", "2d4ro1kh1", "3d6t5f1"],
        *["3d4kh2t3", "(d4,d6,d8)kh2", "(d4+1, 3, 2d4kl1)dl1", "3d4s [fire]"],
        *["ceil(2d4/3)*2", "round(d6*1.5)", "abs(d4-d6)", "d4*1.5+d3*0.5", "ceil(max(d6/2, 1.5))"],
        *["d6+2 vs 2d4", "d6+2 vs each 2d10", "d4*1.5 vs d6"],
    ],
)
def test_the_roller_has_exactly_the_chances_that_the_odds_state(text):
    assert chances(text) == exact_chances(text)


@pytest.mark.parametrize(
    "text",
    [
        *["2d4!", "d6!5", "2d4!!kh1", "2d4!kh2", "2d4!dl1", "2d4!kl1", "2d4kh1!", "2d4!t3f1"],
        *[
            "2d4!!t5",
            "d4!ro1",
            "d4ro1!",
            "d4!!ro1",
            "d4!mi2",
            "2d4rr1",
            "max(d4!,d3!)",
            "2d4!=1kh1",
        ],
    ],
)
def test_dice_without_an_end_agree_as_far_as_they_are_followed(text):
    followed, stated = chances(text, most_dice=8), exact_chances(text)
    unfollowed = 1 - sum(followed.values())
    assert unfollowed < 0.01
    for total in stated.keys() | followed.keys():
        assert -1e-8 <= stated.get(total, 0) - followed.get(total, 0) <= unfollowed + 1e-8


def test_the_figures_are_those_of_counting_every_throw():
    ways = Counter(sum(faces) + 1 for faces in every_roll(2))
    odds = exact(parse("2d6+1: 10+ hit, 7-9 mixed, else miss"))
    assert odds.mean == 8
    assert odds.bands == [10 / 36, 16 / 36, 10 / 36]
    assert {bar.low: bar.chance for bar in odds.bars} == {n: ways[n] / 36 for n in ways}
    assert (odds.likely.low, odds.likely.high, odds.likely.chance) == (5, 11, 30 / 36)
    assert exact(parse("d20+5>=15")).target == 11 / 20


@pytest.mark.parametrize("text", ["3d6kh1 outcomes", "2d6kl1 outcomes", "d6 outcomes"])
def test_each_band_has_the_chance_that_the_roller_gives_it(text):
    bands = parse(text).bands
    rolled = chances(text, of=lambda outcome: outcome.band.words)
    assert exact(parse(text)).bands == [float(rolled[band.words]) for band in bands]


def test_throws_that_would_be_refused_are_left_out():
    odds = exact(parse("6/(d3-1)"))
    assert (odds.mean, odds.can_fail) == (4.5, True)
    with pytest.raises(Refusal, match="zero"):
        sample("d6/0", 5)


def test_wide_odds_are_gathered_into_few_bars():
    odds = exact(parse("d1000"))
    assert len(odds.bars) <= 40
    assert sum(bar.chance for bar in odds.bars) > 0.99


@pytest.mark.parametrize(
    "text", ["4d6dl1", "5d10t8f1", "2d6!", "2d66kl1", "d6 vs each 2d8 outcomes", "3d6kh1 outcomes"]
)
def test_a_sample_comes_close_and_says_its_size(text):
    truth, estimate = exact(parse(text)), sample(text, 4000)
    assert (truth.samples, estimate.samples) == (0, 4000)
    assert estimate.mean == pytest.approx(truth.mean, rel=0.05)
    assert estimate.bands == pytest.approx(truth.bands, abs=0.03)
