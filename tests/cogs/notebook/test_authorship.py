"""Each word of an entry is erased with whoever wrote it, and with nobody else."""

import pytest

from rules.core.notebook import Entry, forget
from tests.cogs.fiction_first.play import open_table, option, throw
from tests.cogs.games import export_from
from tests.cogs.notebook.play import add, edit, erase, names, opened


async def test_the_gms_secret_outlives_the_player_who_began_its_entry(table):
    await add(table.ada, "Mara", "Runs the ferry.")
    await table.gm.press("Make secret", await opened(table.gm, "Mara"))
    await edit(table.gm, "Mara", name="The Drowned Queen", text="She sank the fleet.")
    await erase(table.ada)
    assert await names(table.bo) == []
    assert "She sank the fleet." in (await opened(table.gm, "The Drowned Queen")).text
    assert [word for word in ("Mara", "ferry") if word in table.dump()] == []


async def test_a_players_sentence_is_still_theirs_after_the_gm_edits_and_ticks_it(server):
    await open_table(server)
    await add(server.cy, "Thrupp", "Has a cudgel.")
    await edit(server.gm, "Thrupp", text="Has a cudgel. Sleeps lightly.")
    card = (await server.ada.slash("roll", what="I slip past")).card
    form = await server.gm.press("Opposition")
    ticks = [option(form, "instinct", words) for words in ("cudgel", "Sleeps")]
    await form.submit(instinct=ticks, outcome="Caught")
    await throw(server, card, 1, 6)
    await erase(server.cy)
    story = (await server.gm.slash("table recap")).card.file
    everything = server.dump() + story + await export_from(server.gm)
    assert [word for word in ("Thrupp", "cudgel") if word in everything] == []
    assert "faces an opponent" in story
    assert "Sleeps lightly." in (await opened(server.gm, "…")).text


async def test_an_edit_keeps_what_someone_else_changed_meanwhile(table):
    await add(table.ada, "Mara", "Runs the ferry.")
    form = await table.gm.press("Edit", await opened(table.gm, "Mara"))
    await edit(table.ada, "Mara", text="Sold the ferry.")
    assert "Sold the ferry." in (await form.submit(name="Mara Vale")).text


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("Keeps the mill.", "Keeps the mill. Killed the mayor.", "Killed the mayor."),
        ("Keeps the mill.", "Keeps the mill, and killed Tom.", "…, and killed Tom."),
        ("Keeps the old mill by the weir.", "KEEPS the old mill!\nA spy.", "A spy."),
        ("She is the mayor.", "She is the killer.", "She is the killer."),
        ("Tall; rude", "Armed; rude; Tall", "Armed;"),
    ],
)
def test_erasing_the_author_leaves_just_the_editors_words(first, second, left):
    earlier = [{"name": "Mara", "text": first, "editor": 0}]
    entry = Entry(kind="person", name="Mara", text=second, author=1, earlier=earlier)
    assert forget(entry, [1]) == Entry(kind="person", name="…", text=left, author=0)
    assert forget(entry, [0]) == Entry(kind="person", name="Mara", text=first, author=1)
    assert forget(entry, [0, 1]) is None


def test_an_entry_that_others_only_shortened_goes_with_its_author():
    earlier = [{"name": "Mara", "text": "Keeps the mill. Owes Tom.", "editor": 0}]
    entry = Entry(kind="person", name="Mara", text="Owes Tom.", author=1, earlier=earlier)
    assert forget(entry, [1]) is None
