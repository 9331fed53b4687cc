"""Getting words into the story, and getting them back."""

import re

import pytest

from cogs.fiasco.picture import Tableau
from tests.cogs.by_post.places import outage, thread
from tests.cogs.fiasco import play as fiasco
from tests.cogs.fiction_first import play as fiction
from tests.cogs.fireside.play import make_character
from tests.cogs.games import COGS_WITH_EXAMPLE, export_from, import_anew
from tests.simulated import simulate


async def recap(person):
    return (await person.slash("table recap")).card.file


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def marks(server, message):
    stored = server.env.backend.get_message(server.channel.id, message.id)
    return [reaction.emoji for reaction in stored.reactions]


async def tell(person, card, text):
    return await (await person.press("What happened?", card)).submit(text=text)


async def erase(person):
    await person.slash("privacy")
    await person.press("Erase me")
    await person.press("Erase me")


@pytest.fixture
async def result(server, action):
    await make_character(server.ada)
    await server.ada.press("Roll", action)
    return action


async def test_a_kept_message_stands_where_it_was_said_under_its_speakers_name(server, result):
    said = await server.ada.say(f"*Wren* waves to <@{server.bo.id}> from <#{server.channel.id}>.")
    await server.bo.slash("roll", what="d20 later")
    assert "under Wren" in (await server.cy.keep(said)).whisper.text
    passage = "> **Wren:** *Wren* waves to Bo from game-night."
    assert in_order(await recap(server.gm), "jump the gap", passage, "later")
    assert marks(server, said) == ["📖"]


async def test_keeping_a_message_again_updates_it_and_offers_to_remove_it(server, result):
    said = await server.ada.say("The rope holds.")
    await server.bo.keep(said)
    assert "already" in (await server.cy.keep(said)).whisper.text
    assert "Only its author" in (await server.cy.press("Remove from story")).refusal
    await server.ada.actor.edit(said, "The rope frays.")
    await server.cy.keep(said)
    story = await recap(server.gm)
    assert ("frays" in story, "holds" in story) == (True, False)


@pytest.mark.parametrize("who", ["ada", "bo", "gm"])
async def test_its_author_its_keeper_and_the_gm_can_remove_a_message(server, result, who):
    said = await server.ada.say("The rope holds.")
    await server.bo.keep(said)
    remover = getattr(server, who)
    await remover.keep(said)
    await remover.press("Remove from story")
    assert "rope" not in await recap(server.gm)
    assert marks(server, said) == []


async def test_a_message_is_erased_with_its_author_and_a_proxys_with_its_keeper(server, result):
    proxy = server.guild.create_webhook(server.channel, "Proxy")
    await server.bo.keep(await proxy.send("A borrowed voice.", username="The Ferryman"))
    await server.bo.keep(await server.cy.say("A voice of my own."))
    assert "**The Ferryman:** A borrowed voice." in await recap(server.gm)
    await erase(server.bo)
    assert b"Ferryman" not in server.bytes_on_disk()
    assert "**Cy:** A voice of my own." in await recap(server.gm)
    await erase(server.cy)
    assert b"voice" not in server.bytes_on_disk()


async def test_the_bots_own_cards_and_empty_messages_are_not_kept(server, result):
    assert "no story of my own" in (await server.ada.keep(result)).refusal
    assert "no words" in (await server.ada.keep(await server.bo.say("\u200b"))).refusal


async def test_what_happened_shows_on_the_card_and_follows_its_roll_in_the_story(server, result):
    await server.bo.slash("roll", what="d20 later")
    await tell(server.ada, result, "I land *hard*.")
    await server.restart()
    await tell(server.gm, result, "The far ledge crumbles.")
    assert in_order(result.text, "Wren: I land *hard*.", "Gwen: The far ledge crumbles.")
    assert in_order(await recap(server.gm), "jump the gap", "I land", "crumbles", "later")


