"""The order of the story, its chapters and scenes, and who is credited."""

import pytest

from bot.book.manuscript import DiceNote, Narration
from tests.cogs.by_post.places import thread
from tests.cogs.fiasco import play as fiasco
from tests.cogs.fiction_first import play as fiction
from tests.cogs.story.play import (
    blocks,
    contents,
    end,
    entry,
    in_order,
    later,
    manuscript,
    passages,
    previously,
    recap,
    rolled,
    tell,
    write,
)


async def test_all_three_views_put_what_happened_after_its_roll(server, table):
    await write(server.ada, "One.")
    await tell(server.ada, await rolled(server.ada, "jump the gap"), "Two.")
    await write(server.ada, "Three.")
    book = " ".join(block.text for block in blocks(await manuscript(server)))
    for view in book, await recap(server.gm), await previously(server.gm):
        assert in_order(view, "One.", "jump the gap", "Two.", "Three.")


async def test_scenes_of_one_name_stay_apart(server, table):
    for title, text in [("The gate", "In."), ("The cell", "Caught."), ("The gate", "Out.")]:
        await server.gm.slash("story scene", title=title)
        await write(server.ada, text)
    scenes = [("The gate", "In."), ("The cell", "Caught."), ("The gate", "Out.")]
    assert (await contents(server))["The story"] == scenes
    told = await previously(server.gm)
    assert (in_order(told, "In.", "The cell", "Out."), told.count("The gate")) == (True, 2)


async def test_what_follows_a_threads_scene_is_not_shown_under_its_name(server, table):
    await write(server.ada.at(await thread(server, "Cellar")), "Down.")
    await write(server.ada, "Back up.")
    for view in await previously(server.gm), (await server.gm.slash("story edit")).text:
        assert in_order(view, "Cellar", "Down.", "⁂", "Back up.")


@pytest.mark.parametrize("hours", [0, 9, 170])
async def test_each_evening_is_a_chapter_even_without_a_roll(server, hours):
    await fiction.open_table(server)
    for text in "First.", "Second.":
        await write(server.ada, text)
        await later(server, hours)
        for question in (await server.gm.slash("fiction end-session")).private:
            await server.gm.press(next(iter(question.buttons)))
        await later(server, hours)
    await write(server.ada, "Third.")
    assert await contents(server) == {
        "Evening 1": [("", "First.")],
        "Evening 2": [("", "Second.")],
        "Evening 3": [("", "Third.")],
    }


async def test_an_experience_stays_with_its_evening_however_late_it_comes(server):
    await fiction.open_table(server)
    await server.gm.slash("fiction end-session")
    await write(server.gm, "A grey dawn.")
    await fiction.record_experience(server.ada, "Patience")
    assert in_order(await recap(server.gm), "Evening 1", "Patience", "Evening 2", "A grey dawn.")


async def test_a_finale_in_an_old_thread_comes_after_what_was_played_since(server, table):
    gate, cell = [server.ada.at(await thread(server, name)) for name in ("Gate", "Cell")]
    await write(gate, "Opening.")
    for day in range(3):
        await later(server, 5 * 24)
        await write(cell, f"Middle {day}.")
    await write(gate, "Finale.")
    assert (await contents(server))["The story"] == [
        ("Gate", "Opening."),
        ("Cell", "Middle 0.", "Middle 1.", "Middle 2."),
        ("Gate", "Finale."),
    ]


async def test_threads_played_side_by_side_for_weeks_stay_apart(server, table):
    gate, cell = [server.ada.at(await thread(server, name)) for name in ("Gate", "Cell")]
    for week in "123":
        await write(gate, f"G{week}")
        await later(server, 3 * 24)
        await write(cell, f"C{week}")
        await later(server, 3 * 24)
    scenes = [("Gate", "G1", "G2", "G3"), ("Cell", "C1", "C2", "C3")]
    assert (await contents(server))["The story"] == scenes


async def test_plain_rolls_alone_make_no_scene(server, table):
    await write(server.ada, "Before.")
    await server.bo.at(await thread(server, "Chatter")).slash("roll", what="d20 snacks")
    await write(server.ada, "After.")
    assert await contents(server) == {"The story": [("", "Before.", "After.")]}
    assert "snacks" not in str(await manuscript(server))
    assert "snacks" in await recap(server.gm)


async def test_words_leave_with_their_undone_roll_and_can_be_put_back(server, table):
    card = await rolled(server.ada, "jump the gap")
    await tell(server.ada, card, "I land hard.")
    assert "/story edit" in (await server.gm.slash("table undo")).text
    again = (await server.ada.press("Roll")).card
    assert "I land" not in again.text + await recap(server.gm) + await previously(server.gm)
    await server.ada.press("Put back", await entry(server.ada, "I land"))
    assert "I land hard." in again.text
    assert passages(await manuscript(server)) == ["I land hard."]


