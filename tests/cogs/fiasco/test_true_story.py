"""The cards, the cast and the recap agree, and credit each deed to whoever did it."""

from cogs.fiasco.fates import fates
from tests.cogs.fiasco import play
from tests.cogs.fiasco.play import BLACK, WHITE
from tests.cogs.games import export_from


async def undo(person):
    """Undo, agreeing to any question about it."""
    reply = await person.slash("table undo")
    return reply if reply.saved else await person.press(next(iter(reply.whisper.buttons)))


async def erase(person):
    await person.slash("privacy")
    await person.press("Erase me")
    await person.press("Erase me")


async def test_fates_and_the_montage_stay_as_told_and_with_who_told_them(server):
    players = await play.reach(server, "act-two")
    gwen, ada, bo = players
    await play.act(players)
    hands = [character.hand for character in (await play.table(server)).game.circle]
    assert [(hand.white, hand.black) for hand in hands] == [(3, 1), (2, 2), (1, 3)]
    server.script(1, 1, 1, 4, 6, 6, 1, 1, 1, 6, 6, 6)
    await play.roll_all(players)
    killed, spared, kindest = fates().of(-1), fates().of(10), fates().of(-17)

    assert "no way back" in (await gwen.slash("fiasco character", dead=False)).refusal
    await bo.slash("fiasco character", dead=True)
    await (await ada.press("My lines")).submit(lines="Selling the ski.")
    await ada.slash("table seat", player=ada, to=server.dee)
    form = await server.dee.press("My lines")
    assert not form.fields["lines"].get("value")
    await form.submit()
    montage = play.card(gwen).text
    assert "- Selling the ski.\n-# Told by Ada." in montage

    recap = (await gwen.press("Finish")).card.files["last-resort.md"].decode()
    for text in killed.text, spared.text, kindest.text:
        assert text in montage
        assert text in recap
    assert kindest.dead not in montage + recap
    assert "**Dot Pruitt** (Gwen): did not survive" in recap
    assert "**Mona Kowalski** (Bo): died once it was all over" in recap
    assert "**Walt Jr.** (Ada and Dee)" in recap

    await undo(gwen)
    await erase(ada)
    assert "Selling the ski" not in await export_from(gwen)
    assert b"Selling the ski" not in server.bytes_on_disk()


async def test_a_score_and_a_stand_in_keep_their_names_after_a_hand_over(server):
    gwen, ada, bo = players = await play.act_one(server)
    await ada.slash("fiasco away", player=gwen)
    await ada.press("Resolve")
    await ada.slash("table seat", player=ada, to=server.dee)
    assert "(Ada stood in.)" in play.card(gwen).text
    await gwen.react(first := play.card(gwen), WHITE)
    await gwen.press("Give to Bo")
    assert "(Ada stood in.)" in first.text

    players = [gwen, server.dee, bo]
    for star, gift in zip((players * 2)[1:], ["Bo", "Gwen", "Bo", "Bo", "Gwen"], strict=True):
        await star.react((await star.press("Resolve")).card, BLACK)
        await star.press(f"Give to {gift}")
    await bo.press("Roll")
    await bo.slash("table seat", player=bo, to=server.cy)
    assert "Bo scores" in play.card(gwen).text
    await gwen.press("Roll")
    assert "**Dee** scores zero (no dice)." in await play.recap(gwen)


async def test_a_wrong_die_is_taken_back_without_the_line_that_followed(server):
    [gwen, ada, _], card = await play.resolving(server)
    await gwen.react(card, BLACK)
    await (await play.add_a_line(ada)).submit(line="The bear wakes.")
    assert "It goes badly for Gwen" in (await undo(gwen)).text
    assert (await play.table(server)).game.phase.undecided
    assert "\n> **Ada:** The bear wakes." in await play.recap(gwen)


async def test_undo_names_each_move_and_retires_a_chapters_picture(server):
    gwen, ada, _ = await play.gather(server)
    await ada.choose("Bo")
    assert "goes first: Bo" in (await undo(gwen)).public[-2].text
    await gwen.press("Playset")
    await gwen.choose("Saints")
    assert "The playset is now Saints" in (await undo(gwen)).text
    await gwen.press("Begin")
    cast = (await gwen.press("Quick setup")).public[-2]
    picture = (await gwen.press("Start Act One")).public[-2]
    assert picture.files
    assert "Gwen holds no dice" in str(picture.stored.components)
    assert "Act One begins" in (await undo(gwen)).text
    assert not picture.files
    assert "Act One" not in picture.text
    assert cast.files


async def test_the_players_act_for_a_host_who_is_away_with_a_seat_or_without(server):
    gwen, ada, bo = await play.act_one(server)
    assert "wasn't yours" in (await ada.slash("table undo")).refusal
    await ada.slash("fiasco away", player=gwen)
    assert (await ada.slash("table gm", player=server.cy)).saved
    assert "Only the host" in (await bo.slash("table end")).refusal
    await ada.slash("fiasco away", player=server.cy)
    assert "Only the host" in (await server.dee.slash("table end")).refusal
    await bo.slash("table end")
    assert "The End" in (await bo.press("End the game")).text


async def test_two_seats_are_never_shown_under_one_name(server):
    gwen, ada, _ = await play.gather(server)
    assert "has that name" in (await ada.slash("fiasco character", name="gwen")).refusal
    await ada.slash("fiasco character", name="Cy")
    await server.cy.press("Join")
    assert "Gwen, Cy (Ada), Bo, Cy (2)" in play.card(gwen).text


async def test_the_last_die_of_the_setup_is_called_wild(server):
    players = await play.gather(server)
    server.script(*[1] * 12)
    await players[0].press("Begin")
    for _ in range(11):
        await play.pick(players)
    spent = (await players[2].choose("6 · ")).public[0].text
    assert "wild" in spent
    assert "spends a 6" not in spent
