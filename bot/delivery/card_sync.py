"""Sending a committed move to Discord, so that each card ends up in its newest state."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.cards import Card
from bot.delivery.debts import Debt, Ledger
from bot.delivery.showing import Later, Showing
from bot.language import speaking
from bot.messages.view import TableView
from bot.press import Press
from rules.core import _


@dataclass(slots=True)
class Delivery:
    """One try at some of a table's debts, in order. What fails for now stays in the ledger."""

    press: Press
    table: TableView
    ledger: Ledger
    keys: list[int]
    save: Callable[[Ledger], Awaitable[None]]
    ending: Callable[[], Awaitable[list[Card]]] | None
    """Makes The End, and a card for each further volume of the book."""

    def __post_init__(self) -> None:
        for key in self.keys:
            self.ledger.debts[key].holders += 1

    async def run(self) -> None:
        press = self.press
        try:
            with speaking(self.table.language):
                late, refused = await self._settle_all()
        finally:
            for key in self.keys:
                self.ledger.release(key)
        if late:
            await press.whisper(
                _("That counted. Discord is having trouble, so I'll show it as soon as I can.")
                if press.committed
                else _("Discord is having trouble, so I'll post that as soon as I can.")
            )
        elif refused:
            await press.whisper(
                _(
                    "That counted, but I couldn't show it: {cause}. "
                    "/table show posts the table as it stands.",
                    cause=press.responder.failure_cause(),
                )
                if press.committed
                else _("I couldn't post that: {cause}.", cause=press.responder.failure_cause())
            )

    async def _settle_all(self) -> tuple[bool, bool]:
        """Try each debt. Tell whether any is left for later, and whether any was refused."""
        late = refused = post_is_late = False
        for key in self.keys:
            debt = self.ledger.debts.get(key)  # unless an erasure has dropped it
            posts = bool(debt and debt.due and debt.due.post)
            if not debt or (posts and post_is_late):  # new messages keep their order
                continue
            try:
                refused |= not await self._settle(key, debt)
            except Later:
                late = True
                post_is_late |= bool(debt.due and debt.due.post)
        return late, refused

    async def _settle(self, key: int, debt: Debt) -> bool:
        """Show a card as it is by now, unless another move has. Return whether it is shown."""
        responder = self.press.responder
        pressed = key == self.press.card and not responder.from_private
        if pressed and (debt.sending.locked() or not debt.due):
            await responder.acknowledge()
        async with debt.sending:
            await self._send(debt)
            return not debt.refused

    async def _send(self, debt: Debt) -> None:
        if not (update := debt.due):
            return
        debt.due, debt.in_hand = None, update
        table = debt.table or self.table
        showing = Showing(self.press.responder, self.ledger, debt, update, table, self.save)
        try:
            if self.ending and update.ending and not update.card.files:
                update.card, *update.volumes = await self.ending()
            debt.refused = not await showing.run()
        except (Later, asyncio.CancelledError):
            debt.put_back(update)
            raise
        finally:
            debt.in_hand, self.ledger.unsaved = None, True
