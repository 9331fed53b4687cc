"""How much heavy work one person may ask for."""

from math import ceil

import discord

from bot.cache import LruCache
from rules.core import Refusal, ngettext

BURST = 120
"""Points that someone may spend at once. Reading or writing a small file costs one."""
SECONDS_A_POINT = 5
BYTES_A_POINT = 2**19
MOVES_A_POINT = 2000
STORY_A_POINT = 2**21
SECONDS_BETWEEN_ERASURES = 60
PEOPLE_REMEMBERED = 10_000


class Limits:
    """Each person's allowance, which refills with time. It is not stored."""

    def __init__(self) -> None:
        self._full_at: LruCache[int, float] = LruCache(PEOPLE_REMEMBERED)
        self._may_erase_at: LruCache[int, float] = LruCache(PEOPLE_REMEMBERED)

    def spend(
        self, user: int, points: int = 1, *, size: int = 0, moves: int = 0, story: int = 0
    ) -> None:
        """Charge for work that is about to be done, or refuse it.

        It costs more for a file of `size` bytes, and for `moves` or for bytes of `story`.
        """
        now = discord.utils.utcnow().timestamp()
        points += size // BYTES_A_POINT + moves // MOVES_A_POINT + story // STORY_A_POINT
        full_at = max(self._full_at.get(user, now), now) + min(points, BURST) * SECONDS_A_POINT
        if (wait := full_at - now - BURST * SECONDS_A_POINT) > 0:
            raise _come_back_in(wait)
        self._full_at.put(user, full_at)

    def spend_on_erasing(self, user: int, points: int) -> None:
        """Charge for erasing. Someone with nothing left to spend can still do it once a minute."""
        try:
            self.spend(user, points)
        except Refusal:
            now = discord.utils.utcnow().timestamp()
            if (wait := self._may_erase_at.get(user, now) - now) > 0:
                raise _come_back_in(wait) from None
            self._may_erase_at.put(user, now + SECONDS_BETWEEN_ERASURES)


def _come_back_in(seconds: float) -> Refusal:
    return Refusal(
        ngettext(
            "You have reached the limit on heavy work, such as files and pictures. "
            "Try again in {n} minute.",
            "You have reached the limit on heavy work, such as files and pictures. "
            "Try again in {n} minutes.",
            ceil(seconds / 60),
        )
    )
