"""**Add to story**: keeping a message from the chat. Discord hands over that one, and no other."""

from typing import Any

import discord
from discord import app_commands

from bot import tags
from bot.cards import note
from bot.cog import Cog
from bot.controls import Control
from bot.engine.move import Move
from bot.engine.writes import entry_for
from bot.messages.custom_id import Address
from bot.press import Press, player_of
from bot.story import passages
from bot.text import Md, md
from cogs.story.telling import GONE
from rules.core import Name, Refusal, _, tidy
from rules.core import passages as rules

NAME = "Add to story"
MARK = "📖"
REMOVE = Control[int]("story.remove")
"""Takes the id of the message."""


class KeepingCog(Cog):
    """The message command, and taking a message out of the story again."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(app_commands.ContextMenu(name=NAME, callback=self._asked))

    async def _asked(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.bot.router.answer(
            interaction, Address("story.keep"), lambda press: self._keep(press, message)
        )

    async def _keep(self, press: Press, message: discord.Message) -> None:
        if message.author == self.bot.user:
            raise Refusal(_("I write no story of my own. Pick a message from one of the players."))
        async with self.bot.engine.move(press, past=True) as move:
            table = move.table
            speaker, author = _speaker(move, message)
            people = {user.id: user.display_name for user in message.mentions}
            text = tags.readable(tags.with_names(message.content, table, people), press)
            # Names can be longer than the mentions that they replace.
            line = rules.passage(speaker, author, text, 2 * rules.LONGEST_PASSAGE)
            former = await self.bot.store.journal.passages(table.id, message=message.id)
            if former:
                entry = passages.keep(move, line, former[0])
            else:
                entry = entry_for(move, table.moves + 1, [line])._replace(
                    kind="story",
                    author=author,
                    added_by=move.turn.person,
                    message=message.id,
                    at=int(message.created_at.timestamp() * 1000),
                )
                passages.save(move, entry)
        if not former:
            news = _("Kept in the story, under **{name}**.", name=table.roster.name(speaker))
        elif entry == former[0]:
            news = _("That is in the story already.")
        else:
            news = _("The story now has that message as it reads today.")
        remove = REMOVE.button(_("Remove from story"), message.id)
        press.table = table.view()
        await press.whisper(note(md(news), buttons=[remove]))
        if not await press.react(message.id, MARK) and not former:
            # Whoever wrote it must be able to see that it is kept.
            with press.publicly():
                kept = _(
                    "📖 [That message]({link}) is now in the story.", link=Md(message.jump_url)
                )
                await press.post(md(kept))

    @REMOVE.pressed
    async def remove(self, press: Press, message: int) -> None:
        async with self.bot.engine.move(press, past=True) as move:
            entries = await self.bot.store.journal.passages(move.table.id, message=message)
            if not entries:
                raise Refusal(GONE)
            rules.require_may_remove(move.game, move.turn, entries[0].author, entries[0].added_by)
            passages.remove(move, entries[0])
        await press.whisper(GONE, replace=True)
        await press.react(message, MARK, remove=True)


def _speaker(move: Move[Any], message: discord.Message) -> tuple[Name, int]:
    """Return whose name a message goes under, and its author. A proxy's is whoever adds it."""
    if message.author.bot:
        name = tidy(message.author.display_name, _("The name"), 100)
        return Name.of(move.turn.person, name), move.turn.person
    seat = move.table.roster.seat(player_of(message.author))
    return move.game.who(seat), move.table.roster.person(seat)
