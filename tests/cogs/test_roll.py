import sqlite3
from contextlib import closing

import pytest

from tests.cogs.games import COGS_WITH_EXAMPLE
from tests.simulated import simulate


async def test_a_plain_roll_needs_no_table_and_stores_nothing(server):
    server.script(2, 5)
    reply = await server.ada.slash("roll", what="2D6 + 1")
    assert reply.card.markdown == "🎲 2d6 + 1\n[2, 5] + 1 = **8**"
    assert (len(reply.requests), server.tables()) == (1, [])


async def test_a_thousand_dice_fit_in_one_message_with_their_total(server):
    server.script(*[100] * 1000)
    reply = await server.ada.slash("roll", what="1000d100")
    assert reply.card.markdown.endswith("**100000**")


async def test_a_label_neither_pings_nor_formats(server):
    card = (await server.ada.slash("roll", what=f"d20 # @everyone <@{server.bo.id}> **99**")).card
    assert (card.pings, card.stored.mention_everyone) == ([], False)
    assert r"\*\*99\*\*" in card.markdown


@pytest.mark.parametrize("what", ["dodge the cart", "2 guards, one door"])
async def test_words_at_a_table_are_an_action(server, action, what):
    assert f"“{what}”" in (await server.bo.slash("roll", what=what)).card.text


@pytest.mark.parametrize("what", ["2d6+", "1dd6", "+d20", "99999999d6"])
async def test_broken_notation_is_an_error_and_never_an_action(server, action, what):
    assert (await server.bo.slash("roll", what=what)).refusal


async def test_a_plain_roll_at_a_table_is_in_the_recap_and_is_no_move_to_undo(server, action):
    server.script(17)
    await server.bo.slash("roll", what="d20 luck")
    await server.ada.slash("table undo")
    assert "took back Ada's move" in (await server.ada.press("Undo that move")).text
    recap = (await server.gm.slash("table recap")).card.file
    assert "**Bo** rolls 1d20 = 17, for “luck”." in recap


async def test_a_secret_roll_is_private_until_revealed_once(server, action):
    server.script(17)
    reply = await server.gm.slash("roll", what="d20", secret=True)
    assert (reply.public, reply.saved) == ([], False)
    secret, reveal = reply.whisper, reply.whisper.buttons["Reveal"]
    await server.restart()
    assert "[17] = **17**" in (await server.gm.press("Reveal")).card.markdown
    await server.restart()
    assert "revealed already" in (await server.gm.press_late(reveal, secret)).refusal
    assert "secret roll of 17, for “1d20”" in (await server.gm.slash("table recap")).card.file


async def test_a_long_secret_roll_keeps_every_total_and_its_label(server, action):
    server.script(*range(1, 21))
    await server.gm.slash("roll", what="20#d20+100 **spot**", secret=True)
    await server.gm.press("Reveal")
    recap = (await server.gm.slash("table recap")).card.file
    assert ", ".join(map(str, range(101, 121))) in recap
    assert r"\*\*spot\*\*" in recap


async def test_undo_after_your_own_plain_roll_asks_before_it_takes_an_earlier_move(server, action):
    await server.ada.press("Talent")
    await server.ada.slash("roll", what="d20")
    asked = await server.ada.slash("table undo")
    assert "Talent" in asked.refusal
    confirm = asked.whisper.buttons["Undo that move"]
    assert "1 die" in (await server.ada.press("Undo that move")).card.text
    assert "no longer the last" in (await server.ada.press_late(confirm, asked.whisper)).refusal


async def test_a_games_roll_cannot_be_secret(server, action):
    assert "Only plain dice" in (await server.bo.slash("roll", what="hide", secret=True)).refusal


def contexts(server):
    tree = server.bot.tree
    synced = (command.to_dict(tree) for command in tree.get_commands())
    return {c["name"]: (c["contexts"], c["integration_types"]) for c in synced}


async def test_by_default_every_command_is_for_servers_only(server):
    assert {str(declared) for declared in contexts(server).values()} == {"([0], [0])"}


async def test_user_install_offers_plain_rolls_in_direct_messages(tmp_path, errors):
    async with simulate(tmp_path, user_install=True) as server:
        anywhere = {name for name, c in contexts(server).items() if c == ([0, 1, 2], [0, 1])}
        assert anywhere == {"roll", "rolls", "odds", "draw", "help", "privacy"}
        user = server.ada.actor.user
        server.script(4)
        assert (await user.slash("roll", what="d6")).response.content.endswith("**4**")
        refusal = await server.ada.at(user.dm_channel).does(user.slash("roll", what="dodge"))
        assert "needs a server" in refusal.refusal


