"""Print Tableside's speed beside its rivals', and how it holds up as its database grows."""

import argparse
import asyncio
import gc
import platform
import pstats
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from tempfile import NamedTemporaryFile

from benchmarks import books
from benchmarks.isolation import HEADS, measure
from benchmarks.polling import poll_idle_tables
from benchmarks.rounds import (
    Runner,
    fiction_roll,
    file_roll,
    fireside_roll,
    plain_roll,
    ratio,
    ratios,
    take_turns,
)
from benchmarks.stage import (
    CHANNELS,
    Stage,
    at_rest,
    campaign_table,
    channels,
    file_tables,
    fireside_tables,
    fullest_table,
    multiply,
    play_fiasco,
)
from bot.engine.outbox import SAVE_AFTER
from bot.host.running import TRIM_EVERY


@dataclass
class Size:
    """How much to measure."""

    rounds: int
    moves: int
    tables: int
    campaign: int


LAG = SAVE_AFTER + 1.5

FULL = Size(rounds=30, moves=100_000, tables=100_000, campaign=10_000)
QUICK = Size(rounds=5, moves=6_000, tables=5_000, campaign=600)


def show(title: str, heads: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    print(f"\n{title}\n")
    for row in [heads, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)


def spread(these: list[float], those: list[float]) -> str:
    low, middle, high = quantiles(ratios(these, those), method="inclusive")
    return f"{middle:.2f}× ({low:.2f}–{high:.2f})"


def verdict(met: bool) -> str:
    return "met" if met else "missed"


async def speed(size: Size) -> None:
    async with Stage() as stage:
        # A process each, as the rivals have, so that none collects another's garbage.
        plain, seated, ours, from_file = [await stage.start() for _ in range(4)]
        runners = {
            "Tableside, plain roll": Runner(plain, plain_roll, channels(plain), 6),
            "Tableside, plain roll at a table": (
                Runner(seated, plain_roll, await fireside_tables(seated), 6, LAG)
            ),
            "Tableside, Fireside": Runner(ours, fireside_roll, await fireside_tables(ours), 2, LAG),
            "Tableside, a game from a file": (
                Runner(from_file, file_roll, await file_tables(from_file), 2, LAG)
            ),
        }
        for name, entry, work, turns in [
            ("d20", "rollers:on_d20", plain_roll, 6),
            ("constants", "rollers:constants", plain_roll, 6),
            ("aiosqlite's defaults", "games:on_aiosqlite", fireside_roll, 2),
            ("no database", "games:no_database", fireside_roll, 2),
        ]:
            rival = await stage.rival(entry)
            runners[name] = Runner(rival, work, channels(rival), turns)
        await take_turns(list(runners.values()), size.rounds)

    show(
        f"{CHANNELS} busy channels, medians of {size.rounds} rounds",
        ["Bot", "Moves a second", "CPU a move", "Busy", "Requests a move"],
        [
            [
                name,
                f"{median(runner.rates):,.0f}",
                f"{median(runner.cpu_costs) * 1e6:,.0f} µs",
                f"{median(each.cpu_seconds / each.seconds for each in runner.rounds):.0%}",
                f"{runner.requests_a_move:.2f}",
            ]
            for name, runner in runners.items()
        ],
    )
    show(
        "Speed beside the rivals (median and quartiles; higher is better)",
        ["Work", "Beside", "By the clock", "By CPU time", "Target"],
        [
            [
                work,
                rival,
                spread(runners[work].rates, runners[rival].rates),
                spread(runners[rival].cpu_costs, runners[work].cpu_costs),
                f"{kind} {target}×: "
                + verdict(ratio(runners[work].rates, runners[rival].rates) >= target),
            ]
            for work, rival, kind, target in [
                ("Tableside, plain roll", "d20", "must reach", 1.0),
                ("Tableside, plain roll", "constants", "goal", 0.95),
                ("Tableside, Fireside", "aiosqlite's defaults", "must reach", 0.8),
                ("Tableside, Fireside", "aiosqlite's defaults", "goal", 1.0),
                ("Tableside, a game from a file", "Tableside, Fireside", "goal", 1.0),
            ]
        ],
    )


async def memory(size: Size) -> None:
    async with Stage() as stage:
        bot = await stage.start()
        runner = Runner(bot, fireside_roll, await fireside_tables(bot), 1)
        moves, rows = 0, []

        async def weigh(after: str) -> None:
            await at_rest(bot)
            sizes = bot.resident_bytes(), bot.peak_bytes()
            rows.append([after, *(f"{each / 1e6:.1f} MB" for each in sizes)])

        for fifth in range(6):
            while moves < size.moves * fifth / 5:
                moves += (await runner.run()).moves
            await weigh(f"{moves:,} Fireside moves")
        await play_fiasco(bot, games=5)
        await asyncio.sleep(TRIM_EVERY)
        await weigh("and 5 games of Fiasco at once")
    show("Memory (target: under 110 MB, and level)", ["After", "At rest", "Peak so far"], rows)


async def crowd(size: Size) -> None:
    async with Stage() as stage:
        empty, full = await stage.start(), await stage.start()
        await Runner(full, fireside_roll, await fireside_tables(full, 1), 1).run()
        await full.stop()
        multiply(full.database, size.tables)
        began = time.perf_counter()
        await full.start()
        note = f"{full.database.stat().st_size / 1e6:,.0f} MB, "
        note += f"connected in {time.perf_counter() - began:.1f} s"
        few, many = [
            Runner(bot, fireside_roll, await fireside_tables(bot), 2) for bot in (empty, full)
        ]
        await take_turns([few, many], size.rounds)
    show_costs(f"With {size.tables:,} stored tables ({note})", many, {"with none": few})


async def polling(size: Size) -> None:
    few, many = [await poll_idle_tables(tables) for tables in (1, size.tables)]
    show(
        "Looking for reminders that are due, once an hour (target: no dearer with idle tables)",
        ["Idle tables", "A round", "Steps of SQLite's"],
        [
            [f"{tables:,}", f"{cost.seconds * 1e6:,.0f} µs", f"{cost.steps:,}"]
            for tables, cost in [(1, few), (size.tables, many)]
        ],
    )


async def campaign(size: Size) -> None:
    async with Stage() as stage:
        bot = await stage.start()
        old, young, new = [
            Runner(bot, fireside_roll, await fireside_tables(bot, 1), 10) for _ in range(3)
        ]
        for runner, moves in (old, size.campaign), (young, 100):
            while moves > 0:
                moves -= (await runner.run()).moves
        for _ in range(size.rounds):
            new.channels = await fireside_tables(bot, 1)
            for runner in (old, young, new):
                runner.rounds.append(await runner.run())
    others = {"from move 100": young, "in a table's first 30 moves": new}
    show_costs(f"From move {size.campaign:,} of one campaign, a move at a time", old, others)


async def notes(size: Size) -> None:
    async with Stage() as stage:
        bot = await stage.start()
        few, many = [
            Runner(bot, fiction_roll, [await campaign_table(bot, count)], 10)
            for count in (100, 2000)
        ]
        await take_turns([few, many], size.rounds)
    show_costs("A campaign of 30 characters with 2,000 notes", many, {"with 100": few}, 1.5)


def show_costs(title: str, heavy: Runner, others: dict[str, Runner], most: float = 1.2) -> None:
    show(
        f"{title}: {1000 / median(heavy.rates):.2f} ms a move (lower is better)",
        ["Beside a move", "By the clock", "By CPU time", "Target"],
        [
            [
                name,
                spread(light.rates, heavy.rates),
                spread(heavy.cpu_costs, light.cpu_costs),
                f"at most {most}×: {verdict(ratio(light.rates, heavy.rates) <= most)}",
            ]
            for name, light in others.items()
        ],
    )


async def picture(size: Size) -> None:
    rows = []
    for seats in (3, 4, 5):
        times = []
        for number in range(size.rounds):
            tableau, began = fullest_table(seats, number), time.perf_counter()
            tableau.draw()
            times.append((time.perf_counter() - began) * 1000)
        rows.append([str(seats), f"{median(times):.0f} ms", f"{max(times):.0f} ms"])
    show("Drawing the Fiasco table (target: under 150 ms)", ["Seats", "Median", "Slowest"], rows)


async def book(size: Size) -> None:
    targets = "a one-shot in under 2 s, 2,500 entries in one file, a job of at most 1,074 MB"
    rows = await books.measure([2500, 25_000] if size is FULL else [2500])
    show(f"Making a book (target: {targets})", books.HEADS, rows)


async def isolation(size: Size) -> None:
    for times in (1, 10) if size is FULL else (1,):
        targets = "a wait under 3 s, a stall of at most 250 ms, at most 250 MB"
        show(
            f"Isolation at {times}× the usual size (target: {targets})", HEADS, await measure(times)
        )


async def profile(size: Size, work: str, file: Path) -> None:
    async with Stage() as stage:
        bot = await stage.start(LOOPBACK_PROFILE=str(file))
        if work == "plain":
            runner = Runner(bot, plain_roll, channels(bot), 6)
        else:
            runner = Runner(bot, fireside_roll, await fireside_tables(bot), 2)
        await take_turns([runner], size.rounds)
        await bot.stop()
    pstats.Stats(str(file)).sort_stats("tottime").print_stats(40)


PARTS = {
    part.__name__: part
    for part in (speed, memory, crowd, polling, campaign, notes, picture, book, isolation)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="Databases go in TMPDIR, which should be on a real disk so that a sync costs.",
    )
    parser.add_argument("--quick", action="store_true", help="a short run, for rough figures")
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument(
        "--profile", choices=["plain", "fireside"], help="profile the bot at this work instead"
    )
    parser.add_argument("--stats", type=Path, help="keep the profile in this file, for pstats")
    arguments = parser.parse_args()
    size = QUICK if arguments.quick else FULL

    gc.set_threshold(50_000)  # In this process only, which must not be what holds a bot back.
    print(f"Python {platform.python_version()} on {platform.platform()}")
    if arguments.profile:
        with NamedTemporaryFile() as scratch:
            file = (arguments.stats or Path(scratch.name)).resolve()
            asyncio.run(profile(size, arguments.profile, file))
    else:
        for name in arguments.only or PARTS:
            asyncio.run(PARTS[name](size))


if __name__ == "__main__":
    main()
