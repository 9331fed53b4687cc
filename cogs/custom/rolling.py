"""The controls of a roll."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import GameCog
from bot.press import Person, Press
from cogs.custom import controls, forms, words
from rules.core import Refusal
from rules.custom import attempts, results, running
from rules.custom.definition import Meddling
from rules.custom.state import Custom
from rules.dice import Roll


class RollControls(GameCog[Custom]):
    """`/roll` at the table, and the buttons of a roll's card."""

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        async with self.move(press) as move:
            results.open_roll(move.game, move.turn, move.seat(player), what)

    async def save_roll(self, press: Press, name: str, what: str) -> None:
        async with self.move(press) as move:
            running.save_roll(move.game, move.turn, name, what)
            results.open_roll(move.game, move.turn, move.turn.seat, name)

    async def plain_rolls(self, press: Press, what: str) -> Sequence[Roll]:
        now = await self.read(press)
        game, keys = now.game, now.game.definition.numeric_keys
        attempt = attempts.read_attempt(game, now.turn, now.turn.seat, what)
        if not (plan := attempts.plan(game, attempt)):
            raise Refusal(attempts.CHANGED)
        roll, *others = plan.parsed
        about = [attempt.roll, roll.label, attempt.what, *results.factors_of(game, attempt, plan)]
        room = words.room_for_each(roll)
        bands = [replace(b, words=words.previewed(b.words, keys, room)) for b in roll.bands]
        label = " · ".join(filter(None, about))
        return [replace(roll, label=label, bands=bands if plan.roll else roll.bands), *others]

    @controls.SAVE_ROLL.pressed
    async def ask_saved_roll(self, press: Press) -> None:
        await self.read(press)
        await press.ask(forms.saved_roll())

    @controls.SAVE_ROLL.submitted
    async def save_from_form(self, press: Press) -> None:
        await self.play(press, running.save_roll, press.text("name"), press.text("dice"))

    @controls.PICK_ROLL.pressed
    async def pick_roll(self, press: Press, option: str, _menu: int) -> None:
        async with self.move(press) as move:
            attempts.pick_roll(move.game, move.turn, press.card, option)
            results.roll_if_ready(move.game, move.turn, press.card)

    @controls.DICE.pressed
    async def ask_dice(self, press: Press) -> None:
        await self.rehearse(press, attempts.pick_dice, press.card, "d6")
        await press.ask(forms.dice())

    @controls.DICE.submitted
    async def pick_dice(self, press: Press) -> None:
        async with self.move(press) as move:
            attempts.pick_dice(move.game, move.turn, press.card, press.text("dice"))
            results.roll_if_ready(move.game, move.turn, press.card)

    @controls.STAT.pressed
    async def pick_stat(self, press: Press, position: int, option: str) -> None:
        await self.play(press, attempts.pick_stat, press.card, position, option)

    @controls.EXTRA.pressed
    async def set_extra(self, press: Press, option: str, on: bool) -> None:
        await self.play(press, attempts.set_extra, press.card, option, on=on)

    @controls.PLEDGE.pressed
    async def ask_how(self, press: Press, kind: Meddling) -> None:
        await self.rehearse(press, attempts.pledge, press.card, kind, "")
        await press.ask(forms.pledge(kind))

    @controls.PLEDGE.submitted
    async def pledge(self, press: Press, kind: Meddling) -> None:
        await self.play(press, attempts.pledge, press.card, kind, press.text("how"))

    @controls.WITHDRAW.pressed
    async def withdraw(self, press: Press) -> None:
        await self.play(press, attempts.withdraw, press.card)

    @controls.ROLL_NOW.pressed
    async def roll_now(self, press: Press) -> None:
        await self.play(press, results.roll, press.card)

    @controls.CANCEL.pressed
    async def cancel(self, press: Press) -> None:
        await self.play(press, attempts.cancel, press.card)