async def test_telling_again_rewords_it_and_an_empty_box_removes_it(server, result):
    await tell(server.ada, result, "I land hard.")
    again = await server.ada.press("What happened?", result)
    assert again.fields["text"]["value"] == "I land hard."
    await again.submit(text="I land softly.")
    assert ("softly" in result.text, "hard" in result.text) == (True, False)
    await tell(server.ada, result, "")
    assert "I land" not in result.text + await recap(server.gm)


async def test_erasure_takes_a_passage_off_its_card(server, result):
    await tell(server.bo, result, "Quillon cheers.")
    await erase(server.bo)
    assert "Quillon" not in result.text
    assert b"Quillon" not in server.bytes_on_disk()


async def test_undo_leaves_alone_what_does_not_tell_of_its_move(server, result):
    await server.bo.slash("story write", text="Rain begins.")
    await server.gm.slash("story scene", title="The far side")
    assert "took back Ada's move" in (await server.gm.slash("table undo")).text
    assert in_order(await recap(server.gm), "Rain begins.", "#### The far side")


async def test_the_story_survives_export_and_import(server, result):
    await tell(server.ada, result, "I land hard.")
    await server.bo.keep(await server.ada.say("Onward!"))
    await server.bo.at(server.new_thread()).slash("story write", text="Meanwhile.")
    export = await export_from(server.gm)
    _, there = await import_anew(server.gm, export)
    assert (await recap(there), await export_from(there)) == (await recap(server.gm), export)


async def test_a_passage_can_be_written_in_a_form_and_keeps_its_paragraphs(server, result):
    text = "# One\r\n\r\n\r\n[two](http://x) @everyone " + "é" * 3950
    posted = (await (await server.ada.slash("story write")).submit(text=text)).card
    assert posted.pings == []
    assert f"> **One**\n> \n> [two](<http://x>) \\@everyone {'é' * 3950}" in await recap(server.gm)
    assert "http" not in posted.text
    assert "4,000" in (await server.ada.slash("story write", text="x" * 4001)).refusal


async def test_a_spoiler_stays_one_on_every_card_however_it_is_shortened(server, result):
    await tell(server.ada, result, "She has ||the key" + ", the key" * 100 + "||.")
    previously = (await server.bo.slash("story previously")).card
    for card in (result, previously):
        assert re.search(r"She has \|\|the key[^|]+\|\|…", card.markdown)


async def test_only_its_author_rewords_a_passage_but_the_gm_can_remove_it(server, result):
    posted = (await server.ada.slash("story write", text="Rain begins.")).card
    assert "Only its author" in (await server.bo.press("Change")).refusal
    assert "reword" in (await server.gm.press("Change")).refusal
    await (await server.ada.press("Change")).submit(text="Hail begins.")
    assert "Wren: Hail begins." in posted.text
    await server.gm.press("Remove from story")
    assert "Hail" not in posted.text + await recap(server.gm)


async def test_each_threads_scene_is_kept_together_under_its_name(server, result):
    side = server.bo.at(server.new_thread())
    for person, text in [(side, "A1"), (server.ada, "B1"), (side, "A2"), (server.ada, "B2")]:
        await person.slash("story write", text=text)
    assert in_order(await recap(server.gm), "#### side-story", "A1", "A2", "---", "B1", "B2")


async def test_previously_has_the_storys_words_and_then_what_is_open(server, result):
    for number in range(9):
        await server.ada.slash("story write", text=f"Part {number}. " + "word " * 700)
    await server.bo.slash("roll", what="follow her across")
    text = (await server.cy.slash("story previously")).card.text
    assert in_order(text, "Part 5.", "Part 8.", "Still open", "waiting for Bo")
    assert "Part 4." not in text
    assert len(text) < 1000


async def test_previously_follows_the_scene_played_last_or_the_thread_that_asks(server, result):
    cellar, roof = [server.ada.at(await thread(server, name)) for name in ("Cellar", "Roof")]
    await cellar.slash("story write", text="Down we go.")
    for number in range(4):
        await roof.slash("story write", text=f"Tile {number}.")
    await cellar.slash("story write", text="The door slams.")
    text = (await server.bo.slash("story previously")).card.text
    assert in_order(text, "Cellar", "The door slams.", "Roof", "Tile 3.")
    text = (await roof.slash("story previously")).card.text
    assert ("Tile 0." in text, "door" in text) == (True, False)


