"""The buttons, menus and forms of a game from a file.

A roll, a stat or an extra is named by its `option_key`, which stays true if the file changes.
"""

from bot.controls import Control, Dropdown
from rules.core import Id, Seat
from rules.custom.definition import Meddling

# The table

SET_UP = Control("custom.set-up")
SAVE_ROLL = Control("custom.save-roll")
UPDATE = Control[bool]("custom.update")
"""Takes whether it has been confirmed."""

# A character

CHARACTER = Control[int | None]("custom.character")
"""Takes the form's page, if it is known."""
PAGE = Dropdown[int]("custom.page")
SURPRISE = Control[bool]("custom.surprise")
"""Takes whether to replace a character."""
SHEET = Control[Seat | None]("custom.sheet")
"""Takes whose, if not the presser's."""

# A private sheet. These name its player by their id, since they may have no seat yet.

OTHER_NUMBERS = Dropdown[int, int]("custom.other-numbers")
ADJUST = Control[int, str, int, int]("custom.adjust")
"""Then takes a field, the value that the presser saw, and the value that they want."""
NUMBERS = Control[int, int]("custom.numbers")
"""Then takes the page of the sheet's numbers."""
ADD = Control[int]("custom.add")

# A roll

PICK_ROLL = Dropdown[str, int]("custom.pick-roll")
"""Takes the menu's number, since no two controls on a card can be the same."""
DICE = Control("custom.dice")
STAT = Control[int, str]("custom.stat")
"""Takes the position of its braces in the dice."""
EXTRA = Control[str, bool]("custom.extra")
PLEDGE = Control[Meddling]("custom.pledge")
WITHDRAW = Control("custom.withdraw")
ROLL_NOW = Control("custom.roll")
CANCEL = Control("custom.cancel")

# Turns

JOIN = Control("custom.join")
LEAVE = Control("custom.leave")
BEGIN = Control("custom.begin")
NEXT = Control[int]("custom.next")
"""Takes how many opening cards had been read."""
ANSWER = Control("custom.answer")
PASS = Control("custom.pass")
ANOTHER = Control[int]("custom.another")
"""Takes how many cards were left."""
SKIP = Control[Seat]("custom.skip")
LAST_CARD = Control[Id | None]("custom.last-card")
"""Takes the turn's card, once it has been confirmed."""
FINISH = Control[Id | None]("custom.finish")
"""Takes the last card, once it has been confirmed."""
