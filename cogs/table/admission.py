"""Closing a table, asking to join it, and letting someone in."""

from typing import Any

from bot.cache import LruCache
from bot.cards import MOST_OPTIONS, Card, Option, note
from bot.client import Tableside
from bot.clock import DAY, now
from bot.cog import Cog, slash
from bot.controls import ASK_TO_JOIN, Control, Dropdown
from bot.engine.move import Move
from bot.menu import in_menu, managers
from bot.press import Person, Press, player_of
from bot.text import md, mention_user, small
from cogs.table.group import TABLE
from rules.core import Game, Player, Refusal, Turn, _, listed
from rules.core import admission as rules

LET_IN = Control[int]("table.let_in")
PICK_TO_LET_IN = Dropdown[int]("table.pick_to_let_in")
"""Each takes the user."""

REQUESTS_REMEMBERED = 10_000


def _may_close(game: Game, turn: Turn) -> bool:
    return managers(game, turn) and not turn.roster.closed


def _may_open(game: Game, turn: Turn) -> bool:
    return managers(game, turn) and turn.roster.closed


class Admission(Cog):
    """Decides who is let in. The engine does the refusing, so that no move can miss it."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._asked_at: LruCache[tuple[int, int], int] = LruCache(REQUESTS_REMEMBERED)

    @in_menu("table", _("Close the table to newcomers"), _may_close, after_end=True)
    @slash(TABLE)
    async def close(self, press: Press) -> None:
        """GM: let only this table's players, and those you let in, play or write here."""
        async with self.bot.engine.move(press, past=True) as move:
            rules.close_table(move.game, move.turn)
            roster = move.table.roster
            names = [each.name for each in roster.players if each and roster.admits(each.id)]
            news = _(
                "🔒 This table is closed. Only {names} can play or write here.", names=listed(names)
            )
            move.turn.say(news)
            move.turn.say(
                _("Anyone else can watch, roll plain dice and ask to join."), style="detail"
            )
            left_out = _left_out(move)
        if left_out:
            await press.whisper(left_out)

    @in_menu("table", _("Open the table to anyone"), _may_open, after_end=True)
    @slash(TABLE)
    async def open(self, press: Press) -> None:
        """GM: let anyone here play at this table again."""
        async with self.bot.engine.move(press, past=True) as move:
            rules.open_table(move.game, move.turn)

    @in_menu("table", _("Let someone in"), _may_open, after_end=True)
    @slash(TABLE)
    async def admit(self, press: Press, player: Person) -> None:
        """GM: let someone play and write at this closed table.

        Args:
            player: Who to let in.
        """
        await self._admit(press, player_of(player))

    @LET_IN.pressed
    async def grant_request(self, press: Press, user: int) -> None:
        asked = await self.bot.engine.read(press, past=True)
        rules.require_may_admit(asked.game, asked.turn)
        await self._admit(press, player_of(await press.member(user)))
        with press.publicly():
            await press.edit(note(_request(user)))

    @PICK_TO_LET_IN.pressed
    async def admit_picked(self, press: Press, user: int) -> None:
        move = await self._admit(press, player_of(await press.member(user)))
        if left_out := _left_out(move):
            await press.whisper(left_out, replace=True)

    async def _admit(self, press: Press, player: Player) -> Move[Any]:
        async with self.bot.engine.move(press, past=True) as move:
            move.even_if_full = True
            rules.let_in(move.game, move.turn, player)
        return await self.bot.engine.read(press, past=True)

    @ASK_TO_JOIN.pressed
    async def ask_to_join(self, press: Press) -> None:
        """Post a request that pings the GM. The table stores nothing about the asker."""
        async with self.bot.engine.move(press, past=True, anyone=True) as move:
            table, gm = move.table, move.game.gm_title
            if table.roster.admits(press.user):
                raise Refusal(_("You can play here already."))
            if self._asked_at.get((table.id, press.user), 0) > now() - DAY:
                raise Refusal(_("You have asked already today. It is up to the {gm}.", gm=gm))
            self._asked_at.put((table.id, press.user), now())
            request = note(_request(press.user), buttons=[LET_IN.button(_("Let in"), press.user)])
            if table.roster.players[table.roster.gm]:
                request.prompt, request.waits_for = _("Let them in?"), [table.roster.gm]
            move.post(request)


def _request(user: int) -> str:
    return md(_("{who} asks to join this table.", who=mention_user(user)))


def _left_out(move: Move[Any]) -> Card | None:
    """Offer to let in those who took part with no character, as a player by post may have."""
    roster = move.table.roster
    others = [each for each in roster.players if each and not roster.admits(each.id)]
    if not others:
        return None
    options = [Option(each.name, str(each.id)) for each in others[-MOST_OPTIONS:]]
    news = _(
        "Now shut out, since they have no character here: {names}.",
        names=listed([option.label for option in options]),
    )
    hint = small(_("/table remove takes out what someone has added."))
    return Card(body=[news, hint], controls=[PICK_TO_LET_IN.menu(_("Let in"), options)])
