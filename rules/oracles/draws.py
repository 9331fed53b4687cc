"""The moves of `/draw`, which are the same in every game."""

from rules.core import Game, Id, Name, Part, Person, Refusal, Turn, Words, _, fold, joined, ngettext
from rules.core.deck import Deck, Draw, Drawn
from rules.oracles.drawing import Drawer
from rules.oracles.tables import RandomTable, Tables

DRAWS_KEPT = 20
SECRETS_KEPT = 25
"""For each person. One need never be revealed, so the oldest make way."""
MOST_CHARACTERS = 8000


class TooFewCards(Refusal):
    """Refuses a draw that its deck cannot supply. The reply offers **Shuffle**."""

    def __init__(self, deck: Deck) -> None:
        super().__init__(
            ngettext(
                "{deck} has {n} card left.", "{deck} has {n} cards left.", deck.left, deck=deck.name
            )
        )
        self.deck = deck


def make(drawer: Drawer, table: RandomTable, asked: Draw) -> Draw:
    """Return the draw that was asked for, with its results."""
    deck = drawer.deck(table) if table.deck else None
    if deck and deck.left < asked.count:
        raise TooFewCards(deck)
    if asked.secret:
        # Braces draw from copies, or another deck's count could tell which entry came.
        copies = {key: each.model_copy(deep=True) for key, each in drawer.decks.items()}
        copies |= {fold(table.name): deck} if deck else {}
        drawer = Drawer(drawer.tables, drawer.dice, copies)
    results = [drawer.draw(table) for _each in range(asked.count)]
    if sum(len(result.text) for result in results) > MOST_CHARACTERS:
        raise Refusal(_("Those entries are long. Draw fewer at once."))
    made = asked.model_copy(update={"name": table.name, "results": results})
    if deck:
        made.left, made.shuffles = deck.left, deck.shuffles
    elif len(table.rows) > 1:
        made.die = table.die
    return made


def draw(game: Game, turn: Turn, tables: Tables, table: RandomTable, asked: Draw) -> None:
    asked.person = turn.person
    made = game.draws[turn.new_id()] = make(Drawer(tables, turn.die, game.decks), table, asked)
    if made.secret:
        turn.describe(_("{who} draws in secret.", who=game.who(turn.seat)))
    else:
        _record(game, turn, made)
    public = [number for number, each in game.draws.items() if not each.secret]
    for number in [*public[:-DRAWS_KEPT], *secrets_of(game, turn.person)[:-SECRETS_KEPT]]:
        del game.draws[number]


def secrets_of(game: Game, person: Person) -> list[Id]:
    return [n for n, each in game.draws.items() if each.secret and each.person == person]


def own_secret(game: Game, turn: Turn, number: Id) -> Draw:
    found = game.draws.get(number)
    if not (found and found.secret):
        raise Refusal(_("That draw has been revealed or taken back, or is no longer kept."))
    if found.person != turn.person:
        raise Refusal(_("Only {who} can see or reveal that draw.", who=Name.of(found.person)))
    return found


def draw_afresh(game: Game, turn: Turn, number: Id, tables: Tables, table: RandomTable) -> None:
    """Make a secret draw again, after an export has left out what it was."""
    lost = own_secret(game, turn, number)
    if lost.results:
        return
    if deck := _still_out_of(game, lost):
        deck.unknown = max(deck.unknown - lost.count, 0)
    made = make(Drawer(tables, turn.die, game.decks), table, lost)
    game.draws[number] = made
    turn.describe(_("{who} draws in secret.", who=game.who(turn.seat)))


def reveal(game: Game, turn: Turn, number: Id) -> None:
    shown = own_secret(game, turn, number)
    shown.secret = False
    game.draws[number] = game.draws.pop(number)  # as the newest, so that it is kept
    _record(game, turn, shown)


def shuffle(game: Game, turn: Turn, deck: Deck, shuffles: int) -> None:
    """Put every card back. A secret draw stays its drawer's, as a note of what they had."""
    if deck.shuffles != shuffles or deck.left == len(deck.cards):
        raise Refusal(_("{deck} has been shuffled since then.", deck=deck.name))
    deck.shuffle()
    turn.tell(_("{who} shuffles {deck}.", who=game.who(turn.seat), deck=deck.name), style="aside")


def as_known_to(game: Game, person: Person) -> Game:
    """Return a copy for an export, with no trace of what anyone else has drawn in secret."""
    known = game.model_copy()
    known.decks = {key: deck.model_copy() for key, deck in game.decks.items()}
    known.draws = dict(game.draws)
    for number, each in game.draws.items():
        if each.secret and each.person != person:
            if deck := _still_out_of(known, each):
                deck.forget([result.card for result in each.results])
            known.draws[number] = each.model_copy(update={"results": [], "question": ""})
    return known


def _still_out_of(game: Game, made: Draw) -> Deck | None:
    deck = game.decks.get(fold(made.name)) if made.left is not None else None
    return deck if deck and deck.shuffles == made.shuffles else None


def _record(game: Game, turn: Turn, made: Draw) -> None:
    facts: dict[str, Part] = {"who": game.who(turn.seat), "result": _in_a_row(made.results)}
    if made.question:
        question = Words.by(made.person, made.question)
        turn.record(_("{who} asks “{question}” {result}", question=question, **facts))
    else:
        turn.record(_("{who} draws from {table}: {result}", table=made.name, **facts))


def _in_a_row(results: list[Drawn]) -> str:
    row = joined([result.text for result in results], "; ")
    return row if row.endswith((".", "!", "?", "…", "”", '"')) else joined([row, "."], "")
