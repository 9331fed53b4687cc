"""The controls that suggest things: a premise, a character and complications."""

from typing import Literal

from bot.game import GameCog
from bot.press import Press
from bot.text import plain
from cogs.fireside import controls, forms, suggestion_cards, tables
from rules.core import Id, _
from rules.fireside import ideas, premises
from rules.fireside.pieces import Premise
from rules.fireside.state import Fireside
from rules.fireside.tones import PIECES, Piece, PremiseRows, surprise


class SuggestionControls(GameCog[Fireside]):
    """The part of Fireside's cog that draws on our tables."""

    @controls.PREMISE.pressed
    async def offer_tones(self, press: Press) -> None:
        await self.rehearse(press, premises.require_gm)
        await press.whisper(suggestion_cards.tones_card(tables.tones()), replace=True)

    @controls.TONE.pressed
    async def draw_premise(self, press: Press, key: str) -> None:
        now = await self.rehearse(press, premises.require_gm)
        tone = tables.tones().named(key)
        await press.whisper(
            suggestion_cards.premise_card(tone, PremiseRows.random(now.turn, tone)), replace=True
        )

    @controls.REROLL.pressed
    async def reroll(
        self, press: Press, piece: Piece | Literal["all"], key: str, *rows: int
    ) -> None:
        await self.rehearse(press, premises.require_gm)
        draw = PremiseRows(*rows).rerolled(*(PIECES if piece == "all" else [piece]))
        await press.whisper(
            suggestion_cards.premise_card(tables.tones().named(key), draw), replace=True
        )

    @controls.POST.pressed
    async def post_draw(self, press: Press, key: str, *rows: int) -> None:
        await self._post(press, _drawn(key, *rows))

    @controls.EDIT_DRAW.pressed
    async def ask_edit(self, press: Press, key: str, *rows: int) -> None:
        await self.rehearse(press, premises.require_gm)
        fields = forms.premise_fields(_drawn(key, *rows))
        await press.ask(controls.EDIT_DRAW.form(_("The premise"), fields, key, *PremiseRows(*rows)))

    @controls.EDIT_DRAW.submitted
    async def post_edit(self, press: Press, key: str, *rows: int) -> None:
        await self._post(press, premises.read(_drawn(key, *rows), press.text, plain))

    @controls.OWN_PREMISE.pressed
    async def ask_own(self, press: Press) -> None:
        now = await self.rehearse(press, premises.require_gm)
        await press.ask(forms.own_premise(now.game.premise or Premise()))

    @controls.OWN_PREMISE.submitted
    async def post_own(self, press: Press) -> None:
        start = (await self.read(press)).game.premise or Premise()
        filled = forms.own_premise(start).filled(press.answers)
        await self._post(press, premises.read(start, filled.text, plain))

    async def _post(self, press: Press, premise: Premise) -> None:
        async with self.move(press) as move:
            premises.post(move.game, move.turn, premise)
            move.post(self.summary(move.table))
        await press.whisper(_("The table's card is updated, below."), replace=True)

    @controls.VILLAIN.pressed
    async def add_villain(self, press: Press, villain: str) -> None:
        await self.play(press, premises.add_villain, villain)

    @controls.SURPRISE.pressed
    async def surprise_me(self, press: Press) -> None:
        now = await self.read(press)
        with press.publicly():  # the whole table will read the sheet
            character = surprise(now.game, now.turn, tables.tones().of(now.game), plain)
        form = forms.character(character)
        if now.game.sheet(now.turn.seat):
            form.title = _("This replaces your character")
        await press.ask(form)

    @controls.IDEAS.pressed
    async def offer_ideas(self, press: Press) -> None:
        now = await self.read(press)
        await self.more_ideas(press, press.card, ideas.deal(now.turn), 0)

    @controls.MORE_IDEAS.pressed
    async def more_ideas(self, press: Press, card: Id, dealt: int, page: int) -> None:
        now = await self.read(press)
        moment = ideas.moment(now.game, now.turn, card)
        who = now.table.name_of(*moment.played)
        offered = ideas.offer(tables.ideas(), moment, who, dealt, page)
        more = controls.MORE_IDEAS.button(_("More ideas"), card, dealt, page + 1, emoji="🎲")
        await press.whisper(suggestion_cards.ideas_card(moment, who, offered, more), replace=True)


def _drawn(key: str, *rows: int) -> Premise:
    return PremiseRows(*rows).premise(tables.tones().named(key))
