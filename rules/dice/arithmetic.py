"""Reads dice and the arithmetic between them.

sum     = product {("+" | "-") product}
product = operand {("*" | "/") operand}
operand = ["+" | "-"] (dice {modifier} | number | group | [function] "(" sum ")") {tag}
group   = "(" sum "," sum {"," sum} ")" keep | ("max" | "min") "(" sum {"," sum} ")"
"""

import re
from decimal import Decimal

from rules.core import Refusal, _
from rules.dice.label import ADVANTAGE, note_unrolled
from rules.dice.limits import MOST_DICE, MOST_NESTING, MOST_REPEATS
from rules.dice.modifiers import read_keep, read_modifiers
from rules.dice.scanner import DIE, FUNCTION, LETTER, SIGN, Scanner, number, quote
from rules.dice.tree import (
    DIGIT_DICE,
    Bracketed,
    Chain,
    Group,
    Handful,
    Keep,
    Negated,
    Pool,
    Tagged,
    Term,
)

_ADD = re.compile(r" ?([-+])")
# Neither the start of "x-ray" nor that of "*emphasis*" multiplies.
_MULTIPLY = re.compile(rf"(?! \*+(?!{DIE})[^\W\d][^*]*\*) ?([*×/]|x(?= ?(?:-?[\d(]|{DIE})))")
_LOOSE_TIMES = re.compile(r" ?x ?(\d+)(?![\dd])")
_SIGNED = re.compile(r" ?([-+]?) ?")
_DICE = re.compile(rf"(?:(\d+) ?)?{LETTER}(\d+|%|f)")
_SIDELESS = re.compile(r"(?:\d+ )?d(?=$| ?[+*/)]|d+\d)|\d+d")
_ADRIFT = re.compile(r"(?<=\S[-+])(\d+) (d\d+)")
_NUMBER = re.compile(r"\d+")
_DECIMAL = re.compile(rf"(\d*)([.,])(?!\d00\b)(\d{{1,6}})(?!\d| ?{LETTER}[\d%f])")
"""Not "1.000", which is a thousand in half of the world."""
_OPEN = re.compile(rf"{FUNCTION}|[({{]")
_COMMA = re.compile(r" ?,")
_CLOSE = re.compile(r" ?[)}]")
_CONDITION = re.compile(rf" ?\[ ?{SIGN} ?\d+ ?\]|(?<=[a-z!])\[[\d, .-]+\]")
_TAG = re.compile(r" ?\[([^\[\]]*)\](?!\()")
_ADVANTAGE_WITHIN = re.compile(rf" ?{ADVANTAGE}(?= ?[-+*×/)\[])")

_OPERATORS = {"*": "×", "x": "×", "×": "×", "/": "÷"}
_ROUNDING = {"ceil", "floor", "round"}


def too_many(dice: int | str) -> Refusal:
    return Refusal(
        _("{dice} is too many dice. Roll up to {most} at once.", dice=dice, most=MOST_DICE)
    )


