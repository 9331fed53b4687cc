"""What the story's cogs have in common."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from bot.cog import Cog
from bot.db.journal import REMOVED, Journal, JournalRow, Outline
from bot.engine.move import Move
from bot.forms import Text
from bot.press import Press
from bot.story import passages
from bot.story.story import Story
from bot.table import AnyTable
from rules.core import Refusal, _
from rules.core import passages as rules
from rules.core.table import may_overrule


class StoryCog(Cog):
    """The base of the story's commands, all of which work after a game has ended too."""

    @property
    def journal(self) -> Journal:
        return self.bot.store.journal

    async def story(self, press: Press) -> tuple[Move[Any], Story]:
        now = await self.read_latest(press)
        return now, await self.bot.publisher.story(now.table)

    async def to_publish(self, press: Press, points: int = 1) -> AnyTable:
        table = (await self.read_latest(press)).table
        self.bot.limits.spend(press.user, points, story=await self.journal.size(table.id))
        await press.defer()
        return table

    def editing(self, press: Press) -> AbstractAsyncContextManager[passages.Edit]:
        return passages.editing(self.bot.engine, self.journal, press)

    async def editable(self, now: Move[Any], number: int) -> JournalRow:
        """Return an entry, if the presser may edit it."""
        rows = await self.journal.rows(now.table.id, [number])
        if not rows or rows[0].lines == REMOVED or rows[0].undone:
            raise Refusal(passages.GONE)
        if not may_edit(now, rows[0]):
            raise Refusal(only_its_owners(now))
        return rows[0]


def may_edit(now: Move[Any], row: JournalRow | Outline) -> bool:
    return rules.may_edit(now.game, now.turn, row.author, row.added_by)


def only_its_owners(now: Move[Any]) -> str:
    return _(
        "Only its author, whoever added it and the {gm} can change that.", gm=now.game.gm_title
    )


def require_editor(now: Move[Any]) -> None:
    if not may_overrule(now.game, now.turn):
        raise Refusal(_("Only the {gm} or a moderator can change that.", gm=now.game.gm_title))


def words_box(words: str = "", *, required: bool) -> Text:
    hint = _("It goes into the book under your character's name.")
    return Text(
        "text",
        _("In your own words"),
        words,
        hint=hint if required else _("Empty the box to take it out of the story."),
        required=required,
        long=True,
    )
