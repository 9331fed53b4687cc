"""`/story edit`: saying whose a proxy's name is, so that they can change and erase its posts."""

from collections.abc import Sequence
from typing import Any

from discord.utils import as_chunks

from bot.cards import MOST_OPTIONS, Button, Card, Menu, Option
from bot.db.journal import PAGE
from bot.engine.move import Move
from bot.press import Press
from bot.story import passages
from bot.story.credits import credits_of
from bot.table import AnyTable
from bot.text import md, plain
from cogs.story import proxies
from cogs.story.base import StoryCog, require_editor
from cogs.story.edit import controls
from cogs.story.edit.whole import heading, on_page, paging
from cogs.story.proxies import ProxyName
from rules.core import Name, Person, Refusal, _, ngettext
from rules.core.table import may_overrule

NOBODY = -1
PLAY_FIRST = _("To claim a name, first make a character or write a passage here.")


class ClaimingProxies(StoryCog):
    """Gives a proxy's name an owner. The GM can pick anyone; others claim a free one, in public."""

    @controls.PROXIES.pressed
    async def show_proxies(self, press: Press, page: int) -> None:
        now = await self.read_latest(press)
        names = (await proxies.proxy_names(self.bot.database, now.table)).values()
        options = [
            Option(each.name, str(each.entries[0]), _about(now.table, each)) for each in names
        ]
        about = _(
            "A proxy bot doesn't say who is behind a name. Pick one to say whose it is: "
            "they can then reword its posts, which are erased with them."
        )
        menu = controls.PICK_PROXY.menu(_("Pick a name"), on_page(options, page))
        card = Card(
            heading(now),
            [about if options else _("The story has no posts from a proxy bot.")],
            controls=[menu if options else [], paging(controls.PROXIES, options, page)],
        )
        await press.whisper(card, replace=True)

    @controls.PICK_PROXY.pressed
    async def show_proxy(self, press: Press, number: int) -> None:
        now, story = await self.story(press)
        proxy = await self._proxy(now, number)
        played = (await credits_of(story)).people
        rows: list[Sequence[Button] | Menu] = []
        if may_overrule(now.game, now.turn):
            people = played[: MOST_OPTIONS - 1]
            options = [Option(now.table.name_of(person), str(person)) for person in people]
            options.append(Option(_("Nobody's"), str(NOBODY)))
            rows.append(controls.GIVE_PROXY.menu(_("Whose is it?"), options, number))
        elif proxy.owner is None and now.turn.person in played:
            rows.append([controls.CLAIM_PROXY.button(_("It is mine"), number, style="primary")])
        rows.append([controls.PROXIES.button(_("Back"), 0, emoji="↩️")])
        body = [md("**{}**", proxy.name), _about(now.table, proxy)]
        prompt = "" if rows[1:] or proxy.owner is not None else PLAY_FIRST
        await press.whisper(Card(heading(now), body, prompt, controls=rows), replace=True)

    @controls.GIVE_PROXY.pressed
    async def give_proxy(self, press: Press, person: int, number: int) -> None:
        async with self.editing(press) as edit:
            require_editor(edit.move)
            is_here = person != NOBODY and edit.move.table.roster.seat_of(person) is not None
            await self._hand(
                edit, await self._proxy(edit.move, number), person if is_here else None
            )
        await self.show_proxies(press, 0)

    @controls.CLAIM_PROXY.pressed
    async def claim_proxy(self, press: Press, number: int) -> None:
        async with self.editing(press) as edit:
            proxy = await self._proxy(edit.move, number)
            if proxy.owner is not None:
                require_editor(edit.move)
            await self._hand(edit, proxy, edit.move.turn.person)
        await self.show_proxies(press, 0)

    async def _hand(self, edit: passages.Edit, proxy: ProxyName, owner: Person | None) -> None:
        table, turn = edit.move.table, edit.move.turn
        for numbers in as_chunks(proxy.entries, PAGE):
            rows = await self.journal.rows(table.id, numbers)
            edit.saved.extend(await proxies.handed_to(rows, owner, turn.person))
        if owner is not None and not may_overrule(table.game, turn):
            turn.say(
                _("📖 {who} says that they post as “{name}”.", who=Name.of(owner), name=proxy.name)
            )

    async def _proxy(self, now: Move[Any], number: int) -> ProxyName:
        names = (await proxies.proxy_names(self.bot.database, now.table)).values()
        if not (proxy := next((each for each in names if number in each.entries), None)):
            raise Refusal(passages.GONE)
        return proxy


def _about(table: AnyTable, proxy: ProxyName) -> str:
    whose = _("Nobody's") if proxy.owner is None else table.name_of(proxy.owner)
    return f"{plain(whose)} · {plain(ngettext('{n} post', '{n} posts', len(proxy.entries)))}"
