"""Playsets, as a kind that the library holds."""

import re
from collections.abc import Sequence
from functools import cached_property

from bot.cards import Card, File
from bot.jobs import JobFailed, run_job
from bot.library import Item, Kind, PartlyRead, Reading, Upload
from cogs.fiasco.playsets import cards, catalogue
from cogs.fiasco.playsets.reading_job import read_upload
from rules.core import Refusal, _
from rules.fiasco.reading import FallsShort, to_markdown
from rules.fiasco.reading.draft import USUAL_TABLES, is_usual_heading, role

MOST_SECONDS = 10
_GLANCE = 200_000


class PlaysetKind(Kind):
    """A Fiasco playset."""

    key = catalogue.KIND
    heading = _("Fiasco playsets")
    use = _("Anyone in this server can play it with `/fiasco start`.")

    def recognises(self, text: str) -> bool:
        """Know one by its usual headings, or as the Markdown that `file` writes."""
        text = text[:_GLANCE]
        short = (line.strip() for line in text.splitlines()[:2000] if len(line) < 40)
        headed = {role(line) for line in short if is_usual_heading(line)} >= set(USUAL_TABLES)
        return headed or len(re.findall(r"^### [1-6] ", text, re.MULTILINE)) in (24, 30)

    async def read(self, upload: Upload) -> Reading:
        try:
            playset, left_out = await run_job(
                read_upload, upload.name, upload.data, seconds=MOST_SECONDS
            )
        except FallsShort as short:
            raise PartlyRead(cards.fell_short(short, upload.stem)) from None
        except JobFailed:
            raise Refusal(
                _(
                    "That file takes too much time or memory to read. "
                    "Paste the playset's tables into a text file, and add that."
                )
            ) from None
        return Reading(catalogue.item_of(playset), left_out)

    def built_in(self) -> Sequence[Item]:
        return self._shipped

    @cached_property
    def _shipped(self) -> Sequence[Item]:
        return [catalogue.item_of(playset) for playset in catalogue.shipped()]

    def card(self, item: Item) -> Card:
        return cards.shown(catalogue.playset_of(item))

    def preview(self, item: Item, draft: str) -> Card:
        return cards.preview(catalogue.playset_of(item), draft)

    def file(self, item: Item) -> File:
        return cards.markdown_file(item.title, to_markdown(catalogue.playset_of(item)))
