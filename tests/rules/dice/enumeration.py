"""The roller's own chances, found by following every way that its dice can fall."""

from collections import Counter
from fractions import Fraction

from rules.dice import parse, roll


class NeedsDie(Exception):
    pass


def chances(text, most_dice=12, of=lambda outcome: outcome.total):
    """Give up on the ways that need more than `most_dice`."""
    parsed = parse(text) if isinstance(text, str) else text
    found, ways = Counter(), [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        left = list(reversed(faces))

        def dice(sides, left=left):
            if not left:
                raise NeedsDie(sides)
            return left.pop()

        try:
            found[of(roll(parsed, dice).outcomes[0])] += chance
        except NeedsDie as need:
            (sides,) = need.args
            if len(faces) < most_dice:
                ways += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)
