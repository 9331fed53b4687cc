from collections import Counter
from fractions import Fraction

import pytest

from rules.fiction_first import FictionFirst, contests, evenings, last_breath, sheets
from tests.dice import every_roll
from tests.rules.fiction_first.campaign import BRAM, GM, MIRA, ONLOOKER, Campaign


@pytest.mark.parametrize(("granted", "out_of_36"), [(False, (15, 6, 15)), (True, (21, 5, 10))])
def test_every_roll_of_the_dice_gives_the_odds_in_the_table(table, granted, out_of_36):
    number = table.play(MIRA, last_breath.begin, None, "My sister is still in prison")
    table.play(GM, last_breath.rule_on_business, number, granted=granted)
    before, fates = table.game, Counter()
    for dice in every_roll(2):
        table.game = before
        table.play(MIRA, last_breath.roll, number, dice=dice)
        table.play(GM, last_breath.reveal, number)
        fates[table.game.characters[MIRA].survived if not table.game.fallen else "dead"] += 1
    assert (fates["lucky"], fates["scarred"], fates["dead"]) == out_of_36
    chances = before.breaths.open[number].chances()
    assert chances == {fate: Fraction(count, 36) for fate, count in fates.items()}


def test_nothing_said_recorded_or_refused_depends_on_the_gms_die():
    def seen(gm_die):
        table = Campaign()
        table.character()
        number = table.last_breath(3, gm_die)
        breath = table.game.breaths.open[number]
        return [
            table.said,
            table.recap,
            table.game.waiting(),
            table.game.portraits(),
            breath.chances(),
            repr(table.game),
            table.refusal(MIRA, contests.call, "I get up"),
            table.refusal(MIRA, last_breath.peek, number),
            table.refusal(MIRA, last_breath.roll, number),
            table.refusal(MIRA, last_breath.begin),
        ]

    assert all(seen(gm_die) == seen(1) for gm_die in range(2, 7))


def test_the_gm_may_peek_once_it_is_rolled(table):
    number = table.play(MIRA, last_breath.begin)
    assert "has not rolled" in table.refusal(GM, last_breath.peek, number)
    table.play(MIRA, last_breath.roll, number, dice=(2, 5))
    assert table.play(GM, last_breath.peek, number).fate == "dead"
    assert table.game.hanging() == [number]


def test_claimed_business_is_ruled_on_by_the_gm_before_the_roll(table):
    number = table.play(GM, last_breath.begin, MIRA)
    table.play(MIRA, last_breath.claim, number, "My sister")
    assert "must first grant or deny" in table.refusal(MIRA, last_breath.roll, number)
    assert "Only the GM" in table.refusal(MIRA, last_breath.rule_on_business, number, granted=True)
    table.play(GM, last_breath.rule_on_business, number, granted=False)
    assert "already been claimed" in table.refusal(MIRA, last_breath.claim, number, "My dog")
    assert "No unfinished" in table.refusal(GM, last_breath.rule_on_business, number, granted=True)


def test_it_can_be_cancelled_only_before_the_roll(table):
    number = table.play(MIRA, last_breath.begin)
    assert "Only its player" in table.refusal(ONLOOKER, last_breath.cancel, number)
    table.play(MIRA, last_breath.cancel, number)
    assert "is over" in table.refusal(MIRA, last_breath.roll, number)
    assert "has been rolled" in table.refusal(GM, last_breath.cancel, table.last_breath(1, 6))


def test_only_that_player_or_the_gm_calls_it_and_only_that_player_rolls(table):
    assert "Only that player" in table.refusal(BRAM, last_breath.begin, MIRA)
    assert "Name the player" in table.refusal(GM, last_breath.begin)
    number = table.play(GM, last_breath.begin, MIRA)
    assert "Only the dying" in table.refusal(GM, last_breath.roll, number)


def test_the_roll_and_the_reveal_are_final(table):
    number = table.last_breath(4, 4)
    assert table.turn.final
    table.play(GM, last_breath.reveal, number)
    assert table.turn.final
    assert table.recap[-2:] == [
        "The fate is told: Mira lives, and pays dearly.",
        "- Rolled 4 against the GM's 4.",
    ]


def test_a_character_whose_fate_hangs_rolls_in_no_contest_old_or_new(table):
    waiting, other = table.contest(), table.contest(seat=BRAM)
    table.play(MIRA, contests.roll, waiting)
    number = table.last_breath(6, 1)
    assert "Last Breath" in table.refusal(MIRA, contests.call, "I get up")
    assert "Last Breath" in table.refusal(GM, contests.roll, waiting)
    assert "Last Breath" in table.refusal(GM, contests.roll_for_stalled, waiting)
    assert "Last Breath" in table.refusal(GM, contests.oppose_with, other, MIRA)
    table.play(GM, last_breath.reveal, number)
    table.play(GM, contests.roll, waiting, dice=(2, 1))
    assert waiting in table.game.contests.results


def test_the_dead_keep_their_sheet_leave_their_contests_and_make_way_for_another(table):
    table.contest()
    duel = table.play(BRAM, contests.call, "I take the map")
    table.play(GM, contests.oppose_with, duel, MIRA, "I keep it")
    table.last_breath(1, 2)
    table.play(GM, last_breath.reveal_for)
    assert table.game.waiting() == [duel]
    assert table.game.contests.open[duel].opposition.seat is None
    assert "no living character" in table.refusal(MIRA, last_breath.begin)
    table.play(MIRA, sheets.write, "Odile", "", "")
    _, (heir, _), (dead, epitaph) = table.game.portraits()
    assert (heir.character, dead.character) == ("Odile", "Mira")
    assert epitaph.startswith("Died on evening 1. Race: Marsh elf, so I see well in fog · Child")
    assert len(table.game.fallen[0].character.facts) == 8


def test_the_gm_names_the_player_when_several_fates_hang(table):
    assert "No rolled Last Breath" in table.refusal(GM, last_breath.reveal_for)
    mira, _ = table.last_breath(6, 1), table.last_breath(6, 1, BRAM)
    assert "Only the GM" in table.refusal(MIRA, last_breath.reveal_for, MIRA)
    assert "Several fates" in table.refusal(GM, last_breath.reveal_for)
    table.play(GM, last_breath.reveal_for, BRAM)
    assert table.game.hanging() == [mira]


@pytest.mark.parametrize("ending", [evenings.end_session, FictionFirst.close])
def test_ending_the_evening_or_the_table_reveals_every_fate(table, ending):
    table.last_breath(1, 6)
    table.last_breath(6, 1, BRAM)
    table.play(GM, ending)
    fates = ["Mira is dead.", "Player 2 lives, by a stroke of luck."]
    told = [line for line in table.recap if line.startswith("The fate is told")]
    assert told == [f"The fate is told: {fate}" for fate in fates]
    assert table.turn.final
    assert all(each.owed == [BRAM] for each in table.game.endings.values())
