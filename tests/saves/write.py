"""Keep a database and an export of each game in each phase: python -m tests.saves.write NAME"""

import asyncio
import lzma
import sys
import tempfile
from pathlib import Path

from bot.db.copying import back_up
from tests.cogs.games import GAMES, export_from
from tests.simulated import simulate


async def write(target):
    target.mkdir()
    for game, phases in GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            async with simulate(Path(folder)) as server:
                async for phase in phases(server):
                    name, copy = f"{game}-{phase}", Path(folder, f"{phase}.db")
                    back_up(server.settings.database, copy)
                    (target / f"{name}.db.xz").write_bytes(lzma.compress(copy.read_bytes()))
                    (target / f"{name}.json").write_text(await export_from(server.gm), "utf-8")


if __name__ == "__main__":
    asyncio.run(write(Path(__file__).parent / sys.argv[1]))