async def test_several_rolls_are_one_request_and_a_line_each_in_the_recap(server, action):
    server.script(11, 4, 5)
    reply = await server.bo.slash("roll", what="d20+7 hit; 2d6+1 fire: 10+ ablaze, else smoke")
    assert len(reply.requests) == 1
    assert reply.card.text.splitlines() == [
        *["🎲 1d20 + 7 · hit", "[11] + 7 = 18"],
        *["### ablaze", "🎲 2d6 + 1 · fire", "[4, 5] + 1 = 10"],
    ]
    recap = (await server.gm.slash("table recap")).card.file
    assert "1d20 + 7 = 18, for “hit”" in recap
    assert "2d6 + 1 = 10 → ablaze, for “fire”" in recap
    await server.bo.slash("privacy")
    await server.bo.press("Erase me")
    await server.bo.press("Erase me")
    assert b"ablaze" not in server.bytes_on_disk()


async def test_a_plain_roll_outside_a_table_never_touches_the_database(server):
    await server.bo.slash("roll", what="d6")  # which finds that the channel has no table
    await server.database.close()
    for what in "d20 luck", "d6; d8", "2d6 10+ hit, else miss":
        assert "🎲" in (await server.ada.slash("roll", what=what)).card.text
    await server.new_bot()


@pytest.mark.parametrize("what", ["d20 secret", "d6; d20 secret"])
async def test_the_word_secret_hides_the_whole_reply(server, action, what):
    reply = await server.bo.slash("roll", what=what)
    assert (reply.public, reply.saved, list(reply.whisper.buttons)) == ([], False, ["Reveal"])


async def test_a_reveal_that_met_a_locked_database_works_the_second_time(server, action, errors):
    server.script(17)
    await server.bo.slash("roll", what="d20", secret=True)
    with closing(sqlite3.connect(server.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing changed" in (await server.bo.press("Reveal")).refusal
    assert "locked" in errors.take()
    assert "**17**" in (await server.bo.press("Reveal")).card.markdown
    assert (await server.gm.slash("table recap")).card.file.count("secret roll of 17") == 1


@pytest.mark.parametrize(
    "what", ["p 1d6", "blind d20+5", "stealth d20+5", "2s6+1", "3<#123456789012345678>"]
)
async def test_a_doubtful_roll_at_a_table_is_a_private_question(server, action, what):
    asked = await server.bo.slash("roll", what=what)
    assert what in asked.refusal
    await server.restart()
    assert f"“{what}”" in (await server.bo.press("It's an action")).card.text
    assert not asked.whisper.buttons


async def test_a_reading_is_rolled_once_and_names_its_roller_in_the_channel(server, action):
    asked = (await server.bo.slash("roll", what="*stealth* d20+5")).whisper
    button = asked.buttons["Roll 1d20 + 5"]
    server.script(9)
    card = (await server.bo.press("Roll 1d20 + 5")).card
    assert card.text == f"<@{server.bo.id}>\n\n🎲 1d20 + 5 · *stealth*\n[9] + 5 = 14"
    assert card.pings == []
    assert (await server.bo.press_late(button, asked)).refusal


async def test_a_reading_can_be_secret_and_then_revealed(server, action):
    await server.bo.slash("roll", what="p 1d6")
    server.script(4)
    assert "[4] = 4" in (await server.bo.press("Roll 1d6 in secret")).refusal
    assert "[4] = 4" in (await server.bo.press("Reveal")).card.text


async def test_away_from_a_table_only_a_guess_or_a_hidden_roll_is_asked_about(server):
    assert "1d20 + 5 · stealth" in (await server.bo.slash("roll", what="stealth d20+5")).card.text
    assert list((await server.bo.slash("roll", what="2s6")).whisper.buttons) == ["Roll 2d6"]
    asked = await server.bo.slash("roll", what="blind d20")
    assert list(asked.whisper.buttons) == ["Roll 1d20 in secret", "Roll 1d20"]


async def test_a_roll_answered_late_through_the_channel_names_its_roller(server, monkeypatch):
    async def after_a_deferral(press):
        await press.defer()

    monkeypatch.setattr(server.bot.router, "_set_table_and_language", after_a_deferral)
    assert (await server.bo.slash("roll", what="d6")).card.text.startswith(f"<@{server.bo.id}>")


async def test_the_first_suggestion_at_a_table_is_the_games_roll_with_no_words(server, action):
    await server.bo.slash("roll", what="d20")
    first, *others = await server.bo.suggestions("roll", "what")
    assert (first, others) == ("Just roll", ["d20"])
    card = (await server.gm.slash("roll", what=first, player=server.bo)).card
    assert (card.pings, "Roll" in card.buttons, first in card.text) == ([server.bo], True, False)


async def test_that_suggestion_works_in_the_language_that_it_was_offered_in(server, action):
    server.locales[server.bo.id] = "de"
    [offered] = await server.bo.suggestions("roll", "what")
    assert offered not in (await server.bo.slash("roll", what=offered)).card.text


async def test_a_game_with_no_card_of_its_own_for_the_table_has_a_roll_button(tmp_path, errors):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        await server.gm.slash("fortunately")
        assert "Tell it" in (await server.ada.press("Roll")).card.buttons
