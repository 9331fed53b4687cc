"""Fiasco's forms."""

from collections.abc import Sequence

from bot.cards import MOST_OPTIONS, Option
from bot.forms import Choice, Form, Text
from cogs.fiasco import controls, words
from cogs.fiasco.fates import fates
from rules.core import Person, Seat, _, ngettext
from rules.fiasco import aftermath
from rules.fiasco.board import LONGEST_ABOUT, LONGEST_NAME, LONGEST_PRONOUNS
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import LONGEST_LINE, Montage


def name(current: str, pronouns: str = "", about: str = "", offered: Sequence[str] = ()) -> Form:
    """Ask who a character is. A name that is `offered` can be picked instead of typed."""
    hint = _("Or a nickname.")
    typed = Text("name", _("Name"), current, LONGEST_NAME, hint, required=not offered)
    options = [Option(each, each) for each in offered[:MOST_OPTIONS]]
    picked = [Choice("offered", _("Or pick a name from the playset"), options)] if options else []
    described = [
        Text("pronouns", _("Pronouns"), pronouns, LONGEST_PRONOUNS, required=False),
        Text(
            "about",
            _("Who are they, in one line?"),
            about,
            LONGEST_ABOUT,
            example=_("Runs the car wash, and owes everyone"),
            required=False,
        ),
    ]
    return controls.NAME.form(_("Your character"), [typed, *picked, *described]).editing()


def line() -> Form:
    hint = _("It goes into the book under your character's name.")
    box = Text("line", _("In your own words"), hint=hint, long=True)
    return controls.LINE.form(_("What happened?"), [box])


def montage(game: Fiasco, told: Montage, seat: Seat, person: Person) -> Form:
    """Ask for a seat's lines. Those that someone else wrote are not `person`'s to send again."""
    hand = game.character(seat).hand
    own = told.lines.get(seat, []) if person == told.teller(seat) else []
    box = Text(
        "lines",
        ngettext(
            "Up to {n} line, one for each die", "Up to {n} lines, one for each die", len(hand)
        ),
        "\n".join(own),
        limit=len(hand) * (LONGEST_LINE + 1),
        hint=_("You hold {dice}.", dice=words.held(hand)),
        required=False,
        long=True,
    )
    fate = words.captioned(*aftermath.earned(game, told, seat, fates()))
    return controls.MONTAGE.form(_("Your montage"), [box], note=fate).editing()
