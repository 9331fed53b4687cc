"""`tableside demo`, as a process, played in a browser."""

import asyncio
import re
import signal
import sys

import pytest
from playwright.async_api import expect

from bot.host.demo import demo as serving
from tests.browser import CHROMIUM, DESKTOP, PHONE, browse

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


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")
async def test_on_a_phone_all_that_the_welcome_says_works_and_is_in_view():
    async def in_view(element):
        await expect(element.last).to_be_in_viewport(ratio=0.99, timeout=30_000)

    async with serving() as preview, browse(preview.url, PHONE) as tab:
        await in_view(tab.chat.get_by_role("combobox"))  # the last of the welcome's controls
        await tab.page.locator("#channel-composer-input").click()
        await tab.page.keyboard.type("/roll 2d6+1\n", delay=100)
        await in_view(tab.chat.get_by_text("2d6 + 1"))
        await tab.slash("odds", what="2d6+1")
        await in_view(chart := tab.chat.locator(".gallery-image"))
        card = await tab.chat.locator(".gallery-item").bounding_box()
        assert card["height"] == pytest.approx((await chart.bounding_box())["height"], abs=4)
        await tab.press("Start Fireside")
        await in_view(tab.chat.get_by_text("Surprise me"))

        await tab.go_to("The docks")
        await tab.long_press("That one sank", "Apps", "Add to story")
        await tab.slash("story keep")
        await tab.press("Keep")
        await tab.slash("roll", what="signal the ship")
        await tab.go_to("game-night")
        await tab.slash("story previously")
        assert re.search("The fog comes in.*That one sank", await tab.text(), re.DOTALL)
        await tab.slash("table show")
        await tab.chat.locator("a.markdown-link").last.click()
        await expect(tab.page.locator("#channel-name")).to_have_text("The docks", timeout=30_000)

        await tab.go_to("my-game")
        await tab.long_press("I wrote a game", "/library add")
        await tab.press("Save")
        await tab.slash("help")
        await tab.chat.locator(".command-mention").get_by_text("/play").click()
        await tab.page.keyboard.press("Enter")
        await tab.page.get_by_role("option", name="One Last Job").click()
        await tab.page.locator("#send-message").click()
        await tab.settle()
        await tab.slash("roll", what="pull it off")
        await in_view(tab.chat.get_by_text("Like the old days"))
