"""The limits on size and on heavy work, each made small enough to reach."""

import gzip
import json

import pytest

from bot import limits
from bot.db import tables
from bot.engine import quota
from bot.story import publisher, recap
from cogs.table.export import checking
from rules.core import Refusal
from tests.campaigns import as_file, campaign


def long_road(server, **sizes):
    return campaign(ids=[server.gm.id, server.ada.id, server.bo.id], **sizes)


async def bring(person, export, **how):
    return await person.slash("table import", file=as_file(export, **how))


async def erase(person):
    await person.slash("privacy")
    await person.press("Erase me")
    return await person.press("Erase me")


async def write(person, text):
    return await (await person.slash("story write")).submit(text=text)


def moves_told(server):
    return server.sql("SELECT count(*) FROM journal")[0][0]


async def test_a_full_story_takes_no_more_but_the_table_still_works(server, monkeypatch):
    await bring(server.gm, long_road(server, moves=20))
    await server.ada.slash("fiction note", text="Owes the ferryman")
    monkeypatch.setattr(quota, "MOST_STORY", 1000)
    await server.restart()
    before = moves_told(server)

    refused = await write(server.ada, "And then")
    assert "story has reached its limit" in refused.refusal
    assert (await refused.person.press("Edit")).fields["text"]["value"] == "And then"
    assert (await server.ada.slash("roll", what="d6")).public
    assert (await server.ada.slash("xcard")).public
    assert moves_told(server) == before

    await server.gm.slash("table undo")
    assert "ferryman" not in (await server.gm.slash("table export")).whisper.file
    assert (await server.ada.slash("table seat", to=server.dee)).saved
    assert "You are erased" in (await erase(server.bo)).text
    await server.gm.slash("table end")
    await server.gm.press("End the game")
    assert server.sql("SELECT ended FROM tables") == [(1,)]


async def test_a_full_state_cannot_grow_and_still_exports(server, monkeypatch):
    await bring(server.gm, long_road(server, notes=60))
    monkeypatch.setattr(quota, "MOST_STATE", 5000)  # which only the shelved notes pass
    refused = await server.ada.slash("fiction note", text="Owes the ferryman")
    assert "play have reached their limit" in refused.refusal
    assert (await server.ada.slash("roll", what="d6")).saved
    sent = (await server.gm.slash("table export")).whisper
    assert len(json.loads(sent.file)["state"]["characters"]["1"]["entries"]) == 20
    await server.gm.slash("table end")
    assert (await server.gm.press("End the game")).saved


async def test_a_full_server_takes_no_new_game_until_one_is_deleted(server, monkeypatch):
    await bring(server.gm, long_road(server, moves=40))
    monkeypatch.setattr(quota, "MOST_ON_A_SERVER", 20_000)
    there = server.gm.at(server.new_channel())
    assert "server's games have reached" in (await there.slash("fireside start")).refusal
    assert "server's games have reached" in (await bring(there, campaign())).refusal
    assert (await write(server.ada, "A small table plays on")).saved
    abroad = server.join("Eve", channel=server.new_guild().create_text_channel("abroad"))
    await server.env.settle()
    assert (await abroad.slash("fireside start")).saved

    monkeypatch.setattr(quota, "SMALL_TABLE", 10_000)
    await server.restart()
    assert "server's games have reached" in (await write(server.ada, "A large one")).refusal
    await server.gm.slash("table delete")
    await server.gm.press("Delete for good")
    assert (await there.slash("fireside start")).saved


async def test_an_import_that_is_refused_or_cut_short_leaves_nothing(server):
    await server.gm.slash("fireside start")
    before = server.dump()
    assert "is being played" in (await bring(server.gm, long_road(server, moves=30))).refusal
    assert server.dump() == before
    assert b"Hero 1" not in server.bytes_on_disk()

    server.sql("UPDATE tables SET channel = ?", tables.NOWHERE)
    await server.restart()
    assert server.tables() == []


