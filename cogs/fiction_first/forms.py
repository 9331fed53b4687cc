"""Fiction First's forms."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Literal

import discord

from bot.cards import MOST_OPTIONS, Option
from bot.forms import Choice, Form, Text
from bot.table import Table
from bot.text import plain
from cogs.fiction_first import controls
from cogs.fiction_first.cards import SURVIVED
from cogs.fiction_first.contest_cards import name_of
from rules.core import Seat, _, joined
from rules.fiction_first import FictionFirst, sheets
from rules.fiction_first.breath import LONGEST_BUSINESS
from rules.fiction_first.character import (
    BELONGINGS,
    LONGEST_BELONGINGS,
    LONGEST_ENTRY,
    LONGEST_NAME,
    LONGEST_REQUEST,
    NAME,
    OUR_LABELS,
    ChangeRequest,
    Character,
    SheetEntry,
    worded,
)
from rules.fiction_first.contest import (
    LONGEST_OUTCOME,
    MOST_TICKED,
    SURVIVAL_INSTINCT,
    Advantage,
    Contest,
    Side,
)
from rules.fiction_first.contests import IF_IT_WINS, WHO_OR_WHAT
from rules.fiction_first.labels import Spoken, spellings
from rules.fiction_first.opponents import Candidates, Known, Tick

CREATURE, ENVIRONMENT, PLAYER, KNOWN = "creature", "environment", "player", "known-"
KINDS = (
    Option(_("A creature"), CREATURE, _("It argues from its own strengths.")),
    Option(
        _("The environment"), ENVIRONMENT, _("It may also argue from the character's weaknesses.")
    ),
)
INSTINCT = "instinct"
WITH, AGAINST, LEAVE = "with", "against", "leave"
PIN_MENUS = ("pins1", "pins2", "pins3", "pins4")
MOST_IN_VIEW = 10  # Discord's limit on radio buttons and checkboxes


def spoken() -> Spoken:
    """Return the sheet's labels in the language being spoken, to fill a box and to read it back."""
    return {label: plain(phrase) for label, phrase in OUR_LABELS.items()}


def character(game: FictionFirst, seat: Seat) -> Form:
    sheet = game.sheet(seat)
    facts = Text(
        "facts",
        _("Facts"),
        sheets.as_typed(game, seat, spoken()),
        hint=_("A fact and its benefit: “Marsh elf, so I see in fog”. Skip any, or paste a sheet."),
        required=False,
        long=True,
    )
    belongings = Text(
        "belongings",
        worded(BELONGINGS),
        sheet.belongings,
        LONGEST_BELONGINGS,
        hint=_("Simple things. A prize possession belongs among the facts."),
        example=_("Rope, a lantern, three days' bread"),
        required=False,
    )
    # Not required, since a pasted sheet may bring its own "Name:" line.
    name = Text("name", worded(NAME), sheet.name, LONGEST_NAME, required=False)
    return controls.CHARACTER.form(_("Your character"), [name, facts, belongings]).editing()


def changes(name: str, request: ChangeRequest | None) -> Form:
    asked = request.text if request else ""
    hint = _("The table sees this on their card.")
    text = Text("changes", _("What should change?"), asked, LONGEST_REQUEST, hint, long=True)
    return controls.CHANGES.form(_("Changes to {who}", who=name), [text]).editing()


def template(labels: Sequence[str]) -> Form:
    hint = _("One on each line. Existing sheets keep their text.")
    typed = "\n".join(spellings(labels, spoken()).values())
    text = Text("labels", _("The facts that a sheet asks for"), typed, hint=hint, long=True)
    return controls.TEMPLATE.form(_("Sheet template"), [text]).editing()


def pins(seat: Seat, entries: Mapping[str, SheetEntry], *, more: bool) -> Form:
    """List entries to pin, in as many menus as they need; with `more`, a box finds the others."""
    options = [Option(entry.text, key, worded(entry.label)) for key, entry in entries.items()]
    pinned = [key for key, entry in entries.items() if entry.pinned]
    pages = discord.utils.as_chunks(options, MOST_OPTIONS)
    fields: list[Text | Choice] = []
    for key, page in zip(PIN_MENUS, pages, strict=False):
        label = _("Later ones") if fields else _("Notes and experiences")
        hint = "" if fields else _("Contests always offer what is pinned, however old it is.")
        fields.append(Choice(key, label, page, pinned, _ticks(page), hint))
    if more:
        fields.append(
            Text("find", _("Or find one by its words"), limit=LONGEST_ENTRY, required=False)
        )
    return controls.PIN.form(_("Pin facts"), fields, seat).editing()


