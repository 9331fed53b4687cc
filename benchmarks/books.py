"""What a book costs, from the command to the last file."""

import asyncio
import os
import re
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from benchmarks.isolation import Upload, Worst
from benchmarks.stage import Stage
from tests.campaigns import as_file, campaign
from tests.loopback.process import Process

HEADS = ["Story", "Format", "Took", "CPU time", "Files", "Largest job"]
FORMATS = "phone", "print", "epub"


async def measure(sizes: list[int]) -> list[list[str]]:
    """Return a row for each format of the sample one-shot, and of campaigns of so many entries."""
    stories = {"A one-shot": ("game.zip", (files("bot.host.demo") / "sample.zip").read_bytes())}
    for moves in sizes:
        stories[f"{moves:,} entries"] = as_file(campaign(3, 200, moves), packed=True)
    async with Stage() as stage:
        bot = await stage.start()
        return [
            [name, form, *await make(bot, file, form)]
            for name, file in stories.items()
            for form in FORMATS
        ]


async def make(bot: Process, file: Upload, form: str) -> list[str]:
    table = Worst(bot, 1)
    await table.bring(file, table.channel)
    known, peak = set(table.channel.messages), 0
    began, used = time.perf_counter(), _cpu_seconds(bot)
    asked = table.someone().slash(table.channel, "story book", format=form)

    def posted() -> dict[str, bytes]:
        new = (each for each in table.channel.public if each.id not in known)
        return {name: data for each in new for name, data in each.files.items()}

    while not posted():
        peak = max(peak, _largest_job(bot))
        await asyncio.sleep(0.05)
    took, used = time.perf_counter() - began, _cpu_seconds(bot) - used
    await asyncio.sleep(1)  # for any further volume
    if any(name.endswith(".md") for name in posted()):
        raise RuntimeError(f"There was no book: {asked.said}")
    sizes = " + ".join(f"{len(data) / 1e6:.1f}" for data in posted().values())
    return [f"{took:.1f} s", f"{used:.1f} s", f"{sizes} MB", f"{peak / 1e6:.0f} MB"]


def _cpu_seconds(bot: Process) -> float:
    """Count the bot, and its jobs that have ended."""
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def _largest_job(bot: Process) -> int:
    """Return the address space of the bot's largest child, which is what a job's limit is on."""
    peaks = [0]
    with suppress(OSError):  # a job has just ended
        for children in Path(f"/proc/{bot.pid}/task").glob("*/children"):
            for job in (Path("/proc", pid) for pid in children.read_text().split()):
                if "job_process" in (job / "cmdline").read_text():
                    peaks += map(int, re.findall(r"VmPeak:\s*(\d+)", (job / "status").read_text()))
    return max(peaks) * 1024
