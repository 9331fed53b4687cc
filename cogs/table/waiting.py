"""`/table waiting`: what waits for someone anywhere in a server."""

from typing import NamedTuple

from bot.cards import Card
from bot.clock import timestamp
from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.tables import Listed
from bot.engine.engine import require_server
from bot.menu import anyone, in_menu, moderators
from bot.press import Press
from bot.table import AnyTable
from bot.text import Md, clip, go_to_card, join, labelled, lines, md, mention_channel
from cogs.table.cards import awaited, channel_of, link_to, readable_table, title_of
from cogs.table.group import TABLE
from cogs.table.visibility import Visibility, needs_role
from cogs.table.waits import Waits
from rules.core import _

MORE = Control[int]("table.waiting")
"""Takes the page."""

PAGE = 8
MOST_TABLES = 100
"""Of one person's, those with the latest moves."""
TABLES_A_POINT = 10
LONGEST_NAME = 40


class Due(NamedTuple):
    """A card that waits for the asker, with only what is shown of its table."""

    since: int
    table: str
    home: int
    card: str
    channel: int
    link: Md


class Waiting(Cog):
    """`/table waiting`."""

    @in_menu("turns", _("See what waits for me"), anyone, after_end=True)
    @in_menu("table", _("List this server's tables"), moderators, after_end=True)
    @slash(TABLE)
    async def waiting(self, press: Press) -> None:
        """See what is waiting for you at any table in this server."""
        await self.turn_page(press, 0)

    @MORE.pressed
    async def turn_page(self, press: Press, page: int) -> None:
        require_server(press)
        press.table = None
        visibility, shown = Visibility(press.interaction), slice(page * PAGE, (page + 1) * PAGE)
        cards = await self._cards(press, visibility)
        tables = await self.bot.store.live_in(press.guild) if press.moderator else []
        tables = [table for table in tables if visibility.may_see(table.channel)]
        await visibility.look_up(table.channel for table in tables[shown])

        body = [lines(*cards[shown]) if cards else _("Nothing is waiting for you in this server.")]
        if seen := [await self._entry(t) for t in tables[shown] if visibility.sees(t.channel)]:
            body.append(lines(md(_("**This server's tables**")), *seen))
        more = max(len(cards), len(tables)) > shown.stop
        buttons = [MORE.button(_("More"), page + 1)] if more else []
        await press.whisper(Card(_("⏳ Waiting for you"), body, controls=[buttons]), replace=True)

    async def _cards(self, press: Press, visibility: Visibility) -> list[Md]:
        tables = (await self.bot.store.live_with(press.user, press.guild))[:MOST_TABLES]
        self.bot.limits.spend(press.user, 1 + len(tables) // TABLES_A_POINT)
        due: list[Due] = []
        for listed in tables:
            if table := await readable_table(self.bot, listed.id):
                due += await self._due_at(table, listed, press)
        await visibility.look_up(channel for each in due for channel in (each.channel, each.home))
        return [line for each in sorted(due) if (line := _line(each, visibility))]

    async def _due_at(self, table: AnyTable, listed: Listed, press: Press) -> list[Due]:
        table.guild = press.guild  # if it is really another's, its channels are never seen
        cards = [card for card, users in awaited(table).items() if press.user in users]
        waits = await Waits(self.bot.database).of(table.id) if cards else []
        since = {wait.card: wait.since for wait in waits if wait.user == press.user}
        return [
            Due(
                since.get(card, listed.moved_at),
                clip(table.title, LONGEST_NAME),
                table.channel,
                title_of(table, card, LONGEST_NAME),
                channel_of(table, card),
                link_to(table, card),
            )
            for card in cards
        ]

    async def _entry(self, table: Listed) -> Md:
        facts: list[str] = [
            md("**{}**", clip(table.title, LONGEST_NAME)),
            mention_channel(table.channel),
        ]
        if read := await readable_table(self.bot, table.id):  # a damaged one is listed too
            gm = clip(read.player_name(read.roster.gm), LONGEST_NAME)
            facts.append(labelled(read.game.gm_heading(), gm))
        facts.append(_("last move {when}", when=timestamp(table.moved_at, "R")))
        return md("- {}", join(" · ", facts))


def _line(due: Due, visibility: Visibility) -> Md:
    if visibility.sees(due.channel):
        link = go_to_card(due.link)
        where = [due.card, mention_channel(due.channel), link]
    elif visibility.sees(due.home):
        how = _("`/table show` in {home} can bring the card there.", home=mention_channel(due.home))
        where = [md(how), needs_role(due.channel) if visibility.is_hidden(due.channel) else ""]
    elif visibility.is_hidden(due.channel):  # which they may have been shut out of
        return md("- {}", join(" ", [_("Something is waiting."), needs_role(due.channel)]))
    else:
        return Md()
    return md("- {}", join(" · ", [md("**{}**", due.table), timestamp(due.since, "R"), *where]))
