import pytest
from simcord.backend import serializers

from bot.library import Item
from tests.cogs.by_post.places import archive, channel, delete, link, outage, roll, thread
from tests.simulated import simulate


@pytest.fixture
async def played(server):
    await server.gm.slash("fireside start", title="Troll Bridge")
    await server.ada.slash("lines", line="Spiders")


async def days(server, count):
    server.bot.get_cog("TableCog").timer.cancel()  # whose hourly rounds would only slow the test
    await server.env.advance_time(count * 24 * 3600 + 1)


async def emit(server, event, **payload):
    server.env.backend.emit(event, payload)
    await server.env.settle()


async def remove(server):
    await emit(server, "GUILD_DELETE", id=str(server.guild.id))


def stored(server, *words):
    dump = server.dump()
    return [word for word in words if word in dump]


async def test_thirty_days_after_a_removal_nothing_of_the_server_is_left(server, played):
    guild, lobby = server.guild.id, await channel(server)
    await link(server.gm, await channel(server))
    await server.ada.at(lobby).slash("lines", veil="Torture")
    await server.bot.library.save(guild, server.ada.id, Item("Mine", "", "A playset"))
    await server.bot.servers.set_language(guild, "de")
    other = server.join("Eve", channel=server.new_guild().create_text_channel("far"))
    await other.slash("fireside start", title="Far Away")
    await remove(server)
    await days(server, 29)
    await server.bot.drafts.keep(server.ada.id, server.channel.id, "key", "A draft")
    words = "Troll Bridge", "Spiders", "Torture", "A playset", "A draft"
    assert stored(server, *words) == list(words)
    await days(server, 1)
    assert stored(server, str(guild), "Far Away") == ["Far Away"]
    assert not [word for word in words if word.encode() in server.bytes_on_disk()]
    assert not server.sql("SELECT * FROM links")
    assert not await server.bot.store.read(server.channel.id)
    assert not server.bot.servers.languages


async def test_an_outage_is_no_removal_and_coming_back_cancels_one(server, played):
    backend = server.env.backend
    guild = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    await emit(server, "GUILD_DELETE", id=str(server.guild.id), unavailable=True)
    await server.bot.get_cog("PurgeCog").on_shard_ready(server.bot.shard_id or 0)
    assert not server.sql("SELECT * FROM removals")
    await remove(server)
    await days(server, 20)
    await emit(server, "GUILD_CREATE", **guild)
    await remove(server)
    await days(server, 20)
    assert stored(server, "Troll Bridge")
    await days(server, 10)
    assert not stored(server, "Troll Bridge")


@pytest.mark.parametrize("lost", ["server", "channel"])
async def test_a_loss_while_offline_counts_from_the_next_start(server, played, lost):
    await server.gm.at(await channel(server)).slash("fireside start", title="Unknown")
    server.sql("UPDATE tables SET guild = 0, channel = 7 WHERE title = 'Unknown'")
    await server.bot.remove_cog("PurgeCog")
    backend = server.env.backend
    if lost == "server":
        backend.remove_guild(server.guild.id)
    else:
        backend.delete_channel(server.channel.id)
    await server.restart()
    await outage(server, 29 * 24)
    await server.restart()
    assert stored(server, "Troll Bridge")
    await days(server, 1)
    assert stored(server, "Troll Bridge", "Spiders", "Unknown") == ["Unknown"]


async def test_a_thread_deleted_while_offline_is_told_from_an_archived_one(server):
    deleted, archived = await thread(server), await thread(server)
    for place, title in (deleted, "Gone Away"), (archived, "Asleep"):
        await server.gm.at(place).slash("fireside start", title=title)
    await archive(server, archived)
    await server.bot.remove_cog("PurgeCog")
    await delete(server, deleted)
    await server.restart()
    await days(server, 31)
    assert stored(server, "Gone Away", "Asleep") == ["Asleep"]


async def test_an_old_table_and_old_lines_learn_their_server_on_connecting(server, played):
    server.sql("UPDATE tables SET guild = 0")
    server.sql("DELETE FROM channel_guilds")
    await server.restart()
    assert server.sql("SELECT guild FROM tables") == [(server.guild.id,)]
    assert server.sql("SELECT channel FROM channel_guilds") == [(server.channel.id,)]


async def test_a_deleted_thread_takes_only_its_own_and_a_channel_its_archived_threads(
    server, played
):
    shared = await thread(server, private_to=[server.ada])
    await server.ada.at(shared).slash("lines", line="Clowns")
    await link(server.gm, shared)
    await roll(server.ada.at(shared))
    tavern = await channel(server)
    side = await thread(server, under=tavern)
    await server.gm.at(side).slash("fireside start", title="Side Story")
    await archive(server, side)
    for place in (shared, tavern, await channel(server)):
        await delete(server, place)
    assert len(server.sql("SELECT * FROM removals")) == 2
    await days(server, 30)
    words = "Troll Bridge", "Spiders", "pick the lock", "Clowns", "Side Story"
    assert stored(server, *words) == list(words[:3])
    assert not server.sql("SELECT * FROM links")


async def test_a_server_that_goes_on_playing_without_the_bot_is_kept(server, played):
    await remove(server)
    await days(server, 20)
    server.sql("UPDATE tables SET moved_at = ?", int(server.env.now().timestamp()))
    await days(server, 20)
    assert stored(server, "Troll Bridge")
    await days(server, 11)
    assert not stored(server, "Troll Bridge")


async def test_a_shard_judges_only_its_own_servers(server):
    ours, theirs = 2 << 22, 3 << 22
    for guild in ours, theirs:
        await server.bot.servers.set_language(guild, "de")
    server.bot.shard_count = 2
    await server.bot.get_cog("PurgeCog").on_shard_ready(0)
    assert server.sql("SELECT guild FROM removals") == [(ours,)]


@pytest.mark.parametrize(("purge_days", "kept"), [(0, True), (2, False)])
async def test_a_setting_changes_or_disables_the_period(tmp_path, errors, purge_days, kept):
    async with simulate(tmp_path, purge_days=purge_days) as server:
        await server.gm.slash("fireside start")
        await remove(server)
        await days(server, 40 if kept else 2)
        assert bool(server.tables()) == kept
