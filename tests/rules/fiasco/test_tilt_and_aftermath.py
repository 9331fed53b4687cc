from collections import Counter
from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.fiasco import aftermath, characters, tilt
from rules.fiasco.dice import Hand, RolledHand, score_name
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Break
from tests.dice import every_roll
from tests.rules.fiasco.builders import FATES, Table, element_table, playset

PILE = (1, 2, 3, 4, 5, 6)
ONE_OF_EACH = "w1 w2 w0 b1 b2 b0"


def rolled(*throws, then=(), pile=PILE, gifts=ONE_OF_EACH, players=3, chosen=None):
    table = Table(players, chosen).tilt_roll(gifts)
    rollers = [character.seat for character in table.game.circle if character.hand]
    for seat, faces in zip(rollers, throws, strict=True):
        after = (*then, *pile) if seat == rollers[-1] else ()
        table.press(seat, tilt.roll, seat, faces=(*faces, *after))
    return table


def choosers(table):
    return table.phase.white, table.phase.black


@pytest.mark.parametrize(
    ("white", "black", "name"),
    [([4], [6], "2 black"), ([6, 6, 6], [1], "17 white"), ([], [], "zero"), ([1, 2], [3], "zero")],
)
def test_a_score_is_the_larger_colour_less_the_smaller(white, black, name):
    assert score_name(RolledHand(white=white, black=black).score) == name


@pytest.mark.parametrize(("white", "black"), [(0, 0), (1, 0), (2, 2), (1, 4)])
def test_the_odds_match_counting_every_roll(white, black):
    ways = Counter(sum(f[:white]) - sum(f[white:]) for f in every_roll(white + black))
    counted = {score: Fraction(count, ways.total()) for score, count in ways.items()}
    assert Hand(white=white, black=black).odds() == counted


def test_the_prospects_of_two_dice_of_a_colour():
    assert aftermath.prospects(Hand(black=2)) == {
        "dreadful": Fraction(3, 36),
        "rough": Fraction(18, 36),
        "good": Fraction(15, 36),
    }


def test_the_highest_white_and_the_highest_black_choose():
    assert choosers(rolled((2, 6), (3, 2), (6, 1))) == (2, 0)


def test_if_nobody_scores_in_a_colour_the_nearest_chooses():
    assert choosers(rolled((6, 1), (3, 2), (5, 2))) == (0, 1)
    assert choosers(rolled((1, 6), (1, 2), (4, 4))) == (2, 0)


def test_tied_players_reroll_until_one_is_furthest_toward_the_colour():
    table = rolled((6, 1), (6, 1), (1, 2), then=(3, 3, 4, 4, 1, 6, 1, 3))
    assert choosers(table) == (1, 2)
    assert "P1, tied for white, rerolls 2 black (white 1 and black 3)." in table.story


def test_when_everyone_ties_there_are_still_two_choosers():
    table = rolled((2, 2), (3, 3), (4, 4), then=(1, 1, 6, 1, 2, 1, 1, 1, 1, 5))
    assert choosers(table) == (1, 2)


def test_players_with_no_dice_are_chosen_among_by_lot():
    gifts = "w1 w0 w0 w0 w1 w0 w1 w1"
    table = rolled((6,) * 4, (1,) * 4, then=(2,), pile=(1,) * 8, gifts=gifts, players=4)
    assert choosers(table) == (0, 3)


def test_a_player_rolls_once_and_only_their_own_dice_unless_the_owner_is_away():
    table = Table().tilt_roll(ONE_OF_EACH)
    table.press(0, tilt.roll, 0, faces=(4, 6))
    with pytest.raises(Refusal, match="scored 2 black"):
        table.press(0, tilt.roll, 0)
    with pytest.raises(Refusal, match="That move is for"):
        table.press(0, tilt.roll, 1)
    table.move(0, characters.mark_away, 1)
    assert table.press(0, tilt.roll, 1, faces=(5, 5)) == [
        "P1 scores zero (white 5 and black 5). (P0 stood in.)"
    ]


def test_each_chooser_picks_a_category_then_an_element_in_the_others():
    table = rolled((6, 1), (3, 3), (1, 6), chosen=playset(tilt_table=element_table("Own")))
    for seat, face in [(0, 1), (2, 2), (0, 3)]:
        table.press(seat, tilt.spend, face)
    with pytest.raises(Refusal, match="dice don't allow"):
        table.press(2, tilt.spend, 3)
    table.press(2, tilt.spend, 4)
    assert table.story[-2:] == ["Own 2: Own 2.3", "Own 1: Own 1.4"]
    assert isinstance(table.phase, Break)
    assert table.game.pile == Hand(white=3, black=3)


@pytest.mark.parametrize(("last", "left"), [(5, [5]), (2, [2])])
def test_the_same_element_twice_only_when_the_dice_leave_nothing_else(last, left):
    table = rolled((6, 1), (3, 3), (1, 6), pile=(1, 1, 2, 2, 2, last))
    for seat, face in [(0, 1), (2, 1), (0, 2)]:
        table.press(seat, tilt.spend, face)
    assert [pick.face for pick in tilt.options(table.game, table.phase)] == left


def test_every_score_falls_in_its_band():
    bands = [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 7] + [8] * 48
    assert [FATES.of(score) for score in range(1, 61)] == [FATES.white[b] for b in bands]
    assert [FATES.of(-score) for score in range(1, 61)] == [FATES.black[b] for b in bands]
    assert FATES.of(0) == FATES.zero


def test_a_dead_characters_fate_falls_on_their_memory():
    table = Table().aftermath()
    table.move(1, characters.set_dead, 1, True)
    assert table.game.character(1).hand == Hand(white=2, black=2)
    title, text, score = table.press(1, aftermath.roll, 1, FATES, faces=(1, 1, 6, 3))
    six = FATES.black[5]
    assert (title, text) == (f"P1: {six.title}", six.dead)
    assert score == "Scored 7 black (white 1+1 and black 6+3)."


def test_the_montage_takes_a_line_a_die_and_the_host_finishes():
    table = Table().montage()
    with pytest.raises(Refusal, match="4 dice and wrote 5"):
        table.press(1, aftermath.tell_montage, "a\nb\nc\nd\ne")
    table.press(1, aftermath.tell_montage, "A first draft.")
    table.press(1, aftermath.tell_montage, " Running. \r\n\r\nCaught.")
    with pytest.raises(Refusal, match="That move is for"):
        table.press(1, aftermath.finish, FATES)
    table.press(0, aftermath.finish, FATES)
    assert table.story[-4:] == ["The montage", "The last we see of P1:", "Running.", "Caught."]
    assert table.seats.last.ends
    assert table.game.waiting() == []


def test_ending_early_keeps_the_montage_but_not_an_erased_players_lines():
    table = Table().montage()
    table.press(1, aftermath.tell_montage, "Running.")
    table.press(2, aftermath.tell_montage, "Hiding.")
    table.move(2, Fiasco.forget)
    table.move(0, Fiasco.close)
    assert table.story[-2:] == ["The last we see of P1:", "Running."]
