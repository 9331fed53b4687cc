"""Where everything lies in the picture: a tall ring of seats and cards, round the pile."""

from dataclasses import dataclass
from typing import NamedTuple

WIDTH = 1080
MARGIN = 24
HEADER = 172
COLUMN = 446
SEAT = 134
TAPE = 42
GAP = 44
"""Between a seat and its cards, where the ring shows."""
CARD_HEIGHTS = {3: 262, 4: 226, 5: 208}
"""By the number of seats, so that the whole picture fits a phone's screen."""

LEFT = MARGIN
MIDDLE = (WIDTH - COLUMN) // 2
RIGHT = WIDTH - MARGIN - COLUMN


class Box(NamedTuple):
    """A rectangle, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, left: int, top: int, width: int, height: int) -> "Box":
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def inset(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right - x, self.bottom - y)


class Pair(NamedTuple):
    """What two neighbours share: two cards, and the tape that has both their names."""

    relationship: Box
    detail: Box
    tape: Box


@dataclass(frozen=True)
class Positions:
    """The seats run clockwise from the top, and each pair follows the seat of the same index."""

    height: int
    ring: Box
    seats: list[Box]
    pairs: list[Pair]
    pile: Box
    tilt: list[Box]


def lay_out(seats: int, tilts: int) -> Positions:
    card = CARD_HEIGHTS[seats]
    first = Box.at(MIDDLE, HEADER + 50, COLUMN, SEAT)
    places: dict[int, Box] = {0: first}
    pairs: dict[int, Pair] = {}
    y = first.bottom + 18

    # Work down both sides at once, until they meet at a seat or at a pair of cards.
    right, left = 0, seats - 1
    while right < left:
        pairs[right], pairs[left] = _stacked(RIGHT, y, card), _stacked(LEFT, y, card)
        y = pairs[right].detail.bottom
        pile = Box(LEFT + COLUMN + 8, first.bottom + 18, RIGHT - 8, y)
        right += 1
        if right < left:
            places[right] = Box.at(RIGHT, y + GAP, COLUMN, SEAT)
            places[left] = Box.at(LEFT, y + GAP, COLUMN, SEAT)
            pile = pile._replace(bottom=places[right].bottom)
            y = pile.bottom + GAP - 8
            left -= 1
    if right in places:
        last, beside = _side_by_side(y + 22, card - 20, 2)
        pairs[right] = Pair(last, beside, Box.at(MIDDLE, y - 12, COLUMN, TAPE))
    else:
        last = places[right] = Box.at(MIDDLE, y + 40, COLUMN, SEAT)

    tilt = _side_by_side(last.bottom + 64, card - 12, tilts)
    return Positions(
        height=(tilt[0] if tilt else last).bottom + 34,
        ring=Box(LEFT + COLUMN // 2, first.centre[1], RIGHT + COLUMN // 2, last.centre[1]),
        seats=[places[seat] for seat in range(seats)],
        pairs=[pairs[seat] for seat in range(seats)],
        pile=pile,
        tilt=tilt,
    )


def _stacked(left: int, top: int, height: int) -> Pair:
    relationship = Box.at(left, top, COLUMN, height)
    tape = Box.at(left + 10, relationship.bottom - 6, COLUMN - 20, TAPE)
    return Pair(relationship, Box.at(left, tape.bottom - 6, COLUMN, height), tape)


def _side_by_side(top: int, height: int, count: int) -> list[Box]:
    step = (WIDTH - 2 * MARGIN + 16) // max(count, 1)
    return [Box.at(MARGIN + step * n, top, step - 16, height) for n in range(count)]
