"""A group's choices about its story as a whole. They are kept outside the state, and undo."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field

from bot.db.database import Database, Statement
from bot.db.journal import Position
from rules.core import Model, Refusal, _, fold

MOST_OUT_OF_CHARACTER = 500

_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?(00|30|45))?", re.IGNORECASE)


class StoryOptions(Model):
    """Set in `/story edit`. Each field is a column."""

    time_zone: str = Field(default="UTC", max_length=64)
    out_of_character: str = Field(
        default="", pattern=r"^([0-9]{1,19} )*$", max_length=20 * MOST_OUT_OF_CHARACTER
    )
    """The id of each thread or linked channel whose posts are no part of the story, and a space."""
    dice_notes: bool = True
    name_the_gm: bool = True
    speaker_colours: bool = False
    only_chapter: Position = ""
    """The position of the chapter that `/story book` prints alone."""

    @property
    def places_left_out(self) -> set[int]:
        return set(map(int, self.out_of_character.split()))

    def time_of(self, milliseconds: int) -> datetime:
        return datetime.fromtimestamp(milliseconds / 1000, _zone(self.time_zone))


def _zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    # An export can come from a machine that knows more zones.
    return ZoneInfo(name) if name in _time_zones() else UTC


@cache
def _time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def time_zone_called(typed: str) -> str:
    """Find a zone by its name, its city or its offset."""
    if offset := _OFFSET.fullmatch("".join(typed.replace("\N{MINUS SIGN}", "-").split())):
        return str(_zone(offset[0]))
    wanted = fold(unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode())
    matches = [
        zone for zone in _time_zones() if wanted in (fold(zone), fold(zone.rpartition("/")[2]))
    ]
    if not matches:
        raise Refusal(
            _(
                "I don't know that time zone. Try a larger city, in English, "
                "or an offset such as UTC-5 or UTC+5:30."
            )
        )
    return min(matches, key=lambda zone: (len(zone), zone))


_COLUMNS = ", ".join(StoryOptions.model_fields)


async def read_options(database: Database, table: int) -> StoryOptions:
    sql = f"SELECT {_COLUMNS} FROM story_options WHERE table_id = ?"  # noqa: S608
    [row] = await database.read(sql, table) or [()]
    return StoryOptions.model_validate(dict(zip(StoryOptions.model_fields, row, strict=False)))


def write_options(table: int, options: StoryOptions) -> Statement:
    values = options.model_dump().values()
    sql = f"REPLACE INTO story_options (table_id, {_COLUMNS}) VALUES (?{', ?' * len(values)})"  # noqa: S608
    return sql, [(table, *values)]
