"""A group's choices about its story as a whole. They are kept outside the state, and undo."""

import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field

from bot.db.database import Database, Statement
from bot.db.journal import Position
from rules.core import Model, Refusal, _, fold

MOST_OUT_OF_CHARACTER = 500

_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])0?(\d{1,2})(?::?00)?", re.IGNORECASE)
_OTHER_SIGN = str.maketrans("+-", "-+")
"""The zone that is two hours ahead of UTC is called Etc/GMT-2."""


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

    @property
    def zone_name(self) -> str:
        offset = self.time_zone.removeprefix("Etc/GMT")
        return offset if offset == self.time_zone else f"UTC{offset.translate(_OTHER_SIGN)}"

    def time_of(self, milliseconds: int) -> datetime:
        # An export can come from a machine that knows more zones.
        zone: tzinfo = ZoneInfo(self.time_zone) if self.time_zone in time_zones() else UTC
        return datetime.fromtimestamp(milliseconds / 1000, zone)


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def time_zone_called(typed: str) -> str:
    """Find a zone by its name, its city or its offset."""
    if offset := _OFFSET.fullmatch("".join(typed.replace("\N{MINUS SIGN}", "-").split())):
        matches = time_zones() & {f"Etc/GMT{offset[1].translate(_OTHER_SIGN)}{offset[2]}"}
    else:
        wanted = fold(unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode())
        matches = frozenset(
            zone for zone in time_zones() if wanted in (fold(zone), fold(zone.rpartition("/")[2]))
        )
    if not matches:
        raise Refusal(
            _("I don't know that time zone. Try your capital's English name, or such as UTC+2.")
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
