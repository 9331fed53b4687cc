"""Handing over a character, or the table."""

import discord
from discord.app_commands import Choice

from bot.cog import Cog, slash, suggestions
from bot.menu import in_menu, managers
from bot.press import Person, Press, Where, player_of
from cogs.table.group import TABLE
from rules.core import _
from rules.core import table as rules


class Seats(Cog):
    """`/table gm` and `/table seat`."""

    @in_menu("table", _("Hand over the table"), managers, rank=-1)
    @slash(TABLE)
    async def gm(self, press: Press, player: Person) -> None:
        """GM: hand the running of this table to someone else.

        Args:
            player: The new GM, or in Fiasco the new host.
        """
        async with self.bot.engine.move(press) as move:
            move.even_if_full = True
            rules.make_gm(move.game, move.turn, player_of(player))

    @in_menu("table", _("Hand over a character"), form=True, rank=-2)
    @slash(TABLE)
    async def seat(
        self,
        press: Press,
        player: Person | None = None,
        to: Person | None = None,
        character: str = "",
    ) -> None:
        """Hand a character to someone else when a player drops out, or fill an empty seat.

        Args:
            player: Who is leaving. Leave it out to hand on your own seat, or to fill an empty one.
            to: Who takes over, if not you.
            character: Or which character, if their player is not in this server.
        """
        async with self.bot.engine.move(press) as move:
            game, turn = move.game, move.turn
            heir = player_of(to) if to else press.player
            if player:
                seat = move.seat(player)
            elif character.strip():
                seat = rules.seat_called(game, turn, character)
            else:
                seat = rules.seat_meant(game, turn, heir)
            move.even_if_full = True
            rules.hand_over(game, turn, seat, heir)
            cards = filter(None, map(move.table.card, move.table.waiting()))
            move.post_again(card.id for card in cards if seat in card.waits_for)

    @seat.autocomplete("character")
    async def characters(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await self.bot.engine.read_channel(Where.asked(interaction))
        return suggestions(map(table.name, table.game.cast()) if table else (), typed)
