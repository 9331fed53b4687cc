"""What several games say alike of their rolls and sheets."""

from rules.core.phrase import _
from rules.core.story import Name, Part, Refusal
from rules.core.turn import Turn


def describe_switch(turn: Turn, label: str, roller: Name, *, was: bool, on: bool) -> None:
    """Describe turning part of a roll on or off, or refuse if it is so already."""
    if was and on:
        raise Refusal(_("{switch} is on already.", switch=label))
    if not (was or on):
        raise Refusal(_("{switch} is off already.", switch=label))
    if on:
        turn.describe(_("{switch} is turned on for {who}'s roll.", switch=label, who=roller))
    else:
        turn.describe(_("{switch} is turned off for {who}'s roll.", switch=label, who=roller))


def aids_or_interferes(who: Part, kind: str) -> str:
    return _("{who} aids", who=who) if kind == "aid" else _("{who} interferes", who=who)


def record_sheet(turn: Turn, was: Name, who: Name, *, play_has_begun: bool) -> None:
    """Record that a sheet was written: for a new character, under a new name, or neither."""
    if who.character == was.character:
        turn.describe(_("{who}'s sheet is edited.", who=who))
    elif was.character:
        turn.record(_("{was} is now called {who}.", was=was, who=who), style="detail")
    else:
        # Those who are there from the start need no entrance: the cast introduces them.
        entrance = _("{who} joins the story.", who=who)
        turn.record(entrance, style="paragraph" if play_has_begun else "aside")
