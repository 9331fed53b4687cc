import pytest

from tests.cogs.fiasco.play import phases as fiasco
from tests.cogs.fireside.play import WREN, make_character


async def recap(server):
    return (await server.gm.slash("table recap")).card.file


async def test_show_brings_the_waiting_cards_down_and_pings_nobody_again(server, action):
    reply = await server.bo.slash("table show")
    old, table, card = reply.public
    assert (old.id, old.buttons, card.pings, reply.saved) == (action.id, {}, [], False)
    assert "GM: Gwen" in table.text
    await server.ada.press("Talent")
    assert "2 dice" in card.text


async def test_a_player_can_undo_their_own_last_move_if_no_dice_fell(server, action):
    await server.ada.press("Talent")
    assert "wasn't yours" in (await server.bo.slash("table undo")).refusal
    assert "1 die" in (await server.ada.slash("table undo")).card.text
    await server.ada.press("Roll")
    assert "rolled dice" in (await server.ada.slash("table undo")).refusal


async def test_an_undone_roll_stays_in_the_recap_and_its_result_goes_dead(server, action):
    server.script(1, 6)
    await server.ada.press("Roll")
    waive = action.buttons["Waive stress"]
    live = (await server.gm.slash("table undo")).card
    assert (live.pings, action.buttons) == ([server.ada], {})
    assert "taken back" in (await server.gm.press_late(waive, action)).refusal
    await server.ada.press("Roll")
    story = await recap(server)
    assert "Failure: not done, and trouble follows.~~ *(undone)*" in story
    assert "Success: cleanly done.\n" in story


async def test_the_buttons_of_an_undone_card_never_work_on_a_later_one(server, action):
    roll = action.buttons["Roll"]
    await server.gm.slash("table undo")
    await server.ada.slash("roll", what="something else")
    assert "no longer open" in (await server.ada.press_late(roll, action)).refusal


async def test_the_gm_can_go_back_fifty_moves_and_no_further(server):
    gm = server.gm
    await gm.slash("fireside start")
    await gm.slash("fireside monster", name="Ogre", stress=99)
    for _ in range(52):
        await gm.slash("fireside stress", change=1, monster="Ogre")
    for _ in range(50):
        await gm.slash("table undo")
    assert "nothing to undo" in (await gm.slash("table undo")).refusal
    assert "2/99" in (await gm.slash("table show")).text


async def test_ending_asks_first_and_can_be_undone(server, action):
    assert "Only the GM or a moderator" in (await server.ada.slash("table end")).refusal
    await server.gm.slash("table end")
    assert not (await server.gm.press("Cancel")).saved
    await server.moderator.slash("table end")
    ending = (await server.moderator.press("End the game")).card
    assert ("The End" in ending.text, action.buttons) == (True, {})
    assert ending.file == await recap(server)
    assert "jump the gap" in (await server.gm.slash("table undo")).card.text
    assert (await server.ada.press("Roll")).saved


async def test_the_table_can_be_handed_over(server, action):
    assert "Only the GM" in (await server.bo.slash("table gm", player=server.bo)).refusal
    assert "Bo is now the GM" in (await server.moderator.slash("table gm", player=server.bo)).text
    assert (await server.bo.press("GM")).form
    assert "Only the GM" in (await server.gm.press("GM")).refusal


async def test_a_character_can_be_handed_over_in_mid_roll(server, action):
    await make_character(server.ada)
    seat = {"player": server.ada, "to": server.bo}
    assert "Only the GM" in (await server.bo.slash("table seat", **seat)).refusal
    handed = await server.ada.slash("table seat", **seat)
    assert ("Bo takes over Wren" in handed.text, handed.card.pings) == (True, [server.bo])
    assert "Wren's roll" in (await server.ada.press("Roll")).refusal
    assert "🎲 Wren:" in (await server.bo.press("Roll")).card.text


async def test_a_character_can_be_named_when_their_player_has_left_the_server(server, action):
    await make_character(server.ada)
    server.guild.remove_member(server.ada.actor)
    assert await server.gm.suggestions("table seat", "character") == ["Wren"]
    await server.gm.slash("table seat", character=" wren", to=server.bo)
    assert (await server.bo.press("Roll")).saved


async def test_nobody_is_handed_a_second_character(server, action):
    await make_character(server.bo)
    reply = await server.gm.slash("table seat", player=server.ada, to=server.bo)
    assert "already playing" in reply.refusal


async def test_delete_erases_this_channels_tables_from_the_file_and_no_others(server, action):
    await server.bo.at(server.new_channel()).slash("fireside start", title="Elsewhere")
    await server.ada.press("Roll")
    assert "Only the GM" in (await server.ada.slash("table delete")).refusal
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    assert server.sql("SELECT title FROM tables") == [("Elsewhere",)]
    assert b"jump the gap" not in server.bytes_on_disk()


async def test_an_old_confirmation_cannot_delete_a_newer_game(server, action):
    confirmation = (await server.moderator.slash("table delete")).whisper
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.gm.slash("fireside start")
    await server.moderator.press("Delete for good", confirmation)
    assert server.sql("SELECT ended FROM tables") == [(0,)]


