"""`tableside check` finds each fault of a setup, says how to mend it, and changes nothing."""

import shutil
from functools import partial

import pytest
from discord import Permissions
from discord.http import Route

from bot.db.database import Database
from bot.host.check import check, machine
from bot.messages.invite import PERMISSIONS
from bot.settings import Settings
from tests.loopback import faults
from tests.loopback.process import Process
from tests.loopback.server import Discord, until
from tests.process.games import Fireside
from tests.process.test_starting import execute, make_foreign, make_newer, scramble

MESSAGE_CONTENT = 1 << 19
NO_FILES = PERMISSIONS & ~Permissions(attach_files=True)


def installing(permissions, *scopes):
    install = {"scopes": scopes, "permissions": str(permissions.value)}
    return {"integration_types_config": {"0": {"oauth2_install_params": install}}}


def set_up_well(discord):
    discord.portal = installing(PERMISSIONS, "applications.commands", "bot")
    discord.portal["privacy_policy_url"] = "https://example.com/privacy"
    discord.portal["flags"] = MESSAGE_CONTENT
    discord.granted = dict.fromkeys(discord.guilds, PERMISSIONS.value)


@pytest.fixture
async def discord(monkeypatch):
    async with Discord() as discord:
        monkeypatch.setattr(Route, "BASE", f"{discord.url}/api")
        set_up_well(discord)
        yield discord


@pytest.fixture
async def database(tmp_path):
    await (await Database.open(path := tmp_path / "my games?.db")).close()
    return path


@pytest.fixture
def run(discord, database, capsys, monkeypatch):
    """Check, and return the lines with one verdict."""
    monkeypatch.setattr(machine, "covered_scripts", lambda: {"Arabic": True, "Hindi": False})

    async def run(verdict="FAULT", **changes):
        values = {"DISCORD_TOKEN": discord.token, "database": database} | changes
        before = files(database)
        passed = await check(Settings(_env_file=None, **values))
        said = capsys.readouterr().out
        assert passed == ("FAULT" not in said)
        assert discord.token not in said
        assert files(database) == before
        return [line for line in said.splitlines() if line.startswith(verdict)]

    return run


def files(database):
    return {each: each.read_bytes() for each in database.parent.rglob("*") if each.is_file()}


async def test_a_good_setup_has_a_line_for_each_thing_and_no_fault(run):
    subjects = [line[7:].split(":")[0].split(" The")[0] for line in await run("")]
    assert subjects == [
        *("Token", "Install settings", "Interactions Endpoint", "Message Content"),
        *("Privacy policy", "Server"),
        *("Database", "Free space", "Backups", "Fonts"),
    ]
    assert await run() == []
    assert "cover Arabic. None covers Hindi. Install" in (await run("note"))[-1]


async def test_it_says_whether_posts_can_be_kept(discord, run):
    assert "Message Content: On" in "".join(await run("ok"))
    discord.portal["flags"] = 0
    assert "Message Content: Off" in "".join(await run("note"))


