"""A table's cards in play: whom each waits for, what it is called, and where it is."""

from contextlib import suppress

from bot.client import Tableside
from bot.table import AnyTable
from bot.text import Md, clip
from rules.core import Refusal

LONGEST_TITLE = 60


async def readable_table(bot: Tableside, number: int) -> AnyTable | None:
    """Return a stored table, unless it is gone or damaged. It then waits for nobody."""
    with suppress(Refusal):
        if row := await bot.store.find(number):
            return bot.engine.read_row(row)
    return None


def awaited(table: AnyTable) -> dict[int, list[int]]:
    """Return the users that each card waits for."""
    players = table.roster.players
    cards = filter(None, map(table.card, table.waiting()))
    return {c.id: [player.id for seat in c.waits_for if (player := players[seat])] for c in cards}


def title_of(table: AnyTable, card: int, longest: int = LONGEST_TITLE) -> str:
    drawn = table.card(card)
    title = (drawn and drawn.title) or table.title
    return Md(clip(title, longest)) if isinstance(title, Md) else clip(title, longest)


def channel_of(table: AnyTable, card: int) -> int:
    place = table.messages.get(card)
    return (place and place.channel) or table.channel


def link_to(table: AnyTable, card: int) -> Md:
    place = table.messages.get(card)
    channel = f"https://discord.com/channels/{table.guild}/{channel_of(table, card)}"
    return Md(f"{channel}/{place.message}" if place and place.message else channel)
