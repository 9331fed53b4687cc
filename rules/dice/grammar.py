"""Tells notation from an action, and reads one roll into a Roll.

roll    = [repeats] sum ["vs" sum | "vs each" dice] [target] [label] [bands]
"""

import re

from rules.core import Refusal, _
from rules.dice.arithmetic import Arithmetic
from rules.dice.bands import VERDICT
from rules.dice.ending import cut_ending
from rules.dice.label import ADVANTAGE, give_advantage, note_unrolled, read_advantage, read_label
from rules.dice.limits import MOST_REPEATS
from rules.dice.scanner import DIE, FUNCTION, LETTER, SIGN, VERSUS, comparison, quote
from rules.dice.tree import (
    Comparison,
    Pool,
    Roll,
    Versus,
    VersusEach,
)

# Notation is text whose first word is dice, whole ("d20") or broken ("2d", "1dd6").
_NOTATION = re.compile(
    r"(?:[-+*×/#x(){},.\d ]|(?<=[\d)\]]) ?\[[^\[\]]*\]|(?<=[\d)] )\[[^\[\]]*\]"
    rf"|{FUNCTION}|(?<=\d ){VERSUS} (?:each )?)*+"
    r"(?:d+ ?(?:\d|%|f(?:\b|\d|k[hl]|x\d))|(?<=\d)d+(?:f|[a-z]?(?![^\W\d]))|(?<=\d )d$|d ?\+ ?\d"
    r"|[wдк][\d%])"
)
_TITLE = re.compile(r"[(\[](?P<title>[^()\[\]]+)[)\]]:? ?")
_WORD = re.compile(r"[^\W\dx]")
_ADVANTAGE_FIRST = re.compile(rf"\(?{ADVANTAGE}\)?:? ")
_REPEATS = re.compile(rf"(\d+)(?: ?#| ?x(?= ?\(| ?{DIE})| (?=\d+ ?{LETTER})) ?")
_SIGNED_DICE = re.compile(rf"[-+] ?{DIE}")

_VERSUS = re.compile(rf" ?{VERSUS} ?(?P<each>(?:each|jeden?|cada|chaque)(?: of)? ?)?")
TARGET = re.compile(rf" ?({SIGN}) ?(-?\d+)")
_TIGHT_TARGET = re.compile(rf"{SIGN}| {SIGN} ?-?\d+: ?(?:\d|[^\W\d]+:)")


class Parser(Arithmetic):
    """Reads one roll: its sums, and all that stands around them."""

    def __init__(self, typed: str, *, from_sheet: bool = False) -> None:
        super().__init__(typed, from_sheet=from_sheet)
        self.title = ""
        self.advantage: list[str] = []
        self.is_notation = self._finds_notation()

    def _finds_notation(self) -> bool:
        """Step over an `adv` or a bracketed label in front, and say whether dice come next."""
        if self.sees(_NOTATION):
            return True
        if found := self.take(_ADVANTAGE_FIRST):
            self.advantage.append(found["word"])
        elif (found := self.take(_TITLE)) and _WORD.search(found["title"]):
            self.title = self.as_typed(found, "title")
            note_unrolled(self, self.title)
        else:
            return False
        return bool(self.sees(_NOTATION))

    def roll(self) -> Roll:
        repeats = self.repeats()
        if self.sees(_SIGNED_DICE):
            raise Refusal(
                _(
                    "Dice bots disagree on the sign that starts {typed}. "
                    "Type d20 adv for advantage "
                    "or d20 dis for disadvantage; otherwise start with dice or a number.",
                    typed=self.ahead(),
                )
            )
        roll = Roll(self.sum(), repeats, label=self.title)
        side = self.pools
        if not self.done:
            side = self.versus(roll)
            self.ending(roll)
        for pools, words in [*self.advantaged, (side, self.advantage)]:
            if words:
                give_advantage(pools, words, roll.target)
        for pool in self.pools:
            self.dice += pool.count
        if not (self.dice or self.pools):
            raise Refusal(
                _(
                    "{typed} has no dice before its label. Start as in 2d6+3.",
                    typed=quote(self.typed),
                )
            )
        roll.notes = self.notes
        return roll

    def repeats(self) -> int:
        found = self.take(_REPEATS)
        repeats = int(found[1]) if found else 1
        if not 1 <= repeats <= MOST_REPEATS:
            raise Refusal(
                _(
                    "{typed} asks for that many separate rolls. "
                    "Repeat a roll 1 to {most} times, or multiply it with *.",
                    typed=self.behind(),
                    most=MOST_REPEATS,
                )
            )
        return repeats

    def versus(self, roll: Roll) -> list[Pool]:
        """Read any second side, and return the dice that an `adv` at the end would be for."""
        self.advantage += read_advantage(self)
        found, first = self.sees(_VERSUS), self.pools[:]
        if not (found and _NOTATION.match(self.text, found.end())):
            return first
        self.at = found.end()
        self.advantaged.append((first, self.advantage))
        self.advantage = []
        second = self.sum()
        if not found["each"]:
            roll.term = Versus(roll.term, second)
            return self.pools[len(first) :]
        if not isinstance(second, Pool) or second.steps or second.success:
            raise Refusal(_("After “vs each” come plain dice, as in d6+2 vs each 2d10."))
        roll.term, self.last_operand = VersusEach(roll.term, second), 0
        return first

    def ending(self, roll: Roll) -> None:
        self.advantage += read_advantage(self)
        if VERDICT.search(self.text, self.at) or self.sees(_TIGHT_TARGET):
            roll.target = self.target()
            self.advantage += read_advantage(self)
        cut_ending(self, roll, self.pools)
        roll.target = roll.target or self.target()
        self.advantage += read_advantage(self)
        label, words = read_label(self)
        self.advantage += words
        roll.label = f"{roll.label} {label}".strip()

    def target(self) -> Comparison | None:
        found = self.take(TARGET)
        if not found:
            return None
        target = comparison(found[1], found[2].lstrip("-"))
        if found[2].startswith("-"):
            target.number *= -1
        pool = self.last_operand
        if isinstance(pool, Pool) and pool.kept > 1 and not (pool.success or pool.fate):
            counted, tested = f"{pool}{target.after('t', '≥')}", f"({pool}){found[1]}{found[2]}"
            raise Refusal(
                _(
                    "Dice bots disagree on what {typed} means. "
                    "Type {counted} to count dice, or {tested} to test their total.",
                    typed=self.behind(),
                    counted=counted,
                    tested=tested,
                )
            )
        return target
