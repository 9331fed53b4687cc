"""What the rules of every game are written in."""

from rules.core.game import Game
from rules.core.model import Die, Id, Model, Person, Seat, ensure
from rules.core.phrase import Phrase, _, addressing, ngettext, pgettext
from rules.core.rolls import Rolls
from rules.core.roster import Player, Roster
from rules.core.story import Line, Name, Part, Refusal, Words
from rules.core.text import fold, joined, listed, option_key, percentages, tidy, unbulleted
from rules.core.turn import Dice, Turn

__all__ = [
    "Dice",
    "Die",
    "Game",
    "Id",
    "Line",
    "Model",
    "Name",
    "Part",
    "Person",
    "Phrase",
    "Player",
    "Refusal",
    "Rolls",
    "Roster",
    "Seat",
    "Turn",
    "Words",
    "_",
    "addressing",
    "ensure",
    "fold",
    "joined",
    "listed",
    "ngettext",
    "option_key",
    "percentages",
    "pgettext",
    "tidy",
    "unbulleted",
]
