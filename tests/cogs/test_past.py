"""A game belongs to its group: it can be found, resumed and deleted whatever its channel does."""

import json

import discord
import pytest

from tests.cogs.by_post.places import DAY, channel, delete, link, roll, thread
from tests.cogs.fiasco.play import play_out
from tests.cogs.games import GAMES, export_from, import_anew
from tests.simulated import Person


async def end(gm):
    await gm.slash("table end")
    await gm.press("End the game")


async def pick(person, title):
    await person.slash("table past")
    return (await person.choose(title)).whisper


async def resume(person, title):
    return await person.press("Resume", await pick(person, title))


async def days(server, count):
    table = server.bot.get_cog("TableCog")
    for timer in table.timer, table.expire_uploads:  # whose hourly rounds would slow the test
        timer.cancel()
    await server.env.advance_time(count * DAY + 1)


def titles(server):
    return [title for (title,) in server.sql("SELECT title FROM tables ORDER BY id")]


async def recap(person):
    return (await person.slash("table recap")).card.file


@pytest.fixture
async def campaign(server):
    await server.gm.slash("fireside start", title="Troll Bridge")
    await server.ada.slash("story write", text="The troll wanted a toll.")
    await (await server.gm.slash("notebook", add="Old Moss")).submit()
    await server.ada.slash("lines", line="Spiders")
    await roll(server.ada)


@pytest.fixture
async def replaced(server, campaign):
    await end(server.gm)
    await server.bo.slash("fiction start", title="Upstart")


async def test_anyone_gets_an_earlier_games_book_and_recap_in_private(server, replaced):
    [menu] = (await server.cy.slash("table past")).whisper.menus
    assert [option["label"] for option in menu["options"]] == ["Upstart", "Troll Bridge"]
    assert f"{server.env.now():%Y-%m-%d} · Ended" == menu["options"][1]["description"]
    card = await pick(server.cy, "Troll Bridge")
    assert not {"Export", "Resume", "Delete"} & set(card.buttons)
    book, text = await server.cy.press("Book", card), await server.cy.press("Recap", card)
    assert not book.public + text.public
    assert "The troll wanted a toll." in book.whisper.book
    assert "The troll wanted a toll." in text.whisper.file


@pytest.mark.parametrize("who", ["gm", "moderator"])
async def test_its_gm_and_a_moderator_can_export_an_earlier_game(server, replaced, who):
    person = getattr(server, who)
    sent = await person.press("Export", await pick(person, "Troll Bridge"))
    assert json.loads(sent.whisper.file)["notebook"][0]["name"] == "Old Moss"
    assert "Export" not in (await pick(person, "Upstart")).buttons


async def test_an_earlier_games_story_can_be_edited(server, replaced):
    panel = await server.ada.press("Edit the story", await pick(server.ada, "Troll Bridge"))
    assert "wanted a toll" in panel.whisper.text + str(panel.whisper.menus)


async def test_a_newcomer_deletes_only_their_own_game(server, replaced):
    asked = (await server.bo.slash("table delete")).whisper
    assert "Erase Upstart" in asked.text
    assert list(asked.buttons) == ["Delete for good", "Cancel"]
    assert "erased Upstart" in (await server.bo.press("Delete for good")).card.text
    assert titles(server) == ["Troll Bridge"]
    assert "Only the GM" in (await server.bo.slash("table delete")).refusal
    assert "The troll wanted a toll." in await recap(server.bo)


async def test_an_earlier_game_is_deleted_without_the_one_in_play(server, replaced):
    await server.gm.press("Delete", await pick(server.gm, "Troll Bridge"))
    await server.gm.press("Delete for good")
    assert titles(server) == ["Upstart"]
    assert b"wanted a toll" not in server.bytes_on_disk()
    assert (await server.bo.slash("roll", what="d6")).saved


async def test_a_confirmation_is_checked_again_when_it_is_pressed(server, campaign):
    asked = (await server.gm.slash("table delete")).whisper
    await server.gm.slash("table gm", player=server.ada)
    assert "Only the GM" in (await server.gm.press("Delete for good", asked)).refusal


async def test_a_moderator_clears_a_channel_of_the_games_that_were_named(server, replaced):
    async def ask():
        await server.moderator.slash("table delete")
        return (await server.moderator.press("Clear the channel")).whisper

    asked = await ask()
    assert "all 2 games" in asked.text
    await end(server.bo)
    await server.cy.slash("fireside start")
    assert "changed since" in (await server.moderator.press("Delete them all", asked)).refusal
    await server.moderator.press("Delete them all", await ask())
    assert titles(server) == []


async def test_an_earlier_game_resumes_once_the_channel_is_free(server, replaced):
    assert "“Upstart” is being played" in (await resume(server.gm, "Troll Bridge")).refusal
    await end(server.bo)
    reply = await resume(server.gm, "Troll Bridge")
    assert "Gwen resumed the game" in reply.text
    assert reply.card.pings == [server.ada]
    await server.restart()
    assert (await server.ada.press("Roll", reply.card)).saved
    assert "Old Moss" in (await server.ada.slash("notebook")).text

    await server.bo.press("Recap", await pick(server.bo, "Upstart"))
    await end(server.gm)
    assert "Troll Bridge" in await recap(server.cy)
    await server.cy.slash("fireside start", title="Third")
    assert "Third" in await recap(server.cy)


