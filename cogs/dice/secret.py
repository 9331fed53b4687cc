"""Reads a secret roll back from its private reply, so that it need never be stored."""

import re

from bot.text import plain, unescape
from cogs.dice.reply import DIE
from rules.core import _
from rules.dice import READY_WORDS, Band, Comparison, Outcome, Secret

REVEALED = _("Revealed.")

_TARGET = re.compile(r"(?:\[[^\]]*\]|[^\[·])*? ([≥≤<>=]) (-?\d+)")
_TOTALS = re.compile(
    r"(?:\d+\. )?(?:\*\*(?P<words>.+?)\*\* · )?"
    r"[^*]*(?:\*\*(?P<first>-?\d+)\*\* vs [^*]*)?\*\*(?P<last>-?\d+)\*\*"
)


def read_reply(message: str) -> list[Secret]:
    """Call it in the language that the reply was written in, to know our own words again."""
    rolls: list[Secret] = []
    words = ""
    for line in message.split("\n"):
        if line.startswith("### "):
            words = line.removeprefix("### ")
        elif line.startswith(DIE):
            asked = unescape(line.removeprefix(DIE))
            target = _TARGET.match(asked)
            rolls.append(Secret(asked, target and Comparison(target[1], int(target[2])), []))
        elif found := _TOTALS.fullmatch(line):
            outcome = _outcome(found, each=" vs each " in rolls[-1].asked.partition(" · ")[0])
            outcome.band, words = _band(found["words"] or words), ""
            rolls[-1].outcomes.append(outcome)
    return rolls


def _outcome(found: re.Match[str], *, each: bool) -> Outcome:
    last = int(found["last"])
    if not found["first"]:
        return Outcome([], last)
    first = int(found["first"])
    if each:
        return Outcome([], last, sides=[first])
    return Outcome([], first - last, sides=[first, last])


def _band(shown: str) -> Band | None:
    words = unescape(shown)
    return Band({plain(ours): ours for ours in READY_WORDS}.get(words, words)) if words else None