class Arithmetic(Scanner):
    """Has a method for each rule of the grammar, and notes the dice that it has read."""

    def __init__(self, typed: str, *, from_sheet: bool = False) -> None:
        super().__init__(typed, from_sheet=from_sheet)
        self.advantaged: list[tuple[list[Pool], list[str]]] = []
        """Each part that has its own `adv` or `dis`. Which die is better waits for the target."""
        self.pools: list[Pool] = []
        self.rounding = False
        self.dice = 0
        self.last_operand: Term = 0
        self.depth = 0

    def sum(self) -> Term:
        first = self.product()
        rest = []
        while found := self.take(_ADD):
            rest.append((found[1], self.product()))
        return Chain(first, rest) if rest else first

    def product(self) -> Term:
        first = self.operand()
        rest: list[tuple[str, Term]] = []
        while found := self.sees(_MULTIPLY):
            if not rest and (loose := self.sees(_LOOSE_TIMES)):
                self.refuse_if_it_could_repeat(first, loose)
            self.at = found.end()
            sign = "/" if found[1] == "/" and self.rounding else _OPERATORS[found[1]]
            rest.append((sign, self.operand()))
            if found[1] == "/" and isinstance(self.last_operand, Pool) and len(self.pools) > 1:
                self.notes.append(_("/ divides. For separate rolls, put ; between them."))
        return Chain(first, rest) if rest else first

    def refuse_if_it_could_repeat(self, first: Term, loose: re.Match[str]) -> None:
        """Nobody repeats the dice of "3d6 x10", and nobody multiplies those of "4d6kh3 x6"."""
        times, spaced = number(loose[1]), loose[0].startswith(" ")
        if isinstance(first, Pool):
            a_check = first.steps or first.success or (first.sides == 20 and times < 10)
            ambiguous = times <= MOST_REPEATS and (a_check or (spaced and len(self.pools) > 1))
        else:
            ambiguous = isinstance(first, int) and bool(self.pools) and loose[0] == f" x{loose[1]}"
        if ambiguous:
            raise Refusal(
                _(
                    "{typed} after {read} could repeat or multiply. "
                    "Start with {times}x to repeat the roll, or type *{times} to multiply.",
                    typed=quote(loose[0]),
                    read=self.behind(),
                    times=str(times),
                )
            )

    def operand(self) -> Term:
        signed = self.take(_SIGNED)
        term = self.last_operand = self.value()
        while found := self.sees(_TAG):
            if self.sees(_CONDITION):
                raise self.stuck(_("Leave out the brackets, as in 3d10!>8, 2d6ro<3 or 6d10t7."))
            self.at = found.end()
            if tag := self.as_typed(found, 1):
                if re.fullmatch(ADVANTAGE, tag.strip().lower()):
                    raise Refusal(
                        _("A tag changes no dice. Type “{tag}” without its brackets.", tag=tag)
                    )
                note_unrolled(self, tag)
                term = Tagged(term, tag)
        return Negated(term) if signed and signed[1] == "-" else term

    def value(self) -> Term:
        if self.pools and (found := self.sees(_ADRIFT)):
            raise self.stuck(
                _(
                    "Type {dice} for dice, put + between the two, or put ; between separate rolls.",
                    dice=found[1] + found[2],
                )
            )
        if found := self.take(_DICE):
            return self.pool(found)
        if self.take(_SIDELESS):
            raise self.stuck(_("After the d comes the number of sides, as in 2d6, d% or 4dF."))
        if (found := self.sees(_DECIMAL)) and not (found[2] == "," and self.depth):
            self.at = found.end()
            return Decimal(f"{number(found[1] or '0')}.{found[3]}")
        if found := self.take(_NUMBER):
            return number(found[0])
        if found := self.take(_OPEN):
            return self.bracketed(function=found[0].strip("({ ").removeprefix("math."))
        raise self.stuck(_("Put a number or dice there, as in 2d6+3; a label can follow a #."))

    def pool(self, found: re.Match[str]) -> Pool:
        count = int(found[1] or 1)
        if count > MOST_DICE:
            raise too_many(quote(self.as_typed(found)))
        pool = Pool(count, 3, fate=True) if found[2] == "f" else Pool(count, self.sides(found[2]))
        read_modifiers(self, pool)
        if not (pool.count or self.from_sheet):
            raise Refusal(
                _(
                    "{typed} has no dice. Roll at least one, or type 2d6kl1 for the worse of two.",
                    typed=quote(self.as_typed(found)),
                )
            )
        if asked := self.take(_ADVANTAGE_WITHIN):
            self.advantaged.append(([pool], [asked["word"]]))
        self.pools.append(pool)
        return pool

    def sides(self, digits: str) -> int:
        sides = 100 if digits == "%" else number(digits)
        if sides == 0:
            raise Refusal(
                _("{typed} has a die with no sides. Try d6, d20 or d%.", typed=self.behind())
            )
        return sides

    def bracketed(self, function: str) -> Term:
        function = "ceil" if function == "ceiling" else function
        if function not in {"", "abs", "max", "min", *_ROUNDING}:
            raise Refusal(
                _(
                    "I don't know the function {typed}. "
                    "Use ceil, floor, round, abs, max or min, or repeat around a whole roll.",
                    typed=quote(function),
                )
            )
        outside = self.rounding
        self.rounding |= function in _ROUNDING
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise Refusal(
                _(
                    "{typed} has too many brackets. Nest up to {most}.",
                    typed=self.behind(),
                    most=MOST_NESTING,
                )
            )
        terms = [self.sum()]
        while function in {"", "max", "min"} and self.take(_COMMA):
            terms.append(self.sum())
        if not self.take(_CLOSE):
            raise self.stuck(_("Close the bracket there, as in (1d8+4)*2."))
        self.depth, self.rounding = self.depth - 1, outside
        if len(terms) == 1:
            if function in {"max", "min"}:
                raise Refusal(
                    _(
                        "{typed} compares nothing. Type 2d20kh1, or max(d8, d6).",
                        typed=self.behind(),
                    )
                )
            return Bracketed(terms[0], function)
        keep = Keep(1, highest=function == "max") if function else read_keep(self, len(terms))
        sizes = [one.sides for one in terms if isinstance(one, Pool) and _is_one_die(one)]
        if len(sizes) < len(terms) or self.advantaged:
            return Group(terms, keep)
        del self.pools[-len(sizes) :]
        self.dice += len(sizes)
        return Handful(sizes, keep)


def _is_one_die(pool: Pool) -> bool:
    return pool == Pool(1, pool.sides) and pool.sides not in DIGIT_DICE
