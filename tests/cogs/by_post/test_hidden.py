"""Nothing reaches a table from outside its places, and no private place is opened up."""

import pytest

from tests.cogs.by_post.places import after, archive, channel, hide_from_bot, link, roll, thread
from tests.cogs.games import export_from
from tests.cogs.test_past import resume


@pytest.fixture(autouse=True)
async def table(server):
    await server.gm.slash("fireside start", title="Troll Bridge")


def mentioned_in(server, place):
    """Return everyone whom a request about a channel was allowed to mention, even by an edit."""
    messages = {str(message) for message in server.env.backend.messages.get(place.id, {})}
    return {
        int(user)
        for request in server.env.http_requests
        if request.json and {str(place.id), *messages} & set(request.path.split("/"))
        for user in request.json.get("allowed_mentions", {}).get("users", ())
    }


async def test_a_card_left_in_an_unlinked_channel_reads_and_writes_nothing(server):
    tavern = await channel(server)
    await link(server.gm, tavern)
    ada = server.ada.at(tavern)
    await roll(ada)
    result = (await ada.press("Roll")).card
    form = await ada.press("What happened?", result)
    await (await server.gm.slash("notebook", add="Old Moss")).submit()
    notebook = (await ada.slash("notebook")).whisper
    await ada.slash("table past")
    past = (await ada.choose("Troll Bridge")).whisper
    await server.gm.at(tavern).slash("table unlink")

    assert "over here" in (await form.submit(text="Sneaked in")).refusal
    assert "over here" in (await ada.press("What happened?", result)).refusal
    assert "over here" in (await ada.choose("Old Moss", notebook)).refusal
    assert "over here" in (await ada.press("Recap", past)).refusal


async def test_a_link_does_not_come_back_when_the_next_game_is_deleted(server):
    tavern = await channel(server)
    await link(server.gm, tavern)
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.bo.slash("fireside start")
    await server.bo.slash("table delete")
    await server.bo.press("Delete for good")
    assert "No game" in (await server.ada.at(tavern).slash("table recap")).refusal


@pytest.mark.parametrize("archived", [False, True])
async def test_a_reminder_in_a_private_thread_pings_only_its_members(server, archived):
    cellar = await thread(server, private_to=[server.gm, server.ada])
    await link(server.gm, cellar)
    await roll(server.bo)
    await server.bo.press("Roll")
    await server.gm.at(cellar).slash("roll", what="listen", player=server.cy)
    await server.gm.slash("table pace", hours=1)
    if archived:
        await archive(server, cellar)
    [reminder] = await after(server, 1.1)
    assert reminder.pings == [server.cy]
    assert str(cellar.id) not in reminder.text
    await after(server, 1.1)
    assert mentioned_in(server, cellar) == {server.gm.id}


async def test_whoever_a_card_awaits_outside_its_private_thread_is_told_at_the_table(server):
    cellar = await thread(server, private_to=[server.gm, server.ada])
    await link(server.gm, cellar)
    gm = server.gm.at(cellar)
    assert (await gm.slash("roll", what="listen", player=server.ada)).card.pings == [server.ada]
    assert (await gm.slash("roll", what="hide", player=server.cy)).card.pings == []
    told = server.cy.sees()[0]
    assert told.pings == [server.cy]
    assert "a thread that you aren't in" in told.text

    await gm.slash("table show")
    await gm.press("Nudge")
    assert server.cy.id not in mentioned_in(server, cellar)
    assert server.cy.sees()[0].pings == [server.cy]


async def test_a_channel_that_is_hidden_from_the_bot_is_unknown(server):
    vault, other = await channel(server, "vault"), await channel(server)
    await link(server.gm, vault)
    await roll(server.ada.at(vault), "rob the duke")
    for place in server.channel, vault, other:
        await hide_from_bot(server, place)

    assert "rob the duke" not in (await server.bo.slash("table show")).text
    assert "give my role View Channel" in (await server.ada.slash("table waiting")).text
    assert "give my role" in (await server.gm.slash("table link", channel=other)).refusal
    await server.ada.at(vault).slash("story write", text=f"We met in {other.mention}.")
    assert "We met in" in server.dump()
    assert "___hidden___" not in server.dump()


async def test_no_other_ping_brings_anyone_into_a_private_thread(server):
    cellar = await thread(server, private_to=[server.moderator, server.cy])
    moderator, cy = server.moderator.at(cellar), server.cy.at(cellar)
    await roll(server.ada)
    await server.gm.slash("table close")
    export = await export_from(server.gm)
    await moderator.slash("table import", file=("game.json", export.encode()))
    assert (await moderator.slash("table turn", player=server.ada)).saved
    assert (await moderator.slash("table admit", player=server.bo)).saved
    await moderator.slash("table end")
    await moderator.press("End the game")
    assert (await resume(moderator, "Troll Bridge")).saved
    assert (await moderator.slash("table seat", player=server.ada, to=server.dee)).saved
    assert (await moderator.slash("table gm", player=server.bo)).saved
    await cy.slash("story write", text="May I?")
    await cy.press("Ask to join")
    assert mentioned_in(server, cellar) <= {moderator.id, cy.id}
