"""Dice notation: `parse` reads it into a Roll, and `roll` turns that into a Result."""

from rules.dice.bands import READY_WORDS, read_band, ready_bands
from rules.dice.evaluate import Face, Outcome, Result, roll, roll_all
from rules.dice.games import chances, game_roll, read_change
from rules.dice.guessing import Guess, guesses, looks_like_a_roll
from rules.dice.hiding import assume_hidden, hiding, most_hidden, with_sight
from rules.dice.limits import LONGEST_NAME, MOST_CHARACTERS, MOST_SAVED
from rules.dice.odds import Bar, Odds
from rules.dice.parser import parse, parse_all
from rules.dice.saved import Called, Saved, may_name_a_roll, recall, to_save
from rules.dice.telling import (
    Secret,
    record_blind,
    record_rolls,
    record_secrets,
    require_may_see_blind,
    retold,
    withhold_rolls,
)
from rules.dice.tree import (
    SIGHTS,
    Band,
    Comparison,
    Handful,
    Keep,
    Pool,
    Roll,
    Sight,
    Term,
    Versus,
    VersusEach,
    write,
)

__all__ = [
    "LONGEST_NAME",
    "MOST_CHARACTERS",
    "MOST_SAVED",
    "READY_WORDS",
    "SIGHTS",
    "Band",
    "Bar",
    "Called",
    "Comparison",
    "Face",
    "Guess",
    "Handful",
    "Keep",
    "Odds",
    "Outcome",
    "Pool",
    "Result",
    "Roll",
    "Saved",
    "Secret",
    "Sight",
    "Term",
    "Versus",
    "VersusEach",
    "assume_hidden",
    "chances",
    "game_roll",
    "guesses",
    "hiding",
    "looks_like_a_roll",
    "may_name_a_roll",
    "most_hidden",
    "parse",
    "parse_all",
    "read_band",
    "read_change",
    "ready_bands",
    "recall",
    "record_blind",
    "record_rolls",
    "record_secrets",
    "require_may_see_blind",
    "retold",
    "roll",
    "roll_all",
    "to_save",
    "with_sight",
    "withhold_rolls",
    "write",
]
