"""The playsets that one server can see: those that ship with the bot, then its own."""

from functools import cache
from importlib.resources import files

from bot.library import Item, Library
from rules.core import Refusal, _
from rules.fiasco.playset import ElementTable, Playset
from rules.fiasco.reading import read_playset, read_tilt

KIND = "playset"

_DATA = files("rules.fiasco") / "data"


@cache
def shipped() -> tuple[Playset, ...]:
    paths = sorted((_DATA / "playsets").iterdir(), key=lambda path: path.name)
    paths = [path for path in paths if path.name.endswith(".md")]  # not an editor's backups
    return tuple(read_playset(path.read_text("utf-8"), path.name) for path in paths)


@cache
def tilt() -> ElementTable:
    """Our Tilt table, for playsets with none of their own."""
    return read_tilt((_DATA / "tilt.md").read_text("utf-8"))


def item_of(playset: Playset) -> Item:
    return Item(playset.title, playset.pitch or playset.blurb, playset.model_dump_json(), kind=KIND)


def playset_of(item: Item) -> Playset:
    return Playset.model_validate_json(item.body).model_copy(update={"title": item.title})


async def find(library: Library, guild: int, typed: str) -> Playset:
    """Find a playset by its title, or by any part of it that fits no other."""
    if item := await library.find(guild, typed, KIND):
        return playset_of(item)
    raise Refusal(
        _(
            "This server has no playset called “{title}”. /fiasco playset list shows what it has.",
            title=typed[:100],
        )
    )
