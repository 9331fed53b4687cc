import pytest

from tests.cogs.custom.play import add_number
from tests.cogs.fireside.play import erase
from tests.cogs.games import export_from, import_anew


@pytest.fixture(autouse=True)
async def table(server):
    return (await server.gm.slash("play", game="open")).card


async def test_it_names_its_game_for_the_cover_and_can_do_without_a_gm(server):
    assert "Only the GM" in (await server.ada.press("Set up")).refusal
    card = (await (await server.gm.press("Set up")).submit(game="Rust Saints", gm="none")).card
    assert "Rust Saints" in card.text
    assert "Host: Gwen" in card.text
    await (await server.gm.press("Set up")).submit(title="The Long Dry")
    await server.ada.slash("story write", text="It had not rained.")
    book = (await server.ada.slash("story book")).card.book.lower()
    assert "rustsaintsthelongdry" in book.replace(" ", "")


async def test_a_table_that_gave_up_its_gm_still_imports_with_its_secrets_hidden(server):
    await (await server.gm.slash("notebook", add="The mole", secret=True)).submit()
    await (await server.gm.press("Set up")).submit(gm="none")
    _, there = await import_anew(server.gm, await export_from(server.gm))
    assert "The mole" not in (await there.slash("notebook")).text
    await (await there.press("Set up")).submit(gm="gm")
    assert "The mole" in (await there.slash("notebook")).text


async def test_its_player_and_the_gm_change_a_track_in_one_request_and_nobody_else(server):
    sheet = (await add_number(server.ada, name="Harm", highest="3")).whisper
    assert sheet.buttons["Harm −"]["disabled"]
    plus = sheet.buttons["Harm +"]
    reply = await server.ada.press("Harm +")
    assert (len(reply.requests), reply.public) == (1, [])
    assert "●○○ 1/3" in sheet.text
    assert "1 by now" in (await server.ada.press_late(plus, sheet)).refusal
    for person in server.gm, server.bo:
        await person.slash("sheet", player=server.ada)
    assert "2/3" in (await server.gm.press("Harm +")).text
    assert "Only its player" in (await server.bo.press("Harm +")).refusal


async def test_values_can_be_typed_and_a_number_removed(server):
    await add_number(server.ada, name="Coin", value="40")
    await add_number(server.ada, name="Harm", highest="3")
    refused = await (await server.ada.press("Type values")).submit(harm="9", coin="12")
    assert "Harm goes from 0 to 3" in refused.refusal
    sheet = (await (await server.ada.press("Edit")).submit(harm="")).whisper
    assert "Coin 12" in sheet.text
    assert "Harm" not in sheet.text


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("2d6+{cool}", [3, 4], "= 9"),
        ("2d6+{Cool} outcomes", [3, 4], "### It works, at a price"),
        ("d20+5>=15 to hit", [10], "### Success"),
        ("d20 hit; 2#d6 fire", [7, 1, 2], "7, 1, 2"),
        ("2000d1", [], "2000"),
    ],
)
async def test_any_roll_goes_into_the_story_and_has_what_happened(server, typed, faces, shown):
    await add_number(server.ada, name="Cool", value="2")
    server.script(*faces)
    result = (await server.ada.slash("roll", what=typed)).card
    assert shown in result.text
    await (await server.ada.press("What happened?")).submit(text="The rope held.")
    assert "The rope held." in result.text
    recap = (await server.ada.slash("table recap")).card.file
    assert recap.index("**Ada** rolls") < recap.index("The rope held.")


async def test_the_gm_calls_for_a_roll_with_dice_or_leaves_them_to_the_roller(server):
    await add_number(server.ada, name="Cool", value="2")
    assert "Only the GM" in (await server.bo.slash("roll", what="d6", player=server.ada)).refusal
    card = (await server.gm.slash("roll", what="2d6+{Cool} outcomes", player=server.ada)).card
    assert (card.pings, "42% It works (10+)" in card.text) == ([server.ada], True)
    assert "Ada's roll" in (await server.bo.press("Roll", card)).refusal
    await server.ada.press("Cancel")

    card = (await server.gm.slash("roll", what="jump the gap", player=server.ada)).card
    server.script(5)
    await (await server.ada.press("Type dice")).submit(dice="d8+{Cool}")
    assert "jump the gap" in card.text
    assert "= 7" in card.text


async def test_a_roll_saved_for_the_table_is_suggested_to_all_and_uses_their_own_numbers(server):
    await add_number(server.ada, name="Cool", value="2")
    await add_number(server.bo, name="Cool", value="-1")
    server.script(3, 4, 3, 4, 3, 4)
    assert "= 9" in (await server.ada.slash("roll", what="2d6+{Cool}", save="Keep cool")).text
    assert "Keep cool" in await server.bo.suggestions("roll", "what", "kee")
    assert "= 6" in (await server.bo.slash("roll", what="keep cool under fire")).text
    assert "no number called Cool" in (await server.cy.slash("roll", what="keep cool")).refusal
    secret = await server.ada.slash("roll", what="keep cool", secret=True)
    assert ("= 9" in secret.whisper.text, secret.public) == (True, [])


async def test_a_saved_rolls_words_are_erased_with_whoever_saved_it_and_not_its_roller(server):
    await server.gm.slash("play", game="Open table")
    await (await server.bo.press("Save a roll")).submit(name="Swagger", dice="2d6 with aplomb")
    await server.ada.slash("roll", what="Swagger")
    await server.ada.slash("roll", what="Swagger up the stairs")
    await server.gm.slash("roll", what="Swagger", player=server.ada)
    await erase(server.bo)
    assert [word for word in ("Swagger", "aplomb", "stairs") if word in server.dump()] == ["stairs"]
