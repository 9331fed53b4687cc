"""Running a table: starting it, saving rolls for it, and changing its definition."""

from rules.core import Refusal, Turn, _, fold, tidy
from rules.core.table import acts_as_gm, require_manager
from rules.custom import attempts, calling, turns
from rules.custom.definition import LONGEST_TITLE, Definition, GameRoll, SheetField
from rules.custom.pieces import MOST_SAVED, Character, SavedRoll
from rules.custom.state import Custom
from rules.dice import to_save
from rules.oracles import BRACES


def start(game: Custom, turn: Turn) -> None:
    """Gather the players; or, in a game with no turns, read its opening all at once."""
    if game.definition.turns:
        turns.gather(game, turn)
        return
    if game.gm_plays and game.definition.most == 1:
        game.character(turn, turn.seat)
    game.premise = list(map(game.drawer(turn).fill, game.definition.opening))


def require_may_set_up(game: Custom, turn: Turn) -> None:
    refusal = _("Only the {gm} or a moderator can change the game.", gm=game.gm_title)
    require_manager(game, turn, refusal)


def set_up(game: Custom, turn: Turn, title: str, *, has_gm: bool) -> None:
    """Say which game an open table is playing, and whether it has a GM."""
    require_may_set_up(game, turn)
    if game.definition.from_file:
        raise Refusal(_("This game's file says that."))
    title = tidy(title, _("The name"), LONGEST_TITLE)
    game.definition = Definition(title=title, gm="" if has_gm else None)
    turn.record(_("{who} sets up the table.", who=game.who(turn.seat)), style="aside")


def save_roll(game: Custom, turn: Turn, name: str, typed: str) -> None:
    """Save a roll for everyone here; or, with no dice, remove the one of that name."""
    name = to_save(name, "d6").name
    old = next((saved for saved in game.saved if fold(saved.roll.name) == fold(name)), None)
    if fold(name) in game.definition.rolls_by_key:
        raise Refusal(_("The game has a roll called {name}. Pick another name.", name=name))
    if old and old.by != turn.person and not acts_as_gm(game, turn):
        raise Refusal(_("Only its author and the {gm} can change that.", gm=game.gm_title))
    game.saved = [saved for saved in game.saved if saved is not old]
    who, called = game.who(turn.seat), turn.words(name)
    if old and not typed.strip():
        turn.say(_("{who} removes the roll “{name}”.", who=who, name=called))
        return
    if len(game.saved) >= MOST_SAVED:
        raise Refusal(_("A table can save {most} rolls. Remove one first.", most=MOST_SAVED))
    dice = attempts.notation(game, typed)
    if any(roll.sight != "public" for roll in calling.parsed(BRACES.sub("2", dice))):
        raise Refusal(attempts.NOT_HIDDEN)
    game.saved.append(SavedRoll(roll=GameRoll(name=name, dice=dice), by=turn.person))
    turn.say(
        _("{who} saves “{name}” for the table: {dice}", who=who, name=called, dice=turn.words(dice))
    )


def losses(game: Custom, new: Definition) -> list[str]:
    """Name the fields in which someone would lose what they wrote or set, under a new file."""
    return [
        field.name
        for key, field in game.definition.fields.items()
        if any(
            _loses(character, key, new.fields.get(key)) for character in game.characters.values()
        )
    ]


def _loses(character: Character, key: str, field: SheetField | None) -> bool:
    text, number = dict(character.texts).get(key), character.numbers.get(key)
    if text is not None:
        return not (field and (field.kind == "text" or text in field.choices))
    return number is not None and not (field and field.is_numeric and number in field.range)


def take_up(game: Custom, turn: Turn, new: Definition) -> None:
    """Change to a corrected file, keeping whatever still fits."""
    require_may_set_up(game, turn)
    if new == game.definition:
        raise Refusal(_("This table has the newest “{title}” already.", title=new.title))
    old, game.definition = game.definition, new
    for character in game.characters.values():
        lost = {key for key in old.fields if _loses(character, key, new.fields.get(key))}
        character.added = [field for field in character.added if field.key not in new.fields]
        character.texts = [(key, text) for key, text in character.texts if key not in lost]
        character.numbers = {  # One that is now out of range goes to its nearest end.
            key: new.fields[key].range.moved(n) if key in lost else n
            for key, n in character.numbers.items()
            if key not in lost or (key in new.fields and new.fields[key].is_numeric)
        }
    for attempt in game.rolls.open.values():
        roll = new.rolls_by_key.get(fold(attempt.roll))
        attempt.extras = [extra for extra in attempt.extras if roll and extra in roll.extras]
        attempt.pledges = [p for p in attempt.pledges if roll and p.kind in roll.meddling]
    for key, deck in game.decks.items():
        if table := new.tables_by_key.get(key):
            deck.restock(table.entries)
    if not new.turns:
        game.round = None
    elif not game.round:
        turns.gather(game, turn)
    turn.tell(_("The table takes up the newest “{title}”.", title=new.title), style="aside")
