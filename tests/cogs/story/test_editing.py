"""`/story edit`."""

import json

import pytest

from bot.book.manuscript import DiceNote, Passage
from bot.story.options import StoryOptions, time_zone_called
from cogs.story.edit import trimming
from rules.core import Refusal
from tests.campaigns import as_file, campaign
from tests.cogs.by_post.places import thread
from tests.cogs.custom.play import one_more_song
from tests.cogs.fiction_first import play as fiction
from tests.cogs.fireside.play import erase
from tests.cogs.games import export_from, import_anew
from tests.cogs.story.play import (
    blocks,
    contents,
    end,
    entry,
    in_order,
    manuscript,
    passages,
    previously,
    recap,
    rolled,
    tell,
    whole,
    write,
)


async def move(person, words, after):
    panel = await entry(person, words)
    await person.press("Move", panel)
    await person.choose(after, panel)


async def start(person, kind, words, title):
    form = await person.press(f"Start a {kind} here", await entry(person, words))
    await form.submit(text=title)


async def name_chapter(person, title):
    await person.slash("story edit")
    await (await person.press("Name this chapter")).submit(text=title)


async def test_an_entry_is_left_out_of_every_view_and_put_back(server, table):
    await write(server.ada, "One.", "Two.")
    panel = await entry(server.gm, "Two.")
    assert not (await server.gm.press("Leave out", panel)).public
    views = await recap(server.gm) + await previously(server.gm) + str(await manuscript(server))
    assert "Two." not in views
    assert "Two." not in (await server.bo.slash("story edit")).text
    await server.gm.press("Put back", panel)
    assert passages(await manuscript(server)) == ["One.", "Two."]


async def test_each_person_gets_only_the_buttons_that_they_may_use(server, table):
    await write(server.ada, "One. Two.")
    shared = {"Leave out", "Trim", "Move", "Start a chapter here", "Start a scene here", "Back"}
    mine = await entry(server.ada, "One.")
    assert set(mine.buttons) == {*shared, "Reword"}
    assert set((await entry(server.moderator, "One.")).buttons) == shared
    assert list((await entry(server.bo, "One.")).buttons) == ["Back"]
    assert list((await whole(server.ada)).buttons) == ["Proxy names", "Back"]

    panel = await entry(server.gm, "One.")
    await server.gm.slash("table gm", player=server.cy)
    assert "Only its author" in (await server.gm.press("Leave out", panel)).refusal


@pytest.mark.parametrize("ended", [False, True])
async def test_the_gm_removes_anothers_what_happened_from_the_story_and_its_card(
    server, table, ended
):
    card = await rolled(server.ada, "jump the gap")
    await tell(server.bo, card, "Quillon jeers.")
    if ended:
        await end(server.gm)
    panel = await entry(server.gm, "Quillon")
    await server.gm.press("Leave out", panel)
    assert ("jump the gap" in card.text, "Quillon" in card.text) == (True, False)
    await server.gm.press("Delete for good", panel)
    assert "Quillon" not in server.dump()


async def test_an_answer_in_a_game_of_turns_is_edited_like_any_passage(server):
    async for _phase in one_more_song(server):
        pass
    panel = await entry(server.bo, "I go back on.")
    await (await server.bo.press("Reword", panel)).submit(text="I go back on. Sorry, dinner!")
    form = await server.gm.press("Trim", await entry(server.gm, "I go back on."))
    await form.submit(drop=[form.fields["drop"]["options"][1]["value"]])
    await server.gm.press("Leave out", await entry(server.gm, "It was"))
    assert passages(await manuscript(server)) == ["I go back on."]


async def test_trimming_drops_the_lines_that_are_picked(server, table):
    await write(server.ada, "I nod. Sorry, dinner!\n\nI go.")
    form = await server.gm.press("Trim", await entry(server.gm, "I nod"))
    options = {each["label"].strip(): each["value"] for each in form.fields["drop"]["options"]}
    await form.submit(drop=[options["Sorry, dinner!"]])
    assert passages(await manuscript(server)) == ["I nod.\n\nI go."]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("A ||b. c\nd|| e. F.", ["A ||b. c\nd|| e. ", "F."]),
        ('"Go. Now." *He ran. Far.* Done', ['"Go. Now." ', "*He ran. Far.* Done"]),
        ("```\na\nb\n```\nc", ["```\na\nb\n```\n", "c"]),
    ],
)
def test_trimming_never_cuts_into_a_spoiler_a_quotation_or_code(text, pieces):
    assert trimming.pieces(text) == pieces


