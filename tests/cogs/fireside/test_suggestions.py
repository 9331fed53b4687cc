import pytest

from cogs.fireside.tables import tones
from tests.cogs.fireside.play import WREN, erase, game, make_character


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start")


async def draw(server, tone="Creeping horror"):
    await server.gm.press("Give me a premise")
    return (await server.gm.choose(tone)).whisper


async def own(server, **typed):
    await server.gm.press("Give me a premise")
    return await (await server.gm.press("Type my own")).submit(**typed)


async def test_a_premise_is_rerolled_in_private_then_stays_on_the_table(server):
    gm = server.gm
    assert (await server.ada.press("Give me a premise")).refusal
    draft = await draw(server)
    await server.restart()
    for label in ("Place", "Trouble", "Villain", "Opening line"):
        before = set(draft.text.splitlines())
        rerolled = await gm.press(label)
        assert (rerolled.public, rerolled.saved) == ([], False)
        assert len(set(draft.text.splitlines()) - before) == 1
    drafted = draft.text
    await gm.press("Post it")
    premise = (await game(server)).premise
    shown, recap = (await gm.slash("table show")).text, (await gm.slash("table recap")).card.file
    for part in premise.place, premise.trouble, premise.villain, premise.motive, premise.opening:
        assert [part in text for text in (drafted, shown, recap)] == [True] * 3

    assert (await server.ada.press("Add the villain")).refusal
    await gm.press("Add the villain")
    [monster] = (await game(server)).standing().values()
    assert (monster.name, monster.strength) == (premise.villain, premise.strength)
    await gm.slash("table undo")
    assert "The premise is set" in (await gm.slash("table undo")).text
    assert (await gm.press("Add the villain")).refusal


async def test_a_former_gm_cannot_post_a_draft(server):
    await draw(server)
    await server.gm.slash("table gm", player=server.ada)
    assert (await server.gm.press("Post it")).refusal


async def test_an_edited_draw_keeps_what_was_not_changed_translatable_through_an_export(server):
    await draw(server)
    await (await server.gm.press("Edit")).submit(place="Our *street*")
    premise = (await game(server)).premise
    assert (type(premise.place), premise.trouble.template) == (str, premise.trouble)
    export = (await server.gm.slash("table export")).whisper.file
    there = server.gm.at(server.new_channel())
    shown = await there.slash("table import", file=("game.json", export.encode()))
    assert r"Our \*street\*" in shown.card.markdown
    assert premise.trouble in shown.text


async def test_a_typed_premise_can_be_partial_and_emptied(server):
    assert (await own(server)).refusal
    assert "Add the villain" not in (await own(server, place="A moon")).card.buttons
    await own(server, place="")
    assert (await game(server)).premise is None


async def test_a_typed_premise_is_set_up_for_everyone_and_outlasts_its_gm(server):
    await own(server, trouble="The well is dry", villain="Mog")
    await erase(server.gm)
    assert "The well is dry" in (await server.ada.slash("table show")).text


async def test_a_surprise_fits_the_premise_and_is_saved_only_when_submitted(server):
    await draw(server, "Space adventure")
    await server.gm.press("Post it")
    form = await server.ada.press("Surprise me")
    assert not form.saved
    await form.submit(name="Mine")
    sheet = (await game(server)).sheet(1)
    talents = {each.role: each.talents for each in tones().named("space").roles}
    assert (sheet.name, sheet.talents) == ("Mine", talents[sheet.role])


async def test_the_roll_shows_the_flaw_and_the_something(server):
    await make_character(server.ada)
    card = (await server.ada.slash("roll", what="Just roll")).card
    assert WREN["flaw"] in card.text
    assert WREN["something"] in card.text


@pytest.mark.parametrize("cause", ["Partial success", "Failure", "Overstress"])
async def test_the_gm_alone_gets_three_ideas_and_one_is_personal(server, cause):
    gm, ada = server.gm, server.ada
    await make_character(ada)
    await gm.slash("fireside risk", level="high")
    if cause == "Overstress":
        await gm.slash("fireside stress", change=5, player=ada)
    else:
        server.script(4 if cause == "Partial success" else 1)
        await ada.slash("fireside roll", what="leap")
    assert "for the GM" in (await ada.press("Ideas")).refusal
    seen = []
    for label in ("Ideas", "More ideas", "More ideas"):
        text = (await gm.press(label)).refusal  # private, and nothing is saved
        assert f"Wren · {cause} · High risk" in text
        assert (WREN["flaw"] in text) != (WREN["something"] in text)
        seen += [line for line in text.splitlines() if line.startswith("- ")]
    assert len(set(seen)) == len(seen) == 9


async def test_a_success_needs_no_ideas(server):
    server.script(6)
    assert "Ideas" not in (await server.ada.slash("fireside roll", what="leap")).card.buttons
