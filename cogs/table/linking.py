"""`/table link` and `/table unlink`: playing one table in more places than its own."""

from contextlib import suppress

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice

from bot.cards import MOST_OPTIONS
from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.channels import ChannelGuild
from bot.db.links import Link
from bot.db.tables import Listed, TableRow
from bot.engine.engine import GAME_OVER, require_server
from bot.engine.locate import linked_at, locate, tables_at
from bot.language import speaking
from bot.menu import gm_or_moderator, in_menu, the_gm
from bot.messages.custom_id import Address
from bot.press import Press, Where
from bot.text import Md, clip, lines, md, mention_channel, mention_user
from cogs.table.cards import channel_of
from cogs.table.group import TABLE
from cogs.table.visibility import Visibility, is_private, needs_role
from rules.core import Refusal, Roster, _, fold, listed

LINK = Control[int, int]("table.link")
"""Takes the table and the place."""
UNLINK = Control[int]("table.unlink")
"""Takes the place."""

MOST_LINKS = 50
STRANDED = _("That table's channel is gone. Pick it in /table past to resume it here.")

Picked = AppCommandChannel | AppCommandThread


class Linking(Cog):
    """Links a place to a table, or unlinks it: from the place itself, or by naming it."""

    @in_menu("table", _("Link another channel"), the_gm, form=True)
    @slash(TABLE)
    async def link(self, press: Press, table: str = "", channel: Picked | None = None) -> None:
        """GM: play one of your tables in another channel, private thread or forum as well.

        Args:
            table: Which of your tables, if you run more than one in this server.
            channel: The channel, thread or forum to join to it, if not this one.
        """
        require_server(press)
        visibility, place = Visibility(press.interaction), channel.id if channel else press.channel
        guild = press.guild
        mine = await self._run_by(press.user, guild, visibility)
        if not mine and any(t.gm == press.user for t in await self.bot.store.stranded(guild)):
            raise Refusal(STRANDED)
        pointed_at = [each for each in mine if each.channel == place]
        if pointed_at and place != press.channel and not table:  # they named the table's channel
            chosen, place = pointed_at[0], press.channel
        else:
            here = press.table.id if press.table and place != press.channel else 0
            chosen = _choose(mine, table, here)
        await visibility.look_up([place, chosen.channel])
        row = await self._linkable(press, visibility, chosen.id, place)

        answers = [LINK.button(_("Link"), row.id, place, style="primary")]
        found = visibility.find(place)
        if isinstance(found, discord.Thread) and isinstance(found.parent, discord.ForumChannel):
            answers.append(LINK.button(_("Link the whole forum"), row.id, found.parent_id))
        press.table = None  # the answers name their table, which is not this place's yet
        await press.ask_first(_question(row, place, visibility), *answers)

    @link.autocomplete("table")
    async def tables(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        visibility, choices = Visibility(interaction), []
        for table in await self._run_by(interaction.user.id, interaction.guild_id or 0, visibility):
            home = visibility.find(table.channel) if visibility.sees(table.channel) else None
            home = None if visibility.is_hidden(table.channel) else home
            name = f"{clip(table.title, 60)} (#{clip(home.name, 35)})" if home else table.title
            if fold(typed) in fold(name):
                choices.append(Choice(name=clip(name, 100), value=str(table.id)))
        return choices[:MOST_OPTIONS]

    @LINK.pressed
    async def link_now(self, press: Press, table: int, place: int) -> None:
        store, visibility = self.bot.store, Visibility(press.interaction)
        home = (await self._live(table)).channel
        await visibility.look_up([place, home])
        row = await self._linkable(press, visibility, table, place)
        async with store.lock(home):
            if len(await store.links.of((await self._live(table)).id)) >= MOST_LINKS:
                raise Refusal(
                    _(
                        "A table can be linked to {most} places, which is the limit. "
                        "A whole forum counts as one, and /table unlink makes room.",
                        most=MOST_LINKS,
                    )
                )
            where, at_home = (Where.of(each, visibility.find(each)) for each in (place, home))
            await store.record_channel_guilds([ChannelGuild(place, press.guild, where.parent)])
            await store.links.add(place, Link(table, home, at_home.parent))
        press.committed = True
        done = _("{place} now plays at **{title}**.", place=mention_channel(place), title=row.title)
        await press.whisper(md(done), replace=True)
        news = _(
            "🔗 {who} linked {place} to **{title}**. "
            "Its story, its sheets and its lines and veils are shared there.",
            who=mention_user(press.user),
            place=mention_channel(place),
            title=row.title,
        )
        discreet = _(
            "🔗 {who} linked another place to **{title}**. "
            "Its story, its sheets and its lines and veils are shared there.",
            who=mention_user(press.user),
            title=row.title,
        )
        await self._announce(press, visibility, row, place, news, discreet)

    @in_menu("table", _("Unlink a channel"), gm_or_moderator, form=True)
    @slash(TABLE)
    async def unlink(self, press: Press, channel: Picked | None = None) -> None:
        """GM: part a linked channel, thread or forum from its table.

        Args:
            channel: The channel, thread or forum to part from it, if not this one.
        """
        require_server(press)
        visibility, place = Visibility(press.interaction), channel.id if channel else press.channel
        await visibility.look_up([place])
        where = Where.of(place, visibility.find(place))
        if where.public_thread and not await linked_at(self.bot.store, place):
            row = await self._unlinkable(press, visibility, where.parent)
            question = _(
                "All of {place} is linked to **{title}**. Unlink it, with every thread in it?",
                place=mention_channel(where.parent),
                title=row.title,
            )
            press.table = None
            await press.ask_first(md(question), UNLINK.button(_("Unlink"), where.parent))
        else:
            await self.unlink_now(press, place)

    @UNLINK.pressed
    async def unlink_now(self, press: Press, place: int) -> None:
        visibility = Visibility(press.interaction)
        await visibility.look_up([place])
        row = await self._unlinkable(press, visibility, place)
        await self.bot.store.links.remove(place)
        press.committed = True
        news = _(
            "{place} no longer plays at **{title}**.",
            place=mention_channel(place),
            title=row.title,
        )
        await press.whisper(md(news), replace=True)
        await self._announce(press, visibility, row, place, news)
        with suppress(Refusal):  # no card was waiting there
            await self._bring_home(row, place, visibility)

    async def _bring_home(self, row: TableRow, place: int, visibility: Visibility) -> None:
        """Post again, in the table's own channel, the cards that would be left dead in a place."""
        press = Press.by_bot(self.bot, row.channel, Address(UNLINK.verb, row.id))
        table = (await self.bot.engine.read(press)).table
        channels = {card: channel_of(table, card) for card in table.waiting()}
        await visibility.look_up(channels.values())
        left = []
        for card, channel in channels.items():
            where = Where.of(channel, visibility.find(channel))
            parted = place in (channel, where.parent)
            if parted and row.id not in [t.id for t in await tables_at(self.bot.store, where)]:
                left.append(card)
        async with self.bot.engine.move(press) as move:
            move.post_again(left, row.channel)

    async def _announce(
        self,
        press: Press,
        visibility: Visibility,
        row: TableRow,
        place: int,
        news: str,
        discreet: str = "",
    ) -> None:
        """Tell both places, naming the place at the table only if all there can see it."""
        told = {row.channel: news if visibility.open_to_readers(place, row.channel) else discreet}
        if not isinstance(visibility.find(place), discord.ForumChannel):
            told[place] = news
        elif press.where.parent == place:
            told[press.channel] = news
        with speaking(row.language):
            for channel, words in told.items():
                if words:
                    await press.post(md(words), channel)

    async def _run_by(self, user: int, guild: int, visibility: Visibility) -> list[Listed]:
        """Return the live tables in this server that someone is the GM of."""
        stranded = await self.bot.store.stranded(guild)
        tables = [t for t in await self.bot.store.live_with(user, guild) if t not in stranded]
        return [t for t in tables if t.gm == user and (t.guild or visibility.find(t.channel))]

    async def _live(self, table: int) -> TableRow:
        row = await self.bot.store.find(table)
        if not row or row.ended:
            raise Refusal(GAME_OVER)
        return row

    async def _linkable(
        self, press: Press, visibility: Visibility, table: int, place: int
    ) -> TableRow:
        store, row, found = self.bot.store, await self._live(table), visibility.find(place)
        if not _is_gm(row, press.user):
            raise Refusal(_("Only whoever runs a table can link a place to it."))
        if isinstance(found, discord.CategoryChannel):
            raise Refusal(_("That is a category. Pick a channel, a thread or a forum."))
        if table in [each.id for each in await store.stranded(press.guild)]:
            raise Refusal(STRANDED)
        for channel in place, row.channel:
            if visibility.is_hidden(channel):
                raise Refusal(needs_role(channel))
        if not (visibility.may_post(place) and visibility.may_post(row.channel)):
            raise Refusal(
                _("You must be able to see and post both there and in the table's own channel.")
            )
        playing = await locate(store, Where.of(place, found), past=False)
        if playing and playing.id == table:
            raise Refusal(
                _(
                    "{place} plays at that table already. Use /table link in another place, "
                    "or name one with its channel option.",
                    place=mention_channel(place),
                )
            )
        if playing and playing.channel == place:
            raise Refusal(
                _(
                    "{place} has a game of its own. Finish that with /table end first.",
                    place=mention_channel(place),
                )
            )
        if (other := await linked_at(store, place)) and not other.ended:
            raise Refusal(
                _(
                    "{place} is linked to another table. Use /table unlink first.",
                    place=mention_channel(place),
                )
            )
        return row

    async def _unlinkable(self, press: Press, visibility: Visibility, place: int) -> TableRow:
        if not (row := await linked_at(self.bot.store, place)):
            raise Refusal(
                _(
                    "Nothing is linked there. Use /table unlink in the linked place, or name it. "
                    "A public thread leaves its channel's table by starting a game of its own."
                )
            )
        if not (_is_gm(row, press.user) or visibility.permissions(place).manage_messages):
            raise Refusal(_("Only whoever runs that table, or a moderator, can unlink it."))
        return row


def _is_gm(row: TableRow, user: int) -> bool:
    return Roster.model_validate_json(row.roster).is_gm(user)


def _choose(mine: list[Listed], typed: str, here: int) -> Listed:
    """Return the table that was picked or typed; or else the one played `here`, or the only one."""
    if not mine:
        raise Refusal(_("You run no table in this server. Only a table's GM can link it."))
    if wanted := fold(typed):
        meant = [each for each in mine if wanted in (str(each.id), fold(each.title))]
    else:
        meant = [each for each in mine if each.id == here] or mine
    if len(meant) != 1:
        titles = listed([each.title for each in mine[:5]])
        raise Refusal(_("Pick a table from the table option's list: {titles}.", titles=titles))
    return meant[0]


def _question(row: TableRow, place: int, visibility: Visibility) -> Md:
    found, there, home = (
        visibility.find(place),
        mention_channel(place),
        mention_channel(row.channel),
    )
    points = [
        _(
            "Everyone who can see {place} can then join in, and read the table's sheets, "
            "its whole story and its lines and veils, even if they can't see {home}.",
            place=there,
            home=home,
        ),
        _(
            "What is played in {place} goes into the recap and the book, under its name. "
            "Everyone who can see {home} can read those.",
            place=there,
            home=home,
        ),
    ]
    if is_private(found):
        points.append(_("This thread is private, but what is played in it will not be secret."))
    elif not isinstance(found, discord.Thread):
        points.append(_("Its public threads and posts join too, unless they have their own game."))
    elif isinstance(found.parent, discord.ForumChannel):
        points.append(_("With the whole forum, that goes for every post without its own game."))
    question = _(
        "Link {place} to **{title}**, the game of {home}?",
        place=there,
        title=row.title,
        home=home,
    )
    return lines(md(question), *(md("- {}", point) for point in points))
