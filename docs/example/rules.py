"""Fortunately: a parlour game where a die says whether the story's next twist is good or bad."""

from rules.core import Die, Game, Id, Model, Refusal, Seat, Turn, _, tidy

LONGEST_TWIST = 200


class Twist(Model):
    """A die that is waiting for its teller's words."""

    seat: Seat
    die: Die

    @property
    def luck(self) -> str:
        return _("Fortunately") if self.die >= 4 else _("Unfortunately")


class Fortunately(Game):
    """The state. Players are seats, and anything with a card has an id."""

    key = "fortunately"

    tellers: list[Seat] = []
    twists: dict[Id, Twist] = {}

    def cast(self) -> dict[Seat, str]:
        return dict.fromkeys(self.tellers, "")

    def waiting(self) -> list[Id]:
        return list(self.twists)

    def forget(self, turn: Turn) -> None:
        self.tellers = [seat for seat in self.tellers if seat != turn.seat]
        self.twists = {card: t for card, t in self.twists.items() if t.seat != turn.seat}


def roll(game: Fortunately, turn: Turn) -> None:
    if game.twists:
        raise Refusal(_("One twist at a time: the last has not been told yet."))
    if turn.seat not in game.tellers:
        game.tellers.append(turn.seat)
    game.twists[turn.new_id()] = Twist(seat=turn.seat, die=turn.roll(1)[0])


def tell(game: Fortunately, turn: Turn, card: Id, what: str) -> None:
    if not (twist := game.twists.pop(card, None)):
        raise Refusal(_("That twist has been told. Press [[Roll]] for the next."))
    turn.require(twist.seat, turn.gm, refusal=_("That twist is for whoever rolled it to tell."))
    words = turn.words(tidy(what, _("The twist"), LONGEST_TWIST, required=True))
    turn.tell(_("{who}: {luck}, {what}", who=game.who(turn.seat), luck=twist.luck, what=words))