def advantages(sheet: Character, seat: Seat, side: Side) -> Form:
    outcome = Text(
        "outcome",
        _("What do you want to happen?"),
        side.outcome,
        LONGEST_OUTCOME,
        hint=_("Keep it small: a greedy outcome gives the other side arguments."),
        example=_("I slip past the guard"),
    )
    fields = [outcome, *_own_case(sheet, seat, side, None), *_instinct(side)]
    return controls.ADVANTAGES.form(_("Advantages"), fields).editing()


def join(table: Table[FictionFirst], seat: Seat, contest: Contest) -> Form:
    joined_side = contest.joined_by(seat)
    options = [
        Option(_("With {who}", who=name_of(table, side)), value, side.outcome)
        for side, value in zip(contest.sides, (WITH, AGAINST), strict=True)
        if side.seat is not None or side.outcome
    ]
    if joined_side:
        options.append(Option(_("Leave this contest"), LEAVE))
    chosen = AGAINST if joined_side is contest.opposition else WITH
    hint = _("You share its outcome, win or lose.")
    which = Choice("side", _("Which side?"), options, [chosen], "radio", hint, required=True)
    case = _own_case(table.game.sheet(seat), seat, joined_side or contest.player, seat)
    if len(options) == 1:
        return controls.JOIN.form(options[0].label, case, note=hint).editing()
    return controls.JOIN.form(_("Join"), [which, *case]).editing(besides="side")


def _own_case(sheet: Character, seat: Seat, side: Side, ally: Seat | None) -> list[Text | Choice]:
    hint = _("Your own strengths, one on each line, +1 each. Back each with a “because”.")
    typed = _arguments(side.typed_by(ally), hint, _("I am quieter, because I am barefoot"))
    facts = {
        key: fact
        for key, fact in sheet.on_offer().items()
        if not side.bars(Advantage.of_fact(seat, fact))
    }
    if not facts:
        return [typed]
    standing = {advantage.line for advantage in side.brought_by(ally) if advantage.label}
    options = [Option(fact.text, key, worded(fact.label)) for key, fact in facts.items()]
    picked = [key for key, fact in facts.items() if fact.line in standing]
    hint = _("+1 for each that helps here. Beyond {most}, say why.", most=MOST_TICKED)
    if len(sheet.strengths) + len(sheet.entries) > MOST_OPTIONS:
        hint = _("+1 each. Beyond {most}, say why. Pin older ones from /sheet.", most=MOST_TICKED)
    return [typed, Choice("facts", _("From your sheet"), options, picked, "multi", hint)]


def opposition(
    table: Table[FictionFirst], side: Side, rivals: Sequence[Seat], candidates: Candidates
) -> Form:
    own = side.as_the_gm_wrote_it()
    hint = _("Its own strengths, one on each line, +1 each. Back each with a “because”.")
    example = _("He is alert, because the bell just rang")
    if side.environment:
        hint = _("Its dangers or their weaknesses, one on each line, +1 each, with a “because”.")
        example = _("The rock is slick, because it rained")
    # A player who is the opposition fills these in, and a known opponent has a name already.
    named = not (rivals or candidates.known)
    ticks = list(islice(candidates.ticks(), MOST_OPTIONS - 1))
    fields: list[Text | Choice] = [
        _kind(table, side, rivals, candidates),
        Text("name", WHO_OR_WHAT, own.name, LONGEST_NAME, "", _("The gate guard"), named),
        Text(
            "outcome",
            IF_IT_WINS,
            own.outcome,
            LONGEST_OUTCOME,
            "",
            _("He raises the alarm"),
            not rivals,
        ),
        _arguments(own.typed, hint, example),
        *_on_offer(table, own, ticks),
    ]
    return controls.OPPOSITION.form(_("Opposition"), fields).editing()


