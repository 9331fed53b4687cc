"""Keeping posts from the chat: one at a time, and many at once."""

import discord
import pytest

from cogs.story import history
from tests.cogs.by_post.places import thread
from tests.cogs.fiasco import play as fiasco
from tests.cogs.fireside.play import erase, make_character
from tests.cogs.story.play import (
    blocks,
    end,
    entry,
    in_order,
    keep_all,
    manuscript,
    passages,
    recap,
    rolled,
    whole,
)

LINK = "https://discord.com/channels/1/2/3"


async def kept(server):
    return passages(await manuscript(server))


def proxy(server):
    return server.guild.create_webhook(server.channel, "Tupperhook")


async def from_here(person, message):
    return await person.does(person.actor.context_menu(person.channel, "Keep from here", message))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("- Pack\n  - rope", "- Pack\n  - rope"),
        ("```\n  N\nW   E\n```", "```\n  N\nW   E\n```"),
        (f"> [Reply to]({LINK}): <@1>\n> Who goes there?\nA friend.", "A friend."),
        (f"-# ↩ [Reply to Wren](<{LINK}>)\nA friend.", "A friend."),
        ("I nod. ((back in ten)) Then I go.", "I nod. Then I go."),
        ("((sorry (again)))\nI nod.\n// brb\nI go.", "I nod.\nI go."),
        ("((late)) I nod ((sorry))", " I nod"),
        ("-# ((late))\n*I nod ((oops))* ||((sorry))||\n*// brb*", "*I nod*"),
        ("I nod. (OOC: is that allowed?)\n(( never mind", "I nod."),
        (
            "The dial reads `((7))`.\nSee http://x.org//y",
            "The dial reads `((7))`.\nSee http://x.org//y",
        ),
    ],
)
async def test_a_post_is_kept_as_typed_but_for_replies_and_asides(server, table, typed, stored):
    receipt = await server.gm.keep(await proxy(server).send(typed, username="Oda"))
    assert await kept(server) == [stored]
    assert ("out of character" in receipt.text) == ("((" in typed and "`" not in typed)


async def test_a_post_that_is_all_aside_is_refused_as_one(server, table):
    assert "aside" in (await server.gm.keep(await server.ada.say("((back in ten))"))).refusal


async def test_a_gif_from_the_picker_is_not_kept_as_an_address(server, table):
    gif = discord.Embed(type="gifv", url="https://gifs.example/cat")
    sent = await proxy(server).send(gif.url, username="Oda", embed=gif)
    assert "no words" in (await server.gm.keep(sent)).refusal


async def test_a_forward_and_an_embed_are_kept(server, table):
    letter = await server.ada.at(server.new_channel()).say("Come at dusk.")
    await server.gm.keep(await server.ada.actor.forward(letter, server.channel))
    embed = discord.Embed(description="The sage *nods*.")
    await server.gm.keep(await proxy(server).send(username="Sage", embed=embed))
    assert await kept(server) == ["Come at dusk.", "The sage *nods*."]


async def test_keeping_a_post_leaves_its_authors_name_alone(server, table):
    said = await server.ada.say("Onward.")
    server.sql("UPDATE tables SET roster = replace(roster, '\"Ada\"', '\"Lady A\"')")
    await server.restart()
    await server.gm.keep(said)
    assert "**Wren** (Lady A)" in await recap(server.gm)


async def test_a_post_from_the_channels_earlier_game_can_go_in_its_own(server, table):
    old = await server.gm.say("The old road.")
    await end(server.gm)
    await server.gm.slash("fireside start", title="Second")
    question = (await server.ada.keep(old)).whisper
    await server.ada.press("The earlier game: Fireside", question)
    assert "under Gwen" in question.text
    assert await kept(server) == []
    assert server.sql(
        "SELECT title FROM tables JOIN journal ON id = table_id WHERE kind = 'story'"
    ) == [("Fireside",)]
    assert "No new posts" in (await server.gm.slash("story keep")).whisper.text
    await from_here(server.gm, old)
    assert "Keep 1 post?" in (await server.gm.press("This game: Second")).text


