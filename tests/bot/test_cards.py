"""How every card behaves. It is built once, so one game shows it for all."""

import discord
import pytest

from bot.text import escape, size
from tests.cogs.fireside.play import make_character

AWKWARD = "@everyone <@1> **x** [a](https://b.c) [d](https://e.f) <t:1:R> ||s|| `c` '); DROP--"


async def test_an_ordinary_click_is_one_request_that_edits_its_card(server, action):
    reply = await server.ada.press("Talent")
    assert [message.id for message in reply.public] == [action.id]
    assert len(reply.requests) == 1


async def test_a_double_click_sets_a_value_once(server, action):
    talent = action.buttons["Talent"]
    await server.ada.press("Talent")
    assert "Talent is on already" in (await server.ada.press_late(talent, action)).refusal


async def test_roll_pressed_twice_rolls_once(server, action):
    roll = action.buttons["Roll"]
    await server.ada.press("Roll")
    assert "already fallen" in (await server.ada.press_late(roll, action)).refusal


async def test_a_button_from_an_earlier_game_does_nothing_to_the_next(server, action):
    roll = action.buttons["Roll"]
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.gm.slash("fireside start")
    await server.ada.slash("roll", what="Just roll")
    assert "game that is over" in (await server.ada.press_late(roll, action)).refusal


@pytest.mark.parametrize("custom_id", ["what", "later.verb:0:0:", "fireside.roll:x:y:"])
async def test_a_control_that_we_never_made_is_answered(server, action, custom_id):
    reply = await server.ada.press_late({"custom_id": custom_id}, action)
    assert "don't know that one" in reply.refusal


async def test_a_fresh_cards_result_is_only_an_edit(server, action):
    await server.env.advance_time(4 * 60)
    assert len((await server.ada.press("Roll")).public) == 1


async def test_an_old_cards_result_is_announced_with_a_link(server, action):
    await server.env.advance_time(6 * 60)
    assert len((await server.ada.press("Talent")).public) == 1
    server.script(6, 6)
    word = (await server.ada.press("Roll")).card
    assert word.id != action.id
    assert "Success" in word.text
    assert f"/{server.channel.id}/{action.id})" in word.text


async def test_what_players_type_is_shown_as_typed_and_pings_nobody(server):
    await server.gm.slash("fireside start")
    await make_character(server.ada, name="@here _Wren_")
    replies = [await server.ada.slash("roll", what=AWKWARD), await server.ada.press("Roll")]
    assert escape(AWKWARD).replace(r"\|", "|") in replies[-1].card.markdown
    assert escape("@here _Wren_") in replies[-1].card.markdown
    for reply in replies:
        [request] = reply.requests
        assert request.json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_card_too_long_is_shortened_with_the_whole_attached(server, action):
    stars = "*" * 200
    await make_character(server.bo, role=stars, flaw=stars, talents="\n".join([stars] * 3))
    for scar in "ABCDEFGH":
        await server.gm.slash("fireside stress", change=5, player=server.bo)
        await (await server.bo.press("Play on")).submit(what=scar * 500)
    sheet = (await server.bo.slash("sheet")).whisper
    assert size(sheet.markdown) <= 4000
    assert all(scar * 50 in sheet.text and scar * 500 in sheet.file for scar in "ABCDEFGH")


async def test_a_refused_form_reopens_as_typed_even_after_a_restart(server, action):
    refused = await make_character(server.ada, talents="a\nb\nc\nd")
    assert "That is 4 talents" in refused.refusal
    await server.restart()
    again = await server.ada.press("Edit")
    assert again.fields["talents"]["value"] == "a\nb\nc\nd"
    assert "Wren joins" in (await again.submit(talents="a\nb\nc")).text


@pytest.mark.parametrize("name", [" ", "\u200b", "\u2800\u3164"])
async def test_a_name_that_only_looks_filled_in_is_refused(server, action, name):
    assert "can't be blank" in (await make_character(server.ada, name=name)).refusal


async def test_overlong_text_is_refused_with_its_limit(server, action):
    reply = await server.ada.slash("roll", what="a" * 6000)
    assert reply.refusal == "The action is 6,000 characters long. Keep it to 500."


async def test_a_deleted_card_comes_back_with_the_next_change(server, action):
    form = await server.bo.press("Aid")
    await form.submit()
    await server.moderator.actor.delete(action)
    reply = await server.gm.slash("fireside stress", change=4, player=server.bo)
    assert "Bo is at 4 stress" not in action.text
    assert "Ada is about to roll" in reply.text
    assert (await server.ada.press("Roll")).saved


async def test_a_card_that_missed_an_edit_catches_up_when_it_is_pressed(server, action):
    server.env.inject_error("*", "*", status=403, code=50001, times=None)
    await server.ada.actor.click(action, label="Roll")
    server.env.backend.faults.clear()
    assert "about to roll" in action.text
    reply = await server.ada.press("Roll")
    assert "already fallen" in reply.whisper.text
    assert "Next step" in action.buttons


async def test_a_thread_has_its_own_table(server, action):
    thread = server.new_thread()
    assert "use a thread" not in (await server.bo.at(thread).slash("fireside start")).text
    card = (await server.bo.at(thread).slash("roll", what="Just roll", player=server.cy)).card
    await server.cy.at(thread).press("Roll")
    assert "Next step" in card.buttons
    assert "about to roll" in action.text


async def test_a_busy_channel_says_how_to_free_it(server, action):
    refusal = (await server.bo.slash("fireside start")).refusal
    assert "/table end" in refusal
    assert "thread" in refusal


@pytest.mark.parametrize("command", ["sheet", "table show", "fireside character"])
async def test_with_no_table_the_answer_offers_to_start_one(server, command):
    hint = (await server.ada.slash(command)).whisper
    assert list(hint.buttons) == [f"Start {game.title}" for game in server.bot.games.values()]
    assert "GM: Ada" in (await server.ada.press("Start Fireside")).card.text


async def test_a_bot_cannot_be_given_a_seat(server, action):
    robot = server.join("Robot", bot=True)
    assert (
        "bots don't play" in (await server.gm.slash("roll", what="Just roll", player=robot)).refusal
    )


async def test_a_quotation_keeps_its_own_full_stop_and_gets_no_second(server):
    await server.gm.slash("fireside start")
    await server.ada.slash("roll", what="I say “hi!”. I jump!")
    assert (
        await server.ada.press("Cancel")
    ).text == "Ada's roll is cancelled: “I say “hi!”. I jump!”"


async def test_a_form_with_other_contents_has_another_id_since_phones_cache_by_id(server, action):
    blank = await server.ada.slash("fireside character")
    await blank.submit(name="Wren")
    filled = await server.ada.slash("fireside character")
    assert filled.form["custom_id"] != blank.form["custom_id"]


async def test_outside_a_private_thread_the_bot_says_how_to_let_it_in(server):
    thread = server.new_thread()
    server.env.backend.get_channel(thread.id).type = discord.ChannelType.private_thread.value
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001)
    await server.restart()
    assert "mention me here" in (await server.gm.at(thread).slash("xcard")).refusal


async def test_a_card_that_was_never_posted_comes_with_the_next_refused_click(server, action):
    await server.gm.slash("fireside stress", change=4, player=server.ada)
    server.script(1)
    server.env.inject_error("*", "*", status=403, code=50001, times=None)
    await server.ada.actor.click(action, label="Roll")
    server.env.backend.faults.clear()
    overstress = (await server.bo.press("Roll")).card
    assert ("Ada is overstressed" in overstress.text, overstress.pings) == (True, [server.ada])
