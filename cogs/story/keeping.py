"""**Add to story**: keeping one message. Discord hands over that one, and no other."""

import discord
from discord import app_commands

from bot.cache import LruCache
from bot.cards import note
from bot.client import Tableside
from bot.controls import Control
from bot.db.journal import REMOVED
from bot.messages.custom_id import Address
from bot.pictures.intake import not_kept, unreadable
from bot.press import Press, player_of
from bot.story import passages
from bot.table import read_lines
from bot.text import Md, md, small
from cogs.story import games
from cogs.story.base import StoryCog
from cogs.story.posts import Post
from cogs.story.speakers import Speakers
from rules.core import Refusal, _
from rules.core.passages import speaker_and_words

NAME = "Add to story"
MARK = "📖"
POSTS_HELD = 50
REMOVE = Control[int]("story.remove")
"""Takes the id of the message."""
ADD_TO = Control[int, bool]("story.add_to")
"""Takes the id of the message, and whether it is of the game before."""


class Keeping(StoryCog):
    """The message command, and taking a message out of the story again."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._asked_about: LruCache[int, Post] = LruCache(POSTS_HELD)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(app_commands.ContextMenu(name=NAME, callback=self._asked))

    async def _asked(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.bot.router.answer(
            interaction, Address("story.keep"), lambda press: self._add(press, message)
        )

    async def _add(self, press: Press, message: discord.Message) -> None:
        if message.author == self.bot.user:
            raise Refusal(_("I write no story of my own. Pick a message from one of the players."))
        table, post = (await self.read_latest(press)).table, Post.of(message)
        if not post.has_story:
            if post.attachments and not post.had_asides:
                raise Refusal(unreadable(post.attachments[0]))
            aside = _("That is an aside, out of character, so I have left it out.")
            raise Refusal(aside if post.had_asides else passages.NO_WORDS)
        earlier = await games.earlier_game(self.bot.database, table, post.id)
        if earlier and not await self.journal.kept(table.id, [post.id]):
            self._asked_about.put(post.id, post)
            await games.ask_which(press, table, earlier, ADD_TO, post.id)
        else:
            await self._keep(press, post)

    @ADD_TO.pressed
    async def add_to(self, press: Press, message: int, is_earlier: bool) -> None:
        table = (await self.read_latest(press)).table
        if not (post := self._asked_about.pop(message, None)):
            raise Refusal(_("That question has expired. Use Add to story on the message again."))
        if is_earlier and (game := await games.earlier_game(self.bot.database, table, message)):
            press.address = press.address._replace(table=game.table)
        await self._keep(press, post)

    async def _keep(self, press: Press, post: Post) -> None:
        _now, story = await self.story(press)
        speakers = await Speakers.load(self.bot.database, story)
        async with self.editing(press) as (move, saved, _removed):
            table, roster = move.table, move.table.roster
            former = (await self.journal.kept(table.id, [post.id])).get(post.id)
            if is_new := not former or former.lines == REMOVED:
                # Discord sends no nickname with the message, so a name that we know stays.
                if not post.proxy_name and roster.find(post.author.id) is None:
                    roster.seat(player_of(post.author))
                if not (entry := speakers.entry(move, post)):
                    raise Refusal(passages.GONE)
                saved.append(entry._replace(move=former.move) if former else entry)
            elif former:
                saved.append(post.update(move, former))
        [entry] = saved
        refused = await self.bot.pictures.keep(press, table.id, {entry.move: post.attachments})
        if is_new:
            speaker = speaker_and_words(read_lines(entry.lines)[0], roster)[0]
            news = _("Kept in the story, under **{name}**.", name=speaker)
        elif entry.left_out:
            news = _("That has been left out of the story. /story edit can put it back.")
        elif entry == former:
            news = _("That is in the story already.")
        else:
            news = _("The story now has that message as it reads today.")
        asides = _("What it says out of character is left out.") if post.had_asides else ""
        press.table = table.view()
        remove = REMOVE.button(_("Remove from story"), post.id)
        await press.whisper(
            note(md(news), small(asides), not_kept(refused), buttons=[remove]), replace=True
        )
        if not await press.react(post.id, MARK) and is_new:
            # Whoever wrote it must be able to see that it is kept.
            link = Md(press.responder.channel_at().get_partial_message(post.id).jump_url)
            with press.publicly():
                await press.post(md(_("📖 [That message]({link}) is now in the story.", link=link)))

    @REMOVE.pressed
    async def remove(self, press: Press, message: int) -> None:
        async with self.editing(press) as (move, _saved, removed):
            if not (entry := (await self.journal.kept(move.table.id, [message])).get(message)):
                raise Refusal(passages.GONE)
            removed.append(await self.editable(move, entry.move))
        await press.whisper(passages.GONE, replace=True)
        await press.react(message, MARK, remove=True)
