"""`/draw`, and the buttons of its cards."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cards import Card, Option, note
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.controls import Control, Dropdown
from bot.draw_card import AGAIN, LOOK, REVEAL, SHUFFLE, face_up
from bot.language import ENGLISH, language_of, speaking
from bot.menu import in_menu
from bot.press import Press, Where
from bot.text import join, md, plain, small
from cogs.draw.catalogue import Catalogue
from cogs.draw.request import MY_SECRETS, DrawRequest, read_request, suggest
from rules.core import Game, Id, Refusal, _, fold, joined, option_key, tidy
from rules.core.deck import MOST_AT_ONCE, Draw
from rules.oracles import Drawer, RandomTable, Tables, draws

PICK_SECRET = Dropdown[Id]("draw.secrets")
SHOW = Control[int]("draw.show")
"""Reveals a secret draw that was made outside any game. Takes the number of its draft."""

LONGEST_QUESTION = 300
GONE = _("That table or deck is no longer here. /draw lists those that are.")


class DrawCog(Cog):
    """Random tables and decks."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._revealing = asyncio.Lock()  # so that a double click reveals a draw once

    @in_menu("play", _("Draw from a table or a deck"))
    @slash()
    async def draw(
        self,
        press: Press,
        what: str,
        count: app_commands.Range[int, 1, MOST_AT_ONCE] = 1,
        secret: bool = False,
    ) -> None:
        """Draw from a random table or a deck, or ask the oracle a yes-or-no question.

        Args:
            what: A table or a deck from the list, or a question such as: Is the door locked?
            count: How many to draw.
            secret: Show it only to you, until you reveal it.
        """
        if fold(what) in (fold(MY_SECRETS), fold(plain(MY_SECRETS))):
            await self._list_secrets(press)
            return
        catalogue = await self._catalogue(press)
        with press.publicly():  # The names on the table's cards may be in another language.
            as_shown = {fold(plain(each.name)): each for each in catalogue.sources.values()}
        typed = tidy(what, _("The question"), 2 * LONGEST_QUESTION)
        request = read_request(typed, as_shown | catalogue.sources)
        request.count, request.secret = max(count, request.count), secret or request.secret
        await self._draw(press, catalogue, request)

    @draw.autocomplete("what")
    async def names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await self.bot.engine.read_channel(Where.asked(interaction))
        game = table.game if table else None
        catalogue = await Catalogue.of(self.bot.library, interaction.guild_id or 0, game)
        person = table.roster.person_of(interaction.user.id) if table else None
        mine = game and person is not None and draws.secrets_of(game, person)
        with speaking(language_of(interaction.locale) or ENGLISH):
            return suggest(typed, catalogue.sources, game.decks if game else {}, secrets=bool(mine))

    @AGAIN.pressed
    async def again(self, press: Press, name: str, deck: bool) -> None:
        press.address = press.address._replace(card=0)  # The new draw has a card of its own.
        catalogue = await self._catalogue(press)
        source = next((s for s in catalogue.sources.values() if option_key(s.name) == name), None)
        if not source:
            raise Refusal(GONE)
        await self._draw(press, catalogue, DrawRequest(source, count=1, deck=deck))

    @SHUFFLE.pressed
    async def shuffle(self, press: Press, name: str, shuffles: int) -> None:
        catalogue = await self._catalogue(press)
        key = next((key for key in catalogue.sources if option_key(key) == name), "")
        table = (await catalogue.load(catalogue.sources[key]))[0] if key else None
        async with self.bot.engine.move(press) as move:
            if not (table and (deck := move.game.decks.get(key))):
                raise Refusal(GONE)
            draws.shuffle(move.game, move.turn, deck, shuffles)
            deck.restock(table.entries)  # which takes up any correction to its file

    @LOOK.pressed
    @PICK_SECRET.pressed
    async def look(self, press: Press, number: Id) -> None:
        found, afresh = await self._own_secret(press, number)
        again = _("An export leaves out secret draws, so I have drawn this one afresh.")
        await press.whisper(_in_private(found, number, small(again) if afresh else ""))

    @REVEAL.pressed
    async def reveal(self, press: Press, number: Id) -> None:
        await self._own_secret(press, number)
        press.address = press.address._replace(card=number)
        async with self.bot.engine.move(press, past=True) as move:
            draws.reveal(move.game, move.turn, number)
            if move.table.ended:  # It has no cards in play, and an undo would start it again.
                move.turn.undoable = False
                move.post(note(*map(move.table.line, move.turn.story)))
            else:
                move.post_again([number])

    @SHOW.pressed
    async def show(self, press: Press, number: int) -> None:
        async with self._revealing:
            if not (stored := await self.bot.drafts.find(press.user, f"draw:{number}")):
                raise Refusal(_("That draw has been revealed or taken back, or is no longer kept."))
            await self.bot.drafts.drop(press.user, f"draw:{number}")
        await self._post_without_game(press, Draw.model_validate_json(stored))

    async def _catalogue(self, press: Press) -> Catalogue:
        game: Game | None = (await self.bot.engine.read(press)).game if press.table else None
        return await Catalogue.of(self.bot.library, press.guild, game)

    async def _draw(self, press: Press, catalogue: Catalogue, request: DrawRequest) -> None:
        if request.count > MOST_AT_ONCE:
            raise Refusal(_("Draw up to {most} at once.", most=MOST_AT_ONCE))
        table, tables = await catalogue.load(request.source)
        table.deck |= request.deck
        question = tidy(request.question, _("The question"), LONGEST_QUESTION)
        asked = Draw(
            person=0,
            name=table.name,
            count=request.count,
            results=[],
            question=question,
            secret=request.secret,
        )
        if press.table:
            await self._draw_at_table(press, tables, table, asked)
            return
        made = draws.make(Drawer(tables, self.bot.dice), table, asked)
        if made.secret:
            number = press.interaction.id if press.interaction else 0
            stored = made.model_dump_json()
            await self.bot.drafts.keep(press.user, press.channel, f"draw:{number}", stored)
            reveal = SHOW.button(_("Reveal"), number, emoji="👁️")
            await press.whisper(replace(_card_without_game(made, ""), controls=[[reveal]]))
        else:
            await self._post_without_game(press, made)

    async def _post_without_game(self, press: Press, made: Draw) -> None:
        with press.publicly():
            card = _card_without_game(made, press.player.name)
        await press.post(card)

    async def _draw_at_table(
        self, press: Press, tables: Tables, table: RandomTable, asked: Draw
    ) -> None:
        try:
            async with self.bot.engine.move(press) as move:
                draws.draw(move.game, move.turn, tables, table, asked)
                number = move.turn.last_id
                made = move.game.draws[number]
        except draws.TooFewCards as short:
            deck = short.deck
            shuffle = SHUFFLE.button(_("Shuffle"), option_key(deck.name), deck.shuffles, emoji="🔀")
            await press.whisper(note(short.reason, buttons=[shuffle] * bool(deck.drawn)))
            return
        if made.secret:
            await press.whisper(_in_private(made, number))

    async def _own_secret(self, press: Press, number: Id) -> tuple[Draw, bool]:
        """Return one of the presser's secret draws, and whether it had to be made again."""
        now = await self.bot.engine.read(press, past=True)
        with now.naming():
            found = draws.own_secret(now.game, now.turn, number)
        if found.results:
            return found, False
        catalogue = await self._catalogue(press)
        if not (source := catalogue.sources.get(fold(found.name))):
            raise Refusal(GONE)
        table, tables = await catalogue.load(source)
        table.deck = found.left is not None
        async with self.bot.engine.move(press) as move:
            draws.draw_afresh(move.game, move.turn, number, tables, table)
            return move.game.draws[number], True

    async def _list_secrets(self, press: Press) -> None:
        now = await self.bot.engine.read(press, past=True)
        mine = {n: now.game.draws[n] for n in draws.secrets_of(now.game, now.turn.person)}
        if not mine:
            raise Refusal(_("You have no secret draws at this table."))
        told = {n: joined([r.text for r in each.results], "; ") for n, each in mine.items()}
        body = [join(" · ", [md("**{}**", each.name), told[n]]) for n, each in mine.items()]
        options = [Option(told[n] or each.name, str(n), each.name) for n, each in mine.items()]
        menu = PICK_SECRET.menu(_("Look at one, or reveal it…"), options)
        await press.whisper(Card(joined(["🙈", MY_SECRETS], " "), body, controls=[menu]))


def _in_private(secret: Draw, number: Id, remark: str = "") -> Card:
    reveal = REVEAL.button(_("Reveal"), number, emoji="👁️")
    return replace(face_up(secret), prompt=remark, controls=[[reveal]])


def _card_without_game(made: Draw, who: str) -> Card:
    """Draw the card for a channel that has no game, and so keeps no deck."""
    card = face_up(made.model_copy(update={"left": None}), who)
    if made.left is not None:
        whole = _("With no game here, each draw is from a whole deck. `/play` starts one.")
        card.prompt = small(md(whole))
    return card


async def setup(bot: Tableside) -> None:
    cog = DrawCog(bot)
    bot.allow_anywhere(cog.draw)
    await bot.add_cog(cog)
