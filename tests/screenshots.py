"""Take the pictures of cards in docs/images: python -m tests.screenshots

It needs Chromium.
"""

import asyncio
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.host.demo.page import DemoPage
from tests.browser import browse
from tests.cogs.fiasco import play as fiasco
from tests.cogs.fiction_first import play as fiction
from tests.cogs.fireside.play import make_character
from tests.cogs.story.play import tell
from tests.dice import seeded
from tests.simulated import simulate

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WINDOW, SCALE = (520, 1000), 1.5
GAP, BACKGROUND = 24, "#313338"


async def fireside(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("fireside start")
    await make_character(ada)
    await gm.slash("fireside monster", name="Bridge troll", strength="strong")
    card = (await ada.slash("roll", what="tip the troll off its own bridge")).card
    for label in "Talent", "Push":
        await ada.press(label)
    await (await bo.press("Aid")).submit(how="I pose as the landlord")
    yield
    server.script(2, 4, 5, 1)
    await ada.press("Roll")
    await tell(
        gm,
        card,
        "The troll goes over the rail with a howl, and takes Wren's pack with it. "
        "Somewhere downstream, a brass key is sinking.",
    )
    yield


async def fiction_first(server):
    await fiction.open_table(server)
    card = (await server.ada.slash("roll", what="I slip through the salt gate unseen")).card
    await fiction.argue(server.ada, "I am quieter, because I am barefoot\nI am lucky")
    await fiction.join(server.bo, "I distract him, because I am loud")
    await fiction.oppose(server.gm, "He is alert, because the bell just rang", "Sergeant Voss")
    await fiction.strike(server.gm, "lucky")
    await server.gm.press("Roll", card)
    yield
    server.script(3, 4, 5, 2)
    await server.ada.press("Roll", card)
    yield


async def newest_card(server):
    page = DemoPage(server.env, [server.channel], [server.cy.actor])
    async with page, browse(page.url, WINDOW, SCALE) as tab:
        return Image.open(BytesIO(await tab.chat.locator(".component-container").last.screenshot()))


async def side_by_side(server, play):
    cards = [await newest_card(server) async for _ in play(server)]
    step, height = cards[0].width + GAP, max(card.height for card in cards)
    sheet = Image.new("RGB", (step * len(cards) + GAP, height + 2 * GAP), BACKGROUND)
    for number, card in enumerate(cards):
        sheet.paste(card, (GAP + number * step, GAP))
    return sheet


async def fiasco_table(server, phases):
    server.chance = seeded(3)  # with which no two cards are alike
    async for phase in phases(server, 4):
        if phase == "act-two":
            break
    files = (await server.gm.press("See table")).whisper.files
    return next(Image.open(BytesIO(data)) for name, data in files.items() if name.endswith(".png"))


async def main():
    for name, take, play in (
        ("fireside", side_by_side, fireside),
        ("fiction-first", side_by_side, fiction_first),
        ("fiasco", fiasco_table, fiasco.phases),
    ):
        with tempfile.TemporaryDirectory() as folder:
            async with simulate(Path(folder)) as server:
                (await take(server, play)).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