async def test_a_large_table_is_deleted_in_small_writes_of_deletes(server, monkeypatch):
    await bring(server.gm, long_road(server, notes=30, moves=210))
    await server.ada.slash("fiction note", text="Owes the ferryman")
    left, really_write = [], server.database.write

    async def write_and_count(statements):
        assert statements[0][0].startswith("DELETE")
        await really_write(statements)
        left.append(moves_told(server))

    monkeypatch.setattr(tables, "MB", 1000)
    with monkeypatch.context() as patch:
        patch.setattr(server.database, "write", write_and_count)
        await server.bot.store.delete(server.channel.id)
    assert sorted(set(left))[:3] == [0, max(left) - 200, max(left) - 100]
    assert server.tables() == server.sql("SELECT * FROM shelves") == []


async def test_a_long_recap_comes_in_parts_with_nothing_lost(server, monkeypatch):
    story = [{"lines": [{"parts": [f"Beat {n} " + "la " * 100]}]} for n in range(120)]
    await bring(server.gm, long_road(server, story=story))
    whole = (await server.gm.slash("table recap")).card.file
    monkeypatch.setattr(publisher, "LONGEST_BOOK", 30_000)
    monkeypatch.setattr(recap, "LARGEST_PART", 15_000)
    parts = [message.file for message in (await server.gm.slash("table recap")).public]
    assert max(map(len, parts)) <= 15_000
    assert "".join(parts) == whole
    assert "too long to make into a book" in (await server.gm.slash("story book")).text


async def test_heavy_work_is_rationed_but_erasing_waits_a_minute_at_most(server):
    await bring(server.gm, long_road(server))
    server.bot.limits.spend(server.gm.id, limits.BURST - 1)
    there = server.gm.at(server.new_channel())
    assert "limit on heavy work" in (await bring(there, campaign())).refusal
    for command in ("table export", "table recap", "story book"):
        assert "limit on heavy work" in (await server.gm.slash(command)).refusal
    assert (await server.ada.slash("table recap")).card.file

    assert "You are erased" in (await erase(server.gm)).text
    await server.gm.slash("roll", what="d6")
    assert "Try again in 1 minute" in (await erase(server.gm)).text


async def test_imported_names_that_would_not_show_are_mended(server):
    export = long_road(server, title="\u200b")
    for player, name in zip(
        export["roster"]["players"][1:], [" ", "\u3164", "B\u202eo\n"], strict=True
    ):
        player["name"] = name
    await bring(server.gm, export)
    [(title, roster)] = server.sql("SELECT title, roster FROM tables")
    assert title == "Fiction First"
    assert [player["name"] for player in json.loads(roster)["players"]] == ["Gwen", "?", "?", "Bo"]


def nested(depth):
    return {"say": "{it}", "args": {"it": nested(depth - 1)}} if depth else "x"


def telling(*parts, lines=1, **told):
    return campaign(story=[{"lines": [{"parts": list(parts)}] * lines, **told}])


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (campaign(state={"characters": [{}] * 300_000}), "too large to import"),
        (telling(nested(30)), "a few phrases deep"),
        (telling({"say": "[" * 900}), "a sentence is short"),
        (telling({"say": "{a}{a}", "args": {"a": "x"}}), "says it once"),
        (telling("x" * 200_000), "no move tells so much"),
        (
            telling(*[{"seat": 1}] * 500, lines=9)
            | {"roster": {"players": [{"id": n, "name": "x" * 100} for n in range(1, 5)]}},
            "no move tells so much",
        ),
        (telling("ours", kind="story", author=1), "one person's words"),
        (telling("x", at=2**50), "story.0.at"),
    ],
)
def test_a_story_that_would_swell_or_break_is_refused(export, cause):
    with pytest.raises(Refusal, match=cause):
        list(checking.pieces([as_file(export)[1]], []))


def test_a_compressed_file_is_unpacked_only_so_far(monkeypatch):
    monkeypatch.setattr(checking, "LARGEST_UNPACKED", 10_000)
    with pytest.raises(Refusal, match="too large to import"):
        list(checking.pieces([gzip.compress(b" " * 10_001)], []))
    with pytest.raises(Refusal, match="cut short"):
        list(checking.pieces([as_file(campaign(), packed=True)[1][:-9]], []))
