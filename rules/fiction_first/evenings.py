"""The end of an evening's play, and the experience that each character takes from it."""

from rules.core import Id, Refusal, Turn, _, joined, listed, tidy
from rules.fiction_first.character import LONGEST_ENTRY, Character, SheetEntry
from rules.fiction_first.game import EveningEnd, FictionFirst

_ONLY_THE_GM = _("Only the GM ends the evening's play.")


def question_before_ending(game: FictionFirst, turn: Turn) -> str:
    """Return what to ask a GM who ends an evening with nothing played since the last, or ""."""
    turn.require(turn.gm, refusal=_ONLY_THE_GM)
    if not game.endings or game.evening > game.evenings_ended:
        return ""
    question = _(
        "Nothing has been rolled or noted since evening {number} ended. End another evening?",
        number=game.evening,
    )
    if owed := [game.who(seat) for seat in game.owed(max(game.endings))]:
        forfeit = _("Experience not yet recorded would be lost, for {who}.", who=listed(owed))
        return joined([question, forfeit], " ")
    return question


def end_session(game: FictionFirst, turn: Turn, after: int | None = None) -> Id:
    """Close the evening: hanging fates are told, then each living character may learn.

    `after` is how many evenings had ended when the GM was asked whether they meant it.
    """
    turn.require(turn.gm, refusal=_ONLY_THE_GM)
    if after not in (None, game.evenings_ended):
        raise Refusal(_("That evening is over already."))
    game.begin_evening(turn)
    game.reveal_all(turn)
    for older in sorted(game.endings)[:-1]:
        del game.endings[older]
    number = turn.new_id()
    experiences = {seat: "" for seat, each in game.characters.items() if not each.provisional}
    game.endings[number] = EveningEnd(evening=game.evening, experiences=experiences)
    ended = _("The GM ended evening {number}.", number=game.evening)
    turn.describe(ended)
    turn.record(ended, style="aside")
    turn.record(_("Evening {number}", number=game.evening + 1), style="heading")
    return number


def learner(game: FictionFirst, turn: Turn, number: Id) -> Character:
    """Return the mover's character, if this evening still owes them an experience."""
    if number != max(game.endings, default=None):
        raise Refusal(_("That evening's experience can no longer be recorded."))
    if turn.seat not in game.endings[number].experiences:
        raise Refusal(_("Experience is for the living characters who were there when play ended."))
    if turn.seat not in game.owed(number):
        who = game.who(turn.seat)
        raise Refusal(_("{who} already has this evening's one experience.", who=who))
    return game.characters[turn.seat]


def record_experience(game: FictionFirst, turn: Turn, number: Id, text: str) -> None:
    """Add the evening's one experience to a sheet, where it is evidence like any fact."""
    character = learner(game, turn, number)
    text = tidy(text, _("An experience"), LONGEST_ENTRY, required=True)
    game.add_entry(turn.seat, SheetEntry(label="Experience", text=text))
    character.survived = None
    ending = game.endings[number]
    ending.experiences[turn.seat], ending.people[turn.seat] = text, turn.person
    who, words = game.who(turn.seat), turn.words(text)
    if ending.evening == game.evening:
        turn.record(_("{who} takes this from the evening: “{words}”", who=who, words=words))
    else:
        turn.record(
            _(
                "{who} takes this from evening {number}: “{words}”",
                who=who,
                number=ending.evening,
                words=words,
            )
        )
