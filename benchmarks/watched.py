"""Tableside, with a watch that prints how long its event loop is held."""

import asyncio
import time

from bot.client import Tableside
from bot.host import cli

TICK = 0.01


async def _watch() -> None:
    while True:
        began, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(TICK)
        late = time.perf_counter() - began - TICK
        if late > TICK:
            # A busy machine makes the loop late too, but only the bot's own work takes its CPU.
            print(f"stalled {min(late, time.process_time() - cpu):.3f}")


def main() -> object:
    async def on_connect(_bot: Tableside) -> None:
        await _watch()

    Tableside.on_connect = on_connect  # type: ignore[attr-defined]
    return cli.main()
