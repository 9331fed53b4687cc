"""A host with the default settings: backups, restoring, a wrong token and the status."""

import lzma
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback import payloads
from tests.loopback.process import ROOT, Process
from tests.loopback.server import Discord, until
from tests.process.games import Fireside
from tests.process.test_starting import complaint, make_foreign, make_newer, scramble


@pytest.fixture
async def played(bot):
    """A stopped bot with one game, which is in its one backup too."""
    table = await Fireside.open(bot)
    await bot.logged("Backed up")
    assert await bot.stop() == 0
    shutil.rmtree(bot.database.with_name("backups"))
    await bot.start()
    await until(lambda: backups_of(bot))
    assert await bot.stop() == 0
    return table


def backups_of(bot, kind="daily"):
    return sorted(bot.database.parent.glob(f"backups/*-{kind}-*.db"))


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


async def run(bot, *arguments):
    beside = Process(bot.discord, bot.database)
    return await beside.run(*arguments), beside.log


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
async def test_a_lost_database_stops_the_bot_until_it_is_restored(bot, played, lose):
    [backup] = backups_of(bot)
    lose(bot.database)
    assert f"`tableside restore {backup}`" in await complaint(bot.discord, bot.database)
    assert "FAULT  Database: " in (await run(bot, "check"))[1]

    assert (await run(bot, "restore", backup))[0] == 0
    await bot.start()
    assert "Fireside" in (await played.gm.slash(played.channel, "table show")).said


async def test_a_restore_keeps_a_damaged_database_and_refuses_what_is_unsafe(bot, played):
    [backup], bad = backups_of(bot), bot.database.with_name("bad.db")
    scramble(bot.database)
    damaged = bot.database.read_bytes()
    assert "damaged" in await complaint(bot.discord, bot.database, "backup", "copy.db")
    for spoil, says in ((scramble, "damaged"), (make_newer, "newer"), (make_foreign, "another")):
        shutil.copy(backup, bad)
        spoil(bad)
        assert says in await complaint(bot.discord, bot.database, "restore", bad)
    bad.write_text('{"format": "tableside"}' * 50)
    assert "not a database" in await complaint(bot.discord, bot.database, "restore", bad)
    assert bot.database.read_bytes() == damaged
    assert backup.name in (await run(bot, "restore"))[1]

    status, said = await run(bot, "restore", backup.name)
    [replaced] = backups_of(bot, "before-restore")
    assert (status, replaced.read_bytes()) == (0, damaged)
    assert str(replaced) in said
    await bot.start()
    assert "Stop it" in await complaint(bot.discord, bot.database, "restore", backup)


async def test_whoever_erased_themself_stays_erased_after_a_restore(bot, played):
    user = played.gm.user["id"]
    await bot.start()
    [card] = (await played.gm.slash(played.channel, "privacy")).replies
    question = await played.gm.press(card, "Erase me")
    card = (question.replies or [card])[0]
    await played.gm.press(card, "Erase me")
    await until(lambda: "last backup of those words is deleted by <t:" in card.text, card)
    await bot.stop()

    assert (await run(bot, "restore", backups_of(bot)[0]))[0] == 0
    assert user.encode() in bot.database.read_bytes()
    await bot.start()
    await bot.stop()
    assert user.encode() not in bot.database.read_bytes()
    assert len(query(bot.database, "SELECT id FROM tables")) == 1


@pytest.mark.parametrize("release", [1, 2])
async def test_a_released_database_is_backed_up_before_it_is_migrated(tmp_path, release):
    saved = ROOT / "tests" / "saves" / f"v{release}" / "fiasco-act-one.db.xz"
    (database := tmp_path / "tableside.db").write_bytes(lzma.decompress(saved.read_bytes()))
    states = query(database, "SELECT state FROM tables")
    async with Discord() as discord, Process(discord, database) as bot:
        [backup] = backups_of(bot, "before-upgrade")
    assert query(backup, "PRAGMA user_version") == [(release,)]
    assert query(backup, "SELECT state FROM tables") == states


async def test_another_bots_token_is_refused_unless_the_host_means_it(bot, played):
    bot.discord.portal["id"] = "77"
    line = await complaint(bot.discord, bot.database)
    assert f"belongs to application {payloads.APPLICATION}" in line
    assert "TABLESIDE_APPLICATION_ID=77" in line
    assert line in (await run(bot, "check"))[1]
    assert not query(bot.database, "SELECT * FROM removals")

    async with Process(bot.discord, bot.database, TABLESIDE_APPLICATION_ID="77"):
        await until(lambda: query(bot.database, "SELECT id FROM application") == [(77,)], every=0.2)


async def test_the_status_follows_the_bot_and_its_connection(bot):
    async def heartbeat(connected):
        file = bot.database.with_name("tableside.db-status")
        await until(lambda: file.exists() and f'"connected":{connected}' in file.read_text())
        return await run(bot, "status")

    await Fireside.open(bot)
    status, said = await heartbeat("true")
    assert status == 0
    for words in ("connected to Discord, in 1 server", "1 in play", "MB free", "tableside-daily-"):
        assert words in said

    bot.discord.gateway.open.clear()
    await bot.discord.gateway.drop()
    status, said = await heartbeat("false")
    assert (status, "not connected" in said) == (1, True)
    bot.discord.gateway.open.set()
    assert (await heartbeat("true"))[0] == 0

    await bot.stop(signal.SIGKILL)
    status, said = await run(bot, "status")
    assert (status, "not running" in said, "1 in play" in said) == (1, True, True)
