"""Where `/roll` meets the table's game: its roll with no words, and its own named rolls."""

from contextlib import suppress
from functools import cache
from typing import Any

from bot.client import Tableside
from bot.engine.move import Move
from bot.language import LANGUAGES, speaking
from bot.press import Press
from bot.text import plain
from rules.core import Refusal, _, fold
from rules.core.admission import require_admitted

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


async def game_that_takes_dice(bot: Tableside, press: Press) -> Move[Any] | None:
    """Read the table, if its game makes plain rolls itself."""
    if press.table:
        with suppress(Refusal):  # dice work even at a table that is damaged, or closed
            if (await bot.engine.game_at(press)).state.takes_dice:
                now = await bot.engine.read(press)
                require_admitted(now.table.roster, press.user, moderator=press.moderator)
                return now
    return None
