"""Each release is run from git and stopped in mid-game, and this one plays on from there."""

import signal
import subprocess
from math import inf

import pytest

from tests.loopback import faults
from tests.loopback.process import ROOT, TABLESIDE, Process
from tests.loopback.server import PATIENCE, Discord, until
from tests.process.games import GAMES
from tests.process.tables import Move, each

FIRST, SECOND = "2366600", "fc2e57b"


def checked_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy's history does not have {commit}")
    folder.mkdir()
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    return str(folder)


async def shown(table, label):
    return (await until(lambda: [m for m in table.channel.public if m.button(label)], label))[-1]


async def roll(table, what):
    await Move(table.ada.slash(table.channel, "roll", what=what))
    return await until(lambda: next((m for m in table.channel.public if what in m.text), None))


@pytest.mark.parametrize("release", [FIRST, SECOND])
async def test_buttons_forms_undo_and_pending_messages_outlast_an_upgrade(tmp_path, release):
    old = checked_out(release, tmp_path / "release")
    database = tmp_path / "games.db"
    async with (
        Discord(window=PATIENCE) as discord,
        Process(discord, database, "bot.cli:main", PYTHONPATH=old) as bot,
    ):
        tables = fireside, fiction, fiasco = [game(bot) for game in GAMES]
        await each(lambda table: table.start(), tables)
        result = await roll(fireside, "leap the ditch")
        await Move(fireside.ada.press(result, "Roll"))
        action = await roll(fireside, "climb the wall")
        aid = await fireside.bo.press(action, "Aid")
        await roll(fiction, "bluff the guard")
        opposition = await fiction.gm.press(await shown(fiction, "Opposition"), "Opposition")
        await Move(fiasco.ada.press(await shown(fiasco, "Join"), "Join"))
        if release == SECOND:  # which was the first to save what it had yet to show
            outage = discord.script(faults.unavailable, *faults.ANSWERS, times=inf)
            before = fireside.moves()
            fireside.gm.slash(fireside.channel, "fireside risk", level="low")
            fireside.bo.slash(fireside.channel, "roll", what="swim the moat")
            await until(lambda: fireside.moves() == before + 2)
        await bot.stop(signal.SIGKILL)

        if release == SECOND:
            outage.times = 0
        discord.commands.clear()
        bot.entry, bot.environment["PYTHONPATH"] = TABLESIDE, str(ROOT)
        await bot.start()
        if release == SECOND:
            await until(lambda: not fireside.pending())
            texts = [message.text.lower() for message in fireside.channel.public]
            assert sum("swim the moat" in text for text in texts) == 1
            assert sum("low risk" in text and "about to roll" not in text for text in texts) == 1
            for _ in range(2):
                await Move(fireside.gm.slash(fireside.channel, "table undo"))

        assert await Move(fireside.gm.slash(fireside.channel, "table undo"))
        await until(lambda: not action.button("Roll"))
        assert not await Move(fireside.bo.submit(aid, {"How": "a boost"}))
        assert await Move(fireside.gm.press(result, "GM: +1 stress"))
        typed = {"Who": "The troll", "What happens": "It stops her"}
        assert await Move(fiction.gm.submit(opposition, typed))
        assert await Move(fiasco.bo.press(await shown(fiasco, "Join"), "Join"))

        for table in tables:
            await until(lambda: not table.pending())  # noqa: B023
            table.told = table.moves()
            for _ in range(4):
                await table.play()
    assert "Traceback" not in bot.log
