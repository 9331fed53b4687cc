from collections import Counter
from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.fireside import actions, monsters, outcomes, results
from rules.fireside.outcomes import Outcome
from rules.fireside.state import Fireside
from tests.dice import every_roll
from tests.rules.fireside.story import ADA, BO, CY, GM


@pytest.mark.parametrize(
    ("factors", "dice", "ways"),
    [
        (["interference"], 2, (1, 8, 27)),
        ([], 1, (1, 2, 3)),
        (["talent"], 2, (11, 16, 9)),
        (["talent", "item", "aid", "interference"], 3, (91, 98, 27)),
        (["talent", "item", "push"], 4, (671, 544, 81)),
        (["talent", "item", "push", "aid"], 5, (4651, 2882, 243)),
    ],
)
def test_every_possible_roll_adds_up_to_the_odds_shown(story, factors, dice, ways):
    card = story.open(ADA, *factors)
    saved, seen = story.game.model_dump_json(), Counter()
    for faces in every_roll(dice):
        game = Fireside.model_validate_json(saved)
        results.roll(game, story.seats.turn(ADA, *faces), card)
        seen[game.rolls.results[card].outcome] += 1
    assert tuple(seen[outcome] for outcome in Outcome) == ways
    shown = outcomes.odds(story.game.rolls.open[card].pool())
    assert shown == tuple(Fraction(count, 6**dice) for count in ways)


def test_slipping_past_a_strong_troll_with_a_talent_and_a_push(story):
    troll = story.monster("strong")
    card = story.open(ADA, "talent", "push")
    story.do(ADA, actions.set_attack, card, on=False)
    assert story.roll(card, 2, 4, 5).outcome is Outcome.PARTIAL
    assert story.stress() == [2, 0, 0]
    assert story.game.monsters[troll].stress == 0

    story.do(ADA, results.next_step, card, "stab it")
    [step] = story.game.rolls.open.values()
    assert (step.against, step.attack, step.bonuses) == (troll, False, [])


@pytest.mark.parametrize(
    ("against", "partial", "failure"),
    [
        ({"risk": "low"}, 0, 0),
        ({"risk": "average"}, 0, 1),
        ({"risk": "high"}, 1, 1),
        ({"risk": "high", "strength": "weak"}, 0, 1),
        ({"risk": "low", "strength": "average"}, 0, 1),
        ({"risk": "low", "strength": "strong"}, 1, 1),
        ({"risk": "low", "strength": "epic"}, 1, 2),
    ],
)
def test_the_outcome_costs_the_stress_of_its_row(story, against, partial, failure):
    story.do(GM, monsters.set_current, against["risk"], "")
    if strength := against.get("strength"):
        story.monster(strength, limit=0)
    costs = [story.roll(story.open(), face).stress for face in (6, 4, 3)]
    assert costs == [0, partial, failure]
    assert story.stress() == [partial + failure, 0, 0]


def test_costs_are_paid_only_when_the_dice_fall(story):
    card = story.open(ADA, "push", "aid", "interference")
    assert story.stress() == [0, 0, 0]
    story.roll(card, 6, 1)
    assert story.stress() == [1, 1, 1]


def test_withdrawing_and_cancelling_are_free(story):
    card = story.open(ADA, "push", "aid", "interference")
    story.do(CY, actions.withdraw, card)
    assert story.game.rolls.open[card].pool() == 3
    story.do(ADA, actions.cancel, card)
    assert (story.stress(), story.game.waiting()) == ([0, 0, 0], [])


def test_once_someone_interferes_only_the_gm_can_cancel(story):
    card = story.open(ADA, "interference")
    with pytest.raises(Refusal, match="only the GM can cancel"):
        story.do(ADA, actions.cancel, card)
    story.do(GM, actions.cancel, card)
    assert not story.game.waiting()


@pytest.mark.parametrize(
    ("seat", "kind", "why"),
    [
        (ADA, "aid", "your own roll"),
        (ADA, "interference", "your own roll"),
        (CY, "aid", "was first"),
        (BO, "interference", "a hand in this roll already"),
    ],
)
def test_a_roll_takes_one_pledge_of_a_kind_and_never_the_rollers(story, seat, kind, why):
    card = story.open(ADA, "aid")
    with pytest.raises(Refusal, match=why):
        story.do(seat, actions.pledge, card, kind, "")


def test_what_the_gm_strikes_gives_no_die_costs_nothing_and_cannot_be_claimed_again(story):
    card = story.open(ADA, "talent", "push", "aid")
    story.judge(card, struck=["push", "aid", "item"])
    with pytest.raises(Refusal, match="struck item"):
        story.do(ADA, actions.claim, card, "item", on=True)
    story.roll(card, 6, 6)
    assert story.stress() == [0, 0, 0]


def test_the_roller_cannot_overrule_the_gm_on_an_attack(story):
    story.monster("weak")
    card = story.open()
    story.judge(card, attack=False)
    with pytest.raises(Refusal, match="GM has ruled"):
        story.do(ADA, actions.set_attack, card, on=True)


def test_only_the_gm_calls_for_a_roll_from_someone_else(story):
    with pytest.raises(Refusal, match="Only the GM"):
        story.do(BO, actions.open_action, ADA, "")
    card = story.do(GM, actions.open_action, ADA, "")
    assert story.game.rolls.open[card].seat == ADA


def test_ten_rolls_can_be_open_and_twenty_results_stay_live(story):
    cards = [story.open() for _ in range(10)]
    with pytest.raises(Refusal, match="10 rolls are open"):
        story.open()
    for card in cards:
        story.roll(card, 6)
    for _ in range(11):
        story.roll(story.open(), 6)
    story.do(GM, results.set_stress, cards[1], 1)
    with pytest.raises(Refusal, match="older than the last 20"):
        story.do(GM, results.set_stress, cards[0], 1)


def test_the_next_step_keeps_its_own_risk_and_opens_once(story):
    card = story.open()
    story.judge(card, risk="high")
    story.roll(card, 6)
    story.do(BO, results.next_step, card, "")
    [step] = story.game.rolls.open.values()
    assert (step.seat, step.risk, story.game.risk) == (BO, "high", "average")
    with pytest.raises(Refusal, match="opened already"):
        story.do(ADA, results.next_step, card, "")
