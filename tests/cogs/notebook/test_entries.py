import re
from datetime import timedelta

import pytest

from cogs.notebook import cog
from rules.core.notebook import MOST_ENTRIES
from tests.cogs.games import COGS_WITH_EXAMPLE, export_from, import_anew
from tests.cogs.notebook.play import add, edit, erase, export_with, names, opened, table_with
from tests.cogs.random_player import check_limits
from tests.simulated import simulate


async def test_anyone_adds_and_reads_but_only_the_author_and_the_gm_change(table):
    added = await add(table.ada, " Zoë  Marsh ", "Runs the *ferry*. @everyone")
    assert "Zoë Marsh\nRuns the *ferry*. @everyone" in added.card.text
    check_limits(added.card)
    assert await names(table.bo, "marsh ZOE") == ["Zoë Marsh"]
    theirs = (await table.bo.press("Open", added.card)).whisper
    assert list(theirs.buttons) == ["Show the table", "Notebook"]
    mine = await opened(table.ada, "zoë marsh")
    for label in "Edit", "Remove":
        assert "author" in (await table.bo.press_late(mine.buttons[label], theirs)).refusal

    await edit(table.gm, "Zoë Marsh", text="Sank the ferry.")
    await table.restart()
    assert "Sank the ferry." in (await opened(table.bo, "Zoë Marsh")).text
    await table.ada.press("Remove", mine)
    await table.ada.press("Remove", mine)
    assert "no longer" in (await table.bo.press("Open", added.card)).refusal


async def test_a_name_that_is_taken_is_refused_and_the_form_is_kept(table):
    first, second = [await table.ada.slash("notebook", add="Mara") for _ in range(2)]
    await first.submit(text="one")
    assert "already has" in (await second.submit(text="two")).refusal
    again = await table.ada.press("Edit")
    assert again.fields["text"]["value"] == "two"
    await again.submit(kind="place")
    assert len((await opened(table.bo, "Mara")).menus[0]["options"]) == 2


async def test_a_clock_counts_a_double_click_once_and_an_old_card_cannot_wind_it_back(table):
    card = (await add(table.gm, "The flood", kind="clock", size=3)).card
    plus = card.buttons["+"]
    assert "author" in (await table.ada.press("+", card)).refusal
    moved = await table.gm.press("+", card)
    assert (len(moved.requests), "1 of 3" in card.text) == (1, True)
    assert not (await table.gm.press_late(plus, card)).saved

    moved = await table.gm.press("+", await opened(table.gm, "The flood"))
    assert "2 of 3" in moved.card.text
    assert "2 of 3" in moved.whisper.text
    assert not (await table.gm.press("−", card)).saved
    assert "2 of 3" in card.text
    assert "filled the clock" in (await table.gm.press("+", card)).card.text
    assert card.buttons["+"]["disabled"]
    assert "2 of 2" in (await edit(table.gm, "The flood", size=["2"])).card.text


async def test_a_change_on_an_old_card_is_also_said_at_the_bottom(table, monkeypatch):
    card = (await add(table.gm, "The flood", kind="clock")).card
    monkeypatch.setattr(cog, "OLD", timedelta.min)
    assert ["1 of 6" in each.text for each in (await table.gm.press("+", card)).public] == [
        True
    ] * 2


async def test_undo_passes_the_notebook_by_from_a_thread_too(table):
    await table.ada.slash("roll", what="jump the gap")
    thread = table.new_thread()
    await add(table.bo.at(thread), "Mara")
    await add(table.gm, "Mill", kind="place")
    assert "took back" in (await table.ada.slash("table undo")).card.text
    assert await names(table.ada.at(thread)) == await names(table.cy) == ["Mara", "Mill"]


async def test_previously_has_open_questions_and_running_clocks(table):
    await add(table.ada, "Who rang?", kind="question")
    await add(table.ada, "Who paid?", kind="question")
    await add(table.ada, "Mara")
    await add(table.gm, "The flood", kind="clock")
    await table.ada.press("Mark answered", await opened(table.ada, "Who paid?"))
    told = (await table.bo.slash("story previously")).card.text
    assert told.endswith("Still open\n- The flood (0 of 6)\n- Who rang?")


