import pytest

from rules.core import Refusal
from rules.dice import parse, roll
from rules.dice.bands import BEST_OF, MOVE
from tests.dice import Scripted, every_roll


def words_for(typed, totals):
    parsed = parse(typed)
    return [band and band.words for band in map(parsed.band, totals)]


@pytest.mark.parametrize(
    "bands",
    [
        " 10+ hit, 7–9 mixed, else miss",
        ": 10+ hit; 7-9 mixed; 6- miss.",
        " 10+hit 7-9 mixed 6- miss",
        " (10+: hit / 7 - 9: mixed / <7: miss)",
        " | 6 or less miss, 7 to 9 mixed, 10 or more hit",
        ", >=10 hit, 7+ mixed, otherwise miss",
        " 10 oder mehr hit, 7 bis 9 mixed, sonst miss",
        " 10 o más hit, 7 a 9 mixed, si no miss",
        " 10 ou plus hit, 7 à 9 mixed, sinon miss",
        " 10 ou mais hit, 7 até 9 mixed, senão miss",
    ],
)
@pytest.mark.parametrize("label", ["", "go aggro"])
def test_each_spelling_gives_the_same_bands(label, bands):
    typed = f"2d6+1 {label}".strip() + bands
    assert (parse(typed).echo(), parse(typed).label) == ("2d6 + 1", label)
    assert words_for(typed, [-1, 6, 7, 9, 10, 13]) == ["miss"] * 2 + ["mixed"] * 2 + ["hit"] * 2


@pytest.mark.parametrize(
    ("typed", "totals", "words"),
    [
        ("2d6 10+ hit, 12+ Crit", [9, 11, 12], [None, "hit", "Crit"]),
        ("d6: 1 rain, 2 sun", [1, 2, 3], ["rain", "sun", None]),
        ("4dF: -1 or less lose, 0 tie, 1+ win", [-1, 0, 1], ["lose", "tie", "win"]),
        ("d20<=12: success: in, failure: out", [12, 13], ["in", "out"]),
        ("d20 > 12 adv climb success: up, failure: down", [12, 13], ["down", "up"]),
        ("2d6: 10+ success, 7-9 critical, else failure", [6, 9], ["failure", "critical"]),
        ("3d6kh1: critical wow, 6 good, else bad", [5, 6], ["bad", "good"]),
        ("d6 vs each 2d10: 2 a, 1 b, 0 c", [0, 1, 2], ["c", "b", "a"]),
        ("2d6 7+ +1 hold, else take 1 harm", [6, 7], ["take 1 harm", "+1 hold"]),
    ],
)
def test_the_narrowest_band_that_fits_is_the_one_that_came(typed, totals, words):
    assert words_for(typed, totals) == words


@pytest.mark.parametrize(
    "label",
    [
        "room 2-3 north",
        "hit 2 goblins, 3 orcs",
        "or else",
        "vs 15+ armour",
        "wedding bands",
        "critical hit",
    ],
)
def test_a_label_with_numbers_stays_a_label(label):
    assert (parse(f"d20 {label}").label, parse(f"d20 {label}").bands) == (label, ())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6 10+ hit, 7-9", "“7-9”"),
        ("2d6 10+ a, 10+ b", "same totals"),
        ("2d6 miss 6-, hit 7+", "totals first"),
        ("2d6 3+d4", "Join"),
        ("2d6 3+ d4", "Join"),
        ("3d6 outcomes", "3d6kh1"),
        ("d100: " + ", ".join(f"{n} x" for n in range(21)), "20"),
    ],
)
def test_broken_bands_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed)


def came(typed, faces):
    return roll(parse(typed), Scripted(*faces)).outcomes[0].band


def test_the_ready_bands_for_a_move():
    for faces in every_roll(2):
        total = sum(faces) + 1
        assert came("2d6+1 outcomes", faces) is MOVE[0 if total >= 10 else 1 if total >= 7 else 2]


def test_the_best_of_a_pool_is_critical_on_two_sixes():
    for faces in every_roll(3):
        expected = 0 if faces.count(6) > 1 else {6: 1, 5: 2, 4: 2}.get(max(faces), 3)
        assert came("3d6kh1 outcomes", faces) is BEST_OF[expected]


def test_the_worse_of_two_is_never_critical():
    assert came("2d6kl1 outcomes", (6, 6)) is BEST_OF[1]
