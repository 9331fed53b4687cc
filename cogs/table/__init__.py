"""`/sheet` and `/table`: what every table can do, whatever its game."""

from bot.client import Tableside
from cogs.table.admission import Admission
from cogs.table.awaiting import Awaiting
from cogs.table.away import Away
from cogs.table.deleting import Deleting
from cogs.table.ending import Ending
from cogs.table.files import Files
from cogs.table.group import TABLE
from cogs.table.linking import Linking
from cogs.table.pacing import Pacing
from cogs.table.past import Past
from cogs.table.recap import Recap
from cogs.table.removing import Removing
from cogs.table.resuming import Resuming
from cogs.table.seats import Seats
from cogs.table.showing import Showing
from cogs.table.undoing import Undoing
from cogs.table.waiting import Waiting
from cogs.table.waits import track_waits


class TableCog(
    Ending,
    Deleting,
    Past,
    Recap,
    Files,
    Resuming,
    Seats,
    Admission,
    Removing,
    Undoing,
    Showing,
    Linking,
    Awaiting,
    Away,
    Pacing,
    Waiting,
):
    """One cog of several parts, since discord.py gives a group of commands to one cog."""

    group = TABLE


async def setup(bot: Tableside) -> None:
    bot.engine.before_commit.append(track_waits)
    await bot.add_cog(TableCog(bot))
