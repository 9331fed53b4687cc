"""Blind rolls: only whoever is the GM can see the result, until they reveal it."""

from collections.abc import Sequence
from typing import Any

from bot.cards import note
from bot.client import Tableside
from bot.cog import Cog
from bot.engine.move import Move
from bot.press import Press
from bot.table import LINES, dump_lines
from bot.text import Md, lines, md, mention_user, small
from cogs.dice.blind_store import BlindRoll, BlindRolls, add_blind, drop_blind, drop_blind_by
from cogs.dice.controls import REVEAL_BLIND, SEE_BLIND
from cogs.dice.reply import heading
from cogs.dice.secret import REVEALED
from rules.core import Refusal, _
from rules.dice import Result, record_blind, require_may_see_blind, withhold_rolls


class BlindCog(Cog):
    """Blind rolls."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._rolls = BlindRolls(bot.database)
        bot.eraser.register(self._rolls)
        bot.eraser.on_removal.append(drop_blind_by)

    async def store_blind(self, press: Press, results: Sequence[Result], reply: Md) -> None:
        """Store a result, and tell the table only what was rolled for."""
        async with self.bot.engine.move(press) as move:
            withheld = dump_lines(withhold_rolls(move.game, move.turn, results))
            number = press.interaction.id if press.interaction else 0
            move.extra_writes += add_blind(
                BlindRoll(number, move.table.id, press.user, reply, withheld)
            )
            told = md(_("{who} rolls blind:", who=mention_user(press.user)))
            asked = lines(told, *(heading(result.roll) for result in results))
            who_sees = small(_("Only the {gm} can see the result.", gm=move.game.gm_title))
            see = SEE_BLIND.button(_("See result"), number, emoji="🙈")
            move.post(note(asked, who_sees, buttons=[see]))

    @SEE_BLIND.pressed
    async def see(self, press: Press, number: int) -> None:
        roll = await self._find(await self.bot.engine.read(press, past=True), number)
        told = md(_("{who} rolls blind:", who=mention_user(roll.user)))
        reveal = REVEAL_BLIND.button(_("Reveal"), number, press.message, emoji="👁️")
        await press.whisper(note(told, Md(roll.result), buttons=[reveal]))

    @REVEAL_BLIND.pressed
    async def reveal(self, press: Press, number: int, notice: int | None) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            roll = await self._find(move, number)
            record_blind(move.game, move.turn, LINES.validate_json(roll.lines))
            move.extra_writes += drop_blind(roll)
            told = _(
                "{who} reveals a blind roll by {roller}:",
                who=mention_user(press.user),
                roller=mention_user(roll.user),
            )
            move.post(note(md(told), Md(roll.result)))
        with press.publicly():
            rolled = md(_("{who} rolls blind:", who=mention_user(roll.user)))
            if notice:
                await press.edit(note(rolled, Md(roll.result), small(REVEALED)), notice)

    async def _find(self, move: Move[Any], number: int) -> BlindRoll:
        require_may_see_blind(move.turn, move.game.gm_title)
        if roll := await self._rolls.find(move.table.id, number):
            return roll
        raise Refusal(_("That roll has been revealed already, or is no longer kept."))
