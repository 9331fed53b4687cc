"""Which table a press is about, when a thread or a linked place may share another channel's."""

import discord

from bot.db.tables import Listed, TableRow
from bot.engine.store import Store
from bot.press import Press, Where


async def table_for(store: Store, press: Press, *, past: bool) -> TableRow | None:
    """Return the table that a press means, if it may reach it. An ended one counts only if `past`.

    Every control finds its table here, so one that names a table from any other place finds none.
    """
    if not (meant := press.address.table):
        return await locate(store, press.where, past=past)
    row = next((each for each in await tables_at(store, press.where) if each.id == meant), None)
    if not row and past:
        row = await store.find(meant)
        if row and not await _reaches_past_table(store, press, row):
            return None
    return row if row and (past or not row.ended) else None


async def _reaches_past_table(store: Store, press: Press, row: TableRow) -> bool:
    """Allow a place that it was played in; or if its channel is gone, those who answer for it."""
    if not press.user or row.channel in press.where.channels:  # the first is the bot itself
        return True
    stranded = await stranded_for(store, press) if press.responder.from_private else []
    return row.id in [table.id for table in stranded]


async def stranded_for(store: Store, press: Press) -> list[Listed]:
    """Return the tables of this server whose channel is gone, that the presser answers for.

    Someone who moderates only some channels may never have been allowed into that one.
    """
    person = press.person
    moderator = isinstance(person, discord.Member) and person.guild_permissions.manage_messages
    tables = await store.stranded(press.guild or 0)
    return [table for table in tables if moderator or table.gm == press.user]


async def tables_at(store: Store, where: Where) -> list[TableRow]:
    """Return the tables that a place could be playing at, the nearest first."""
    found = []
    for place in where.channels:
        if own := await store.read(place):
            found.append(own)
        if linked := await linked_at(store, place):
            found.append(linked)
    return found


async def linked_at(store: Store, place: int) -> TableRow | None:
    """Return the table that a place is linked to."""
    link = store.links.at(place)
    row = link and await store.read(link.home)
    return row if link and row and row.id == link.table else None


async def locate(store: Store, where: Where, *, past: bool) -> TableRow | None:
    """Return a place's nearest table; one that has ended only if `past`."""
    tables = await tables_at(store, where)
    live = next((row for row in tables if not row.ended), None)
    if not (past and tables) or live is tables[0]:
        return live
    # A place's own game is still its last story, until it has played at the shared table.
    nearest = tables[0]
    if live and await store.history.played_from(live.id, where.channel, nearest.moved_at):
        return live
    return nearest
