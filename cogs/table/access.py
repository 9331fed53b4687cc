"""Which stored games someone can reach from where they are, and which they may manage."""

from typing import NamedTuple

from bot.db.tables import Listed
from bot.engine.engine import require_server
from bot.engine.locate import stranded_for, tables_at
from bot.engine.store import Store
from bot.press import Press
from rules.core import Refusal, _


class Access(NamedTuple):
    """One person's rights to one game. Anyone who can reach it can read its story."""

    table: Listed
    manages: bool
    """They are its GM, or a moderator of its own channel. One of a linked place is not."""
    stranded: bool = False
    """Its channel is gone."""

    @property
    def in_play(self) -> bool:
        return not (self.table.ended or self.stranded)

    def may_export(self, user: int) -> bool:
        """An export has the GM's secrets, so a moderator gets one only when play has stopped."""
        return self.table.gm == user or (self.manages and not self.in_play)


async def reachable(store: Store, press: Press) -> list[Access]:
    """List the games of this place, the latest first; then stranded ones. None is parsed."""
    require_server(press)
    here = press.where.channels
    linked = [row.id for row in await tables_at(store, press.where) if row.channel not in here]
    stranded = {
        table.id: Access(table, manages=True, stranded=True)
        for table in await stranded_for(store, press)
    }
    played = [
        Access(table, table.gm == press.user or (press.moderator and table.channel in here))
        for table in await store.played_in(here, linked)
        if table.id not in stranded
    ]
    return [*played, *stranded.values()]


async def access_to(store: Store, press: Press, table: int) -> Access:
    """Work out someone's rights as they are now, however old the button that they pressed."""
    for access in await reachable(store, press):
        if access.table.id == table:
            return access
    raise Refusal(_("That game is no longer here. /table past lists those that are."))
