"""A spoiler in a sentence that is typed for a move stays one on every card that repeats it."""

import re

import pytest

from tests.cogs.fiction_first.play import argue, open_table, oppose, throw

SPOILER = "with ||the stolen key||"


async def aided_roll(server):
    await server.ada.slash("roll", what=f"press on {SPOILER}")
    await (await server.bo.press("Aid")).submit(how=SPOILER)


async def fireside(server):
    await server.gm.slash("fireside start")
    await aided_roll(server)
    yield
    await server.ada.press("Roll")


async def from_a_file(server):
    await server.gm.slash("play", game="The Night Mail")
    await aided_roll(server)
    await server.ada.press("Wits")
    yield
    await server.ada.press("Roll")


async def fiction_first(server):
    await open_table(server)
    card = (await server.ada.slash("roll", what=f"get in {SPOILER}")).card
    await argue(server.ada, SPOILER)
    await oppose(server.gm, outcome=SPOILER)
    yield
    await throw(server, card, 6, 1)


async def oracle(server):
    await server.gm.slash("play", game="Open table")
    await server.ada.slash("draw", what=f"Did she leave {SPOILER}?")
    yield


def check(person):
    shown = [message.markdown + str(message.menus) for message in person.sees()]
    assert any(SPOILER in each for each in shown)
    assert [each for each in shown if "stolen" in re.sub(r"\|\|[^|]+\|\|", "", each)] == []


@pytest.mark.parametrize("play", [fireside, from_a_file, fiction_first, oracle])
async def test_a_spoiler_in_a_move_stays_one(server, play):
    async for _ in play(server):
        await server.gm.slash("story previously")
        check(server.gm)
    for command in ("story previously", "story edit", "table show", "table undo"):
        await server.gm.slash(command)
    check(server.gm)
