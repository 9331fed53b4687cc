"""The controls of a game with turns."""

from bot.cards import note
from bot.game import GameCog
from bot.press import Press
from cogs.custom import controls, forms
from rules.core import Id, Seat, _, listed
from rules.custom import turns
from rules.custom.state import Custom


class TurnControls(GameCog[Custom]):
    """The buttons that take a game round the table."""

    @controls.JOIN.pressed
    async def join(self, press: Press) -> None:
        await self.play(press, turns.join)

    @controls.LEAVE.pressed
    async def leave(self, press: Press) -> None:
        await self.play(press, turns.leave)

    @controls.BEGIN.pressed
    async def begin_turns(self, press: Press) -> None:
        await self.play(press, turns.begin, press.card)

    @controls.NEXT.pressed
    async def read_next(self, press: Press, read: int) -> None:
        await self.play(press, turns.read_next, press.card, read)

    @controls.ANSWER.pressed
    async def ask_answer(self, press: Press) -> None:
        now = await self.rehearse(press, turns.to_answer, press.card)
        await press.ask(forms.answer(turns.to_answer(now.game, now.turn, press.card).texts[0]))

    @controls.ANSWER.submitted
    async def answer(self, press: Press) -> None:
        async with self.move(press) as move:
            turns.answer(move.game, move.turn, press.card, press.text("text"))
            if press.card in move.game.waiting() and not move.turn.ends:  # others have yet to
                move.post(note(*map(move.table.line, move.turn.said)))

    @controls.PASS.pressed
    async def pass_on(self, press: Press) -> None:
        await self.play(press, turns.pass_on, press.card)

    @controls.ANOTHER.pressed
    async def another(self, press: Press, left: int) -> None:
        await self.play(press, turns.another, press.card, left)

    @controls.SKIP.pressed
    async def skip(self, press: Press, seat: Seat) -> None:
        await self.play(press, turns.skip, press.card, seat)

    @controls.LAST_CARD.pressed
    async def go_to_last(self, press: Press, card: Id | None) -> None:
        if card:
            await self.play(press, turns.go_to_last, card)
            return
        await self.rehearse(press, turns.go_to_last, press.card)
        await press.ask_first(
            _("Put the deck away, and ask the last question?"),
            controls.LAST_CARD.button(_("Ask it"), press.card, style="primary"),
        )

    @controls.FINISH.pressed
    async def finish(self, press: Press, card: Id | None) -> None:
        if not card:
            now = await self.rehearse(press, turns.finish, press.card)
            if awaited := turns.at(now.game, press.card, "last").awaited:
                players = listed([*map(now.table.name, awaited)])
                await press.ask_first(
                    _("End the game with no answer from {players}?", players=players),
                    controls.FINISH.button(_("End the game"), press.card, style="danger"),
                )
                return
        await self.play(press, turns.finish, card or press.card)
