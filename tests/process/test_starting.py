"""A bot that cannot start says why in one line, and leaves its database alone."""

import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database
from bot.messages.invite import PERMISSIONS
from tests.loopback import faults, payloads
from tests.loopback.process import Process
from tests.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
async def database(tmp_path):
    path = tmp_path / "tableside.db"
    await (await Database.open(path)).close()
    return path


async def complaint(discord, database, *arguments, **environment):
    bot = Process(discord, database, **environment)
    assert await bot.run(*arguments) == 1
    [line] = bot.log.splitlines()
    assert discord.token not in line
    return line


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def scramble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xff" * 4096 + whole[8192:])


def cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


def replace_with_text(path):
    path.write_text("Milk, eggs, dice.\n" * 20)


def make_newer(path):
    execute(path, "PRAGMA user_version = 999")


def make_foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("setting", "value", "says"),
    [
        ("DISCORD_TOKEN", "", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", "an.old.token", "Discord rejected DISCORD_TOKEN"),
        ("DISCORD_TOKEN", "“quoted”", "Copy it again"),
        ("TABLESIDE_SHARDS", "many", "Correct TABLESIDE_SHARDS"),
    ],
)
async def test_a_bad_setting_is_named(discord, database, setting, value, says):
    assert says in await complaint(discord, database, **{setting: value})


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (scramble, "damaged"),
        (cut_short, "damaged"),
        (replace_with_text, "damaged"),
        (make_newer, "from a newer Tableside"),
        (make_foreign, "another program's database"),
    ],
)
async def test_an_unusable_database_is_left_as_it_was(discord, database, spoil, says):
    spoil(database)
    before = database.read_bytes()

    line = await complaint(discord, database)
    assert says in line
    assert str(database) in line
    assert database.read_bytes() == before
    assert not discord.requests


async def test_a_locked_database_is_left_as_it_was(discord, database):
    before = database.read_bytes()
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in await complaint(discord, database)
    assert database.read_bytes() == before


async def test_commands_that_discord_refuses_are_reported(discord, database):
    discord.script(faults.answer_with(50035), "sync")
    bot = Process(discord, database)
    assert await bot.run() == 1
    failed_request, advice = bot.log.splitlines()
    assert "50035" in failed_request
    assert "refused the slash commands" in advice


async def test_no_network_is_reported(database):
    async with Discord() as gone:
        pass
    assert "Cannot reach Discord" in await complaint(gone, database)


async def test_a_backup_never_overwrites_a_file(discord, database):
    before = database.read_bytes()
    assert "exists already" in await complaint(discord, database, "backup", database)
    assert database.read_bytes() == before


async def test_the_log_opens_with_the_database_and_an_invite_link(bot):
    await bot.logged("oauth2/authorize")

    assert f"Games are saved in {bot.database}" in bot.log
    assert f"client_id={payloads.APPLICATION}" in bot.log
    assert f"permissions={PERMISSIONS.value}" in bot.log


async def test_an_application_whose_commands_go_elsewhere_is_reported(
    discord, database, monkeypatch
):
    elsewhere = payloads.application() | {"interactions_endpoint_url": "https://example.invalid"}
    monkeypatch.setattr(payloads, "application", lambda: elsewhere)
    assert "Interactions Endpoint URL" in await complaint(discord, database)


async def test_only_the_bots_own_user_can_read_its_database(bot):
    assert bot.database.stat().st_mode & 0o077 == 0
