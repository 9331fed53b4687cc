"""Starting a game from a button, looking at one, and fetching its cards from other places."""

from typing import Any, Literal

from bot.cards import Button, Card, note
from bot.cog import Cog, slash
from bot.controls import NUDGE_BUTTON, START, Control
from bot.engine.move import Move
from bot.engine.router import unknown
from bot.menu import anyone, cast, in_menu
from bot.press import Person, Press
from bot.text import Md, go_to_card, join, lines, md, mention_channel
from cogs.pictures import sheet_with_portrait
from cogs.table.cards import channel_of, link_to, title_of
from cogs.table.group import TABLE
from cogs.table.visibility import Visibility
from rules.core import Refusal, _, ngettext

Which = Literal["all", "closed", "home"]
BRING = Control[Which]("table.bring")
"""Brings here all the waiting cards, or those in closed threads; or sends those here home."""

MOST_LISTED = 12


class Showing(Cog):
    """`/sheet` and `/table show`."""

    @START.pressed
    async def start(self, press: Press, key: str) -> None:
        game = self.bot.games.get(key)
        await (game.begin(press) if game else unknown(press))

    @in_menu("play", _("See my sheet"), cast)
    @in_menu("play", _("See someone's sheet"), anyone, form=True)
    @slash()
    async def sheet(self, press: Press, player: Person | None = None) -> None:
        """Look at a character in this channel's game.

        Args:
            player: Whose character, if not yours.
        """
        now = await self.bot.engine.read(press)
        with now.naming():
            seat = now.seat(player)
        await press.whisper(await sheet_with_portrait(self.bot, now, seat))

    @in_menu("turns", _("Bring the cards down here"), anyone, rank=-1)
    @slash(TABLE)
    async def show(self, press: Press) -> None:
        """Post the table and whatever it is waiting for, at the bottom of the chat."""
        cog = await self.bot.engine.game_at(press)
        await cog.catch_up(press)
        visibility = await self._look_up_cards(press)
        async with self.bot.engine.move(press, anyone=True) as move:
            table = move.table
            here = [card for card in table.waiting() if move.channel_of(card) == press.channel]
            self.bot.limits.spend(press.user, len(here))
            summary = cog.summary(table)
            summary.controls = [*summary.controls, _buttons(move, here)]
            move.post(summary)
            if away := [card for card in table.waiting() if card not in here]:
                move.post(_elsewhere(move, away, visibility))
            move.post_again(here)

    @BRING.pressed
    async def bring(self, press: Press, which: Which) -> None:
        visibility = await self._look_up_cards(press)
        async with self.bot.engine.move(press) as move:
            table = move.table
            to = table.channel if which == "home" else press.channel
            cards = [card for card in table.waiting() if move.channel_of(card) != to]
            if which == "home":
                cards = [card for card in cards if move.channel_of(card) == press.channel]
            elif which == "closed":
                cards = [card for card in cards if visibility.is_closed(move.channel_of(card))]
            if not cards:
                raise Refusal(_("Those cards are no longer waiting there."))
            if not (cards := [card for card in cards if _may_bring(move, card, visibility)]):
                raise Refusal(
                    _(
                        "Only the {gm} or whoever a card is waiting for can move it.",
                        gm=move.game.gm_title,
                    )
                )
            self.bot.limits.spend(press.user, len(cards))
            move.post_again(cards, to)

    async def _look_up_cards(self, press: Press) -> Visibility:
        """Look up where the cards are, ahead of a move, which may not wait for Discord."""
        table, visibility = (await self.bot.engine.read(press)).table, Visibility(press.interaction)
        await visibility.look_up(channel_of(table, card) for card in table.waiting())
        return visibility


def _buttons(move: Move[Any], here: list[int]) -> list[Button]:
    table, buttons = move.table, []
    if any(move.before(card).awaited for card in table.waiting()):
        buttons.append(NUDGE_BUTTON)
    if here and move.press.channel != table.channel:
        buttons.append(BRING.button(_("Move to the main channel"), "home"))
    return buttons


def _elsewhere(move: Move[Any], cards: list[int], visibility: Visibility) -> Card:
    """List the cards that wait in other places, naming only those that all here can see."""
    table, here = move.table, move.press.channel
    open_ = [card for card in cards if visibility.open_to_readers(move.channel_of(card), here)]
    entries = [_entry(move, card) for card in open_[:MOST_LISTED]]
    if unlisted := len(cards) - len(entries):
        rest = ngettext(
            "{n} card in a place not shown here. `/table waiting` finds yours.",
            "{n} cards in places not shown here. `/table waiting` finds yours.",
            unlisted,
        )
        entries.append(md("- {}", md(rest)))
    buttons = [] if table.cog.cards_stay_home else [BRING.button(_("Bring them here"), "all")]
    closed = [card for card in cards if visibility.is_closed(move.channel_of(card))]
    if 0 < len(closed) < len(cards):
        buttons.append(BRING.button(_("Only those in closed threads"), "closed"))
    return note(lines(md(_("**Waiting elsewhere**")), *entries), buttons=buttons)


def _entry(move: Move[Any], card: int) -> Md:
    link = go_to_card(link_to(move.table, card))
    return md(
        "- {}",
        join(" · ", [title_of(move.table, card), mention_channel(move.channel_of(card)), link]),
    )


def _may_bring(move: Move[Any], card: int, visibility: Visibility) -> bool:
    """Let anyone rescue a card from a closed thread, but not break up a scene or expose one."""
    channel = move.channel_of(card)
    if (
        move.turn.by_gm
        or move.press.user in move.before(card).awaited
        or visibility.is_deleted(channel)
    ):
        return True
    return visibility.sees(channel) and (move.turn.moderator or visibility.is_closed(channel))
