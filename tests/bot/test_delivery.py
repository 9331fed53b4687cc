"""Getting moves onto the screen. `tests/process` has the cases that need real time or a kill."""

import shutil

import pytest

from bot.db.copying import back_up
from bot.messages.recent import BURIED_UNDER
from tests.cogs.fiasco import play


def live(person, label="Roll"):
    """Return the public messages that have a roll's button."""
    cards = (each for each in person.sees() if "about to roll" in each.text)
    return [each for each in cards if label in each.buttons and not each.stored.is_ephemeral]


async def chat(person, lines=8):
    for line in range(lines):
        await person.actor.send(person.channel, f"Line {line}")


def outage(server):
    server.env.inject_error("*", "*", status=503, times=None)


async def recover(server, seconds=10):
    server.env.backend.faults.clear()
    await server.env.advance_time(seconds)


def refuse(server, channel, code, status=403, method="*"):
    path = f"/channels/{channel.id}/*"
    server.env.inject_error(method, path, status=status, code=code, times=None)


def writes(server, since):
    return [each for each in server.env.http_requests[since:] if each.method != "GET"]


# Outages


async def test_a_result_is_shown_in_its_own_message_when_an_outage_ends(server, action):
    outage(server)
    await server.ada.actor.click(action, label="Roll")
    await server.env.advance_time(20)
    assert "about to roll" in action.text

    await recover(server, 5)
    assert "Next step" in action.buttons
    assert server.ada.sees()[0].id == action.id


async def test_what_is_pending_is_shown_after_a_restart_and_only_once(server, action):
    outage(server)
    await server.gm.actor.slash(server.channel, "roll", what="a *leap*", player=server.bo.actor)
    await server.gm.actor.slash(server.channel, "fireside risk", level="low")
    server.env.backend.faults.clear()
    before = len(server.bo.sees())
    await server.restart()

    said, card = server.bo.sees()[:2]
    assert len(server.bo.sees()) == before + 2
    assert "low" in said.text.lower()
    assert ("a *leap*" in card.text, card.pings) == (True, [server.bo])
    sent = len(server.env.http_requests)
    await server.restart()
    await server.env.advance_time(10)
    assert not [each for each in writes(server, sent) if "/channels/" in each.path]


@pytest.mark.parametrize("restarted", [False, True])
async def test_the_end_and_its_book_come_after_an_outage(server, action, restarted):
    await server.gm.slash("table end")
    outage(server)
    await server.gm.actor.click(server.gm.sees()[0], label="End the game")
    server.env.backend.faults.clear()
    await (server.restart() if restarted else recover(server))

    [end] = [each for each in server.ada.sees() if "The End" in each.text]
    assert any(name.endswith(".md") for name in end.files)
    assert not live(server.ada)


async def test_one_thread_that_keeps_failing_holds_up_no_other_card(server):
    await server.gm.slash("fireside start")
    thread = server.new_thread()
    stuck = (await server.ada.at(thread).slash("roll", what="jump")).card
    card = (await server.bo.slash("roll", what="climb")).card
    outage(server)
    for person, pressed in (server.ada, stuck), (server.bo, card):
        await person.actor.click(pressed, label="Roll")
    server.env.backend.faults.clear()
    refuse(server, thread, 0, 503)
    await server.env.advance_time(5)

    assert ("Next step" in stuck.buttons, "Next step" in card.buttons) == (False, True)


async def test_a_refusal_for_good_is_not_tried_again(server, action):
    server.env.inject_error("*", "*", status=403, code=50001, times=None)
    await server.ada.actor.click(action, label="Roll")
    await server.env.advance_time(2)  # for the one try at the table's card
    sent = len(server.env.http_requests)
    await server.env.advance_time(30)
    assert not server.env.http_requests[sent:]
    assert not server.sql("SELECT * FROM pending")


async def test_a_posted_card_takes_one_commit_and_its_message_is_saved_soon_after(server):
    await server.gm.slash("fireside start")
    commits = []
    await server.database._writer.set_trace_callback(commits.append)
    card = (await server.ada.slash("roll", what="Just roll")).card
    assert commits.count("COMMIT") == 1

    await server.env.advance_time(3)
    assert server.sql("SELECT message FROM card_messages WHERE card > 0") == [(card.id,)]
    assert not server.sql("SELECT * FROM pending")


async def test_nothing_pending_outlives_the_erasure_of_its_author(server, action):
    await server.bo.slash("roll", what="pocket the zirconia")
    [card] = [each for each in live(server.bo) if each.id != action.id]
    outage(server)
    await server.bo.actor.click(card, label="Cancel")
    assert "zirconia" in server.sql("SELECT updates FROM pending")[0][0]
    with server.env._bot_scope():
        await server.bot.eraser.erase(server.bo.id)
        await server.bot.eraser.clear_traces()

    assert b"zirconia" not in server.bytes_on_disk()
    await recover(server)
    assert not any("zirconia" in each.text for each in server.gm.sees())


async def test_the_end_outlasts_an_erasure_and_is_made_without_the_erased(server, action):
    await server.bo.slash("story write", text="I pocket the zirconia.")
    await server.gm.slash("table end")
    outage(server)
    await server.gm.actor.click(server.gm.sees()[0], label="End the game")
    with server.env._bot_scope():
        await server.bot.eraser.erase(server.bo.id)
    await recover(server)

    [end] = [each for each in server.ada.sees() if "The End" in each.text]
    assert "zirconia" not in end.file + end.book


