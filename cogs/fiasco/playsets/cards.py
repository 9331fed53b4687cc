"""The private cards of `/fiasco playset`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from bot.cards import Card, File, Option
from bot.controls import Control
from bot.forms import Choice, Form
from bot.library import ItemSummary, Kind
from bot.text import clip, join, lines, md, slug, small
from cogs.fiasco import COLOUR
from cogs.library.cards import first_few, listing, warning
from rules.core import _, joined, ngettext
from rules.fiasco.playset import Playset
from rules.fiasco.reading import FallsShort
from rules.fiasco.reading.draft import TILT, role

ARRANGE = Control[str]("playset.arrange")
"""Takes the key of the draft that is being previewed."""

PLACES = {
    "relationships": _("Relationships"),
    "needs": _("Needs"),
    "locations": _("Locations"),
    "objects": _("Objects"),
    "tilt": _("The Tilt"),
}
"""The fields of the form that asks which table is which, in a playset's order."""

_BLURB = 150
"""As much as leaves a preview's tables on a phone's screen."""


def listing_card(kind: Kind, own: Sequence[ItemSummary]) -> Card:
    return Card(
        joined(["📚", kind.heading], " "),
        listing([kind], own).body,
        md(_("Play one with `/fiasco start`, or bring your own with `/fiasco playset add`.")),
        colour=COLOUR,
    )


def shown(playset: Playset) -> Card:
    contents = [
        lines(md("**{}**", table.name), join(" · ", (c.name for c in table.categories)))
        for table in playset.tables
    ]
    if playset.names:
        count = ngettext("**{n} name**", "**{n} names**", len(playset.names))
        contents.append(lines(md(count), first_few(playset.names)))
    return Card(f"📖 {playset.title}", [playset.blurb or playset.pitch, *contents], colour=COLOUR)


def preview(playset: Playset, draft: str) -> Card:
    card = shown(playset)
    card.body = [shorten(card.body[0], _BLURB, placeholder="…"), *card.body[1:]]
    card.prompt = lines(*map(warning, _warnings(playset)))
    card.controls = [[ARRANGE.button(_("Which table is which?"), draft)]]
    return card


def _warnings(playset: Playset) -> Iterator[str]:
    kinds = Counter(role(table.name) for table in playset.tables)
    for table, (key, place) in zip(playset.tables, PLACES.items(), strict=False):
        kind = role(table.name)
        if kind.lower() not in ("", key) and kinds[kind] > 1:
            yield _(
                "More than one table is headed “{name}”. I took one of them for **{place}**.",
                name=clip(table.name, 40),
                place=place,
            )
    if playset.tilt and role(playset.tilt.name) != TILT:
        name = clip(playset.tilt.name, 40)
        yield _("I took the fifth table, “{name}”, for the Tilt.", name=name)


def which_is_which(playset: Playset, draft: str) -> Form:
    """Ask for a table in each place. Tables go by number, since two may have one name."""
    tables = [
        Option(table.name, str(at), " · ".join(category.name for category in table.categories))
        for at, table in enumerate(playset.tables)
    ]
    fields = [
        Choice(key, place, tables, [table.value], required=True)
        for (key, place), table in zip(PLACES.items(), tables, strict=False)
    ]
    if playset.tilt:
        fields[-1].options = [*tables, Option(_("None: use the usual Tilt"), "usual")]
    return ARRANGE.form(_("Which table is which?"), fields, draft)


def fell_short(short: FallsShort, name: str) -> Card:
    hint = _("This file has what I could read. Mend it in any text editor, and add it again.")
    return Card(body=[short.reason, small(hint)], files=[markdown_file(name, short.markdown)])


def markdown_file(title: str, markdown: str) -> File:
    return File(f"{slug(title) or 'playset'}.md", markdown)
