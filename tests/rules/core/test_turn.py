import pytest

from rules.core import Refusal
from tests.dice import Seats
from tests.english import parts_of


def test_a_pick_is_a_roll_so_that_nobody_can_undo_it_for_another():
    turn = Seats().turn(1, 3)
    assert not turn.rolled
    assert (turn.pick("abc"), turn.rolled) == ("c", True)


def test_only_the_seats_required_may_move():
    turn = Seats().turn(1)
    turn.require(1, turn.gm, refusal="Not you.")
    with pytest.raises(Refusal, match="Not you"):
        turn.require(2, turn.gm, refusal="Not you.")


def test_saying_is_for_the_chat_recording_for_the_recap_and_telling_for_both():
    turn = Seats().turn(1)
    turn.say("said")
    turn.record("recorded")
    turn.tell("told")
    assert [parts_of(line) for line in turn.said] == [["said"], ["told"]]
    assert [parts_of(line) for line in turn.story] == [["recorded"], ["told"]]
