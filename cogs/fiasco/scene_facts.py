"""What a scene's card says of the table: what to build the scene on, the dice and the votes."""

from bot.table import Table
from bot.text import Md, clip, lines, md, small
from cogs.fiasco import words
from rules.core import Id, Part, Seat, _, joined
from rules.fiasco import questions, telling
from rules.fiasco.board import EndedScene
from rules.fiasco.dice import COLOURS
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Scene
from rules.fiasco.picks import RELATIONSHIPS, Pick

LONGEST_TIE = 110
STANDS_ALONE = 40
"""An Element this long makes sense without its Category."""

MEANING = _(
    "In the end, white bears on heart and name, black on the body. "
    "One colour is kind; a mix cancels out."
)
MEANS = {
    "white": _(
        "In the end, white dice bear on heart and name. "
        "Many earn a kind fate, but black ones cancel them out."
    ),
    "black": _(
        "In the end, black dice bear on the body. "
        "Many earn a kind fate, but white ones cancel them out."
    ),
}


def material(table: Table[Fiasco], *, tilt: bool = False) -> list[Md]:
    """Show what the spotlight character shares with each neighbour, and ask a question."""
    game = table.game
    if game.card in table.told:  # it is built, and the players' words need the room
        return []
    ties = [
        small(_tie(table, other, pick))
        for other, shared in game.ties(game.spotlight)
        for pick in shared
    ]
    troubles = [small(words.marked("🌀", _briefly(game, pick))) for pick in game.tilt if tilt]
    place, seats = game.seats.index(game.spotlight), game.seats
    who, before, after = (words.name(table, seats[(place + n) % len(seats)]) for n in (0, -1, 1))
    return [lines(*ties, *troubles), md("💭 {}", questions.question(game, who, before, after))]


def _tie(table: Table[Fiasco], neighbour: Seat, pick: Pick) -> str:
    """Label a Relationship with the neighbour, and the Detail under it with its kind."""
    game = table.game
    label = words.together(table, neighbour)
    if pick.table != RELATIONSHIPS:
        label = md("**{}**", clip(telling.words(game, pick)[0], STANDS_ALONE))
    return words.dotted(label, _briefly(game, pick))


def _briefly(game: Fiasco, pick: Pick) -> str:
    """Shorten a pick, since four of them must fit on a phone. `/sheet` has them whole."""
    element = telling.words(game, pick)[2]
    alone = len(element) >= STANDS_ALONE and not pick.runs_on(game.tables)
    return clip(element if alone else telling.phrase(game, pick), LONGEST_TIE)


def number(game: Fiasco) -> str:
    n = game.scenes_played + 1
    match game.outcomes:
        case ["white"]:
            return _("Scene {n}. Only white dice were left.", n=n)
        case ["black"]:
            return _("Scene {n}. Only black dice were left.", n=n)
    return _("Scene {n}.", n=n)


def pile(game: Fiasco) -> Md:
    if game.wild:
        wild = _("The last die is wild: either outcome is open. It is kept as a black die.")
        if game.unheld("white"):
            wild = _("The last die is wild: either outcome is open. It is kept as a white die.")
        return md("🃏 {}", wild)
    match game.outcomes:
        case ["white"]:
            return md("⚪ {}", md(_("Only white dice are left, so this scene goes **well**.")))
        case ["black"]:
            return md("⚫ {}", md(_("Only black dice are left, so this scene goes **badly**.")))
    return words.pile(game)


def hand(table: Table[Fiasco]) -> Md:
    """Show the spotlight player's dice in Act Two, where the scene's die is added to them."""
    game = table.game
    if game.act == 1:
        return Md()
    who, dice = words.bold(table, game.spotlight), words.held(game.character(game.spotlight).hand)
    return small(md(_("{who} holds {dice}, and keeps this die.", who=who, dice=dice)))


def hands(table: Table[Fiasco]) -> Md:
    """Show everyone's dice in Act One, to help the spotlight player pick who gets this one."""
    game = table.game
    if game.act == 2:
        return Md()
    if not game.scenes_played:
        return small(_("Nobody holds a die yet."))
    return lines(*(small(words.hand_of(table, seat)) for seat in game.seats))


def so_far(table: Table[Fiasco], scene: Scene) -> list[Md]:
    stood_in = table.sentence(stand_in(table.game, scene)[1:])
    return [small(stood_in), notes(table, table.game.card), _votes(table, scene)]


def stand_in(game: Fiasco, scene: Scene | EndedScene) -> list[Part]:
    if scene.stand_in is None:
        return []
    return telling.stood_in(game, scene.stand_in, scene.stand_in_person)


def notes(table: Table[Fiasco], card: Id) -> Md:
    game = table.game
    told = game.notes.lines if game.notes and game.notes.card == card else []
    return lines(*(table.sentence(telling.quote(game, n.seat, n.text, n.person)) for n in told))


def _votes(table: Table[Fiasco], scene: Scene) -> Md:
    """Once the die is taken its voters go unnamed, since their seats may change hands."""
    if scene.outcome:
        white, black = map(scene.count, COLOURS)
        count = _("Votes: {white} for white, {black} for black.", white=white, black=black)
        return small(count if scene.votes else "")
    well, badly = (
        joined([words.name(table, seat) for seat, vote in scene.votes.items() if vote == colour])
        for colour in COLOURS
    )
    return lines(
        well and words.marked("⚪", _("Well: {who}", who=well)),
        badly and words.marked("⚫", _("Badly: {who}", who=badly)),
    )
