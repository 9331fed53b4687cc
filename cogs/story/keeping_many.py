"""`/story keep` and **Keep from here**: keeping many posts at once, after a preview."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.utils import as_chunks

from bot.client import Tableside
from bot.cog import slash
from bot.controls import Control
from bot.db.journal import PAGE, drop_entry
from bot.engine.move import Move
from bot.menu import cast, in_menu
from bot.messages.custom_id import Address
from bot.press import Press
from bot.story.credits import Credits
from bot.table import AnyTable
from cogs.story import games, history
from cogs.story.base import StoryCog
from cogs.story.group import STORY
from cogs.story.history import Found, Stretch
from cogs.story.keeping_many_cards import KEEP, PREVIEW, announcement, preview, receipt
from cogs.story.posts import Post
from cogs.story.speakers import Speakers
from rules.core import Game, Refusal, Turn, _
from rules.core.table import may_overrule

NAME = "Keep from here"
POINTS = 3
PROGRESS_EVERY = 500

FROM_HERE = Control[int, bool]("story.from_here")
"""Takes the first message, and whether it is of the game before."""


def _may_keep(game: Game, turn: Turn, *, has_played: bool) -> bool:
    """Allow the GM and moderators; or at a table with no GM, anyone who has played."""
    has_gm = turn.roster.players[turn.gm] and not game.gm_plays
    return may_overrule(game, turn) or (has_played and not has_gm)


def _keepers(game: Game, turn: Turn) -> bool:
    return _may_keep(game, turn, has_played=cast(game, turn))


class KeepingMany(StoryCog):
    """Keeps a stretch of posts. The preview stores nothing: **Keep** reads the stretch again."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._readers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(app_commands.ContextMenu(name=NAME, callback=self._from_message))

    @in_menu("story", _("Keep the posts from this chat"), _keepers, after_end=True)
    @slash(STORY)
    async def keep(self, press: Press) -> None:
        """GM: keep this channel's or thread's posts in the story, after a preview."""
        await self._preview(press, await self._stretch(press), mine=False)

    async def _from_message(self, asked: discord.Interaction, message: discord.Message) -> None:
        async def handle(press: Press) -> None:
            table = (await self.read_latest(press)).table
            if earlier := await games.earlier_game(self.bot.database, table, message.id):
                await games.ask_which(press, table, earlier, FROM_HERE, message.id)
            else:
                await self.from_here(press, message.id, False)

        await self.bot.router.answer(asked, Address(FROM_HERE.verb, arg=f"{message.id}:-"), handle)

    @FROM_HERE.pressed
    async def from_here(self, press: Press, message: int, is_earlier: bool) -> None:
        table = (await self.read_latest(press)).table
        if is_earlier and (game := await games.earlier_game(self.bot.database, table, message)):
            press.address = press.address._replace(table=game.table)
        await self._preview(press, (await self._stretch(press))._replace(since=message), mine=False)

    @PREVIEW.pressed
    async def preview_stretch(self, press: Press, since: int, until: int, mine: bool) -> None:
        await self._preview(press, Stretch(since, until), mine=mine)

    async def _stretch(self, press: Press) -> Stretch:
        """Return the time for which the press's game has been its channel's story."""
        table = (await self.read_latest(press)).table
        game = (await games.games_beside(self.bot.database, table))[table.id]
        return Stretch(game.since, game.until or (press.interaction.id if press.interaction else 0))

    async def _preview(self, press: Press, stretch: Stretch, *, mine: bool) -> None:
        async with self._readers.setdefault(press.channel, asyncio.Lock()):
            table, speakers, found = await self._compare(press, stretch, mine=mine)
        unclaimed = any(map(speakers.is_unclaimed, found.new))
        counts = Counter(speakers.name(table, post) for post in found.new)
        card = preview(found, counts, stretch, mine=mine, unclaimed=unclaimed)
        await press.whisper(card, replace=True)

    @KEEP.pressed
    async def keep_all(self, press: Press, since: int, until: int, mine: bool) -> None:
        stretch = Stretch(since, until)
        async with self._readers.setdefault(press.channel, asyncio.Lock()):
            table, speakers, found = await self._compare(press, stretch, mine=mine)
            if not (found or found.by_others):
                await press.whisper(_("There is nothing new to keep here."), replace=True)
                return
            files: dict[int, Sequence[discord.Attachment]] = {}
            for posts in as_chunks([*found.new, *found.edited], PAGE):
                files |= await self._save(press, posts, speakers)
            for messages in as_chunks(found.deleted, PAGE):
                await self._drop(press, messages)
        with press.publicly():
            await press.post(announcement(press.user, found, stretch))
        refused = await self.bot.pictures.keep(press, table.id, files)
        await press.whisper(receipt(found, refused, mine=mine), replace=True)

    async def _compare(
        self, press: Press, stretch: Stretch, *, mine: bool
    ) -> tuple[AnyTable, Speakers, Found]:
        now, story = await self.story(press)
        speakers = await Speakers.load(self.bot.database, story)
        if not mine:
            _require_keeper(now, speakers.played)
        if press.channel in story.options.places_left_out:
            raise Refusal(_("This place is marked as out of character. /story edit changes that."))
        self.bot.limits.spend(press.user, POINTS)
        await press.defer()

        roster = now.table.roster
        players = (roster.players[roster.seat_of(person) or 0] for person in speakers.played.people)
        users = {press.user} if mine else {p.id for p in players if p and roster.admits(p.id)}
        found = await history.compare(
            press, story, stretch, users, proxies=not mine, progress=partial(_show_progress, press)
        )
        found.by_others *= not mine
        return now.table, speakers, found

    async def _save(
        self, press: Press, posts: Sequence[Post], speakers: Speakers
    ) -> dict[int, Sequence[discord.Attachment]]:
        """Save posts, and return the attachments of each by its entry's number."""
        async with self.editing(press) as (move, saved, _removed):
            table = move.table
            # Since they were read, a post may have been kept or removed, and its author erased.
            kept = await self.journal.kept(table.id, [post.id for post in posts])
            for post in posts:
                if former := kept.get(post.id):
                    saved += [post.update(move, former)] if former.author is not None else []
                elif entry := speakers.entry(move, post):
                    saved.append(entry)
                    table.moves += 1
        attached = {post.id: post.attachments for post in posts}
        return {entry.move: attached[entry.message] for entry in saved}

    async def _drop(self, press: Press, messages: Sequence[int]) -> None:
        async with self.editing(press) as (move, _saved, _removed):
            kept = await self.journal.kept(move.table.id, messages)
            move.extra_writes.append(drop_entry(move.table.id, *(e.move for e in kept.values())))


async def _show_progress(press: Press, read: int) -> None:
    if not (read and read % PROGRESS_EVERY == 0 and press.interaction):
        return
    news = _("Reading… {count} messages so far.", count=read)
    if press.responder.from_private:
        await press.whisper(news, replace=True)
    else:
        await press.responder.show_progress(news)


def _require_keeper(now: Move[Any], played: Credits) -> None:
    if not _may_keep(now.game, now.turn, has_played=now.turn.person in played.people):
        refusal = _(
            "Only the {gm} or a moderator can keep everyone's posts. Add to story keeps one.",
            gm=now.game.gm_title,
        )
        raise Refusal(refusal)
