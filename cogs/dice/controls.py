"""The buttons, menus and forms of plain dice."""

from bot.controls import Control, Dropdown
from rules.dice import Sight

REVEAL = Control("roll.reveal")
AS_DICE = Control[int, Sight]("roll.dice")
"""Takes which of the text's readings was meant, and who is to see it."""
AS_ACTION = Control("roll.action")

SEE_BLIND = Control[int]("blind.see")
REVEAL_BLIND = Control[int, int | None]("blind.reveal")
"""Takes the roll, and the message that told the table of it."""

# A saved roll goes by the `option_key` of its name.
PAGE = Control[int]("rolls.page")
OPEN = Dropdown[str]("rolls.open")
CHANGE = Control[str]("rolls.change")
"""With no key, it adds a roll."""
REMOVE = Control[str]("rolls.remove")
