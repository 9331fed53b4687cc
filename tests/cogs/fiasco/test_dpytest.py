"""The reaction listener on a second simulated Discord, which shares no code with simcord."""

import discord
import discord.ext.test as dpytest
import pytest

from bot.client import INTENTS, Tableside
from bot.db.database import Database
from bot.db.messages import CardMessage
from bot.messages.custom_id import Address
from bot.press import Press, player_of
from bot.settings import Settings
from rules.fiasco import scenes
from tests.cogs.fiasco.play import BLACK, WHITE
from tests.rules.fiasco.builders import Table


@pytest.fixture
async def bot(tmp_path, errors, monkeypatch):
    settings = Settings.model_construct(database=tmp_path / "games.db")
    database = await Database.open(settings.database)
    bot = Tableside(settings, database, intents=INTENTS | discord.Intents(members=True))
    await bot._async_setup_hook()
    await bot.load_cogs()
    dpytest.configure(bot, members=["Gwen", "Ada", "Bo", "Onlooker"])
    state = dpytest.backend.get_state()
    for name in "parse_message_reaction_add", "parse_message_reaction_remove":
        # dpytest's events lack two fields that discord.py now needs.
        parse = getattr(state, name)
        monkeypatch.setattr(state, name, lambda e, f=parse: f(e | {"type": 0, "burst": False}))
    yield bot
    await dpytest.empty_queue()
    await database.close()


@pytest.fixture
def edits(bot, monkeypatch):
    """What the card was edited to say, since dpytest knows nothing of components."""
    said = []

    async def edit(message, *, view, **_):
        said.append(" ".join(getattr(item, "content", "") for item in view.walk_children()))
        return message

    monkeypatch.setattr(discord.PartialMessage, "edit", edit)
    return said


async def seat_a_scene(bot, stance):
    """Save a table in mid-scene, as dpytest has no slash commands to start one with."""
    config, played = dpytest.get_config(), Table().act_one()
    played.press(0, scenes.frame, stance)
    card = await config.channels[0].send("the scene's card")
    press = Press.by_bot(bot, card.channel.id, Address("test"))
    press.person = config.members[0]
    async with bot.games["fiasco"].new_table(press, played.game, "") as move:
        move.table.roster.players += map(player_of, config.members[1:3])
        move.turn.last_id = move.table.last_id = played.game.card
        move.table.messages[played.game.card] = CardMessage(card.id, "added")
        move.watch([played.game.card])
    return config.members, card


async def game(bot, card):
    return (await bot.engine.read_channel(card.channel.id)).game


async def test_votes_are_cast_changed_and_withdrawn_until_a_majority_takes_the_die(bot, edits):
    [_, ada, bo, onlooker], card = await seat_a_scene(bot, "establish")
    await dpytest.add_reaction(onlooker, card, WHITE)
    await dpytest.add_reaction(ada, card, WHITE)
    assert (await game(bot, card)).phase.votes == {1: "white"}
    await dpytest.remove_reaction(ada, card, WHITE)
    assert (await game(bot, card)).phase.votes == {}
    await dpytest.add_reaction(ada, card, BLACK)
    await dpytest.add_reaction(bo, card, BLACK)
    assert (await game(bot, card)).pile.black == 5
    assert len(edits) == 4
    assert "It goes badly for Gwen" in edits[-1]


async def test_only_the_resolving_players_first_reaction_takes_the_die(bot, edits):
    [gwen, ada, *_], card = await seat_a_scene(bot, "resolve")
    for member, emoji in [(ada, BLACK), (gwen, "🎉"), (gwen, WHITE), (gwen, BLACK)]:
        await dpytest.add_reaction(member, card, emoji)
    pile = (await game(bot, card)).pile
    assert (pile.white, pile.black, len(edits)) == (5, 6, 1)
