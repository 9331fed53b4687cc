from pathlib import Path

import pytest

from tests.cogs.fireside.play import WREN, make_character


async def test_a_whole_one_shot_with_restarts(server):
    gm, ada, bo, cy = server.gm, server.ada, server.bo, server.cy
    await gm.slash("fireside start", title="Troll Bridge")
    form = await ada.press("My character")
    await server.restart()
    assert "Wren joins the story" in (await form.submit(**WREN)).card.text
    await gm.slash("fireside monster", name="Troll", strength="strong")

    card = (await ada.slash("roll", what="slip past")).card
    assert "17% success · 33% partial · 50% fail" in card.text
    for switch in ("Talent", "Push", "Attack"):
        await ada.press(switch)
    assert "42% success · 45% partial · 13% fail" in card.text
    await server.restart()
    server.script(2, 4, 5)
    await ada.press("Roll")
    assert card.text.splitlines() == [
        "### ⚠️ Partial success: done, at a price",
        "“slip past”",
        "🎲 Wren: 2 · 4 · 5 (talent, push)",
        "",
        "Wren: ●●○○○ 2/5 stress (+2)",
        "Troll: 0/8 stress",
        "-# The GM tells the price.",
    ]

    attack = (await (await ada.press("Next step")).submit(what="shove it off")).card
    await ada.press("Attack")
    aid = await bo.press("Aid")
    await server.restart()
    await aid.submit(how="I ask it a riddle")
    await (await cy.press("Interfere")).submit()
    await (await gm.press("GM")).submit(struck=["interference"])
    server.script(6, 1)
    await ada.press("Roll")
    assert "Troll: 1/8 stress (+1). It cannot react." in attack.text
    await gm.press("GM: +1 damage", attack)
    assert "Troll: 2/8 stress (+2)" in attack.text

    called = (await gm.slash("roll", what="hang on", player=ada)).card
    assert called.pings == [ada]
    await ada.press("Push")
    server.script(1, 2)
    await ada.press("Roll")
    overstress = (await gm.press("GM: +1 stress", called)).card
    assert ("Wren is overstressed" in overstress.text, overstress.pings) == (True, [ada])
    await (await ada.press("Play on")).submit(what="Half drowned")
    assert "💥 Half drowned" in (await bo.slash("sheet", player=ada)).whisper.text

    server.script(3, 6, 2)
    assert "falls from 1 to 0" in (await bo.slash("fireside recover", how="a nip")).text
    assert "Success" in (await bo.slash("fireside roll", what="trip it", item=True)).text
    assert "is beaten" in (await gm.slash("fireside stress", change=5, monster="troll")).text
    await gm.slash("table end")
    ending = (await gm.press("End the game")).card
    assert ending.file == Path(__file__).with_name("recap.md").read_text("utf-8")


async def test_nobody_needs_a_character_to_roll(action):
    assert "Ada is about to roll" in action.text


async def test_the_character_form_opens_filled_in(server, action):
    await make_character(server.ada)
    form = await server.ada.slash("fireside character")
    assert {key: field["value"] for key, field in form.fields.items()} == WREN
    assert "Wren is about to roll" in action.text


async def test_the_aid_form_names_its_cost_and_warns_at_four_stress(server, action):
    await server.gm.slash("fireside stress", change=4, player=server.bo)
    form = await server.bo.press("Aid")
    assert "1 stress" in form.form["title"]
    assert "will overstress you" in form.form["components"][0]["content"]
    await form.submit()
    assert "Bo is at 4 stress: this roll will overstress them" in action.text


async def test_the_second_of_two_open_aid_forms_is_told_who_was_first(server, action):
    first, second = await server.bo.press("Aid"), await server.cy.press("Aid")
    await first.submit()
    assert "Bo was first" in (await second.submit()).refusal


async def test_with_no_dice_left_the_lower_of_two_counts(server, action):
    await (await server.bo.press("Interfere")).submit(how="a shove")
    assert "3% success · 22% partial · 75% fail" in action.text
    server.script(6, 2)
    await server.ada.press("Roll")
    assert "Failure" in action.text
    assert "6 · **2**" in action.markdown


async def test_the_gms_call_costs_nothing_until_the_gm_makes_it(server, action):
    server.script(4)
    await server.ada.press("Roll")
    assert "The GM's call" in action.text
    assert "0/5 stress" in action.text
    await server.gm.press("GM: +1 stress")
    assert "1/5 stress (+1)" in action.text


@pytest.mark.parametrize(
    ("label", "why"),
    [
        ("Talent", "This is Ada's roll"),
        ("Roll", "This is Ada's roll"),
        ("Cancel", "This is Ada's roll"),
        ("GM", "Only the GM"),
    ],
)
async def test_the_wrong_person_is_told_whose_move_it_is(server, action, label, why):
    assert why in (await server.bo.press(label, action)).refusal


async def test_monsters_are_offered_by_name(server, action):
    await server.gm.slash("fireside monster", name="Bog hag")
    assert await server.gm.suggestions("fireside risk", "against") == ["Nothing", "Bog hag"]
    assert await server.gm.suggestions("fireside dismiss", "monster", "HAG") == ["Bog hag"]


async def test_a_gm_form_left_open_does_not_overrule_the_roller(server):
    await server.gm.slash("fireside start")
    await server.gm.slash("fireside monster", name="Troll")
    card = (await server.ada.slash("roll", what="Just roll")).card
    form = await server.gm.press("GM")
    await server.ada.press("Attack")
    await form.submit(struck=["item"])
    assert "Against Troll" in card.text
    assert "Attacking Troll" in (await server.ada.press("Attack")).text
    await (await server.gm.press("GM")).submit(attack=[])
    assert "GM has ruled" in (await server.ada.press("Attack")).refusal


async def test_recovery_is_mentioned_once_a_character_is_worn(server):
    gm, ada = server.gm, server.ada
    await gm.slash("fireside start")
    await gm.slash("fireside stress", change=1, player=ada)
    server.script(1, 1)
    fresh, worn = [(await ada.slash("fireside roll", what="climb")).card for _ in range(2)]
    assert "/fireside recover" not in fresh.text
    for card in worn, (await ada.slash("sheet")).whisper, (await ada.slash("table show")).card:
        assert "3/5 stress" in card.text
        assert "/fireside recover" in card.text


@pytest.mark.parametrize(
    ("strength", "stakes"),
    [
        ("weak", "A fail costs 1 stress."),
        ("average", "A fail costs 1 stress, and a partial may."),
        ("strong", "A fail costs 1 stress, as does a partial."),
        ("epic", "A fail costs 2 stress, and a partial 1."),
    ],
)
async def test_an_action_says_what_it_may_cost(server, strength, stakes):
    await server.gm.slash("fireside start")
    await server.gm.slash("fireside monster", name="Troll", strength=strength)
    assert stakes in (await server.ada.slash("roll", what="Just roll")).card.text
