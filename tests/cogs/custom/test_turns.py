import pytest

from tests.cogs.by_post.places import after
from tests.cogs.custom.play import family, start
from tests.cogs.fireside.play import erase


@pytest.fixture
async def card(server):
    """Gwen's turn, at a table with Ada and Bo."""
    await start(server.gm, family("questions"))
    assert "needs 2 players" in (await server.gm.press("Begin")).refusal
    for person in server.ada, server.bo:
        await person.press("Join")
    await server.ada.press("Begin")
    server.script(1, 1)
    await server.bo.press("Next")
    return (await server.bo.press("Next")).card


async def answer(person, text=""):
    return await (await person.press("Answer")).submit(text=text)


async def test_a_whole_game_ends_in_a_book_of_its_questions_and_answers(server, card):
    gm, ada, bo = server.gm, server.ada, server.bo
    assert ("Where were you going?" in card.text, card.pings) == (True, [gm])
    assert "It is Gwen's turn" in (await ada.press("Answer")).refusal
    server.script(1, 1, 1)
    assert (await answer(gm, "To the roof.")).card.pings == [ada]
    assert "To the roof." in card.text
    turn = (await ada.press("Pass it on")).card
    assert ("Who will miss you?" in turn.text, turn.pings) == (True, [bo])
    assert len((await bo.press("Another card")).requests) == 1
    await answer(bo, "Bees.")
    last = (await answer(gm)).card
    assert ("The doors open." in last.text, last.pings) == (True, [ada, bo])
    assert "No." in (await answer(ada, "No.")).text
    assert "already" in (await ada.press("Answer", last)).refusal
    await answer(gm, "Yes.")
    book = (await answer(bo, "I press up.")).card.book
    told = ["The lift has stopped.", "Where were you going?", "To the roof.", "What is in the bag?"]
    told += ["Bees.", "The doors open.", "No.", "Yes.", "I press up."]
    assert sorted(told, key=book.index) == told
    assert "Who will miss you?" not in book


async def test_an_answer_can_be_taken_back_by_its_author_and_leaves_the_book(server, card):
    await answer(server.gm, "To the roof.")
    await answer(server.ada, "Nobody.")
    assert "took back" in (await server.ada.slash("table undo")).text
    assert "Nobody." not in (await server.ada.slash("story book")).card.book
    await answer(server.ada, "My cat.")


async def test_ending_without_an_answer_is_asked_about_first(server, card):
    await server.ada.press("Last card")
    await server.ada.press("Ask it")
    assert "own answer first" in (await server.ada.press("End it here")).refusal
    await answer(server.ada, "No.")
    assert "no answer from Gwen and Bo?" in (await server.ada.press("End it here")).refusal
    assert "No." in (await server.ada.press("End the game")).card.book


async def test_a_roll_made_for_a_card_follows_it_in_the_book(server):
    gm = server.gm
    await start(gm, family("questions") + "Rolls:\n  Dare: d6\n")
    await server.ada.press("Join")
    await gm.press("Begin")
    server.script(1, 1)
    await gm.press("Next")
    await gm.press("Next")
    await gm.slash("roll", what="dare")
    await gm.press("Roll")
    await answer(gm, "To the roof.")
    book = (await gm.slash("story book")).card.book
    told = ["Where were you going?", "Gwen rolls Dare", "To the roof."]
    assert (sorted(told, key=book.index), book.count(told[0])) == (told, 1)


async def test_someone_who_only_rolls_takes_no_players_place(server):
    await start(server.gm, "Game: Duet\nGM: none\nPlayers: 2\nTurns: Q\nDecks:\n  Q:\n    - Why?")
    await server.cy.slash("roll", what="look on")
    assert (await server.ada.press("Join")).saved
    assert "it is full" in (await server.cy.press("Join")).refusal


async def test_a_double_press_takes_one_card(server, card):
    button = card.buttons["Another card"]
    await server.gm.press("Another card")
    assert "already" in (await server.gm.press_late(button, card)).refusal


async def test_it_waits_by_post_and_goes_on_without_whoever_has_gone(server, card):
    assert "Where were you going?" in (await server.gm.slash("table waiting")).text
    turn = (await server.bo.press("Go on without them")).card
    assert ("Where were you going?" in turn.text, turn.pings) == (True, [server.ada])
    await erase(server.ada)
    assert server.bo.sees()[0].pings == [server.bo]
    await server.gm.press("Join")
    assert (await answer(server.bo, "Down.")).card.pings == [server.gm]


async def test_a_slow_turn_gets_a_reminder_and_then_the_table_is_told_how_to_go_on(server, card):
    await server.gm.slash("table pace", hours=4)
    await answer(server.gm, "Up.")
    [first] = await after(server, 4.1)
    assert first.pings == [server.ada]
    [second] = await after(server, 4.1)
    assert (server.gm in second.pings, "Go on without them" in second.text) == (True, True)


async def test_a_seat_handed_over_takes_its_turn_with_it(server, card):
    await answer(server.gm, "Up.")
    await server.gm.slash("table seat", player=server.ada, to=server.cy)
    assert "It is Cy's turn" in (await server.ada.press("Answer")).refusal
    assert (await answer(server.cy, "Mum.")).card.pings == [server.bo]


async def test_a_game_for_one_begins_at_once_and_has_no_buttons_for_others(server):
    await server.gm.slash("play", game="The Blank on the Map")
    for _ in range(3):
        card = (await server.gm.press("Next")).card
    assert list(card.buttons) == ["Answer", "Another card", "Roll", "Last card"]
    assert "for 1 player" in (await server.ada.slash("roll", what="risk it")).refusal


@pytest.mark.parametrize("meanwhile", ["Go on without them", "End the game"])
async def test_an_answer_that_comes_too_late_is_handed_back(server, meanwhile):
    answer = "We sold the van. " * 235 + "Yes."
    await server.gm.slash("play", game="One More Song")
    await server.ada.press("Join")
    for label in "Begin", "Next", "Next", "Next", "Next", "Pass it on":
        await server.gm.press(label)
    form = await server.ada.press("Answer")
    await server.gm.slash("table end")
    await server.gm.press(meanwhile)
    await form.submit(text=answer)
    assert answer in (await server.ada.press("Edit")).whisper.file
