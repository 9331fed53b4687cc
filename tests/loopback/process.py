"""A bot in a process of its own, connected to a loopback Discord. Measuring it needs Linux."""

import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import PATIENCE, until

ROOT = Path(__file__).parents[2]
TABLESIDE = "bot.host.cli:main"


class Process:
    """Can be started again after it ends. `async with` starts it, and kills it at the end."""

    def __init__(self, discord, database, entry=TABLESIDE, **environment):
        self.discord = discord
        self.database = database
        self.entry = entry
        self.environment = {
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": discord.token,
            "TABLESIDE_DATABASE": str(database),
            **environment,
        }
        self._output = bytearray()
        self._child = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def start(self):
        """Start the bot, and wait until every shard is connected and its commands are known."""
        self.discord.gateway.sessions.clear()
        await self._spawn()
        await until(lambda: not self.running or self._ready())
        assert self.running, f"The bot ended as it started:\n{self.log}"

    async def run(self, *arguments):
        """Run a command that ends by itself, and return its exit status."""
        await self._spawn(*arguments)
        return await self.wait()

    async def stop(self, how=signal.SIGTERM):
        """Send a signal, and return the exit status."""
        if self.running:
            with suppress(ProcessLookupError):  # Ctrl-C reaches the bot too
                os.kill(self.pid, how)
        return await self.wait()

    async def wait(self):
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.shield(self._reader)
                return await self._child.wait()
        finally:
            self._child.stdin.close()

    async def logged(self, words):
        await until(lambda: words in self.log, words)

    @property
    def log(self):
        """All that it has written to stdout and stderr, over every start."""
        return self._output.decode(errors="replace")

    @property
    def running(self):
        return self._child.returncode is None

    @property
    def pid(self):
        return self._child.pid

    def cpu_seconds(self):
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    def resident_bytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE")

    def peak_bytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024

    def _ready(self):
        return self.discord.gateway.connected and self.discord.commands

    async def _spawn(self, *arguments):
        # Its own folder and a bare environment keep a developer's .env and real token out.
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.loopback.launch", self.discord.url, self.entry),
            *arguments,
            cwd=self.database.parent,
            env=self.environment,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self._child.stdout))

    async def _read(self, output):
        while chunk := await output.read(2**16):
            self._output += chunk
