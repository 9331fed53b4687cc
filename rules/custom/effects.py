"""What an outcome does: it changes the roller's tracks, draws from tables, and reaches limits."""

from rules import dice
from rules.core import Seat, Turn, _, fold
from rules.custom.braces import without_shifts
from rules.custom.definition import Limit, SheetField
from rules.custom.pieces import NumberChange
from rules.custom.state import Custom
from rules.oracles import Drawer
from rules.oracles.braces import roll_in


class Effects:
    """Applies one move's changes to one character. Each limit is announced at most once."""

    def __init__(self, game: Custom, turn: Turn, seat: Seat) -> None:
        self._game, self._turn, self._seat = game, turn, seat
        self._fields = {key: f for key, f in game.fields(seat).items() if f.is_numeric}
        self._drawer = Drawer(game.random_tables(), turn.die, game.decks, self._number)
        self._moved: dict[str, NumberChange] = {}
        self._reached: list[Limit] = []
        self.limits: list[str] = []

    @property
    def moved(self) -> list[NumberChange]:
        return list(self._moved.values())

    def apply(self, outcome: str) -> str:
        """Do what an outcome says, and return its words."""
        words = self._do(outcome)
        self._tell_limits()
        return words

    def set(self, field: SheetField, value: int) -> None:
        self._move(field, value)
        self._tell_limits()

    def _do(self, text: str) -> str:
        words, shifts = without_shifts(text, self._fields)
        for name, sign, by in shifts:
            field = self._fields[fold(name)]
            roll = roll_in(by)
            amount = dice.roll(roll, self._turn.die).totals[0] if roll else int(by)
            was = self._game.number(self._seat, field)
            self._move(field, field.range.moved(was, amount if sign == "+" else -amount))
        return self._drawer.fill(words)

    def _number(self, braced: str) -> str | None:
        field = None if fold(braced) in self._drawer.tables else self._fields.get(fold(braced))
        return str(self._game.number(self._seat, field)) if field else None

    def _move(self, field: SheetField, now: int) -> None:
        was = self._game.number(self._seat, field)
        self._game.character(self._turn, self._seat).numbers[field.key] = now
        self._moved.setdefault(field.key, NumberChange(field=field, was=was, now=now)).now = now
        limits = [
            limit
            for limit in self._game.definition.limits
            if _reaches(field, was, now, limit) and limit not in self._reached
        ]
        self._reached += sorted(limits, key=lambda limit: abs(limit.value - was))

    def _tell_limits(self) -> None:
        # A limit's own words may change a track, and so add to the list.
        while len(self.limits) < len(self._reached):
            limit = self._reached[len(self.limits)]
            words = self._do(limit.words)
            self.limits.append(_("{name}: {text}", name=limit.name, text=words))


def _reaches(field: SheetField, was: int, now: int, limit: Limit) -> bool:
    """Tell whether a change lands on a limit or passes it, other than on the way back."""
    between = was < limit.value <= now or now <= limit.value < was
    going_back = (limit.value - field.start) * (now - was) < 0
    return between and not going_back and fold(limit.field) == field.key


def moved_line(moved: NumberChange) -> str:
    return f"{moved.field.name} {moved.was} → {moved.now}"
