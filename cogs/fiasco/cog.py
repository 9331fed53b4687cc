"""Fiasco's commands and controls."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.book.manuscript import Look
from bot.cards import Card, Picture
from bot.client import Tableside
from bot.cog import slash, suggestions
from bot.engine.move import Move
from bot.game import GameCog
from bot.menu import cast, in_menu
from bot.press import Person, Press
from bot.story import passages
from bot.table import Table
from cogs.fiasco import COLOUR, controls, forms, scene_cards, score_cards, setup_cards, table_cards
from cogs.fiasco.fates import fates
from cogs.fiasco.listener import FiascoListener
from cogs.fiasco.playsets import catalogue
from cogs.fiasco.topics import TOPICS
from rules.core import Id, Name, Seat, Turn, _
from rules.fiasco import aftermath, characters, lobby, outcome, phases, scenes, tilt
from rules.fiasco import setup as the_setup
from rules.fiasco.dice import Colour
from rules.fiasco.game import Fiasco

CARDS: dict[type, Callable[[Table[Fiasco], Any], Card]] = {
    phases.Lobby: setup_cards.lobby_card,
    phases.Setup: setup_cards.setup_card,
    phases.Naming: setup_cards.naming_card,
    phases.Scene: scene_cards.scene_card,
    phases.TiltRoll: score_cards.tilt_roll_card,
    phases.Tilt: score_cards.tilt_card,
    phases.Break: score_cards.break_card,
    phases.Aftermath: score_cards.aftermath_card,
    phases.Montage: score_cards.montage_card,
}
PLAIN_BUTTONS: dict[str, Callable[[Fiasco, Turn, Id], None]] = {
    controls.JOIN.verb: lobby.join,
    controls.LEAVE.verb: lobby.leave,
    controls.BEGIN.verb: lobby.begin,
    controls.QUICK.verb: the_setup.quick_setup,
    controls.DEAL.verb: the_setup.deal,
    controls.SKIP.verb: the_setup.skip,
    controls.ACT_ONE.verb: the_setup.start_act_one,
    controls.CALL.verb: outcome.call_it,
    controls.KEEP.verb: scenes.keep,
    controls.ACT_TWO.verb: tilt.start_act_two,
}


class FiascoCog(GameCog[Fiasco]):
    """Fiasco."""

    state = Fiasco
    title = "Fiasco"
    emoji = "🧨"
    colour = COLOUR
    look_of_book = Look(colour, "dice", "pulp")
    pitch = _("Big plans go badly wrong, for three to five players and no GM.")
    topics = TOPICS
    cards_stay_home = True
    playing_on = _("To play on without them, anyone at the table can use `/fiasco away`.")

    group = app_commands.Group(name="fiasco", description="Play Fiasco, a caper with no GM.")

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self.reactions = FiascoListener(self)

    def card(self, table: Table[Fiasco], card: int) -> Card | None:
        game = table.game
        if card in game.waiting():
            return CARDS[type(game.phase)](table, game.phase)
        if card == game.chapter_card:
            return table_cards.chapter_card(table)
        ended = next((scene for scene in game.ended_scenes if scene.card == card), None)
        return scene_cards.ended_card(table, ended) if ended else None

    def picture(self, table: Table[Fiasco]) -> Picture | None:
        """Draw the table for the book, once the circle has closed."""
        return None if isinstance(table.game.phase, phases.Lobby) else table_cards.tableau(table)

    def summary(self, table: Table[Fiasco]) -> Card:
        return table_cards.table_card(table)

    def sheet(self, table: Table[Fiasco], seat: Seat) -> Card:
        return table_cards.sheet_card(table, seat)

    def cast_in_book(self, table: Table[Fiasco]) -> list[tuple[Name, list[str]]]:
        return table_cards.cast_in_book(table)

    async def begin(self, press: Press, title: str = "") -> None:
        """Open a lobby. A game of Fiasco goes by the title of its playset."""
        playset = catalogue.shipped()[0]
        if title.strip():
            playset = await catalogue.find(self.bot.library, press.guild, title)
        async with self.new_table(press, lobby.new_game(playset, catalogue.tilt()), "") as move:
            lobby.start(move.game, move.turn)

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        async with self.move(press) as move:
            _roll(move.game, move.turn, move.game.card, move.seat(player))

    async def catch_up(self, press: Press) -> None:
        await self.reactions.catch_up(press.channel)

    @asynccontextmanager
    async def move(self, press: Press) -> AsyncIterator[Move[Fiasco]]:
        """Make a move, after which the table goes by the title of its playset."""
        async with super().move(press) as move:
            yield move
            gathering = isinstance(move.game.phase, phases.Lobby)  # perhaps again, after an undo
            move.table.title = self.title if gathering else move.game.playset.title

    # Commands

    @slash(group)
    async def start(self, press: Press, playset: str = "") -> None:
        """Gather three to five players for Fiasco, with you as the host.

        Args:
            playset: The setting. You can also choose it in the lobby.
        """
        await self.begin(press, playset)

    @start.autocomplete("playset")
    async def titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        titles = await self.bot.library.pitches(interaction.guild_id or 0, catalogue.KIND)
        return suggestions(titles, typed)

    @in_menu("play", _("Make or change my character"), cast, form=True)
    @slash(group)
    async def character(
        self, press: Press, name: str = "", dead: bool | None = None, player: Person | None = None
    ) -> None:
        """Name or rename your character, or mark them dead.

        Args:
            name: What they are called.
            dead: Whether they have died. The dead keep their dice and their scenes.
            player: Whose character, if you are standing in for someone who is away.
        """
        if not (name or player) and dead is None:
            await self.ask_name(press)
            return
        async with self.move(press) as move:
            seat = move.seat(player)
            if name or dead is None:
                characters.rename(move.game, move.turn, seat, name)
            if dead is not None:
                characters.set_dead(move.game, move.turn, seat, dead)

    @character.autocomplete("name")
    async def names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await self.read_here(interaction)
        return suggestions(characters.spare_names(table.game) if table else (), typed)

    @in_menu("turns", _("Play on without someone"))
    @slash(group)
    async def away(self, press: Press, player: Person) -> None:
        """Play on without someone: anyone can make their moves until they act again.

        Args:
            player: Who has gone quiet.
        """
        async with self.move(press) as move:
            characters.mark_away(move.game, move.turn, move.seat(player))

    @in_menu("play", _("Take or vote for the die"), cast)
    @slash(group)
    async def die(self, press: Press, colour: Colour) -> None:
        """Take this scene's die, or vote for it, without using a reaction.

        Args:
            colour: White goes well for the character in the spotlight, and black badly.
        """
        async with self.move(press) as move:
            outcome.claim(move.game, move.turn, move.game.card, colour)

    # Any part of the game

    @controls.JOIN.pressed
    @controls.LEAVE.pressed
    @controls.BEGIN.pressed
    @controls.QUICK.pressed
    @controls.DEAL.pressed
    @controls.SKIP.pressed
    @controls.ACT_ONE.pressed
    @controls.CALL.pressed
    @controls.KEEP.pressed
    @controls.ACT_TWO.pressed
    async def press_plain(self, press: Press) -> None:
        await self.play(press, PLAIN_BUTTONS[press.address.verb], press.card)

    @controls.TABLE.pressed
    async def see_table(self, press: Press) -> None:
        self.bot.limits.spend(press.user)
        await press.whisper(self.summary((await self.read(press)).table))

    @controls.WEB.pressed
    async def read_web(self, press: Press) -> None:
        await press.whisper(table_cards.web_card((await self.read(press)).table))

    @controls.NAME.pressed
    async def ask_name(self, press: Press) -> None:
        now = await self.rehearse(press, Fiasco.take_part)
        own, spare = now.game.character(now.turn.seat), characters.spare_names(now.game)
        await press.ask(forms.name(own.name, own.pronouns, own.about, spare))

    @controls.NAME.submitted
    async def name_character(self, press: Press) -> None:
        async with self.move(press) as move:
            own = move.game.take_part(move.turn)
            filled = forms.name(own.name, own.pronouns, own.about).filled(press.answers)
            name, pronouns, about = map(filled.text, ("name", "pronouns", "about"))
            if name.strip() in ("", own.name):
                name = filled.text("offered") or name
            characters.introduce(move.game, move.turn, name, pronouns, about)

    # The lobby and the Setup

    @controls.FIRST.pressed
    async def choose_first(self, press: Press, seat: Seat) -> None:
        await self.play(press, lobby.choose_first, press.card, seat)

    @controls.PLAYSETS.pressed
    async def offer_playsets(self, press: Press) -> None:
        ours = catalogue.shipped()
        now = await self.rehearse(press, lobby.choose_playset, press.card, ours[0])
        pitches = await self.bot.library.pitches(press.guild, catalogue.KIND)
        language = now.table.language
        await press.whisper(
            setup_cards.playsets_card(press.card, list(pitches), len(ours), pitches, language)
        )

    @controls.PLAYSET.pressed
    async def choose_playset(self, press: Press, title: str, _menu: int) -> None:
        playset = await catalogue.find(self.bot.library, press.guild, title)
        await self.play(press, lobby.choose_playset, press.card, playset)

    @controls.WHERE.pressed
    async def choose_slot(self, press: Press, slot: int) -> None:
        await self.play(press, the_setup.choose_slot, press.card, slot)

    @controls.PICK.pressed
    async def spend_die(self, press: Press, purchase: controls.Purchase, slot: int) -> None:
        await self.play(press, the_setup.spend, press.card, slot, *purchase)

    @controls.SWAP.pressed
    async def swap(self, press: Press, slot: int) -> None:
        async with self.move(press) as move:
            move.watch(filter(None, [move.game.chapter_card]))  # which shows the cards
            the_setup.swap(move.game, move.turn, press.card, slot)

    # A scene

    @controls.FRAME.pressed
    async def frame(self, press: Press, stance: phases.Stance) -> None:
        await self.play(press, scenes.frame, press.card, stance)

    @controls.DIE.pressed
    async def claim(self, press: Press, colour: Colour) -> None:
        await self.play(press, outcome.claim, press.card, colour)

    @controls.DECIDE.pressed
    async def decide(self, press: Press, colour: Colour) -> None:
        await self.play(press, outcome.decide, press.card, colour)

    @controls.GIVE.pressed
    async def give(self, press: Press, to: Seat) -> None:
        await self.play(press, scenes.give, press.card, to)

    @controls.LINE.pressed
    async def ask_line(self, press: Press) -> None:
        await self.bot.engine.read(press, past=True)
        await press.ask(forms.line())

    @controls.LINE.submitted
    async def add_line(self, press: Press) -> None:
        async with passages.editing(self.bot.engine, self.bot.store.journal, press) as edit:
            edit.saved.append(passages.new(edit.move, passages.of(edit.move, press.text("line"))))

    # The Tilt and the Aftermath

    @controls.ROLL.pressed
    async def roll_hand(self, press: Press, seat: Seat | None) -> None:
        async with self.move(press) as move:
            _roll(move.game, move.turn, press.card, move.turn.seat if seat is None else seat)

    @controls.TILT.pressed
    async def spend_on_tilt(self, press: Press, face: int) -> None:
        await self.play(press, tilt.spend, press.card, face)

    @controls.FATES.pressed
    async def read_fates(self, press: Press) -> None:
        table = (await self.read(press)).table
        rolls = table.game.at(press.card, phases.Scoring)
        await press.whisper(score_cards.fates_card(table, rolls))

    @controls.MONTAGE.pressed
    async def ask_montage(self, press: Press) -> None:
        now = await self.rehearse(press, Fiasco.take_part)
        told = now.game.at(press.card, phases.Montage)
        await press.ask(forms.montage(now.game, told, now.turn.seat, now.turn.person))

    @controls.MONTAGE.submitted
    async def tell_montage(self, press: Press) -> None:
        async with self.move(press) as move:
            game, turn = move.game, move.turn
            game.take_part(turn)
            form = forms.montage(game, game.at(press.card, phases.Montage), turn.seat, turn.person)
            aftermath.tell_montage(game, turn, press.card, form.filled(press.answers).text("lines"))

    @controls.FINISH.pressed
    async def finish(self, press: Press) -> None:
        await self.play(press, aftermath.finish, press.card, fates())


def _roll(game: Fiasco, turn: Turn, card: Id, seat: Seat) -> None:
    no_roll = _("In Fiasco you roll only after each act. For plain dice, type /roll 2d6.")
    if isinstance(game.at(card, phases.Scoring, no_roll), phases.TiltRoll):
        tilt.roll(game, turn, card, seat)
    else:
        aftermath.roll(game, turn, card, seat, fates())


async def setup(bot: Tableside) -> None:
    cog = FiascoCog(bot)
    await bot.add_cog(cog)
    await bot.add_cog(cog.reactions)