async def test_a_mention_typed_into_a_command_becomes_a_name(server, result):
    wren = f"<@{server.ada.id}>"
    await server.gm.slash("story scene", title=f"The trial of {wren}")
    await server.gm.slash("story write", text=f"{wren} enters <#{server.channel.id}>.")
    await server.bo.press("Roll", (await server.bo.slash("roll", what=f"defend {wren}")).card)
    story = await recap(server.gm)
    assert in_order(story, "The trial of Wren", "Wren enters game-night.", "defend Wren")
    await erase(server.ada)
    assert str(server.ada.id).encode() not in server.bytes_on_disk()


async def test_a_passage_keeps_its_italics_and_bold_in_the_chat(server, result):
    typed, shown = "I *land* **so _hard_ now**, 2*3 *", r"I *land* **so *hard* now**, 2\*3 \*"
    await tell(server.ada, result, typed)
    assert shown in result.markdown
    assert shown in (await server.ada.slash("story previously")).card.markdown


async def test_the_cover_credits_whoever_told_some_of_it_and_nobody_erased(server, result):
    await server.gm.slash("story write", text="Night falls.")
    await tell(server.ada, result, "I land hard.")
    await server.gm.slash("table gm", player=server.cy)
    await server.ada.slash("table seat", to=server.dee)
    await erase(server.cy)
    assert "Told by Dee, Ada and Gwen" in (await server.bo.slash("story book")).card.book


async def test_an_epilogue_can_have_a_title(server, result):
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.gm.slash("story scene", title="Years later")
    await server.ada.slash("story write", text="I still have the key.")
    assert in_order(await recap(server.gm), "#### Years later", "I still have the key.")


async def test_the_book_has_the_words_and_leaves_out_undone_moves_and_bookkeeping(server, result):
    await tell(server.ada, result, "I land hard.")
    await server.bo.slash("fireside roll", what="steal the moon")
    await server.gm.slash("table undo")
    await server.gm.slash("table gm", player=server.cy)
    book = (await server.bo.slash("story book")).card.book
    assert in_order(book, "Wren", "jump the gap", "I land hard.")
    assert [words for words in ("moon", "is now the GM", "So far") if words in book] == []


async def test_the_end_has_a_book_which_says_how_to_add_words_if_it_has_none(server, result):
    await server.gm.slash("table end")
    ending = (await server.gm.press("End the game")).card
    assert "What happened?" in ending.book
    assert "jump the gap" in ending.file


async def test_if_the_typesetter_fails_the_text_is_posted_with_the_cause(
    server, result, monkeypatch
):
    monkeypatch.setattr("bot.jobs.PATIENCE", 0)
    card = (await server.ada.slash("story book")).card
    assert "typesetter failed" in card.text
    assert "jump the gap" in card.file


async def test_a_game_with_no_code_for_it_keeps_a_story_too(tmp_path, errors):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        await server.gm.slash("fortunately")
        twist = (await server.ada.slash("roll", what="Just roll")).card
        await (await server.ada.press("Tell it")).submit(what="it rained frogs")
        assert "Nobody minded." in (await tell(server.bo, twist, "Nobody minded.")).card.text
        book = (await server.bo.slash("story book")).card.book
        assert in_order(book, "it rained frogs", "Nobody minded.")


async def test_what_happened_shows_on_its_card_after_the_game_has_ended(server, result):
    await tell(server.ada, result, "I land hard.")
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    assert len((await tell(server.bo, result, "Nobody saw.")).public) == 1
    await tell(server.ada, result, "I land softly.")
    assert in_order(result.text, "jump the gap", "Wren: I land softly.", "Bo: Nobody saw.")
    assert ("hard" in result.text, list(result.buttons)) == (False, ["What happened?"])
    assert "Nobody saw." in await recap(server.gm)


