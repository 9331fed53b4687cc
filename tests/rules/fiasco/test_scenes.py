import pytest

from rules.core import Refusal
from rules.fiasco import characters, outcome, reactions, scenes
from rules.fiasco.board import Note, Notes
from rules.fiasco.dice import Hand
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Aftermath, TiltRoll
from tests.rules.fiasco.builders import Table

MESSAGE = 900


def react(table, seat, colour, message=MESSAGE):
    table.press(seat, reactions.add, message, colour)


def unreact(table, seat, colour):
    table.press(seat, reactions.remove, MESSAGE, colour)


def votes(table):
    return table.phase.votes


def reconnect(table, showing, message=MESSAGE):
    shown = {seat: set(showing.get(seat, "").split()) for seat in range(6)}
    table.press(0, reactions.catch_up, message, shown)


def jammed():
    table = Table().established()
    react(table, 1, "white")
    react(table, 2, "black")
    return table


def test_resolving_the_spotlight_player_alone_takes_the_die_and_only_once():
    table = Table().act_one()
    with pytest.raises(Refusal, match="Establish or Resolve"):
        react(table, 0, "black")
    table.press(0, scenes.frame, "resolve")
    react(table, 1, "white")
    with pytest.raises(Refusal, match="That move is for"):
        table.press(1, outcome.claim, "white")
    react(table, 0, "black")
    with pytest.raises(Refusal, match="it goes badly"):
        react(table, 0, "white")
    assert table.game.pile == Hand(white=6, black=5)


@pytest.mark.parametrize(("players", "majority"), [(3, 2), (4, 2), (5, 3)])
def test_establishing_a_majority_of_the_others_takes_the_die(players, majority):
    table = Table(players).established()
    for seat in range(1, majority + 1):
        assert table.phase.outcome is None
        react(table, seat, "white")
    assert table.phase.outcome == "white"


def test_the_latest_vote_counts_and_only_removing_that_one_withdraws_it():
    table = Table().established()
    react(table, 1, "white")
    react(table, 1, "black")
    unreact(table, 1, "white")
    assert votes(table) == {1: "black"}
    unreact(table, 1, "black")
    assert votes(table) == {}


def test_an_echo_of_an_earlier_reaction_does_not_change_a_vote_back():
    table = Table().established()
    react(table, 1, "white")
    react(table, 1, "black")
    with pytest.raises(Refusal, match="heard already"):
        react(table, 1, "white")


def test_a_withdrawn_vote_is_not_revived_by_the_other_colour_still_showing():
    table = Table().established()
    react(table, 1, "white")
    react(table, 1, "black")
    unreact(table, 1, "black")
    reconnect(table, {1: "white"})
    assert votes(table) == {}


def test_an_early_reaction_on_a_card_since_reposted_does_not_stop_the_jam_being_broken():
    table = Table().established()
    for seat, colour in [(0, "white"), (1, "white"), (2, "black")]:
        react(table, seat, colour)
    react(table, 0, "white", message=MESSAGE + 1)
    assert table.phase.outcome == "white"


def test_a_player_who_reacted_unheard_is_no_longer_away():
    table = Table(5).established()
    table.move(1, characters.mark_away, 2)
    reconnect(table, {2: "black"})
    assert votes(table) == {2: "black"}


def test_an_onlooker_has_no_vote():
    with pytest.raises(Refusal, match="no seat"):
        react(Table().established(), 5, "white")


def test_a_voter_can_call_it_once_half_have_voted_and_a_colour_leads():
    table = Table(5).established()
    react(table, 1, "black")
    with pytest.raises(Refusal, match="half have voted"):
        table.press(1, outcome.call_it)
    react(table, 2, "white")
    with pytest.raises(Refusal, match="one colour leads"):
        table.press(1, outcome.call_it)
    react(table, 2, "black")
    with pytest.raises(Refusal, match="your scene"):
        table.press(0, outcome.call_it)
    table.press(4, outcome.call_it)
    assert table.phase.outcome == "black"


def test_the_spotlight_player_breaks_a_log_jam():
    table = jammed()
    react(table, 0, "black")
    assert table.phase.outcome == "black"


def test_a_reaction_from_before_the_jam_breaks_nothing_until_it_is_made_again():
    table = Table().established()
    with pytest.raises(Refusal, match="other players choose"):
        table.press(0, outcome.claim, "white")
    react(table, 0, "white")
    react(table, 1, "white")
    react(table, 2, "black")
    reconnect(table, {0: "white", 1: "white", 2: "black"})
    with pytest.raises(Refusal, match="heard already"):
        react(table, 0, "white")
    assert table.phase.outcome is None
    unreact(table, 0, "white")
    react(table, 0, "white")
    assert table.phase.outcome == "white"


def test_a_player_who_goes_away_loses_their_vote_and_the_rest_may_be_a_majority():
    table = jammed()
    table.move(1, characters.mark_away, 2)
    assert table.phase.outcome == "white"


def test_a_player_who_acts_is_back_among_the_voters():
    table = Table().established()
    table.move(1, characters.mark_away, 2)
    react(table, 2, "white")
    assert (table.game.voters, table.phase.outcome) == ([1, 2], None)


