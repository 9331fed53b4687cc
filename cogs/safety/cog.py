"""`/xcard` and `/lines`. Nothing here shows, logs or stores who asked."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

import discord

from bot.cards import Card, Option
from bot.client import Tableside
from bot.clock import now, timestamp
from bot.cog import Cog, slash
from bot.controls import OPTIONS, Dropdown
from bot.db.channels import ChannelGuild
from bot.db.links import Links
from bot.engine.engine import require_server
from bot.engine.locate import linked_at
from bot.engine.move import Move
from bot.menu import anyone, in_menu
from bot.messages.requests import REQUEST_ERRORS
from bot.press import Press
from bot.text import lines, md, mention_user, small
from cogs.safety.posts import FoldedPosts
from cogs.safety.store import LONGEST_BOUNDARY, Boundaries, Boundary, add_boundaries
from rules.core import Refusal, _, fold, option_key, pgettext, tidy
from rules.core.admission import require_admitted

COLOUR = 0xD83C3E
MOST_OF_A_KIND = 25
X_CARD_SECONDS = 600
"""An X-card after longer than this is about something else, so the earlier one stays."""
REMOVE = Dropdown[str, str]("lines.remove")
"""Takes the option's key, then its kind."""
KINDS = {
    "line": _("**Lines** stay out of the story altogether:"),
    "veil": _("**Veils** can happen, but off screen:"),
}
PLURALS = {"line": pgettext("safety", "lines"), "veil": pgettext("safety", "veils")}
REMOVAL = {"line": _("Remove a line, in public"), "veil": _("Remove a veil, in public")}
ADD = _("Add a line or a veil")
TITLE = _("🛡️ Lines and veils")
HOW_TO_ADD = _("To add one without your name, type /lines and pick line or veil.")
X_CARD = Card(
    _("✋ X-card"),
    [
        _(
            "Someone would like to pause, or to move on from what just happened. "
            "Skip it, rewind it or change it, then carry on."
        ),
        _("Nobody has to say who, or why. /lines keeps a subject out for good."),
    ],
    colour=COLOUR,
)


