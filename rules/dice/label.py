"""The words after a roll. Those that could be meant as notation are refused, never ignored."""

import re
from difflib import get_close_matches

from rules.core import Refusal, _
from rules.dice.scanner import DIE, FUNCTION, LETTER, SIGN, Scanner, normalized, quote
from rules.dice.tree import Comparison, Explode, Keep, Pool

ADVANTAGE = r"(?P<word>adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’]|-[^\W\d])"

_MARK = re.compile(r" ?(?:#|!(?= ?[^\W\d])|(?<= )! (?!\d+$)|(?<! )@|@ )")
_INNER_MARK = re.compile(r" [#!](?: |$)")
_GAP = re.compile(r" ?[.,:;?…]+$|[.,:;]? |$")  # a phone adds the stop
_ROLLED_REPEATS = re.compile(rf"#\(*{DIE}| ?# ?\(*{DIE}[-+*/()\dd ]*$")

_LEADING = re.compile(rf"[,:;]? ?(?:(?:with|at|w/) ?)?\(?{ADVANTAGE}(?! of\b)[).]?")
# Further on, "advantage" is often just a word, as in "take advantage of the dark".
_LATER = re.compile(
    r"(?:^|,? )(?P<idiom>(?:the|an?|my|our|his|her|their|no|without|take|gain|create) )?"
    r"(?P<with>(?:with|at|w/) )?"
    rf"\(?(?(with)|(?=(?:adv|dis|disadv)\b|\w+\)?(?:$|,| \())){ADVANTAGE}(?! of\b)[).]?"
)

_IN_FULL = ("advantage", "disadvantage")
_SHORT_TYPOS = {"avd", "advt", "advan", "disad", "disavd", "dadv"}
_FOREIGN = re.compile("(?:vor|nach)teil|(?:des)?(?:ventaja|vantagem)|(?:d[eé]s)?avantage")
_NOT_TYPOS = {"vantage", *(word + end for word in _IN_FULL for end in ("", "s", "d", "ous"))}

_ARITHMETIC = _("Follow each + - * or / with a number or dice, or put # before a label.")
_MODIFIER = _(
    "Modifiers such as kh3, ro1, t7 and ! go right after their dice; "
    "fix it, or put # before a label."
)
# How a label may not begin, with what to type instead.
_SLIPS = [
    (re.compile(pattern), advice)
    for pattern, advice in [
        (r"\)", _("Remove that bracket, or open it earlier.")),
        (
            rf"{SIGN}(?![@#:]|[at]:)",
            _("End with one target, as in d20+5 >= 15, or put # before a label."),
        ),
        (r"[.,]\d", _("Dice and targets take whole numbers, in digits alone.")),
        (r"[-+×/^%]|[*(\[x]+$", _ARITHMETIC),
        (r"!|(?:r[or]?|mi|tl?|[dft])$", _MODIFIER),
        (
            rf"(?!<[@#]|\d+(?:st|nd|rd|th)\b)\W*(?:\d|{DIE})",
            _(
                "Join the parts of a roll with + or -, put ; between separate rolls, "
                "or put # before a label."
            ),
        ),
        (
            rf"(?!dc|ac|vs|hp|lv)[a-z]{{1,3}}(?:{SIGN}|!)?\d|(?:k[a-z]|ma|cs|cf) {SIGN}? ?\d",
            _MODIFIER,
        ),
        (r"(?:k[hl][a-z]?|[dp][hl]|r[or])\b|[ke](?: |$)", _MODIFIER),
        (
            r"(?:keep|drop|reroll|explode|best|worst|highest|lowest|min|max|plus|minus|times)"
            r"(?: the| on)? ?(?:\d|(?:high|low)(?:est|er)?(?:\b|\d)|(?:ones|best|worst)\b)"
            r"|explod(?:e|es|ing)(?: dice)?$|(?:take (?:the )?)?(?:(?:high|low)(?:est|er)|best)$",
            _("Type it as notation, such as +2, kh3, dl1, ro1 or !, or put # before a label."),
        ),
    ]
]
# More of the roll, stranded after some words, as in "2d6 fire + 1d4 cold".
_STRANDED = re.compile(
    rf"(?:[-+] ?|(?<= )(?<! my | of |for |the ))\d*(?!d |[wдк]f){LETTER}(?:\d+|%|f\b)"
    r"|(?:\+|(?<= )[-*×/]) ?\d+\b|(?<=[a-z]{3})-\d+$"
    r"|(?<= )(?:k[hl]|[dp][hl]|r[or])\d+\b"
)
_UNROLLED = re.compile(r"(?<![\w'’])\d*[dwдк](?:\d+|%)(?![\w-])")
_OPERATION = re.compile(
    rf"(?<!\w)(?:{FUNCTION}(?=[-\d]|{DIE})|round(?:ed|ing)? ?up(?: ?\)|$|,)|ceil\b|aufgerundet"
    r"|repeat(?:ed)? x?\d)|(?<=\w)\*\d"
)


