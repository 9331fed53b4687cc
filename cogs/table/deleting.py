"""Deleting one game, or clearing a channel. Both ask first, and check again when answered."""

import zlib
from collections.abc import Sequence

from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.backups import Erasure
from bot.db.tables import Listed
from bot.engine.engine import require_server
from bot.engine.locate import locate
from bot.menu import gm_or_moderator, in_menu
from bot.press import Press
from bot.text import lines, md, mention_channel, mention_user
from cogs.table.access import Access, access_to
from cogs.table.group import TABLE
from rules.core import Refusal, _, ngettext

ASK_TO_DELETE = Control[int]("table.ask_to_delete")
DELETE = Control[int]("table.delete")
"""Each takes the table."""
ASK_TO_CLEAR = Control[int]("table.ask_to_clear")
"""Takes the channel."""
CLEAR = Control[int, int]("table.clear")
"""Takes the channel, and a hash of the games that the question named."""

DELETE_POINTS = 2
MOST_NAMED = 10
CHANGED = _("This channel's games have changed since. Use /table delete again.")


class Deleting(Cog):
    """Deletes games without parsing them, so that a damaged one can be deleted too."""

    @in_menu("table", _("Delete the game"), gm_or_moderator, rank=2)
    @slash(TABLE)
    async def delete(self, press: Press) -> None:
        """GM: erase this channel's latest game, recap and all. /table past has the earlier ones."""
        require_server(press)
        if not (latest := await locate(self.bot.store, press.where, past=True)):
            raise Refusal(_("No game is stored for this channel, so there is nothing to delete."))
        await self.ask_to_delete(press, latest.id)

    @ASK_TO_DELETE.pressed
    async def ask_to_delete(self, press: Press, number: int) -> None:
        access = await self._deletable(press, number)
        table = access.table
        question = _(
            "Erase **{title}**, the game of {home}, with its story? This can't be undone. "
            "`/table past` can give you its book and export first.",
            title=table.title,
            home=mention_channel(table.channel),
        )
        answers = [DELETE.button(_("Delete for good"), number, style="danger")]
        if _may_clear(press, table.channel) and len(await self._games_in(table.channel)) > 1:
            answers.append(ASK_TO_CLEAR.button(_("Clear the channel"), table.channel))
        press.table = None  # the answers name their table
        await press.ask_first(md(question), *answers)

    @DELETE.pressed
    async def delete_now(self, press: Press, number: int) -> None:
        access, store = await self._deletable(press, number), self.bot.store
        table = access.table
        self.bot.limits.spend_on_erasing(press.user, DELETE_POINTS)
        await press.defer()
        async with store.lock(table.channel):
            if number not in [each.id for each in await self._games_in(table.channel)]:
                raise Refusal(CHANGED)
            await store.delete_table(number, table.channel)
        news = _("{who} erased **{title}**.", who=mention_user(press.user), title=table.title)
        await self._report_erasure(
            press, [table], news, [] if access.stranded else [press.channel, table.channel]
        )

    async def _deletable(self, press: Press, number: int) -> Access:
        access = await access_to(self.bot.store, press, number)
        if access.manages:
            return access
        if press.moderator:  # here, which need not make them one there
            raise Refusal(_("That table is another channel's. Use /table delete there."))
        raise Refusal(_("Only the GM of that game, or a moderator, can delete it."))

    @ASK_TO_CLEAR.pressed
    async def ask_to_clear(self, press: Press, channel: int) -> None:
        games = await self._clearable(press, channel)
        titles = [table.title for table in games[:MOST_NAMED]] + ["…"] * bool(games[MOST_NAMED:])
        question = ngettext(
            "Erase the {n} game of {home}? This can't be undone.",
            "Erase all {n} games of {home}? This can't be undone.",
            len(games),
            home=mention_channel(channel),
        )
        answer = CLEAR.button(_("Delete them all"), channel, _hash(games), style="danger")
        await press.ask_first(lines(md(question), *(md("- {}", each) for each in titles)), answer)

    @CLEAR.pressed
    async def clear(self, press: Press, channel: int, named: int) -> None:
        await self._clearable(press, channel)
        self.bot.limits.spend_on_erasing(press.user, DELETE_POINTS)
        await press.defer()
        async with self.bot.store.lock(channel):
            if _hash(games := await self._games_in(channel)) != named:
                raise Refusal(CHANGED)
            await self.bot.store.delete(channel)
        who, home = mention_user(press.user), mention_channel(channel)
        news = _("{who} erased the games of {home}.", who=who, home=home)
        await self._report_erasure(press, games, news, [press.channel, channel])

    async def _clearable(self, press: Press, channel: int) -> list[Listed]:
        if not _may_clear(press, channel):
            raise Refusal(_("Only a moderator can clear a channel."))
        if not (games := await self._games_in(channel)):
            raise Refusal(CHANGED)
        return games

    async def _games_in(self, channel: int) -> list[Listed]:
        return await self.bot.store.played_in([channel])

    async def _report_erasure(
        self, press: Press, games: Sequence[Listed], news: str, channels: Sequence[int]
    ) -> None:
        press.committed = True
        traces = await self.bot.eraser.clear_traces(*(Erasure(table=each.id) for each in games))
        await press.whisper(lines(_("That is erased."), traces), replace=True)
        for channel in dict.fromkeys(channels):
            with press.publicly():
                await press.post(md(news), channel)


def _may_clear(press: Press, channel: int) -> bool:
    return press.moderator and channel in press.where.channels


def _hash(games: Sequence[Listed]) -> int:
    return zlib.crc32(str(sorted(table.id for table in games)).encode())