async def test_a_full_notebook_is_paged_searched_and_no_part_of_the_state(table):
    entries = [
        {
            "kind": "place" if n % 2 else "person",
            "name": f"No. {n:04}",
            "text": f"t{n}x",
            "author": 0,
        }
        for n in range(MOST_ENTRIES)
    ]
    gm = await table_with(table.gm, entries)
    assert len({state for (state,) in table.sql("SELECT state FROM tables")}) == 1
    assert await names(gm, "no 0999") == ["No. 0999"]
    assert len(await names(gm)) == 25
    index = (await gm.slash("notebook")).whisper
    await gm.press("Places")
    await gm.press("Next")
    assert index.menus[0]["options"][0]["label"] == "No. 0013"
    await (await gm.press("Search")).submit(words="T99")
    await gm.press("Next")
    await gm.choose("No. 0999")
    assert "t999x" in index.text
    assert "full" in (await add(gm, "One more")).refusal
    assert (await add(gm, "One more", secret=True)).saved


async def test_erasure_takes_a_persons_entries_and_their_edits_of_others(table):
    await add(table.ada, "Mara", "Runs the ferry.")
    await add(table.gm, "Quillon")
    await edit(table.gm, "Mara", name="Mara Vexley", text="Runs the ferry. Owes Thrupp.")
    await edit(table.ada, "Mara Vexley", text="Ran the ferry. Owes Thrupp.")
    await erase(table.gm)
    assert await names(table.bo) == ["Mara"]
    assert "Ran the ferry.\n" in (await opened(table.bo, "Mara")).text
    disk = table.bytes_on_disk()
    assert [word for word in (b"Quillon", b"Vexley", b"Thrupp") if word in disk] == []
    await table.moderator.slash("table delete")
    await table.moderator.press("Delete for good")
    assert table.sql("SELECT * FROM notebook") == []


async def test_an_import_has_its_own_copy(table):
    card = (await add(table.ada, "The flood", "Rising.", "clock")).card
    await table.ada.press("+", card)
    await edit(table.gm, "The flood", text="Rising fast.")
    await add(table.gm, "Vexley", secret=True)
    export = await export_from(table.gm)
    _, there = await import_anew(table.gm, export)
    assert await export_from(there) == export
    await table.ada.press("+", card)
    await add(there, "Mill")
    assert "1 of 6" in (await opened(there, "The flood")).text
    assert await names(there) == ["Mill", "The flood", "Vexley"]
    assert await names(table.ada.at(there.channel)) == ["Mill", "The flood"]


async def test_an_impossible_notebook_is_not_imported(table):
    good = {"kind": "person", "name": "Mara", "author": 0}
    faults = [
        {"author": 7},
        {"name": " \u200b\n"},
        {"text": "x" * 1001},
        {"kind": "spell"},
        {"kind": "clock", "size": 10**9},
        {"kind": "clock", "size": 4, "filled": 5},
        {"earlier": [{"name": "M", "editor": 7}]},
    ]
    there = table.gm.at(table.new_channel())
    for notebook in [*([good | fault] for fault in faults), [good] * 2001, [None], "Mara"]:
        file = "game.json", (await export_with(table.gm, notebook)).encode()
        assert "impossible" in (await there.slash("table import", file=file)).refusal


@pytest.mark.usefixtures("errors")
async def test_a_game_needs_no_code_to_have_one(tmp_path):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        assert "No game" in (await server.gm.slash("notebook")).refusal
        await server.gm.slash("fortunately")
        await server.ada.slash("notebook")
        await (await server.ada.press("Add")).submit(name="Mill", kind="place", text="a\n# b")
        recap = (await server.bo.slash("table recap")).card.file
        assert recap.endswith("## Places\n\n- **Mill**: a\n  \n  **b**\n")


async def test_a_spoiler_in_an_entry_stays_one_on_every_card(table):
    card = (
        await add(table.ada, "Mara", "She is ||the killer of the old miller and his dog||")
    ).card
    index = (await table.bo.slash("notebook")).whisper
    for shown in card, index, await opened(table.bo, "Mara"):
        assert re.search(r"She is \|\|the killer[^|]*\|\|", shown.markdown)
