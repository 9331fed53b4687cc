"""What may follow dice: keeping, rerolling, exploding, a minimum, counting and sorting."""

import re

from rules.core import Refusal, _, joined, ngettext
from rules.dice.scanner import DIE, SIGN, Scanner, comparison, number, quote
from rules.dice.tree import Comparison, Explode, Keep, Minimum, Pool, Reroll, Step

# By name: whether it picks the highest dice, and whether it drops those that it picks.
_KEEPS = {
    "k": (True, False),
    "kh": (True, False),
    "h": (True, False),
    "kl": (False, False),
    "l": (False, False),
    "dh": (True, True),
    "ph": (True, True),
    "d": (False, True),
    "dl": (False, True),
    "pl": (False, True),
}
# By name: the sign that a bare number after it stands for.
_REROLLS = {"ro": "=", "rr": "=", "ir": "≤"}
_COUNTS = {"t": "≥", ">>": "≥", "tl": "≤", "<<": "≤", "f": "≤"}

_NAME = "k[hl]?|[dp][hl]|d|r[or]?|i[er]|e|mi|tl?|f|>>|<<"
_WITH_NUMBER = re.compile(rf" ?(?P<name>{_NAME}|(?<! )[hl]) ?(?P<sign>{SIGN})? ?(?P<number>\d+)")
# A lone letter before another word, as in "d20 e-mail", is left for the label.
_ALONE = re.compile(
    r" ?(?P<name>k[hl]|[dp][hl]|ie|(?<! )[ke]|[ke](?![- ][^\W\d]+\b))(?![^\W\d]|['’])"
)
# Set apart from the dice, "!" is also how some bots begin a label.
_BANG = re.compile(
    rf"(?:!!?| !!?(?=$|[\d<>=≤≥]+\b(?<=\d)| ?(?:[-+*×/)\[#]|(?:{_NAME}|x) ?{SIGN}?\d)))"
    rf"(?:(?P<sign>{SIGN})?(?P<number>\d+))?"
)
_COUNTED = re.compile(rf" ?(?P<sign>{SIGN}) ?(?P<number>\d+) ?c\b")
_SORTED = re.compile(r"(?:sort(?:ed)?|(?P<down>sd(?![\dhl]))|sa?)(?=$|[\W_]|[kdt][hl]?\d|k[hl])")
_NEGATIVE = re.compile(r"(?<=k)-(\d+)")
_MORE_DICE = re.compile(f" {DIE}")


def read_modifiers(scanner: Scanner, pool: Pool) -> None:
    while not scanner.done:
        if found := _take_named(scanner):
            _add_named(pool, found, quote(scanner.as_typed(found)), from_sheet=scanner.from_sheet)
            _refuse_negative_keep(scanner)
        elif found := scanner.take(_BANG):
            typed = quote(scanner.as_typed(found))
            _add(pool, _explode(pool, found, typed), typed)
            if found["sign"] in {">", ">=", "≥"} and not scanner.sees(_WITH_NUMBER):
                scanner.notes.append(_could_count(pool, found))
        elif found := scanner.take(_COUNTED):
            _count(pool, "t", found, quote(scanner.as_typed(found)))
        elif found := scanner.take(_SORTED):
            pool.order = "sd" if found["down"] else "s"
        else:
            break
    if pool.failure and not pool.success:
        raise Refusal(
            _(
                "{typed} takes away failures but counts no successes. "
                "Add a target, as in 4d10 t8 f1, or put # before a label.",
                typed=scanner.behind(),
            )
        )


def _could_count(pool: Pool, found: re.Match[str]) -> str:
    bang = "!!" if "!!" in found[0] else "!"
    counted = comparison(found["sign"], found["number"]).after("t", "≥")
    spelling = f"{pool.count}d{pool.sides}{bang}{counted}"
    return _(
        "These dice are added up. To count successes instead, type {spelling}.",
        spelling=spelling,
    )


def _refuse_negative_keep(scanner: Scanner) -> None:
    if found := scanner.sees(_NEGATIVE):
        raise Refusal(
            _(
                "Dice bots disagree on what {typed} means. "
                "Type kl{count} to keep the lowest, or kh1-{count} to subtract.",
                typed=quote("k" + found[0]),
                count=str(number(found[1])),
            )
        )


def read_keep(scanner: Scanner, dice: int) -> Keep:
    """Read the keep or drop that must follow a handful of this many dice."""
    found = _take_named(scanner)
    if not found or found["name"] not in _KEEPS:
        raise Refusal(
            _("Say which dice to keep in {typed}, as in (d6, d8, d10)kh2.", typed=scanner.behind())
        )
    _refuse_negative_keep(scanner)
    typed = quote(scanner.as_typed(found))
    keep = _keep(found, typed)
    _require_dice(keep, dice, found, typed)
    return keep


def _take_named(scanner: Scanner) -> re.Match[str] | None:
    return scanner.take(_WITH_NUMBER) or scanner.take(_ALONE)


