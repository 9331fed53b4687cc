"""`/table end`, which asks first, and names the table."""

from bot.cog import Cog, slash
from bot.controls import Control
from bot.menu import in_menu, managers
from bot.press import Press
from bot.text import md, mention_channel
from cogs.table.group import TABLE
from rules.core import _
from rules.core import table as rules

END = Control("table.end")


class Ending(Cog):
    """Ends a game, which then stays in `/table past`."""

    @in_menu("table", _("End the game"), managers, rank=1)
    @slash(TABLE)
    async def end(self, press: Press) -> None:
        """GM: end this game, and post its book and recap."""
        now = await self.bot.engine.read(press)
        rules.require_may_end(now.game, now.turn)
        question = _(
            "End **{title}**, the game of {home}, for everyone, and post its story?",
            title=now.table.title,
            home=mention_channel(now.table.channel),
        )
        await press.ask_first(md(question), END.button(_("End the game"), style="danger"))

    @END.pressed
    async def end_now(self, press: Press) -> None:
        async with self.bot.engine.move(press) as move:
            rules.end(move.game, move.turn)
