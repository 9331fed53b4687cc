"""The families of games that a file must be able to say, each with an invented game."""

from fractions import Fraction
from pathlib import Path

import pytest

from rules.core import Refusal
from rules.custom import attempts, results, turns
from rules.dice import chances
from tests.english import parts_of
from tests.rules.custom.table import Table


def family(name, *faces):
    return Table((Path(__file__).parent / "families" / f"{name}.txt").read_text("utf-8"), *faces)


# The game, what is typed, the stat and extras tapped, the dice, the outcome, and what changes.
ROLLS = [
    ("two-dice", "stand tall", "", [], [4, 5], "They back down.", {}),
    ("two-dice", "stand tall", "", [], [4, 4], "Both of you fire.", {"Hurt": 1}),
    ("two-dice", "at noon", "", ["Sun behind you"], [4, 4], "They back down.", {}),
    ("two-dice", "Stand Tall -1 at noon", "", [], [4, 5], "Both of you fire.", {"Hurt": 1}),
    ("two-dice", "", "", [], [1, 4, 4, 2, 5], "You wake up in jail, for 5 days.", {"Hurt": 3}),
    ("pool", "act", "", [], [6, 6], "Flawless.", {}),
    ("pool", "act", "", ["Push"], [1, 6, 3], "Clean.", {}),
    ("pool", "act", "", ["Wounded"], [5], "Messy.", {}),
    ("pool", "act", "Brawl", [], [6, 3], "Caught.", {}),
    ("pool", "act", "Brawl", ["Wounded"], [6, 6], "Clean.", {}),
    ("pool", "act", "Brawl", ["Push"], [4], "Messy.", {}),
    ("one-number", "tea", "", [], [4], "Spilt.", {}),
    ("one-number", "tea", "", ["Expert", "Ready"], [1, 3, 2], "Sublime.", {}),
    ("one-number", "thunder", "", ["Expert"], [2, 3], "A rumble.", {}),
    ("one-against-two", "dare", "", [], [4, 4, 5], "You pay.", {}),
    ("one-against-two", "dare", "Heart", [], [4, 6, 5], "You prevail.", {}),
    ("one-against-two", "dare", "", ["Sworn"], [4, 6, 10], "You fall.", {}),
    ("roll-under", "heave", "", [], [12], "It shifts.", {}),
    ("roll-under", "heave", "", ["Lever"], [20, 12], "It shifts.", {}),
    ("roll-under", "heave", "", ["Dark"], [13, 1], "It holds.", {}),
    ("roll-under", "heave", "", ["Lever", "Dark"], [13], "It holds.", {}),
    ("roll-under", "hang on", "", [], [3], "Success", {}),
    ("two-tracks", "flutter", "", [], [5], "You slip by.", {"Moth": 6, "Flame": 1}),
    ("two-tracks", "flutter", "", [], [6], "Failure", {}),
]


@pytest.mark.parametrize(("game", "typed", "stat", "extras", "faces", "words", "changes"), ROLLS)
def test_a_roll_has_its_outcome(game, typed, stat, extras, faces, words, changes):
    table = family(game)
    before = table.numbers(1)
    table.open(1, typed, stat=stat, extras=extras)
    result = table.roll(1, *faces)
    assert (result.words, table.numbers(1)) == (words, before | changes)
    [replayed] = results.replayed(result)
    assert replayed.summary == result.summary


@pytest.mark.parametrize(
    ("game", "typed", "extras", "out_of", "ways"),
    [
        ("two-dice", "", [], 36, [10, 16, 10]),
        ("pool", "", [], 36, [1, 10, 16, 9]),
        ("one-number", "tea", ["Expert"], 4, [1, 2, 1, 0]),
        ("one-against-two", "", [], 600, [91, 238, 271]),
        ("roll-under", "heave", ["Lever"], 400, [336, 64]),
    ],
)
def test_the_odds_are_exact(game, typed, extras, out_of, ways):
    table = family(game)
    card = table.open(1, typed, extras=extras)
    [roll] = attempts.plan(table.game, table.game.rolls.open[card]).parsed
    assert chances(roll) == [Fraction(n, out_of) for n in ways]


def test_aid_and_interference_count_and_are_told():
    table = family("two-dice")
    card = table.open(1, "stand tall: at noon")
    table.play(2, attempts.pledge, card, "aid", "I whistle")
    table.play(3, attempts.pledge, card, "interfere", "")
    with pytest.raises(Refusal, match="was first"):
        table.play(4, attempts.pledge, card, "aid", "")
    table.roll(1, 4, 5)
    assert table.story == [
        "Someone rolls Stand tall, for “at noon”. Both of you fire.",
        "Someone aids: “I whistle”",
        "Someone interferes.",
        "2d6 + 1 - 1 = 9 · Grit 1 · Hurt 0 → 1",
    ]


def test_limits_are_said_when_reached_and_not_again_at_the_end_of_a_track():
    table = family("two-tracks")
    table.open(1, "")
    assert table.roll(1, 1).limits == [
        "Moth 6: You fly off into the night.",
        "Flame 1: You are cold.",
    ]
    table.open(1, "")
    assert table.roll(1, 6).limits == []
    assert table.numbers(1) == {"Moth": 6, "Flame": 1}


def test_questions_go_round_the_table_until_everyone_has_answered_the_last():
    table, story = family("questions"), []

    def play(seat, rule, *args, faces=()):
        turn = table.play(seat, rule, table.card, *args, faces=faces)
        story.extend(table.story)
        return turn

    table.play(1, turns.join)
    play(1, turns.begin)
    play(0, turns.read_next, 1, faces=[2])
    play(1, turns.read_next, 2, faces=[3])
    play(0, turns.answer, "Bees.", faces=[1])
    play(1, turns.another, 2, faces=[1])
    play(1, turns.pass_on)
    play(0, turns.answer, "", faces=[1])
    play(1, turns.answer, "You.")
    assert not play(1, turns.answer, "No.").ends
    assert play(0, turns.answer, "Yes.").ends
    assert story == [
        *("The lift has stopped.", "Nobody is coming for 3 hours."),
        *("What is in the bag?", "SomeoneBees.", "Who will miss you?", "Someone answers."),
        *("Which of them do you know?", "SomeoneYou."),
        *("The doors open. Do you get out?", "SomeoneNo.", "SomeoneYes."),
    ]


def test_a_journal_is_for_one_and_its_deck_repeats_nothing():
    table = family("journal", 6, 2)
    assert [parts_of(line) for line in table.game.opening()] == [
        ["You have the cottage for the winter."]
    ]
    with pytest.raises(Refusal, match="for 1 player"):
        table.open(1, "")
    found = []
    for faces in (4, 1), (4, 1), (1,):
        table.open(0, "")
        result = table.roll(0, *faces)
        found += [result.words, *result.limits]
    assert found == [
        "You find a bottle.",
        "You find an oar.",
        "Days 2: Time to go home.",
        "Only weed, on day 2.",
    ]
