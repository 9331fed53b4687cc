"""What goes wrong inside the bot. `tests/process` has what goes wrong around it."""

import asyncio
import sqlite3

import pytest

from bot.db import opening
from bot.db.database import Database
from bot.db.errors import SetupError


async def test_an_unexpected_error_is_logged_answered_and_changes_nothing(server, action, errors):
    server.script(7)
    assert "went wrong on my side" in (await server.ada.press("Roll")).refusal
    [(table,)] = server.sql("SELECT id FROM tables")
    assert f"table {table}: fireside.roll failed" in errors.take()
    assert "Next step" in (await server.ada.press("Roll")).card.buttons


async def test_a_form_that_could_not_be_saved_is_kept(server, action, errors):
    server.sql("CREATE TRIGGER no BEFORE INSERT ON history BEGIN SELECT raise(ABORT, 'no'); END")
    reply = await (await server.bo.press("Aid")).submit(how="a boost")
    assert "Nothing changed" in reply.refusal
    assert "fireside.aid failed" in errors.take()
    server.sql("DROP TRIGGER no")
    await (await server.bo.press("Edit")).submit()
    assert "a boost" in action.text


@pytest.mark.parametrize("by_form", [True, False])
async def test_a_passage_that_cannot_be_saved_at_all_is_handed_back(
    server, action, errors, by_form
):
    for name in "journal", "drafts":
        refuse = "BEGIN SELECT raise(ABORT, 'full'); END"
        server.sql(f"CREATE TRIGGER no_{name} BEFORE INSERT ON {name} {refuse}")
    passage = "The *tide* came in. " * 199 + "The end."
    if by_form:
        reply = await (await server.bo.slash("story write")).submit(text=passage)
    else:
        reply = await server.bo.slash("story write", text=passage)
    assert "Nothing changed" in reply.refusal
    assert passage in reply.whisper.file
    assert "story" in errors.take()


@pytest.mark.parametrize(
    "damage", ["state = '{'", "state = '{\"risk\": 3}'", "roster = ''", "game = 'chess'"]
)
async def test_an_unreadable_table_is_left_alone_and_affects_no_other(
    server, action, errors, damage
):
    elsewhere = server.bo.at(server.new_channel())
    await elsewhere.slash("fireside start")
    server.sql(f"UPDATE tables SET {damage} WHERE channel = ?", server.channel.id)
    await server.restart()

    assert "damaged" in (await server.ada.press("Roll")).refusal
    assert (await server.ada.slash("roll", what="d6")).public
    assert (await elsewhere.slash("roll", what="Just roll")).saved
    await server.moderator.slash("table delete")
    await server.moderator.press("Delete for good")
    assert (await server.gm.slash("fireside start")).saved
    assert "cannot be read" in errors.take()


async def test_a_game_from_a_newer_release_is_refused_by_name(server, action):
    server.sql("UPDATE tables SET version = 99")
    await server.restart()
    assert "newer Tableside (format 99" in (await server.ada.press("Roll")).refusal


async def test_one_failed_write_takes_none_of_its_batch_with_it(tmp_path):
    database = await Database.open(tmp_path / "games.db")
    insert = "INSERT INTO boundaries VALUES (?, 'line', ?)"
    writes = [
        [(insert, [(channel, "first")]), (insert, [(channel, None if channel == 2 else "second")])]
        for channel in range(4)
    ]
    outcomes = await asyncio.gather(*map(database.write, writes), return_exceptions=True)
    kept = await database.read("SELECT channel, count(*) FROM boundaries GROUP BY channel")
    await database.close()
    assert [isinstance(o, sqlite3.IntegrityError) for o in outcomes] == [False, False, True, False]
    assert kept == [(0, 2), (1, 2), (3, 2)]


async def test_a_migration_applies_whole_or_not_at_all(server, action, monkeypatch):
    tables, released = server.tables(), opening.MIGRATIONS
    await server.database.close()
    monkeypatch.setattr(opening, "MIGRATIONS", [*released, "DELETE FROM tables; oops"])
    with pytest.raises(SetupError):
        await Database.open(server.settings.database)
    monkeypatch.setattr(opening, "MIGRATIONS", [*released, "CREATE TABLE later (x)"])
    await server.restart()
    assert server.sql("PRAGMA user_version") == [(len(released) + 1,)]
    assert server.tables() == tables


async def test_the_database_is_in_wal_mode_and_synced(server):
    assert server.sql("PRAGMA journal_mode") == [("wal",)]
    full = 2
    assert await server.database._pragma("synchronous") == full
    assert await server.database._pragma("fullfsync")