def test_the_longest_passage_fits_one_form():
    text = "a\n" * 2000
    assert len(trimming.fields(text)) == 5
    assert "".join(trimming.pieces(text)) == text


async def test_entries_are_moved_between_scenes_and_a_roll_takes_its_words_along(server, table):
    await write(server.ada, "One.", "Two.")
    await tell(server.ada, await rolled(server.ada, "jump the gap"), "Landed.")
    await write(server.ada.at(await thread(server)), "Down.", "Deeper.")
    await move(server.gm, "One.", after="Down.")
    await move(server.gm, "jump the gap", after="The start of this chapter")
    await move(server.ada, "Deeper.", after="Down.")
    assert (await contents(server))["The story"] == [
        ("", "Landed.", "Two."),
        ("Cellar", "Down.", "Deeper.", "One."),
    ]


async def test_chapters_and_scenes_start_where_they_are_asked_to(server, table):
    await write(server.ada, "One.", "Two.", "Three.")
    await start(server.ada, "scene", "Two.", "The gate")
    await start(server.gm, "chapter", "Two.", "Inside")
    await start(server.gm, "scene", "Three.", "The cell")
    await name_chapter(server.gm, "Within")
    assert await contents(server) == {
        "Prologue": [("", "One.")],
        "Within": [("The gate", "Two."), ("The cell", "Three.")],
    }
    await server.gm.press("Leave out", await entry(server.gm, "Within"))
    assert list(await contents(server)) == ["The story"]


async def test_an_evening_can_be_named_and_goes_back_to_its_number_with_its_namer(server):
    await fiction.open_table(server)
    await write(server.ada, "First.")
    await server.gm.slash("fiction end-session")
    await write(server.ada, "Second.")
    await name_chapter(server.moderator, "The Mine")
    await fiction.throw(server, await fiction.contest(server), 6, 1)
    assert list(await contents(server)) == ["Evening 1", "The Mine"]
    await erase(server.moderator)
    assert list(await contents(server)) == ["Evening 1", "Evening 2"]


async def test_the_books_choices_are_kept_with_the_table(server, table):
    await write(server.gm, "Night falls.")
    await rolled(server.ada, "jump the gap")
    await write(server.ada, "I wake.")
    await start(server.gm, "chapter", "I wake.", "Morning")
    panel = await whole(server.gm)
    for label in "Dice notes", "Name the GM as narrator", "A colour for each speaker":
        await server.gm.press(label, panel)
    await server.restart()
    book = await manuscript(server)
    assert book.speaker_colours
    assert [each for each in blocks(book) if isinstance(each, Passage | DiceNote)] == [
        Passage("", "Night falls."),
        Passage("Wren", "I wake."),
    ]
    await server.gm.press("One chapter alone", panel)
    await server.gm.choose("Morning", panel)
    chapter = (await server.ada.slash("story book")).card
    assert "One chapter alone: Morning" in chapter.text
    assert ("I wake." in chapter.book, "Night falls." in chapter.book) == (True, False)
    assert "Night falls." in (await server.ada.press("The whole story", chapter)).card.book
    assert "Night falls." in (await end(server.gm)).book


async def test_a_story_can_be_titled_and_dated_after_its_end(server, table):
    await write(server.ada, "One.")
    await end(server.gm)
    panel = await whole(server.gm)
    await (await server.gm.press("Title", panel)).submit(title="The Gate")
    await (await server.gm.press("Time zone", panel)).submit(zone="los angeles")
    assert "America/Los_Angeles" in panel.text
    book = await manuscript(server)
    assert (book.title, book.dates) == ("The Gate", "31 December 2025")


