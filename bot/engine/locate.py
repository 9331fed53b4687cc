"""Which table a press is about, when a thread or a linked place may share another channel's."""

from bot.db.tables import TableRow
from bot.engine.store import Store
from bot.press import Where


async def tables_at(store: Store, where: Where) -> list[TableRow]:
    """Return the tables that a place could be playing at, the nearest first."""
    found = []
    for place in [where.channel, where.parent] if where.public_thread else [where.channel]:
        if own := await store.read(place):
            found.append(own)
        if linked := await linked_at(store, place):
            found.append(linked)
    return found


async def linked_at(store: Store, place: int) -> TableRow | None:
    """Return the table that a place was linked to, until its channel starts another."""
    link = store.links.at(place)
    saved = link and await store.read(link.home)
    return saved if link and saved and saved.id == link.table else None


async def locate(store: Store, where: Where, meant: int = 0, *, past: bool) -> TableRow | None:
    """Return the table that is `meant`, or else the nearest; one that has ended only if `past`."""
    tables = await tables_at(store, where)
    if meant:
        saved = next((saved for saved in tables if saved.id == meant), None)
        if past:
            return saved or await store.find(meant)
        return saved if saved and not saved.ended else None
    live = next((saved for saved in tables if not saved.ended), None)
    if not (past and tables) or live is tables[0]:
        return live
    # A place's own game is still its last story, until it has played at the shared table.
    nearest = tables[0]
    if live and await store.history.played_from(live.id, where.channel, nearest.moved_at):
        return live
    return nearest
