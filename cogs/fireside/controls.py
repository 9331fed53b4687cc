"""Fireside's buttons, menus and forms."""

from typing import Literal

from bot.controls import Control, Dropdown
from rules.core import Id
from rules.fireside.tones import Piece

CHARACTER = Control("fireside.character")
OVERSTRESSED = Control[Literal["stay", "leave"]]("fireside.overstress")

# An action

TALENT = Control[bool]("fireside.talent")
ITEM = Control[bool]("fireside.item")
PUSH = Control[bool]("fireside.push")
ATTACK = Control[bool]("fireside.attack")
AGAINST = Dropdown[int]("fireside.against")
"""A monster's id, or 0 for nothing."""
AID = Control("fireside.aid")
INTERFERE = Control("fireside.interfere")
WITHDRAW = Control("fireside.withdraw")
DETAILS = Control("fireside.details")
USING = Dropdown[str]("fireside.using")
"""Takes "talent" or "item", a colon, and an `option_key`; with no key it asks which item."""
LAST_WORD = Control("fireside.gm")
ROLL_ACTION = Control[bool | None]("fireside.roll")
"""Whether it is an attack, if the button says."""
CANCEL = Control("fireside.cancel")

# A result

STRESS = Control[int]("fireside.stress")
DAMAGE = Control[int]("fireside.damage")
NO_ATTACK = Control("fireside.no-attack")
NEXT_STEP = Control("fireside.next")

# Suggestions. A premise that is not posted yet lives in its buttons, as a tone and a `PremiseRows`.

PREMISE = Control("fireside.premise")
TONE = Dropdown[str]("fireside.tone")
REROLL = Control[Piece | Literal["all"], str, int, int, int, int]("fireside.reroll")
POST = Control[str, int, int, int, int]("fireside.post")
EDIT_DRAW = Control[str, int, int, int, int]("fireside.edit-draw")
OWN_PREMISE = Control("fireside.own-premise")
VILLAIN = Control[str]("fireside.villain")
"""The `option_key` of the villain's name."""
SURPRISE = Control("fireside.surprise")
IDEAS = Control("fireside.ideas")
MORE_IDEAS = Control[Id, int, int]("fireside.more-ideas")
"""The card that they are about, their `deal` and the page."""
