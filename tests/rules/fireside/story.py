from rules.fireside import actions, monsters, results
from rules.fireside.state import Fireside
from tests.dice import Seats

GM, ADA, BO, CY = range(4)


class Story:
    """A Fireside table, with the steps that most tests begin with."""

    def __init__(self):
        self.game, self.seats = Fireside(), Seats()

    def do(self, seat, rule, *args, faces=(), **kwargs):
        """Apply a rule as the bot does: to a copy, which must be able to be saved and read back."""
        draft = self.game.model_copy(deep=True)
        turn = self.seats.turn(seat, *faces)
        answer = rule(draft, turn, *args, **kwargs)
        assert not turn.dice.faces, "some dice were not rolled"
        self.game = Fireside.model_validate_json(draft.model_dump_json())
        return answer

    def open(self, seat=ADA, *factors):
        card = self.do(seat, actions.open_action, seat, "try it")
        for factor in factors:
            if factor in actions.BONUSES:
                self.do(seat, actions.claim, card, factor, on=True)
            else:
                self.do(BO if factor == "aid" else CY, actions.pledge, card, factor, "")
        return card

    def roll(self, card, *faces):
        self.do(self.game.rolls.open[card].seat, results.roll, card, faces=faces)
        return self.game.rolls.results[card]

    def monster(self, strength, limit=None, name="Troll"):
        self.do(GM, monsters.add, name, strength, limit)
        return self.game.against

    def judge(self, card, **changes):
        self.do(GM, actions.judge, card, **changes)

    def stress(self):
        return [self.game.stress(seat) for seat in (ADA, BO, CY)]
