"""Fiction First's commands and controls."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.book.manuscript import Look
from bot.cards import Card
from bot.client import Tableside
from bot.cog import slash, suggestions
from bot.engine.move import Move
from bot.forms import Form
from bot.menu import in_menu, the_gm
from bot.press import Person, Press
from bot.table import Table
from bot.text import lines
from cogs.fiction_first import breath_cards, cards, contest_cards, controls, forms
from cogs.fiction_first.contest_controls import ContestControls
from cogs.fiction_first.topics import TOPICS
from rules.core import Name, Refusal, Seat, _
from rules.fiction_first import FictionFirst, contests, evenings, last_breath, pins, sheets


class FictionFirstCog(ContestControls):
    """Fiction First."""

    state = FictionFirst
    title = "Fiction First"
    emoji = "🪶"
    colour = 0x2E9E8F
    look_of_book = Look(colour, "compass", "chronicle")
    pitch = _(
        "A campaign with a GM, in any setting. No numbers: you win by arguing from the story."
    )
    topics = TOPICS

    group = app_commands.Group(name="fiction", description="Play a Fiction First campaign.")

    def card(self, table: Table[FictionFirst], card: int) -> Card | None:
        game = table.game
        if contest := game.contests.open.get(card):
            return contest_cards.contest_card(table, contest)
        if result := game.contests.results.get(card):
            return contest_cards.result_card(table, result, told=card in table.told)
        if breath := game.breaths.open.get(card):
            return breath_cards.breath_card(table, breath)
        if breath := game.breaths.results.get(card):
            return breath_cards.fate_card(table, breath)
        if ending := game.endings.get(card):
            return cards.ending_card(table, card, ending)
        for seat, character in game.characters.items():
            if character.review and character.review.id == card:
                return cards.review_card(table, seat, character.review)
        return None

    def summary(self, table: Table[FictionFirst]) -> Card:
        return cards.table_card(table)

    def sheet(self, table: Table[FictionFirst], seat: Seat) -> Card:
        return cards.sheet_card(table, seat)

    def cast_in_book(self, table: Table[FictionFirst]) -> list[tuple[Name, list[str]]]:
        return cards.cast_in_book(table)

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        async with self.move(press) as move:
            contests.call(move.game, move.turn, what, move.seat(player))

    # Commands

    @slash(group)
    async def start(self, press: Press, title: str = "") -> None:
        """Open a Fiction First campaign in this channel, with you as its GM.

        Args:
            title: A name for the campaign.
        """
        await self.begin(press, title)

    @in_menu("play", _("Make or change my character"))
    @slash(group)
    async def character(self, press: Press) -> None:
        """Make your character, paste one in, or change them."""
        await self.ask_character(press)

    @in_menu("play", _("Change what sheets ask for"), the_gm)
    @slash(group)
    async def template(self, press: Press) -> None:
        """GM: change which facts a character sheet asks for."""
        await self.ask_template(press)

    @in_menu("play", _("Add or remove a note"), form=True)
    @slash(group)
    async def note(
        self, press: Press, text: str = "", player: Person | None = None, remove: str = ""
    ) -> None:
        """Write a wound, a spell or an item on a sheet, or take one off.

        Args:
            text: The note to add, such as: A broken arm
            player: GM: whose sheet.
            remove: A note that is no longer true.
        """
        async with self.move(press) as move:
            if not (text or remove):
                raise Refusal(_("Give the “text” of a note to add, or pick one to “remove”."))
            if remove:
                sheets.remove_note(move.game, move.turn, remove, move.seat(player))
            if text:
                sheets.add_note(move.game, move.turn, text, move.seat(player))

    @note.autocomplete("remove")
    async def note_texts(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        table = await self.read_here(interaction)
        whose = interaction.namespace.player or interaction.user
        seat = table.roster.find(whose.id) if table else None
        notes = table.game.sheet(seat).notes if table and seat is not None else []
        return suggestions((note.text for note in reversed(notes)), typed)

    @in_menu("turns", _("End the evening"), the_gm)
    @slash(group, "end-session")
    async def end_session(self, press: Press) -> None:
        """GM: close this evening's play. Hanging fates are told, and characters gain experience."""
        now = await self.read(press)
        ended = now.game.evenings_ended
        if question := evenings.question_before_ending(now.game, now.turn):
            again = controls.END_EVENING.button(_("End another evening"), ended, style="danger")
            await press.ask_first(now.table.sentence([question]), again)
        else:
            await self._end_evening(press, ended)

    @controls.END_EVENING.pressed
    async def end_empty_session(self, press: Press, ended: int) -> None:
        await self._end_evening(press, ended)
        await press.whisper(_("Evening {number} is over", number=ended + 1), replace=True)

    async def _end_evening(self, press: Press, ended: int) -> None:
        async with self.move(press) as move:
            move.post_again(move.game.hanging())
            evenings.end_session(move.game, move.turn, ended)

    @in_menu("play", _("Call a Last Breath"), form=True)
    @slash(group, "last-breath")
    async def draw_last_breath(
        self, press: Press, player: Person | None = None, business: str = ""
    ) -> None:
        """Give a dying character one last roll against death.

        Args:
            player: GM: whose character is dying.
            business: Their unfinished business, worth +1 if the GM finds it real.
        """
        async with self.move(press) as move:
            last_breath.begin(move.game, move.turn, move.seat(player), business)

    @in_menu("play", _("Reveal a fate"), the_gm, form=True)
    @slash(group)
    async def reveal(self, press: Press, player: Person | None = None) -> None:
        """GM: tell the table how a Last Breath came out.

        Args:
            player: Whose fate, if several are hanging.
        """
        async with self.move(press) as move:
            seat = move.seat(player) if player else None
            move.post_again([last_breath.reveal_for(move.game, move.turn, seat)])

    # Sheets

    @controls.CHARACTER.pressed
    async def ask_character(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.character(now.game, now.turn.seat))

    @controls.CHARACTER.submitted
    async def write_character(self, press: Press) -> None:
        async with self.move(press) as move:
            with press.privately():  # the form's labels were in its reader's language
                spoken, form = forms.spoken(), forms.character(move.game, move.turn.seat)
            filled = form.filled(press.answers)
            name, belongings, facts = map(filled.text, ("name", "belongings", "facts"))
            remarks = sheets.write(move.game, move.turn, name, belongings, facts, spoken)
        if remarks:
            await press.whisper(lines(*remarks))

    @controls.APPROVE.pressed
    async def approve(self, press: Press) -> None:
        await self.play(press, sheets.approve, press.card)

    @controls.CHANGES.pressed
    async def ask_changes(self, press: Press) -> None:
        await press.ask(_changes_form(await self.read(press)))

    @controls.CHANGES.submitted
    async def request_changes(self, press: Press) -> None:
        async with self.move(press) as move:
            text = _changes_form(move).filled(press.answers).text("changes")
            sheets.request_changes(move.game, move.turn, press.card, text)

    @controls.TEMPLATE.pressed
    async def ask_template(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.template(sheets.template(now.game, now.turn)))

    @controls.TEMPLATE.submitted
    async def set_template(self, press: Press) -> None:
        async with self.move(press) as move:
            with press.privately():
                spoken, form = forms.spoken(), forms.template(move.game.template)
            typed = form.filled(press.answers).text("labels")
            sheets.set_template(move.game, move.turn, typed, spoken)

    @controls.FALLEN.pressed
    async def show_fallen(self, press: Press, life: int, seat: Seat) -> None:
        now = await self.read(press)
        await press.whisper(cards.sheet_card(now.table, seat, life))

    @controls.PIN.pressed
    async def ask_pins(self, press: Press, seat: Seat) -> None:
        await press.ask(_pins_form(await self.read(press), seat))

    @controls.PIN.submitted
    async def pin(self, press: Press, seat: Seat) -> None:
        async with self.move(press) as move:
            filled = _pins_form(move, seat).filled(press.answers)
            picked = [key for menu in forms.PIN_MENUS for key in filled.picks(menu)]
            pins.pin(move.game, move.turn, seat, picked, filled.text("find"))
            sheet = move.game.sheet(seat)
        await press.whisper(cards.pins_card(sheet))

    @controls.EXPERIENCE.pressed
    async def ask_experience(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.experience(evenings.learner(now.game, now.turn, press.card)))

    @controls.EXPERIENCE.submitted
    async def record_experience(self, press: Press) -> None:
        await self.play(press, evenings.record_experience, press.card, press.text("experience"))

    # A Last Breath

    @controls.BUSINESS.pressed
    async def ask_business(self, press: Press) -> None:
        await self.rehearse(press, last_breath.claimable, press.card)
        await press.ask(forms.business())

    @controls.BUSINESS.submitted
    async def claim_business(self, press: Press) -> None:
        await self.play(press, last_breath.claim, press.card, press.text("business"))

    @controls.RULING.pressed
    async def rule_on_business(self, press: Press, granted: bool) -> None:
        await self.play(press, last_breath.rule_on_business, press.card, granted=granted)

    @controls.BREATHE.pressed
    async def roll_last_breath(self, press: Press) -> None:
        await self.play(press, last_breath.roll, press.card)

    @controls.SPARE.pressed
    async def cancel_last_breath(self, press: Press) -> None:
        await self.play(press, last_breath.cancel, press.card)

    @controls.PEEK.pressed
    async def peek_at_fate(self, press: Press) -> None:
        now = await self.read(press)
        breath = last_breath.peek(now.game, now.turn, press.card)
        await press.whisper(breath_cards.peek_card(now.table, breath))

    @controls.REVEAL.pressed
    async def reveal_fate(self, press: Press) -> None:
        await self.play(press, last_breath.reveal, press.card)


def _changes_form(now: Move[FictionFirst]) -> Form:
    review = sheets.under_review(now.game, now.turn, now.press.card)
    return forms.changes(now.table.name(now.game.reviews()[review.id]), review.request)


def _pins_form(now: Move[FictionFirst], seat: Seat) -> Form:
    entries = pins.pinnable(now.game, now.turn, seat)
    return forms.pins(seat, entries, more=len(now.game.sheet(seat).entries) > pins.MOST_LISTED)


async def setup(bot: Tableside) -> None:
    await bot.add_cog(FictionFirstCog(bot))
