"""Writing a character, and changing their numbers by hand."""

from collections.abc import Mapping

from rules.core import Player, Refusal, Roster, Seat, Turn, _, fold, option_key, tidy
from rules.core.sentences import record_sheet
from rules.core.table import acts_as_gm
from rules.core.text import tidy_prose
from rules.custom.definition import ANY_NUMBER, LONGEST_LABEL, SheetField
from rules.custom.effects import Effects, moved_line
from rules.custom.pieces import LONGEST_NAME, LONGEST_TEXT, MOST_ADDED
from rules.custom.state import Custom
from rules.oracles import Drawer, Tables, Track

NAME = "name"
"""The key of the name among a form's answers. No field has it."""
GONE = _("That character is no longer at this table.")
NOT_ON_THE_SHEET = _("That is no longer on the sheet. /sheet shows it as it stands.")


class OutOfDate(Refusal):
    """The presser's sheet showed a value that has changed since."""


def player_in(roster: Roster, seat: Seat) -> Player:
    if seat >= len(roster.players) or not (player := roster.players[seat]):
        raise Refusal(GONE)
    return player


def require_may_adjust(game: Custom, turn: Turn, seat: Seat) -> None:
    if seat != turn.seat and not acts_as_gm(game, turn):
        raise Refusal(_("Only its player and the {gm} can change a sheet.", gm=game.gm_title))


def write(game: Custom, turn: Turn, answers: Mapping[str, str]) -> None:
    """Change the mover's sheet, by the keys of its fields. Those not named stay as they are."""
    character, was = game.character(turn, turn.seat), game.who(turn.seat)
    if NAME in answers:
        character.name = tidy(answers[NAME], _("The name"), LONGEST_NAME, required=True)
    texts = dict(character.texts)
    for key, field in game.fields(turn.seat).items():
        if key not in answers:
            continue
        if field.is_numeric:
            character.numbers[key] = read_number(field, answers[key])
        elif field.kind == "text":
            texts[key] = tidy_prose(answers[key], field.name, LONGEST_TEXT)
        elif answers[key] in ("", *field.choices):
            texts[key] = answers[key]
    character.texts = [(key, text) for key, text in texts.items() if text]

    record_sheet(turn, was, game.who(turn.seat), play_has_begun=bool(game.rolls.results))


def read_number(field: SheetField, typed: str) -> int:
    try:
        return field.allowed(int("".join(typed.split()).replace("−", "-").replace("–", "-")))
    except ValueError:
        raise Refusal(_("{name} must be a whole number.", name=field.name)) from None


def surprise(game: Custom, turn: Turn, built_in: Tables) -> None:
    """Make the mover's character by chance. A text is drawn from a table of its name, if any."""
    tables, drawer = game.random_tables(), game.drawer(turn)
    names = tables.get("names") or tables.get("name")
    name = drawer.draw(names) if names else Drawer(built_in, turn.die).draw(built_in[NAME])
    answers = {NAME: name.text[:LONGEST_NAME]}
    for key, field in game.definition.fields.items():
        if field.kind == "pick":
            answers[key] = turn.pick(field.choices)
        elif field.kind == "number":
            low, high = field.range.low, field.range.high
            if field.starts is not None:
                low, high = (field.range.moved(field.starts, by) for by in (-1, 1))
            answers[key] = str(turn.pick(range(low, high + 1)))
        elif field.kind == "text":
            answers[key] = drawer.draw(tables[key]).text[:LONGEST_TEXT] if key in tables else ""
    write(game, turn, answers)
    turn.rolled = False  # nothing was at stake, so its player may undo it


def field_of(game: Custom, seat: Seat, option: str) -> SheetField:
    for field in game.fields(seat).values():
        if field.is_numeric and option_key(field.name) == option:
            return field
    raise Refusal(NOT_ON_THE_SHEET)


def step(game: Custom, turn: Turn, seat: Seat, option: str, was: int, to: int) -> None:
    """Apply **+** or **−**, unless the number is no longer what it `was` on the presser's sheet."""
    require_may_adjust(game, turn, seat)
    field = field_of(game, seat, option)
    if (now := game.number(seat, field)) != was:
        raise OutOfDate(_("{name} is {value} by now, so I left it.", name=field.name, value=now))
    _adjust(game, turn, seat, field, to)


def _adjust(game: Custom, turn: Turn, seat: Seat, field: SheetField, value: int) -> None:
    """Set a number or a track. Only a limit that it reaches is announced."""
    effects, who = Effects(game, turn, seat), game.who(seat)
    effects.set(field, field.allowed(value))
    changes = " · ".join(map(moved_line, effects.moved))
    turn.record(_("{name}: {text}", name=who, text=changes), style="aside")
    for limit in effects.limits:
        turn.tell(who, " · ", limit)


def add(game: Custom, turn: Turn, seat: Seat, name: str, value: str, highest: str) -> SheetField:
    """Give a character a number of their own; or, with a highest value, a track."""
    require_may_adjust(game, turn, seat)
    if game.definition.sheet:
        raise Refusal(_("This game's file says what is on its sheet."))
    name = tidy(name.replace("{", "").replace("}", ""), _("The name"), LONGEST_LABEL, required=True)
    character = game.character(turn, seat)
    if fold(name) in (NAME, *game.fields(seat)):
        raise Refusal(_("{name} is on the sheet already.", name=name))
    if len(character.added) >= MOST_ADDED:
        raise Refusal(_("A character can have {most} numbers and tracks.", most=MOST_ADDED))
    field = SheetField(name=name, kind="number")
    if highest.strip():
        top = read_number(
            field.model_copy(update={"range": Track(low=1, high=ANY_NUMBER.high)}), highest
        )
        field = SheetField(name=name, kind="track", range=Track(high=top))
    character.added = [*character.added, field]
    character.numbers[field.key] = read_number(field, value.strip() or "0")
    turn.describe(_("{who}'s sheet is edited.", who=game.who(seat)))
    return field


def set_numbers(game: Custom, turn: Turn, seat: Seat, answers: Mapping[str, str]) -> None:
    """Set several numbers by their keys. An empty answer removes one that was added."""
    require_may_adjust(game, turn, seat)
    character = game.character(turn, seat)
    for key, field in game.fields(seat).items():
        if not (field.is_numeric and key in answers):
            continue
        if not answers[key].strip() and field in character.added:
            character.added = [other for other in character.added if other != field]
            character.numbers.pop(key, None)
        elif (value := read_number(field, answers[key])) != game.number(seat, field):
            _adjust(game, turn, seat, field, value)
    turn.describe(_("{who}'s sheet is edited.", who=game.who(seat)))
