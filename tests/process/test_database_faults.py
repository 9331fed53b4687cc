"""The database fails, is shared or is copied while the bot runs."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.loopback.process import Process
from tests.loopback.server import until
from tests.process.tables import Load, Move, each


@contextmanager
def full_disk(bot):
    """Have the system refuse the bot's every write to a file."""
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def contents(bot):
    with closing(sqlite3.connect(bot.database)) as connection:
        return list(connection.iterdump())


async def at_rest(tables):
    """Return each table's card, once the bot has nothing left to write."""
    await until(lambda: not any(table.pending() for table in tables))
    return await each(lambda table: table.settled(), tables)


@pytest.mark.parametrize(
    ("fault", "cause"), [(full_disk, "the disk is full"), (locked, "locked by another program")]
)
async def test_a_move_that_cannot_be_saved_says_why_and_works_later(bot, tables, fault, cause):
    cards = await at_rest(tables)
    before, shown = contents(bot), [card.text for card in cards]
    with fault(bot):
        clicks = [table.click(card) for table, card in zip(tables, cards, strict=True)]
        for click in clicks:
            assert not await click
            assert click.refusal.startswith("Nothing changed")
            assert cause in click.refusal

    assert contents(bot) == before
    assert [card.text for card in cards] == shown
    for table in tables:
        assert f"table {table.saved().id}: " in bot.log
        await table.play()
        table.assert_whole()
    assert cause in bot.log


async def test_a_late_move_is_deferred_and_then_shown(bot, tables):
    cards = await at_rest(tables)
    fresh = [type(table)(bot) for table in tables]
    with locked(bot):
        moves = [table.click(card) for table, card in zip(tables, cards, strict=True)]
        moves += [table.start() for table in fresh]
        await each(lambda move: move.interaction, moves)
    assert all(move.interaction.deferred for move in moves)

    for table, move in zip(tables + fresh, moves, strict=True):
        # On a busy machine the lock can outlast the bot's patience, and then it says so.
        counted = await move
        assert counted or "locked" in move.refusal
        assert table.moves() == table.told + counted
        await table.settled()
        assert bool(table.channel.public) == bool(table.moves())
    assert any(move.announced for move in moves)


async def test_a_second_process_on_the_same_database_is_refused(bot, tables):
    second = Process(bot.discord, bot.database)

    assert await second.run() == 1
    assert second.log.splitlines() == [
        f"Another Tableside is already using {bot.database}. Stop it, "
        "or set TABLESIDE_DATABASE to another file."
    ]
    await each(lambda table: table.play(), tables)


async def test_a_backup_taken_under_load_restores_every_game(bot, busy_tables):
    copy = bot.database.with_name("backup.db")
    async with Load(busy_tables) as load:
        await load.progress(3)
        earliest = [table.told for table in busy_tables]
        assert await Process(bot.discord, bot.database).run("backup", copy) == 0
        latest = [table.moves() for table in busy_tables]
        await load.progress(2)
    assert await bot.stop() == 0

    assert [each.name for each in copy.parent.glob("backup.*")] == ["backup.db"]
    copy.replace(bot.database)
    for table, least, most in zip(busy_tables, earliest, latest, strict=True):
        assert least <= table.moves() <= most
        table.assert_whole()
        table.channel.messages.clear()
    await bot.start()

    async def resume(table):
        if not table.saved().ended:
            assert await Move(table.gm.slash(table.channel, "table show"))
            await until(lambda: not table.pending())
        table.told = table.moves()
        await table.play()

    await each(resume, busy_tables)
