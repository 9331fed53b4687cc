"""Sheets, turns and changes of file, in their corners."""

import pytest

from rules.core import Refusal, option_key
from rules.core.table import acts_as_gm
from rules.custom import attempts, results, running, sheets, turns
from tests.english import parts_of
from tests.rules.custom.table import Table, definition
from tests.rules.custom.test_families import family

HARM = """
    Game: Harm
    Sheet:
      Kin: pick Elf, Orc
      Look: text
      Harm: track 0 to 6
      Scars: track 0 to 2
    Rolls:
      Fight:
        Dice: d6 + {Scars}
        Extras:
          Armed: +1
        Aid: +1
        Outcomes:
          else: Ouch. {Harm +4}
      Fight dirty: d8
    Limits:
      Harm 3: Limping.
      Harm 6: Down. {Scars +1} {Harm -6}
      Scars 1: Marked. {Harm +6}
    Decks:
      Foes:
        - rat
        - bat
"""


def test_a_limit_is_said_when_passed_but_not_on_the_way_back():
    table = Table(HARM)
    table.open(1, "fight")
    assert table.roll(1, 1).limits == ["Harm 3: Limping."]
    assert table.play(1, sheets.step, 1, option_key("Harm"), 4, 3).said == []


def test_limits_that_set_each_other_off_are_each_said_once():
    table = Table(HARM)
    turn = table.play(0, sheets.set_numbers, 1, {"harm": "6"})
    assert [parts_of(line)[-1] for line in turn.said] == ["Limping.", "Down.", "Marked."]


def test_the_longest_name_wins_and_the_rest_is_the_players_words():
    table = Table(HARM)
    for typed, roll, what, changes in [
        ("FIGHT dirty, with sand", "Fight dirty", "with sand", []),
        ("fight the 3 orcs +1d", "Fight", "the 3 orcs", ["+1d"]),
        ("fighting", "", "fighting", []),
    ]:
        card = table.open(1, typed)
        attempt = table.game.rolls.open[card]
        assert (attempt.roll, attempt.what, attempt.changes) == (roll, what, changes)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("d6+heart", "d6 + 3"),
        ("d6 + Heart vs each 2d10", "d6 + 3 vs each 2d10"),
        ("d6+1 heart", "d6+1 heart"),
    ],
)
def test_a_stat_typed_without_braces_is_still_the_rollers_number(typed, dice):
    table = family("one-against-two")
    attempt = attempts.read_attempt(table.game, table.turn(1), 1, typed)
    assert attempts.plan(table.game, attempt).dice.replace(" ", "") == dice.replace(" ", "")


def test_a_corrected_file_keeps_what_still_fits():
    table = Table(HARM)
    table.play(1, sheets.write, {"name": "Ash", "kin": "Orc", "look": "Tall", "harm": "5"})
    card = table.open(1, "fight", extras=["Armed"])
    table.play(2, attempts.pledge, card, "aid", "")
    corrected = HARM.replace("Orc", "Ogre").replace("Armed", "Angry").replace("Aid", "Interfere")
    corrected = definition(corrected.replace("0 to 6", "0 to 4").replace("Harm 6:", "Harm 4:"))
    assert running.losses(table.game, corrected) == ["Kin", "Harm"]
    with pytest.raises(Refusal, match="Only the GM"):
        table.play(1, running.take_up, corrected)
    table.play(0, running.take_up, corrected)
    assert (table.game.texts(1), table.numbers(1)["Harm"]) == ({"look": "Tall"}, 4)
    assert table.roll(1, 3).summary == "1d6 + 0 = 3"


def test_a_saved_roll_uses_the_numbers_of_whoever_rolls_it():
    table = Table()
    table.play(0, running.save_roll, "Keep cool", "2d6+{Cool} 10+ ice, else sweat")
    table.play(0, sheets.add, 1, "Cool", "-1", "")
    table.play(1, results.open_roll, 1, "keep cool +2 on the ledge", faces=[4, 5])
    assert table.story[0] == "Someone rolls Keep cool, for “on the ledge”. ice"
    with pytest.raises(Refusal, match="no number called Cool"):
        table.play(2, results.open_roll, 2, "keep cool")
    with pytest.raises(Refusal, match="Only its author"):
        table.play(2, running.save_roll, "keep cool", "")


@pytest.fixture
def lift():
    """Three players, and it is seat 0's turn."""
    table = family("questions")
    for seat in 1, 2:
        table.play(seat, turns.join)
    table.play(0, turns.begin, table.card)
    table.play(0, turns.read_next, table.card, 1, faces=[1])
    table.play(0, turns.read_next, table.card, 2, faces=[1])
    return table


def test_a_game_begins_only_with_enough_players_and_takes_no_more_than_its_most(lift):
    table = family("questions")
    with pytest.raises(Refusal, match="needs 2 players"):
        table.play(0, turns.begin, table.card)
    with pytest.raises(Refusal, match="it is full"):
        lift.play(3, turns.join)
    lift.play(2, turns.leave)
    lift.play(3, turns.join)
    assert lift.game.round.present == [0, 1, 3]


def test_a_card_that_everyone_passes_is_put_aside(lift):
    lift.play(0, turns.pass_on, lift.card)
    lift.play(1, turns.pass_on, lift.card)
    assert (lift.game.round.holder, lift.game.round.texts) == (2, ["Where were you going?"])
    lift.play(2, turns.pass_on, lift.card, faces=[1])
    assert (lift.game.round.holder, lift.game.round.texts) == (0, ["Who will miss you?"])


def test_any_player_goes_on_without_one_who_has_gone_even_the_host(lift):
    with pytest.raises(Refusal, match="for the players"):
        lift.play(4, turns.skip, lift.card, 0)
    turn = lift.play(2, turns.skip, lift.card, 0)
    assert (lift.game.round.holder, acts_as_gm(lift.game, turn)) == (1, True)
    lift.play(1, turns.answer, lift.card, "", faces=[1])
    lift.play(2, turns.answer, lift.card, "", faces=[1])
    assert lift.game.round.holder == 1


def test_a_card_outlasts_everyone_and_goes_to_whoever_joins(lift):
    lift.play(0, lambda game, turn: game.forget(turn))
    lift.play(1, turns.leave)
    lift.play(2, turns.leave)
    assert lift.game.round.awaited == []
    lift.play(4, turns.join)
    assert (lift.game.round.awaited, lift.game.round.texts) == ([4], ["Where were you going?"])


def test_the_last_card_waits_for_nobody_who_has_gone_and_a_resumed_game_deals_again(lift):
    lift.play(1, turns.go_to_last, lift.card)
    with pytest.raises(Refusal, match="your own answer first"):
        lift.play(1, turns.finish, lift.card)
    lift.play(1, turns.answer, lift.card, "Yes.")
    assert lift.play(1, turns.finish, lift.card).ends
    lift.play(0, lambda game, turn: game.reopen(turn), faces=[1])
    assert (lift.game.round.awaited, lift.game.round.texts) == ([0], ["Who will miss you?"])
