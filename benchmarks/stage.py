"""Starting the bots, each with a loopback Discord and a database of its own, and their tables."""

import asyncio
import json
import random
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rounds import answered
from cogs.fiasco.picture import IndexCard, Pile, Place, Tableau
from cogs.fiasco.playsets.catalogue import shipped
from rules.fiction_first.character import Character, SheetEntry
from rules.fiction_first.game import FictionFirst
from tests.loopback.player import Player
from tests.loopback.process import TABLESIDE, Process
from tests.loopback.server import PATIENCE, Discord
from tests.loopback.world import Channel
from tests.process.games import Fiasco

CHANNELS = 100


class Stage(AsyncExitStack):
    """Everything that it starts ends with its `async with`."""

    async def start(self, entry: str = TABLESIDE, **environment: str) -> Process:
        database = Path(self.enter_context(TemporaryDirectory())) / "bench.db"
        discord = await self.enter_async_context(Discord(window=PATIENCE))
        return await self.enter_async_context(Process(discord, database, entry, **environment))

    async def rival(self, name: str) -> Process:
        return await self.start(f"benchmarks.rivals.{name}")


async def at_rest(bot: Process) -> None:
    """Wait for the bot to finish what it has in hand, such as the pictures of a game just ended."""
    used = 0.0
    while bot.cpu_seconds() - used > 0.005:
        used = bot.cpu_seconds()
        await asyncio.sleep(1)


def channels(bot: Process, count: int = CHANNELS) -> list[Channel]:
    return [bot.discord.channel() for _ in range(count)]


async def fireside_tables(bot: Process, count: int = CHANNELS) -> list[Channel]:
    """Open tables at low risk, where nobody is overstressed however long they play."""
    gm = Player(bot.discord, "Gwen")

    async def open_table(channel: Channel) -> Channel:
        await answered(gm.slash(channel, "fireside start"))
        await answered(gm.slash(channel, "fireside risk", level="low"))
        return channel

    return await asyncio.gather(*map(open_table, channels(bot, count)))


async def file_tables(bot: Process, count: int = CHANNELS) -> list[Channel]:
    gm, made = Player(bot.discord, "Gwen"), channels(bot, count)
    await asyncio.gather(*(answered(gm.slash(c, "play", game="The Night Mail")) for c in made))
    return made


async def campaign_table(bot: Process, notes: int, characters: int = 30) -> Channel:
    """Import a campaign whose notes are shared out among its characters."""
    players = [Player(bot.discord, f"Player {seat}") for seat in range(characters)]
    sheets = {seat: Character(name=f"Hero {seat}") for seat in range(characters)}
    for number in range(notes):
        text = f"Note {number}: owes the ferryman of Saltmarket a favour, and knows where he hides."
        sheets[number % characters].entries.append(SheetEntry(label="Note", text=text))
    export = {
        "format": "tableside",
        "version": 1,
        "game": FictionFirst.key,
        "game_version": FictionFirst.version,
        "title": "A long campaign",
        "ended": False,
        "last_id": 0,
        "roster": {"players": [{"id": each.user["id"], "name": each.name} for each in players]},
        "state": FictionFirst(characters=sheets).model_dump(mode="json"),
        "story": [],
    }
    [channel] = channels(bot, 1)
    file = ("campaign.json", json.dumps(export).encode())
    await answered(players[0].slash(channel, "table import", file=file))
    return channel


async def play_fiasco(bot: Process, games: int) -> None:
    async def play(table: Fiasco) -> None:
        while not (table.told and table.saved().ended):
            await table.play()

    await asyncio.gather(*(play(Fiasco(bot)) for _ in range(games)))


def fullest_table(seats: int, seed: int) -> Tableau:
    """Deal a table in Act Two. Each seed has other words, as each new game does."""
    dealer = random.Random(seed * 10 + seats)
    playset = dealer.choice(shipped())

    def card() -> IndexCard:
        table = dealer.choice([playset.relationships, *playset.details])
        category = dealer.choice(table.categories)
        return IndexCard(table.name, category.name, dealer.choice(category.elements))

    places = [
        Place(f"Character {seed}{seat}", "Ada", 2, 1, relationship=card(), detail=card())
        for seat in range(seats)
    ]
    return Tableau(playset.title, "Act Two", tuple(places), Pile.unrolled(3, 2), (card(), card()))


def multiply(database: Path, total: int) -> None:
    """Copy a stopped bot's only table, with its history and story, until there are `total`."""
    keys = {"tables": "id", "players": "table_id", "history": "table_id", "journal": "table_id"}
    copies = "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
    with closing(sqlite3.connect(database)) as connection, connection:
        for name, key in keys.items():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
            values = ", ".join(f"{c} - n" if c in (key, "channel", "guild") else c for c in columns)
            connection.execute(
                f"INSERT INTO {name} {copies} SELECT {values} FROM copies CROSS JOIN {name}",
                (total - 1,),
            )
