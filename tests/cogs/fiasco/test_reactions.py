"""Claiming the die by reaction, in all the ways that Discord makes fragile."""

from contextlib import asynccontextmanager

import pytest
from simcord.backend import serializers

from rules.fiasco.game import Fiasco
from tests.cogs.fiasco import play
from tests.cogs.fiasco.play import BLACK, WHITE


def game(server):
    [state] = server.states()
    return Fiasco.model_validate_json(state)


def pile(server):
    return game(server).pile.white, game(server).pile.black


def votes(server):
    return game(server).phase.votes


def offered(card):
    bot = card.server.bot.user.id
    return [reaction.emoji for reaction in card.stored.reactions if bot in reaction.user_ids]


def emit(person, card, emoji, **extra):
    """Send an event down the gateway without waiting for the bot, as simcord's people do."""
    backend = person.server.env.backend
    guild = backend.get_guild(person.server.guild.id)
    event = {
        "user_id": str(person.id),
        "guild_id": str(guild.id),
        "channel_id": str(person.channel.id),
        "message_id": str(card.id),
        "emoji": {"id": None, "name": emoji},
        "member": serializers.member_payload(backend, guild, guild.members[person.id]),
        "burst": False,
        "type": 0,
    }
    backend.emit("MESSAGE_REACTION_ADD", event | extra)


@asynccontextmanager
async def deaf(server):
    listener = await server.bot.remove_cog("FiascoListener")
    yield
    await server.bot.add_cog(listener)


async def test_the_reactions_are_offered_once_the_scene_is_framed(server):
    [gwen, *_] = await play.act_one(server)
    card = play.card(gwen)
    assert offered(card) == []
    await gwen.press("Establish")
    assert offered(card) == [WHITE, BLACK]
    assert votes(server) == {}


async def test_a_vote_is_one_edit_and_a_majority_takes_the_die(server):
    [_, ada, bo], card = await play.established(server)
    vote = await ada.react(card, BLACK)
    assert [request.method for request in vote.requests] == ["PATCH"]
    assert "⚫ Badly: Ada" in card.text
    await bo.react(card, BLACK)
    assert "It goes badly for Gwen" in card.text
    assert pile(server) == (6, 5)


async def test_two_reactions_at_once_take_one_die(server):
    [gwen, *_], card = await play.resolving(server)
    emit(gwen, card, BLACK)
    emit(gwen, card, WHITE)
    await server.env.settle()
    assert pile(server) == (6, 5)
    assert "It goes badly" in card.text


async def test_four_votes_at_once_take_one_die_and_the_card_ends_on_it(server):
    [_, *voters], card = await play.established(server, 5)
    for voter in voters:
        emit(voter, card, WHITE)
    await server.env.settle()
    assert pile(server) == (9, 10)
    assert "It goes well" in card.text


async def test_an_event_delivered_twice_or_as_a_super_reaction_is_one_vote(server):
    [_, ada, bo], card = await play.established(server)
    emit(ada, card, WHITE)
    emit(ada, card, WHITE)
    emit(ada, card, WHITE, burst=True, type=1)
    await server.env.settle()
    assert (votes(server), pile(server)) == ({1: "white"}, (6, 6))
    emit(bo, card, f"{WHITE}\N{VARIATION SELECTOR-16}", burst=True, type=1)
    await server.env.settle()
    assert pile(server) == (5, 6)


async def test_of_both_colours_the_latest_counts_and_only_removing_it_withdraws(server):
    [_, ada, _], card = await play.established(server)
    await ada.react(card, WHITE)
    await ada.react(card, BLACK)
    await ada.unreact(card, WHITE)
    assert votes(server) == {1: "black"}
    await ada.unreact(card, BLACK)
    assert votes(server) == {}
    assert "Call it" not in card.buttons


async def test_removing_a_reaction_does_not_put_the_die_back(server):
    [gwen, *_], card = await play.resolving(server)
    await gwen.react(card, WHITE)
    assert not (await gwen.unreact(card, WHITE)).saved


async def test_a_log_jam_is_broken_only_by_a_reaction_made_during_it(server):
    [gwen, ada, bo], card = await play.established(server)
    assert not (await gwen.react(card, WHITE)).public
    await ada.react(card, WHITE)
    await bo.react(card, BLACK)
    await gwen.slash("table show")
    card = play.card(gwen)
    assert f"<@{gwen.id}>: the votes are level" in card.text
    await gwen.react(card, WHITE)
    assert pile(server) == (5, 6)


