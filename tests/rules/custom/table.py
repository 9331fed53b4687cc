"""A game from a file, played without Discord."""

import textwrap

from rules.core import option_key
from rules.custom import attempts, results, running
from rules.custom.reading import read_game
from rules.custom.state import Custom
from tests.dice import Seats
from tests.english import parts_of


def definition(text):
    return read_game(textwrap.dedent(text))


class Table(Seats):
    """Seat 0 starts the game. A move must use up its dice, and leave a state that loads."""

    def __init__(self, text="", *faces):
        super().__init__()
        self.game = Custom(definition=definition(text)) if text else Custom()
        self.play(0, running.start, faces=faces)

    def play(self, seat, rule, *args, faces=(), **options):
        turn = self.turn(seat, *faces)
        rule(self.game, turn, *args, **options)
        assert not turn.dice.faces
        self.game = Custom.model_validate_json(self.game.model_dump_json())
        return turn

    @property
    def card(self):
        return self.game.waiting()[-1]

    def open(self, seat, typed, *, stat="", extras=()):
        self.play(seat, results.open_roll, seat, typed)
        if stat:
            self.play(seat, attempts.pick_stat, self.card, 0, option_key(stat))
        for extra in extras:
            self.play(seat, attempts.set_extra, self.card, option_key(extra), on=True)
        return self.card

    def roll(self, seat, *faces):
        card = self.card
        self.play(seat, results.roll, card, faces=faces)
        return self.game.rolls.results[card]

    def numbers(self, seat):
        fields = self.game.fields(seat).values()
        return {field.name: self.game.number(seat, field) for field in fields if field.is_numeric}

    @property
    def story(self):
        return ["".join(map(str, parts_of(line))) for line in self.last.story]