async def test_a_game_resumes_in_a_thread_of_its_busy_channel(server, replaced):
    side = await thread(server)
    reply = await resume(server.gm.at(side), "Troll Bridge")
    assert (await server.ada.at(side).press("Roll", reply.card)).saved
    assert "Troll Bridge" in await recap(server.cy.at(side))
    assert "Upstart" in await recap(server.cy)


async def test_an_ended_export_resumes_for_its_importer_only(server, campaign):
    await end(server.gm)
    reply, there = await import_anew(server.dee, await export_from(server.gm))
    [offer] = [message for message in reply.public if "Resume" in message.buttons]
    assert "Only whoever ran" in (await server.ada.at(there.channel).press("Resume")).refusal
    card = (await there.press("Resume", offer)).card
    assert "played already" in (await there.press("Resume", offer)).refusal
    assert (await server.ada.at(there.channel).press("Roll", card)).saved


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_plays_on_from_every_phase_as_if_it_had_not_ended(server, game):
    async for phase in GAMES[game](server):
        before = json.loads(await export_from(server.gm))
        ended = json.dumps(before | {"ended": True})
        _, there = await import_anew(server.gm, ended)
        assert (await there.press("Resume")).saved, phase
        after = json.loads(await export_from(there))
        if (before["state"].get("round") or {}).get("stage") == "last":
            assert after["state"]["round"]["stage"] == "turns"  # with the rest of the deck
        else:
            assert (after["state"], after["story"]) == (before["state"], before["story"]), phase


async def test_fiasco_tells_nothing_twice_for_having_been_ended(server):
    async for phase in GAMES["fiasco"](server):
        if phase == "naming":
            break
    before = await recap(server.gm)
    await end(server.gm)
    assert await recap(server.gm) != before
    await resume(server.gm, "")
    assert await recap(server.gm) == before


async def test_a_fiasco_that_was_played_to_its_end_takes_an_epilogue(server):
    async for phase in GAMES["fiasco"](server):
        if phase == "vote":
            break
    await play_out(server.people[:3])
    assert "Every fate is told" in (await resume(server.gm, "")).text
    assert (await server.ada.slash("table show")).public
    await server.ada.slash("story write", text="Years later, it thawed.")
    await end(server.gm)
    assert "Years later, it thawed." in await recap(server.gm)


async def test_a_game_whose_channel_is_gone_is_its_gms_and_the_servers_moderators(server, campaign):
    lobby = server.guild.create_text_channel(
        "lobby", overwrites={server.cy.actor: discord.PermissionOverwrite(manage_messages=True)}
    )
    abroad = server.new_guild().create_text_channel("abroad")
    gm_abroad = Person(server, abroad.guild.add_member(server.gm.actor.user), abroad)
    await delete(server, server.channel)
    gm, ada = server.gm.at(lobby), server.ada.at(lobby)
    for outsider in ada, server.cy.at(lobby), gm_abroad:
        assert "no game yet" in (await outsider.slash("table past")).refusal
    assert await gm.suggestions("table link", "table") == []
    assert "/table past" in (await gm.slash("table link")).refusal

    card = await pick(server.moderator.at(lobby), "Troll Bridge")
    assert "It will be erased on" in card.text
    assert "Spiders" in (await server.moderator.at(lobby).press("Export", card)).whisper.file

    reply = await resume(gm, "Troll Bridge")
    assert "Spiders" in reply.text
    await days(server, 31)
    assert (await ada.press("Roll")).saved
    assert "Old Moss" in (await ada.slash("notebook")).text
    assert "Spiders" in (await ada.slash("lines")).text


async def test_a_table_that_is_played_in_a_linked_channel_is_never_purged(server):
    await server.gm.slash("fireside start", title="Earlier")
    await end(server.gm)
    await server.gm.slash("fireside start", title="Troll Bridge")
    await server.ada.slash("lines", line="Spiders")
    tavern = await channel(server)
    await link(server.gm, tavern)
    await delete(server, server.channel)
    await days(server, 65)
    assert titles(server) == ["Troll Bridge"]
    assert "Spiders" in (await server.ada.at(tavern).slash("lines")).text
    assert "erased" not in (await pick(server.gm.at(tavern), "Troll Bridge")).text

    await delete(server, tavern)
    await days(server, 31)
    assert titles(server) == []


async def test_a_long_list_has_pages(server, campaign):
    await end(server.gm)
    columns = "channel, game, version, title, ended, last_id, moves, depth, moved_at, roster, state"
    for number in range(1, 27):
        server.sql(
            f"INSERT INTO tables (id, {columns}) SELECT ?, {columns} FROM tables LIMIT 1", number
        )
    await server.ada.slash("table past")
    older = (await server.ada.press("Older")).whisper
    assert [option["value"] for option in older.menus[0]["options"]] == ["2", "1"]


async def test_why_a_game_cannot_be_read_is_said_in_its_readers_language(server, replaced):
    server.sql("UPDATE tables SET version = 99 WHERE ended")
    server.locale = "de"
    card = await pick(server.gm, "Troll Bridge")
    assert "Format 99" in card.text
    assert "newer Tableside" not in card.text


async def test_a_damaged_game_can_still_be_deleted(server, replaced):
    server.sql("UPDATE tables SET version = 99 WHERE ended")
    card = await pick(server.gm, "Troll Bridge")
    assert "newer Tableside" in card.text
    await server.gm.press("Delete", card)
    await server.gm.press("Delete for good")
    assert titles(server) == ["Upstart"]
