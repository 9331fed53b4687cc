"""**Resume**: taking up again, in this channel, a game that has ended or lost its channel."""

from typing import Any

from bot.cog import Cog
from bot.controls import Control
from bot.db.journal import drop_entry
from bot.engine.move import Move
from bot.press import Press
from bot.table import read_lines
from cogs.safety.cog import bring_boundaries
from cogs.safety.store import Boundaries
from cogs.table.access import access_to
from rules.core import Refusal, Turn, _
from rules.core import table as rules

RESUME = Control("table.resume")
RESUME_BUTTON = RESUME.button(_("Resume"), emoji="▶️", style="primary")


class Resuming(Cog):
    """Puts a game back in play. It keeps its id, and so its story, its notebook and its GM."""

    @RESUME.pressed
    async def resume(self, press: Press) -> None:
        access = await access_to(self.bot.store, press, press.address.table)
        if not access.manages:
            raise Refusal(_("Only whoever ran that game, or a moderator, can resume it."))
        if access.in_play:
            raise Refusal(_("That game is being played already. /table show posts it."))
        self.bot.limits.spend(press.user)
        former_channel, boundaries = access.table.channel, Boundaries(self.bot.database)
        async with self.bot.engine.resume(press) as move:
            table = move.table
            await self._unrecord_closing(move)
            rules.resume(move.game, move.turn)
            move.post(table.cog.summary(table))
            move.post_again(table.waiting(), table.channel)
            if former_channel != table.channel:
                move.post_again(move.game.latest_results(), table.channel)
                await bring_boundaries(
                    move, boundaries, await boundaries.with_parents(former_channel)
                )

    async def _unrecord_closing(self, move: Move[Any]) -> None:
        """Remove the lines that `Game.close` recorded, since play will now tell the same again."""
        table = move.table
        trial = Turn(move.turn.seat, table.roster, self.bot.dice, last_id=table.last_id)
        table.game.model_copy(deep=True).close(trial)
        last = trial.story and await self.bot.store.journal.last_recorded(table.id)
        if last and list(map(table.line, read_lines(last.lines))) == list(
            map(table.line, trial.story)
        ):
            move.extra_writes.append(drop_entry(table.id, last.move))
