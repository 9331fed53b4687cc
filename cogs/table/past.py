"""`/table past`: the games that a channel has played, and what can still be done with each."""

from datetime import UTC, datetime

from bot.cards import MOST_OPTIONS, Button, Card, Option
from bot.clock import DAY, timestamp
from bot.cog import Cog, slash
from bot.controls import BOOK_AS, EDIT_STORY, Control, Dropdown
from bot.db.tables import Listed
from bot.menu import anyone, in_menu
from bot.paging import page_of
from bot.press import Press
from bot.text import join, labelled, small
from cogs.purge.store import PurgeStore
from cogs.table.access import Access, access_to, reachable
from cogs.table.deleting import ASK_TO_DELETE
from cogs.table.files import EXPORT
from cogs.table.group import TABLE
from cogs.table.recap import RECAP
from cogs.table.resuming import RESUME_BUTTON
from rules.core import Refusal, _

LIST = Control[int]("table.past")
"""Takes the page."""
PICK = Dropdown[int]("table.pick")
"""Takes the table."""


class Past(Cog):
    """Lists past games, in private: one may be from a deleted channel that few could see."""

    @in_menu("table", _("Find a past game"), anyone, after_end=True)
    @slash(TABLE)
    async def past(self, press: Press) -> None:
        """Find a game that this channel has played: for its book, or to take it up again."""
        await self.list_games(press, 0)

    @LIST.pressed
    async def list_games(self, press: Press, page: int) -> None:
        if not (games := await reachable(self.bot.store, press)):
            raise Refusal(_("This channel has played no game yet. /play starts one."))
        shown, page, last = page_of(games, MOST_OPTIONS, page)
        options = list(map(_option, shown))
        buttons = [LIST.button(_("Newer"), page - 1)] if page else []
        if page < last:
            buttons.append(LIST.button(_("Older"), page + 1))
        press.table = None
        card = Card(_("📚 Past games"), controls=[PICK.menu(_("Pick a game"), options), buttons])
        await press.whisper(card, replace=True)

    @PICK.pressed
    async def pick(self, press: Press, number: int) -> None:
        access = await access_to(self.bot.store, press, number)
        listed = access.table
        body: list[str] = [
            _status(access),
            _("Last played {day}", day=timestamp(listed.moved_at, "D")),
        ]
        last_row = [LIST.button(_("Back"), 0)]
        if access.manages:
            last_row.insert(0, ASK_TO_DELETE.button(_("Delete"), number, style="danger"))
        press.address = press.address._replace(table=number)
        try:
            table = (await self.read_latest(press)).table
        except Refusal as damaged:  # it can still be deleted
            card = Card(listed.title, [damaged.reason], controls=[last_row])
        else:
            gm = labelled(table.game.gm_heading(), table.player_name(table.roster.gm))
            card = Card(
                f"{table.cog.emoji} {table.title}",
                [small(join(" · ", [table.about.title, gm])), join(" · ", body)],
                await self._warning(listed) if access.stranded else "",
                controls=[
                    _reading_buttons(access),
                    _managing_buttons(access, press.user),
                    last_row,
                ],
            )
        await press.whisper(card, replace=True)

    async def _warning(self, table: Listed) -> str:
        """Say when a game whose channel is gone will be erased, if it will."""
        store, days = PurgeStore(self.bot.database), self.bot.settings.purge_days
        if not days or await store.still_linked(table.channel):
            return ""
        since = max(await store.removed_at(table.channel), table.moved_at)
        return _(
            "It will be erased on {day}, unless it is resumed.",
            day=timestamp(since + days * DAY, "D"),
        )


def _option(access: Access) -> Option:
    table = access.table
    day = f"{datetime.fromtimestamp(table.moved_at, UTC):%Y-%m-%d}"
    return Option(table.title, str(table.id), join(" · ", [day, _status(access)]))


def _status(access: Access) -> str:
    if access.stranded:
        return _("Its channel is gone")
    return _("Being played") if access.in_play else _("Ended")


def _reading_buttons(access: Access) -> list[Button]:
    buttons = [
        BOOK_AS.button(_("Book"), "phone", True, emoji="📖"),
        RECAP.button(_("Recap"), emoji="📜"),
    ]
    # Some edits are announced, and this channel's readers may never have seen a stranded game.
    edit = EDIT_STORY.button(_("Edit the story"), emoji="✏️")
    return buttons if access.stranded else [*buttons, edit]


def _managing_buttons(access: Access, user: int) -> list[Button]:
    buttons = [EXPORT.button(_("Export"), emoji="📦")] if access.may_export(user) else []
    return [*buttons, RESUME_BUTTON] if access.manages and not access.in_play else buttons