def test_with_every_voter_away_the_spotlight_player_chooses():
    table = Table().established()
    table.move(0, characters.mark_away, 1)
    table.move(0, characters.mark_away, 2)
    react(table, 0, "black")
    assert table.phase.outcome == "black"


def test_anyone_can_break_the_jam_and_give_the_die_for_a_spotlight_who_is_away():
    table = jammed()
    table.move(1, characters.mark_away, 0)
    table.press(2, outcome.decide, "white")
    assert table.phase.stand_in == 2
    assert table.press(1, scenes.give, 2)[-1].endswith("white die to P2. (P1 stood in.)")


@pytest.mark.parametrize(
    ("showing", "counted", "taken"),
    [
        ({}, {}, None),
        ({1: "black"}, {1: "black"}, None),
        ({1: "white black", 2: "white black"}, {1: "white"}, None),
        ({1: "white", 2: "white"}, {1: "white", 2: "white"}, "white"),
        ({1: "white", 2: "black", 0: "black"}, {1: "white", 2: "black"}, None),
        ({1: "white", 5: "white"}, {1: "white"}, None),
    ],
)
def test_reactions_made_offline_are_counted_without_an_order(showing, counted, taken):
    table = Table().established()
    react(table, 1, "white")
    reconnect(table, showing)
    assert (votes(table), table.phase.outcome) == (counted, taken)


def test_a_reposted_card_or_a_vote_by_command_loses_nothing():
    table = Table(5).established()
    react(table, 1, "white", message=MESSAGE - 1)
    react(table, 2, "white")
    table.press(2, outcome.claim, "black")
    reconnect(table, {2: "white"})
    assert votes(table) == {1: "white", 2: "black"}


def test_a_jam_that_stood_before_going_offline_can_be_broken_offline():
    table = jammed()
    reconnect(table, {0: "black", 1: "white", 2: "black"})
    assert table.phase.outcome == "black"


@pytest.mark.parametrize(("own", "taken"), [("black", "black"), ("white black", None), ("", None)])
def test_a_resolver_showing_one_colour_takes_it_on_reconnecting(own, taken):
    table = Table().act_one()
    table.press(0, scenes.frame, "resolve")
    reconnect(table, {0: own, 1: "white"})
    assert table.phase.outcome == taken


def test_in_act_one_the_die_must_go_to_another_player():
    table = Table().act_one()
    table.press(0, scenes.frame, "resolve")
    with pytest.raises(Refusal, match="no outcome yet"):
        table.press(0, scenes.give, 1)
    react(table, 0, "white")
    for move in [(scenes.give, 0), (scenes.give, 5), (scenes.keep,)]:
        with pytest.raises(Refusal):
            table.press(0, *move)
    table.press(0, scenes.give, 2)
    assert (table.game.character(2).hand, table.game.spotlight) == (Hand(white=1), 1)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_act_one_ends_with_half_the_pile(players):
    table = Table(players).tilt_roll()
    assert isinstance(table.phase, TiltRoll)
    assert len(table.game.pile) == 2 * players


def test_when_a_colour_runs_out_the_outcome_is_forced_until_the_wild_last_die():
    table = Table().act_two("w1 w2 w0 w1 w2 w0")
    for seat in [0, 1, 2, 0, 1]:
        table.press(seat, scenes.frame, "establish")
        assert table.phase.outcome == "black"
        with pytest.raises(Refusal, match="you keep the die"):
            table.press(seat, scenes.give, (seat + 1) % 3)
        table.press(seat, scenes.keep)
    assert table.scene("white")[-1] == "It goes well for P2, who keeps the last die, a black one."
    assert table.game.character(2).hand == Hand(white=2, black=2)
    assert isinstance(table.phase, Aftermath)


def test_a_scene_reads_in_order_with_a_death():
    table = Table().act_one()
    table.story.clear()
    table.move(0, characters.rename, 0, "Dot")
    table.scene("black", to=1)
    table.move(1, characters.set_dead, 1, True)
    table.press(1, scenes.frame, "establish")
    assert table.story == [
        "P0 is now known as Dot.",
        "Scene 1. Trouble finds Dot.",
        "It goes badly for Dot, who hands the black die to P1.",
        "P1 is dead.",
        "Scene 2. The late P1 sets the scene.",
    ]
    assert table.game.character(1).hand == Hand(black=1)


def test_ending_early_keeps_the_outcome_of_the_scene_in_play():
    table = jammed()
    react(table, 0, "white")
    table.move(0, Fiasco.close)
    assert table.story[-1] == "It goes well for P0."


def test_an_erased_player_leaves_no_name_or_words_and_the_vote_goes_on():
    table = jammed()
    table.move(2, characters.rename, 2, "Dot Pruitt")
    table.game.notes = Notes(
        card=table.game.card, lines=[Note(seat=2, text="Pruitt digs.", person=2)]
    )
    table.move(2, Fiasco.forget)
    assert "Pruitt" not in table.game.model_dump_json()
    assert table.phase.outcome == "white"
