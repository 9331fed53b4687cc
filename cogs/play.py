"""`/play`, and the menu that starts any game."""

import discord
from discord.app_commands import Choice

from bot.cards import Card
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.offers import CHOOSE, start_menu
from bot.press import Press


class PlayCog(Cog):
    """Starting a game."""

    @slash()
    async def play(self, press: Press, game: str, title: str = "") -> None:
        """Start any game in this channel: one of ours, an open table, or this server's own.

        Args:
            game: Which game. For one that is not listed, pick Open table.
            title: A name for the story.
        """
        offer = await self.bot.offers.find(press.guild, game)
        await offer.begin(press, title)

    @play.autocomplete("game")
    async def games(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.bot.offers.suggestions(interaction, typed)

    @CHOOSE.pressed
    async def choose(self, press: Press, key: str) -> None:
        if key.isdecimal():
            menu = start_menu(await self.bot.offers.in_server(press.guild), int(key))
            await press.whisper(Card(controls=[menu]), replace=True)
        else:
            offer = await self.bot.offers.find(press.guild, key)
            await offer.begin(press, "")


async def setup(bot: Tableside) -> None:
    await bot.add_cog(PlayCog(bot))
