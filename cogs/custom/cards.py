"""The cards of the table and of a character."""

from collections.abc import Sequence

from bot import paging
from bot.cards import Button, Card, Menu, Option
from bot.controls import ROLL
from bot.draw_card import AGAIN
from bot.prose import excerpt, in_chat
from bot.table import Table
from bot.text import Md, join, labelled, lines, md, small
from cogs.custom import controls, words
from rules.core import Name, Seat, _, option_key
from rules.custom.definition import FREE_TEXT, Definition, SheetField
from rules.custom.sheets import player_in
from rules.custom.state import Custom

NUMBERS_A_PAGE = 5
TRACKS_ON_THE_TABLE = 4
DRAWS_ON_THE_TABLE = 5
TEXT_ON_A_SHEET = 2400
"""Shared among a public sheet's fields. `/sheet` has them whole."""

OPEN_TABLE = _(
    "Play whatever you like: I keep the sheets, the dice and the story. Type `/roll 2d6+1`, "
    "and press **[[What happened?]]** on the result."
)


def table_card(table: Table[Custom]) -> Card:
    game, definition = table.game, table.game.definition
    cast = [
        _in_cast(table, seat)
        for seat in game.characters
        if game.who(seat).character or not game.round
    ]
    buttons = [controls.CHARACTER.button(_("My character"), None, emoji="📝")]
    rolls = bool(definition.rolls or not definition.turns)
    if rolls:
        buttons.insert(0, ROLL.button(_("Roll"), emoji="🎲", style="primary"))
    if definition.sheet:
        buttons.append(controls.SURPRISE.button(_("Surprise me"), False))
    if rolls or definition.sheet:
        buttons.append(controls.SHEET.button(_("My sheet"), None))
    body = [definition.about, *game.premise, lines(*cast)]
    card = table.overview(body, _what_to_do(definition), buttons)
    running = []
    if game.saved or not (definition.rolls or definition.turns):
        running.append(controls.SAVE_ROLL.button(_("Save a roll")))
    if definition.from_file:
        running.append(controls.UPDATE.button(_("Update the game"), False))
    else:
        running.append(controls.SET_UP.button(_("Set up"), emoji="⚙️"))
    draws = [
        AGAIN.button(each.name, option_key(each.name), each.deck, emoji="🎴")
        for each in definition.drawn_by_hand[:DRAWS_ON_THE_TABLE]
    ]
    card.controls = [draws, *card.controls, running]
    return card


def _what_to_do(definition: Definition) -> Md:
    if not definition.from_file:
        ask = _("[[Set up]] names your game for the cover, and says whether it has a GM.")
        return lines(md(OPEN_TABLE), small("" if definition.title else ask))
    if definition.turns:
        return Md()
    if definition.rolls:
        return md(_("Say what you do. When it could go wrong, press **[[Roll]]**."))
    if definition.tables:
        return md(_("Draw here or with `/draw`, and then press **[[What happened?]]**."))
    return md(OPEN_TABLE)


def _in_cast(table: Table[Custom], seat: Seat) -> Md:
    game = table.game
    tracks = [field for field in game.fields(seat).values() if field.kind == "track"]
    shown = [
        f"{field.name} {words.amount(field, game.number(seat, field))}"
        for field in tracks[:TRACKS_ON_THE_TABLE]
    ]
    return labelled(md("**{}**", table.name(seat)), " · ".join(shown))


def numeric_pages(game: Custom, seat: Seat) -> list[Sequence[SheetField]]:
    """Divide up what **+** and **−** can change. Tracks come first, since they change most."""
    fields = [field for field in game.fields(seat).values() if field.is_numeric]
    return paging.pages(sorted(fields, key=lambda field: field.kind != "track"), NUMBERS_A_PAGE)


def page_with(game: Custom, seat: Seat, field: SheetField) -> int:
    return next(n for n, page in enumerate(numeric_pages(game, seat)) if field in page)


def _facts(game: Custom, seat: Seat, *, room: int = 0, bars: bool = True) -> list[Md]:
    """Write a sheet as paragraphs, with each text whole unless there is only so much `room`."""
    fields, texts = game.fields(seat).values(), game.texts(seat)
    written = []
    for field in fields:
        label = "" if field is FREE_TEXT else field.name
        if not (text := texts.get(field.key)):
            continue
        if field.kind == "pick":
            written.append(labelled(label, text, bold=True))
        else:
            written.append(
                excerpt(text, room // len(texts), label) if room else in_chat(text, label)
            )
    numbers = [md("{} **{}**", f.name, game.number(seat, f)) for f in fields if f.kind == "number"]
    write = words.meter if bars else words.amount
    tracks = [
        labelled(f.name, write(f, game.number(seat, f)), bold=True)
        for f in fields
        if f.kind == "track"
    ]
    return [lines(*written), lines(join(" · ", numbers), *tracks)]


def _played_by(table: Table[Custom], seat: Seat) -> Md:
    if not table.game.who(seat).character:
        return small(_("No character yet: [[My character]] makes one."))
    return small(_("Played by {player}", player=table.player_name(seat)))


def introduction(table: Table[Custom], seat: Seat) -> Card:
    """Draw a character for the whole table to read."""
    body = [_played_by(table, seat), *_facts(table.game, seat, room=TEXT_ON_A_SHEET)]
    sheet = controls.SHEET.button(_("Sheet"), seat)
    return Card(table.name(seat), body, controls=[[sheet]])


def sheet_card(table: Table[Custom], seat: Seat, page: int = 0, news: str = "") -> Card:
    """Draw a character with the buttons for one page of their numbers."""
    game, rows = table.game, list[Sequence[Button] | Menu]()
    pages, last, user = numeric_pages(game, seat), [], player_in(table.roster, seat).id
    if pages:
        page = min(page, len(pages) - 1)
        rows += [_adjusters(user, field, game.number(seat, field)) for field in pages[page]]
        last.append(controls.NUMBERS.button(_("Type values"), user, page))
    if pages[1:]:
        options = [Option(", ".join(f.name for f in p), str(n)) for n, p in enumerate(pages)]
        rows.append(controls.OTHER_NUMBERS.menu(_("Change other numbers…"), options, user))
    if not game.definition.sheet:
        last.append(controls.ADD.button(_("Add a number or track"), user))
    last.append(controls.CHARACTER.button(_("My character"), None, emoji="📝"))
    body = [_played_by(table, seat), *_facts(game, seat)]
    return Card(table.name(seat), body, news, controls=[*rows, last])


def _adjusters(user: int, field: SheetField, now: int) -> list[Button]:
    key = option_key(field.name)
    return [
        controls.ADJUST.button(
            f"{field.name} {sign}", user, key, now, to, disabled=to not in field.range
        )
        for sign, to in (("−", now - 1), ("+", now + 1))
    ]


def cast_in_book(table: Table[Custom]) -> list[tuple[Name, list[str]]]:
    game = table.game
    return [(game.who(seat), [*_facts(game, seat, bars=False)]) for seat in game.characters]
