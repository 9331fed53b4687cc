"""What other tables feel while one does its worst."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.stage import Stage, fireside_tables
from tests.campaigns import as_file, campaign
from tests.loopback.player import Player
from tests.loopback.process import Process
from tests.loopback.server import until
from tests.loopback.world import Channel, Interaction, Message
from tests.process.games import Fiasco

HEADS = [
    "One table's work",
    "Took",
    "Longest wait elsewhere",
    "Longest stall",
    "Peak so far",
    "Met",
]
WAIT, STALL, MEMORY = 3, 0.25, 250e6
EVERY = 0.1
PATIENCE = 180
BOOK_SECONDS = 8
"""A long book takes minutes, but after its first seconds that is all in child processes."""

EXPORT = (".json", ".zip")

Upload = tuple[str, bytes]
Case = tuple[str, Callable[[], Awaitable[object]]]


@dataclass
class Worst:
    """Someone with a table of their own, and a fresh allowance for each thing that they try."""

    bot: Process
    times: int

    def __post_init__(self) -> None:
        self.repeats = 35 * self.times // 10
        self.gm, self.ada = self.someone(), self.someone()
        self.channel = self.bot.discord.channel()

    def someone(self) -> Player:
        return Player(self.bot.discord, "Mallory")

    async def cases(self) -> AsyncIterator[Case]:
        """Yield each case when its files are made, so that making them delays no command."""
        times, ids = self.times, [int(each.user["id"]) for each in (self.gm, self.ada)]
        # Ten times the usual campaign is the one that the limits are set to hold.
        notes, moves = 200 * times, 2500 * times
        file = as_file(campaign(3 * times, notes, moves, ids=ids), packed=True)
        yield f"Import {notes:,} notes and {moves:,} moves", lambda: self.bring(file, self.channel)
        yield "Roll, undo, hand over, previously, privacy", self.play
        yield "Export", lambda: self.ask(self.gm, "table export", EXPORT)
        yield "Recap", lambda: self.ask(self.someone(), "table recap", ".md")
        yield "Erase a player", self.erase
        yield "Delete", lambda: self.delete(self.channel)

        there = self.bot.discord.channel()
        full = as_file(campaign(30, 1100 * times, words_a_note=1, ids=ids))
        yield f"Play with {1100 * times:,} short notes", lambda: self.crowd(full, there)
        over = as_file(campaign(155, 250_000, words_a_note=1))
        yield "Import 250,000 notes: refused", lambda: self.refused(over)
        lines = [{"parts": ["a", "b", "c"]}] * 4 * times
        parts = as_file(campaign(story=[{"lines": lines}] * 10_000, ended=True))
        yield (
            f"Import and recap {len(parts[1]) / 1e6:.1f} MB of tiny parts",
            lambda: self.tell(parts),
        )
        passage = {"lines": [{"parts": ["🎲" + "word " * 790]}]}
        long = as_file(campaign(story=[passage] * 1300 * times, ended=True), packed=True)
        yield (
            f"Import, recap and export {5 * times} MB of story",
            lambda: self.tell(long, export=True),
        )
        ended = as_file(campaign(story=[passage] * 235 * times, ended=True))
        yield (
            f"Import {len(ended[1]) / 1e6:.1f} MB {self.repeats} times at once",
            lambda: self.flood(ended),
        )
        yield f"See table, {6 * times} times at once", self.see_table
        self.channel = self.bot.discord.channel()
        yield "Import again, and start a book", lambda: self.book(file)
        old = as_file(campaign(155, 6000 * times, words_a_note=1, ids=ids), packed=True)
        yield f"Import {6000 * times:,} notes, and play", lambda: self.outsize(old)

    async def answer(self, asked: Interaction, wanted: Callable[[Message], object]) -> Message:
        """Wait for the message that slow work ends in, or fail with the refusal that came."""
        known = set(asked.channel.messages)
        async with asyncio.timeout(PATIENCE):
            while True:
                for message in [asked.source, *asked.channel.messages.values()]:
                    new = message and (message is asked.source or message.id not in known)
                    if message and new and wanted(message):
                        return message
                if "limit" in asked.said or "too large" in asked.said:
                    raise RuntimeError(f"That was refused: {asked.said}")
                await asyncio.sleep(0.02)

    async def bring(self, file: Upload, channel: Channel, by: Player | None = None) -> None:
        asked = (by or self.gm).slash(channel, "table import", file=file)
        await self.answer(asked, lambda message: not message.private)

    async def ask(
        self, by: Player, command: str, kind: str | tuple[str, ...], where: Channel | None = None
    ) -> None:
        asked = by.slash(where or self.channel, command)
        await self.answer(asked, lambda message: any(n.endswith(kind) for n in message.files))

    async def play(self) -> None:
        await self.ada.slash(self.channel, "roll", what="Slip past the troll")
        await self.gm.slash(self.channel, "table undo")
        await self.ada.slash(self.channel, "table seat", to=self.someone())
        await self.ada.slash(self.channel, "privacy")
        asked = self.ada.slash(self.channel, "story previously")
        await self.answer(asked, lambda message: "Previously" in message.text)

    async def confirm(self, asked: Interaction, by: Player, label: str) -> Interaction:
        return by.press(await self.answer(asked, lambda message: message.button(label)), label)

    async def erase(self) -> None:
        asked = await self.confirm(self.ada.slash(self.channel, "privacy"), self.ada, "Erase me")
        sure = await self.answer(asked, lambda message: message.button("Cancel"))
        await self.answer(self.ada.press(sure, "Erase me"), lambda m: "are erased" in m.text)

    async def delete(self, channel: Channel) -> None:
        asked = await self.confirm(self.gm.slash(channel, "table delete"), self.gm, "Delete")
        await self.answer(asked, lambda message: "erased **" in message.text)

    async def crowd(self, file: Upload, channel: Channel) -> None:
        await self.bring(file, channel, self.someone())
        for what in ("d6", "Slip past the troll") * 5:
            await self.ada.slash(channel, "roll", what=what)
        await asyncio.gather(*(self.ada.slash(channel, "table show") for _ in range(5)))

    async def refused(self, file: Upload) -> None:
        asked = self.someone().slash(self.bot.discord.channel(), "table import", file=file)
        await until(lambda: "too large to import" in asked.said, asked)

    async def outsize(self, file: Upload) -> None:
        """A state that is over the limit still imports, since a release could export one."""
        channel = self.bot.discord.channel()
        await self.bring(file, channel)
        asked = self.ada.slash(channel, "roll", what="Slip past the troll")
        await until(lambda: asked.said or channel.public[1:], asked)
        await self.delete(channel)

    async def tell(self, file: Upload, *, export: bool = False) -> None:
        channel, gm = self.bot.discord.channel(), self.someone()
        await self.bring(file, channel, gm)
        await self.ask(gm, "table recap", ".md", channel)
        if export:
            await self.ask(gm, "table export", EXPORT, channel)
        asked = self.someone().slash(channel, "story previously")
        await self.answer(asked, lambda message: "Previously" in message.text)

    async def flood(self, file: Upload) -> None:
        discord, gm = self.bot.discord, self.someone()
        asked = [
            gm.slash(discord.channel(), "table import", file=file) for _ in range(self.repeats)
        ]
        for each in asked:
            await until(lambda: "limit" in each.said or each.channel.public, each)  # noqa: B023

    async def see_table(self) -> None:
        table = Fiasco(self.bot)
        while not (cards := [m for m in table.channel.public if m.button("See table")]):
            await table.play()
        asked = [self.someone().press(cards[-1], "See table") for _ in range(6 * self.times)]
        await until(lambda: all(any(r.files for r in each.replies) for each in asked))

    async def book(self, file: Upload) -> None:
        await self.bring(file, self.channel, self.someone())
        with suppress(TimeoutError):
            async with asyncio.timeout(BOOK_SECONDS):
                await self.ask(self.someone(), "story book", ".pdf")


async def longest_wait(bot: Process, elsewhere: Channel, work: Awaitable[object]) -> float:
    """Save a roll at another table ten times a second, until the work is done."""
    player = Player(bot.discord, "Ada")

    async def roll() -> float:
        began = time.perf_counter()
        await player.slash(elsewhere, "roll", what="2d6")
        return time.perf_counter() - began

    working = asyncio.ensure_future(work)
    rolls = []
    while not working.done():
        rolls.append(asyncio.create_task(roll()))
        await asyncio.wait([working], timeout=EVERY)
    working.result()
    return max(await asyncio.gather(*rolls))


async def measure(times: int) -> list[list[str]]:
    """Return a row for each case, at so many times the usual size."""
    rows = []
    async with Stage() as stage:
        bot = await stage.start("benchmarks.watched:main")
        [elsewhere] = await fireside_tables(bot, 1)
        async for name, case in Worst(bot, times).cases():
            began, logged = time.perf_counter(), len(bot.log)
            wait = await longest_wait(bot, elsewhere, case())
            await asyncio.sleep(EVERY)  # for the log to catch up
            stall = max(map(float, re.findall(r"stalled (\S+)", bot.log[logged:])), default=0)
            peak = bot.peak_bytes()
            met = wait < WAIT and stall <= STALL and peak <= MEMORY
            took = f"{time.perf_counter() - began:.1f} s"
            figures = [f"{wait * 1000:,.0f} ms", f"{stall * 1000:,.0f} ms", f"{peak / 1e6:.0f} MB"]
            rows.append([name, took, *figures, "met" if met else "missed"])
            bot.discord.attachments.clear()
            bot.discord.requests.clear()
        if "Traceback" in bot.log:
            raise RuntimeError(bot.log)
    return rows
