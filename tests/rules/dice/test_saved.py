import pytest

from rules.core import Refusal
from rules.dice import recall, to_save

SAVED = {
    one.key: one
    for one in [
        to_save("Go aggro", "2d6+1: 10+ hit, else miss"),
        to_save("bow", "d20+5>=15 # long bow"),
        to_save("bow 1", "d4"),
        to_save("bow +1", "d8"),
        to_save("axe", "d20 hit; d12 harm"),
        to_save("prowl", "2d6kh1 outcomes"),
        to_save("one", "d6 outcomes"),
        to_save("pair", "2d6"),
        to_save("edge", "d6+2 vs each 2d10"),
        to_save("spot", "d20 # eyes", "blind"),
        to_save("secret door", "d12"),
    ]
}


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        (" GO  aggro.", [("2d6 + 1", "Go aggro")]),
        ("go aggro+2", [("2d6 + 1 + 2", "Go aggro")]),
        ("go aggro − 1 + d4 the guard", [("2d6 + 1 - 1 + 1d4", "the guard")]),
        ("bow-1", [("1d20 + 5 - 1 ≥ 15", "long bow")]),
        ("bow adv", [("2d20kh1 + 5 ≥ 15", "long bow")]),
        ("bow +2 dis", [("2d20kl1 + 5 + 2 ≥ 15", "long bow")]),
        ("bow +1", [("1d8", "bow +1")]),
        ("axe +1", [("1d20 + 1", "hit"), ("1d12", "harm")]),
        ("bow 1; 2d6", [("1d4", "bow 1"), ("2d6", "")]),
        ("2d6; bow 1", [("2d6", ""), ("1d4", "bow 1")]),
        ("prowl +1d", [("3d6kh1", "prowl")]),
        ("prowl −1D +2d the vault", [("3d6kh1", "the vault")]),
        ("prowl -3d", [("2d6kl1", "prowl")]),
        ("one +1d", [("2d6kh1", "one")]),
        ("bow >=18", [("1d20 + 5 ≥ 18", "long bow")]),
        ("bow>=18 adv", [("2d20kh1 + 5 ≥ 18", "long bow")]),
        ("bow adv +2 ≥ 9", [("2d20kh1 + 5 + 2 ≥ 9", "long bow")]),
        ("bow + ceil(d4/2)", [("1d20 + 5 + ceil(1d4 / 2) ≥ 15", "long bow")]),
        ("pair >=7", [("(2d6) ≥ 7", "pair")]),
        ("pair vs d12", [("2d6 vs 1d12", "pair")]),
        ("edge +1", [("1d6 + 2 + 1 vs each 2d10", "edge")]),
        ("bow to the queen", []),
        ("bow; run away", []),
    ],
)
def test_a_name_calls_its_roll_with_any_modifier(typed, rolls):
    assert [(one.echo(), one.label) for one in recall(typed, SAVED)[1]] == rolls


@pytest.mark.parametrize("typed", ["go aggro secret", "go aggro +1 secret", "bow secret"])
def test_a_saved_roll_can_be_secret_and_keeps_the_rest(typed):
    [hidden], [shown] = recall(typed, SAVED)[1], recall(typed[:-7], SAVED)[1]
    assert (hidden.sight, shown.sight) == ("secret", "public")
    assert (hidden.echo(), hidden.label, hidden.bands) == (shown.echo(), shown.label, shown.bands)


@pytest.mark.parametrize(
    ("typed", "sight"),
    [
        *[(typed, "secret") for typed in ["bow adv secret", "bow secret adv", "secret bow"]],
        *[(typed, "secret") for typed in ["bow secert", "bow (hidden)", "bow secret:True"]],
        *[(typed, "blind") for typed in ["bow, blind", "spot", "spot +1 secret", "d6; spot"]],
        ("secret door +1", "public"),
    ],
)
def test_a_called_roll_is_as_hidden_as_was_saved_or_asked_and_so_is_its_text(typed, sight):
    called = recall(typed, SAVED)
    assert (called.sight, called.perhaps) == (sight, "public")
    assert recall(called.text, {}).sight == sight


@pytest.mark.parametrize(
    "typed", ["pair outcomes", "pair +1: 10+ a, else b", "bow >=9: success: a, failure: b"]
)
def test_outcomes_after_a_name_are_in_its_text_too(typed):
    text, [roll] = recall(typed, SAVED)
    assert roll.bands
    assert recall(text, {}).rolls[0].bands == roll.bands


@pytest.mark.parametrize(
    ("name", "text"), [("d20", "d6"), ("2d", "d6"), ("a;b", "d6"), ("x" * 51, "d6"), ("a", "run")]
)
def test_only_dice_are_saved_and_only_under_a_name_that_can_be_typed(name, text):
    with pytest.raises(Refusal):
        to_save(name, text)
