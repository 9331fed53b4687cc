"""`/table remove`: erasing someone from one table, and keeping them out."""

from bot.cards import MOST_OPTIONS, Card, Option
from bot.cog import Cog, slash
from bot.controls import Control, Dropdown
from bot.db.backups import Erasure
from bot.menu import gm_or_moderator, in_menu
from bot.press import Person, Press
from bot.table import CLOSED
from bot.text import lines, md, mention_user, small
from cogs.story.proxies import proxy_names
from cogs.table.group import TABLE
from rules.core import Refusal, _, listed
from rules.core import admission as rules

ASK_TO_REMOVE = Dropdown[int]("table.ask_to_remove")
REMOVE = Control[int]("table.remove")
"""Each takes the user."""

REMOVAL_POINTS = 5


class Removing(Cog):
    """Removes someone. It asks first, and checks the presser's right again when they answer."""

    @in_menu("table", _("Remove someone"), gm_or_moderator, after_end=True)
    @slash(TABLE)
    async def remove(self, press: Press, player: Person | None = None) -> None:
        """GM: remove someone from this table, with everything that they added. It asks first.

        Args:
            player: Who. Leave it out for a list, which has those who have left the server too.
        """
        if player:
            await self.ask_to_remove(press, player.id)
            return
        now = await self.read_latest(press)
        rules.require_may_remove(now.game, now.turn)
        roster = now.table.roster
        options = [
            Option(each.name, str(each.id), now.game.who(seat).character)
            for seat, each in enumerate(roster.players)
            if each and not each.moved and seat != roster.gm and each.id != press.user
        ]
        if not options:
            raise Refusal(_("Nobody else has taken part at this table."))
        menu = ASK_TO_REMOVE.menu(_("Remove someone"), options[::-1][:MOST_OPTIONS])
        await press.whisper(Card(controls=[menu]), replace=True)

    @ASK_TO_REMOVE.pressed
    async def ask_to_remove(self, press: Press, user: int) -> None:
        now = await self.read_latest(press)
        table, seat = now.table, rules.seat_to_remove(now.game, now.turn, user)
        question = _(
            "Remove **{name}** from **{title}**, with their passages, scenes, notebook entries "
            "and plain rolls? This can't be undone, and nor can any move before it.",
            name=table.player_name(seat),
            title=table.title,
        )
        character = _("Their character goes too. To keep it, hand it on first with `/table seat`.")
        proxies = (await proxy_names(self.bot.database, table)).values()
        claimed = [each.name for each in proxies if each.owner == table.roster.person(seat)]
        posts = _(
            "The posts of {names} go too. If they are someone else's, say so first in "
            "`/story edit`.",
            names=listed(claimed),
        )
        closing = _("So that they can't come back, the table will be closed to newcomers.")
        await press.ask_first(
            lines(
                md(question),
                md(character) if seat in now.game.cast() else "",
                md(posts) if claimed else "",
                "" if table.roster.closed else closing,
            ),
            REMOVE.button(_("Remove them"), user, style="danger"),
        )

    @REMOVE.pressed
    async def remove_now(self, press: Press, user: int) -> None:
        self.bot.limits.spend_on_erasing(press.user, REMOVAL_POINTS)
        await press.defer()
        async with self.bot.engine.move(press, past=True) as move:
            table = move.table
            name = table.player_name(rules.seat_to_remove(move.game, move.turn, user))
            await self.bot.eraser.remove(move, user)
        done = _(
            "They are removed. Their messages stay in the chat until a moderator deletes them."
        )
        traces = await self.bot.eraser.clear_traces(Erasure(user, table.id))
        await press.whisper(lines(done, traces), replace=True)
        with press.publicly():
            news = _(
                "{who} removed **{name}** from this table, with what they added.",
                who=mention_user(press.user),
                name=name,
            )
            await press.post(lines(md(news), small(CLOSED)))
