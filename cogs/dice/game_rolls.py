"""Where `/roll` meets the table's game: its roll with no words, and its own named rolls."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple, Protocol, cast

from bot.client import Tableside
from bot.language import LANGUAGES, speaking
from bot.press import Press
from bot.text import plain
from rules.core import Game, Refusal, _, fold
from rules.core.admission import require_admitted
from rules.dice import Roll

JUST_ROLL = _("Just roll")


def is_just_roll(typed: str) -> bool:
    """Tell the suggestion for a roll with no words, in whichever language it was offered."""
    return fold(typed) in _spellings()


@cache
def _spellings() -> set[str]:
    spellings = set()
    for language in LANGUAGES:
        with speaking(language):
            spellings.add(fold(plain(JUST_ROLL)))
    return spellings


class TakesDice(Protocol):
    """The cog of a game whose state `takes_dice`."""

    async def save_roll(self, press: Press, name: str, what: str) -> None:
        """Save a roll for the whole table, and make it."""

    async def plain_rolls(self, press: Press, what: str) -> Sequence[Roll]:
        """Return a roll that the game knows as one that changes nothing, to hide or for odds."""


class GameWithDice(NamedTuple):
    """The table's game, if plain dice typed there are rolled on the game's own cards."""

    cog: TakesDice
    game: Game
    """The table's own state and no copy, so only to be asked for the names of its rolls."""


async def game_that_takes_dice(bot: Tableside, press: Press) -> GameWithDice | None:
    if press.table:
        with suppress(Refusal):  # dice work even at a table that is damaged, or closed
            if (await bot.engine.game_at(press)).state.takes_dice:
                table = await bot.engine.peek(press)
                require_admitted(table.roster, press.user, moderator=press.moderator)
                return GameWithDice(cast(TakesDice, table.cog), table.game)
    return None
