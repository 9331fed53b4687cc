import pytest

from tests.cogs.fireside.play import game


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start")


async def harm(server):
    return {m.name: m.stress for m in (await game(server)).monsters.values()}


async def add(server, **limits):
    for name, limit in limits.items():
        await server.gm.slash("fireside monster", name=name, stress=limit)


async def roll(person, *faces, **options):
    person.server.script(*faces)
    return (await person.slash("fireside roll", what="go", **options)).card


async def test_running_away_never_beats_a_monster(server):
    await add(server, Rat=1)
    await roll(server.ada, 6, attack=False)
    asked = await roll(server.ada)
    assert "about to attack" in asked.text
    server.script(6)
    await server.ada.press("Roll, no attack")
    assert ("Success" in asked.text, await harm(server)) == (True, {"Rat": 0})
    assert "faces Rat" in (await server.gm.slash("table undo")).text
    await roll(server.ada, 6, attack=True)
    assert await harm(server) == {"Rat": 1}


async def test_an_attack_that_was_only_assumed_can_be_taken_back_by_its_roller(server):
    await add(server, Troll=5)
    assert "Not an attack" not in (await roll(server.ada, 6, attack=True)).buttons
    result = await roll(server.ada, 6)
    assert (await server.bo.press("Not an attack")).refusal
    await server.ada.press("Not an attack")
    assert (await harm(server), "cannot react" in result.text) == ({"Troll": 1}, False)


async def test_the_gms_ruling_on_an_attack_binds_both_roll_buttons(server):
    await add(server, Troll=5)
    card = (await server.ada.slash("roll", what="Just roll")).card
    holding_back = card.buttons["Roll, no attack"]
    await server.ada.press("Attack")
    await (await server.gm.press("GM")).submit(attack=["attack"])
    assert "GM has ruled" in (await server.ada.press_late(holding_back, card)).refusal


@pytest.mark.parametrize("end", ["blow", "stress", "dismiss"])
async def test_the_survivor_of_two_is_the_opposition(server, end):
    await add(server, Pit=0, Wolf=5, Rat=1)
    waiting = (await server.bo.slash("roll", what="Just roll")).card
    if end == "blow":
        told = await roll(server.ada, 6, attack=True)
    elif end == "stress":
        told = await server.gm.slash("fireside stress", change=1, monster="Rat")
    else:
        told = await server.gm.slash("fireside dismiss", monster="Rat")
    assert "against Wolf" in told.text
    assert "Attacking Wolf" in waiting.text
    await roll(server.ada, 6)
    assert (await harm(server))["Wolf"] == 1


async def test_among_several_survivors_the_roller_picks(server):
    await add(server, Wolf=5, Bear=5, Rat=1)
    await roll(server.ada, 6, attack=True)
    await roll(server.ada, attack=True)
    assert "Pick" in (await server.ada.press("Roll")).refusal
    assert (await server.bo.choose("Bear")).refusal
    await server.ada.choose("Bear")
    server.script(6)
    await server.ada.press("Roll")
    await roll(server.bo, 6)
    await roll(server.bo, 6, against="wolf")
    assert await harm(server) == {"Wolf": 1, "Bear": 2, "Rat": 1}


async def test_a_roller_cannot_shed_the_opposition_or_overrule_the_gms_pick(server):
    await add(server, Wolf=5, Bear=5)
    assert (await server.ada.slash("fireside roll", what="go", against="Nothing")).refusal
    card = (await server.ada.slash("roll", what="Just roll")).card
    [menu] = card.menus
    wolf, _bear = menu["options"]
    await (await server.gm.press("GM")).submit(against=[wolf["value"]])
    assert ("Wolf" in card.text, card.menus) == (True, [])


async def test_an_attack_finds_the_only_monster(server):
    await add(server, Wolf=5, Pit=0)
    await roll(server.ada, 6, attack=True)
    assert (await harm(server))["Wolf"] == 1


