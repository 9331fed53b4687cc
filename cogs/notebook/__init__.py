"""`/notebook`: the people, places, questions and clocks of any table."""

from functools import partial

from bot.client import Tableside
from cogs.notebook import erasure, story
from cogs.notebook.cog import NotebookCog
from cogs.notebook.store import Notebooks


async def setup(bot: Tableside) -> None:
    await bot.add_cog(NotebookCog(bot))
    notebooks = Notebooks(bot.database)
    bot.publisher.closing.append(partial(story.closing, notebooks))
    bot.publisher.still_open.append(partial(story.still_open, notebooks))
    bot.eraser.at_table.append(partial(erasure.erase, notebooks))
