"""What an export holds, and how large it may be."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import FailFast, Field, model_validator

from bot.db.journal import JournalRow, Kind, Position, Proxy
from bot.db.sizes import MB, MOST_NOTEBOOK, MOST_STATE, MOST_STORY
from bot.language import ENGLISH
from bot.table import dump_lines
from cogs.safety.store import LONGEST_BOUNDARY, MOST_STORED
from cogs.table.waits import LONGEST_PACE
from rules.core import Line, Model, Name, Person, Phrase, Refusal, Roster, Words, _, ensure
from rules.core import notebook as notes
from rules.core.model import Bounds
from rules.core.table import LONGEST_TITLE

VERSION = 3
GAME = "game.json"
STORY = "story"
LARGEST = 25 * MB
"""Of one upload. Discord takes no larger request from a bot, so no export was ever larger."""
LARGEST_STATE = 50 * MB
"""By `state_size`. A table that is over `MOST_STATE` cannot grow, but is still imported."""
LARGEST_UNPACKED = 2 * (MOST_STORY + MOST_STATE + MOST_NOTEBOOK)
SLACK = 1.05
"""A full table can still be handed over and ended, so an export may be a little over a limit."""
MOST_CARDS = 10**9
LAST_MILLISECOND = 2**45
LONGEST_PLACE = 100
DEEPEST_PHRASE = 12
GZIP = b"\x1f\x8b"

TOO_LARGE = _(
    "That game is too large to import. A table holds up to {state} MB of characters and play, "
    "{story} MB of story and {notebook} MB of notebook.",
    state=MOST_STATE // MB,
    story=MOST_STORY // MB,
    notebook=MOST_NOTEBOOK // MB,
)
CUT_SHORT = _("That file is cut short. Download it again, or make a new export.")
NOT_AN_EXPORT = _("That file is not a Tableside export. Make one with /table export.")

Whole = Annotated[int, Field(ge=0, lt=2**63)]
BoundaryTexts = Annotated[
    list[Annotated[str, Field(max_length=LONGEST_BOUNDARY)]], Field(max_length=2 * MOST_STORED)
]


class Export(Model):
    """All but the story and sections. The state and notebook are checked later, by `bounds`."""

    format: Literal["tableside"]
    version: int = Field(ge=1)
    game: str
    game_version: int = Field(ge=1)
    title: str = Field(min_length=1, max_length=LONGEST_TITLE)
    ended: bool
    last_id: int = Field(ge=0, le=MOST_CARDS)
    roster: Roster
    state: dict[str, Any]
    language: str = ENGLISH
    notebook: list[Any] = Field(default=[], max_length=2 * notes.MOST_ENTRIES)
    pace: int = Field(default=0, ge=0, le=LONGEST_PACE)
    lines: BoundaryTexts = []
    veils: BoundaryTexts = []

    @property
    def bounds(self) -> Bounds:
        return Bounds(len(self.roster.players), self.last_id)


class ExportedMove(Model):
    """What one move added to the story."""

    undone: bool = False
    lines: Annotated[list[Line], FailFast()]
    author: Person | None = None
    at: int = Field(default=0, ge=0, lt=LAST_MILLISECOND)
    kind: Kind = "dice"
    channel: Whole = 0
    card: Whole = 0
    place: str = Field(default="", max_length=LONGEST_PLACE)
    message: Whole = 0
    added_by: Person | None = None
    left_out: bool = False
    position: Position = ""
    proxy: Proxy = ""
    checksum: Whole = 0

    @model_validator(mode="after")
    def _possible(self) -> Self:
        parts = [part for line in self.lines for part in line.phrases]
        ensure(_depth(parts) <= DEEPEST_PHRASE, "a sentence is a few phrases deep")
        if not self.lines:
            is_removed = self.kind == "story" and self.author is None and not self.card
            ensure(is_removed, "only a message that was removed has no lines")
        elif self.kind == "story":
            kinds = [type(part) for part in parts]
            ensure(self.author is not None, "a passage has an author")
            ensure(
                len(self.lines) == 1 and kinds in ([Words], [Name, Words]),
                "a passage is one person's words",
            )
            styles = ("passage", "epilogue") if Name in kinds else ("passage", "scene", "heading")
            ensure(self.lines[0].style in styles, "what a person wrote is a passage or a title")
        return self

    def entry(self, move: int) -> JournalRow:
        details = self.model_dump(exclude={"lines"})
        return JournalRow(move, lines=dump_lines(self.lines), **details)


def _depth(parts: Iterable[object]) -> int:
    depths = [0]
    for part in parts:
        if isinstance(part, Phrase):
            depths.append(1 + _depth(part.args.values()))
        elif isinstance(part, list):
            depths.append(_depth(part))
    return max(depths)


def check_size(size: int) -> None:
    if size > LARGEST:
        raise Refusal(
            _("That file is too large: an export can be up to {size} MB.", size=LARGEST // MB)
        )
