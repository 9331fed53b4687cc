"""Games of Fiasco at any point, reached by playing them."""

import tomllib
from pathlib import Path

import rules.fiasco
from rules.core import Name, Words
from rules.core.model import Bounds
from rules.fiasco import aftermath, lobby, outcome, scenes, scoring, setup, tilt
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Scene
from rules.fiasco.playset import Category, ElementTable, Playset
from tests.dice import Seats, seeded
from tests.english import parts_of

DATA = Path(rules.fiasco.__file__).parent / "data"
FATES = aftermath.Fates.model_validate(tomllib.loads((DATA / "aftermath.toml").read_text("utf-8")))


def element_table(name):
    return ElementTable(
        name=name,
        categories=[
            Category(name=f"{name} {c}", elements=[f"{name} {c}.{e}" for e in range(1, 7)])
            for c in range(1, 7)
        ],
    )


def playset(details=("Needs", "Locations", "Objects"), tilt_table=None):
    return Playset(
        title="Testville",
        blurb="A quiet place.",
        relationships=element_table("Relationships"),
        details=[element_table(name) for name in details],
        tilt=tilt_table,
    )


def plain(parts):
    def text(part):
        if isinstance(part, Name):
            return part.character or f"P{part.seat}"
        return part.text if isinstance(part, Words) else part

    return "".join(map(text, parts))


class Table:
    """Plays moves as the bot does: on a fresh copy, kept only if it is allowed and loads again."""

    def __init__(self, players=3, chosen=None, seed=1):
        self.seats = Seats(7)
        self.dice = seeded(seed)
        self.story = []
        self.game = lobby.new_game(chosen or playset(), element_table("Tilt"))
        lobby.start(self.game, self.seats.turn(0))
        for seat in range(1, players):
            self.press(seat, lobby.join)

    def move(self, seat, rule, *arguments, faces=None):
        game = self.load(self.game.model_dump_json())
        turn = self.seats.turn(seat, *faces or (), dice=self.dice if faces is None else None)
        rule(game, turn, *arguments)
        assert faces is None or not turn.dice.faces, "rolled fewer dice than the test expected"
        self.game = self.load(game.model_dump_json())
        self.story += [plain(parts_of(line)) for line in turn.story]
        return [plain(parts_of(line)) for line in turn.said]

    def press(self, seat, rule, *arguments, faces=None):
        return self.move(seat, rule, self.game.card, *arguments, faces=faces)

    def load(self, saved):
        return Fiasco.model_validate_json(saved, context=Bounds(7, self.seats.last.last_id))

    @property
    def phase(self):
        return self.game.phase

    def begun(self, *faces):
        self.press(0, lobby.begin, faces=faces or None)
        return self

    def act_one(self):
        self.begun().press(0, setup.quick_setup)
        self.press(0, setup.start_act_one)
        return self

    def established(self):
        self.act_one().press(0, scenes.frame, "establish")
        return self

    def scene(self, colour, to=None):
        seat = self.game.spotlight
        self.press(seat, scenes.frame, "resolve")
        if self.phase.outcome is None:
            self.press(seat, outcome.claim, colour)
        return self.press(seat, scenes.keep) if to is None else self.press(seat, scenes.give, to)

    def tilt_roll(self, gifts=None):
        """Play Act One from gifts such as "w1 b2", a colour and who gets it for each scene."""
        players = len(self.game.circle)
        gifts = gifts or " ".join(f"{'wb'[n % 2]}{(n + 1) % players}" for n in range(2 * players))
        self.act_one()
        for colour, to in gifts.split():
            self.scene("white" if colour == "w" else "black", int(to))
        return self

    def act_two(self, gifts=None):
        self.tilt_roll(gifts)
        for seat in scoring.yet_to_roll(self.game, self.phase):
            self.press(seat, tilt.roll, seat)
        for _ in range(4):
            face = tilt.options(self.game, self.phase)[0].face
            self.press(tilt.picker(self.game, self.phase), tilt.spend, face)
        self.press(0, tilt.start_act_two)
        return self

    def aftermath(self):
        self.act_two()
        while isinstance(self.phase, Scene):
            self.scene("white")
        return self

    def montage(self):
        for seat in self.aftermath().game.seats:
            self.press(seat, aftermath.roll, seat, FATES)
        return self
