"""The Aftermath: each character's fate, and the montage that shows it."""

from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from rules.core import Id, Line, Model, Phrase, Refusal, Seat, Turn, _, ensure, ngettext, tidy
from rules.dice import Band
from rules.fiasco import scoring, telling
from rules.fiasco.board import Fated
from rules.fiasco.dice import Hand, Score
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import LONGEST_LINE, Aftermath, Montage, Scoring, TheEnd

LOWEST = [1, 2, 3, 4, 5, 6, 8, 10, 13]
"""The lowest score of each fate, in either colour."""
PROSPECTS = Band("dreadful", high=3), Band("rough", 4, 7), Band("good", low=8)


class Fate(Model):
    """What becomes of a character."""

    title: str = Field(min_length=1, max_length=60)
    text: str = Field(min_length=1, max_length=400)
    dead: str = Field(min_length=1, max_length=400)
    """The text for a dead character: how they are remembered, and what they were after."""
    lowest: int = Field(default=0, alias="from")
    kills: bool = False


class Fates(Model):
    """The Aftermath table. Black fates befall the body; white ones the heart, mind or name."""

    zero: Fate
    black: list[Fate]
    white: list[Fate]

    @model_validator(mode="after")
    def _whole(self) -> Self:
        for fates in (self.black, self.white):
            ensure([fate.lowest for fate in fates] == LOWEST, f"a colour's fates are from {LOWEST}")
        return self

    def of(self, score: Score) -> Fate:
        fates = self.white if score > 0 else self.black
        return next((fate for fate in reversed(fates) if fate.lowest <= abs(score)), self.zero)


def prospects(hand: Hand) -> dict[str, Fraction]:
    """Return the chance of each kind of ending. High is good, in either colour."""
    odds = hand.odds()
    return {
        band.words: sum((odds[score] for score in odds if abs(score) in band), Fraction())
        for band in PROSPECTS
    }


def roll(game: Fiasco, turn: Turn, card: Id, seat: Seat, fates: Fates) -> None:
    rolls = game.at(card, Aftermath)
    scoring.throw(game, turn, rolls, seat, heading=telling.THE_AFTERMATH)
    character, kills = game.character(seat), fates.of(scoring.score(rolls, seat)).kills
    character.fate = Fated(person=turn.roster.person(seat), posthumous=character.dead, fatal=kills)
    character.dead |= kills
    telling.record(turn, passage(game, rolls, seat, fates))
    if scoring.yet_to_roll(game, rolls):
        telling.say(turn, passage(game, rolls, seat, fates))
        return
    for player in game.seats:  # the montage shows the fates
        turn.say(*scoring.report(game, rolls, player))
    game.move_on(turn, Montage(throws=rolls.throws))


def earned(game: Fiasco, rolls: Scoring, seat: Seat, fates: Fates) -> tuple[str, str]:
    """Return the title and the text of a character's fate. Once told, it never changes."""
    rolled, character = fates.of(scoring.score(rolls, seat)), game.character(seat)
    posthumous = character.fate.posthumous if character.fate else character.dead
    return Phrase(rolled.title), Phrase(rolled.dead if posthumous else rolled.text)


def fate(game: Fiasco, rolls: Scoring, seat: Seat, fates: Fates) -> list[Line]:
    """Give a fate's title, and then its text."""
    title, text = earned(game, rolls, seat, fates)
    who = game.credit(seat, scoring.thrown(rolls, seat).person)
    caption = _("{title}: {text}", title=who, text=title)
    return [Line(parts=[caption], style="caption"), Line(parts=[text])]


def passage(game: Fiasco, rolls: Scoring, seat: Seat, fates: Fates) -> list[Line]:
    """Tell a fate, and then the dice that earned it."""
    scored = _("Scored {score}.", score=scoring.scored(scoring.thrown(rolls, seat).dice))
    dice = Line(parts=[scored, *scoring.stood_in(game, rolls, seat)], style="detail")
    return [*fate(game, rolls, seat, fates), dice]


def tell_montage(game: Fiasco, turn: Turn, card: Id, text: str) -> None:
    """Set a player's lines: at most one for each die that they hold."""
    montage = game.at(card, Montage)
    dice = len(game.take_part(turn).hand)
    tidied = (tidy(typed, _("That line"), LONGEST_LINE) for typed in text.splitlines())
    lines = [line for line in tidied if line]
    if len(lines) > dice:
        raise Refusal(
            ngettext(
                "You hold {n} die and wrote {count} lines. Tell one line for each die.",
                "You hold {n} dice and wrote {count} lines. Tell one line for each die.",
                dice,
                count=len(lines),
            )
        )
    if lines or montage.teller(turn.seat) == turn.person:  # a blank form wipes only your own
        montage.lines[turn.seat], montage.tellers[turn.seat] = lines, turn.person
    turn.describe(_("{who} writes lines for the montage.", who=game.who(turn.seat)))


def finish(game: Fiasco, turn: Turn, card: Id, fates: Fates) -> None:
    montage = game.at(card, Montage)
    stood_in = game.move_as_host(turn)
    telling.record(turn, telling.montage(game, montage))
    for seat in game.seats:  # these replace the montage's card, the only one with every fate
        title, text = fate(game, montage, seat, fates)
        turn.say(*title.phrases)
        turn.say(*text.phrases, style="detail")
    turn.say(_("Fade to black."), *stood_in)
    turn.describe(_("{who} ended the game.", who=game.who(turn.seat)))
    game.phase = TheEnd()
    turn.ends = True
