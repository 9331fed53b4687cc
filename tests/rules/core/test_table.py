"""The table's own rules, in a game that is nothing but a cast. Seat 0 is the GM's."""

import pytest

from rules.core import Game, Name, Player, Refusal, Seat, table
from tests.dice import Seats
from tests.english import parts_of

NEWCOMER = Player(id=99, name="Newcomer")


class Play(Game):
    key = "play"

    characters: dict[Seat, str] = {}

    def cast(self):
        return self.characters

    def waiting(self):
        return []

    def forget(self, turn):
        self.characters.pop(turn.seat, None)


class HostedPlay(Play):
    gm_title = "host"
    gm_plays = True


@pytest.fixture
def seats():
    return Seats(4)


@pytest.fixture
def game():
    return Play(characters={1: "Wren", 2: "Moss"})


def said(turn):
    [line] = turn.said
    return "".join(turn.roster.name(p) if isinstance(p, Name) else p for p in parts_of(line))


def gm_of(roster):
    return roster.name(Name(seat=roster.gm))


def test_the_gm_and_moderators_are_in_charge_and_anyone_is_while_there_is_no_gm(game, seats):
    table.require_manager(game, seats.turn(0), "Not yours.")
    with pytest.raises(Refusal, match="Not yours"):
        table.require_manager(game, turn := seats.turn(1), "Not yours.")
    turn.moderator = True
    table.require_manager(game, turn, "Not yours.")
    seats.roster.players[0] = None
    table.require_manager(game, seats.turn(1), "Not yours.")


def test_a_newcomer_can_be_made_the_gm_once(game, seats):
    table.make_gm(game, seats.turn(0), NEWCOMER)
    assert (seats.roster.gm, said(seats.last)) == (4, "Newcomer is now the GM.")
    with pytest.raises(Refusal, match="already the GM"):
        table.make_gm(game, seats.turn(4), NEWCOMER)


def test_a_seat_is_found_by_the_one_character_with_that_name(game, seats):
    assert table.seat_called(game, seats.turn(0), " WREN ") == 1
    with pytest.raises(Refusal, match="No character here"):
        table.seat_called(game, seats.turn(0), "Finch")
    game.characters[2] = "wren"
    with pytest.raises(Refusal, match="More than one"):
        table.seat_called(game, seats.turn(0), "Wren")


def test_empty_seats_are_filled_characters_first_then_the_gms(game, seats):
    with pytest.raises(Refusal, match="No seat here is empty"):
        table.empty_seat(game, seats.turn(1))
    for seat in (3, 0, 2):
        seats.roster.players[seat] = None
        assert table.empty_seat(game, seats.turn(1)) == seat


def test_whoever_hands_over_their_character_moves_aside(game, seats):
    aside = table.hand_over(game, turn := seats.turn(1), 1, NEWCOMER)
    assert (aside, turn.seat, seats.roster.find(2), seats.roster.find(99)) == (4, 4, 4, 1)
    assert said(turn) == "Newcomer takes over Wren from Player 1."


def test_a_gm_who_takes_over_a_character_is_still_the_gm(game, seats):
    table.hand_over(game, turn := seats.turn(0), 1, seats.roster.players[0])
    assert (seats.roster.gm, turn.seat, seats.roster.person(1)) == (1, 1, 0)
    assert said(turn) == "Player 0 takes over Wren from Player 1."


@pytest.mark.parametrize(
    ("kind", "gm", "ending"),
    [
        (Play, "Player 0", "Player 0."),
        (HostedPlay, "Newcomer", "Player 0. Newcomer is now the host."),
    ],
)
def test_the_role_goes_with_the_character_only_where_the_gm_plays(seats, kind, gm, ending):
    table.hand_over(kind(characters={0: "Wren"}), seats.turn(0), 0, NEWCOMER)
    assert gm_of(seats.roster) == gm
    assert said(seats.last) == f"Newcomer takes over Wren from {ending}"


def test_anyone_can_fill_an_erased_gms_seat(game, seats):
    seats.roster.players[0] = None
    table.hand_over(game, seats.turn(3), 0, NEWCOMER)
    assert said(seats.last) == "Newcomer takes over from A departed player. Newcomer is now the GM."


def test_an_empty_seat_that_the_game_does_not_need_stays_empty(game, seats):
    seats.roster.players[3] = None
    assert table.hand_over(game, seats.turn(0), 3, NEWCOMER) == 3
    assert seats.roster.players[3:] == [None, NEWCOMER]


@pytest.mark.parametrize(
    ("mover", "seat", "to", "why"),
    [
        (3, 1, 3, "Only the GM or a moderator"),
        (0, 3, 0, "no character here to hand over"),
        (0, 1, 2, "already playing"),
        (0, 1, 1, "already playing"),
    ],
)
def test_a_hand_over_is_refused_with_its_reason(game, seats, mover, seat, to, why):
    with pytest.raises(Refusal, match=why):
        table.hand_over(game, seats.turn(mover), seat, seats.roster.players[to])


@pytest.mark.parametrize(("kind", "erased"), [(Play, False), (Play, True), (HostedPlay, False)])
def test_reseating_takes_back_the_role_that_came_with_a_seat(seats, kind, erased):
    game, roster = kind(characters={0: "Wren"}), seats.roster
    if erased:
        roster.players[0] = None
    earlier = roster.model_copy(deep=True)
    table.hand_over(game, seats.turn(0), 0, roster.players[3])
    table.reseat(game, roster, earlier)
    assert (roster.players[:4], roster.gm) == (earlier.players, 0)


@pytest.mark.parametrize("kind", [Play, HostedPlay])
@pytest.mark.parametrize("heir", [2, 3])
def test_reseating_keeps_a_gm_who_was_made_since(seats, kind, heir):
    game, roster = kind(characters={1: "Wren"}), seats.roster
    earlier = roster.model_copy(deep=True)
    table.hand_over(game, seats.turn(0), 1, roster.players[3])
    table.make_gm(game, seats.turn(0), earlier.players[heir])
    table.reseat(game, roster, earlier)
    assert roster.gm == heir


def test_ending_is_for_those_in_charge(game, seats):
    with pytest.raises(Refusal, match="end this game"):
        table.end(game, seats.turn(1))
    table.end(game, seats.turn(0))
    assert seats.last.ends


@pytest.mark.parametrize(
    ("undoer", "rolled", "final", "why"),
    [(0, False, True, "final"), (2, False, False, "wasn't yours"), (1, True, False, "rolled dice")],
)
def test_undo_is_refused_with_its_reason(game, seats, undoer, rolled, final, why):
    with pytest.raises(Refusal, match=why):
        table.check_undo(game, seats.turn(undoer), 1, rolled=rolled, final=final)


def test_erasing_empties_every_seat_that_held_the_player(game, seats):
    table.hand_over(game, seats.turn(0), 1, seats.roster.players[3])
    assert table.erase(game, seats.turn(0), 4) == [3]
    assert (seats.roster.players[1], seats.roster.players[3]) == (None, None)
    assert game.cast() == {2: "Moss"}
