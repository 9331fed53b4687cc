"""A slow or failing Discord, which takes no answer after three seconds; and kills in mid-move."""

import asyncio
import signal
from math import inf

import pytest

from tests.loopback import faults
from tests.loopback.player import Player
from tests.loopback.process import Process
from tests.loopback.server import Discord, until
from tests.process.games import Fiasco, Fireside
from tests.process.running import running

WINDOW = 3
PROMISED = 10
"""Seconds from Discord answering again to a move being shown."""


def meet(table, fault, *routes, times=1):
    return table.discord.script(fault, *routes, channel=table.channel, times=times)


def with_button(table, label):
    return [message for message in table.channel.public if message.button(label)]


def open_rolls(table):
    return with_button(table, "Talent")


async def soon(condition):
    async with asyncio.timeout(PROMISED):
        return await until(condition)


async def started(bot):
    table = Fireside(bot)
    await table.play()
    return table


async def at_the_vote(bot):
    table = Fiasco(bot)
    while not (table.told and (card := await table.settled()).reactions):
        await table.play()
    return table, card


async def a_click_that_is_applied_and_never_answered(bot):
    table = await Fireside.open(bot)
    card = await table.settled()
    meet(table, faults.Hold(after_acting=True), "callback")
    await table.click(card)
    await table.ada.press(card, "Roll")
    await soon(lambda: card.button("Next step"))


async def an_edit_that_times_out_and_lands_after_a_newer_one(bot):
    table = await Fireside.open(bot)
    card, late = await table.settled(), []

    async def stall(proceed):
        late.append(proceed)
        await asyncio.Event().wait()

    meet(table, faults.answer_with(10062), "callback")
    meet(table, stall, "edit")
    table.ada.press(card, "Talent")
    await until(lambda: late)
    await table.ada.press(card, "Roll")
    await soon(lambda: card.button("Next step"))
    late[0]()
    assert not card.button("Next step")
    await soon(lambda: card.button("Next step"))


async def a_download_that_hangs(bot):
    table = Fireside(bot)
    bot.discord.script(faults.Hold(), "download")
    importing = table.gm.slash(table.channel, "table import", file=("game.json", b"{}"))
    await soon(lambda: "attach it again" in importing.said)


async def slow_uploads(bot):
    table = await Fireside.open(bot)
    meet(table, faults.slow_upload(WINDOW + 0.2), *faults.ANSWERS, times=inf)
    before = set(table.channel.messages)
    for command in "table export", "table recap":
        await table.gm.slash(table.channel, command)

    def answers():
        new = [each for each in table.channel.messages.values() if each.id not in before]
        return {(each.private, *(name.split(".")[-1] for name in each.files)) for each in new}

    await until(lambda: answers() == {(True, "json"), (False, "md")})


async def responses_that_fail_while_the_channel_works(bot):
    table = await Fireside.open(bot)
    card = await table.settled()
    meet(table, faults.server_error, "callback", times=inf)
    table.ada.press(card, "Roll")
    await soon(lambda: card.button("Next step"))
    table.bo.slash(table.channel, "roll", what="follow")
    await soon(lambda: open_rolls(table))


async def an_outage_during_the_deciding_vote(bot):
    table, card = await at_the_vote(bot)
    outage = meet(table, faults.unavailable, "post", "edit", "history", times=inf)
    before = list(table.channel.public)
    vote = await table.next_move(card)
    await until(lambda: table.moves() > table.told)
    await asyncio.sleep(3)
    outage.times = 0
    await soon(lambda: vote.announced and table.waiting() == [card])
    assert table.channel.public == before


def a_post_that_lands_and_fails(fault, denied=()):
    async def case(bot):
        table = await started(bot)
        bot.discord.deny(table.channel, *denied)
        meet(table, faults.answer_with(10062), "callback")
        script = meet(table, fault, "post")
        table.ada.slash(table.channel, "roll", what="jump")
        await until(lambda: not script.times and not table.pending())
        assert len(open_rolls(table)) == 1

    return case


async def a_follow_up_that_lands_and_fails(bot):
    table = await Fireside.open(bot)
    bot.discord.deny(table.channel, "send_messages")
    script = meet(table, faults.server_error_after_acting, "follow_up")
    table.gm.slash(table.channel, "table show")
    await until(lambda: not script.times and not table.pending())
    assert len(open_rolls(table)) == 1


