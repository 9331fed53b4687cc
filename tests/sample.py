"""Play an invented game, and keep its export, its book and a spread: python -m tests.sample

The spread needs poppler's pdftoppm.
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from tests.bot.book.drawings import cameo, chart, ferry, saved
from tests.simulated import simulate

ROOT = Path(__file__).parents[1]
SPREAD = (1, 4, 5, 6)

PREMISE = {
    "place": "Saltmarket, a town on stilts, where the tide goes out for a mile.",
    "trouble": "Tonight it went out and did not come back, and the ferry is standing on the mud "
    "with its lamps lit and nobody aboard.",
    "villain": "The Tollkeeper",
    "motive": "It has kept count of every crossing for two hundred years, and wants paying.",
    "opening": "Far out on the flats, someone rings the ferry's bell.",
}
CAST = {
    "ada": ("Wren", "Jumpy smuggler", "Locks\nTall tales\nSmall boats", "Can't refuse a bet",
            "A brass key that fits nothing in town"),
    "bo": ("Old Tam", "Retired ferryman", "Knots\nReading weather\nBeing believed",
           "Never admits a debt", "His late wife's oilskin"),
    "cy": ("Sister Ivy", "Doubting nun", "Arithmetic\nStitching wounds\nSinging",
           "Has to be right", "The parish ledger"),
}  # fmt: skip


async def play(server):
    gm, ada, bo, cy = server.gm, server.ada, server.bo, server.cy

    async def write(person, text):
        await person.slash("story write", text=text)

    async def show(person, text, picture, alt):
        form = await person.slash("story write")
        await form.submit(text=text, picture=("picture.png", saved(picture)), alt=alt)

    async def roll(person, what, dice, *presses, told):
        card = (await person.slash("roll", what=what)).card
        for label in presses:
            await person.press(label, card)
        server.script(*dice)
        await person.press("Roll", card)
        for teller, text in told:
            await (await teller.press("What happened?", card)).submit(text=text)

    await gm.slash("fireside start", title="The Ferry at Low Water")
    await gm.press("Give me a premise")
    await (await gm.press("Type my own")).submit(**PREMISE)
    for player, sheet in CAST.items():
        person, (name, role, *_rest) = getattr(server, player), sheet
        form = await person.slash("fireside character")
        await form.submit(**dict(zip(form.fields, sheet, strict=True)))
        await person.slash("sheet")
        portrait = "portrait.png", saved(cameo(role.split()[-1]))
        await (await person.press("Portrait")).submit(picture=portrait, alt=f"{name}, in profile")

    await gm.slash("story scene", title="The flats")
    await show(
        gm,
        "By midnight half the town is on the sea wall in its nightclothes, and none of "
        "it is going any further. The mud shines. Fish lie about on it, gasping and offended. "
        "The bell rings again: two strokes, the signal for *last passengers*.",
        ferry(),
        "The ferry on the mud, with her lamps lit",
    )
    await write(
        bo,
        "“That's my bell,” says Tam, who has not set foot on the ferry since the "
        "funeral. He is already halfway down the ladder. “And that is not how you ring it.”",
    )
    await show(
        cy,
        "Ivy follows, with the ledger under her arm, on the grounds that somebody ought "
        "to write this down correctly. She has also brought the parish's chart.",
        chart(),
        "The flats, with a path that the parish knows nothing about",
    )
    await roll(
        ada,
        "find the smugglers' path across the mud",
        (2, 5),
        "Talent",
        told=[
            (
                ada,
                "Wren has walked it a hundred times with brandy on her back, but always in the "
                "dark, and always with the sea hurrying her. With all night to do it in, she keeps "
                "forgetting the way.",
            ),
            (
                gm,
                "She gets them across. But when they look back, their footprints are filling with "
                "water, one after another, *toward* them.",
            ),
        ],
    )

    await gm.slash("story scene", title="Fares, please")
    await write(
        gm,
        "It sits in the ticket booth, folded up like a wet umbrella. It has a great "
        "many fingers, and it is counting on all of them.\n\n“Four hundred and six thousand, nine "
        "hundred and twelve crossings,” it says. “Paid for: none. I have taken the sea as "
        "security.”",
    )
    await gm.slash("fireside monster", name="The Tollkeeper", strength="weak")
    await roll(
        bo,
        "tell it that the town has always paid",
        (1, 3),
        "Talent",
        told=[
            (
                bo,
                "Tam looks it in what he hopes is the eye, and lies beautifully. There was always "
                "a penny dropped over the side. Every crossing. He saw to it himself.",
            ),
            (
                gm,
                "It opens one hand. In the palm is a jam jar, and Tam knows it, because for thirty "
                "years it stood on his own mantelpiece, filling up with pennies.",
            ),
        ],
    )
    await write(cy, "“Oh, *Tam*,” says Ivy.")
    await write(bo, "“She was ill,” he says. “It was only a penny.”")
    await roll(
        cy,
        "audit the Tollkeeper's accounts",
        (6, 4, 2),
        "Talent",
        "Item",
        told=[
            (
                cy,
                "Ivy lays the parish ledger on the counter, open at the drownings, and reads them "
                "out. All sixty-one. It takes some time. “These people paid for a crossing that "
                "they did not receive,” she says. “I make that a refund. Shall we discuss "
                "**interest**?”",
            ),
            (gm, "One by one, the fingers stop moving."),
        ],
    )

    await gm.slash("story scene", title="Double or nothing")
    await write(
        gm,
        "“That leaves one penny,” the Tollkeeper says at last, “and I will have it from "
        "the ferryman, or I will have the ferryman.” Tam turns out his pockets. String, mostly.",
    )
    await write(
        ada,
        "Wren hears someone say, “I bet you can't guess what this key opens,” and is "
        "horrified to recognise the voice.",
    )
    await roll(
        ada,
        "bluff it with the brass key",
        (3, 6, 6),
        "Talent",
        "Item",
        told=[
            (
                ada,
                "It guesses every lock in Saltmarket, and then every lock under the sea. It is "
                "still guessing at dawn. Wren has never known what the key opens, and it turns "
                "out that a thing which has to finish counting cannot bear that at all.",
            ),
        ],
    )
    await write(
        gm,
        "The tide comes back like a crowd let out of church. The ferry lifts, creaks, "
        "and turns for home by habit.",
    )
    await write(
        bo,
        "Halfway over, Tam finds something in the lining of the oilskin, where she must "
        "have sewn it. He looks at it for a while. Then he drops it over the side, and rings the "
        "bell properly.",
    )
    await gm.slash("table end")
    return (await gm.press("End the game")).card


def spread(book, picture):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["pdftoppm", "-png", "-scale-to", "720", book, f"{folder}/page"], check=True)
        files = sorted(Path(folder).iterdir())
        pages = [Image.open(files[number - 1]).convert("RGB") for number in SPREAD]
    width, height, gap = *pages[0].size, 16
    sheet = Image.new("RGB", ((width + gap) * len(pages) - gap, height), "#8a8580")
    for number, page in enumerate(pages):
        sheet.paste(page, (number * (width + gap), 0))
    sheet.save(picture, optimize=True)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with simulate(Path(folder)) as server:
            ending = await play(server)
            [export] = (await server.gm.slash("table export")).whisper.files.values()
    (ROOT / "bot/host/demo/sample.zip").write_bytes(export)
    book = ROOT / "docs/sample-book.pdf"
    book.write_bytes(next(data for name, data in ending.files.items() if name.endswith(".pdf")))
    spread(book, ROOT / "bot/host/demo/book.png")


if __name__ == "__main__":
    asyncio.run(main())
