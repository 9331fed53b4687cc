"""When Discord says to wait, or is down, the bot waits: for all of its tables together."""

import asyncio
from math import inf

import pytest

from tests.loopback import faults
from tests.loopback.server import until
from tests.process.games import Fireside
from tests.process.tables import each

TABLES = 30
EXPIRED = faults.answer_with(10062)


async def open_table(bot):
    table = await Fireside.open(bot)
    await until(lambda: not table.pending())  # or the table's own card would take a fault
    return table


async def open_tables(bot):
    tables = await each(open_table, [bot] * TABLES)
    bot.discord.forget()
    return tables


async def click_all(bot, tables):
    """Make a move at each table, whose answer has to go through the channel."""
    bot.discord.script(EXPIRED, "callback", times=len(tables))
    for table in tables:
        table.click(await table.settled())
    await until(lambda: all(table.moves() > table.told for table in tables))


def sent(bot, route):
    return [request for request in bot.discord.requests if request.route == route]


async def test_a_limited_route_gets_no_request_until_its_time_and_then_shows_the_move(bot):
    tables = await open_tables(bot)
    bot.discord.script(faults.limited_for(8), "edit", times=TABLES)
    await click_all(bot, tables)
    await until(lambda: len(sent(bot, "edit")) == TABLES)
    await each(lambda table: table.settled(), tables)

    assert (
        sorted(request.status for request in sent(bot, "edit")) == [200] * TABLES + [429] * TABLES
    )


@pytest.mark.parametrize(
    "fault", [faults.limited_for(600, **{"global": True}), faults.banned], ids=["global", "banned"]
)
async def test_after_a_limit_on_everything_no_table_asks_again(bot, fault):
    first, *others = await open_tables(bot)
    script = bot.discord.script(fault, "edit")
    await click_all(bot, [first])
    await until(lambda: not script.times)
    await bot.logged("RateLimited")
    before = len(bot.discord.requests)
    await click_all(bot, others)
    await asyncio.sleep(3)

    routes = {request.route for request in bot.discord.requests[before:]}
    assert routes <= (set() if fault is faults.banned else {"callback", "follow_up"})


async def test_a_short_global_limit_is_waited_out(bot):
    table = await Fireside.open(bot)
    bot.discord.script(faults.limited_for(1, **{"global": True}), "post")
    asked = table.ada.slash(table.channel, "xcard")
    await until(lambda: "is posted" in asked.said)


async def test_an_exhausted_bucket_fails_no_request_and_gets_no_more(bot):
    table = await open_table(bot)
    bot.discord.forget()
    bot.discord.script(faults.last_in_bucket(600), "edit")
    for _ in range(2):
        await click_all(bot, [table])
        table.told += 1
        await until(lambda: sent(bot, "edit"))
    await bot.logged("RateLimited")

    assert [request.status for request in sent(bot, "edit")] == [200]
    assert "TimeoutError" not in bot.log


async def test_in_an_outage_the_tables_share_a_few_retries_and_all_catch_up(bot):
    tables = await open_tables(bot)
    outage = bot.discord.script(faults.unavailable, "edit", times=inf)
    await click_all(bot, tables)
    await until(lambda: len(sent(bot, "edit")) >= 2 * TABLES)  # each first try, and one retry
    before = len(sent(bot, "edit"))
    await asyncio.sleep(5)
    assert len(sent(bot, "edit")) - before < TABLES

    outage.times = 0
    await each(lambda table: table.settled(), tables)