async def too_many_edits_to_an_old_card(bot):
    table, card = await at_the_vote(bot)
    meet(table, faults.too_many_edits, "edit", times=2)
    await table.next_move(card)
    await soon(lambda: card.id not in table.channel.messages)
    assert (await table.settled()).id > card.id


async def a_ping(bot):
    table = await started(bot)
    table.gm.slash(table.channel, "roll", what="jump", player=table.ada)
    [card] = await until(lambda: open_rolls(table))
    assert table.ada.user["id"] in card.notification
    assert "about to roll" in card.notification
    assert not card.data["content"]
    await table.click(card)
    assert card.mentions == [table.ada.user["id"]]


async def test_every_move_is_shown_once_and_in_time_whatever_discord_does(tmp_path):
    """The cases run side by side, each in its own channel, since they mostly wait."""
    cases = [
        a_click_that_is_applied_and_never_answered,
        an_edit_that_times_out_and_lands_after_a_newer_one,
        a_download_that_hangs,
        slow_uploads,
        responses_that_fail_while_the_channel_works,
        an_outage_during_the_deciding_vote,
        a_post_that_lands_and_fails(faults.server_error_after_acting),
        a_post_that_lands_and_fails(faults.unavailable_after_acting),
        a_post_that_lands_and_fails(faults.unavailable_after_acting, ["read_message_history"]),
        a_post_that_lands_and_fails(faults.Hold(after_acting=True)),
        a_follow_up_that_lands_and_fails,
        too_many_edits_to_an_old_card,
        a_ping,
    ]
    async with running(tmp_path, window=WINDOW) as bot:
        await asyncio.gather(*(case(bot) for case in cases))


async def test_a_flood_of_pictures_is_answered_and_delays_no_other_table(tmp_path):
    async with running(tmp_path, window=WINDOW) as bot:
        (busy, card), (other, other_card) = await asyncio.gather(at_the_vote(bot), at_the_vote(bot))
        crowd = [Player(bot.discord, f"P{number}") for number in range(60)]
        presses = [player.press(card, "See table") for player in crowd]
        presses.append(other.ada.press(other_card, "See table"))
        await asyncio.gather(*presses)
        await soon(lambda: all(press.replies and press.replies[0].files for press in presses))

        assert all([reply.private for reply in press.replies] == [True] for press in presses)
        assert busy.moves() == busy.told


async def test_a_kill_between_a_commit_and_its_post_loses_and_doubles_nothing(tmp_path):
    async with running(tmp_path) as bot:
        unsent, landed, pinged = [await started(bot) for _ in range(3)]
        holds = [faults.Hold(), faults.Hold(after_acting=True), faults.Hold()]
        meet(unsent, holds[0], "callback")
        meet(landed, holds[1], "callback")
        meet(pinged, holds[2], "edit_reply")
        unsent.ada.slash(unsent.channel, "roll", what="jump")
        landed.ada.slash(landed.channel, "roll", what="jump")
        pinged.gm.slash(pinged.channel, "roll", what="jump", player=pinged.ada)
        await until(lambda: all(hold.held for hold in holds))
        await bot.stop(signal.SIGKILL)
        await bot.start()

        for table in unsent, landed, pinged:
            await until(lambda: not table.pending())  # noqa: B023
            _summary, card = table.channel.public
            assert table.waiting() == [card]


async def test_a_reaction_finds_its_card_after_a_kill(tmp_path):
    async with running(tmp_path) as bot:
        table, _card = await at_the_vote(bot)
        shown = list(table.channel.public)
        await bot.stop(signal.SIGKILL)
        await bot.start()
        await until(lambda: not table.pending())
        assert table.channel.public == shown
        await table.play()


@pytest.mark.parametrize("fault", [faults.answer_with(50035), faults.unavailable])
async def test_a_failed_sync_leaves_the_bot_running_on_the_commands_it_had(tmp_path, fault):
    constants = "bot.messages.registration:RETRY_SECONDS=0.1"
    async with Discord() as discord:
        discord.commands = {"help": {"id": "1", "application_id": "1", "name": "help"}}
        discord.commands["help"] |= {"description": "", "type": 1}
        discord.script(fault, "sync")
        async with Process(discord, tmp_path / "games.db", LOOPBACK_CONSTANTS=constants):
            assert (await Player(discord, "Ada").slash(discord.channel(), "help")).said
            if fault is faults.unavailable:
                await until(lambda: "roll" in discord.commands)