async def test_a_preview_counts_by_speaker_and_keep_puts_each_post_in_its_place(server):
    await server.ada.say("Before the game.")
    await server.gm.slash("fireside start")
    await make_character(server.ada)
    await server.gm.say("Night falls.")
    await server.ada.say("I run.")
    await rolled(server.ada, "jump the gap")
    await server.ada.say("I land. ((phew))")
    await server.ada.say("// dinner")
    await proxy(server).send("Halt!", username="Guard")
    await server.cy.say("Great game!")
    preview = await server.gm.slash("story keep")
    assert in_order(preview.refusal, "Keep 4 posts?", "Wren: 2", "Gwen: 1", "Guard: 1", "1 post by")
    assert "left out of 2 posts" in preview.text
    [line] = (await server.gm.press("Keep")).public
    assert ("kept 4 posts" in line.text, line.pings) == (True, [])
    assert await kept(server) == ["Night falls.", "I run.", "I land.", "Halt!"]
    assert in_order(await recap(server.gm), "I run.", "jump the gap", "I land.")

    await server.cy.press("Add my posts", line)
    await server.cy.press("Keep")
    assert (await kept(server))[4:] == ["Great game!"]
    assert "kept 4 posts" in line.text


async def test_keeping_again_adds_updates_and_drops_but_brings_nothing_back(server, table):
    texts = "Typo.", "Deleted.", "Left out.", "Removed.", "Reworded.", "Same."
    typo, deleted, _left_out, removed, *_ = [await server.ada.say(text) for text in texts]
    await keep_all(server.gm)
    await server.ada.actor.edit(typo, "Mended.")
    await server.ada.actor.delete(deleted)
    await server.gm.press("Leave out", await entry(server.gm, "Left out."))
    await server.ada.keep(removed)
    await server.ada.press("Remove from story")
    await (await server.ada.press("Reword", await entry(server.ada, "Reworded"))).submit(
        text="Better."
    )
    await server.ada.say("New.")
    panel = (await server.gm.slash("story keep")).whisper
    button = panel.buttons["Keep"]
    news = (await server.gm.press("Keep")).card.text
    assert in_order(news, "kept 1 post", "1 edited", "1 deleted")
    assert "nothing new" in (await server.gm.press_late(button, panel)).refusal
    assert await kept(server) == ["Mended.", "Better.", "Same.", "New."]
    assert ("Deleted." in server.dump(), "Removed." in server.dump()) == (False, False)


async def test_erased_posts_are_not_kept_again(server, table):
    await server.ada.say("Quillon one.")
    await proxy(server).send("Quillon two.", username="Wren")
    await keep_all(server.gm)
    await server.ada.press("Leave out", await entry(server.ada, "Quillon two"))
    await erase(server.ada)
    await make_character(server.ada)
    assert "No new posts" in (await server.gm.slash("story keep")).text
    assert b"Quillon" not in server.bytes_on_disk()


async def test_keep_from_here_starts_at_that_message_and_stays_in_its_thread(server, table):
    gm, ada = (
        each.at(cellar) for cellar in [await thread(server)] for each in (server.gm, server.ada)
    )
    await server.ada.say("Upstairs.")
    await keep_all(server.gm)
    await ada.say("Too early.")
    first = await ada.say("Down.")
    await ada.say("Deeper.")
    await from_here(gm, first)
    await gm.press("Keep")
    assert await kept(server) == ["Upstairs.", "Down.", "Deeper."]
    assert in_order(await recap(gm), "Upstairs.", "#### Cellar", "Down.")


async def test_a_post_goes_under_whom_its_author_played_at_the_time(server, table):
    await server.ada.say("As Wren.")
    alone = await server.ada.say("As Wren, kept alone.")
    await server.ada.slash("table seat", to=server.cy)
    await make_character(server.ada, name="Pip")
    await server.ada.say("As Pip.")
    await server.gm.keep(alone)
    await keep_all(server.gm)
    speakers = [getattr(block, "speaker", None) for block in blocks(await manuscript(server))]
    assert list(filter(None, speakers)) == ["Wren", "Wren", "Pip"]


async def test_only_the_gm_keeps_everything_unless_there_is_none(server, table):
    await server.ada.say("Mine.")
    assert "Only the GM" in (await server.ada.slash("story keep")).refusal
    await end(server.gm)
    await fiasco.act_one(server)
    await server.bo.say("A line.")
    assert "Only the host" in (await server.dee.slash("story keep")).refusal
    assert "kept 1 post" in (await keep_all(server.ada)).card.text


