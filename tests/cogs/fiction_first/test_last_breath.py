import logging
import re

import pytest

from tests.cogs.fiction_first.play import (
    argue,
    contest,
    last_breath,
    make_character,
    open_table,
    record_experience,
)
from tests.simulated import simulate

OURS = ("bot", "cogs", "rules")
FATES = {1: "Mira lives, by a stroke of luck", 3: "Mira lives, and pays dearly", 6: "Mira is dead"}


async def test_the_gm_rules_on_business_before_the_player_rolls(table):
    ada, gm = table.ada, table.gm
    card = (await gm.slash("fiction last-breath", player=ada)).card
    assert card.pings == [ada]
    assert "lives (42%)\nEqual: lives, at a price (17%)\nLower: dies (42%)" in card.text
    assert "Only the dying" in (await table.bo.press("Unfinished business")).refusal
    await (await ada.press("Unfinished business")).submit(business="My sister")
    assert "must first grant or deny" in (await ada.press("Roll")).refusal
    assert "Only the GM" in (await ada.press("Grant +1")).refusal
    deny = card.buttons["Deny"]
    await gm.press("Grant +1")
    assert "No unfinished business is waiting" in (await gm.press_late(deny, card)).refusal
    assert "lives (58%)\nEqual: lives, at a price (14%)\nLower: dies (28%)" in card.text
    buttons = card.buttons
    table.script(2, 3)
    await ada.press("Roll")
    assert "Mira: 2 + 1 = 3\n🎲 The GM: secret" in card.text
    for button in buttons.values():
        assert "has been rolled" in (await ada.press_late(button, card)).refusal


async def test_denied_business_adds_nothing_and_an_unrolled_breath_can_be_cancelled(table):
    card = (await table.ada.slash("fiction last-breath", business="A library book")).card
    assert card.pings == [table.gm]
    await table.gm.press("Deny")
    assert "dies (42%)" in card.text
    await table.ada.press("Cancel")
    assert "called off" in card.text


@pytest.mark.parametrize(("gm_die", "fate"), FATES.items())
async def test_the_gm_peeks_and_reveals_across_a_restart_and_both_are_final(table, gm_die, fate):
    card = await last_breath(table, 3, gm_die)
    assert "final" in (await table.gm.slash("table undo")).refusal
    await table.restart()
    assert fate in (await table.gm.press("Peek")).refusal
    reveal = card.buttons["Reveal"]
    await table.gm.press("Reveal")
    assert fate in card.text.splitlines()[0]
    assert f"The GM: {gm_die}" in card.text
    assert "is over" in (await table.gm.press_late(reveal, card)).refusal
    assert "final" in (await table.gm.slash("table undo")).refusal


@pytest.mark.parametrize("command", ["fiction reveal", "fiction end-session", "table end"])
async def test_a_command_that_reveals_tells_the_fate_once_in_a_new_message(table, command):
    card = await last_breath(table, 3, 6)
    reply = await table.gm.slash(command)
    if command == "table end":
        reply = await table.gm.press("End the game")
    [told] = [message for message in reply.public if "Mira is dead" in message.text]
    assert told.id != card.id
    assert not card.buttons


async def test_a_survivor_is_reminded_when_they_record_their_experience(table):
    await last_breath(table, 3, 3)
    await table.gm.slash("fiction end-session")
    assert "likely a harm" in str((await table.ada.press("Record experience")).form)


async def test_the_dead_keep_their_sheet_after_their_player_makes_another(table):
    await last_breath(table, 1, 6)
    card = (await table.gm.press("Reveal")).card
    assert "Died on evening 1" in (await table.ada.slash("sheet")).whisper.text
    await (await table.ada.press("My character", card)).submit(name="Odile")
    assert "Odile" in (await table.bo.slash("sheet", player=table.ada)).whisper.text
    assert "Race: Marsh elf" in (await table.bo.choose("Mira")).whisper.text


async def test_the_secret_goes_with_the_gms_role_and_their_export(table):
    await last_breath(table, 3, 6)
    await table.gm.slash("table gm", player=table.cy)
    assert "Only the GM" in (await table.gm.press("Peek")).refusal
    assert "Only the GM" in (await table.gm.slash("table export")).refusal
    export = (await table.cy.slash("table export")).whisper.file
    there = table.cy.at(table.new_channel())
    imported = await there.slash("table import", file=("game.json", export.encode()))
    assert "The GM: secret" in imported.text
    assert "Mira is dead" in (await there.press("Peek")).whisper.text


async def try_everything(server):
    """Use every command and control that could let a hanging fate slip, but for the GM's own."""
    ada, bo, gm = server.ada, server.bo, server.gm
    for person in ada, bo, server.moderator:
        for label in "Peek", "Reveal", "Opposition", "Record experience":
            yield await person.press(label)
        yield await person.slash("roll", what="Just roll", player=ada)
        for command in "sheet", "fiction reveal", "fiction last-breath":
            yield await person.slash(command, player=ada)
        for command in "show", "recap", "export", "undo", "end", "delete":
            yield await person.slash(f"table {command}")
        for command in "character", "template", "end-session", "start":
            yield await person.slash(f"fiction {command}")
        for command in "help", "privacy", "lines":
            yield await person.slash(command)
    yield await ada.slash("roll", what="2d6")
    yield await argue(ada, "I am stubborn")
    yield await ada.press("Roll", next(m for m in ada.sees() if "Advantages" in m.buttons))
    yield await record_experience(ada, "Hope")
    yield await make_character(ada, "Mira the Pale")
    yield await gm.slash("fiction note", text="Cold to the touch", player=ada)
    yield await gm.slash("table undo")
    yield await gm.slash("table seat", player=ada, to=server.cy)
    yield await gm.slash("table gm", player=server.dee)
    yield await gm.press("Peek")
    await server.cy.slash("privacy")
    await server.cy.press("Erase me")
    yield await server.cy.press("Erase me")
    yield await bo.slash("table recap")


async def witnessed(folder, gm_die, caplog):
    """Return all that is sent and logged while a fate hangs, except the GM's peek and export."""
    folder.mkdir()
    caplog.clear()
    async with simulate(folder) as server:
        await open_table(server)
        await server.gm.slash("fiction end-session")
        await contest(server)
        start = len(server.env.http_requests)
        await last_breath(server, 3, gm_die)
        sent = server.env.http_requests[start:]
        peek = await server.gm.press("Peek")
        export = await server.gm.slash("table export")
        assert FATES[gm_die] in peek.refusal
        assert not export.public
        await server.restart()
        shown = []
        async for reply in try_everything(server):
            sent += reply.requests
            shown += [(each.markdown, each.files) for each in reply.public + reply.private]
        [(table_id,)] = server.sql("SELECT id FROM tables")
    logged = [record.getMessage() for record in caplog.records if record.name.startswith(OURS)]
    assert shown
    assert logged
    everything = repr([[(request.method, request.json) for request in sent], shown, logged])
    # A table is numbered by the clock, a form's checksum covers that number, and discord.py gives
    # each message a random nonce.
    return re.sub(rf"{table_id}|#[0-9a-f]{{8}}|'nonce': '\d+'", "", everything).split(", ")


async def test_nothing_sent_or_logged_depends_on_the_gms_die(tmp_path, caplog, errors):
    caplog.set_level(logging.DEBUG)
    lucky, scarred, dead = [await witnessed(tmp_path / str(die), die, caplog) for die in FATES]
    assert lucky == scarred == dead
