"""`/table away`, which holds someone's reminders at one table."""

from datetime import UTC, date, datetime, time

import discord
from discord.app_commands import Choice

from bot.cards import MOST_OPTIONS, note
from bot.clock import now, wake_in
from bot.cog import slash
from bot.controls import Control
from bot.language import ENGLISH, language_of, speaking
from bot.menu import in_menu
from bot.press import Press
from bot.table import away_until
from bot.text import md, plain, small
from cogs.table.days import BACK, days_meant, in_words, read_day, soon
from cogs.table.group import TABLE
from cogs.table.reminder_timer import SHORTEST_PAUSE, ReminderTimer
from cogs.table.waits import reschedule
from rules.core import Name, Refusal, _

COME_BACK = Control("table.back")

NOON = time(12, tzinfo=UTC)
"""When it is the same date almost everywhere."""


class Away(ReminderTimer):
    """Marks someone as away. That is stored in the roster, so undo leaves it."""

    @in_menu("turns", _("Say that I am away, or back"))
    @slash(TABLE)
    async def away(self, press: Press, until: str) -> None:
        """Say that you are away, so that this table neither reminds nor nudges you.

        Args:
            until: The day that you will be back, such as 15 March, Friday or 2 weeks.
        """
        if (day := read_day(until, _today())) == _today():
            await self.come_back(press)
            return
        back_at = int(datetime.combine(day, NOON).timestamp())
        async with self.bot.engine.move(press) as move:
            move.table.roster.back_at[move.turn.person] = back_at
            move.extra_writes.append(reschedule(move.table.id))
            news = away_until(md("**{}**", press.player.name), back_at)
            hint = small(_("I won't remind or nudge them until then."))
            move.post(note(news, hint, buttons=[COME_BACK.button(BACK)]))

    @away.autocomplete("until")
    async def days(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        today = _today()
        with speaking(language_of(interaction.locale) or ENGLISH):
            days = days_meant(typed, today) if typed.strip() else soon(today)
            return [
                Choice(name=plain(BACK if day == today else in_words(day)), value=day.isoformat())
                for day in days[:MOST_OPTIONS]
            ]

    @COME_BACK.pressed
    async def come_back(self, press: Press) -> None:
        async with self.bot.engine.move(press) as move:
            if move.table.roster.back_at.pop(move.turn.person, 0) <= now():
                raise Refusal(_("You aren't away from this table."))
            move.extra_writes.append(reschedule(move.table.id))
            move.turn.say(_("{who} is back.", who=Name(seat=move.turn.seat)))
        wake_in(self.timer, SHORTEST_PAUSE)


def _today() -> date:
    return discord.utils.utcnow().date()
