"""Finding a playset's tables in a draft, whatever kind of file it came from."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import Refusal, _, fold, joined, listed, ngettext
from rules.fiasco import playset as model
from rules.fiasco.playset import SIDES, Category, ElementTable, Playset
from rules.fiasco.reading.draft import TILT, USUAL_TABLES, DraftPlayset, DraftTable, clean, role
from rules.fiasco.reading.markdown import draft_markdown

LONGEST_DRAFT = 500_000
_SHAPE = _("A playset needs four tables, each with six Categories of six Elements.")


class FallsShort(Refusal):
    """A file that is not a whole playset, with what could be read as Markdown to mend."""

    def __init__(self, fault: str, markdown: str) -> None:
        super().__init__(fault)
        self.markdown = markdown

    @property
    def parts(self) -> tuple[str]:
        return (str(self),)


def playset_in(draft: DraftPlayset, fallback_title: str) -> Playset:
    """Make the playset, and add any names that it has no room for to the draft's `left_out`."""
    title = _short(draft.title or clean(fallback_title) or "Untitled", model.LONGEST_TITLE)
    if not (found := _real_tables(draft.tables)):
        raise Refusal(joined([_("I found no playset in that file."), _SHAPE], " "))
    tilt = [table for table in found if role(table.name) == TILT][:1]
    tables = _in_order([table for table in found if table not in tilt])
    if not tilt and len(tables) == len(USUAL_TABLES) + 1 and not role(tables[-1].name):
        tilt = [tables.pop()]
    if fault := _summary(tables + tilt) or _miscount([_short(table.name) for table in tables]):
        markdown = draft_markdown(replace(draft, title=title, tables=tables + tilt))
        raise FallsShort(fault, markdown[:LONGEST_DRAFT])
    fitting = dict.fromkeys(n for n in draft.names if len(n) <= model.LONGEST_CHARACTER_NAME)
    names = list(fitting)[: model.MOST_NAMES]
    draft.left_out += [name for name in draft.names if name not in names]
    return Playset(
        title=title,
        blurb=_short(draft.blurb, model.LONGEST_BLURB),
        relationships=whole(tables[0]),
        details=list(map(whole, tables[1:])),
        tilt=next(map(whole, tilt), None),
        pitch=_short(draft.pitch, model.LONGEST_PITCH),
        names=names,
    )


def whole(table: DraftTable) -> ElementTable:
    categories = [Category(name=c.name, elements=c.elements) for c in table.categories]
    return ElementTable(name=_short(table.name, model.LONGEST_NAME), categories=categories)


def _real_tables(tables: list[DraftTable]) -> list[DraftTable]:
    """Leave out glossaries, lists of films, and ready-made setups that repeat the headings."""
    sizes = {table: [len(category.elements) for category in table.categories] for table in tables}
    kept = [t for t in tables if sum(size >= SIDES - 1 for size in sizes[t]) >= SIDES / 2]
    if len(kept) > len(USUAL_TABLES):
        kept = [table for table in kept if fold(table.name) not in ("glossary", "notes")]
    for table in tables:
        # However little there is under "Needs", it is the table at fault if there is no better.
        if " " not in table.name and role(table.name) not in {"", *(role(t.name) for t in kept)}:
            kept.append(table)
    return sorted(kept, key=tables.index)


def _in_order(tables: list[DraftTable]) -> list[DraftTable]:
    """Put the usual tables in their places, and the playset's own in the places left."""
    plainest = sorted(tables, key=lambda table: " " in table.name)
    usual = {role(table.name): table for table in reversed(plainest)}
    places = [usual.get(name) for name in USUAL_TABLES]
    own = [table for table in tables if table not in places]
    for at, place in enumerate(places):
        if own and not place and (at or own[0] is tables[0]):
            places[at] = own.pop(0)
    return [*filter(None, places), *own]


def _faults(table: DraftTable) -> Iterator[str]:
    name = _short(table.name)
    if not name:
        name = _short(table.categories[0].name or "".join(table.categories[0].elements[:1]))
        yield _("The table that starts with “{line}” has no heading.", line=name)
    for face, category in enumerate(table.categories, 1):
        at = f"{name} {face} ({_short(category.name)})".removesuffix(" ()")
        if (n := len(category.elements)) != SIDES:
            yield ngettext(
                "{at} has {n} Element, not 6.", "{at} has {n} Elements, not 6.", n, at=at
            )
        elif not category.name:
            yield _("{at} has no name.", at=at)
        elif len(category.name) > model.LONGEST_NAME:
            yield _("{at} has a name over {n} characters long.", at=at, n=model.LONGEST_NAME)
        elif not all(category.elements):
            yield _("{at} has a blank Element.", at=at)
        elif max(map(len, category.elements)) > model.LONGEST_ELEMENT:
            yield _("{at} has an Element over {n} characters long.", at=at, n=model.LONGEST_ELEMENT)
        elif line := _short(category.stray):
            yield _("{at} has a line that I can't place: “{line}”.", at=at, line=line)
    if (n := len(table.categories)) != SIDES:
        yield ngettext(
            "{at} has {n} Category, not 6.", "{at} has {n} Categories, not 6.", n, at=name
        )


def _summary(tables: list[DraftTable]) -> str:
    faults = [fault for table in tables for fault in _faults(table)]
    few = [len(category.elements) < SIDES - 1 for table in tables for category in table.categories]
    if len(tables) > 2 and sum(few) > len(few) / 2:
        deck = _("If that is a deck for the card edition, I can't play it.")
        return joined([faults[0], deck, _SHAPE], " ")
    if n := len(faults[3:]):
        faults[3:] = [ngettext("There is {n} more to mend.", "There are {n} more to mend.", n)]
    return joined(faults, " ")


def _miscount(names: list[str]) -> str:
    found, n = listed(names[:9] or [TILT]), len(names)
    missing = listed([name for name in USUAL_TABLES if name not in map(role, names)], "or")
    four = _("A playset has four tables.") if n != len(USUAL_TABLES) else ""
    if n > len(USUAL_TABLES):
        return joined([_("I found {n} tables: {found}.", n=n, found=found), four], " ")
    lack = _("I found {found}, but no {missing}.", found=found, missing=missing)
    return joined([lack, four], " ") if four or role(names[0]) not in (USUAL_TABLES[0], "") else ""


def _short(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