async def test_words_stay_when_only_a_ruling_on_their_roll_is_undone(server, table):
    card = await rolled(server.ada, "jump the gap")
    await tell(server.ada, card, "I land hard.")
    await server.gm.slash("fireside stress", change=1, player=server.ada)
    await tell(server.bo, card, "I saw it.")
    await server.gm.slash("table undo")
    assert passages(await manuscript(server)) == ["I land hard.", "I saw it."]


async def test_words_leave_with_an_undone_fiasco_scene(server):
    players = await fiasco.act_one(server)
    card = fiasco.card(server.gm)
    await fiasco.scene(players)
    await tell(server.ada, card, "It all went wrong.")
    await server.gm.slash("table undo")
    assert "went wrong" not in await recap(server.gm)


async def test_the_book_has_the_montage_so_far(server):
    await fiasco.reach(server, "montage")
    form = await server.ada.press("My lines")
    await form.submit(**dict.fromkeys(form.fields, "Selling the last ski."))
    book = await manuscript(server)
    assert book.chapters[-1].title == "The montage"
    assert Narration("Selling the last ski.") in blocks(book)
    assert "Selling the last ski." in await recap(server.gm)


async def test_everyone_who_played_is_credited_and_nobody_else(server, table):
    await rolled(server.bo, "climb")
    await server.bo.slash("table seat", to=server.dee)
    await server.ada.slash("table seat", to=server.moderator)
    await server.gm.keep(await server.cy.say("Nice game, all."))
    await server.cy.slash("roll", what="d20")
    book = await manuscript(server)
    assert sorted(book.authors) == ["Ada", "Bo", "Dee", "Gwen", "Mo"]
    cast = [(each.name, str(each.player)) for each in book.cast]
    assert cast == [("Wren", "Ada and Mo"), ("Dee", ""), ("Bo", "")]


async def test_a_run_of_wordless_rolls_is_one_note_and_a_monster_an_event(server, table):
    await server.gm.slash("fireside monster", name="Troll", strength="epic")
    for number in range(6):
        server.script(6)
        await rolled(server.ada, f"try {number}")
    server.script(6)
    await tell(server.ada, await rolled(server.ada, "finish it"), "Down it goes.")
    arrival, folded, last, *_ = blocks(await manuscript(server))
    assert (type(arrival), "Troll appears" in arrival.text) == (Narration, True)
    assert (type(folded), folded.text.count("try")) == (DiceNote, 4)
    assert folded.text.endswith("And 2 more rolls.")
    assert (type(last), "finish it" in last.text) == (Narration, True)
    assert (await recap(server.gm)).count("“try") == 6


async def test_the_end_asks_for_a_title_epilogues_and_the_biggest_wordless_rolls(server, table):
    for number in range(4):
        await rolled(server.bo, f"try {number}")
    await tell(server.ada, await rolled(server.ada, "a roll that has words"), "Told.")
    big = (await server.ada.slash("roll", what="hold the gate")).card
    await server.ada.press("Push", big)
    await server.ada.press("Roll", big)
    ending = await end(server.gm)
    assert ("hold the gate" in ending.text, "has words" in ending.text) == (True, False)
    assert sum(label.startswith("What happened?") for label in ending.buttons) == 3

    await (await server.ada.press("Write an epilogue")).submit(text="I kept the key.")
    await (await server.ada.press("What happened? (3)")).submit(text="The gate holds.")
    await (await server.ada.press("Write an epilogue")).submit(text="I sold the key.")
    await (await server.bo.press("Give it a title")).submit(title="The Gate")
    assert "Only the GM" in (await server.ada.press("Give it a title")).refusal
    assert await contents(server) == {
        "The story": [("", "Told.", "The gate holds.")],
        "Epilogue": [("", "I sold the key.")],
    }
    book = (await server.cy.press("Make the book again")).card
    assert list(book.files) == ["the-gate.pdf"]
    assert in_order(book.book, "hold the gate", "The gate holds.", "I sold the key.", "The End")


async def test_a_resumed_game_is_retold_from_its_latest_play_and_not_its_epilogue(server, table):
    await end(server.gm)
    await (await server.ada.press("Write an epilogue")).submit(text="She went home.")
    await server.gm.slash("table undo")
    await write(server.ada, "The road called again.")
    told = await previously(server.bo)
    assert ("The road called again." in told, "She went home." in told) == (True, False)
