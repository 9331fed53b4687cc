import logging

import pytest

from tests.cogs.by_post.places import thread

SAFETY = [("xcard", {}), ("lines", {"line": "Spiders"})]


@pytest.mark.parametrize(("command", "options"), SAFETY)
async def test_nothing_shown_logged_or_stored_says_who_asked(
    server, action, caplog, command, options
):
    caplog.set_level(logging.INFO)
    reply = await server.dee.slash(command, **options)
    [post] = reply.public
    assert post.stored.interaction_metadata is None
    assert "without your name" in reply.whisper.text
    for trace in ("Dee", str(server.dee.id)):
        assert trace not in post.text + caplog.text + server.dump()


@pytest.mark.parametrize(("command", "options"), SAFETY)
async def test_where_the_bot_cannot_post_only_the_asker_hears(server, command, options):
    there = server.ada.at(server.new_channel(send_messages=False))
    assert "Send Messages" in (await there.slash(command, **options)).refusal


async def test_lines_and_veils_outlast_undo_and_the_table(server, action):
    await server.ada.slash("lines", line="Spiders", veil="Torture")
    await server.bo.slash("lines", line="  spiders.")
    await server.gm.slash("table undo")
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    await server.restart()
    shown = await server.cy.slash("lines")
    assert [line for line in shown.refusal.splitlines() if line[:2] == "- "] == [
        "- Spiders",
        "- Torture",
    ]
    assert "Spiders" not in (await server.cy.at(server.new_channel()).slash("lines")).text


async def test_a_full_list_still_posts_and_a_moderator_can_make_room(server):
    for number in range(25):
        await server.ada.slash("lines", line=f"{number:02}" * 100, veil=f"{number:02}" * 100)
    assert "25 lines" in (await server.ada.slash("lines", line="one more")).refusal
    assert not (await server.ada.slash("lines")).whisper.menus
    await server.moderator.slash("lines")
    assert "removed a line" in (await server.moderator.choose("0707")).card.text
    assert "one more" in (await server.ada.slash("lines", line="one more")).card.file


def posts(server, title):
    return [each for each in server.gm.sees() if title in each.text.partition("\n")[0]]


async def test_x_cards_fold_into_one_and_each_asker_is_told_the_same(server):
    answers = [(await each.slash("xcard")).whisper.text for each in [server.ada] * 5 + [server.bo]]
    assert len(set(answers)) == 1
    [card] = posts(server, "✋ X-card")
    assert "again" in card.text


async def test_an_x_card_that_is_old_buried_or_deleted_is_posted_anew(server):
    shown = [(await server.ada.slash("xcard")).card.id]
    await server.env.advance_time(61)
    shown.append((await server.ada.slash("xcard")).card.id)
    for _ in range(5):
        await server.bo.say("and then")
    shown.append((await server.ada.slash("xcard")).card.id)
    server.env.backend.delete_message(server.channel.id, shown[-1])
    shown.append((await server.ada.slash("xcard")).card.id)
    assert len(set(shown)) == 4
    assert [each.id for each in posts(server, "✋ X-card")] == shown[-1:]
    await server.env.advance_time(3600)
    await server.ada.slash("xcard")
    assert len(posts(server, "✋ X-card")) == 2


async def test_lines_share_one_post_and_the_gm_removes_one_in_public(server, action):
    for text in "Spiders", "Gwen is dull", "Drowning":
        await server.dee.slash("lines", line=text)
        await server.env.advance_time(40)
    [post] = posts(server, "🛡️ Lines and veils")
    assert not (await server.ada.slash("lines")).whisper.menus
    await server.gm.slash("lines")
    news = (await server.gm.choose("dull")).card
    assert news.markdown == f"<@{server.gm.id}> removed a line: ||Gwen is dull||"
    assert ("Spiders" in post.text, "dull" in post.text) == (True, False)


async def test_a_game_in_a_thread_gives_no_power_over_the_lines_of_its_channels(server, action):
    await server.ada.slash("lines", line="Spiders")
    dee = server.dee.at(await thread(server))
    await dee.slash("fireside start")
    await dee.slash("lines")
    assert "another channel" in (await dee.choose("Spiders")).refusal
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    await dee.choose("Spiders")
    assert "removed a line" in server.ada.sees()[0].text


async def test_the_list_has_a_button_to_add_one_even_with_no_game(server):
    await server.dee.slash("lines")
    post = (await (await server.dee.press("Add a line or a veil")).submit(veil="Torture")).card
    assert ("- Torture" in post.text, post.stored.interaction_metadata) == (True, None)


async def test_a_removed_line_leaves_every_list_that_was_posted_before_a_restart(server, action):
    for text in "Gwen is dull", "Spiders":
        await server.dee.slash("lines", line=text)
        await server.restart()
    gm = server.gm.at(await thread(server))
    await gm.slash("lines")
    await gm.choose("dull")
    assert ["dull" in post.text for post in posts(server, "🛡️ Lines and veils")] == [False] * 2