def _kind(
    table: Table[FictionFirst], side: Side, rivals: Sequence[Seat], candidates: Candidates
) -> Choice:
    room = MOST_OPTIONS - len(KINDS)
    opponents = islice(candidates.known.items(), max(room - len(rivals), MOST_IN_VIEW))
    known = [Option(each.name, KNOWN + key, _known_from(each)) for key, each in opponents]
    seats = sorted(rivals, key=lambda seat: seat != side.seat)
    players = [Option(_("Player: {who}", who=table.name(seat)), str(seat)) for seat in seats]
    if len(players) > room - len(known):
        players[room - len(known) - 1 :] = [Option(_("Another player, named below"), PLAYER)]
    kinds = [*KINDS, *known, *players]
    kind = ENVIRONMENT if side.environment else CREATURE
    return Choice(
        "kind",
        _("What kind?"),
        kinds,
        [kind if side.seat is None else str(side.seat)],
        "radio" if len(kinds) <= MOST_IN_VIEW else "menu",
        hint=_("If it is a player, leave the rest to them.") if rivals else "",
        required=True,
    )


def _known_from(opponent: Known) -> str:
    if opponent.met:
        return _("Met before")
    if opponent.secret:
        return _("A secret in the notebook. Picking it shows the table the name.")
    return _("From the notebook")


def _whose(opponent: Known) -> str:
    if not opponent.secret:
        return opponent.name
    return _("Has secrets; the table sees what you tick: {name}", name=opponent.name)


def _on_offer(table: Table[FictionFirst], side: Side, ticks: Sequence[Tick]) -> list[Choice]:
    """Put what is on offer beside survival instinct, since a form has room for no sixth field."""
    instinct = _instinct(side)
    if not ticks:
        return instinct
    options = [option for choice in instinct for option in choice.options]
    for key, advantage, opponent in ticks:
        if opponent:
            options.append(Option(advantage.text, key, _whose(opponent)))
        elif advantage.seat is not None:
            whose = _("Environment only: the weakness of {who}", who=table.name(advantage.seat))
            options.append(Option(advantage.text, key, whose))
    standing = {(each.seat, each.line) for each in side.standing}
    picked = [key for key, each, _opponent in ticks if (each.seat, each.line) in standing]
    hint = _("For an opponent whose advantages are not here, name them and open this again.")
    return [
        Choice(
            INSTINCT,
            _("Also +1 each"),
            options,
            [*picked, *[INSTINCT] * side.instinct],
            _ticks(options),
            hint if len(ticks) == MOST_OPTIONS - 1 else "",
        )
    ]


def _arguments(typed: str, hint: str, example: str) -> Text:
    return Text(
        "advantages", _("Advantages"), typed, hint=hint, example=example, required=False, long=True
    )


def _instinct(side: Side) -> list[Choice]:
    if side.bars(Advantage.of_instinct(side.by)):
        return []
    options = [Option(_("Losing means death: +1"), INSTINCT)]
    return [Choice(INSTINCT, SURVIVAL_INSTINCT, options, [INSTINCT] * side.instinct, "checks")]


def _ticks(options: Sequence[Option]) -> Literal["checks", "multi"]:
    return "checks" if len(options) <= MOST_IN_VIEW else "multi"


def strike(table: Table[FictionFirst], standing: Mapping[str, tuple[Side, Advantage]]) -> Form:
    def whose(side: Side, advantage: Advantage) -> str:
        ally = side.ally(advantage.seat)
        return table.name(ally.seat) if ally else name_of(table, side)

    options = [
        Option(joined([each.words]), key, whose(side, each))
        for key, (side, each) in standing.items()
    ]
    struck = Choice(
        "struck",
        _("Which are disputed?"),
        options,
        style=_ticks(options),
        hint=_("One that needs debating does not count. It can't return in this contest."),
        required=True,
    )
    return controls.STRIKE.form(_("Strike advantages"), [struck])


def business() -> Form:
    text = Text(
        "business",
        _("What is left undone?"),
        limit=LONGEST_BUSINESS,
        hint=_("It is worth +1 if the GM finds it real."),
        example=_("My sister is still in the Duke's cells"),
        long=True,
    )
    return controls.BUSINESS.form(_("Unfinished business"), [text])


def experience(sheet: Character) -> Form:
    text = Text(
        "experience",
        _("What did they take from the evening?"),
        limit=LONGEST_ENTRY,
        hint="" if sheet.survived else _("Usually a benefit, from what mattered most to them."),
        example=_("I outran the Duke's hounds, so I know how to lose a trail"),
        long=True,
    )
    note = SURVIVED[sheet.survived] if sheet.survived else ""
    return controls.EXPERIENCE.form(_("Record experience"), [text], note=note)
