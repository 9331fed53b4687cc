"""What a message needs to know of its table, and wording that uses the table's roster."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.language import voice
from bot.text import Md, escape, md, mention_user, with_spoilers
from rules.core import Name, Part, Roster, Seat, Words, _


class TableView(NamedTuple):
    """A table at one moment, without its game. It is frozen, so it can wait for Discord."""

    id: int
    channel: int
    colour: int | None
    language: str
    seating: str
    """The roster, as saved."""

    def roster(self) -> Roster:
        """Return the roster to read. It is shared, so change only a copy."""
        return _read_roster(self.seating)


_read_roster = lru_cache(maxsize=256)(Roster.model_validate_json)


def mention(roster: Roster, seat: Seat) -> Md:
    now = roster.seat_of(roster.person(seat))  # elsewhere, if they left it to take over another
    player = None if now is None else roster.players[now]
    return mention_user(player.id) if player else escape(_("an empty seat"))


def sentence(roster: Roster, parts: Iterable[Part]) -> Md:
    """Put parts into the language being spoken, with names in bold."""
    return Md("".join([_part(roster, part) for part in roster.punctuated(parts, voice())]))


def vacancy(roster: Roster, gm_title: str) -> str:
    if roster.players[roster.gm]:
        return ""
    return _("This table has no {gm}. Anyone can take it on with /table gm.", gm=gm_title)


def _part(roster: Roster, part: Part) -> Md:
    if isinstance(part, Name):
        return md("**{}**", roster.name(part))
    return with_spoilers(part.text) if isinstance(part, Words) else escape(part)
