from rules.fireside.state import Fireside

WREN = {
    "name": "Wren",
    "role": "Jumpy smuggler",
    "talents": "Locks\nTall tales\nSmall boats",
    "flaw": "Can't refuse a bet",
    "something": "A brass key",
}


async def make_character(person, **fields):
    return await (await person.slash("fireside character")).submit(**WREN | fields)


async def phases(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await gm.slash("fireside start", title="Troll Bridge")
    yield "started"
    await make_character(ada)
    await gm.slash("fireside monster", name="Troll", strength="strong")
    await ada.slash("roll", what="slip past")
    await ada.press("Push")
    await (await bo.press("Aid")).submit(how="I ask it a riddle")
    yield "action-open"
    server.script(2, 4, 5)
    await ada.press("Roll")
    yield "action-rolled"
    await gm.slash("fireside stress", change=3, player=ada)
    yield "overstress"


async def game(server):
    [state] = server.states()
    return Fireside.model_validate_json(state)


async def erase(person):
    await person.slash("privacy")
    await person.press("Erase me")
    await person.press("Erase me")
