"""The one interface that a game's cog implements."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import ClassVar, Concatenate, Generic, ParamSpec

import discord

from bot.book.manuscript import Look
from bot.cards import Card, Picture, Topic, note
from bot.cog import Cog
from bot.controls import LANGUAGE, ROLL
from bot.engine.move import Move
from bot.language import LANGUAGES
from bot.offers import Offer
from bot.press import Person, Press, Where
from bot.table import About, G, Table
from bot.text import lines, md, plain
from rules.core import Name, Refusal, Seat, Turn, _, tidy
from rules.core.table import LONGEST_TITLE

__all__ = ["GameCog", "Topic"]

P = ParamSpec("P")


class GameCog(Cog, Generic[G]):
    """A game. Its cards are pure functions of the table, and its handlers only call rules."""

    state: type[G]
    title: ClassVar[str]
    emoji: ClassVar[str]
    colour: ClassVar[int]
    pitch: ClassVar[str]
    """One line on what the game is, for someone choosing."""
    topics: ClassVar[Sequence[Topic]] = ()
    playing_on: ClassVar[str] = _(
        "To play on without them, give their character to someone else with `/table seat`."
    )
    """What a second reminder tells the GM, or the table, of someone who has gone quiet."""
    cards_stay_home: ClassVar[bool] = False
    """Whether its cards go to the table's own channel, even when asked for in a thread."""
    look_of_book: ClassVar[Look | None] = None
    """Without one, its books are plain, in its colour."""

    def about(self, game: G) -> About:
        """Describe the game at one table. Only a cog that serves many games overrides this."""
        return About(self.title, self.look_of_book or Look(self.colour))

    def topics_of(self, game: G) -> Sequence[Topic]:
        """Return `/help` for the game at one table."""
        return self.topics

    def card(self, table: Table[G], card: int) -> Card | None:
        """Draw the thing in play that has this id, or return None if there is none."""
        raise NotImplementedError

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        """Make the roll that this game calls for; from `player`, if the GM named one.

        `what` is empty for **Just roll**, and for the table's **Roll** button.
        """
        raise NotImplementedError

    def summary(self, table: Table[G]) -> Card:
        """Draw the table as a whole: when it opens, and for `/table show`."""
        cast = lines(*(md("**{}**", table.name(seat)) for seat in table.game.cast()))
        roll = ROLL.button(_("Roll"), emoji="🎲", style="primary")
        return table.overview([self.pitch, cast], buttons=[roll])

    def sheet(self, table: Table[G], seat: Seat) -> Card:
        """Draw a seat's character, for `/sheet`."""
        if seat not in table.game.cast():
            raise Refusal(_("{who} has no character at this table.", who=table.game.who(seat)))
        portraits = [text for name, text in table.game.portraits() if name.seat == seat]
        return Card(table.name(seat), portraits[-1:])

    def cast_in_book(self, table: Table[G]) -> Sequence[tuple[Name, Sequence[str]]]:
        """Return every character there has been, with their sheet as paragraphs to print."""
        return [(name, [portrait]) for name, portrait in table.game.portraits()]

    def picture(self, table: Table[G]) -> Picture | None:
        """Draw the table for its book, if the game has a picture."""
        return None

    async def begin(self, press: Press, title: str = "") -> None:
        """Open a table: from the game's `start` command, or with no options from a button."""
        async with self.new_table(press, self.state(), title) as move:
            move.post(self.summary(move.table))

    async def catch_up(self, press: Press) -> None:
        """Take in what players did while the bot was away, before `/table show` posts."""

    # What a game's handlers and cards use.

    async def play(
        self,
        press: Press,
        rule: Callable[Concatenate[G, Turn, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Apply one rule as a move. The cards follow by themselves."""
        async with self.move(press) as move:
            rule(move.game, move.turn, *args, **kwargs)

    def move(self, press: Press) -> AbstractAsyncContextManager[Move[G]]:
        """Make a move that `play` cannot: one that names another player, or posts a card."""
        return self.bot.engine.move(press, self)

    async def read(self, press: Press) -> Move[G]:
        """Read the table. Nothing done to it is saved."""
        return await self.bot.engine.read(press, self)

    async def rehearse(
        self,
        press: Press,
        rule: Callable[Concatenate[G, Turn, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Move[G]:
        """Try a rule without saving, so that nobody fills in a form only to be refused."""
        move = await self.read(press)
        with move.naming():
            rule(move.game, move.turn, *args, **kwargs)
        return move

    async def read_here(self, interaction: discord.Interaction) -> Table[G] | None:
        """Return the channel's table, if this game is being played there, for an autocomplete."""
        table = await self.bot.engine.read_channel(Where.asked(interaction))
        return table if table and table.cog is self else None

    @asynccontextmanager
    async def new_table(self, press: Press, game: G, title: str) -> AsyncIterator[Move[G]]:
        with press.publicly():
            title = tidy(title, _("The title"), LONGEST_TITLE) or plain(self.about(game).title)
        async with self.bot.engine.start(press, self, game, title) as move:
            yield move
        press.table = move.table.view()
        if press.own_language != press.public_language:
            theirs, ours = LANGUAGES[press.own_language], LANGUAGES[press.public_language]
            offer = LANGUAGE.button(_("Play in {language}", language=theirs), press.own_language)
            news = md(_("This table plays in **{language}**.", language=ours))
            await press.whisper(note(news, buttons=[offer]))

    async def cog_load(self) -> None:
        await super().cog_load()
        key = self.state.key
        self.bot.games[key] = self
        self.bot.offers.featured.append(
            Offer(key, self.title, self.pitch, self.emoji, self.colour, self.begin, self._topics)
        )

    async def _topics(self) -> Sequence[Topic]:
        return self.topics