async def test_every_scene_of_an_act_can_still_be_told_on_its_card(server):
    players = await fiasco.act_one(server)
    first = fiasco.card(server.gm)
    await tell(server.ada, first, "Before it began.")
    await fiasco.act(players)
    await tell(server.bo, first, "Long after.")
    assert in_order(first.text, "Scene 1.", "Before it began.", "Long after.")
    story = await recap(server.gm)
    assert in_order(story, "Scene 1.", "Before it began.", "Long after.", "Scene 2.")
    reminder = (await server.bo.slash("story previously")).card.text
    assert in_order(reminder, "Long after.", "Scene 6. Bo sets the scene. It goes")


async def test_a_passage_stays_with_its_author_when_the_seat_changes_hands(server, result):
    await tell(server.ada, result, "Quillon lands hard.")
    await server.ada.slash("table seat", player=server.ada, to=server.cy)
    assert not (await server.cy.press("What happened?", result)).fields["text"].get("value")
    await erase(server.cy)
    assert "**Wren:** Quillon lands hard." in await recap(server.gm)
    await erase(server.ada)
    assert b"Quillon" not in server.bytes_on_disk()


async def test_the_words_that_open_an_evening_are_in_its_chapter(server):
    await fiction.open_table(server)
    await fiction.throw(server, await fiction.contest(server), 6, 1)
    await server.gm.slash("fiction end-session")
    await server.bo.slash("story write", text="And so to bed.")
    await outage(server, 7 * 24)
    await server.restart()
    await server.gm.slash("story write", text="A grey dawn.")
    await fiction.throw(server, await fiction.contest(server), 6, 1)
    await server.gm.slash("fiction end-session")
    await server.gm.slash("story scene", title="The mine")
    await fiction.throw(server, await fiction.contest(server), 6, 1)
    pieces = "Evening 1", "to bed", "Evening 2", "grey dawn", "Evening 3", "The mine"
    assert in_order(await recap(server.gm), *pieces)


async def test_a_books_cover_runs_to_the_last_day_of_play(server, result):
    await outage(server, 48)
    await server.restart()
    await server.ada.slash("story write", text="Two days later.")
    book = (await server.ada.slash("story book")).card.book
    assert "1JANUARY2026–3JANUARY2026" in book.replace(" ", "")
    assert in_order(book, "Two days later.", "To be continued")
    assert (book.count("Played by Ada"), "joins the story" in book) == (1, False)


async def test_a_book_has_the_whole_sheet_of_the_dead_and_no_fate_that_hangs(server):
    await fiction.open_table(server)
    await server.gm.slash("fiction note", text="A cut foot", player=server.ada)
    await fiction.last_breath(server, 1, 6)
    hanging = (await server.bo.slash("story book")).card.book
    assert [words for words in ("dead", "Died", "against") if words in hanging] == []
    await server.gm.slash("fiction end-session")
    book = (await server.bo.slash("story book")).card.book
    assert in_order(book, "Died on evening 1", "Rope, a lantern", "A cut foot", "is dead")


async def test_a_fiasco_that_is_ended_from_a_thread_gets_its_book(server):
    await fiasco.act_one(server)
    host = server.gm.at(server.new_thread())
    await host.slash("table end")
    ending = (await host.press("End the game")).card
    assert "Mount Plenty" in ending.book


async def test_the_end_is_posted_even_if_its_picture_cannot_be_drawn(server, monkeypatch, errors):
    await fiasco.act_one(server)
    await server.gm.slash("table end")
    monkeypatch.setattr(Tableau, "draw", None)
    ending = (await server.gm.press("End the game")).card
    assert ("The End" in ending.text, "no book" in ending.text) == (True, True)
    assert "Mount Plenty" in ending.file
    assert "TypeError" in errors.take()


async def test_the_end_is_posted_where_no_file_may_be(server):
    gm = server.gm.at(server.new_channel(attach_files=False))
    await gm.slash("fireside start")
    await gm.slash("table end")
    assert "The End" in (await gm.press("End the game")).card.text
