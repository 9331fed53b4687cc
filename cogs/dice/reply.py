"""Plain rolls as a Discord message: each as understood, its dice, and its total in bold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from bot.language import Voice, voice
from bot.text import Md, clip, escape, md, size, small
from rules.core import _
from rules.dice import (
    Band,
    Face,
    Handful,
    Keep,
    Outcome,
    Pool,
    Result,
    Roll,
    Term,
    Versus,
    VersusEach,
    write,
)

# How many dice of each pool to show, tried in turn until the message fits.
_DICE_SHOWN = (100, 30, 10, 3)
_DICE_ON_A_CARD = 30
_TALLY_FROM = 8
_MOST_TALLIED = 20
_FATE = {-1: "−", 0: "0", 1: "+"}
_SCORES = {-1: "✗", 0: "", 1: "✓"}
DIE = "🎲 "
_DICE = "\0"
_SUCCESS = _("Success: {dice}", dice=_DICE)
_FAILURE = _("Failure: {dice}", dice=_DICE)
_SUCCESSES = _("Successes: {dice}", dice=_DICE)
_FIRST = _("The first is higher: {dice}", dice=_DICE)
_SECOND = _("The second is higher: {dice}", dice=_DICE)
_TIE = _("A tie: {dice}", dice=_DICE)
_BEATEN = _("Dice beaten: {dice}", dice=_DICE)


def reply_all(results: Sequence[Result], limit: int) -> Md:
    """Write results within `limit`, giving up dice first, then words, and never a total."""
    for shown in _DICE_SHOWN:
        message = "\n".join([_in_full(result, shown) for result in results])
        if 2 * len(message) <= limit or size(message) <= limit:
            return Md(message)
    return _in_brief(results, limit)


def heading(roll: Roll) -> Md:
    """Write what was asked for, which gives nothing of a result away."""
    return Md(_heading(roll))


def _heading(roll: Roll) -> str:
    text = DIE + roll.echo(lambda tag: f" [{escape(tag)}]")
    return f"{text} · {escape(roll.label)}" if roll.label else text


def dice_line(result: Result) -> Md:
    """Write only the dice and the total of a single roll, for a card with its own heading."""
    return Md(_thrown(result.roll, result.outcomes[0], _DICE_ON_A_CARD, []))


def _in_full(result: Result, shown: int) -> str:
    roll, outcomes = result.roll, result.outcomes
    lines = [_heading(roll)]
    for place, outcome in enumerate(outcomes, 1):
        small_print: list[str] = []
        line = _thrown(roll, outcome, shown, small_print)
        if roll.repeats > 1:
            line = f"{place}. {_led_by(outcome.band, line)}"
        elif outcome.band:
            lines.insert(0, f"### {escape(outcome.band.words)}")
        elif roll.bands:
            small_print.append(small(_("None of its outcomes is for that total.")))
        lines.append(line)
        lines += small_print
    if roll.notes:
        lines += map(small, dict.fromkeys(roll.notes))
    return "\n".join(lines)


def _in_brief(results: Sequence[Result], limit: int) -> Md:
    """Write only headings, outcomes and totals, the words cut as short as they must be."""

    def written(width: int) -> str:
        lines = []
        for result in results:
            lines.append(clip(heading(result.roll), width))
            for place, outcome in enumerate(result.outcomes, 1):
                line = _line(result.roll, outcome, "", "")
                line = _led_by(outcome.band, line, width)
                lines.append(f"{place}. {line}" if result.roll.repeats > 1 else line)
        return "\n".join(lines)

    width = limit
    while size(message := written(width)) > limit and width > 4:
        width = max(width * 9 // 10, 4)
    return Md(message)


def _led_by(band: Band | None, line: str, width: int = 1000) -> str:
    return f"**{clip(escape(band.words), width)}** · {line}" if band else line


def _thrown(roll: Roll, outcome: Outcome, shown: int, small_print: list[str]) -> str:
    term, throws = roll.term, iter(outcome.throws)
    if isinstance(term, (Versus, VersusEach)):
        first = _working(term.first, throws, shown, small_print)
        second = _working(term.second, throws, shown, small_print)
        sign = "=" if isinstance(term, Versus) else "→"
        return _line(roll, outcome, f"{first} = ", f"{second} {sign} ")
    return _line(roll, outcome, f"{_working(term, throws, shown, small_print)} = ", "")


def _line(roll: Roll, outcome: Outcome, first: str, second: str) -> str:
    """Write the totals after each side's working, and lead with the verdict."""
    total = outcome.total
    if outcome.sides:
        totals = *outcome.sides, total
        dice = f"{first}**{totals[0]}** vs {second}**{totals[1]}**"
    else:
        dice = f"{first}**{total}**"
    if roll.target:
        verdict = _SUCCESS if roll.target.holds(total) else _FAILURE
    elif len(outcome.sides) == 2:
        verdict = _FIRST if total > 0 else _SECOND if total else _TIE
    elif outcome.sides:
        verdict = _BEATEN
    elif isinstance(roll.term, Pool) and roll.term.success:
        verdict = _SUCCESSES
    else:
        return dice
    return _worded(verdict, voice()).replace(_DICE, dice)


@cache
def _worded(verdict: str, _in: Voice) -> Md:
    """Word it once a language, which would otherwise be a third of the time of such a roll."""
    return md(verdict)


def _working(term: Term, throws: Iterator[list[Face]], shown: int, small_print: list[str]) -> str:
    """Write the roll with faces in place of dice. A big sorted pool adds to `small_print`."""

    def faces(dice: Pool | Handful) -> str:
        throw = next(throws)
        fate = isinstance(dice, Pool) and dice.fate
        texts = [_face(face, fate) for face in throw[:shown]]
        if len(throw) > shown:
            texts.append(escape(_("… {count} more", count=len(throw) - shown)))
        if isinstance(dice, Pool) and dice.order and len(throw) >= _TALLY_FROM:
            small_print.extend(_tally(throw, fate))
        return f"[{', '.join(texts)}]"

    def group(terms: str, keep: Keep) -> str:
        return f"({terms} → {', '.join(_face(total, False) for total in next(throws))})"

    return write(term, faces, lambda tag: "", group)


def _tally(throw: list[Face], fate: bool) -> list[str]:
    counts = Counter(face.value for face in throw if not face.dropped)
    if len(counts) > _MOST_TALLIED:
        return []
    tally = " · ".join(f"[{_FATE[value] if fate else value}] ×{n}" for value, n in counts.items())
    return [f"-# {tally}"]


def _face(face: Face, fate: bool) -> str:
    text = _FATE[face.value] if fate else str(face.value)
    if face.raised_from is not None:
        text = f"{face.raised_from}→{text}"
    if face.parts:
        text += f" ({'!+'.join(map(str, face.parts))})"
    elif face.exploded:
        text += "!"
    if face.dropped:
        return f"({text})" if face.spare else f"~~{text}~~"
    return text + _SCORES[face.score]
