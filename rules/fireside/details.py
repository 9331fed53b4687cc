"""What an action is for, and which talent or item it uses. None of this changes the dice."""

import re
from typing import get_args

from rules.core import Id, Refusal, Turn, _, option_key, tidy
from rules.fireside.actions import own_action
from rules.fireside.pieces import LONGEST_TEXT, LONGEST_TRAIT, Action, Means, Used
from rules.fireside.state import Fireside

MEANS: tuple[Means, ...] = get_args(Means)
_ARTICLE = re.compile(r"^\w{1,3} (?=\w)")


def on_sheet(game: Fireside, action: Action, means: Means) -> list[str]:
    """Return the roller's talents or their treasured something, if the action gets that die."""
    sheet = game.sheet(action.seat)
    if not sheet or means not in action.counted():
        return []
    return list(
        filter(None, dict.fromkeys(sheet.talents if means == "talent" else [sheet.something]))
    )


def used(game: Fireside, turn: Turn, action: Action) -> dict[Means, Used]:
    """Return the talent and item that the roller picked, or that their sheet leaves in no doubt."""
    found = {}
    for means in (means for means in MEANS if means in action.counted()):
        traits = on_sheet(game, action, means)
        if means == "item" or len(traits) > 1:  # any item will do, so it may not be on the sheet
            traits = [trait for trait in traits if _mentions(action.what, trait)]
        if means in action.using:
            found[means] = action.using[means]
        elif len(traits) == 1:
            found[means] = Used(by=turn.roster.person(action.seat), text=traits[0])
    return found


def _mentions(what: str, trait: str) -> bool:
    """Tell whether "I try my brass key" names "A brass key"."""
    what, trait = (" ".join(re.findall(r"\w+", text.casefold())) for text in (what, trait))
    return bool(trait) and f" {_ARTICLE.sub('', trait)} " in f" {what} "


def pick(game: Fireside, turn: Turn, card: Id, means: Means, key: str) -> None:
    """Name the talent or item from the roller's sheet, by its `option_key`."""
    action = own_action(game, turn, card)
    traits = {option_key(trait): trait for trait in on_sheet(game, action, means)}
    if key not in traits:
        raise Refusal(_("That is no longer on offer for this roll. Pick again from its card."))
    action.using[means] = Used(by=turn.roster.person(action.seat), text=traits[key])
    _describe(game, turn, action)


def write(game: Fireside, turn: Turn, card: Id, what: str, item: str) -> None:
    """Say what an action is for, and with which item. An empty answer changes nothing."""
    action = own_action(game, turn, card)
    if what := tidy(what, _("The action"), LONGEST_TEXT):
        action.what, action.by = what, turn.person
    if item := tidy(item, _("Item"), LONGEST_TRAIT):
        action.using["item"] = Used(by=turn.person, text=item)
    _describe(game, turn, action)


def _describe(game: Fireside, turn: Turn, action: Action) -> None:
    turn.describe(_("A detail is added to {who}'s roll.", who=game.who(action.seat)))
