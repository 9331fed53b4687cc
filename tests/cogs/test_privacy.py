import random

import discord
import pytest

from bot.db import database
from tests.cogs.fireside.play import make_character


async def erase(person):
    await person.slash("privacy")
    await person.press("Erase me")
    return await person.press("Erase me")


async def test_privacy_says_what_is_stored_and_what_would_stay(server, action):
    assert "Nothing." in (await server.dee.slash("privacy")).refusal
    await make_character(server.ada, talents="a,b,c,d")
    told = (await server.ada.slash("privacy")).refusal
    for fact in ("Fireside in <#", "1 draft", "What others typed about you stays"):
        assert fact in told


async def test_erasing_asks_first(server, action):
    await server.ada.slash("privacy")
    assert not (await server.ada.press("Erase me")).saved
    assert not (await server.ada.press("Cancel")).saved


async def test_an_erased_player_is_gone_from_ended_tables_and_drafts_too(server):
    leaver = server.join("Quillon")
    await leaver.slash("fireside start")
    await make_character(leaver, name="Zephyrine")
    await make_character(leaver, name="Xanthippe", talents="a,b,c,d")
    await leaver.slash("table end")
    await leaver.press("End the game")
    await server.gm.slash("fireside start")
    await leaver.slash("roll", what="d20 vorpal")
    traces = [b"Quillon", b"Zephyrine", b"Xanthippe", b"vorpal", str(leaver.id).encode()]
    traces.append(leaver.id.to_bytes(8))
    assert all(trace in server.bytes_on_disk() for trace in traces)
    await erase(leaver)
    assert [trace for trace in traces if trace in server.bytes_on_disk()] == []


async def test_no_copy_is_left_behind_in_a_well_worn_file(server):
    """SQLite leaves stale copies of rows behind as it moves them between pages."""
    chance, rows = random.Random(1), []
    for _ in range(20_000):
        user = chance.choice([server.ada.id, server.bo.id])
        text = ("Zephyrine" if user == server.ada.id else "") + "x" * chance.randrange(900)
        rows.append((user, str(chance.randrange(1500)), text))
    await server.database.write([("INSERT OR REPLACE INTO drafts VALUES (?, ?, 0, 0, ?)", rows)])
    await erase(server.ada)
    assert server.bytes_on_disk().count(b"Zephyrine") == 0


async def test_what_others_did_stays(server, action):
    await (await server.bo.press("Aid")).submit(how="I give Ada a boost")
    await server.ada.press("Roll")
    await erase(server.ada)
    recap = (await server.gm.slash("table recap")).card.file
    assert "**A departed player** acts: “…”" in recap
    assert "I give Ada a boost" in recap


async def test_a_table_whose_gm_is_erased_can_be_taken_over_by_anyone(server, action):
    await erase(server.gm)
    assert "Anyone can take it on with /table gm" in (await server.bo.press("GM")).refusal
    assert "Bo is now the GM" in (await server.bo.slash("table gm", player=server.bo)).text
    assert (await server.bo.press("GM")).form


async def test_a_damaged_table_is_owned_up_to(server, action, errors):
    server.sql("UPDATE tables SET state = ''")
    await server.restart()
    assert "except from 1 saved game" in (await erase(server.ada)).whisper.text
    assert "cannot be read" in errors.take()


async def test_the_bots_owner_can_erase_someone_by_id(server, action):
    server.bot.application.owner = discord.Object(server.dee.id)
    assert list((await server.gm.slash("privacy")).whisper.buttons) == ["Erase me"]
    page = (await server.dee.slash("privacy")).whisper
    form = await server.dee.press("Erase someone else")
    assert "They are erased" in (await form.submit(user=f" {server.ada.id} ")).text
    assert "Nothing." in (await server.ada.slash("privacy")).refusal

    server.bot.application.owner = discord.Object(server.cy.id)
    form = await server.dee.press("Erase someone else", page)
    assert "Only the owner" in (await form.submit(user=str(server.gm.id))).refusal


@pytest.mark.parametrize(("days", "drafts"), [(6, 1), (8, 0)])
async def test_a_draft_is_kept_for_a_week(server, action, days, drafts):
    await make_character(server.ada, talents="a,b,c,d")
    await server.env.advance_time(days * 24 * 3600)
    await server.restart()
    assert server.sql("SELECT count(*) FROM drafts") == [(drafts,)]


async def test_someone_who_handed_over_their_seat_can_still_be_erased(server, action):
    leaver = server.join("Quillon")
    await leaver.slash("roll", what="d20 vorpal")
    await leaver.slash("roll", what="Just roll")
    await server.gm.slash("table seat", player=leaver, to=server.cy)
    await erase(leaver)
    assert [t for t in (b"Quillon", b"vorpal") if t in server.bytes_on_disk()] == []


async def by_themself(server):
    return await erase(server.ada)


async def by_the_owner(server):
    server.bot.application.owner = discord.Object(server.dee.id)
    await server.dee.slash("privacy")
    return await (await server.dee.press("Erase someone else")).submit(user=str(server.ada.id))


async def by_removal(server):
    await server.gm.slash("table remove", player=server.ada)
    return await server.gm.press("Remove them")


async def by_deletion(server):
    await server.gm.slash("table delete")
    return await server.gm.press("Delete for good")


@pytest.mark.parametrize("way", [by_themself, by_the_owner, by_removal, by_deletion])
async def test_every_erasure_says_when_the_file_and_the_backups_are_clear(server, action, way):
    server.bot.backups.upkeep()
    [backup] = server.bot.backups.all()
    reply = await way(server)
    deadline = int(backup.path.with_suffix(".db.erased").read_text().split()[1])
    assert deadline - server.env.now().timestamp() == pytest.approx(7 * 86_400, abs=600)
    assert f"last backup of those words is deleted by <t:{deadline}:D>" in reply.text
    assert "No trace is left" in reply.text
    assert b"jump the gap" not in server.bytes_on_disk()


async def by_clearing(server):
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    await server.gm.slash("play", game="Open table")
    await server.moderator.slash("table delete")
    await server.moderator.press("Clear the channel")
    return await server.moderator.press("Delete them all")


@pytest.mark.parametrize("way", [by_themself, by_the_owner, by_removal, by_deletion, by_clearing])
async def test_every_erasure_is_repeated_after_a_restore(server, action, way):
    await server.ada.slash("roll", what="d20 in the dark", blind=True)
    await server.bo.at(server.new_channel()).slash("play", game="Open table", title="Untouched")
    server.bot.backups.upkeep()
    await way(server)
    await server.database.close()
    server.bot.backups.restore(server.bot.backups.all()[0].path)
    await server.restart()
    assert b"jump the gap" in server.bytes_on_disk()

    await server.bot.eraser.erase_again()
    for gone in "jump the gap", "in the dark", str(server.ada.id):
        assert gone.encode() not in server.bytes_on_disk()
    assert "Untouched" in server.dump()
    if way is by_removal:
        assert "closed" in (await server.ada.slash("story write", text="I am back")).refusal


async def test_an_erasure_from_a_large_file_with_no_backups_says_so(server, action, monkeypatch):
    monkeypatch.setattr(database, "VACUUM_AT_ONCE", 0)
    assert "within a day. I have no backup" in (await erase(server.ada)).text
