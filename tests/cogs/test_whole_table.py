"""A table that uses every feature at once is exported, resumed and deleted whole."""

import pytest
from PIL import Image

from cogs.table.export import archive
from tests.bot.book.drawings import saved
from tests.cogs.by_post.places import channel, delete, link
from tests.cogs.custom.play import add
from tests.cogs.random_player import verb
from tests.cogs.story.play import entry, keep_all, recap
from tests.cogs.story.test_pictures import cover, portray, post
from tests.cogs.test_export import exported, unzipped
from tests.cogs.test_past import pick, resume
from tests.cogs.test_privacy import erase
from tests.simulated import Person

PICTURES = "SELECT data FROM pictures ORDER BY id"


async def play(server, place):
    """Play a game from the library's file, with every kind of thing that a table stores."""
    gm, ada, bo = (each.at(place) for each in (server.gm, server.ada, server.bo))
    await bo.press("Surprise me", (await bo.slash("table show")).public[0])
    await ada.slash("roll", what="press on through the ford")
    await portray(bo, 301)
    await cover(gm, 302)
    for person, name in (ada, "marmoset"), (bo, "pangolin"):
        noise = "noise.png", saved(Image.effect_noise((300, 300), 90))
        await post(person, f"I saw a {name}.", noise)
    await keep_all(gm)
    await gm.press("Leave out", await entry(gm, "pangolin"))
    await (await gm.slash("notebook", add="Old Moss", secret=True)).submit()
    await ada.slash("draw", what="Omens (deck)")
    await gm.slash("draw", what="Omens (deck)", secret=True)
    await ada.slash("roll", what="d20 blind")
    await gm.slash("table close")
    assert "Edit" in (await (await bo.slash("story write")).submit(text="\u200b")).whisper.buttons


@pytest.fixture
async def opened(server):
    ours = (await server.ada.slash("library show", title="The Night Mail")).whisper.file
    await add(server.ada, ours.replace("The Night Mail", "Day Coach"))
    await server.ada.slash("library add", file=("Omens.txt", b"crow\ncomet\ncracked bell"))
    await server.ada.press("Save")
    await server.gm.slash("play", game="Day Coach")


@pytest.fixture
async def played(server, opened):
    await play(server, server.channel)


async def test_it_plays_on_in_a_server_that_has_none_of_its_files(server, played, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_PART", 160_000)
    parts, told, pictures = await exported(server.gm), await recap(server.gm), server.sql(PICTURES)
    assert len(parts) > 1
    assert len(pictures) == 4
    abroad = server.new_guild().create_text_channel("abroad")
    gm, ada, cy = (
        Person(server, abroad.guild.add_member(each.actor.user), abroad)
        for each in (server.gm, server.ada, server.cy)
    )
    await server.env.settle()
    for part in reversed(parts):
        await gm.slash("table import", file=part)

    assert await recap(gm) == told
    assert server.sql(PICTURES) == pictures * 2
    assert unzipped(*await exported(gm)).keys() == unzipped(*parts).keys()
    assert "This table is closed" in (await cy.slash("story write", text="Spam")).refusal
    assert "0 cards left" in (await ada.slash("draw", what="Omens (deck)")).text
    await ada.press("Wits")
    assert (await ada.press("Roll")).saved


async def test_deleting_it_leaves_only_the_servers_library(server, played):
    [(table,)], pictures = server.sql("SELECT id FROM tables"), server.sql(PICTURES)
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    assert str(table) not in server.dump()
    traces = [b"marmoset", b"Old Moss", b"the ford", *(data[-60:] for (data,) in pictures)]
    assert [each for each in traces if each in server.bytes_on_disk()] == []
    assert server.sql("SELECT title FROM library") == [("Day Coach",), ("Omens",)]


async def test_a_player_is_erased_from_it_even_once_its_channel_is_gone(server, played):
    lobby = await channel(server)
    await delete(server, server.channel)
    for person in server.ada, server.bo:
        await erase(person.at(lobby))
        assert str(person.id) not in server.dump()
    assert server.sql("SELECT slot FROM pictures") == [("cover",)]
    assert not [each for each in (b"marmoset", b"pangolin") if each in server.bytes_on_disk()]
    assert (await resume(server.gm.at(lobby), "Day Coach")).saved


async def test_a_lost_channels_story_is_read_without_a_word_in_public(server, played):
    gm = server.gm.at(await channel(server))
    await delete(server, server.channel)
    card = await pick(gm, "Day Coach")
    book = (await gm.press("Book", card)).whisper
    assert (await gm.press("For an e-reader", book)).whisper.files
    assert "Edit the story" not in card.buttons
    assert server.cy.at(gm.channel).sees() == []


async def test_no_control_left_in_an_unlinked_channel_reaches_any_table(server, opened):
    tavern = await channel(server)
    await link(server.gm, tavern)
    await play(server, tavern)
    gm = server.gm.at(tavern)
    for command in ("sheet", "notebook", "table undo", "table end", "table delete", "story book"):
        await gm.slash(command)
    await pick(gm, "Day Coach")
    await gm.slash("table unlink")
    await server.ada.slash("story write", text="The axolotl woke.")
    left = gm.sees()
    await gm.slash("fireside start")
    await (await gm.slash("notebook", add="Another axolotl")).submit()

    pressed = set()
    for message in left:
        for control in [*message.buttons.values(), *message.menus]:
            if "options" in control:
                if control in message.menus:
                    reply = await gm.pick(message, control, control["options"][0])
            else:
                reply = await gm.press_late(control, message)
            if reply.form:
                reply = await reply.submit(**dict.fromkeys(reply.fields, "axolotl"))
            assert not reply.saved, control
            assert not reply.public or verb(control) == "draw.again"  # from the server's library
            assert not any(each.files or "axolotl" in each.text for each in reply.private)
            pressed.add(verb(control))
    assert len(pressed) > 25
