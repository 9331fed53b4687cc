"""Whatever Discord answers, a move stands or never happened, and the players can tell which."""

import asyncio
import time

import pytest
import pytest_asyncio

from bot.messages.custom_id import Address
from bot.messages.responder import DEFER_AFTER
from tests.loopback import faults
from tests.loopback.player import Player
from tests.loopback.server import until
from tests.process.games import GAMES, Fiasco
from tests.process.running import running
from tests.process.tables import Move, each

pytestmark = pytest.mark.asyncio(loop_scope="module")

DEADLINE, SLOW = 3, 5
EXPIRED = faults.answer_with(10062)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """One process for all of these, since each fault stays in its own channel."""
    async with running(tmp_path_factory.mktemp("bot")) as bot:
        yield bot


def meet(table, fault, *routes, times=1):
    return table.discord.script(fault, *routes, channel=table.channel, times=times)


def requests(table):
    return [each for each in table.discord.requests if each.channel is table.channel]


async def stands(table):
    """Check that one more move is saved and shown, and that play goes on from it."""
    await until(lambda: table.moves() > table.told, table)
    table.told += 1
    card = await table.settled()
    await table.play()
    return card


async def test_an_ordinary_click_is_one_request(bot, game):
    table = await game.open(bot)
    card, before = await table.settled(), len(requests(table))
    began = time.monotonic()
    assert await table.click(card)
    stalled = time.monotonic() - began > DEFER_AFTER
    await table.gm.slash(table.channel, "help")  # by its answer, any second request has come

    if not stalled:
        assert [each.route for each in requests(table)[before:]] == ["callback", "callback"]
    assert await stands(table) is card


async def test_twenty_people_click_one_card_at_once(bot, game):
    table = await game.open(bot)
    card = await table.settled()
    crowd = [*table.players, *table.players, *(Player(bot.discord, f"P{n}") for n in range(14))]
    shown = Address.parse(card.buttons[0]["custom_id"]).card
    hold, before = faults.Hold(), card.text
    meet(table, hold, "callback")
    first = table.click(card)
    await until(lambda: hold.held)
    clicks = table.rush(card, crowd)
    await each(lambda click: click.interaction, clicks)
    assert card.text == before, "a newer edit overtook the first, which will now land on top"
    hold.release()
    await first.interaction

    await until(
        lambda: table.moves() - table.told - 1 == sum(not c.refusal for c in clicks), clicks
    )
    assert not all(click.refusal for click in clicks)
    assert await until(lambda: table.showing(shown)) is card
    table.assert_whole()


@pytest.mark.parametrize(
    "fault",
    [faults.rate_limit, faults.server_error, faults.server_error_after_acting, EXPIRED],
    ids=["429", "500", "500 after acting", "expired interaction"],
)
async def test_a_failed_answer_still_shows_the_move_once(bot, fault):
    async def command(game):
        table = game(bot)
        meet(table, fault, "callback")
        table.start()
        await until(lambda: table.channel.public)
        await stands(table)
        await table.play()
        assert [each.text for each in table.channel.public].count(table.channel.public[0].text) == 1

    async def click(game):
        table = await game.open(bot)
        card = await table.settled()
        script = meet(table, fault, "callback")
        assert await table.click(card)
        assert await stands(table) is card
        assert not script.times

    await asyncio.gather(each(command, GAMES), each(click, GAMES))


async def test_a_plain_roll_that_discord_took_despite_a_500_is_not_posted_again(bot):
    table = GAMES[0](bot)
    meet(table, faults.server_error_after_acting, "callback")
    table.ada.slash(table.channel, "roll", what="2d6")
    await until(lambda: [each.status for each in requests(table)][:2] == [500, 400])
    await table.gm.slash(table.channel, "help")

    assert len(table.channel.public) == 1


async def test_a_card_deleted_in_mid_click_is_posted_again(bot, game):
    table = await game.open(bot)
    card = await table.settled()
    table.click(card)
    del table.channel.messages[card.id]

    assert (await stands(table)).id > card.id


async def test_a_thread_archived_in_mid_click_is_woken_by_a_new_card(bot, game):
    table = await game.open(bot, bot.discord.channel(parent=bot.discord.channel()))
    card = await table.settled()
    table.click(card)
    table.channel.archived = True

    assert (await stands(table)).id > card.id
    assert not table.channel.archived


async def test_play_goes_on_where_the_bot_may_not_send_messages(bot, game):
    table = game(bot)
    bot.discord.deny(table.channel, "send_messages")
    for _ in range(6):
        await table.play()


@pytest.mark.parametrize(
    ("code", "in_thread", "cause"),
    [
        (50013, False, "Send Messages permissions"),
        (50013, True, "Send Messages in Threads"),
        (50001, False, "View Channel"),
        (50083, True, "archived or locked"),
        (200000, False, "AutoMod"),
    ],
)
async def test_a_move_that_cannot_be_shown_is_said_to_count_with_the_cause(
    bot, game, code, in_thread, cause
):
    channel = bot.discord.channel(parent=bot.discord.channel() if in_thread else None)
    table = await game.open(bot, channel)
    card = await table.settled()
    blocked = meet(table, faults.answer_with(code), *faults.ANSWERS, times=float("inf"))
    blocked.spares_private = True
    click = table.click(card)
    await until(lambda: click.interaction.said, click)

    assert click.interaction.said.startswith("That counted")
    assert cause in click.interaction.said
    blocked.times = 0
    assert await Move(table.gm.slash(channel, "table show"))
    await stands(table)


async def test_a_picture_that_may_not_be_attached_names_the_permission(bot):
    table = Fiasco(bot)
    bot.discord.deny(table.channel, "attach_files")
    for _ in range(5):
        await table.play()

    assert any("Attach Files" in message.text for message in table.channel.public)


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_five_slow_seconds_at_one_table_hold_up_no_other(bot, lost):
    async def slow_table(game):
        table, other = await each(game.open, [bot, bot])
        card, hold = await table.settled(), faults.Hold(after_acting=lost == "answer")
        meet(table, hold, "callback")
        click = table.click(card)
        click.interaction.expires = time.monotonic() + (DEADLINE if lost == "request" else 60)
        await until(lambda: hold.held)

        await asyncio.gather(asyncio.sleep(SLOW), other.play())
        hold.release()
        assert await click
        assert await stands(table) is card

    await each(slow_table, GAMES)
