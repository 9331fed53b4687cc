"""A campaign for testing the rules, saved and parsed again after each move as in real play."""

from rules.core import Name, Refusal, Words
from rules.core.model import Bounds
from rules.fiction_first import FictionFirst, contests, last_breath, sheets
from tests.dice import Seats
from tests.english import parts_of

GM, MIRA, BRAM, ONLOOKER = range(4)

SHEET = """\
Race: Marsh elf, so I see well in fog
Childhood: Raised on a barge, so I never lose my footing
Adulthood: A smuggler, so I know every back door
Life Changing Event: Survived the flood, so I keep calm
Important Relationship: My sister Odile, who hides me
Noteworthy Item: A brass key that warms near locks
Personality: Patient, so I notice things
Weakness: Terrified of dogs"""


class Campaign:
    def __init__(self):
        self.seats = Seats()
        self.game = FictionFirst()
        self.story = []

    def play(self, seat, rule, *args, dice=(), **options):
        game = self.game.model_copy(deep=True)
        self.turn = self.seats.turn(seat, *dice)
        answer = rule(game, self.turn, *args, **options)
        assert not self.turn.dice.faces, "rolled fewer dice than the test expected"
        bounds = Bounds(len(self.seats.roster.players), self.turn.last_id)
        self.game = FictionFirst.model_validate_json(game.model_dump_json(), context=bounds)
        self.story += self.turn.story
        return answer

    def refusal(self, seat, rule, *args, **options):
        try:
            self.play(seat, rule, *args, **options)
        except Refusal as refusal:
            return self.text(parts_of(refusal))
        raise AssertionError("the move was allowed")

    def text(self, parts):
        def show(part):
            if isinstance(part, Name):
                return self.seats.roster.name(part)
            return part.text if isinstance(part, Words) else part

        return "".join(map(show, parts))

    @property
    def said(self):
        return [self.text(parts_of(line)) for line in self.turn.said]

    @property
    def recap(self):
        marks = {"heading": "# ", "paragraph": "", "detail": "- "}
        marks |= {"outcome": "", "aside": ""}
        return [marks[line.style] + self.text(parts_of(line)) for line in self.story]

    def character(self, seat=MIRA, name="Mira"):
        self.play(seat, sheets.write, name, "Rope, a lantern", SHEET)

    def contest(self, ours="", theirs="", seat=MIRA):
        number = self.play(seat, contests.call, "I slip past")
        self.play(seat, contests.argue, number, "I slip past", ours)
        self.play(GM, contests.oppose, number, "The guard", "He raises the alarm", theirs)
        return number

    def throw(self, number, *dice, seat=MIRA):
        self.play(seat, contests.roll, number)
        self.play(GM, contests.roll, number, dice=dice)
        return self.game.contests.results[number]

    def last_breath(self, die, gm_die, seat=MIRA):
        number = self.play(GM, last_breath.begin, seat)
        self.play(seat, last_breath.roll, number, dice=(die, gm_die))
        return number


def arguments(count):
    return "\n".join(f"Reason {n}" for n in range(count))