@pytest.mark.parametrize(
    ("portal", "says"),
    [
        (installing(Permissions.none(), "applications.commands"), "commands and bot, and the"),
        (installing(NO_FILES, "bot"), "Guild Install the permissions Attach Files."),
        ({"integration_types_config": {"0": {}}}, "View Channel, Send Messages"),
        ({"interactions_endpoint_url": "https://example.com"}, "Empty it"),
        ({"privacy_policy_url": None}, "None is linked"),
        ({"bot_require_code_grant": True}, "Turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_a_fault_in_the_portal_is_named(discord, run, portal, says):
    discord.portal |= portal
    [fault] = await run()
    assert says in fault


@pytest.mark.parametrize(
    "portal",
    [
        installing(Permissions(administrator=True), "bot"),
        {"integration_types_config": {"0": {}}, "bot_public": False},
        {"integration_types_config": {"0": {}}, "custom_install_url": "https://example.com"},
    ],
)
async def test_other_ways_to_install_are_no_fault(discord, run, portal):
    discord.portal |= portal
    assert await run() == []


async def test_user_install_must_be_on_in_the_portal_too(discord, run):
    [fault] = await run(user_install=True)
    assert "User Install" in fault
    discord.portal["integration_types_config"]["1"] = {}
    assert await run(user_install=True) == []


async def test_each_server_is_looked_at_however_many(discord, run):
    discord.guilds = [str(number) for number in range(1000, 1400)]
    set_up_well(discord)
    discord.granted |= {"1399": NO_FILES.value, "1001": Permissions(administrator=True).value}
    [fault] = await run()
    assert "(1399): The bot lacks Attach Files. " in fault
    assert f"permissions={PERMISSIONS.value}" in fault
    assert len(await run("ok     Server")) == 399


async def test_a_bot_in_no_server_is_given_its_invite_link(discord, run):
    discord.guilds = []
    assert "oauth2/authorize" in (await run("note"))[0]


@pytest.mark.parametrize(("token", "says"), [("", "is not set"), ("an.old.token", "rejected")])
async def test_the_machine_is_checked_even_with_a_bad_token(run, token, says):
    [fault] = await run(DISCORD_TOKEN=token)
    assert says in fault
    assert await run("ok     Database", DISCORD_TOKEN=token)


async def test_a_discord_that_does_not_answer_is_a_fault(discord, run, monkeypatch):
    monkeypatch.setattr("bot.host.check.portal.PATIENCE_SECONDS", 0.05)
    discord.script(faults.Hold(), "login")
    [fault] = await run()
    assert "Cannot reach Discord" in fault


@pytest.mark.parametrize(
    ("spoil", "says"), [(scramble, "damaged"), (make_newer, "newer"), (make_foreign, "another")]
)
async def test_an_unusable_database_is_a_fault(database, run, spoil, says):
    spoil(database)
    [fault] = await run()
    assert says in fault


async def test_a_database_is_neither_made_nor_migrated(database, run):
    assert "first start makes it" in (await run("note", database=database.parent / "a/b.db"))[0]
    execute(database, "PRAGMA user_version = 0")
    assert "next start upgrades it" in (await run("note"))[0]


async def test_a_disk_that_is_nearly_full_is_a_fault(database, run, monkeypatch):
    usage = shutil.disk_usage(database)._replace(free=3 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    [fault] = await run()
    assert "Free space: 3 MB" in fault


async def test_it_runs_beside_the_bot_which_backs_up_by_itself(discord, database):
    async with Process(discord, database, TABLESIDE_BACKUPS="3") as bot:
        await until(lambda: list(database.parent.glob("backups/*.db")))
        sessions, asked = dict(discord.gateway.sessions), len(discord.requests)
        beside = Process(discord, database, TABLESIDE_BACKUPS="3")
        assert await beside.run("check") == 0, beside.log
        assert "Backups: 1 kept" in beside.log
        assert discord.gateway.sessions == sessions
        routes = {each.route for each in discord.requests[asked:]}
        assert all(each in ("login", "application") or each.startswith("get_") for each in routes)

        discord.portal = {}
        assert await beside.run("check") == 1
        assert await bot.stop() == 0


async def test_a_channel_that_denies_something_is_a_fault_only_if_it_has_a_game(
    discord, tmp_path, run
):
    database = tmp_path / "plain" / "tableside.db"
    database.parent.mkdir()
    run = partial(run, database=database)
    async with Process(discord, database) as bot:
        table = await Fireside.open(bot)
        assert await bot.stop() == 0
    rules = discord.channel()
    rules.denied = Permissions(add_reactions=True).value
    assert await run() == []
    assert "#table denies it Add Reactions. No game" in (await run("note"))[0]

    table.channel.denied = Permissions(attach_files=True).value
    [fault] = await run()
    assert "#table has a game, and denies the bot Attach Files." in fault

    table.channel.denied = Permissions(view_channel=True).value
    [fault] = await run()
    assert f"Channel {table.channel.id} has a game, and denies the bot View Channel." in fault
