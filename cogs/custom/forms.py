"""The forms of a game from a file. Those for a sheet are made from its fields."""

from collections.abc import Sequence

from bot import paging
from bot.cards import MOST_OPTIONS, Option
from bot.forms import Choice, Form, Text
from bot.table import Table
from bot.text import plain
from cogs.custom import controls, words
from cogs.custom.cards import numeric_pages
from rules.core import Refusal, Seat, _
from rules.core.table import LONGEST_TITLE
from rules.custom import definition
from rules.custom.definition import FREE_TEXT, Meddling, SheetField
from rules.custom.pieces import LONGEST_NAME, LONGEST_TEXT
from rules.custom.sheets import NAME, NOT_ON_THE_SHEET
from rules.custom.state import Custom
from rules.dice import LONGEST_NAME as LONGEST_ROLL_NAME
from rules.dice import MOST_CHARACTERS

FIELDS_A_PAGE = 5
LONGEST_NUMBER = 8


def character_pages(game: Custom, seat: Seat) -> list[Sequence[Text | Choice]]:
    """Ask for all but the tracks, which change in play."""
    name = Text(NAME, _("Name"), game.who(seat).character, LONGEST_NAME)
    fields = [field for field in game.definition.fields.values() if field.kind != "track"]
    return paging.pages([name, *(_ask(game, seat, field) for field in fields)], FIELDS_A_PAGE)


def _ask(game: Custom, seat: Seat, field: SheetField) -> Text | Choice:
    key, label = field.key, field.name
    if field.is_numeric:
        now, values = str(game.number(seat, field)), range(field.range.low, field.range.high + 1)
        if len(values) > MOST_OPTIONS:
            return Text(key, label, now, LONGEST_NUMBER, words.span(field))
        return Choice(key, label, [Option(str(n), str(n)) for n in values], [now], required=True)
    text = game.texts(seat).get(key, "")
    if field.kind == "pick":
        return Choice(key, label, [Option(choice, choice) for choice in field.choices], [text])
    hint = _("The whole table can read this.")
    if field is FREE_TEXT:
        hint = _("Whatever your game asks. Numbers and tracks are added on /sheet.")
    return Text(key, label, text, LONGEST_TEXT, hint, required=False, long=True)


def character(game: Custom, seat: Seat, page: int) -> Form:
    pages = character_pages(game, seat)
    page, title = min(page, len(pages) - 1), _("Your character")
    if pages[1:]:
        title = _("Your character, {number} of {count}", number=page + 1, count=len(pages))
    return controls.CHARACTER.form(title, pages[page], page).editing()


def numbers(table: Table[Custom], seat: Seat, user: int, page: int) -> Form:
    game = table.game
    if not (pages := numeric_pages(game, seat)):
        raise Refusal(NOT_ON_THE_SHEET)
    fields = [
        Text(
            field.key,
            field.name,
            str(game.number(seat, field)),
            LONGEST_NUMBER,
            words.span(field) if ours else _("Empty the box to take it off the sheet."),
            required=ours,
        )
        for field in pages[min(page, len(pages) - 1)]
        for ours in [field.key in game.definition.fields]
    ]
    return controls.NUMBERS.form(table.name(seat), fields, user, page).editing()


def addition(user: int) -> Form:
    in_rolls = _("A roll can use it in curly brackets, as in {example}.", example="2d6+{Cool}")
    for_a_track = _("Only for a track, which goes from 0 up to this.")
    fields = [
        Text("name", _("Name"), limit=definition.LONGEST_LABEL, hint=in_rolls),
        Text("value", _("Value"), limit=LONGEST_NUMBER, example="0", required=False),
        Text("highest", _("Highest"), limit=LONGEST_NUMBER, hint=for_a_track, required=False),
    ]
    return controls.ADD.form(_("Add a number or track"), fields, user)


def set_up(table: Table[Custom]) -> Form:
    game = table.game
    gms = [Option(_("We have a GM"), "gm"), Option(_("We have no GM"), "none")]
    fields: list[Text | Choice] = [
        Text(
            "game",
            _("Which game are you playing?"),
            game.definition.title,
            definition.LONGEST_TITLE,
            _("Its name goes on the cover of your book."),
            required=False,
        ),
        Text(
            "title",
            _("A name for the story"),
            "" if table.title in (table.about.title, plain(table.about.title)) else table.title,
            LONGEST_TITLE,
            required=False,
        ),
        Choice("gm", _("GM"), gms, ["none" if game.gm_plays else "gm"], "radio", required=True),
    ]
    return controls.SET_UP.form(_("Set up"), fields).editing()


def _dice(hint: str, *, required: bool) -> Text:
    example = "2d6+{Cool} outcomes"
    return Text("dice", _("Dice"), "", MOST_CHARACTERS, hint, example, required=required)


def dice() -> Form:
    hint = _("As for /roll. A number from the sheet goes in curly brackets.")
    return controls.DICE.form(_("Type dice"), [_dice(hint, required=True)])


def saved_roll() -> Form:
    name = Text(
        "name", _("Name"), limit=LONGEST_ROLL_NAME, hint=_("Anyone here can then /roll it.")
    )
    hint = _("Leave this empty to remove the roll of that name.")
    return controls.SAVE_ROLL.form(_("Save a roll"), [name, _dice(hint, required=False)])


def pledge(kind: Meddling) -> Form:
    hint = _("Or leave this empty, and say it aloud.")
    how = Text("how", _("How?"), "", definition.LONGEST_LINE, hint, required=False, long=True)
    return controls.PLEDGE.form(words.MEDDLING[kind], [how], kind)


def answer(question: str) -> Form:
    hint = _("It goes into the book. Or leave this empty, and say it aloud.")
    box = Text("text", _("In your own words"), hint=hint, required=False, long=True)
    return controls.ANSWER.form(_("Answer"), [box], note=question)
