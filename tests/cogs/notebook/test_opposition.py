"""The notebook's people, as Fiction First's opposition."""

import pytest

from tests.cogs.fiction_first.play import open_table, option, throw
from tests.cogs.notebook.play import add, erase


async def test_a_secret_opponent_shows_the_table_only_what_the_gm_picks(server):
    await open_table(server)
    await add(server.gm, "Vexley", "He is quick. He killed the mayor.", secret=True)
    await add(server.gm, "The mill", kind="place")
    card = (await server.ada.slash("roll", what="I slip past")).card
    assert "Vexley" not in (await server.bo.press("Opposition")).refusal

    form = await server.gm.press("Opposition")
    offered = {each["label"]: each for each in form.fields["kind"]["options"]}
    assert "secret" in offered["Vexley"]["description"]
    assert "The mill" not in offered
    await form.submit(kind=offered["Vexley"]["value"], outcome="He raises the alarm")
    assert ("Vexley" in card.text, "quick" in card.text) == (True, False)
    form = await server.gm.press("Opposition")
    await form.submit(instinct=[option(form, "instinct", "quick")])
    assert "He is quick." in card.text
    await throw(server, card, 1, 6)
    assert server.dump().count("killed the mayor") == 1  # in the notebook alone


async def test_a_players_entry_is_still_theirs_to_erase_once_it_has_opposed_someone(server):
    await open_table(server)
    await add(server.cy, "Thrupp", "Has a cudgel.")
    card = (await server.ada.slash("roll", what="I slip past")).card
    form = await server.gm.press("Opposition")
    await form.submit(instinct=[option(form, "instinct", "cudgel")], outcome="Caught")
    await throw(server, card, 1, 6)
    assert "Thrupp wins" in card.text
    await erase(server.cy)
    assert [word for word in ("Thrupp", "cudgel") if word in server.dump()] == []


@pytest.mark.parametrize(
    ("erased", "words"), [("cy", ("Thrupp", "cudgel")), ("dee", ("Bold", "rusty"))]
)
async def test_what_two_people_wrote_of_an_opponent_is_erased_with_either(server, erased, words):
    await open_table(server)
    await add(server.cy, "Thrupp", "Has a cudgel.")
    await server.gm.slash("table gm", player=server.dee)
    await server.dee.slash("notebook", add="Thrupp")
    await (await server.dee.press("Edit")).submit(name="Bold Thrupp", text="Has a rusty cudgel.")
    await server.dee.slash("table gm", player=server.gm)
    for is_settled in True, False:
        card = (await server.ada.slash("roll", what="I slip past")).card
        form = await server.gm.press("Opposition")
        await form.submit(instinct=[option(form, "instinct", "cudgel")], outcome="Caught")
        await (await server.gm.press("Opposition")).submit(outcome="Caught again")
        assert "rusty" in card.text
        if is_settled:
            await throw(server, card, 1, 6)
    await erase(getattr(server, erased))
    assert [word for word in words if word in server.dump()] == []
