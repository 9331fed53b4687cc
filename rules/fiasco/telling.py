"""How the game is put into words: for the story, and for the cards that show the same."""

from collections.abc import Iterable

from rules.core import Line, Name, Part, Person, Phrase, Seat, Turn, Words, _, joined, listed
from rules.fiasco.board import Board, Character, EndedScene
from rules.fiasco.dice import Colour
from rules.fiasco.phases import Montage, Naming, Scene, Setup, Stance, Swap
from rules.fiasco.picks import TILT, Pick

THE_SETUP = _("The Setup")
ACT_ONE = _("Act One")
THE_TILT = _("The Tilt")
ACT_TWO = _("Act Two")
THE_AFTERMATH = _("The Aftermath")
THE_MONTAGE = _("The montage")


def record(turn: Turn, passage: Iterable[Line]) -> None:
    for line in passage:
        turn.record(*line.phrases, style=line.style)


def say(turn: Turn, passage: Iterable[Line]) -> None:
    for line in passage:
        turn.say(*line.phrases, style=line.style)


# The Setup and the Tilt


def pair(game: Board, slot: int) -> list[Part]:
    return [listed([game.who(seat) for seat in game.neighbours(slot)])]


def _is_ours(game: Board, pick: Pick) -> bool:
    """Our Tilt table is translated. A playset's text stays as its author wrote it."""
    return pick.table == TILT and not game.playset.tilt


def words(game: Board, pick: Pick) -> tuple[str, str, str]:
    """Return what a pick is ("Need"), its Category, and its Element or ""."""
    kind, category, element = pick.words(game.tables)
    if _is_ours(game, pick):
        return _("Tilt"), Phrase(category), element and Phrase(element)
    return kind, category, element


def phrase(game: Board, pick: Pick) -> str:
    """Write a pick's Category and Element together."""
    if not _is_ours(game, pick):
        return pick.phrase(game.tables)
    category, element = words(game, pick)[1:]
    return _("{title}: {text}", title=category, text=element) if element else category


def labelled(game: Board, pick: Pick) -> str:
    """Write a pick as in "Need · To get even with the vet"."""
    return joined([words(game, pick)[0], phrase(game, pick)], " · ")


def swapped(game: Board, seat: Seat, swap: Swap) -> str:
    """Say which card went, and what lies there now."""
    who, pick = game.credit(seat, swap.person), game.web[swap.slot]
    sharers, new = pair(game, swap.slot), labelled(game, pick) if pick else ""
    return _("{who} swapped a card. {pair} now share: {new}", who=who, pair=sharers, new=new)


def web(game: Board) -> list[Line]:
    lines = []
    for slot in range(0, len(game.web), 2):
        if shared := game.shared(slot):
            lines.append(Line(parts=pair(game, slot), style="caption"))
            lines += [Line(parts=[labelled(game, pick)]) for pick in shared]
    return [Line(parts=[THE_SETUP], style="heading"), *lines] if lines else []


# A scene


def quote(game: Board, seat: Seat, text: str, person: Person | None = None) -> list[Part]:
    said = Words(seat=seat, text=text, person=person)
    return [_("“{words}” — {who}", words=said, who=game.credit(seat, person))]


def stood_in(game: Board, seat: Seat, person: Person | None = None) -> list[Part]:
    return [" ", _("({who} stood in.)", who=game.credit(seat, person))]


def opening(number: int, who: Name, stance: Stance, *, dead: bool) -> str:
    if stance == "establish":
        if dead:
            return _("Scene {n}. The late {who} sets the scene.", n=number, who=who)
        return _("Scene {n}. {who} sets the scene.", n=number, who=who)
    if dead:
        return _("Scene {n}. Trouble finds the late {who}.", n=number, who=who)
    return _("Scene {n}. Trouble finds {who}.", n=number, who=who)


def headline(who: Part, colour: Colour) -> str:
    if colour == "white":
        return _("It goes well for {who}", who=who)
    return _("It goes badly for {who}", who=who)


def outcome(game: Board, colour: Colour) -> list[Part]:
    """Give the `headline` of the scene in play, which has no full stop."""
    return [headline(game.who(game.spotlight), colour)]


def verdict(game: Board, colour: Colour) -> str:
    return joined([*outcome(game, colour), "."], "")


def star(game: Board, scene: EndedScene) -> Name:
    return game.credit(game.seats[(scene.number - 1) % len(game.circle)], scene.person)


def ending(game: Board, scene: EndedScene) -> str:
    """Tell how a scene went, and where its die has gone."""
    who, to = star(game, scene), game.credit(scene.to, scene.to_person)
    well = scene.outcome == "white"
    if scene.to != who.seat:
        if well:
            return _("It goes well for {who}, who hands the white die to {to}.", who=who, to=to)
        return _("It goes badly for {who}, who hands the black die to {to}.", who=who, to=to)
    if scene.die != scene.outcome:
        if well:
            return _("It goes well for {who}, who keeps the last die, a black one.", who=who)
        return _("It goes badly for {who}, who keeps the last die, a white one.", who=who)
    if well:
        return _("It goes well for {who}, who keeps the white die.", who=who)
    return _("It goes badly for {who}, who keeps the black die.", who=who)


# The end


def epitaph(character: Character) -> str:
    if not character.dead:
        return ""
    return _("died once it was all over") if character.outlived_the_story else _("did not survive")


def montage(game: Board, told: Montage) -> list[Line]:
    lines = []
    for character in game.circle:
        seat = character.seat
        if texts := told.lines.get(seat):
            teller = told.teller(seat)
            lines.append(Line(parts=[_last_seen(game, character, teller)], style="caption"))
            lines += [Line(parts=[Words.by(teller, text)]) for text in texts]
    return [Line(parts=[THE_MONTAGE], style="heading"), *lines] if lines else []


def _last_seen(game: Board, character: Character, teller: Person) -> str:
    """Name the teller too, if the cast credits the character to someone else."""
    who = game.credit(character.seat, teller)
    if character.name and character.fate and character.fate.person != teller:
        player = Name.of(teller)
        return _("The last we see of {who}, as {player} tells it:", who=who, player=player)
    return _("The last we see of {who}:", who=who)


def loose_ends(game: Board) -> list[Line]:
    """Return what the recap is still owed, if the game stops here."""
    match game.phase:
        case Setup() | Naming():
            return web(game)
        case Scene(outcome=colour) if colour:
            return [Line(parts=[verdict(game, colour)], style="detail")]
        case Montage() as told:
            return montage(game, told)
    return []
