"""Walks through the phases of Open table, a game with dice and a game with turns."""

from pathlib import Path

FAMILIES = Path(__file__).parents[2] / "rules/custom/families"


def family(name):
    return (FAMILIES / f"{name}.txt").read_text("utf-8")


async def upload(person, text):
    return await person.slash("library add", file=("game.txt", text.encode()))


async def add(person, text):
    await upload(person, text)
    return await person.press("Save")


async def start(person, text):
    """Add a game to the library, and open a table of it."""
    await add(person, text)
    return await person.slash("play", game=text.splitlines()[0].removeprefix("Game: "))


async def add_number(person, whose=None, **typed):
    await person.slash("sheet", **{"player": whose} if whose else {})
    return await (await person.press("Add a number or track")).submit(**typed)


async def open_table(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("play", game="Open table")
    await (await gm.press("Set up")).submit(game="Rust Saints", title="The Long Dry")
    yield "started"
    await (await ada.press("My character")).submit(name="Wren", aboutthem="Drives the *tanker*.")
    await add_number(ada, name="Cool", value="2")
    await add_number(gm, ada, name="Harm", highest="6")
    await gm.press("Harm +")
    await (await bo.press("Save a roll")).submit(name="Keep cool", dice="2d6+{Cool} outcomes")
    yield "sheets"
    server.script(3, 4)
    await ada.slash("roll", what="keep cool on the ledge")
    await gm.slash("roll", what="d20+{Cool or Harm}", player=ada)
    await bo.slash("roll", what="climb the mast")
    yield "rolls"


async def night_mail(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("play", game="The Night Mail")
    await (await ada.press("My character")).submit(name="Wren", post=["Guard"])
    await (await ada.press("Next page")).submit(kit="A brass key")
    await bo.press("Surprise me")
    yield "characters"
    await ada.slash("roll", what="press on through the ford")
    await ada.press("Wits")
    await ada.press("My kit helps")
    await (await bo.press("Aid")).submit(how="I hold the lamp")
    yield "roll-open"
    server.script(2, 3)
    await ada.press("Roll")
    await ada.slash("sheet")
    yield "rolled"


async def one_more_song(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("play", game="One More Song")
    await ada.press("Join")
    await bo.press("Join")
    await (await ada.press("My character")).submit(name="Wren")
    yield "gathering"
    await gm.press("Begin")
    yield "opening"
    for _ in range(4):
        await bo.press("Next")
    await (await gm.press("Answer")).submit(text="It was *Ada's* idea.")
    yield "turn"
    await ada.press("Pass it on")
    await bo.press("Last card")
    await bo.press("Ask it")
    await (await bo.press("Answer")).submit(text="I go back on.")
    yield "last-card"
