"""`/fiasco playset`: the library's commands, for playsets alone."""

from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import Tableside
from bot.cog import Cog, slash, suggestions
from bot.library import Item
from bot.press import Press
from cogs.fiasco.playsets import cards, catalogue
from cogs.fiasco.playsets.arranging import arranged
from cogs.fiasco.playsets.kind import PlaysetKind
from cogs.library.cog import LibraryCog, guild_of


class PlaysetsCog(Cog):
    """Fiasco playsets."""

    group = app_commands.Group(name="playset", description="This server's Fiasco playsets.")

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._kind = PlaysetKind()
        bot.library.register(self._kind)

    @property
    def _library(self) -> LibraryCog:
        return cast("LibraryCog", self.bot.get_cog(LibraryCog.__name__))

    @slash(group, name="list")
    async def list_all(self, press: Press) -> None:
        """See which playsets this server can play."""
        own = await self.bot.library.listed(guild_of(press), catalogue.KIND)
        await press.whisper(cards.listing_card(self._kind, own))

    @slash(group)
    async def show(self, press: Press, playset: str) -> None:
        """See a playset's Categories, and get all of it as a file.

        Args:
            playset: Its title.
        """
        await self._library.show_item(press, await self._find(press, playset))

    @slash(group)
    async def add(self, press: Press, file: discord.Attachment, title: str = "") -> None:
        """Bring your own playset. You see what I read before it is saved.

        Args:
            file: The playset as a PDF, text, Markdown or JSON.
            title: What to call it, if not what the file does.
        """
        await self._library.add_file(press, file, title, self._kind)

    @slash(group)
    async def remove(self, press: Press, playset: str) -> None:
        """Remove a playset that you added. A moderator can remove any.

        Args:
            playset: Its title.
        """
        await self._library.remove_item(press, await self._find(press, playset))

    @cards.ARRANGE.pressed
    async def ask_which(self, press: Press, draft: str) -> None:
        playset = catalogue.playset_of(await self._library.previewed(press, draft))
        await press.ask(cards.which_is_which(playset, draft), anyone=True)

    @cards.ARRANGE.submitted
    async def arrange(self, press: Press, draft: str) -> None:
        playset = catalogue.playset_of(await self._library.previewed(press, draft))
        numbers = {str(at): at for at in range(len(playset.tables))}
        order = [numbers[pick] for pick in map(press.text, cards.PLACES) if pick in numbers]
        item = catalogue.item_of(arranged(playset, order))
        await self._library.drop(press, draft)
        await self._library.preview(press, item)

    @show.autocomplete("playset")
    async def titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        titles = await self.bot.library.pitches(interaction.guild_id or 0, catalogue.KIND)
        return suggestions(titles, typed)

    @remove.autocomplete("playset")
    async def removable(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(await self._library.removable(interaction, catalogue.KIND), typed)

    async def _find(self, press: Press, typed: str) -> Item:
        return catalogue.item_of(await catalogue.find(self.bot.library, guild_of(press), typed))


async def setup(bot: Tableside) -> None:
    cog = PlaysetsCog(bot)
    await bot.add_cog(cog)
    # discord.py puts a cog's groups at the top of the tree, and cannot nest one in another cog's.
    bot.tree.remove_command(cog.group.name)
    cast("app_commands.Group", bot.tree.get_command("fiasco")).add_command(cog.group)
