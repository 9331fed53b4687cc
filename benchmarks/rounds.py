"""Bots at work, and how they are timed: taking turns, in many short rounds."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from statistics import median

from tests.loopback import world
from tests.loopback.player import Player
from tests.loopback.process import Process
from tests.loopback.server import until

PLAYERS = ("Ada", "Ben", "Cleo", "Dev")
ROLLS = ("1d20+5", "2d6+3", "4d6kh3", "2d20kl1+7", "8d6", "1d100")

Work = Callable[[Player, world.Channel], Awaitable[int]]
"""Has one player do something in a channel, and returns how many moves that was."""

_rolls = itertools.cycle(ROLLS)


async def plain_roll(player: Player, channel: world.Channel) -> int:
    await answered(player.slash(channel, "roll", what=next(_rolls)))
    return 1


async def fireside_roll(player: Player, channel: world.Channel) -> int:
    card = await answered(player.slash(channel, "roll", what="Slip past the troll"))
    await answered(player.press(card, "Talent"))
    await answered(player.press(card, "Roll"))
    return 3


async def file_roll(player: Player, channel: world.Channel) -> int:
    card = await answered(player.slash(channel, "roll", what="Press on past the troll"))
    await answered(player.press(card, "My kit helps"))
    await answered(player.press(card, "Roll"))
    return 3


async def fiction_roll(player: Player, channel: world.Channel) -> int:
    card = await answered(player.slash(channel, "roll", what="Slip past the troll"))
    await until(lambda: card.components, every=0)  # it pings the GM, so its words come first
    await answered(player.press(card, "Cancel"))
    return 2


async def answered(interaction: world.Interaction) -> world.Message:
    """Wait for a public message to show a move, and return it. A refusal is not a move."""
    card, channel = interaction.source, interaction.channel
    before = card and card.components
    await interaction
    if interaction.deferred and card:
        await until(lambda: card.components is not before, interaction)
    elif interaction.deferred:  # the machine stalled, so the card comes as an ordinary message
        placeholder = interaction.original.id
        return (await until(lambda: [m for m in channel.public if m.id > placeholder]))[0]
    elif interaction.original.private:
        raise RuntimeError(f"A move was refused: {interaction}")
    return interaction.original


@dataclass
class Round:
    """What one round cost."""

    moves: int
    seconds: float
    cpu_seconds: float
    requests: int


@dataclass
class Runner:
    """A bot, the work it is given, and its channels, which are all busy at once."""

    bot: Process
    work: Work
    channels: list[world.Channel]
    turns: int
    """How many times a round each channel does the work."""
    lag: float = 0.02
    """The seconds for which the bot may put work off, as Tableside does until a table is quiet."""
    rounds: list[Round] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.players = [Player(self.bot.discord, name) for name in PLAYERS]
        self._first = 0

    async def run(self) -> Round:
        self.bot.discord.forget()
        self._first += self.turns
        cpu, start = self.bot.cpu_seconds(), time.perf_counter()
        moves = sum(await asyncio.gather(*map(self._keep_busy, self.channels)))
        seconds = time.perf_counter() - start
        await self._settle()
        return Round(moves, seconds, self.bot.cpu_seconds() - cpu, len(self.bot.discord.requests))

    async def _keep_busy(self, channel: world.Channel) -> int:
        moves = 0
        for turn in range(self._first, self._first + self.turns):
            moves += await self.work(self.players[turn % len(self.players)], channel)
        return moves

    async def _settle(self) -> None:
        """Wait out work left over after the last answer, so that its CPU time counts here."""
        await asyncio.sleep(self.lag)
        while True:
            before = self.bot.cpu_seconds()
            await asyncio.sleep(0.02)
            if self.bot.cpu_seconds() - before < 0.001:
                return

    @property
    def rates(self) -> list[float]:
        return [each.moves / each.seconds for each in self.rounds]

    @property
    def cpu_costs(self) -> list[float]:
        return [each.cpu_seconds / each.moves for each in self.rounds]

    @property
    def requests_a_move(self) -> float:
        return sum(each.requests for each in self.rounds) / sum(each.moves for each in self.rounds)


async def take_turns(runners: list[Runner], rounds: int) -> None:
    """Warm each runner up, then run one at a time, with a different one first in each round."""
    for runner in runners:
        await runner.run()
    for number in range(rounds):
        first = number % len(runners)
        for runner in runners[first:] + runners[:first]:
            runner.rounds.append(await runner.run())


def ratios(these: list[float], those: list[float]) -> list[float]:
    """Compare round with round, since neighbours in time share the machine's noise."""
    return [this / that for this, that in zip(these, those, strict=True)]


def ratio(these: list[float], those: list[float]) -> float:
    return median(ratios(these, those))
