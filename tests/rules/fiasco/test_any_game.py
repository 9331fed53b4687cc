"""Random games, with wrong moves, absences and erasures among the right ones."""

import contextlib
import copy
import json
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pydantic import ValidationError

from rules.core import Refusal
from rules.fiasco import (
    aftermath,
    characters,
    lobby,
    outcome,
    phases,
    reactions,
    scenes,
    scoring,
    setup,
    tilt,
)
from rules.fiasco.dice import COLOURS
from rules.fiasco.game import Fiasco
from tests.rules.fiasco.builders import FATES, Table

SEATS = st.integers(0, 5)
COLOUR = st.sampled_from(COLOURS)
MESSAGE = st.sampled_from([7, 8])
NUMBER = st.integers(-1, 10)
TEXT = st.sampled_from(["", "Dot", "one\ntwo", "x" * 301])


def moves(*rules_and_arguments):
    return st.one_of(st.tuples(st.just(first), *rest) for first, *rest in rules_and_arguments)


PRESSES = moves(
    [lobby.join], [lobby.begin], [lobby.choose_first, SEATS],
    [setup.choose_slot, NUMBER], [setup.spend, NUMBER, NUMBER, NUMBER],
    [setup.quick_setup], [setup.deal], [setup.swap, NUMBER], [setup.skip], [setup.start_act_one],
    [scenes.frame, st.sampled_from(["establish", "resolve"])],
    [scenes.give, SEATS], [scenes.keep],
    [outcome.claim, COLOUR], [outcome.decide, COLOUR], [outcome.call_it],
    [reactions.add, MESSAGE, COLOUR], [reactions.remove, MESSAGE, COLOUR],
    [reactions.clear, MESSAGE, st.sets(COLOUR)],
    [reactions.catch_up, MESSAGE, st.dictionaries(SEATS, st.sets(COLOUR))],
    [tilt.roll, SEATS], [tilt.spend, NUMBER], [tilt.start_act_two],
    [aftermath.roll, SEATS, st.just(FATES)], [aftermath.tell_montage, TEXT],
    [aftermath.finish, st.just(FATES)],
)  # fmt: skip
COMMANDS = moves(
    [characters.mark_away, SEATS],
    [characters.rename, SEATS, TEXT],
    [characters.introduce, TEXT, TEXT, TEXT],
    [characters.set_dead, SEATS, st.booleans()],
    [Fiasco.forget],
)


def scene_move(game, scene, choose):
    others = [seat for seat in game.seats if seat != game.spotlight]
    if scene.stance is None:
        return game.spotlight, scenes.frame, choose(["establish", "resolve"])
    if scene.outcome:
        ending = (scenes.give, choose(others)) if game.act == 1 else (scenes.keep,)
        return game.spotlight, *ending
    if outcome.spotlight_decides(game, scene):
        return game.spotlight, outcome.claim, choose(COLOURS)
    if silent := [seat for seat in game.voters if seat not in scene.votes]:
        return choose(silent), outcome.claim, choose(COLOURS)
    return game.voters[0], outcome.call_it


def legal_move(game, choose):
    """Return a seat, a rule and its arguments, which the rules must accept."""
    match phase := game.phase:
        case phases.Lobby():
            return (
                (0, lobby.begin)
                if len(game.seats) >= 3
                else (min({0, 1, 2} - {*game.seats}), lobby.join)
            )
        case phases.Setup():
            slot = choose(setup.open_slots(game))
            pick = choose(setup.options(game, phase, slot))
            return setup.picker(game), setup.spend, slot, pick.table, pick.face
        case phases.Naming() | phases.Break():
            return choose(game.seats), setup.start_act_one if game.act == 1 else tilt.start_act_two
        case phases.Scene():
            return scene_move(game, phase, choose)
        case phases.Tilt():
            return tilt.picker(game, phase), tilt.spend, choose(tilt.options(game, phase)).face
        case phases.Montage():
            return 0, aftermath.finish, FATES
    seat = choose(scoring.yet_to_roll(game, phase))
    return (
        (seat, tilt.roll, seat)
        if phase.kind == "tilt roll"
        else (seat, aftermath.roll, seat, FATES)
    )


