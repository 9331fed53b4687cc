"""The playsets that one server can see: those that ship with the bot, then its own."""

from functools import cache
from importlib.resources import files

from bot.text import plain
from cogs.fiasco.playsets.store import Playsets
from rules.core import Refusal, _, fold, joined, listed
from rules.fiasco.playset import ElementTable, Playset
from rules.fiasco.reading import read_playset, read_tilt

MOST_PLAYSETS = 200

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


def apart_from_ours(title: str) -> str:
    """Rename an edited copy of a playset that ships, so that a server can play either."""
    taken = next((ours.title for ours in shipped() if fold(ours.title) == fold(title)), "")
    return plain(_("{title} (house version)", title=taken)) if taken else title


async def titles(store: Playsets, guild: int) -> list[str]:
    own = sorted(await store.titles(guild), key=fold)
    return list(dict.fromkeys([*(playset.title for playset in shipped()), *own]))


async def find(store: Playsets, guild: int, typed: str) -> Playset:
    """Find a playset by its title, or by any part of it that fits no other."""
    title = title_meant(await titles(store, guild), typed)
    if body := await store.find(guild, title):
        return Playset.model_validate_json(body)
    for playset in shipped():
        if playset.title == title:
            return playset
    raise Refusal(_("{title} has just been removed.", title=title))


def title_meant(titles: list[str], typed: str) -> str:
    wanted = fold(typed)
    fitting = [title for title in titles if fold(title) == wanted]
    match fitting or [title for title in titles if wanted in fold(title)]:
        case [title]:
            return title
        case []:
            raise Refusal(
                _(
                    "This server has no playset called “{title}”. "
                    "/fiasco playset list shows what it has.",
                    title=typed[:100],
                )
            )
        case several:
            some = listed(several, "or") if len(several) <= 4 else joined([*several[:3], "…"])
            raise Refusal(_("That could be {titles}. Pick one from the list.", titles=some))