class SafetyCog(Cog):
    """Safety tools."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._boundaries = Boundaries(bot.database)
        self._x_cards = FoldedPosts(bot.outbox.recent, X_CARD_SECONDS)
        self._lists = FoldedPosts(bot.outbox.recent, inf)

    @in_menu("safety", _("X-card: pause, without my name"), anyone, after_end=True, rank=-1)
    @slash()
    async def xcard(self, press: Press) -> None:
        """Ask the channel to pause or move on. Nobody can see who asked."""
        require_server(press)
        again = _("Asked for again at {time}.", time=timestamp(now(), "t"))
        try:
            await self._x_cards.post(press, X_CARD, replace(X_CARD, prompt=again))
            await press.whisper(_("Your X-card is posted, without your name."))
        except REQUEST_ERRORS as error:
            await press.whisper(
                _(
                    "I couldn't post your X-card: {cause}. "
                    "Nobody has seen that you asked. You could message the GM or a moderator.",
                    cause=press.explain(error),
                )
            )

    @in_menu("safety", _("See the lines and veils"), anyone, after_end=True)
    @in_menu("safety", ADD, form=True, after_end=True)
    @slash(name="lines")
    async def lines_and_veils(self, press: Press, line: str = "", veil: str = "") -> None:
        """See what this channel keeps out of its stories, or add to it without your name.

        Args:
            line: A subject to keep out of the story altogether.
            veil: A subject that can happen, but off screen.
        """
        require_server(press)
        typed = {
            "line": tidy(line, _("That line"), LONGEST_BOUNDARY),
            "veil": tidy(veil, _("That veil"), LONGEST_BOUNDARY),
        }
        if wanted := [(kind, text) for kind, text in typed.items() if text]:
            await self._add(press, wanted)
        else:
            await self._show(press)

    async def _add(self, press: Press, wanted: list[Boundary]) -> None:
        if press.table:
            require_admitted(press.table.roster(), press.user, moderator=press.moderator)
        channels, stored_in = (
            await self._channels(press),
            _storage_channel(press, self.bot.store.links),
        )
        async with self.bot.store.lock(stored_in.channel):
            kept = await self._kept(channels)
            known = {(kind, fold(text)) for kind, text in kept}
            new = [(kind, text) for kind, text in wanted if (kind, fold(text)) not in known]
            for kind, _text in new:
                if len(_of(kind, kept)) >= MOST_OF_A_KIND:
                    raise Refusal(
                        _(
                            "This channel has {most} {kind}, which is the limit. "
                            "The GM or a moderator can remove one with /lines.",
                            most=MOST_OF_A_KIND,
                            kind=PLURALS[kind],
                        )
                    )
            await self.bot.database.write(add_boundaries(stored_in, new))
        press.committed = True
        # One that was there already is posted too: asking again means that it needs saying.
        try:
            with press.publicly():
                card = _card(sorted(kept + new), _("Someone added to these."))
            await self._lists.post(press, card)
            await press.whisper(_("That is saved and posted, without your name."))
        except REQUEST_ERRORS as error:
            await press.whisper(
                _(
                    "That is saved without your name, but I couldn't post it: "
                    "{cause}. Anyone can read it with /lines.",
                    cause=press.explain(error),
                )
            )

    async def _channels(self, press: Press) -> set[int]:
        """Return whose lines and veils hold here: its own, its channel's, and a linked table's."""
        channels, store = _nearby(press), self.bot.store
        for place in _nearby(press):
            if (link := store.links.at(place)) and await linked_at(store, place):
                channels |= {link.home, link.above} - {0}
        return channels

    async def _kept(self, channels: set[int]) -> list[Boundary]:
        kept = [await self._boundaries.of(channel) for channel in channels]
        return sorted({boundary for some in kept for boundary in some})

    async def _show(self, press: Press) -> None:
        kept = await self._kept(await self._channels(press))
        card = _card(kept, HOW_TO_ADD)
        if press.moderator or _is_gm(press):
            card.controls = [
                REMOVE.menu(REMOVAL[kind], options[:MOST_OF_A_KIND], kind)
                for kind in KINDS
                if (options := [Option(text, option_key(text)) for text in _of(kind, kept)])
            ]
        card.controls = [[OPTIONS.button(ADD, "lines?", style="primary")], *card.controls]
        await press.whisper(card, replace=True)

    @REMOVE.pressed
    async def remove(self, press: Press, key: str, kind: str) -> None:
        if not (press.moderator or _is_gm(press)):
            raise Refusal(_("Only the GM or a moderator can remove a line or a veil."))
        channels = await self._channels(press)
        text = {option_key(text): text for text in _of(kind, await self._kept(channels))}.get(key)
        if not text:
            raise Refusal(_("That one has been removed already."))
        kept_in = [each for each in channels if (kind, text) in await self._boundaries.of(each)]
        if not (removable := [each for each in kept_in if await self._may_remove(press, each)]):
            raise Refusal(_("That one is kept in another channel. Remove it there."))
        for channel in removable:
            await self._boundaries.remove(channel, kind, text)
        press.committed = True
        await self._show(press)
        with press.publicly():
            card = _card(await self._kept(channels), HOW_TO_ADD)
        places = list(dict.fromkeys([press.channel, *removable]))
        await self._lists.redraw_all(press, card, places)
        # The words may be an insult, but a real limit must not go unnoticed.
        who, hidden = mention_user(press.user), md("||{}||", text)
        news = (
            _("{who} removed a line: {text}", who=who, text=hidden)
            if kind == "line"
            else _("{who} removed a veil: {text}", who=who, text=hidden)
        )
        for channel in places:
            await press.post(news, channel)

    async def _may_remove(self, press: Press, channel: int) -> bool:
        """Keep each to their own: anyone can be a GM, by starting a game in a thread."""
        if press.moderator and channel in _nearby(press):  # which need not make them one elsewhere
            return True
        if not (press.table and _is_gm(press)):
            return False
        playing = await self.bot.store.read(channel)
        if playing and not playing.ended:
            return playing.id == press.table.id
        return channel in (press.channel, _storage_channel(press, self.bot.store.links).channel)


async def bring_boundaries(move: Move[Any], kept: Boundaries, boundaries: list[Boundary]) -> None:
    """Give the move's channel the lines and veils of a game that is coming to it, and post them."""
    where = move.press.where
    if new := await kept.missing(where.channel, boundaries):
        place = ChannelGuild(where.channel, move.table.guild, where.parent)
        move.extra_writes += add_boundaries(place, new)
        move.post(_card(sorted(boundaries), _("These came with the game. /lines shows them all.")))


def _is_gm(press: Press) -> bool:
    return bool(press.table and press.table.roster().is_gm(press.user))


def _nearby(press: Press) -> set[int]:
    return {press.channel, press.where.parent} - {0}


def _storage_channel(press: Press, links: Links) -> ChannelGuild:
    """Return where a new one is kept: with the table, or else with the channel, if it is public."""
    where, guild = press.where, press.guild
    if press.table and press.table.channel != where.channel:
        link = links.at(where.channel) or links.at(where.parent)
        above = link.above if link and link.table == press.table.id else 0
        return ChannelGuild(press.table.channel, guild, above)
    # The posts of a forum have no chat in common, and strangers play in them.
    parent = getattr(press.interaction and press.interaction.channel, "parent", None)
    if where.public_thread and not isinstance(parent, discord.ForumChannel):
        return ChannelGuild(where.parent, guild)
    return ChannelGuild(where.channel, guild, where.parent)


def _of(kind: str, boundaries: Sequence[Boundary]) -> list[str]:
    return [text for its_kind, text in boundaries if its_kind == kind]


def _card(boundaries: Sequence[Boundary], footer: str) -> Card:
    lists = [
        lines(md(heading), *(md("- {}", text) for text in _of(kind, boundaries) or [_("none yet")]))
        for kind, heading in KINDS.items()
    ]
    return Card(TITLE, lists, small(footer), colour=COLOUR)


async def setup(bot: Tableside) -> None:
    await bot.add_cog(SafetyCog(bot))
