"""`/fiasco playset`: a server's own playsets, from uploading one to removing it."""

import asyncio
import hashlib
from functools import partial
from pathlib import PurePath
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import Tableside
from bot.cog import Cog, slash, suggestions
from bot.engine.engine import require_server
from bot.press import Press, download
from cogs.fiasco.playsets import cards, shelf
from cogs.fiasco.playsets.arranging import arranged
from cogs.fiasco.playsets.controls import ARRANGE, CANCEL, REPLACE, SAVE
from cogs.fiasco.playsets.reader import check_size, read_upload
from cogs.fiasco.playsets.store import Playsets
from rules.core import Refusal, _, fold, tidy
from rules.fiasco.playset import LONGEST_TITLE, Playset
from rules.fiasco.reading import FallsShort


class PlaysetsCog(Cog):
    """Fiasco playsets."""

    group = app_commands.Group(name="playset", description="This server's Fiasco playsets.")

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._changing = asyncio.Lock()  # held from checking a server's playsets to changing them

    @slash(group, name="list")
    async def list_all(self, press: Press) -> None:
        """See which playsets this server can play."""
        own = await Playsets(self.bot.database).titles(_guild(press))
        await press.whisper(cards.shelf(sorted(own, key=fold)))

    @slash(group)
    async def show(self, press: Press, playset: str) -> None:
        """See a playset's Categories, and get all of it as a file.

        Args:
            playset: Its title.
        """
        found = await shelf.find(Playsets(self.bot.database), _guild(press), playset)
        self.bot.limits.spend(press.user)
        await press.defer()
        await press.whisper(cards.shown(found))

    @slash(group)
    async def add(self, press: Press, file: discord.Attachment, title: str = "") -> None:
        """Bring your own playset. You see what I read before it is saved.

        Args:
            file: The playset as a PDF, text, Markdown or JSON.
            title: What to call it, if not what the file does.
        """
        require_server(press)
        title = tidy(title, _("That title"), LONGEST_TITLE)
        check_size(file.size)
        self.bot.limits.spend(press.user, size=file.size)
        await press.defer()
        try:
            playset, left_out = await read_upload(
                file.filename, partial(download, file), press.user
            )
        except FallsShort as short:
            await press.whisper(cards.fell_short(short, PurePath(file.filename).stem))
            return
        playset.title = shelf.apart_from_ours(title or playset.title)
        replaces = await self._displaced(press, playset.title)
        draft = await self._keep(press, playset)
        await press.whisper(cards.preview(playset, draft, replaces, left_out))

    @ARRANGE.pressed
    async def ask_which(self, press: Press, draft: str) -> None:
        await press.ask(cards.which_is_which(await self._previewed(press, draft), draft))

    @ARRANGE.submitted
    async def arrange(self, press: Press, draft: str) -> None:
        playset = await self._previewed(press, draft)
        numbers = {str(at): at for at in range(len(playset.tables))}
        order = [numbers[pick] for pick in map(press.text, cards.PLACES) if pick in numbers]
        playset = arranged(playset, order)
        replaces = await self._displaced(press, playset.title)
        await self.bot.drafts.drop(press.user, _key(press, draft))
        draft = await self._keep(press, playset)
        await press.defer()
        await press.whisper(cards.preview(playset, draft, replaces), replace=True)

    @SAVE.pressed
    @REPLACE.pressed
    async def save(self, press: Press, draft: str = "") -> None:
        draft = draft or press.arg
        async with self._changing:
            playset = await self._previewed(press, draft)
            replaces = await self._displaced(press, playset.title)
            unwarned = replaces and press.address.verb == SAVE.verb
            if not unwarned:
                guild, body = _guild(press), playset.model_dump_json()
                await Playsets(self.bot.database).save(
                    guild, playset.title, press.user, body, replaces
                )
                await self.bot.drafts.drop(press.user, _key(press, draft))
        if unwarned:  # The title was taken after the preview.
            await press.whisper(cards.preview(playset, draft, replaces), replace=True)
        else:
            await press.whisper(cards.saved(playset.title, replaces), replace=True)

    @CANCEL.pressed
    async def cancel(self, press: Press, draft: str = "") -> None:
        await self.bot.drafts.drop(press.user, _key(press, draft or press.arg))
        await press.whisper(_("Cancelled. This server's playsets are as they were."), replace=True)

    @slash(group)
    async def remove(self, press: Press, playset: str) -> None:
        """Remove a playset that you added. A moderator can remove any.

        Args:
            playset: Its title.
        """
        guild = _guild(press)
        async with self._changing:
            found = await shelf.find(Playsets(self.bot.database), guild, playset)
            adders = await Playsets(self.bot.database).titles(guild)
            if found.title not in adders:
                raise Refusal(_("{title} is built in, so it can't be removed.", title=found.title))
            if not (press.moderator or adders[found.title] == press.user):
                raise Refusal(
                    _(
                        "Only whoever added {title}, or a moderator, can remove it.",
                        title=found.title,
                    )
                )
            await Playsets(self.bot.database).remove(guild, found.title)
        await press.defer()
        await press.whisper(cards.removed(found))

    @show.autocomplete("playset")
    async def titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(
            await shelf.titles(Playsets(self.bot.database), interaction.guild_id or 0), typed
        )

    @remove.autocomplete("playset")
    async def removable(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        adders = await Playsets(self.bot.database).titles(interaction.guild_id or 0)
        moderator, user = interaction.permissions.manage_messages, interaction.user.id
        return suggestions((t for t, adder in adders.items() if moderator or adder == user), typed)

    async def _keep(self, press: Press, playset: Playset) -> str:
        """Keep a playset while it is previewed, and return the key that its buttons carry."""
        body = playset.model_dump_json()
        draft = hashlib.sha256(body.encode()).hexdigest()[:16]
        await self.bot.drafts.keep(press.user, press.channel, _key(press, draft), body)
        return draft

    async def _previewed(self, press: Press, draft: str) -> Playset:
        if body := await self.bot.drafts.find(press.user, _key(press, draft)):
            return Playset.model_validate_json(body)
        raise Refusal(
            _(
                "That preview was saved or cancelled already, or is over a week old. "
                "/fiasco playset list shows what this server has."
            )
        )

    async def _displaced(self, press: Press, title: str) -> str:
        """Return the title that saving this one would replace, if any, or refuse to save it."""
        adders = await Playsets(self.bot.database).titles(_guild(press))
        same = next((other for other in adders if fold(other) == fold(title)), "")
        if same and not (press.moderator or adders[same] == press.user):
            raise Refusal(
                _(
                    "This server has {title} already, and only whoever added it or a moderator can "
                    "replace it. Add yours again with the title option, under another name.",
                    title=same,
                )
            )
        if not same and len(adders) >= shelf.MOST_PLAYSETS:
            raise Refusal(
                _(
                    "This server has {most} playsets, which is the limit. "
                    "Make room with /fiasco playset remove.",
                    most=shelf.MOST_PLAYSETS,
                )
            )
        return same


def _guild(press: Press) -> int:
    require_server(press)
    return press.guild or 0


def _key(press: Press, draft: str) -> str:
    return f"playset:{_guild(press)}:{draft}"


async def setup(bot: Tableside) -> None:
    bot.eraser.register(Playsets(bot.database))
    cog = PlaysetsCog(bot)
    await bot.add_cog(cog)
    # discord.py puts a cog's groups at the top of the tree, and cannot nest one in another cog's.
    bot.tree.remove_command(cog.group.name)
    cast("app_commands.Group", bot.tree.get_command("fiasco")).add_command(cog.group)
