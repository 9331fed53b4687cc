import pytest

from tests.cogs.fireside.play import erase, game, make_character


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start")


async def overstress(server, player, teller, fate, what="Gone"):
    await server.gm.slash("fireside stress", change=5, player=player)
    await (await teller.press(fate)).submit(what=what)


async def recap(server):
    return (await server.cy.slash("table recap")).card.file


async def test_undo_says_in_the_games_words_what_it_took_back(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await make_character(ada)
    await make_character(ada, flaw="Greedy")
    await ada.slash("roll", what="leap")
    await ada.press("Push")
    await (await bo.press("Aid")).submit(how="a boost")
    await bo.press("Withdraw")
    await (await gm.press("GM")).submit(risk="high")
    for deed in [
        "last word on Wren's roll",
        "Bo withdraws from Wren's roll",
        "Bo aids: “a boost”",
        "Push is turned on for Wren's roll",
        "A roll is opened for Wren: “leap”",
        "Wren's sheet is edited",
    ]:
        assert deed in (await gm.slash("table undo")).text


async def test_a_character_who_left_is_credited_to_who_played_her(server):
    await make_character(server.ada)
    await overstress(server, server.ada, server.ada, "Leave the story")
    await make_character(server.ada, name="Finch")
    await server.ada.slash("table seat", to=server.dee)
    story = await recap(server)
    assert "**Wren** (Ada)" in story
    assert "**Finch** (Ada and Dee)" in story
    await erase(server.dee)
    assert [sheet.name for _, sheet in (await game(server)).departed] == ["Wren"]
    await erase(server.ada)
    assert not (await game(server)).departed


async def test_an_old_result_keeps_naming_those_who_were_in_it(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await make_character(bo, name="Oak")
    result = (await ada.slash("roll", what="Just roll")).card
    await (await bo.press("Aid")).submit()
    server.script(1, 1)
    await ada.press("Roll")
    await overstress(server, bo, bo, "Leave the story")
    await make_character(bo, name="Elm")
    await ada.slash("table seat", to=server.dee)
    await gm.press("Waive stress", result)
    assert [name in result.text for name in ("Oak aids", "🎲 Ada", "Elm", "Dee")] == [1, 1, 0, 0]


async def test_a_roll_that_is_cancelled_leaves_nobody_in_the_cast(server):
    await server.gm.slash("roll", what="Just roll")
    await (await server.bo.press("Aid")).submit()
    await server.gm.press("Cancel")
    now = await game(server)
    assert (now.cast(), now.portraits()) == ({}, [])


async def test_words_are_erased_with_their_author_after_a_hand_over(server):
    gm, ada, bo = server.gm, server.ada, server.bo
    await make_character(ada)
    await overstress(server, ada, ada, "Play on", "QADA scar")
    await overstress(server, ada, gm, "Play on", "QGM scar")
    await gm.slash("roll", what="QGM call", player=bo)
    await (await ada.press("Aid")).submit(how="QADA aid")
    server.script(1, 1)
    await bo.press("Roll")
    await gm.press("Waive stress")
    await bo.slash("roll", what="QBO deed")
    await (await ada.press("Interfere")).submit(how="QADA shove")
    await ada.slash("roll", what="QADA deed")
    await ada.slash("table seat", to=server.dee)
    await gm.slash("table gm", player=server.cy)

    await erase(ada)
    assert b"QADA" not in server.bytes_on_disk()
    wren = (await game(server)).characters[1]
    assert (wren.sheet.name, wren.scars) == ("Wren", ["QGM scar"])
    await erase(gm)
    assert b"QGM" not in server.bytes_on_disk()
    assert "QBO deed" in (await bo.slash("table show")).text