async def test_call_it_takes_the_leading_colour_once_half_have_voted(server):
    [gwen, ada, bo, *_], card = await play.established(server, 5)
    await ada.react(card, BLACK)
    assert "Call it" not in card.buttons
    await bo.react(card, BLACK)
    assert "your scene" in (await gwen.press("Call it")).refusal
    await ada.press("Call it")
    assert pile(server) == (10, 9)


async def test_onlookers_other_emoji_and_other_cards_do_nothing(server):
    [gwen, ada, _] = players = await play.act_one(server)
    old = play.card(gwen)
    await play.scene(players, emoji=BLACK)
    card = play.card(gwen)
    attempts = [await gwen.react(card, BLACK)]  # before Establish or Resolve
    await ada.press("Resolve")
    for person, message, emoji in [
        (server.dee, card, WHITE),
        (ada, card, "👍"),
        (ada, old, WHITE),
    ]:
        attempts.append(await person.react(message, emoji))
    assert not any(attempt.saved or attempt.requests for attempt in attempts)
    assert not (await gwen.react(card, WHITE)).requests  # it is Ada's to resolve
    assert pile(server) == (6, 5)


async def test_reactions_that_cannot_be_ours_cost_no_query(server, monkeypatch):
    [_, ada, _], card = await play.established(server)
    await server.restart()
    elsewhere = ada.at(server.new_channel())
    await server.env.settle()
    queries, read = [], server.database.read
    monkeypatch.setattr(server.database, "read", lambda *sql: queries.append(sql) or read(*sql))
    ours = {"message_author_id": str(server.bot.user.id)}
    emit(elsewhere, card, WHITE, message_author_id=str(ada.id))
    emit(elsewhere, card, "👍", **ours)
    emit(elsewhere, card, WHITE, **ours, user_id=str(server.bot.user.id))
    await server.env.settle()
    assert queries == []
    emit(elsewhere, card, WHITE, **ours)
    await server.env.settle()
    assert len(queries) == 1


@pytest.mark.parametrize(("emoji", "left"), [(None, {}), (WHITE, {2: "black"})])
async def test_clearing_reactions_withdraws_their_votes_and_offers_them_again(server, emoji, left):
    [gwen, ada, bo], card = await play.established(server)
    await ada.react(card, WHITE)
    await bo.react(card, BLACK)
    if emoji:
        server.env.backend.clear_reaction(server.channel.id, card.id, emoji)
    else:
        server.env.backend.clear_reactions(server.channel.id, card.id)
    await server.env.settle()
    assert votes(server) == left
    assert offered(play.card(gwen)) == [WHITE, BLACK]
    await play.claim([gwen, ada, bo], BLACK)
    assert pile(server) == (6, 5)


@pytest.mark.parametrize("command", ["table show", "fiasco die"])
async def test_a_deleted_card_comes_back_with_its_votes(server, command):
    [_, ada, bo, cy, dee], card = await play.established(server, 5)
    await ada.react(card, WHITE)
    await server.moderator.actor.delete(card)
    await bo.slash(command, **({"colour": "black"} if "die" in command else {}))
    card = play.card(bo)
    assert offered(card) == [WHITE, BLACK]
    await cy.react(card, WHITE)
    await dee.react(card, WHITE)
    assert pile(server) == (9, 10)


@pytest.mark.parametrize("denied", ["add_reactions", "read_message_history", "view_channel"])
async def test_where_the_bot_may_not_react_the_card_has_buttons(server, denied):
    [_, ada, bo], card = await play.established(server, 3, server.new_channel(**{denied: False}))
    assert offered(card) == []
    await server.restart()
    await ada.press("White", card)
    assert "white already" in (await ada.press("White", card)).refusal
    await bo.slash("table show")
    assert {"White", "Black"} <= set(play.card(bo).buttons)
    await bo.press("White")
    assert pile(server) == (5, 6)
    assert "White" not in play.card(bo).buttons


async def test_a_reaction_left_from_before_an_undo_claims_nothing(server):
    [gwen, *_], old = await play.resolving(server)
    await gwen.react(old, WHITE)
    await gwen.slash("table undo")
    await server.restart()
    await gwen.react(old, BLACK)
    await gwen.slash("table show")
    assert pile(server) == (6, 6)
    await gwen.react(play.card(gwen), WHITE)
    assert pile(server) == (5, 6)


async def test_undo_passes_over_a_reaction_that_counted_for_nothing(server):
    [gwen, ada, _], card = await play.established(server)
    await ada.react(card, WHITE)
    await gwen.react(card, BLACK)
    assert "Ada votes white" in (await ada.slash("table undo")).text
    assert votes(server) == {}
