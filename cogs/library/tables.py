"""Files of random tables, as a kind that the library holds."""

import asyncio
from functools import lru_cache
from pathlib import PurePath

from bot.cards import Card, File
from bot.jobs import run_job
from bot.library import Item, Kind, Library, Reading, Upload
from bot.text import clip, join, lines, md, slug, small
from cogs.library.cards import warning
from rules.core import Refusal, _, fold, joined, ngettext
from rules.oracles import RandomTable, by_name, faults, unknown_braces
from rules.oracles.reading import Collection, read_tables, to_markdown

MOST_TABLES = 3000
MOST_CHARACTERS = 8_000_000
"""These two are for all of a server's files together."""
_SHOWN = 8


@lru_cache(maxsize=8)
def collection_in(body: str) -> Collection:
    return Collection.model_validate_json(body)


class TablesKind(Kind):
    """The kind of any file that no other kind recognises."""

    key = "tables"
    heading = _("Random tables")
    use = _("Anyone in this server can draw from it with `/draw`.")

    def __init__(self, library: Library) -> None:
        self._library = library

    def recognises(self, text: str) -> bool:
        return False

    async def read(self, upload: Upload) -> Reading:
        found, left_out = await run_job(
            read_tables, upload.text, upload.stem, PurePath(upload.name).suffix, upload.title
        )
        names = "\n".join(table.name for table in found.tables)
        return Reading(Item(found.title, "", found.model_dump_json(), names), left_out)

    async def check(self, guild: int, item: Item) -> None:
        """One file's entries can draw from another's tables, so all are checked together."""
        own = await self._library.listed(guild, self.key)
        titles = [each.title for each in own if fold(each.title) != fold(item.title)]
        others = [await self._library.item(guild, title) for title in titles]
        await asyncio.to_thread(_check_together, [*filter(None, others), item])

    def card(self, item: Item) -> Card:
        found = collection_in(item.body)
        body: list[str] = [_described(table) for table in found.tables[:_SHOWN]]
        if n := len(found.tables[_SHOWN:]):
            body.append(
                ngettext("The file has {n} more table.", "The file has {n} more tables.", n)
            )
        return Card(f"🎴 {item.title}", [*body, small(clip(found.credit, 300))])

    def preview(self, item: Item, draft: str) -> Card:
        card, found = self.card(item), collection_in(item.body)
        tables = by_name(found.tables)
        texts = (text for table in found.tables for text in table.entries if "{" in text)
        unknown = dict.fromkeys(b for text in texts for b in unknown_braces(text, tables))
        if unknown:
            braces = joined([clip(f"{{{braced}}}", 40) for braced in [*unknown][:3]])
            card.prompt = warning(
                _(
                    "This file has no table for {braces}. "
                    "If the library has none either, that is shown as it is written.",
                    braces=braces,
                )
            )
        return card

    def file(self, item: Item) -> File:
        markdown = to_markdown(item.title, collection_in(item.body))
        return File(f"{slug(item.title) or 'tables'}.md", markdown)


def _check_together(items: list[Item]) -> None:
    count = sum(item.contents.count("\n") + 1 for item in items)
    if count > MOST_TABLES or sum(len(item.body) for item in items) > MOST_CHARACTERS:
        raise Refusal(
            _(
                "A server's library holds up to {most} tables, and {megabytes} MB of them. "
                "Add a smaller file, or make room with /library remove.",
                most=MOST_TABLES,
                megabytes=MOST_CHARACTERS // 10**6,
            )
        )
    tables = by_name(table for item in items for table in collection_in(item.body).tables)
    if fault := next(faults(tables), None):
        raise Refusal(fault.message)


def _described(table: RandomTable) -> str:
    count = ngettext("{n} entry", "{n} entries", len(table.rows))
    ends = [table.rows[0], *table.rows[1:][-1:]]
    return lines(
        join(" · ", [md("**{}**", table.name), _("Deck") if table.deck else table.die, count]),
        *(small(join(" · ", [row.totals, clip(row.text, 60)])) for row in ends),
    )
