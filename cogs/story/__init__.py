"""`/story`, **What happened?** and keeping posts: words in, edited, and a book out."""

from bot.client import Tableside
from cogs.story.books import Books
from cogs.story.edit.claiming import ClaimingProxies
from cogs.story.edit.entries import EditingEntries
from cogs.story.edit.whole import EditingTheWhole
from cogs.story.games import note_beginning
from cogs.story.group import STORY
from cogs.story.keeping import Keeping
from cogs.story.keeping_many import KeepingMany
from cogs.story.telling import Telling


class Stories(
    Telling, Books, Keeping, KeepingMany, EditingEntries, EditingTheWhole, ClaimingProxies
):
    """One cog of several parts, since discord.py gives a group of commands to one cog."""

    group = STORY


async def setup(bot: Tableside) -> None:
    bot.engine.before_commit.append(note_beginning)
    await bot.add_cog(Stories(bot))
