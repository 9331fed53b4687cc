"""`/table undo`, which asks first unless it is plain what would go."""

import json
from typing import Any

from bot.cog import Cog, slash
from bot.controls import Control
from bot.engine import undo
from bot.engine.move import Move
from bot.engine.undo import Undo
from bot.menu import in_menu
from bot.press import Press
from bot.story.passages import leave_with_move
from bot.text import Md, join, lines, md, mention_channel
from cogs.table.group import TABLE
from rules.core import Refusal, _

UNDO = Control[int | None]("table.undo")
"""Takes the number of the move."""


class Undoing(Cog):
    """Takes back the last move, or a hand-over."""

    @in_menu("turns", _("Undo the last move"), after_end=True)
    @slash(TABLE)
    async def undo(self, press: Press) -> None:
        """Take back the last move: any, if you are the GM; else your own, if no dice fell."""
        now = await self.read_latest(press)
        choices = await undo.choices(self.bot.store, now)
        last = choices[0].step
        if last.roster and last.person == now.turn.person and last.seat != now.turn.seat:
            del choices[1:]  # whoever has just given up their own seat means that
        stands = await self.bot.store.journal.stands_after(now.table.id, last.move)
        if len(choices) == 1 and not stands and _made_here(now, choices[0]):
            await self.undo_now(press, last.move)
            return
        question = join("\n\n", [_question(now, each, stands=stands) for each in choices])
        answers = [
            UNDO.button(
                _("Undo the hand-over")
                if each.step.roster and choices[1:]
                else _("Undo that move"),
                each.step.move,
                style="danger",
            )
            for each in choices
        ]
        await press.ask_first(question, *answers)

    @UNDO.pressed
    async def undo_now(self, press: Press, number: int | None = None) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            choices = await undo.choices(self.bot.store, move)
            chosen = next((each for each in choices if number in (None, each.step.move)), None)
            if not chosen:
                raise Refusal(_("That is no longer the last move. Use /table undo again."))
            undo.undo(move, *chosen)
            step = chosen.step
            await leave_with_move(self.bot.store.journal, move, step.move, json.loads(step.cards))


def _made_here(now: Move[Any], choice: Undo) -> bool:
    return (choice.step.channel or now.table.channel) == now.press.channel


def _question(now: Move[Any], choice: Undo, *, stands: bool) -> Md:
    step = choice.step
    if not _made_here(now, choice):
        place = mention_channel(step.channel or now.table.channel)
        question = _("This move was made in {place}. Undo it?", place=place)
    elif not step.roster and undo.PEOPLE.validate_json(step.people) != now.table.roster.people:
        question = _("Undo the move before the hand-over, and leave everyone in their seats?")
    elif stands:
        question = _(
            "A plain roll or a change of {gm} stands. Undo the move before it?",
            gm=now.game.gm_title,
        )
    else:
        question = _("Undo this hand-over?")
    return lines(md(question), undo.retold(now, step))