def _add_named(pool: Pool, found: re.Match[str], typed: str, *, from_sheet: bool) -> None:
    name = found["name"]
    if name in _KEEPS:
        keep = _keep(found, typed)
        if not pool.count and keep == Keep(1, highest=True):
            pool.count, keep.highest = 2, False
        elif from_sheet:
            keep.count = min(keep.count, pool.count)
        else:
            _require_dice(keep, pool.count, found, typed)
        _add(pool, keep, typed)
    elif name in _COUNTS:
        _count(pool, name, found, typed, any_number=from_sheet)
    elif name in _REROLLS:
        _add(pool, _reroll(pool, found, typed), typed)
    elif name == "mi":
        _add(pool, Minimum(_faces(pool, _unsigned(found, typed), "=", typed).number), typed)
    elif name == "r":
        faces = (found["sign"] or "") + str(number(found["number"]))
        raise Refusal(
            _(
                "Dice bots disagree on what {typed} means. "
                "Type ro{faces} to reroll once, or rr{faces} to keep rerolling.",
                typed=typed,
                faces=faces,
            )
        )
    else:
        _add(pool, _explode(pool, found, typed, plain_e=name == "e"), typed)


def _add(pool: Pool, step: Step, typed: str) -> None:
    if any(type(earlier) is type(step) for earlier in pool.steps):
        raise _twice(pool, typed)
    pool.steps.append(step)


def _twice(pool: Pool, typed: str) -> Refusal:
    return Refusal(
        _(
            "{dice} already has a modifier like {typed}. Use one of each kind.",
            dice=str(pool),
            typed=typed,
        )
    )


def _unsigned(found: re.Match[str], typed: str) -> re.Match[str]:
    if found.groupdict().get("sign"):
        raise Refusal(_("{typed} takes a plain number, as in 4d6kh3 or 8d6mi2.", typed=typed))
    return found


def _keep(found: re.Match[str], typed: str) -> Keep:
    count = number(_unsigned(found, typed).groupdict().get("number") or "1")
    return Keep(count, *_KEEPS[found["name"]])


def _require_dice(keep: Keep, dice: int, found: re.Match[str], typed: str) -> None:
    count = keep.count
    if 1 <= count <= dice - keep.drop:
        return
    if keep.drop:
        fault = ngettext(
            "{typed} would drop {count} of {n} die.",
            "{typed} would drop {count} of {n} dice.",
            dice,
            typed=typed,
            count=count,
        )
    else:
        fault = ngettext(
            "{typed} would keep {count} of {n} die.",
            "{typed} would keep {count} of {n} dice.",
            dice,
            typed=typed,
            count=count,
        )
    advice = _("Change the number, or put # before a label.")
    if _MORE_DICE.match(found[0]):
        advice = _("To add more dice, put + before them; for a separate roll, put ; there.")
    raise Refusal(joined([fault, advice], " "))


def _faces(pool: Pool, found: re.Match[str], implied: str, typed: str) -> Comparison:
    """Read which faces a modifier applies to. The die must have one of them."""
    _require_numbered(pool, typed)
    faces = comparison(found["sign"] or implied, found["number"])
    lowest = pool.faces[0]
    compounds = any(isinstance(step, Explode) and step.compound for step in pool.steps)
    nearest = [faces.number] if faces.number in pool.faces else []
    if not (
        any(map(faces.holds, [lowest, *nearest, pool.sides]))
        or (compounds and faces.number >= pool.sides)
    ):
        raise Refusal(
            _(
                "No face of a d{sides} fits {typed}. Change the number, or put # before a label.",
                sides=str(pool.sides),
                typed=typed,
            )
        )
    return faces


def _require_numbered(pool: Pool, typed: str) -> None:
    if pool.fate:
        raise Refusal(_("Fate dice can only be kept or dropped. Leave out {typed}.", typed=typed))


def _require_an_end(pool: Pool, faces: Comparison, typed: str) -> None:
    if faces.holds(pool.faces[0]) and faces.holds(pool.sides):
        raise Refusal(
            _(
                "With {typed}, a d{sides} would be rolled forever. Leave it a face to stop on.",
                typed=typed,
                sides=str(pool.sides),
            )
        )


def _reroll(pool: Pool, found: re.Match[str], typed: str) -> Reroll:
    reroll = Reroll(_faces(pool, found, _REROLLS[found["name"]], typed), found["name"] == "ro")
    if not reroll.once:
        _require_an_end(pool, reroll.faces, typed)
    return reroll


def _explode(pool: Pool, found: re.Match[str], typed: str, *, plain_e: bool = False) -> Explode:
    _require_numbered(pool, typed)
    highest = Comparison("≥", pool.sides)
    faces = _faces(pool, found, "≥", typed) if found.groupdict().get("number") else highest
    if plain_e and faces != highest and not found["sign"]:
        raise Refusal(
            _(
                "Dice bots disagree on what {typed} means. "
                "Type !{face} to explode on {face} or more, or !={face} for {face} alone.",
                typed=typed,
                face=str(faces.number),
            )
        )
    _require_an_end(pool, faces, typed)
    return Explode(None if faces == highest else faces, compound="!!" in found[0])


def _count(
    pool: Pool, name: str, found: re.Match[str], typed: str, *, any_number: bool = False
) -> None:
    if pool.failure if name == "f" else pool.success:
        raise _twice(pool, typed)
    if any_number:
        faces = comparison(found["sign"] or _COUNTS[name], found["number"])
    else:
        faces = _faces(pool, found, _COUNTS[name], typed)
    if name == "f":
        pool.failure = faces
    else:
        pool.success = faces
