"""The words and controls that Fiasco's cards share."""

from collections.abc import Sequence

from bot.cards import Button, Card, Menu
from bot.table import Table
from bot.text import Md, clip, escape, lines, md, small
from cogs.fiasco import controls
from rules.core import Seat, _, fold, joined, listed, ngettext
from rules.fiasco import telling
from rules.fiasco.dice import Colour, Hand, RolledHand
from rules.fiasco.game import Fiasco
from rules.fiasco.picks import Pick

MARKS: dict[Colour, str] = {"white": "⚪", "black": "⚫"}
SEE_TABLE = controls.TABLE.button(_("See table"))
WEB_IN_WORDS = controls.WEB.button(_("Full text"))


def marked(emoji: str, text: str) -> str:
    return joined([emoji, text], " ")


def dotted(*facts: str) -> str:
    return joined(facts, " · ")


def captioned(title: str, text: str) -> str:
    return _("{title}: {text}", title=title, text=text)


def name(table: Table[Fiasco], seat: Seat) -> str:
    """Return the name that a seat plays under, told apart from any other that is the same."""
    own, seats = table.name(seat), table.game.seats
    alike = [other for other in seats if fold(table.name(other)) == fold(own)]
    if len(alike) < 2 or seat not in alike:
        return own
    player = table.player_name(seat)
    return joined([own, " (", player if player != own else str(alike.index(seat) + 1), ")"], "")


def bold(table: Table[Fiasco], seat: Seat) -> Md:
    return md("**{}**", name(table, seat))


def pair(table: Table[Fiasco], slot: int) -> Md:
    return escape(listed([bold(table, seat) for seat in table.game.neighbours(slot)]))


def together(table: Table[Fiasco], neighbour: Seat) -> Md:
    return md(_("With {who}", who=bold(table, neighbour)))


def held(hand: Hand) -> str:
    """Count dice in words, since ⚫ all but vanishes on a dark theme."""
    white = ngettext("{n} white", "{n} white", hand.white) if hand.white else ""
    black = ngettext("{n} black", "{n} black", hand.black) if hand.black else ""
    return joined([white, black]) or _("no dice")


def hand_of(table: Table[Fiasco], seat: Seat) -> Md:
    hand = held(table.game.character(seat).hand)
    return md(_("{who} holds {dice}", who=bold(table, seat), dice=hand))


def pile(game: Fiasco) -> Md:
    return small(_("Pile: {dice}", dice=held(game.pile))) if game.pile else Md()


def faces(pile: RolledHand) -> Md:
    return md("🎲 {}", md(_("Dice left: **{faces}**", faces=" ".join(map(str, pile.faces)))))


def buys(game: Fiasco, pick: Pick) -> str:
    """Return what the last die spent on a pick has bought."""
    category, element = telling.words(game, pick)[1:]
    return element or category


def numbered(game: Fiasco, pick: Pick) -> Md:
    """Write what one die would buy, after its number."""
    return md("**{}** · {}", pick.face, buys(game, pick))


def asking_for(pick: Pick) -> tuple[Md, str]:
    """Return the prompt, and the menu's placeholder, for picks like this one."""
    if pick.element:
        prompt = _("choose **an Element**. It spends a die of that number.")
        return md(prompt), _("Choose an Element…")
    return md(_("choose **a Category**. It spends a die of that number.")), _("Choose a Category…")


def tilt_lines(game: Fiasco) -> list[str]:
    return [marked("🌀", telling.phrase(game, pick)) for pick in game.tilt]


def is_gone(table: Table[Fiasco], seat: Seat) -> bool:
    return not table.roster.players[seat] or table.game.is_away(seat)


def _absences(table: Table[Fiasco], whose: Sequence[Seat]) -> str:
    """Say whose move is open to stand-ins. Names are shortened, as a prompt has little room."""
    if away := [clip(name(table, seat), 40) for seat in whose if is_gone(table, seat)]:
        return ngettext(
            "{who} is away, so any player can do it for them.",
            "{who} are away, so any player can do it for them.",
            len(away),
            who=listed(away),
        )
    if unseated := [table.name(seat) for seat in whose if seat not in table.game.seats]:
        return _("{who} has no seat, so any player can do it for them.", who=listed(unseated))
    return ""


def turn_card(
    table: Table[Fiasco],
    title: str,
    body: Sequence[str],
    *,
    whose: Sequence[Seat],
    prompt: str,
    hint: str = "",
    controls: Sequence[Sequence[Button] | Menu] = (),
    tellable: bool = False,
) -> Card:
    """Draw the card in play. If all whose move it is are away, it waits for everyone else."""
    here = [seat for seat in whose if not is_gone(table, seat)]
    waits_for = here or (table.game.present if whose else [])
    prompt = lines(prompt, small(_absences(table, whose)), small(hint))
    return Card(title, body, prompt, waits_for, controls, id=table.game.card, tellable=tellable)