async def test_whoever_has_played_can_give_the_first_title_even_with_no_character(server):
    await server.gm.slash("play", game="Open table")
    await write(server.ada, "One.")
    await end(server.gm)
    assert "Only the GM" in (await server.bo.press("Give it a title")).refusal
    await (await server.ada.press("Give it a title")).submit(title="The Gate")
    assert (await manuscript(server)).title == "The Gate"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("europe/berlin ", "Europe/Berlin"),
        ("utc", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("gmt -05:00", "UTC-05:00"),
        ("+5:30", "UTC+05:30"),
        ("GMT-10", "UTC-10:00"),
    ],
)
def test_a_time_zone_is_found_as_people_type_it(typed, zone):
    assert time_zone_called(typed) == zone


def test_an_offset_runs_the_usual_way_and_an_unknown_zone_is_refused():
    assert StoryOptions(time_zone=time_zone_called("UTC+2")).time_of(0).hour == 2
    assert f"{StoryOptions(time_zone=time_zone_called('-3:30')).time_of(0):%H:%M}" == "20:30"
    with pytest.raises(Refusal):
        time_zone_called("../Narnia")


async def test_a_thread_marked_out_of_character_keeps_only_its_moves(server, table):
    ada = server.ada.at(await thread(server, "Chatter"))
    await write(ada, "Pizza?")
    await tell(ada, await rolled(ada, "jump the gap"), "Landed.")
    panel = await whole(server.gm)
    await server.gm.press("Threads", panel)
    await server.gm.choose("Chatter", panel)
    assert await contents(server) == {"The story": [("", "Landed.")]}
    assert "out of character" in (await server.gm.at(ada.channel).slash("story keep")).refusal
    await server.gm.choose("Chatter", panel)
    assert passages(await manuscript(server)) == ["Pizza?", "Landed."]


async def test_edits_survive_export_and_import(server, table):
    await write(server.ada, "One.", "Two.", "Three.")
    await server.ada.keep(await server.ada.say("Four."))
    await server.ada.press("Remove from story")
    await move(server.gm, "One.", after="Three.")
    await start(server.gm, "chapter", "Three.", "Inside")
    await server.gm.press("Leave out", await entry(server.gm, "Two."))
    await server.gm.press("Dice notes", await whole(server.gm))
    export = await export_from(server.gm)
    _, there = await import_anew(server.gm, export)
    assert await export_from(there) == export
    assert await manuscript(server, there.channel) == await manuscript(server)
    await there.press("Put back", await entry(there, "Two."))
    assert in_order(await recap(there), "Two.", "### Inside", "Three.", "One.")


async def test_every_page_of_a_long_story_is_a_few_taps_away(server):
    export = campaign(moves=2000, ids=[server.gm.id])
    del export["story"][250::250]
    await server.gm.slash("table import", file=as_file(export))
    panel = (await server.gm.slash("story edit")).whisper
    assert "page 200 of 200" in panel.text
    await server.gm.choose("Page 1", panel)
    await server.gm.press("Later", panel)
    assert "page 2 of 200" in panel.text
    assert len(panel.text) < 1500
    words = json.dumps(export["story"][700]["lines"][0]["parts"][-1]).split('"text": "')[1][:20]
    await (await server.gm.press("Search", panel)).submit(words=words.upper())
    assert "1 entry found" in panel.text


async def test_a_refused_change_is_redrawn_once_it_is_mended(server, table):
    posted = (await server.gm.slash("story scene", title="The gate")).card
    await (await server.gm.press("Change")).submit(text="x" * 101)
    await (await server.gm.press("Edit")).submit(text="The cell")
    assert "The cell" in posted.text


async def test_what_happened_leaves_a_shortened_cards_file_alone(server, table):
    card = await rolled(server.ada, "jump the gap")
    await end(server.gm)
    file = {"type": 13, "id": 99, "file": {"url": "https://cdn.example/whole.txt"}}
    card.stored.components[0]["components"].append(file)  # and, as on Discord, no attachments
    assert "I land." in (await tell(server.ada, card, "I land.")).card.text
    assert file in card.stored.components[0]["components"]
