"""`/table pace`, offering it to a slow table, and **Nudge**."""

from math import ceil
from typing import Any

from discord.app_commands import Range

from bot.cards import note
from bot.clock import DAY, HOUR, now, wake_in
from bot.cog import slash
from bot.controls import NUDGE, Control
from bot.engine.move import Move
from bot.menu import in_menu, managers
from bot.press import Press
from bot.table import away_until
from bot.text import lines, md, mention_user
from cogs.table.cards import awaited
from cogs.table.group import TABLE
from cogs.table.reminder_timer import SHORTEST_PAUSE, ReminderTimer
from cogs.table.reminders import Delivery, reminders_for
from cogs.table.waits import LONGEST_PACE, Waits, begin_waits, set_pace, update_pace
from rules.core import Refusal, _, ngettext
from rules.core.admission import require_admitted
from rules.core.table import require_manager

PACE = Control[int]("table.pace")
"""Takes the hours."""

SLOW = range(2 * HOUR, 5 * DAY)
"""Seconds between two moves by post. A longer gap is the week between two evenings."""
SLOW_MOVES = 2
"""It takes more than one break to show that a table is slow."""


class Pacing(ReminderTimer):
    """How long a table waits before someone is reminded."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.engine.before_commit.append(self._offer_pace)

    @in_menu("turns", _("Set up reminders"), managers)
    @slash(TABLE)
    async def pace(self, press: Press, hours: Range[int, 0, LONGEST_PACE]) -> None:
        """GM: remind whoever a card has waited for this long, and once more after as long again.

        Args:
            hours: How many hours to wait before a reminder. 0 turns reminders off.
        """
        await self.set_pace(press, hours)

    @PACE.pressed
    async def set_pace(self, press: Press, hours: int) -> None:
        async with self.bot.engine.move(press) as move:
            table = move.table
            refusal = _("Only the {gm} or a moderator can set the pace.", gm=move.game.gm_title)
            require_manager(move.game, move.turn, refusal)
            # A card from database 1 has no wait yet, but has waited since the last move at least.
            waits = [(card, user) for card, users in awaited(table).items() for user in users]
            since = move.was.moved_at if move.was else now()
            move.extra_writes += [begin_waits(table.id, waits, since), *set_pace(table.id, hours)]
            move.turn.say(
                ngettext(
                    "⏰ I will remind whoever a card has awaited for {n} hour, then once more.",
                    "⏰ I will remind whoever a card has awaited for {n} hours, then once more.",
                    hours,
                )
                if hours
                else _("Reminders are off at this table.")
            )
        wake_in(self.timer, SHORTEST_PAUSE)

    async def _offer_pace(self, move: Move[Any]) -> None:
        table, was = move.table, move.was
        if not was or now() - was.moved_at not in SLOW or table.ended or not move.press.user:
            return
        played = move.changes_state()
        if not (played or move.turn.story or move.extra_writes):
            return  # it only looks, as /table show does
        pace = await Waits(self.bot.database).pace(table.id)
        if pace.offered:
            return
        move.extra_writes.append(update_pace(table.id, slow_moves=pace.slow_moves + 1))
        if played and pace.slow_moves + 1 >= SLOW_MOVES:
            move.extra_writes.append(update_pace(table.id, offered=True))
            offer = _(
                "Playing by post? The {gm} can use `/table pace` to have me remind whoever "
                "a card is waiting for.",
                gm=move.game.gm_title,
            )
            move.post(note(md(offer), buttons=[PACE.button(_("Remind after a day"), 24)]))

    @NUDGE.pressed
    async def nudge(self, press: Press) -> None:
        table = (await self.bot.engine.read(press)).table
        require_admitted(table.roster, press.user, moderator=press.moderator)
        cards, away = awaited(table), table.roster.away_at(now())
        skipped = {press.user, *away}
        others = {card: [u for u in users if u not in skipped] for card, users in cards.items()}
        held = {user: away[user] for users in cards.values() for user in users if user in away}
        absences = [away_until(mention_user(user), back) for user, back in held.items()]
        if not (nudges := reminders_for(table, others)):
            await press.whisper(lines(*absences) or _("The table isn't waiting for anyone else."))
            return
        async with self.bot.store.lock(table.channel):
            last = (await Waits(self.bot.database).pace(table.id)).nudged_at
            if (left := last + HOUR - now()) > 0:
                raise Refusal(
                    ngettext(
                        "A table can be nudged once an hour. Try again in {n} minute.",
                        "A table can be nudged once an hour. Try again in {n} minutes.",
                        ceil(left / 60),
                    )
                )
            await self.bot.database.write([update_pace(table.id, nudged_at=now())])
        if Delivery.SENT not in [await reminder.send(self.bot, last) for reminder in nudges]:
            await self.bot.database.write([update_pace(table.id, nudged_at=last)])
            raise Refusal(_("Discord didn't take my message, so nobody was nudged."))
        await press.whisper(lines(_("I have nudged whoever the table is waiting for."), *absences))
