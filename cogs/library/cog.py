"""`/library`: from uploading a file to removing it, whatever its kind."""

import asyncio
import hashlib
import json
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import Tableside
from bot.cog import Cog, slash, suggestions
from bot.engine.engine import require_server
from bot.jobs import job_slot
from bot.library import LONGEST_TITLE, Item, Kind, PartlyRead, Upload
from bot.press import Press, download
from bot.text import clip, plain
from cogs.library import cards
from cogs.library.cards import CANCEL, MOST_ITEMS, REPLACE, SAVE
from cogs.library.tables import TablesKind
from rules.core import Refusal, _, fold, tidy

MOST_MEGABYTES = 20
DOWNLOAD_SECONDS = 30


class LibraryCog(Cog):
    """A server's own tables, games and playsets."""

    group = app_commands.Group(
        name="library", description="This server's own random tables, games and playsets."
    )

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._library = bot.library
        self._changing = asyncio.Lock()  # held from checking a server's items to changing them

    @slash(group)
    async def add(self, press: Press, file: discord.Attachment, title: str = "") -> None:
        """Bring your own random tables or game. You see what I read before it is saved.

        Args:
            file: A list, CSV, Markdown, Foundry or Datasworn file of tables; or a game file.
            title: What to call it, if not what the file does.
        """
        await self.add_file(press, file, title)

    @slash(group, name="list")
    async def list_all(self, press: Press) -> None:
        """See this server's random tables, games and playsets."""
        own = await self._library.listed(guild_of(press))
        await press.whisper(cards.listing([*self._library.kinds.values()][::-1], own))

    @slash(group)
    async def show(self, press: Press, title: str) -> None:
        """See something in the library, and get all of it as a file.

        Args:
            title: Its title.
        """
        await self.show_item(press, await self._find(press, title))

    @slash(group)
    async def remove(self, press: Press, title: str) -> None:
        """Remove something that you added to the library. A moderator can remove anything.

        Args:
            title: Its title.
        """
        await self.remove_item(press, await self._find(press, title))

    @show.autocomplete("title")
    async def titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(await self._library.pitches(interaction.guild_id or 0), typed)

    @remove.autocomplete("title")
    async def own_titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(await self.removable(interaction), typed)

    @SAVE.pressed
    @REPLACE.pressed
    async def save(self, press: Press, draft: str = "") -> None:
        draft = draft or press.arg
        async with self._changing:
            item = await self.previewed(press, draft)
            replaces = await self._title_to_replace(press, item)
            unwarned = replaces and press.address.verb == SAVE.verb
            if not unwarned:
                await self._library.save(guild_of(press), press.user, item, replaces)
                await self.drop(press, draft)
        if unwarned:  # The title was taken after the preview.
            await self.preview(press, item)
        else:
            await press.whisper(cards.saved(self._kind(item), item.title, replaces), replace=True)

    @CANCEL.pressed
    async def cancel(self, press: Press, draft: str = "") -> None:
        await self.drop(press, draft or press.arg)
        await press.whisper(_("Cancelled. This server's library is as it was."), replace=True)

    # The steps, which a kind's own commands share.

    async def add_file(
        self, press: Press, file: discord.Attachment, title: str, kind: Kind | None = None
    ) -> None:
        require_server(press)
        title = tidy(title, _("That title"), LONGEST_TITLE)
        if file.size > MOST_MEGABYTES * 2**20:
            raise Refusal(
                _(
                    "That file is over {most} MB. Paste just its tables into a text file.",
                    most=MOST_MEGABYTES,
                )
            )
        self.bot.limits.spend(press.user, size=file.size)
        await press.defer()
        try:
            async with job_slot(owner=press.user):  # so that few files are in memory at once
                upload = Upload(file.filename, await _download(file), title)
                kind = kind or self._kind_of(upload)
                item, left_out = await kind.read(upload)
        except PartlyRead as partly:
            await press.whisper(partly.card)
            return
        title = self._house_title(title or item.title)
        await self.preview(press, item._replace(title=title, kind=kind.key), left_out)

    async def preview(self, press: Press, item: Item, left_out: Sequence[str] = ()) -> None:
        """Keep an item as a draft, and offer to save it."""
        replaces = await self._title_to_replace(press, item)
        stored = json.dumps(item, ensure_ascii=False)
        draft = hashlib.sha256(stored.encode()).hexdigest()[:16]
        await self.bot.drafts.keep(press.user, press.channel, _key(press, draft), stored)
        await press.defer()
        card = await asyncio.to_thread(
            cards.preview, self._kind(item), item, draft, replaces, left_out
        )
        await press.whisper(card, replace=True)

    async def previewed(self, press: Press, draft: str) -> Item:
        if stored := await self.bot.drafts.find(press.user, _key(press, draft)):
            return Item(*json.loads(stored))
        raise Refusal(
            _(
                "That preview was saved or cancelled already, or is over a week old. "
                "/library list shows what this server has."
            )
        )

    async def drop(self, press: Press, draft: str) -> None:
        await self.bot.drafts.drop(press.user, _key(press, draft))

    async def show_item(self, press: Press, item: Item) -> None:
        self.bot.limits.spend(press.user, size=len(item.body))
        await press.defer()
        await press.whisper(await asyncio.to_thread(cards.shown, self._kind(item), item))

    async def remove_item(self, press: Press, item: Item) -> None:
        guild, title = guild_of(press), item.title
        async with self._changing:
            own = {each.title: each.added_by for each in await self._library.listed(guild)}
            if title not in own:
                raise Refusal(_("{title} is built in, so it can't be removed.", title=title))
            if not (press.moderator or own[title] == press.user):
                raise Refusal(
                    _("Only whoever added {title}, or a moderator, can remove it.", title=title)
                )
            await self._library.remove(guild, title)
        await press.defer()
        await press.whisper(await asyncio.to_thread(cards.removed, self._kind(item), item))

    async def removable(self, interaction: discord.Interaction, kind: str = "") -> list[str]:
        own = await self._library.listed(interaction.guild_id or 0, kind)
        moderator, user = interaction.permissions.manage_messages, interaction.user.id
        return [each.title for each in own if moderator or each.added_by == user]

    def _kind(self, item: Item) -> Kind:
        return self._library.kinds[item.kind]

    def _kind_of(self, upload: Upload) -> Kind:
        kinds = self._library.kinds
        recognised = (kind for kind in kinds.values() if kind.recognises(upload.text))
        return next(recognised, kinds[TablesKind.key])

    def _house_title(self, title: str) -> str:
        """Rename an edited copy of something built in, so that a server can use either."""
        ours = [item.title for item in self._library.built_in()]
        ours += [offer.title for offer in self.bot.offers.featured]
        taken = next((each for each in ours if fold(each) == fold(title)), "")
        return plain(_("{title} (house version)", title=taken)) if taken else title

    async def _find(self, press: Press, typed: str) -> Item:
        if item := await self._library.find(guild_of(press), typed):
            return item
        raise Refusal(
            _(
                "This server's library has nothing called “{title}”. /library list shows it all.",
                title=clip(typed, LONGEST_TITLE),
            )
        )

    async def _title_to_replace(self, press: Press, item: Item) -> str:
        """Return the title that saving an item would replace, if any, or refuse to save it."""
        own = await self._library.listed(guild_of(press))
        same = next((each for each in own if fold(each.title) == fold(item.title)), None)
        if same and same.kind != item.kind:
            raise Refusal(
                _(
                    "This server has something else called {title}. "
                    "Add yours again with the title option, under another name.",
                    title=same.title,
                )
            )
        if same and not (press.moderator or same.added_by == press.user):
            raise Refusal(
                _(
                    "This server has {title} already, and only whoever added it or a moderator can "
                    "replace it. Add yours again with the title option, under another name.",
                    title=same.title,
                )
            )
        if not same and sum(each.kind == item.kind for each in own) >= MOST_ITEMS:
            raise Refusal(
                _(
                    "This server has {most} of those, which is the limit. "
                    "Make room with /library remove.",
                    most=MOST_ITEMS,
                )
            )
        await self._kind(item).check(guild_of(press), item)
        return same.title if same else ""


def guild_of(press: Press) -> int:
    require_server(press)
    return press.guild


def _key(press: Press, draft: str) -> str:
    return f"library:{guild_of(press)}:{draft}"


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await asyncio.wait_for(download(file), DOWNLOAD_SECONDS)
    except TimeoutError:
        raise Refusal(_("That file took too long to arrive. Please attach it again.")) from None


async def setup(bot: Tableside) -> None:
    bot.library.register(TablesKind(bot.library))
    await bot.add_cog(LibraryCog(bot))