async def test_a_run_stops_at_its_limit_and_the_next_takes_the_rest(server, table, monkeypatch):
    monkeypatch.setattr(history, "MOST_POSTS", 400)
    texts = [f"Post {number}." for number in range(620)]
    for text in texts:
        server.env.backend.create_message(server.channel.id, server.ada.id, text)
    assert "Earlier posts" in (await keep_all(server.gm)).whisper.buttons
    assert await kept(server) == texts[220:]
    preview = await server.gm.slash("story keep")
    assert any("500 messages so far" in str(request.json) for request in preview.requests)
    assert "Keep 220 posts?" in preview.whisper.text
    await server.gm.press("Keep")
    assert await kept(server) == texts


async def test_earlier_posts_are_reached_behind_any_amount_of_chatter(server, table, monkeypatch):
    monkeypatch.setattr(history, "MOST_READ", 3)
    await server.ada.say("Long ago.")
    for _ in range(3):
        await server.ada.say("// chatter")
    assert "No new posts" in (await server.gm.slash("story keep")).text
    await server.gm.press("Earlier posts")
    await server.gm.press("Keep")
    assert await kept(server) == ["Long ago."]


async def test_without_message_content_it_says_what_the_host_must_do(server, table):
    said = await server.ada.say("Onward.")
    await keep_all(server.gm)
    server.bot.http.message_content_access = False
    assert "Message Content Intent" in (await server.gm.slash("story keep")).refusal
    assert "already" in (await server.gm.keep(said)).text
    assert not server.bot.intents.message_content


async def test_without_the_history_nothing_is_taken_for_deleted(server):
    gm = server.gm.at(server.new_channel(read_message_history=False))
    await gm.slash("fireside start")
    await gm.keep(await gm.say("Night falls."))
    assert "Read Message History" in (await gm.slash("story keep")).refusal


async def test_a_fault_while_reading_changes_nothing(server, table):
    await server.ada.say("Onward.")
    await server.gm.slash("story keep")
    server.env.inject_error(
        "GET", f"/channels/{server.channel.id}/messages", status=403, code=50001
    )
    assert "wouldn't let me read" in (await server.gm.press("Keep")).refusal


async def test_a_player_claims_a_proxy_name_and_can_then_change_and_erase_its_posts(server, table):
    hook = proxy(server)
    await hook.send("Quillon rows.", username="The Ferryman")
    await keep_all(server.gm)
    assert "Reword" not in (await entry(server.gm, "Quillon")).buttons
    assert list((await entry(server.ada, "Quillon")).buttons) == ["Back"]

    panel = await whole(server.ada)
    await server.ada.press("Proxy names", panel)
    await server.ada.choose("The Ferryman", panel)
    assert "post as “The Ferryman”" in (await server.ada.press("It is mine", panel)).card.text
    await hook.send("Quillon lands.", username="The Ferryman")
    await keep_all(server.gm)
    assert {"Reword", "Leave out"} <= set((await entry(server.ada, "Quillon lands")).buttons)
    await erase(server.ada)
    assert [words for words in (b"Quillon", b"Ferryman") if words in server.bytes_on_disk()] == []


async def test_only_a_player_claims_a_proxy_name_and_removing_them_names_it(server, table):
    await proxy(server).send("I row.", username="The Ferryman")
    await keep_all(server.gm)
    for person in server.cy, server.ada:
        panel = await whole(person)
        await person.press("Proxy names", panel)
        await person.choose("The Ferryman", panel)
        assert ("It is mine" in panel.buttons) == (person is server.ada)
        assert ("first make a character" in panel.text) == (person is server.cy)
    await server.ada.press("It is mine", panel)
    question = await server.gm.slash("table remove", player=server.ada)
    assert "The posts of The Ferryman go too" in question.text


async def test_a_proxys_posts_that_went_with_their_keeper_can_be_kept_again(server, table):
    await proxy(server).send("I row.", username="The Ferryman")
    await server.gm.say("The river is wide.")
    await keep_all(server.gm)
    await erase(server.gm)
    assert await kept(server) == []
    await keep_all(server.moderator)
    assert await kept(server) == ["I row."]


async def test_the_gm_says_whose_a_proxy_name_is(server, table):
    await proxy(server).send("I row.", username="The Ferryman")
    await keep_all(server.gm)
    panel = await whole(server.gm)
    await server.gm.press("Proxy names", panel)
    await server.gm.choose("The Ferryman", panel)
    await server.gm.choose("Ada", panel)
    await erase(server.gm)
    assert "**The Ferryman:** I row." in await recap(server.ada)
