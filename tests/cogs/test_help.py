import re

import pytest

from cogs.help import cog as help_cog


async def screens_of(person, **options):
    page = (await person.slash("help", **options)).whisper
    screens = {}
    for option in page.menus[0]["options"]:
        await person.choose(option["label"], page)
        screens[option["label"]] = page.text
    return screens


async def test_help_opens_on_this_tables_game(server):
    assert "Getting started" in (await server.ada.slash("help")).refusal
    await server.gm.slash("fireside start")
    assert "Fireside: How to play" in (await server.ada.slash("help")).refusal


async def test_every_topic_is_one_screen_and_each_game_has_its_credit_and_rulings(server):
    for title in "Fireside", "Fiction First", "Fiasco":
        screens = (await screens_of(server.ada, game=title.upper())).values()
        assert all(screen.count(title) and len(screen) < 1100 for screen in screens)
        assert "unofficial" in "".join(screens)
        assert any("Our rulings" in screen for screen in screens)


async def test_a_game_that_we_do_not_play_is_refused_with_those_we_do(server):
    assert "I know Fireside" in (await server.ada.slash("help", game="chess")).refusal


@pytest.mark.parametrize(
    ("wish", "command"),
    [
        ("book", "story book"),
        ("by post", "table turn"),
        ("threads", "table link"),
        ("draw a card", "draw"),
        ("Keep order", "table remove"),
        ("secret", "notebook"),
        ("odds", "odds"),
        ("language", "language"),
        ("mistake", "table undo"),
        ("Replace a player", "table seat"),
        ("forgotten", "privacy"),
    ],
)
async def test_a_wish_leads_from_a_games_help_to_a_command_to_tap(server, wish, command):
    await server.gm.slash("fireside start")
    page = (await server.ada.slash("help")).whisper
    await server.ada.choose(wish, page)
    ids = {each.name: each.id for each in await server.bot.tree.fetch_commands()}
    assert f"</{command}:{ids[command.split()[0]]}>" in page.markdown


async def test_every_shared_command_is_in_a_topic_and_every_one_named_exists(server):
    commands = {each.qualified_name for each in server.bot.tree.walk_commands()}
    shown = "".join((await screens_of(server.ada)).values())
    own = ("fireside", "fiction", "fiasco", "help")
    shared = {name for name in commands - {"table", "story", "library"} if not name.startswith(own)}
    assert shared <= set(re.findall(r"</([\w -]+):\d+>", shown))
    for title in await server.ada.suggestions("help", "game"):
        shown += "".join((await screens_of(server.ada, game=title)).values())
    assert not help_cog.COMMAND.findall(shown)


async def test_commands_are_plain_until_discord_has_given_their_ids(server):
    server.bot.command_ids.clear()
    assert "`/table undo`" in "".join((await screens_of(server.ada)).values())


async def test_every_example_of_plain_dice_rolls(server):
    [text] = [topic.text for topic in help_cog.TOPICS if "plain dice" in topic.title]
    examples = re.findall(r"`([^`]+)`", text)[1:]
    assert len(examples) > 10
    for example in examples:
        assert "🎲" in (await server.ada.slash("roll", what=example)).card.text, example


async def test_help_says_how_to_reach_the_host(server):
    owner = server.bot.application.owner
    assert f"https://discord.com/users/{owner.id}" in (await server.ada.slash("help")).refusal
    server.bot.settings.contact = "games@example.com"
    assert "my host: games@example.com" in (await server.ada.slash("help")).refusal
    await server.gm.slash("fiasco start")
    assert "my host: games@example.com" in (await server.ada.slash("help")).refusal
