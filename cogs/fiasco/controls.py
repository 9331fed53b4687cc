"""Fiasco's buttons, menus and forms."""

from typing import Annotated

from pydantic import BeforeValidator

from bot.controls import Control, Dropdown
from rules.core import Seat
from rules.fiasco.dice import Colour
from rules.fiasco.phases import Stance

Purchase = Annotated[tuple[int, int], BeforeValidator(lambda text: str(text).split("."))]
"""A table and a die's face, written as in "2.6"."""

# Any part of the game
TABLE = Control("fiasco.table")
WEB = Control("fiasco.web")
NAME = Control("fiasco.name")

# The lobby
JOIN = Control("fiasco.join")
LEAVE = Control("fiasco.leave")
BEGIN = Control("fiasco.begin")
FIRST = Dropdown[Seat]("fiasco.first")
PLAYSETS = Control("fiasco.playsets")
PLAYSET = Dropdown[str, int]("fiasco.playset")
"""Takes the menu's number, since no two menus of a message may be alike."""

# The Setup
WHERE = Dropdown[int]("fiasco.where")
PICK = Dropdown[Purchase, int]("fiasco.pick")
"""Takes the slot of the web."""
QUICK = Control("fiasco.quick")
DEAL = Control("fiasco.deal")
SKIP = Control("fiasco.skip")
SWAP = Dropdown[int]("fiasco.swap")
ACT_ONE = Control("fiasco.act_one")

# A scene
FRAME = Control[Stance]("fiasco.frame")
DIE = Control[Colour]("fiasco.die")
DECIDE = Control[Colour]("fiasco.decide")
CALL = Control("fiasco.call")
GIVE = Control[Seat]("fiasco.give")
KEEP = Control("fiasco.keep")
LINE = Control("fiasco.line")
"""No card offers it, but posted ones still have it."""

# The Tilt and the Aftermath
ROLL = Control[Seat | None]("fiasco.roll")
"""Takes whose dice, if they are not the presser's."""
TILT = Dropdown[int]("fiasco.tilt")
ACT_TWO = Control("fiasco.act_two")
FATES = Control("fiasco.fates")
MONTAGE = Control("fiasco.montage")
FINISH = Control("fiasco.finish")
