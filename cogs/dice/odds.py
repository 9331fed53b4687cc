"""`/odds`: the chances of any plain roll."""

import discord
from discord.app_commands import Choice

from bot.client import Tableside
from bot.cog import Cog, slash
from bot.jobs import run_job
from bot.menu import anyone, in_menu
from bot.press import Press, Where
from cogs.dice.game_rolls import game_that_takes_dice
from cogs.dice.odds_card import odds_card
from cogs.dice.odds_job import odds_of
from cogs.dice.saved_store import SavedRolls
from cogs.dice.suggest import Suggestions
from rules.core import Refusal, _
from rules.dice import recall

COST = 2


class OddsCog(Cog):
    """Odds."""

    def __init__(self, bot: Tableside, saved: SavedRolls, suggestions: Suggestions) -> None:
        super().__init__(bot)
        self._saved = saved
        self._suggestions = suggestions

    @in_menu("play", _("See the odds"), anyone, rank=1)
    @slash()
    async def odds(self, press: Press, what: str) -> None:
        """See the chances of a roll: its mean, its likely range, and each outcome.

        Args:
            what: Dice as /roll takes them, such as 4d6kh3 or d20+5>=15, or a saved roll
        """
        own = await game_that_takes_dice(self.bot, press)
        if own and own.game.knows_roll(what):
            rolls = await own.cog.plain_rolls(press, what)
        else:
            rolls = recall(what, await self._saved.of(press.user)).rolls
        if not rolls:
            raise Refusal(
                _(
                    "Odds are for plain dice, as in /odds 2d6+1. "
                    "A game's own roll shows its odds on its card."
                )
            )
        self.bot.limits.spend(press.user, COST)
        await press.defer()
        odds = await run_job(odds_of, rolls, owner=press.user)
        await press.whisper(odds_card(rolls, odds))

    @odds.autocomplete("what")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await self.bot.engine.read_channel(Where.asked(interaction))
        names = table.game.roll_names() if table else []
        return await self._suggestions.choices(interaction.user.id, typed, names)
