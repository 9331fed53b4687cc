"""Reading a game file into a definition, or refusing it with every fault at once."""

import re
from collections.abc import Iterator

from rules.core import Refusal, _, fold, tidy
from rules.custom.braces import shift_in
from rules.custom.definition import (
    ANY_NUMBER,
    LONGEST_CHOICE,
    LONGEST_LABEL,
    LONGEST_LINE,
    LONGEST_RULES,
    LONGEST_TITLE,
    MOST_CHOICES,
    MOST_FIELDS,
    MOST_LIMITS,
    MOST_OPENING,
    MOST_PLAYERS,
    MOST_ROLLS,
    MOST_TABLES,
    Definition,
    Limit,
    SheetField,
)
from rules.custom.reading.nodes import NodeReader, unquoted
from rules.custom.reading.outline import Faults, Node, did_you_mean, likeliest, outline
from rules.custom.reading.rolls import read_roll
from rules.oracles import (
    BRACES,
    LONGEST_ENTRY,
    LONGEST_NAME,
    MOST_ROWS,
    RandomTable,
    Row,
    Track,
    by_name,
    faults,
    read_totals,
)
from rules.oracles.braces import roll_in

LONGEST_FILE = 500_000
TAB_WIDTHS = (2, 4, 8)
KEYS = (
    *("Game", "About", "Rules", "Credit", "GM", "Players", "Sheet", "Rolls", "Limits"),
    *("Tables", "Decks", "Opening", "Turns", "Last card"),
)
KINDS = ("text", "pick", "number", "track")
NO_GM = {"none", "no", "nobody", "noone", "nogm"}

_N = r"([-+]?\d{1,9})"
_RANGE = re.compile(
    rf"(?i)(?:(?:from )?{_N} ?(?:to|-|\.\.+) ?{_N})?[,;]? ?(?:start(?:s|ing)?(?: at)? {_N})?\.?"
)
_PLAYERS = re.compile(r"(?i)(\d{1,9})(?: ?(?:to|or|-) ?(\d{1,9})|( ?\+| or more))?(?: players?)?")
_LIMIT = re.compile(rf"(.+?) (?:at |= )?{_N}")


def read_game(text: str) -> Definition:
    if len(text) > LONGEST_FILE:
        raise Refusal(_("A game file can have up to {most} characters.", most=LONGEST_FILE))
    # Where tabs are mixed with spaces, the width that leaves the fewest other faults was meant.
    tries = [Faults() for _width in TAB_WIDTHS[: None if "\t" in text else 1]]
    for found, width in zip(tries, TAB_WIDTHS, strict=False):
        if game := _GameReader(found).definition(outline(text, found, width)):
            return game
    raise min(tries, key=lambda each: len(each.found)).refusal()


