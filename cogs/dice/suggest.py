"""Autocomplete for a roll: the game's rolls, and what someone has saved or rolled lately."""

from collections.abc import Sequence
from contextlib import suppress

from discord.app_commands import Choice

from bot.cache import LruCache
from bot.cards import MOST_OPTIONS
from bot.db.errors import DatabaseError
from cogs.dice.saved_store import SavedRolls
from rules.core import Refusal
from rules.dice import parse_all, ready_bands

RECENT_KEPT = 8
PEOPLE_REMEMBERED = 2000
LONGEST_CHOICE = 100


class Suggestions:
    """Suggests rolls. Recent ones are held only in memory, so a restart forgets them."""

    def __init__(self, saved: SavedRolls) -> None:
        self._saved = saved
        self._recent: LruCache[int, list[str]] = LruCache(PEOPLE_REMEMBERED)

    def remember(self, user: int, typed: str) -> None:
        if len(typed) <= LONGEST_CHOICE:
            earlier = [text for text in self._recent.get(user, ()) if text != typed]
            self._recent.put(user, [typed, *earlier[: RECENT_KEPT - 1]])

    async def choices(self, user: int, typed: str, of_game: Sequence[str]) -> list[Choice[str]]:
        """Offer what was typed first, since Enter takes the first choice; or offer nothing."""
        typed = typed.strip()
        if len(typed) > LONGEST_CHOICE:
            return []
        known = [*of_game, *self._recent.get(user, ())]
        with suppress(DatabaseError):
            known += [each.name for each in (await self._saved.of(user)).values()]
        wanted = _squeezed(typed)
        offers = [*(text for text in known if wanted in _squeezed(text)), *_with_outcomes(typed)]
        texts = dict.fromkeys(filter(None, [typed, *offers])) if offers else {}
        # A choice shows just its value: Discord sends what is shown, once it has been edited.
        return [Choice(name=text, value=text) for text in texts][:MOST_OPTIONS]

    async def facts(self, user: int) -> list[str]:
        return []

    async def forget(self, user: int) -> None:
        self._recent.pop(user, None)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _with_outcomes(typed: str) -> list[str]:
    """Offer the ready bands to dice that they suit."""
    offer = f"{typed} outcomes"
    with suppress(Refusal):
        match parse_all(typed):
            case [roll] if not (roll.label or roll.bands) and ready_bands(roll.term):
                return [offer] if len(offer) <= LONGEST_CHOICE else []
    return []