async def test_nothing_pending_outlives_its_table(server, action):
    outage(server)
    await server.bo.actor.slash(server.channel, "roll", what="pocket the zirconia")
    await server.bot.store.delete(server.channel.id)
    await recover(server)
    assert not any("zirconia" in each.text for each in server.gm.sees())
    assert not server.sql("SELECT * FROM pending")


async def test_a_card_that_moves_retires_its_old_message_even_through_an_outage(server, action):
    server.env.inject_error("PATCH", f"*/messages/{action.id}", status=503, times=None)
    await server.gm.slash("table show")
    await recover(server)
    [card] = live(server.ada)
    assert f"/{card.id})" in action.markdown


# Pings


async def test_a_ping_is_posted_as_words_and_then_becomes_its_card(server, action):
    reply = await server.gm.slash("roll", what="climb", player=server.bo)
    ping, _card = reply.requests
    assert f"<@{server.bo.id}>" in ping.json["data"]["content"]
    assert "about to roll" in ping.json["data"]["content"]
    assert "components" not in ping.json["data"]
    assert [each.id for each in reply.public] == [live(server.bo)[0].id]


async def test_an_edit_keeps_the_mention_of_whoever_is_awaited(server, action):
    card = (await server.gm.slash("roll", what="climb", player=server.bo)).card
    await server.bo.press("Talent")
    assert card.stored.mention_user_ids == [server.bo.id]


# Restores


@pytest.mark.parametrize("replaced", [True, False])
async def test_after_a_restore_an_old_button_or_form_acts_on_no_new_card(
    server, tmp_path, replaced
):
    await server.gm.slash("fireside start")
    back_up(server.settings.database, tmp_path / "backup")
    old = (await server.ada.slash("roll", what="A")).card
    form = await server.bo.press("Aid")
    await server.database.close()
    shutil.copy(tmp_path / "backup", server.settings.database)
    await server.restart()
    if replaced:
        await server.ada.slash("roll", what="B")
        await server.gm.slash("table show")
        await server.restart()

    assert "no longer part" in (await server.ada.press("Roll", old)).refusal
    assert "no longer part" in (await form.submit(how="a boost")).refusal
    if replaced:
        assert (await server.ada.press("Roll")).saved


# Buried cards


async def test_whoever_is_up_on_a_buried_card_is_told_once(server):
    players = gwen, ada, bo = await play.act_one(server)
    card = play.card(gwen)
    await chat(ada)
    [_, to_voters] = (await gwen.press("Establish")).public
    assert to_voters.pings == [ada, bo]
    assert [each.id for each in (await ada.react(card, play.WHITE)).public] == [card.id]

    [_, to_spotlight] = (await bo.react(card, play.WHITE)).public
    assert to_spotlight.pings == [gwen]
    assert f"<@{gwen.id}>" in to_spotlight.stored.content
    assert card.text.rpartition(": ")[2] not in to_spotlight.text

    await gwen.slash("table show")
    assert f"/{card.id})" in to_spotlight.markdown
    assert f"/{play.card(players[0]).id})" in card.markdown


@pytest.mark.parametrize(("lines", "messages"), [(BURIED_UNDER - 1, 1), (BURIED_UNDER, 2)])
async def test_a_result_is_announced_only_once_chat_has_buried_it(server, action, lines, messages):
    await chat(server.bo, lines)
    assert len((await server.ada.press("Talent")).public) == 1
    server.script(6, 6)
    assert len((await server.ada.press("Roll")).public) == messages


# Files


async def test_a_file_is_deferred_first_and_ends_up_as_public_or_private_as_it_was_meant(
    server, action
):
    for command, private in ("table recap", False), ("table export", True):
        reply = await server.gm.slash(command)
        assert reply.requests[0].json["type"] == 5
        [message] = reply.private if private else reply.public
        assert message.files
        assert not (reply.public if private else reply.private)


# Threads


@pytest.mark.parametrize(("code", "status"), [(160005, 403), (10003, 404), (50001, 403)])
async def test_a_card_in_a_lost_thread_comes_to_where_the_move_was_made(server, code, status):
    await server.gm.slash("fireside start")
    thread = server.new_thread()
    await server.ada.at(thread).slash("roll", what="jump")
    refuse(server, thread, code, status)
    await server.gm.slash("fireside stress", change=4, player=server.ada)

    [card] = live(server.ada)
    assert (await server.ada.press("Roll", card)).saved


async def test_an_erasure_wakes_no_archived_thread_and_pings_nobody(server):
    await server.gm.slash("fireside start")
    thread = server.new_thread()
    await server.ada.at(thread).slash("roll", what="jump")
    await (await server.bo.at(thread).press("Aid")).submit(how="a boost")
    await server.env.advance_time(600)
    refuse(server, thread, 50083, 400, "PATCH")
    sent = len(server.env.http_requests)
    with server.env._bot_scope():
        await server.bot.eraser.erase(server.bo.id)
    await server.env.advance_time(10)

    assert {each.method for each in writes(server, sent)} == {"PATCH"}
