"""Fireside's commands and controls."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.book.manuscript import Look
from bot.cards import Card
from bot.client import Tableside
from bot.cog import slash, suggestions
from bot.language import ENGLISH, language_of, speaking
from bot.menu import in_menu, the_gm
from bot.press import Person, Press
from bot.table import Table
from bot.text import plain
from cogs.fireside import cards, controls, forms, roll_cards
from cogs.fireside.suggestions import SuggestionControls
from cogs.fireside.topics import TOPICS
from rules.core import Name, Refusal, Seat, _, fold
from rules.fireside import actions, characters, details, monsters, results, stress
from rules.fireside.outcomes import Risk, Strength
from rules.fireside.pieces import Bonus, PledgeKind
from rules.fireside.state import Fireside

PLEDGE_KINDS: dict[str, PledgeKind] = {
    controls.AID.verb: "aid",
    controls.INTERFERE.verb: "interference",
}
BONUSES: dict[str, Bonus] = {roll_cards.SWITCHES[bonus].verb: bonus for bonus in actions.BONUSES}


class FiresideCog(SuggestionControls):
    """Fireside."""

    state = Fireside
    title = "Fireside"
    emoji = "🔥"
    colour = 0xE8772E
    look_of_book = Look(colour, "flame", "storybook")
    pitch = _("A quick adventure with a GM and no preparation. The easiest place to start.")
    topics = TOPICS

    group = app_commands.Group(name="fireside", description="Play Fireside, a one-shot with a GM.")

    def card(self, table: Table[Fireside], card: int) -> Card | None:
        game = table.game
        if action := game.rolls.open.get(card):
            return roll_cards.action_card(table, action)
        if result := game.rolls.results.get(card):
            return roll_cards.result_card(table, result, told=card in table.told)
        seat = game.overstressed(card)
        return None if seat is None else cards.overstress_card(table, seat)

    def summary(self, table: Table[Fireside]) -> Card:
        return cards.table_card(table)

    def sheet(self, table: Table[Fireside], seat: Seat) -> Card:
        return cards.sheet_card(table, seat)

    def cast_in_book(self, table: Table[Fireside]) -> list[tuple[Name, list[str]]]:
        return cards.cast_in_book(table)

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        async with self.move(press) as move:
            actions.open_action(move.game, move.turn, move.seat(player), what)

    # Commands

    @slash(group)
    async def start(self, press: Press, title: str = "") -> None:
        """Open a Fireside table in this channel, with you as its GM.

        Args:
            title: A name for the story.
        """
        await self.begin(press, title)

    @in_menu("play", _("Make or change my character"))
    @slash(group)
    async def character(self, press: Press) -> None:
        """Make your character, or change them."""
        await self.ask_character(press)

    @in_menu("play", _("Roll an action at once"))
    @slash(group, "roll")
    async def roll_at_once(
        self,
        press: Press,
        what: str,
        talent: bool = False,
        item: bool = False,
        push: bool = False,
        attack: bool | None = None,
        against: str = "",
    ) -> None:
        """Roll an action at once, with no card for others to join in on.

        Args:
            what: What you are trying to do.
            talent: One of your talents fits: one more die.
            item: You have a useful item: one more die.
            push: Push yourself: one more die, for 1 stress.
            attack: Whether this is meant to harm the monster. False to flee, dodge or talk.
            against: Which monster or danger, if not the table's current one.
        """
        claimed = [b for b, on in zip(actions.BONUSES, (talent, item, push), strict=True) if on]
        await self.play(press, results.roll_at_once, what, claimed, attack, _opposition(against))

    @in_menu("play", _("Recover from stress"), form=True)
    @slash(group)
    async def recover(self, press: Press, how: str = "", player: Person | None = None) -> None:
        """Shed a die's worth of stress, with an item, a talent or a safe rest.

        Args:
            how: What helps.
            player: Who recovers, if not you.
        """
        async with self.move(press) as move:
            stress.recover(move.game, move.turn, move.seat(player), how)

    @in_menu("play", _("Set the risk"), the_gm, form=True)
    @slash(group)
    async def risk(self, press: Press, level: Risk | None = None, against: str = "") -> None:
        """GM: set the risk and the opposition that new rolls start with.

        Args:
            level: How much stress is at stake when there is no opposition.
            against: A monster or danger, or Nothing.
        """
        await self.play(press, monsters.set_current, level, _opposition(against))

    @in_menu("play", _("Add a monster"), the_gm)
    @slash(group)
    async def monster(
        self,
        press: Press,
        name: str,
        strength: Strength | None = None,
        stress: Range[int, 0, 99] | None = None,
    ) -> None:
        """GM: add a monster or a danger, which new rolls are then against.

        Args:
            name: What it is called.
            strength: How hard it hits back. Average unless you say.
            stress: What it can take: weak 1-3, average 4-6, strong 7-9. 0 makes it a danger.
        """
        await self.play(press, monsters.add, name, strength, stress)

    @in_menu("play", _("Dismiss a monster"), the_gm)
    @slash(group)
    async def dismiss(self, press: Press, monster: str) -> None:
        """GM: take a monster or a danger out of the story without beating it.

        Args:
            monster: Which one.
        """
        await self.play(press, monsters.dismiss, monster)

    @in_menu("play", _("Give or take stress"), the_gm)
    @slash(group, "stress")
    async def change_stress(
        self,
        press: Press,
        change: Range[int, -99, 99],
        player: Person | None = None,
        monster: str = "",
    ) -> None:
        """GM: give stress to a character or a monster, or take some away.

        Args:
            change: How much: 2 adds two, and -1 removes one.
            player: Whose character.
            monster: Or which monster.
        """
        async with self.move(press) as move:
            if bool(player) == bool(monster):
                raise Refusal(_("Name either a player or a monster."))
            if player:
                stress.change(move.game, move.turn, move.seat(player), change)
            else:
                monsters.change_stress(move.game, move.turn, monster, change)

    @roll_at_once.autocomplete("against")
    @risk.autocomplete("against")
    @dismiss.autocomplete("monster")
    @change_stress.autocomplete("monster")
    async def monster_names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        names: list[str] = [monsters.NOTHING] if "against" in interaction.namespace else []
        if table := await self.read_here(interaction):
            names += [monster.name for monster in table.game.standing().values()]
        with speaking(language_of(interaction.locale) or (table.language if table else ENGLISH)):
            return suggestions(names, typed)

    # A character

    @controls.CHARACTER.pressed
    async def ask_character(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.character(now.game.sheet(now.turn.seat)).editing())

    @controls.CHARACTER.submitted
    async def write_character(self, press: Press) -> None:
        async with self.move(press) as move:
            seat, new = move.turn.seat, not move.game.sheet(move.turn.seat)
            filled = forms.character(move.game.sheet(seat)).filled(press.answers)
            typed = map(filled.text, ("name", "role", "talents", "flaw", "something"))
            characters.write(move.game, move.turn, characters.read_sheet(*typed))
            who = move.table.name(seat)
            title = _("{who} joins the story", who=who) if new else _("{who} has changed", who=who)
            move.post(cards.sheet_card(move.table, seat, title=title))

    @controls.OVERSTRESSED.pressed
    async def ask_overstress(self, press: Press, fate: Literal["stay", "leave"]) -> None:
        await self.rehearse(press, stress.settle, press.card, "something", leaves=fate == "leave")
        await press.ask(forms.overstress(leaves=fate == "leave"))

    @controls.OVERSTRESSED.submitted
    async def settle_overstress(self, press: Press, fate: Literal["stay", "leave"]) -> None:
        what = press.text("what")
        await self.play(press, stress.settle, press.card, what, leaves=fate == "leave")

    # An action

    @controls.TALENT.pressed
    @controls.ITEM.pressed
    @controls.PUSH.pressed
    async def claim(self, press: Press, on: bool) -> None:
        await self.play(press, actions.claim, press.card, BONUSES[press.address.verb], on=on)

    @controls.ATTACK.pressed
    async def set_attack(self, press: Press, on: bool) -> None:
        await self.play(press, actions.set_attack, press.card, on=on)

    @controls.AGAINST.pressed
    async def aim(self, press: Press, against: int) -> None:
        await self.play(press, actions.aim, press.card, against or None)

    @controls.AID.pressed
    @controls.INTERFERE.pressed
    async def ask_how(self, press: Press) -> None:
        verb = press.address.verb
        tried = await self.rehearse(press, actions.pledge, press.card, PLEDGE_KINDS[verb], "")
        roller = tried.table.name(tried.game.rolls.open[press.card].seat)
        brink = results.one_from_overstress(tried.game, tried.turn.seat)
        await press.ask(forms.pledge(verb, roller, one_from_overstress=brink))

    @controls.AID.submitted
    @controls.INTERFERE.submitted
    async def pledge(self, press: Press) -> None:
        kind = PLEDGE_KINDS[press.address.verb]
        await self.play(press, actions.pledge, press.card, kind, press.text("how"))

    @controls.WITHDRAW.pressed
    async def withdraw(self, press: Press) -> None:
        await self.play(press, actions.withdraw, press.card)

    @controls.DETAILS.pressed
    async def ask_details(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.details(actions.own_action(now.game, now.turn, press.card)))

    @controls.DETAILS.submitted
    async def write_details(self, press: Press) -> None:
        await self.play(press, details.write, press.card, press.text("what"), press.text("item"))

    @controls.USING.pressed
    async def pick_means(self, press: Press, picked: str) -> None:
        means, _colon, key = picked.partition(":")
        if key:
            await self.play(
                press, details.pick, press.card, "item" if means == "item" else "talent", key
            )
        else:
            await self.ask_details(press)

    @controls.LAST_WORD.pressed
    async def ask_last_word(self, press: Press) -> None:
        now = await self.read(press)
        action = actions.action_to_judge(now.game, now.turn, press.card)
        await press.ask(forms.last_word(now.game, action))

    @controls.LAST_WORD.submitted
    async def judge(self, press: Press) -> None:
        await self.play(press, actions.judge, press.card, **forms.ruling(press))

    @controls.ROLL_ACTION.pressed
    async def roll_action(self, press: Press, attack: bool | None = None) -> None:
        await self.play(press, results.roll, press.card, attack)

    @controls.CANCEL.pressed
    async def cancel(self, press: Press) -> None:
        await self.play(press, actions.cancel, press.card)

    # A result

    @controls.STRESS.pressed
    async def set_stress(self, press: Press, amount: int) -> None:
        await self.play(press, results.set_stress, press.card, amount)

    @controls.DAMAGE.pressed
    async def set_damage(self, press: Press, amount: int) -> None:
        await self.play(press, results.set_damage, press.card, amount)

    @controls.NO_ATTACK.pressed
    async def retract_attack(self, press: Press) -> None:
        await self.play(press, results.retract_attack, press.card)

    @controls.NEXT_STEP.pressed
    async def ask_next_step(self, press: Press) -> None:
        await self.rehearse(press, results.next_step, press.card, "")
        await press.ask(forms.next_step())

    @controls.NEXT_STEP.submitted
    async def next_step(self, press: Press) -> None:
        await self.play(press, results.next_step, press.card, press.text("what"))


def _opposition(typed: str) -> str:
    """Read Nothing as the autocomplete offered it, in the asker's language."""
    return monsters.NOTHING if fold(typed) == fold(plain(monsters.NOTHING)) else typed


async def setup(bot: Tableside) -> None:
    await bot.add_cog(FiresideCog(bot))
