"""Ending a game, and deleting a channel's games. Both ask first, and name the table."""

from bot.cards import note
from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.tables import TableRow
from bot.engine.engine import require_server
from bot.engine.locate import locate
from bot.press import Press
from bot.text import md, mention_channel, mention_user
from cogs.table.group import TABLE
from rules.core import Refusal, _
from rules.core import table as rules

END = Control("table.end")
DELETE = Control[int]("table.delete")
"""Takes the id of the channel's newest table."""
DELETE_POINTS = 2


class Ending(Cog):
    """`/table end` and `/table delete`."""

    @slash(TABLE)
    async def end(self, press: Press) -> None:
        """GM: end this game, and post its book and recap."""
        now = await self.bot.engine.read(press)
        rules.require_may_end(now.game, now.turn)
        question = _(
            "End **{title}**, the game of {home}, for everyone, and post its story?",
            title=now.table.title,
            home=mention_channel(now.table.channel),
        )
        await press.ask_first(md(question), END.button(_("End the game"), style="danger"))

    @END.pressed
    async def end_now(self, press: Press) -> None:
        async with self.bot.engine.move(press) as move:
            rules.end(move.game, move.turn)

    @slash(TABLE)
    async def delete(self, press: Press) -> None:
        """GM: erase every game that this channel has played, recaps and all."""
        newest = await self._deletable(press)
        question = _(
            "Erase **{title}** and every earlier game of {home}? This can't be undone. "
            "`/table recap` and `/table export` keep a copy first.",
            title=newest.title,
            home=mention_channel(newest.channel),
        )
        # The answer names its table, which may be a thread's own or its parent's.
        press.table = None
        answer = DELETE.button(_("Delete for good"), newest.id, style="danger")
        await press.ask_first(md(question), answer)

    @DELETE.pressed
    async def delete_now(self, press: Press, table: int) -> None:
        home = (await self._deletable(press)).channel
        self.bot.limits.spend_on_erasing(press.user, DELETE_POINTS)
        await press.defer()
        async with self.bot.store.lock(home):
            newest = await self.bot.store.read_locked(home)
            if not newest or newest.id != table:
                raise Refusal(
                    _("This channel's games have changed since. Use /table delete again.")
                )
            await self.bot.store.delete(home)
        press.committed = True
        with press.publicly():
            who, where = mention_user(press.user), mention_channel(home)
            news = note(md(_("{who} erased the games of {home}.", who=who, home=where)))
            await press.post(news)
            if press.channel != home:
                await press.post(news, home)
        await self.bot.database.clear_deleted()

    async def _deletable(self, press: Press) -> TableRow:
        require_server(press)
        if not (newest := await locate(self.bot.store, press.where, past=True)):
            raise Refusal(_("No game is stored for this channel, so there is nothing to delete."))
        if not press.moderator:  # a moderator can clear even a table that cannot be read
            now = await self.bot.engine.read(press, past=True)
            refusal = _(
                "Only the {gm} or a moderator can delete this channel's games.",
                gm=now.game.gm_title,
            )
            rules.require_gm_or_moderator(now.game, now.turn, refusal)
        elif newest.channel not in (press.channel, press.where.parent):
            # A moderator here need not be one there.
            raise Refusal(_("That table is another channel's. Use /table delete there."))
        return newest
