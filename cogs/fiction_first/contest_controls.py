"""What the buttons and forms of a contest do."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.move import Move
from bot.forms import Filled, Form
from bot.game import GameCog
from bot.press import Press
from bot.text import clip, plain
from cogs.fiction_first import contest_cards, controls, forms
from cogs.notebook.store import Notebooks
from rules.core import _, notebook
from rules.fiction_first import FictionFirst, allies, contests, opponents
from rules.fiction_first.claims import Unargued

EVIDENCE = 200
"""How much of a fact is copied into a line, which leaves room there for its argument."""


class ContestControls(GameCog[FictionFirst]):
    """The half of the cog that runs a contest."""

    @controls.ADVANTAGES.pressed
    @controls.OPPOSITION.pressed
    async def ask_side(self, press: Press) -> None:
        """Open the presser's own form: a rival or an ally may well try the other button."""
        now = await self.read(press)
        game, turn = now.game, now.turn
        contest = game.contests.still_open(press.card)
        wants_own = press.address.verb == controls.ADVANTAGES.verb
        if wants_own and contest.joined_by(turn.seat):
            form = _join_form(now)
        elif wants_own or (contest.opposition.seat == turn.seat and not turn.by_gm):
            form = _advantages_form(now)
        else:
            form = _opposition_form(now, await self._candidates(now))
        await press.ask(form)

    @controls.ADVANTAGES.submitted
    async def argue(self, press: Press) -> None:
        async with self.move(press) as move:
            filled = _advantages_form(move).filled(press.answers)
            case = filled.text("outcome"), filled.text("advantages"), filled.picks("facts")
            instinct = bool(filled.picks(forms.INSTINCT))
            with _asking_for_arguments(press, filled):
                contests.argue(move.game, move.turn, press.card, *case, instinct=instinct)

    @controls.OPPOSITION.submitted
    async def oppose(self, press: Press) -> None:
        async with self.move(press) as move:
            game, turn, card, candidates = (
                move.game,
                move.turn,
                press.card,
                await self._candidates(move),
            )
            filled = _opposition_form(move, candidates).filled(press.answers)
            kind, name = filled.text("kind"), filled.text("name")
            case = filled.text("outcome"), filled.text("advantages")
            ticks = filled.picks(forms.INSTINCT)
            instinct = forms.INSTINCT in ticks
            if kind.isdecimal() or kind == forms.PLAYER:
                rival = (
                    int(kind) if kind.isdecimal() else contests.rival_called(game, turn, card, name)
                )
                contests.oppose_with(game, turn, card, rival, *case, instinct=instinct)
            else:
                opponents.oppose(
                    game,
                    turn,
                    card,
                    candidates,
                    name,
                    *case,
                    known=kind.partition(forms.KNOWN)[2],
                    picked=[tick for tick in ticks if tick != forms.INSTINCT],
                    environment=kind == forms.ENVIRONMENT,
                    instinct=instinct,
                )

    @controls.JOIN.pressed
    async def ask_to_join(self, press: Press) -> None:
        await press.ask(_join_form(await self.read(press)))

    @controls.JOIN.submitted
    async def join(self, press: Press) -> None:
        if press.text("side") == forms.LEAVE:
            await self.play(press, allies.leave, press.card)
            return
        async with self.move(press) as move:
            filled = _join_form(move).filled(press.answers)
            case = filled.text("advantages"), filled.picks("facts")
            against = press.text("side") == forms.AGAINST
            with _asking_for_arguments(press, filled):
                allies.join(move.game, move.turn, press.card, *case, against=against)

    @controls.STRIKE.pressed
    async def ask_strike(self, press: Press) -> None:
        now = await self.read(press)
        await press.ask(forms.strike(now.table, contests.strikable(now.game, now.turn, press.card)))

    @controls.STRIKE.submitted
    async def strike(self, press: Press) -> None:
        await self.play(press, contests.strike, press.card, press.picks("struck"))

    @controls.FULL_TEXT.pressed
    async def show_full_text(self, press: Press) -> None:
        table = (await self.read(press)).table
        rolls = table.game.contests
        for side in (rolls.open.get(press.card) or rolls.result(press.card)).sides:
            if side.advantages:
                await press.whisper(contest_cards.full_text(table, side))

    @controls.ROLL.pressed
    async def roll_side(self, press: Press) -> None:
        await self.play(press, contests.roll, press.card)

    @controls.STALLED.pressed
    async def roll_for_stalled(self, press: Press) -> None:
        await self.play(press, contests.roll_for_stalled, press.card)

    @controls.CANCEL.pressed
    async def cancel(self, press: Press) -> None:
        await self.play(press, contests.cancel, press.card)

    async def _candidates(self, move: Move[FictionFirst]) -> opponents.Candidates:
        game, turn = move.game, move.turn
        people = notebook.people(await Notebooks(self.bot.database).of(move.table.id), game, turn)
        return opponents.candidates(game, turn, move.press.card, people)


def _advantages_form(now: Move[FictionFirst]) -> Form:
    side = contests.own_side(now.game, now.turn, now.press.card)
    return forms.advantages(now.game.sheet(now.turn.seat), now.turn.seat, side)


def _opposition_form(now: Move[FictionFirst], candidates: opponents.Candidates) -> Form:
    side = contests.opposition(now.game, now.turn, now.press.card)
    rivals = contests.rivals(now.game, now.turn, now.press.card)
    return forms.opposition(now.table, side, rivals, candidates)


def _join_form(now: Move[FictionFirst]) -> Form:
    contest = allies.joinable(now.game, now.turn, now.press.card)
    return forms.join(now.table, now.turn.seat, contest)


@contextmanager
def _asking_for_arguments(press: Press, filled: Filled) -> Iterator[None]:
    """Turn each tick too many into a line that lacks only its argument, for Edit to reopen."""
    try:
        yield
    except Unargued as refusal:
        begun = [_("…, because {evidence}", evidence=clip(f.text, EVIDENCE)) for f in refusal.facts]
        with press.privately():
            typed = [filled.text("advantages").rstrip(), *map(plain, begun)]
        moved = {fact.key for fact in refusal.facts}
        press.answers["advantages"] = ["\n".join(filter(None, typed))]
        press.answers["facts"] = [key for key in filled.picks("facts") if key not in moved]
        raise