@pytest.mark.parametrize("who", ["ada", "moderator"])
async def test_only_the_gm_can_export(server, action, who):
    assert "Only the GM" in (await getattr(server, who).slash("table export")).refusal


async def test_undo_takes_back_a_hand_over_and_nothing_else(server, action):
    await server.ada.press("Talent")
    await server.ada.slash("table seat", player=server.ada, to=server.cy)
    undone = await server.ada.slash("table undo")
    assert "Ada took back Ada's move:\n-# Cy takes over from Ada." in undone.text
    assert "2 dice" in undone.card.text
    assert "Ada's roll" in (await server.cy.press("Roll")).refusal
    assert (await server.ada.press("Roll")).saved


async def test_a_new_gm_can_undo_what_came_before_and_is_still_the_gm(server, action):
    await server.moderator.slash("table gm", player=server.bo)
    assert "change of GM stands" in (await server.bo.slash("table undo")).refusal
    assert "took back Ada's move" in (await server.bo.press("Undo that move")).text
    assert "GM: Bo" in (await server.bo.slash("table show")).text


async def test_the_recap_keeps_each_deed_with_whoever_did_it(server, action):
    await server.ada.press("Roll")
    await server.gm.slash("table seat", player=server.ada, to=server.cy)
    await server.cy.slash("fireside roll", what="climb")
    story = await recap(server)
    for line in ("**Ada** acts: “jump", "**Cy** takes over from **Ada**.", "**Cy** acts: “climb"):
        assert line in story


async def test_someone_who_has_only_rolled_can_take_over_a_character(server, action):
    await make_character(server.bo)
    assert (
        "takes over Wren"
        in (await server.bo.slash("table seat", player=server.bo, to=server.ada)).text
    )
    assert "Ada:" not in (await server.gm.slash("table show")).text


async def test_undoing_a_hosts_hand_over_gives_the_table_back_too(server):
    phases = fiasco(server)
    while await anext(phases) != "setup":
        pass
    await server.dee.slash("roll", what="d6")  # which gives Dee a seat to go back to
    handed = await server.gm.slash("table seat", player=server.gm, to=server.dee)
    assert "is now the host" in handed.text
    await server.gm.slash("table undo")
    assert "Host: Gwen" in (await server.gm.slash("table show")).text


async def test_undoing_a_hand_over_leaves_a_later_gm_in_place(server, action):
    await server.gm.slash("table seat", player=server.ada, to=server.dee)
    await server.gm.slash("table gm", player=server.dee)
    assert "Dee takes over from Ada" in (await server.dee.slash("table undo")).refusal
    await server.dee.press("Undo the hand-over")
    assert "GM: Dee" in (await server.dee.slash("table show")).text
    assert "**Dee** is now the GM" in await recap(server)
    assert (await server.ada.press("Roll")).saved


@pytest.mark.parametrize("later", ["table gm", "roll"])
async def test_undo_names_what_would_go_when_something_later_stands(server, action, later):
    await server.gm.slash("fireside monster", name="Ogre")
    options = {"player": server.bo} if later == "table gm" else {"what": "d20"}
    await server.moderator.slash(later, **options)
    undoer = server.bo if later == "table gm" else server.gm
    assert "Ogre" in (await undoer.slash("table undo")).refusal


async def test_a_move_can_be_taken_back_from_under_a_hand_over(server, action):
    await server.ada.press("Talent")
    await server.gm.slash("table seat", player=server.ada, to=server.dee)
    await server.gm.slash("table undo")
    assert "1 die" in (await server.gm.press("Undo that move")).card.text
    assert (await server.dee.press("Roll")).saved


async def test_a_move_made_in_a_seat_is_not_its_old_players_to_undo(server, action):
    await server.ada.press("Talent")
    await server.gm.slash("table seat", player=server.ada, to=server.dee)
    assert "wasn't yours" in (await server.ada.slash("table undo")).refusal


async def test_a_player_who_names_only_an_heir_hands_on_their_own_seat(server, action):
    assert "Dee takes over from Ada" in (await server.ada.slash("table seat", to=server.dee)).text


@pytest.mark.parametrize("who", ["ada", "dee"])
async def test_a_form_that_was_open_as_its_seat_changed_hands_is_kept(server, action, who):
    await make_character(server.ada)
    person = getattr(server, who)
    form = await person.slash("fireside character")
    await server.gm.slash("table seat", player=server.ada, to=server.dee)
    assert "changed hands" in (await form.submit(**WREN | {"name": "Twin"})).refusal
    assert (await person.press("Edit")).fields["name"]["value"] == "Twin"


async def test_each_entry_has_its_author_time_kind_and_channel(server, action):
    thread = server.new_thread()
    await server.ada.press("Roll")
    await server.gm.slash("table seat", player=server.ada, to=server.dee)
    await server.dee.at(thread).slash("story write", text="Rain.")
    entries = server.sql("SELECT author, kind, channel, at FROM journal ORDER BY move")[-3:]
    home, now = server.channel.id, pytest.approx(server.env.now().timestamp() * 1000, abs=5000)
    assert entries == [(1, "dice", home, now), (0, "dice", home, now), (2, "story", thread.id, now)]
