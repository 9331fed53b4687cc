"""A finished game for the demo to show off. `python -m tests.sample` remakes its two files."""

from dataclasses import dataclass, replace
from importlib.resources import files

from bot.client import Tableside
from bot.cog import Cog
from bot.controls import Control
from bot.db.shelves import add_to_shelf
from bot.db.tables import write_table
from bot.press import Press
from bot.table import AnyTable, Table
from bot.text import Md
from cogs.table.export import reading
from rules.core.shelf import Shelf

SHOW = Control("demo.sample")
BUTTON = SHOW.button("See a finished game", emoji="📖", style="success")

ABOUT = Md(
    "Four pages from the book of that invented game. Every table gets one, made of what its "
    "players wrote with **What happened?**, `/story write` and **Add to story**."
)
ALT = "Four pages of a book: a campfire on the cover, the cast, and the story with pictures."


@dataclass(frozen=True)
class Spread:
    """Pages of the book as a picture, since the demo's page may not open a PDF."""

    def draw(self) -> bytes:
        return (files("bot.host.demo") / "book.png").read_bytes()


class SampleCog(Cog):
    """Shows the sample wherever it is asked for, whatever is being played there."""

    def __init__(self, bot: Tableside, table: AnyTable) -> None:
        super().__init__(bot)
        self._table = table

    @SHOW.pressed
    async def show(self, press: Press) -> None:
        await press.post(await self.bot.publisher.previously(self._table))
        for card in await self.bot.publisher.ending(press, self._table):
            await press.post(replace(card, prompt="", controls=()))
        start = await self.bot.offers.invitation(press.guild, "")
        await press.post(
            replace(start, title="A book to keep", body=[ABOUT], picture=Spread(), alt=ALT)
        )


async def load(bot: Tableside, channel: int) -> None:
    """Store the sample as a game that was played in a channel of its own."""
    data = (files("bot.host.demo") / "sample.zip").read_bytes()
    async with reading.read([data], bot.store, bot.games) as read:
        roster = read.head.export.roster
        table = Table(read.id, channel, read.cog, read.game, roster, read.title, ended=True)
        row = table.row()
        shelf = add_to_shelf(row.id, row.shelf, Shelf())
        await bot.store.save(row, [write_table(row, None), shelf])
    await bot.add_cog(SampleCog(bot, table))
