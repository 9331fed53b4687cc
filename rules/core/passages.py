"""What players tell in their own words, in any game. Adding to the story is never a move."""

import re

from rules.core.game import Game
from rules.core.model import Person
from rules.core.phrase import _
from rules.core.roster import Roster
from rules.core.story import Line, Name, Style, Words
from rules.core.table import may_overrule
from rules.core.text import tidy, within
from rules.core.turn import Turn

LONGEST_PASSAGE = 4000
LONGEST_HEADING = 100

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def passage(
    speaker: Name, author: Person, text: str, style: Style = "passage", limit: int = LONGEST_PASSAGE
) -> Line:
    """Make a line of someone's words, spaced as typed: in Markdown, even an indent matters."""
    text = _UNSTORABLE.sub("", "\n".join(text.splitlines())).strip("\n").rstrip()
    words = Words.by(author, within(text, _("The passage"), limit))
    return Line(parts=[Name.of(author, speaker.character), words], style=style)


def heading(author: Person, title: str, style: Style) -> Line:
    """Title a scene, or with the style "heading" a chapter."""
    title = tidy(title, _("The title"), LONGEST_HEADING, required=True)
    return Line(parts=[Words.by(author, title)], style=style)


def speaker_and_words(line: Line, roster: Roster) -> tuple[str, str]:
    names = [roster.name(part) for part in line.phrases if isinstance(part, Name)]
    words = [str(part) for part in line.phrases if not isinstance(part, Name)]
    return names[0] if names else "", "".join(words)


def may_edit(game: Game, turn: Turn, *owners: Person | None) -> bool:
    return turn.person in owners or may_overrule(game, turn)
