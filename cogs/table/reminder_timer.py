"""The timer that reminds whoever a card has awaited for its table's pace."""

import logging
from collections.abc import Sequence

from discord.ext import tasks

from bot.clock import HOUR, now, wake_in
from bot.cog import Cog
from bot.db.errors import DatabaseError, explain
from bot.table import AnyTable
from cogs.table.cards import awaited, readable_table
from cogs.table.reminders import Delivery, Reminder, reminders_for
from cogs.table.waits import Wait, Waits, count_reminder, end_waits, postpone
from rules.core import _

log = logging.getLogger(__name__)

WAITS_A_ROUND = 25
SHORTEST_PAUSE = 10
"""Seconds between rounds, which spreads out the reminders that an outage has saved up."""
RETRY_SECONDS = 60
MOST_TOLD = 10


class ReminderTimer(Cog):
    """Sends reminders as they fall due. Each is counted first, so that no restart repeats it."""

    @Cog.listener("on_ready")
    async def start_timer(self) -> None:
        if not self.timer.is_running():
            self.timer.start()

    async def cog_unload(self) -> None:
        await super().cog_unload()
        self.timer.cancel()

    @tasks.loop(seconds=HOUR)
    async def timer(self) -> None:
        # A pace is an hour or more, so no new wait falls due before a round has seen it.
        pause = RETRY_SECONDS
        try:
            for table, channel in await Waits(self.bot.database).due(now(), WAITS_A_ROUND):
                await self._remind(table, channel)
            due = await Waits(self.bot.database).next_due()
            pause = HOUR if due is None else min(max(due - now(), SHORTEST_PAUSE), HOUR)
        except DatabaseError as error:
            log.warning("reminders are held up: %s", explain(error))
        wake_in(self.timer, pause)

    async def _remind(self, number: int, channel: int) -> None:
        database = self.bot.database
        async with self.bot.store.lock(channel):
            due = [w for w in await Waits(database).of(number) if w.due and w.due <= now()]
            reminders, away = [], {}
            try:
                if table := await readable_table(self.bot, number):
                    away = table.roster.away_at(now())
                    reminders = self._reminders(table, [w for w in due if w.user not in away])
            except Exception:  # one game's fault must not stop every table's reminders
                log.exception("table %d: could not word a reminder", number)
            sent = [wait for _reminder, waits in reminders for wait in waits]
            held = [postpone(number, [wait], away[wait.user]) for wait in due if wait.user in away]
            stale = [(w.card, w.user) for w in due if w not in sent and w.user not in away]
            await database.write(
                [count_reminder(number, sent, now()), end_waits(number, stale), *held]
            )
        for reminder, waits in reminders:
            key = [(wait.since, wait.reminded) for wait in waits]
            if await reminder.send(self.bot, key) is Delivery.UNANSWERED:
                await database.write([postpone(number, waits, now() + RETRY_SECONDS)])

    def _reminders(self, table: AnyTable, due: Sequence[Wait]) -> list[tuple[Reminder, list[Wait]]]:
        waits = {(wait.card, wait.user): wait for wait in due}
        late = {
            card: [user for user in users if (card, user) in waits]
            for card, users in awaited(table).items()
        }
        reminders = []
        for reminder in reminders_for(table, late):
            about = [waits[card, user] for card, users in reminder.cards for user in users]
            if absent := {wait.user for wait in about if wait.reminded}:
                reminder.closing, told = self._how_to_play_on(table, absent)
                away = table.roster.away_at(now())
                reminder.closing_for = [user for user in told if user not in away]
            reminders.append((reminder, about))
        return reminders

    def _how_to_play_on(self, table: AnyTable, absent: set[int]) -> tuple[str, list[int]]:
        """Say how to play on without someone, and whom to tell: the GM, or else the table."""
        game, players = table.game, table.roster.players
        advice, gm = self.bot.games[game.key].playing_on, players[table.roster.gm]
        if gm and not game.gm_plays:
            if gm.id not in absent:
                return advice, [gm.id]
            advice = _(
                "If the {gm} stays away, a moderator can hand the table over with `/table gm`.",
                gm=game.gm_title,
            )
        present = [players[seat] for seat in game.cast() if not game.is_away(seat)]
        return advice, [each.id for each in present if each and each.id not in absent][:MOST_TOLD]
