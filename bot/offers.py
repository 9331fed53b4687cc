"""The games that a server can start, and the card and menu that offer them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import discord
from discord.app_commands import Choice

from bot.cards import MOST_OPTIONS, Card, Menu, Option, Topic
from bot.controls import START, Dropdown
from bot.language import ENGLISH, language_of, speaking
from bot.press import Press
from bot.text import clip, lines, md, plain
from rules.core import Refusal, _, fold, listed

CHOOSE = Dropdown[str]("play.choose")
"""Takes an offer's key, or the number of another page of the menu."""

GAMES_A_PAGE = MOST_OPTIONS - 1  # since one option turns the page
MOST_FEATURED = 5
MOST_NAMED = 8


class Offer(NamedTuple):
    """A game to start or to learn."""

    key: str
    title: str
    pitch: str
    emoji: str
    colour: int
    begin: Callable[[Press, str], Awaitable[None]]
    """Opens a table, given its title or ""."""
    topics: Callable[[], Awaitable[Sequence[Topic]]]


class Offers:
    """Every game on offer: one for each game's cog, and then those from files."""

    def __init__(self, colour: int) -> None:
        self._colour = colour
        self.featured: list[Offer] = []
        self.sources: list[Callable[[int], Awaitable[list[Offer]]]] = []
        """Each lists more games, for the server with this id."""

    async def in_server(self, guild: int) -> list[Offer]:
        more = [offer for source in self.sources for offer in await source(guild)]
        return [*self.featured, *more]

    async def find(self, guild: int, typed: str) -> Offer:
        """Return the game with this key or title, or else the only one with it in its title."""
        offers, wanted = await self.in_server(guild), fold(typed.strip())
        exact = (o for o in offers if typed == o.key or wanted in _titles(o))
        if offer := next(exact, None):
            return offer
        partly = [o for o in offers if any(wanted in title for title in _titles(o))]
        if len(partly) == 1:
            return partly[0]
        known = [offer.title for offer in partly or offers]
        if len(known) > MOST_NAMED:
            known[MOST_NAMED:] = [_("{count} more", count=len(known) - MOST_NAMED)]
        raise Refusal(_("I know {games}. Pick one.", games=listed(known)))

    async def suggestions(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        offers, wanted = await self.in_server(interaction.guild_id or 0), fold(typed.strip())
        with speaking(language_of(interaction.locale) or ENGLISH):
            found = [o for o in offers if any(wanted in title for title in _titles(o))]
            return [Choice(name=clip(o.title, 100), value=o.key) for o in found[:MOST_OPTIONS]]

    async def invitation(self, guild: int, opening: str, title: str = "Tableside") -> Card:
        """Draw a card that offers to start a game."""
        featured = self.featured[:MOST_FEATURED]
        pitches = [lines(md("{} **{}**", game.emoji, game.title), game.pitch) for game in featured]
        buttons = [
            START.button(_("Start {game}", game=g.title), g.key, emoji=g.emoji, style="primary")
            for g in featured
        ]
        menu = start_menu(await self.in_server(guild))
        return Card(title, [opening, *pitches], controls=[buttons, menu], colour=self._colour)


def _titles(offer: Offer) -> set[str]:
    """Return what someone may type for a game: its title, in English or in their language."""
    return {fold(offer.title), fold(plain(offer.title))}


def start_menu(offers: Sequence[Offer], page: int = 0) -> Menu:
    return CHOOSE.menu(_("Start any game…"), game_options(offers, page))


def game_options(offers: Sequence[Offer], page: int) -> list[Option]:
    """List one page of games, with an option that leads to the next, or back to the first."""
    start = page * GAMES_A_PAGE if page * GAMES_A_PAGE < len(offers) else 0
    options = [Option(o.title, o.key, o.pitch) for o in offers[start : start + GAMES_A_PAGE]]
    if len(offers) > GAMES_A_PAGE:
        options.append(Option(_("More games…"), str(start // GAMES_A_PAGE + 1)))
    return options
