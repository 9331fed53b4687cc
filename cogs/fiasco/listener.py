"""Reads ⚪ and ⚫ on a scene's card, from raw events since no message is ever cached."""

from collections import defaultdict
from collections.abc import Callable, Set
from contextlib import suppress
from datetime import timedelta

import discord

from bot.cog import Cog
from bot.game import GameCog
from bot.messages.custom_id import Address
from bot.messages.requests import REQUEST_ERRORS, in_time
from bot.press import Press
from cogs.fiasco.words import MARKS
from rules.core import Id, Refusal, Turn
from rules.fiasco import outcome, reactions
from rules.fiasco.dice import COLOURS, Colour
from rules.fiasco.game import Fiasco

VERB = "fiasco.react"
STILL_ACTIVE = timedelta(weeks=1)

_COLOURS = {mark: colour for colour, mark in MARKS.items()}


def colour_of(emoji: object) -> Colour | None:
    return _COLOURS.get(str(emoji).removesuffix("\N{VARIATION SELECTOR-16}"))


class FiascoListener(Cog):
    """Turns reactions into moves. One that is refused goes unanswered: it has no private reply."""

    def __init__(self, fiasco: GameCog[Fiasco]) -> None:
        super().__init__(fiasco.bot)
        self._fiasco = fiasco

    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._hear(event, reactions.add)

    @Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._hear(event, reactions.remove)

    async def _hear(
        self,
        event: discord.RawReactionActionEvent,
        rule: Callable[[Fiasco, Turn, Id, int, Colour], None],
    ) -> None:
        colour, me = colour_of(event.emoji), self.bot.user and self.bot.user.id
        # Only an added reaction says whose message it is on.
        if not colour or event.user_id == me or event.message_author_id not in (None, me):
            return

        async def count(press: Press) -> None:
            async with self._fiasco.move(press) as move:
                rule(move.game, move.turn, press.card, event.message_id, colour)

        await self.bot.router.handle(Press.reaction(self.bot, event, VERB), count)

    @Cog.listener()
    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        await self._cleared(event.channel_id, event.message_id, set(COLOURS))

    @Cog.listener()
    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if colour := colour_of(event.emoji):
            await self._cleared(event.channel_id, event.message_id, {colour})

    async def _cleared(self, channel: int, message: int, colours: Set[Colour]) -> None:
        async def offer_again(press: Press) -> None:
            press.message = message
            async with self._fiasco.move(press) as move:
                reactions.clear(move.game, move.turn, press.card, message, colours)
                move.post_again([press.card])  # our own ⚪ and ⚫ went with the rest

        await self.bot.router.handle(self._press(channel), offer_again)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Read the reactions made while offline, which Discord does not send to a new session."""
        since = int((discord.utils.utcnow() - STILL_ACTIVE).timestamp())
        for channel in await self.bot.store.active(Fiasco.key, since):
            guild = getattr(self.bot.get_channel(channel), "guild", None)
            if guild and guild.shard_id == shard:
                await self.bot.router.handle(self._press(channel), self._catch_up)

    async def catch_up(self, channel: int) -> None:
        """Count the reactions on a channel's scene that no event reported."""
        with suppress(Refusal):
            await self._catch_up(self._press(channel))

    async def _catch_up(self, press: Press) -> None:
        then = await self._fiasco.read(press)
        card = then.game.card
        known = outcome.undecided(then.game, card).reactions
        if not (place := then.table.messages.get(card)):
            return
        press.message = message = place.message
        try:
            shown = press.responder.channel_at(place.channel).get_partial_message(message)
            found = await in_time(_read(shown))
        except REQUEST_ERRORS:
            return  # deleted, or not ours to read: /table show posts it afresh
        async with self._fiasco.move(press) as move:
            now = outcome.undecided(move.game, card).reactions
            showing = {
                seat: found[player.id]
                for seat in move.game.seats
                # What was heard while we were reading is newer than what we read.
                if (player := move.table.roster.players[seat])
                and now.of(seat, message) == known.of(seat, message)
            }
            reactions.catch_up(move.game, move.turn, card, message, showing)

    def _press(self, channel: int) -> Press:
        return Press.by_bot(self.bot, channel, Address(VERB))


async def _read(message: discord.PartialMessage) -> defaultdict[int, set[Colour]]:
    """Return the colours that each user has on a message."""
    found: defaultdict[int, set[Colour]] = defaultdict(set)
    for reaction in (await message.fetch()).reactions:
        others = {
            discord.ReactionType.normal: reaction.normal_count - reaction.me,
            discord.ReactionType.burst: reaction.burst_count,
        }
        for kind, count in others.items():
            if count and (colour := colour_of(reaction.emoji)):
                async for user in reaction.users(type=kind):
                    found[user.id].add(colour)
    return found
