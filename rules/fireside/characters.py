"""Writing a character."""

import re

from rules.core import Refusal, Turn, _, ngettext, tidy, unbulleted
from rules.core.sentences import record_sheet
from rules.fireside.pieces import LONGEST_NAME, LONGEST_TRAIT, TALENTS, Sheet
from rules.fireside.state import Fireside


def read_sheet(name: str, role: str, talents: str, flaw: str, something: str) -> Sheet:
    """Check the lengths of what was typed. Its wording is never policed."""
    return Sheet(
        name=tidy(name, _("The name"), LONGEST_NAME, required=True),
        role=tidy(role, _("The role"), LONGEST_TRAIT),
        talents=read_talents(talents),
        flaw=tidy(flaw, _("The flaw"), LONGEST_TRAIT),
        something=tidy(something, _("The something"), LONGEST_TRAIT),
    )


def read_talents(typed: str) -> list[str]:
    """Take talents one a line, with or without bullets, or on one line with commas."""
    lines = typed.strip().splitlines()
    pieces = lines if len(lines) > 1 else re.split(";" if ";" in typed else ",", typed)
    bare = map(unbulleted, pieces)
    talents = [talent for piece in bare if (talent := tidy(piece, _("A talent"), LONGEST_TRAIT))]
    if len(talents) > TALENTS:
        raise Refusal(
            ngettext(
                "That is {n} talent. Keep your best {most}, one on each line.",
                "That is {n} talents. Keep your best {most}, one on each line.",
                len(talents),
                most=TALENTS,
            )
        )
    return talents


def write(game: Fireside, turn: Turn, sheet: Sheet) -> None:
    """Make the mover's character, or change it. Stress stays as it is."""
    character, was = game.character(turn.seat), game.who(turn.seat)
    if sheet == character.sheet:
        raise Refusal(_("Your sheet says that already, so nothing has changed."))
    character.sheet = sheet
    record_sheet(turn, was, game.who(turn.seat), play_has_begun=bool(game.rolls.results))
