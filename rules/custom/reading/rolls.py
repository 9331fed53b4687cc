"""Reading one roll of a game file, by trying its dice with each of its extras and outcomes."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from rules.core import Refusal, _, fold
from rules.custom.braces import require_few_choices
from rules.custom.definition import (
    LONGEST_LABEL,
    LONGEST_LINE,
    MOST_EXTRAS,
    MOST_OUTCOMES,
    GameRoll,
    Meddling,
    SheetField,
    stats_in,
)
from rules.custom.reading.nodes import NodeReader, unquoted
from rules.custom.reading.outline import Node, did_you_mean
from rules.dice import MOST_CHARACTERS, Roll, chances, game_roll, read_band, read_change
from rules.oracles import BRACES

KEYS = ("Dice", "When", "Extras", "Aid", "Interfere", "Outcomes")
MEDDLING: dict[str, Meddling] = {"Aid": "aid", "Interfere": "interfere"}


def read_roll(
    reader: NodeReader, node: Node, fields: Mapping[str, SheetField], words: Callable[[Node], str]
) -> GameRoll:
    """Read a roll. `words` reads what an outcome says."""
    if isinstance(node.value, str) and node.value:  # its dice alone, on the line of its name
        keys = {"Dice": node}
    else:
        keys = reader.known(reader.keyed(node, "Dice: 2d6"), KEYS)
    dice = _Dice(reader, keys.get("Dice", node._replace(value="")), fields)
    extras = reader.named(keys.get("Extras"), MOST_EXTRAS, LONGEST_LABEL, "Prepared: +1")
    return GameRoll(
        name=node.key,
        dice=dice.typed,
        when=reader.line(keys.get("When"), LONGEST_LINE),
        extras={extra.key: dice.change(extra) for extra in extras},
        meddling={kind: dice.change(keys[key]) for key, kind in MEDDLING.items() if key in keys},
        outcomes=dice.outcomes(keys["Outcomes"], words) if "Outcomes" in keys else {},
    )


class _Dice:
    """A roll's dice with a new character's stats, to try its extras and outcomes on."""

    def __init__(self, reader: NodeReader, node: Node, fields: Mapping[str, SheetField]) -> None:
        self._reader, self._fields = reader, fields
        self.typed = unquoted(reader.line(node, MOST_CHARACTERS))
        self._roll: Roll | None = None
        with reader.at(node):
            self._check_stats(node)
            self._roll = game_roll(self._with(lambda field: field.start))

    def _check_stats(self, node: Node) -> None:
        if not self.typed:
            raise Refusal(_("a roll needs its dice under it, as in Dice: 2d6."))
        groups = [stats_in(braced, self._fields) for braced in BRACES.findall(self.typed)]
        for name in (name for group in groups for name in group):
            self._reader.stat(node, name, self._fields)
        require_few_choices(groups)
        rest = BRACES.sub("", self.typed)
        if "{" in rest or "}" in rest:
            raise Refusal(_("a curly bracket has no partner, or nothing inside."))
        for word in rest.replace("+", " ").replace("-", " ").split():
            if len(word) > 2 and (field := self._fields.get(fold(word))):
                mend = did_you_mean(f"{{{field.name}}}")
                raise Refusal(_("a stat goes in curly brackets."), " ", mend)

    def _with(self, value: Callable[[SheetField], int]) -> str:
        def number(braced: str) -> str:
            field = self._fields.get(fold(stats_in(braced, self._fields)[0]))
            return str(value(field) if field and field.is_numeric else 1)

        return BRACES.sub(lambda found: number(found[1]), self.typed)

    def change(self, node: Node) -> str:
        with self._reader.at(node):
            change = read_change(unquoted(self._reader.line(node, LONGEST_LINE)))
            if self._roll:
                game_roll(self._with(lambda field: field.start), [change])
            return change
        return "+0"

    def outcomes(self, node: Node, words: Callable[[Node], str]) -> dict[str, str]:
        reader, faults = self._reader, len(self._reader.faults.found)
        rows = reader.at_most(node, reader.keyed(node, "10+: You hold."), MOST_OUTCOMES)
        outcomes: dict[str, str] = {}
        seen: dict[str, Node] = {}
        for row in rows:
            key, said = unquoted(row.key)[:LONGEST_LABEL] or "?", words(row)
            with reader.at(row):
                if self._roll:
                    reader.keep(seen, read_band(key, "…", self._roll).totals, row)
                    outcomes[key] = said
        if outcomes and len(reader.faults.found) == faults and self._has_gap(outcomes):
            reader.faults.add(node.line, _("some totals have no outcome. Add a line with else:"))
        return outcomes

    def _has_gap(self, outcomes: Mapping[str, str]) -> bool:
        """Tell whether some total has no outcome, with stats at their start or at either end."""
        for value in (lambda f: f.start, lambda f: f.range.low, lambda f: f.range.high):
            with suppress(Refusal):  # such as for a second `else`
                roll = game_roll(self._with(value), (), {**outcomes, "ELSE ": "…"})
                if not roll.target and (odds := chances(roll)) and odds[-1]:
                    return True
        return False