class AnyGame(RuleBasedStateMachine):
    players = 3

    @initialize(seed=st.integers(0, 10_000))
    def gather(self, seed):
        self.table = Table(self.players, seed=seed)
        self.choose = random.Random(seed).choice
        self.cards = [self.table.game.card]

    def play_on(self):
        before = self.table.game
        self.table.press(*legal_move(before, self.choose))
        self.cards += self.table.game.waiting()
        if before.phase.kind == "setup" and self.table.phase.kind == "naming":
            assert all(pick.element for pick in self.table.game.web)
            assert {pick.table for pick in self.table.game.web} == {0, 1, 2, 3}
        self.the_dice_add_up()

    @rule(count=st.integers(1, 12))
    def play(self, count):
        for _ in range(count):
            if self.table.game.waiting():
                self.play_on()

    @rule(seat=SEATS, move=PRESSES)
    def press_anything(self, seat, move):
        with contextlib.suppress(Refusal):
            self.table.press(seat, *move)

    @rule(seat=SEATS, move=COMMANDS)
    def type_anything(self, seat, move):
        with contextlib.suppress(Refusal):
            self.table.move(seat, *move)

    @rule(seat=SEATS, move=PRESSES)
    def press_an_old_card(self, seat, move):
        old = self.choose(self.cards)
        if old != self.table.game.card:
            with pytest.raises(Refusal, match="moved on"):
                self.table.move(seat, move[0], old, *move[1:])

    @invariant()
    def the_dice_add_up(self):
        """The hands must be what the recap says was handed out, and the pile the rest."""
        game, phase = self.table.game, self.table.phase
        endings = [line for line in self.table.story if line.startswith("It goes")]
        dealt = Counter("white" if "white" in line else "black" for line in endings)
        in_play = isinstance(phase, phases.Scene) and phase.outcome is not None
        for colour in COLOURS:
            assert sum(c.hand.count(colour) for c in game.circle) == dealt[colour]
            assert 0 <= game.pile.count(colour) <= 2 * len(game.circle) - dealt[colour]
        assert len(game.pile) + in_play + dealt.total() == 4 * len(game.circle)
        if isinstance(phase, phases.TiltRoll | phases.Tilt | phases.Break):
            assert len(game.pile) == 2 * len(game.circle)
        if isinstance(phase, phases.Tilt):
            assert phase.white != phase.black

    def teardown(self):
        if not hasattr(self, "table"):
            return
        for _ in range(200):
            if self.table.game.waiting():
                self.play_on()
        assert isinstance(self.table.phase, phases.TheEnd)
        assert len(self.table.game.pile) == 0


def games_of(players):
    case = type(f"GameOf{players}", (AnyGame,), {"players": players}).TestCase
    case.settings = settings(
        derandomize=True,
        max_examples=15,
        stateful_step_count=80,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    return case


TestThreePlayers = games_of(3)
TestFourPlayers = games_of(4)
TestFivePlayers = games_of(5)


def places(tree, path=()):
    """Yield the path to every value in saved state, but for the playset's own text."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        if key not in ("playset", "tilt_table"):
            yield (*path, key)
            if isinstance(tree[key], dict | list):
                yield from places(tree[key], (*path, key))


def edited_saves(count):
    """Yield tables whose save was changed in one place and loads all the same."""
    chance = random.Random(3)
    table, saves = Table(), []
    while table.game.waiting():
        saves.append(table.game.model_dump(mode="json"))
        table.press(*legal_move(table.game, chance.choice))
    for _ in range(count):
        parent = save = copy.deepcopy(chance.choice(saves))
        *path, last = chance.choice(list(places(save)))
        for key in path:
            parent = parent[key]
        other = chance.choice(saves)
        parent[last] = chance.choice(
            [None, True, 0, 1, 2, 4, 6, [], {}, "white", "establish", other["phase"], other["tilt"]]
        )
        with contextlib.suppress(ValidationError):
            table.game = table.load(json.dumps(save))
            yield table


def test_an_edited_save_is_refused_or_can_be_played_to_the_end():
    choose, played = random.Random(4).choice, 0
    for table in edited_saves(500):
        game, turn = table.game, table.seats.turn
        while game.waiting():
            seat, move, *arguments = legal_move(game, choose)
            move(game, turn(seat, dice=table.dice), game.card, *arguments)
        played += 1
    assert 50 < played < 250


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda game: game.circle[0].hand.add("white", 7), "two dice of a colour"),
        (lambda game: game.circle.pop(), "three to five"),
        (lambda game: game.tilt.pop(), "match the part"),
        (lambda game: game.web.reverse(), "its own table"),
        (lambda game: setattr(game.phase, "stand_in", 5), "only players"),
        (lambda game: setattr(game.web[0], "element", 7), "less than or equal to 6"),
    ],
)
def test_an_impossible_save_is_refused_by_cause(edit, cause):
    table = Table().act_two("b1 b2 w0 w1 w2 b0")
    edit(table.game)
    with pytest.raises(ValidationError, match=cause):
        table.load(table.game.model_dump_json())