def read_advantage(scanner: Scanner) -> list[str]:
    """Read each `adv` or `dis` that comes next."""
    words = []
    while found := scanner.take(_LEADING):
        words.append(found["word"])
    return words


def marked_label(scanner: Scanner) -> int:
    """Return where a label that is marked as one begins. Nothing in it is notation."""
    mark = scanner.sees(_MARK) or _INNER_MARK.search(scanner.text, scanner.at)
    return mark.start() if mark else len(scanner.text)


def read_label(scanner: Scanner) -> tuple[str, list[str]]:
    """Read the rest of the text: the label as typed, and each `adv` or `dis` found among it."""
    if scanner.sees(_ROLLED_REPEATS) and re.search(DIE, scanner.text[: scanner.at]):
        raise scanner.stuck(_("Repeat a roll a fixed number of times, as in 3#d20+3."))
    if scanner.take(_MARK):
        return scanner.typed[scanner.at :].strip(), []
    spaced = scanner.take(_GAP)
    for pattern, advice in _SLIPS:
        if scanner.sees(pattern):
            raise scanner.stuck(advice)
    if not spaced:
        raise scanner.stuck(_("Modifiers look like kh3, ro1, t7 or !, and a label needs a space."))

    mark = _INNER_MARK.search(scanner.text, scanner.at)
    end = mark.start() if mark else len(scanner.text)
    if stranded := _STRANDED.search(scanner.text, scanner.at, end):
        raise Refusal(
            _(
                "{typed} comes after the label has begun. Move it forward, use tags as in "
                "2d6 [fire] + 1d4 [cold], put ; between separate rolls, or put # before a label.",
                typed=quote(scanner.typed[stranded.start() :]),
            )
        )
    if operation := _OPERATION.search(scanner.text, scanner.at, end):
        raise Refusal(
            _(
                "{typed} would only be a label here. Type ceil(5d6/2) to round up, "
                "3#d8 to repeat a roll, or put # before a label.",
                typed=quote(scanner.typed[operation.start() :]),
            )
        )
    note_unrolled(scanner, scanner.typed[scanner.at : end])
    label, words = without_advantage(scanner.typed[scanner.at : end])
    _refuse_near_miss(label)
    return (label + scanner.typed[end:]).strip(), words


def note_unrolled(scanner: Scanner, words: str) -> None:
    """Say so if a label or a tag holds dice, as "for 2d6 damage" does."""
    if found := _UNROLLED.search(normalized(words)):
        dice = quote(words[found.start() : found.end()])
        scanner.notes.append(_("{typed} is in the label, and was not rolled.", typed=dice))


def _refuse_near_miss(label: str) -> None:
    for word in re.findall(r"[^\W\d]+", normalized(label)):
        if word not in _NOT_TYPOS and (
            word in _SHORT_TYPOS
            or _FOREIGN.fullmatch(word)
            or (len(word) > 6 and get_close_matches(word, _IN_FULL, cutoff=0.86))
        ):
            raise Refusal(
                _(
                    "Is {typed} meant as “adv” or “dis”? Type that, or put # before a label.",
                    typed=quote(word),
                )
            )


def without_advantage(label: str) -> tuple[str, list[str]]:
    asked = [found for found in _LATER.finditer(normalized(label)) if not found["idiom"]]
    for found in reversed(asked):
        label = label[: found.start()] + label[found.end() :]
    return label, [found["word"] for found in asked]


def keeps_highest(word: str, pools: list[Pool], target: Comparison | None) -> bool:
    """Where the roll has to come in under a number, the better die is the lower."""
    test = next((pool.success for pool in pools if pool.success), target)
    return word.startswith("adv") != bool(test and test.favours_low)


def give_advantage(pools: list[Pool], words: list[str], target: Comparison | None) -> None:
    """Roll the one d20, or else the only die, twice, and keep the better or worse."""
    if len({word[0] for word in words}) > 1:
        raise Refusal(_("That has both “adv” and “dis”. Type one, or neither if they cancel out."))
    keep = Keep(1, highest=keeps_highest(words[0], pools, target))
    match [pool for pool in pools if pool.sides == 20] or pools:
        case [Pool(count=2, steps=steps)] if keep in steps:
            pass  # as in "2d20kh1 advantage", which says it twice
        case [Pool(count=1, steps=steps) as pool] if not {Keep, Explode} & set(map(type, steps)):
            pool.count = 2
            steps.append(keep)
        case _:
            example = f"3d6{Keep(2, keep.highest)}"
            raise Refusal(
                _(
                    "“{word}” needs one plain die to roll twice, as in d20+5 {word}. "
                    "For more dice, say which to keep, as in {example}, or put # before a label.",
                    word=words[0],
                    example=example,
                )
            )
