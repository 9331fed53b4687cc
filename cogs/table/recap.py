"""`/table recap`: the story so far, as a file."""

from bot.cog import slash
from bot.controls import Control
from bot.menu import anyone, in_menu
from bot.press import Press
from cogs.story.base import StoryCog
from cogs.table.group import TABLE
from rules.core import _

RECAP = Control("table.recap")


class Recap(StoryCog):
    """Posts the recap: in public for the command, and in private from `/table past`."""

    @in_menu("story", _("Post the recap"), anyone, after_end=True)
    @slash(TABLE)
    async def recap(self, press: Press) -> None:
        """Post the story so far, or this channel's last story, as a file to keep."""
        await self.bot.publisher.post_recap(press, await self.to_publish(press))

    @RECAP.pressed
    async def send_recap(self, press: Press) -> None:
        await self.bot.publisher.post_recap(press, await self.to_publish(press), private=True)