@pytest.mark.parametrize("others", [{}, {"Wolf": 5}, {"Wolf": 5, "Bear": 5}])
async def test_open_cards_follow_a_killing_blow_that_is_waived(server, others):
    await add(server, **others, Rat=1)
    fleeing = (await server.bo.slash("roll", what="Just roll")).card
    await server.bo.press("Attack")
    blow = await roll(server.ada, 6, attack=True)
    later = (await server.cy.slash("roll", what="Just roll")).card
    assert "Rat" not in fleeing.text + later.text
    await server.gm.press("Waive damage", blow)
    assert "Against Rat" in fleeing.text
    assert "Attacking Rat" in later.text
    assert "against Rat" in (await server.gm.slash("table show")).text


async def test_stress_that_was_recovered_from_cannot_be_waived(server):
    failure = await roll(server.ada, 1)
    server.script(6)
    await server.ada.slash("fireside recover")
    await server.gm.slash("fireside stress", change=2, player=server.ada)
    assert "cleared" in (await server.gm.press("Waive stress", failure)).text
    assert (await game(server)).stress(1) == 2


async def test_damage_that_was_healed_cannot_be_waived(server):
    await add(server, Troll=5)
    blow = await roll(server.ada, 6)
    for change in (-1, 2):
        await server.gm.slash("fireside stress", change=change, monster="Troll")
    assert "cleared" in (await server.gm.press("Waive damage", blow)).text
    assert await harm(server) == {"Troll": 2}


async def test_no_total_is_shown_past_its_limit(server):
    gm, ada = server.gm, server.ada
    assert "5 of 5" in (await gm.slash("fireside stress", change=7, player=ada)).text
    assert "4 of 5" in (await gm.slash("fireside stress", change=-1, player=ada)).text
    await add(server, Rat=1)
    blow = await roll(server.bo, 6, attack=True)
    await gm.press("GM: +1 damage")
    assert "Rat: 1/1 stress" in blow.text


async def test_whoever_helps_a_recovery_is_named(server):
    await server.gm.slash("fireside stress", change=2, player=server.ada)
    told = await server.bo.slash("fireside recover", player=server.ada, how="soup")
    assert "Ada recovers with Bo's help: “soup”" in told.text


async def test_the_newest_result_can_be_ruled_on_after_an_import(server):
    await roll(server.ada, 1)
    export = (await server.gm.slash("table export")).whisper.file
    there = server.gm.at(server.new_channel())
    await there.slash("table import", file=("game.json", export.encode()))
    assert "0/5 stress" in (await there.press("Waive stress")).text


@pytest.mark.parametrize(
    ("command", "options"), [("fireside dismiss", {}), ("fireside stress", {"change": 5})]
)
async def test_the_roller_picks_again_once_the_gms_pick_has_gone(server, command, options):
    await add(server, Wolf=5, Bear=5, Rat=5)
    card = (await server.ada.slash("roll", what="go")).card
    wolf = card.menus[0]["options"][0]
    await (await server.gm.press("GM")).submit(against=[wolf["value"]])
    await server.gm.slash(command, monster="Wolf", **options)
    await server.ada.choose("Bear", card)
    assert "Attacking Bear" in card.text


@pytest.mark.parametrize(
    ("command", "options"), [("fireside dismiss", {}), ("fireside stress", {"change": 5})]
)
async def test_a_villain_is_added_only_once(server, command, options):
    await server.gm.press("Give me a premise")
    table = (await (await server.gm.press("Type my own")).submit(villain="Vex")).card
    button = table.buttons["Add the villain"]
    await server.gm.press("Add the villain")
    await server.gm.slash(command, monster="Vex", **options)
    await add(server, Rat=1)
    assert "Add the villain" not in (await server.gm.slash("table show")).public[0].buttons
    assert "appeared already" in (await server.gm.press_late(button, table)).text
