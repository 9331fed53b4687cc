import pytest

from cogs.dice import saved_store


@pytest.fixture
async def ada(server):
    """Ada, who has saved a roll."""
    reply = await server.ada.slash("roll", what="2d6+1", save="Go aggro")
    assert "2d6 + 1" in reply.card.text
    return server.ada


def stored(server):
    return server.sql("SELECT name, roll FROM saved_rolls ORDER BY name")


async def test_its_name_rolls_it_in_any_server_after_a_restart(server, ada):
    await server.restart()
    guild = server.new_guild()
    elsewhere = server.join("Eve", channel=guild.create_text_channel("other")).channel
    there = type(ada)(server, guild.add_member(ada.actor.user), elsewhere)
    server.script(3, 4)
    card = (await there.slash("roll", what="go aggro +2")).card
    assert card.text == "🎲 2d6 + 1 + 2 · Go aggro\n[3, 4] + 1 + 2 = 10"


async def test_it_is_nobody_elses_and_takes_no_longer_action(server, ada, action):
    assert "“go aggro”" in (await server.bo.slash("roll", what="go aggro")).card.text
    assert "“go aggro on him”" in (await ada.slash("roll", what="go aggro on him")).card.text


async def test_saving_again_replaces_it_and_says_what_it_was(server, ada):
    assert "2d6+1" in (await ada.slash("roll", what="go aggro +1", save="go aggro")).whisper.text
    assert stored(server) == [("go aggro", "2d6+1 +1")]


async def test_it_is_changed_and_removed_by_buttons(server, ada):
    await ada.slash("rolls")
    await (await ada.press("Add")).submit(name="bow", roll="d20")
    await ada.choose("Go aggro")
    refused = await (await ada.press("Change")).submit(name="BOW", roll="d4")
    assert "already" in refused.refusal
    await (await ada.press("Edit")).submit(name="dart")
    assert stored(server) == [("bow", "d20"), ("dart", "d4")]
    await ada.choose("bow")
    await ada.press("Remove")
    assert stored(server) == [("dart", "d4")]
    assert "1d4 · dart" in (await ada.slash("roll", what="dart")).card.text


async def test_a_hundred_are_listed_by_page_and_no_more_are_kept(server):
    ada = server.ada
    server.sql(
        "WITH n(i) AS (SELECT 100 UNION SELECT i + 1 FROM n WHERE i < 199) "
        "INSERT INTO saved_rolls SELECT ?, ? || i, ? FROM n",
        *(ada.id, "*" * 46 + "n", "d6 # " + "*" * 490),
    )
    assert "100 saved" in (await ada.slash("roll", what="d6", save="more")).refusal
    await ada.slash("rolls")
    for _ in range(4):
        page = (await ada.press("Next")).whisper
    assert "n199" in page.text
    assert page.buttons["Next"]["disabled"]
    await ada.slash("roll", what="d8", save="*" * 46 + "n100")
    assert (len(stored(server)), stored(server)[0][1]) == (100, "d8")


async def test_privacy_shows_and_erases_them_and_recent_rolls(server, ada):
    await ada.slash("roll", what="d20 unsaid")
    assert "unsaid" not in server.dump()
    assert "1 saved roll" in (await ada.slash("privacy")).text
    await ada.press("Erase me")
    await ada.press("Erase me")
    assert b"aggro" not in server.bytes_on_disk()
    assert await ada.suggestions("roll", "what") == []


async def test_autocomplete_offers_the_typed_text_first_or_nothing(server, ada):
    await ada.slash("roll", what="d20 goblin")
    assert await ada.suggestions("roll", "what") == ["d20 goblin", "2d6+1", "Go aggro"]
    assert await ada.suggestions("odds", "what", "go") == ["go", "d20 goblin", "Go aggro"]
    assert await ada.suggestions("roll", "what", "go north") == []
    assert await ada.suggestions("roll", "what", "3d6kh1") == ["3d6kh1", "3d6kh1 outcomes"]
    assert await server.bo.suggestions("roll", "what", "go") == []


async def test_autocomplete_reads_the_disk_once_and_its_memory_is_bounded(server, ada, monkeypatch):
    monkeypatch.setattr(saved_store, "MOST_CACHED", 2)
    await ada.suggestions("roll", "what", "g")
    server.sql("UPDATE saved_rolls SET name = 'gone'")
    assert await ada.suggestions("roll", "what", "go") == ["go", "Go aggro"]
    await server.bo.suggestions("roll", "what", "g")
    assert await ada.suggestions("roll", "what", "go") == ["go", "gone"]


async def test_its_name_can_follow_plain_dice(server):
    await server.ada.slash("roll", what="2d6+1", save="go aggro")
    server.script(4, 2, 3)
    rolled = await server.ada.slash("roll", what="d6; go aggro")
    assert "[2, 3] + 1 = 6" in rolled.card.text
