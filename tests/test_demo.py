"""`tableside demo`, as a process, played in a browser."""

import asyncio
import re
import signal
import sys

import pytest

from tests.browser import CHROMIUM, DESKTOP, browse

# Tests that are run in the background inherit it ignored.
HEED_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")
async def test_the_demo_shows_a_finished_game_and_plays_fireside_and_fiasco(tmp_path):
    command = [
        sys.executable,
        "-c",
        f"{HEED_CTRL_C}; from bot.host.cli import main; main(['demo'])",
    ]
    pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
    demo = await asyncio.create_subprocess_exec(*command, **pipes)
    try:
        async with asyncio.timeout(120):
            [address] = re.findall(r"http://\S+", (await demo.stdout.readline()).decode())
            async with browse(address, DESKTOP) as tab:
                await tab.press("See a finished game")
                assert "the-ferry-at-low-water.pdf" in await tab.text()
                spread = tab.chat.get_by_role("img", name="Four pages of a book").last
                assert await spread.evaluate("image => image.decode().then(() => image.width)")

                await tab.press("Start Fireside")
                await tab.become("Ada")
                await tab.slash("roll", what="jump the gap")
                await tab.press("Talent")
                await tab.become("Bo")
                await tab.press("Aid")
                await tab.submit(how="a boost")
                assert "42% success" in await tab.text()
                await tab.become("Ada")
                await tab.press("Roll")
                assert re.search(r"Bo: ●○○○○ 1/5 stress", await tab.text())

                await tab.press("See a finished game")  # which leaves this one as it is
                await tab.become("Gwen")
                await tab.slash("table end")
                await tab.press("End the game")
                await tab.press("Start Fiasco")
                for player in ("Ada", "Bo"):
                    await tab.become(player)
                    await tab.press("Join")
                await tab.become("Gwen")
                await tab.press("Begin")
                await tab.choose("Relationship")  # a menu under a picture
                await tab.press("Quick setup")
                await tab.press("Start Act One")
                await tab.press("Resolve")
                await tab.react("⚫")
                assert "It goes badly for Gwen" in await tab.text()
            demo.send_signal(signal.SIGINT)
            _, complaints = await demo.communicate()
            assert (demo.returncode, complaints) == (0, b"")
    finally:
        if demo.returncode is None:
            demo.kill()
            await demo.wait()
