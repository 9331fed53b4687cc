"""How a definition's parts are worded, wherever they are shown."""

import re
from collections.abc import Container
from dataclasses import replace

from bot.text import Md, clip, join, labelled, md
from rules.core import Phrase, _, ngettext, percentages
from rules.core.text import dots
from rules.custom.braces import without_shifts
from rules.custom.definition import ANY_NUMBER, Definition, GameRoll, Meddling, SheetField
from rules.custom.results import FAILURE, SUCCESS
from rules.dice import Band, Roll, chances, read_band
from rules.oracles import BRACES

OPEN_TABLE = _("Open table")
MEDDLING: dict[Meddling, str] = {"aid": _("Aid"), "interfere": _("Interfere")}
SPARE_DIE = {"adv": _("a spare die, less the worst"), "dis": _("a spare die, less the best")}
LONGEST_BAR = 12
LONGEST_HEADLINE = 160
OUTCOMES_SHOWN = 600
"""Characters, shared among a roll's outcomes."""

_SENTENCE_END = re.compile(r"(?<=[.!?…:]) +|\n+")


def headline(words: str) -> tuple[str, str]:
    """Split words into a card's title and the rest. Of long ones, the title is a sentence."""
    if len(words) <= LONGEST_HEADLINE and "\n" not in words:
        return words, ""
    first, *rest = _SENTENCE_END.split(words, maxsplit=1)
    return (first, "".join(rest)) if len(first) <= LONGEST_HEADLINE else ("", words)


def amount(field: SheetField, value: int) -> str:
    """Write a number; or a track's value, with how far it goes."""
    if field.kind != "track":
        return str(value)
    low, high = field.range.low, field.range.high
    return f"{value}/{high}" if low >= 0 else f"{value} ({low}…{high})"


def meter(field: SheetField, value: int) -> str:
    if field.kind != "track" or field.range.low < 0 or field.range.high > LONGEST_BAR:
        return amount(field, value)
    return f"{dots(value, field.range.high)} {amount(field, value)}"


def span(field: SheetField) -> str:
    if field.range == ANY_NUMBER:
        return _("any number")
    return _("{low} to {high}", low=field.range.low, high=field.range.high)


def kind_of(field: SheetField) -> str:
    if field.kind == "text":
        return _("free text")
    if field.kind == "pick":
        return " · ".join(field.choices)
    if field.kind == "track":
        return _("a track, {span}, starting at {start}", span=span(field), start=field.start)
    return _("{span}, starting at {start}", span=span(field), start=field.start)


def players(game: Definition) -> str:
    if game.most is None:
        return _("{fewest} or more players", fewest=game.fewest) if game.fewest > 1 else ""
    if game.fewest == game.most:
        return ngettext("{n} player", "{n} players", game.most)
    return _("{fewest} to {most} players", fewest=game.fewest, most=game.most)


def changes(roll: GameRoll) -> Md:
    """List what each extra, and aid and interference, does to a roll."""
    named = [*roll.extras.items(), *((MEDDLING[k], change) for k, change in roll.meddling.items())]
    return join(" · ", [_change(name, change) for name, change in named])


def _change(name: str, change: str) -> Md:
    if change in SPARE_DIE:
        return labelled(name, SPARE_DIE[change])
    return join(" ", [name, change.replace("-", "−")])


def odds(roll: Roll, keys: Container[str], room: int) -> list[Md]:
    """Write a line for each outcome, with its chance unless that is too hard to work out."""
    bands = list(roll.bands)
    if roll.target:  # for whichever side has no words of its own
        bands += [read_band("success", SUCCESS, roll), read_band("failure", FAILURE, roll)]
    if not (exact := bands and chances(replace(roll, bands=bands))):
        return [_outcome(band, roll, keys, room) for band in roll.bands]
    return [
        md("**{}%** {}", percent, _outcome(band, roll, keys, room))
        for n, (band, percent) in enumerate(zip(bands, percentages(*exact), strict=True))
        if percent or n < len(roll.bands)
    ]


def _outcome(band: Band, roll: Roll, keys: Container[str], room: int) -> Md:
    return md("{}", previewed(band.words, keys, room, "" if roll.target else band.totals))


def previewed(text: str, keys: Container[str], room: int, totals: str = "") -> str:
    """Word an outcome or a limit before it happens, followed by the numbers it would change."""
    words, shifts = without_shifts(text, keys)
    if not isinstance(words, Phrase):
        words = " ".join(BRACES.sub(r"‹\1›", words).split())
    notes = filter(None, [totals, *(f"{name} {sign}{by}" for name, sign, by in shifts)])
    noted = " · ".join(notes)
    return f"{clip(words, room)} ({noted})".lstrip() if noted else clip(words, room)


def room_for_each(roll: Roll) -> int:
    return max(OUTCOMES_SHOWN // (len(roll.bands) or 1), 60)