class _GameReader(NodeReader):
    def __init__(self, found: Faults) -> None:
        super().__init__(found)
        self._fields: dict[str, SheetField] = {}
        self._tables: dict[str, Node] = {}
        """A faulty field or table is still listed, so that each use of it is not a fault too."""

    def definition(self, nodes: list[Node]) -> Definition | None:
        top = self.known(nodes, KEYS)
        if not (title := self.line(top.get("Game"), LONGEST_TITLE)):
            line = top["Game"].line if "Game" in top else 1
            self.faults.add(line, _("start with the title, as in Game: The Last Light."))
        self._fields = {field.key: field for field in self._sheet(top.get("Sheet"))}
        tables = self._all_tables(top.get("Tables"), top.get("Decks"))
        rolls = [
            read_roll(self, node, self._fields, self._outcome)
            for node in self.named(top.get("Rolls"), MOST_ROLLS, LONGEST_TITLE, "Fight:")
        ]
        gm = self.line(top.get("GM"), LONGEST_LABEL)
        fewest, at_most = self._players(top.get("Players"))
        said = {
            "title": title,
            "from_file": True,
            "about": self.line(top.get("About"), LONGEST_LINE),
            "rules": self.text(top.get("Rules"), LONGEST_RULES),
            "credit": self.line(top.get("Credit"), LONGEST_LINE),
            "gm": None if fold(gm) in NO_GM else "" if fold(gm) in ("gm", "yes") else gm,
            "fewest": fewest,
            "most": at_most,
            "sheet": list(self._fields.values()),
            "rolls": rolls,
            "limits": list(self._limits(top.get("Limits"))),
            "tables": tables,
            "opening": list(map(self._card, self.items(top.get("Opening"), MOST_OPENING))),
            "turns": self._turns(top.get("Turns"), top.get("Last card")),
            "last_card": self._card(top["Last card"]) if "Last card" in top else "",
        }
        return None if self.faults.found else Definition.model_validate(said)

    def _players(self, node: Node | None) -> tuple[int, int | None]:
        typed = unquoted(self.line(node, LONGEST_LINE))
        if not (node and typed) or fold(typed) in ("any", "anynumber"):
            return 1, None
        if found := _PLAYERS.fullmatch(typed):
            fewest, at_most = int(found[1]), int(found[2] or found[1])
            if 1 <= fewest <= at_most <= MOST_PLAYERS:
                return fewest, None if found[3] else at_most
        fault = _("write how many play, as in 3 to 5, 2+ or 1, up to {most}.", most=MOST_PLAYERS)
        self.faults.add(node.line, fault)
        return 1, None

    # The sheet

    def _sheet(self, sheet: Node | None) -> Iterator[SheetField]:
        for node in self.named(sheet, MOST_FIELDS, LONGEST_LABEL, "Nerve: number 0 to 3"):
            field = SheetField(name=node.key, kind="number", starts=1)
            with self.at(node):
                field = self._field(node) or field
            if field.key != "name":
                yield field
            elif field.kind != "text":
                self.faults.add(node.line, _("every character has a name, so leave this line out."))

    def _field(self, node: Node) -> SheetField | None:
        typed = self.line(node, LONGEST_RULES) or "text"
        word, _space, rest = typed.partition(" ")
        rest = rest.strip()
        match fold(word):
            case "text" if not rest:
                return SheetField(name=node.key)
            case "text":
                raise Refusal(_("nothing goes after “text”."))
            case "pick":
                return SheetField(name=node.key, kind="pick", choices=_choices(rest))
            case "number" | "track" as kind:
                return _numeric(
                    node.key, unquoted(re.sub("[()]", "", rest)), is_track=kind == "track"
                )
        if not likeliest(word, KINDS):
            raise Refusal(_("a field is text, pick A, B, C, number 0 to 3 or track 0 to 6."))
        self.faults.unknown(node.line, word, KINDS, "")
        return None

    def _limits(self, limits: Node | None) -> Iterator[Limit]:
        seen: dict[str, Node] = {}
        nodes = self.keyed(limits, "Oil 0: The light goes out.")
        for node in self.at_most(limits, nodes, MOST_LIMITS):
            words = self._outcome(node)
            if not (found := _LIMIT.fullmatch(unquoted(node.key))):
                self.faults.add(node.line, _("write a track and a value, as in Oil 0: It is dark."))
            elif field := self.stat(node, found[1], self._fields):
                self.keep(seen, f"{field.key} {int(found[2])}", node)
                with self.at(node):
                    yield Limit(field=field.name, value=field.allowed(int(found[2])), words=words)

    # Tables and decks

    def _all_tables(self, tables: Node | None, decks: Node | None) -> list[RandomTable]:
        listed = [
            (node, group is decks)
            for group in (tables, decks)
            for node in self.named(group, MOST_TABLES // 2, LONGEST_NAME, "Trouble:")
        ]
        for node, _deck in listed:
            self.keep(self._tables, fold(node.key), node)
        made: list[RandomTable] = []
        for node, deck in listed:
            with self.at(node):
                made += filter(None, [self._table(node, deck=deck)])
        for name, message in faults(by_name(made)):
            self.faults.add(self._tables[fold(name)].line, message)
        return made

    def _table(self, node: Node, *, deck: bool) -> RandomTable | None:
        if isinstance(node.value, str):
            raise Refusal(_("put its entries on lines under it, each after - and a space."))
        if deck or not node.value[0].key:
            cards = [self._card(item) for item in self.items(node, MOST_ROWS) if item.value]
            return RandomTable.listing(node.key, cards, deck=deck) if all(cards) else None
        dice, rows = "", []
        for row in node.value:
            if fold(row.key) == "dice":
                dice = unquoted(self.line(row, LONGEST_LINE))
            elif totals := read_totals(unquoted(row.key)):
                rows.append(Row(*totals, self._card(row)))
            else:
                self.faults.add(row.line, _("start it with its totals, as in 1-3: or 4:"))
                rows.append(Row(0, 0, ""))
        return RandomTable.ranged(node.key, rows, dice) if all(r.text for r in rows) else None

    def _turns(self, turns: Node | None, last_card: Node | None) -> str:
        advice = _("Write Turns: and the name of one of your Decks.")
        if not turns:
            if last_card:
                self.faults.add(last_card.line, _("a last card needs turns."), advice)
        elif not (isinstance(turns.value, str) and turns.value):
            self.faults.add(turns.line, advice)
        elif deck := self._tables.get(fold(turns.value)):
            return deck.key
        else:
            names = [node.key for node in self._tables.values()]
            self.faults.unknown(turns.line, turns.value, names, advice)
        return ""

    # Words with braces

    def _outcome(self, node: Node) -> str:
        return self._card(node, of_a_character=True)

    def _card(self, node: Node, *, of_a_character: bool = False) -> str:
        text = self.text(node, LONGEST_ENTRY)
        if not text and not (isinstance(node.value, list) or len(node.value) > LONGEST_ENTRY):
            self.faults.add(node.line, _("write some words here."))
        for braced in BRACES.findall(text):
            self._check_braces(node, braced, of_a_character=of_a_character)
        if {"{", "}"} & set(BRACES.sub("", text)):
            self.faults.add(node.line, _("a curly bracket has no partner, or nothing inside."))
        return text

    def _check_braces(self, node: Node, braced: str, *, of_a_character: bool) -> None:
        if fold(braced) in self._tables or roll_in(braced):
            return
        shift = shift_in(braced, self._fields)
        if shift.by and "," in shift.name and fold(shift.name) not in self._fields:
            self.faults.add(node.line, _("give each change its own curly brackets."))
        elif shift.by or fold(shift.name) in self._fields:
            if self.stat(node, shift.name, self._fields) and not of_a_character:
                mend = _("Take the curly brackets off, and players can do it by hand.")
                self.faults.add(node.line, _("only an outcome or a limit can use the sheet."), mend)
        else:
            names = [table.key for table in self._tables.values()]
            self.faults.unknown(node.line, braced, names, _("Add it under Tables or Decks."))


def _choices(typed: str) -> list[str]:
    typed = re.sub(r"(?i)^(?:one(?: of| from)?\b:|one of |one from |from )", "", typed)
    pieces = re.split("; ?(?:or )?" if ";" in typed else r",? or (?!.*,)|,", typed)
    tidied = (tidy(each.strip(' "“”„«»'), _("A choice"), LONGEST_CHOICE) for each in pieces)
    choices = list(dict.fromkeys(filter(None, tidied)))
    if not 2 <= len(choices) <= MOST_CHOICES:
        raise Refusal(
            _("give 2 to {most} choices with commas, as in pick Cook, Pilot.", most=MOST_CHOICES)
        )
    return choices


def _numeric(name: str, typed: str, *, is_track: bool) -> SheetField:
    if not (found := _RANGE.fullmatch(typed)) or (is_track and not found[1]):
        raise Refusal(_("write its range, as in track 0 to 6, or number -1 to 3, starts 0."))
    low, high = (int(found[1]), int(found[2])) if found[1] else (ANY_NUMBER.low, ANY_NUMBER.high)
    if low > high:
        raise Refusal(_("the lower number goes first."), " ", did_you_mean(f"{high} to {low}"))
    if low not in ANY_NUMBER or high not in ANY_NUMBER:
        raise Refusal(_("keep numbers within {most} of zero.", most=ANY_NUMBER.high))
    field = SheetField(
        name=name, kind="track" if is_track else "number", range=Track(low=low, high=high)
    )
    starts = field.allowed(int(found[3])) if found[3] else None if found[1] else 0
    return field.model_copy(update={"starts": starts})
