"""One cog for Open table and every game from a file. A table keeps its own definition."""

from collections.abc import Sequence
from functools import partial

from bot.book.manuscript import Look
from bot.cards import Card, Topic
from bot.client import Tableside
from bot.library import Item, ItemSummary
from bot.offers import Offer
from bot.press import Press
from bot.table import About, Table
from bot.text import plain
from cogs.custom import cards, controls, files, forms, roll_cards, topics, turn_cards, words
from cogs.custom.rolling import RollControls
from cogs.custom.sheets import SheetControls
from cogs.custom.turns import TurnControls
from rules.core import Name, Seat, _, joined, listed, option_key, tidy
from rules.core.table import LONGEST_TITLE
from rules.custom import running
from rules.custom.state import Custom


class CustomCog(SheetControls, RollControls, TurnControls):
    """Open table, and games from a file."""

    state = Custom
    title = words.OPEN_TABLE
    emoji = "🎲"
    colour = 0x3F8F83
    pitch = _("Sheets, dice and a book for any other game. You bring the rules.")
    topics = topics.OPEN_TABLE
    playing_on = _(
        "To play on without them, press **[[Go on without them]]** or **[[Cancel]]** on their "
        "card, or give their character to someone else with `/table seat`."
    )

    def about(self, game: Custom) -> About:
        definition = game.definition
        look = Look(self.colour, "dice")
        if definition.from_file:
            look = Look(self.colour, "diamond" if definition.turns else "compass", "chronicle")
        return About(definition.title or self.title, look, definition.credit)

    def topics_of(self, game: Custom) -> Sequence[Topic]:
        return topics.topics(game.definition)

    def card(self, table: Table[Custom], card: int) -> Card | None:
        game = table.game
        if attempt := game.rolls.open.get(card):
            return roll_cards.attempt_card(table, attempt)
        if game.round and game.round.card == card:
            return turn_cards.round_card(table, game.round)
        result = game.rolls.results.get(card)
        return roll_cards.result_card(table, result) if result else None

    def summary(self, table: Table[Custom]) -> Card:
        return cards.table_card(table)

    def sheet(self, table: Table[Custom], seat: Seat) -> Card:
        return cards.sheet_card(table, seat)

    def cast_in_book(self, table: Table[Custom]) -> list[tuple[Name, list[str]]]:
        return cards.cast_in_book(table)

    # Games from a file

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.library.register(files.GameFiles())
        self.bot.offers.sources.append(self._offers)

    async def _offers(self, guild: int) -> list[Offer]:
        own = await self.bot.library.listed(guild, files.GameFiles.key)
        games: list[Item | ItemSummary] = [*own, *files.shipped()]
        return [
            Offer(
                f"file.{option_key(game.title)}",
                game.title,
                game.pitch,
                files.EMOJI,
                self.colour,
                partial(self._begin_file, game.title),
                partial(self._topics_of_file, guild, game.title),
            )
            for game in games
        ]

    async def _topics_of_file(self, guild: int, title: str) -> Sequence[Topic]:
        return topics.topics(await files.called(self.bot.library, guild, title))

    async def _begin_file(self, name: str, press: Press, title: str) -> None:
        game = Custom(definition=await files.called(self.bot.library, press.guild, name))
        async with self.new_table(press, game, title) as move:
            running.start(move.game, move.turn)
            move.post(self.summary(move.table))

    @controls.UPDATE.pressed
    async def take_up(self, press: Press, confirmed: bool) -> None:
        now = await self.rehearse(press, running.require_may_set_up)
        new = await files.newest(self.bot.library, press.guild, now.game.definition.title)
        if confirmed:
            await self.play(press, running.take_up, new)
            return
        lost = running.losses((await self.read(press)).game, new)
        await self.rehearse(press, running.take_up, new)
        question = _("Play on with the library's newest “{title}”?", title=new.title)
        cost = _("Characters keep all that they have.")
        if lost:
            cost = _("What no longer fits is lost, in {fields}.", fields=listed(lost))
        await press.ask_first(
            joined([question, cost], " "),
            controls.UPDATE.button(_("Update"), True, style="primary"),
        )

    # Open table

    @controls.SET_UP.pressed
    async def ask_set_up(self, press: Press) -> None:
        now = await self.rehearse(press, running.require_may_set_up)
        await press.ask(forms.set_up(now.table))

    @controls.SET_UP.submitted
    async def set_up(self, press: Press) -> None:
        async with self.move(press) as move:
            table = move.table
            typed = forms.set_up(table).filled(press.answers)
            running.set_up(
                move.game, move.turn, typed.text("game"), has_gm=typed.text("gm") == "gm"
            )
            title = tidy(typed.text("title"), _("The title"), LONGEST_TITLE)
            table.title = title or plain(table.about.title)
            move.post(self.summary(table))


async def setup(bot: Tableside) -> None:
    await bot.add_cog(CustomCog(bot))
