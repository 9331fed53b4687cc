"""`/odds`: the chances of any plain roll."""

import asyncio
import logging
import subprocess

import discord
from discord.app_commands import Choice

from bot.child import run_child
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.press import Press
from cogs.dice import child
from cogs.dice.odds_card import odds_card
from cogs.dice.saved_store import SavedRolls
from cogs.dice.suggest import Suggestions
from rules.core import Refusal, _
from rules.dice import Odds, recall

COST = 2
MOST_WAITING = 30
_TOO_BUSY = _("I couldn't work out those odds just now. Try again in a minute.")

log = logging.getLogger(__name__)


class OddsCog(Cog):
    """Odds."""

    def __init__(self, bot: Tableside, saved: SavedRolls, suggestions: Suggestions) -> None:
        super().__init__(bot)
        self._saved = saved
        self._suggestions = suggestions
        self._turn = asyncio.Lock()  # one child at a time leaves the other cores to the tables
        self._waiting = 0

    @slash()
    async def odds(self, press: Press, what: str) -> None:
        """See the chances of a roll: its mean, its likely range, and each outcome.

        Args:
            what: Dice as /roll takes them, such as 4d6kh3 or d20+5>=15, or a saved roll
        """
        text, rolls = recall(what, await self._saved.of(press.user))
        if not rolls:
            raise Refusal(
                _(
                    "Odds are for plain dice, as in /odds 2d6+1. "
                    "A game's own roll shows its odds on its card."
                )
            )
        if self._waiting >= MOST_WAITING:
            raise Refusal(_TOO_BUSY)
        self.bot.limits.spend(press.user, COST)
        self._waiting += 1
        try:
            await press.defer()
            async with self._turn:
                odds = await asyncio.to_thread(_work_out, text)
        finally:
            self._waiting -= 1
        await press.whisper(odds_card(rolls, odds))

    @odds.autocomplete("what")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggestions.choices(interaction.user.id, typed)


def _work_out(text: str) -> list[Odds]:
    try:
        output = run_child(child.__name__, text.encode(errors="ignore"), seconds=child.MOST_SECONDS)
    except subprocess.SubprocessError as error:
        log.warning("The odds were not worked out: %s", type(error).__name__)
        raise Refusal(_TOO_BUSY) from None
    answer = child.Answer.model_validate_json(output)
    if answer.refusal:
        raise Refusal(*answer.refusal.phrases)
    return answer.odds
