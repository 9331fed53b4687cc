"""The cards after each act: the Tilt and the break, the Aftermath and the montage."""

from fractions import Fraction

from bot.cards import Card, Option, note
from bot.messages.layout import TEXT_LIMIT
from bot.table import Table
from bot.text import Md, clip, lines, md, size, small
from cogs.fiasco import controls, words
from cogs.fiasco.fates import fates
from rules.core import Seat, _, addressing, ngettext, percentages, pgettext
from rules.fiasco import aftermath, scoring, telling, tilt
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Aftermath, Break, Montage, Scoring, Tilt, TiltRoll
from rules.fiasco.picks import dice_spent

ROOM_FOR_ENDINGS = 720
FULL_TEXT = controls.FATES.button(_("Full text"))
SCORE = _("White and black cancel out, and you score what is left.")
_PROSPECTS = {
    "white": _("White"),
    "black": _("Black"),
    "zero": _("Zero"),
    "dreadful": pgettext("a fate", "Dreadful"),
    "rough": pgettext("a fate", "Rough"),
    "good": pgettext("a fate", "Good"),
}


def tilt_roll_card(table: Table[Fiasco], rolls: TiltRoll) -> Card:
    game = table.game
    players = [
        table.sentence(scoring.report(game, rolls, c.seat))
        if c.seat in rolls.throws or not c.hand
        else _before(table, c.seat, tilt.prospects(c.hand))
        for c in game.circle
    ]
    why = _("Something is about to go wrong. The best white score and the best black choose what.")
    return _rolling(
        table, rolls, words.marked("🌀", _("Roll for the Tilt")), [why, lines(*players)]
    )


def aftermath_card(table: Table[Fiasco], rolls: Aftermath) -> Card:
    """Tell the newest fate, and name those before it."""
    game, earlier = table.game, list(rolls.throws)[:-1]
    told = []
    for seat in rolls.throws:
        name, text, dice = map(table.line, aftermath.passage(game, rolls, seat, fates()))
        told.append(name if seat in earlier else lines(name, text, dice))
    waiting = [
        _before(table, seat, aftermath.prospects(game.character(seat).hand))
        for seat in scoring.yet_to_roll(game, rolls)
    ]
    why = _("How does it end for you? High is good in either colour, and zero is the worst.")
    title = words.marked("⚖️", _("Roll for your fate"))
    card = _rolling(table, rolls, title, ["" if told else why, *told, lines(*waiting)])
    card.controls = [*card.controls, [FULL_TEXT] if earlier else []]
    return card


def fates_card(table: Table[Fiasco], rolls: Scoring) -> Card:
    """Draw each fate that has been rolled, with its dice and any lines, leaving nothing out."""
    told = [
        lines(
            *map(table.line, aftermath.passage(table.game, rolls, seat, fates())),
            _typed(table, rolls, seat) if isinstance(rolls, Montage) else "",
        )
        for seat in rolls.throws
    ]
    return note(*told)


def _before(table: Table[Fiasco], seat: Seat, odds: dict[str, Fraction]) -> Md:
    chances = zip(odds.items(), percentages(*odds.values()), strict=True)
    shown = [
        _("{outcome} {percent}%", outcome=_PROSPECTS[name], percent=percent)
        for (name, chance), percent in chances
        if chance
    ]
    return lines(words.hand_of(table, seat), small(words.dotted(*shown)))


def _rolling(table: Table[Fiasco], rolls: Scoring, title: str, body: list[str]) -> Card:
    waiting = scoring.yet_to_roll(table.game, rolls)
    gone = [seat for seat in waiting if words.is_gone(table, seat)]
    own = controls.ROLL.button(_("Roll"), None, emoji="🎲", style="primary")
    for_others = [
        controls.ROLL.button(_("Roll for {who}", who=words.name(table, seat)), seat)
        for seat in gone
    ]
    prompt = md(addressing(len(waiting), "**[[Roll]]** the dice that you hold."))
    if gone == waiting:
        prompt = md(addressing(len(table.game.present), "roll for whoever is away."))
        own.style = "secondary"
        for button in for_others:
            button.style = "primary"
    return words.turn_card(
        table,
        title,
        body,
        whose=waiting,
        prompt=prompt,
        hint=SCORE,
        controls=[[own, *for_others]],
    )


def tilt_card(table: Table[Fiasco], phase: Tilt) -> Card:
    game = table.game
    picker, picks = tilt.picker(game, phase), tilt.options(game, phase)
    category, element = telling.words(game, picks[0])[1:]
    prompt, placeholder = words.asking_for(picks[0])
    options = [Option(words.dotted(str(p.face), words.buys(game, p)), str(p.face)) for p in picks]
    heading = _("An Element of “{category}”:", category=category)
    title = _(
        "Tilt pick {n} of 4: {who}", n=dice_spent(game.tilt) + 1, who=words.name(table, picker)
    )
    offer = (words.numbered(game, pick) for pick in picks)
    return words.turn_card(
        table,
        words.marked("🌀", title),
        [
            words.faces(phase.pile),
            lines(heading if element else _("What kind of trouble?"), *offer),
        ],
        whose=[picker],
        prompt=prompt,
        hint="" if element else _("The other chooser then picks the Element in it."),
        controls=[controls.TILT.menu(placeholder, options)],
    )


def break_card(table: Table[Fiasco], _phase: Break) -> Card:
    return words.turn_card(
        table,
        words.marked("☕", _("Take a break")),
        [
            *words.tilt_lines(table.game),
            _("Both belong to everyone: work them into Act Two, where you keep the dice you win."),
        ],
        whose=[],
        prompt=md(_("Press **[[Continue]]** when everyone is back.")),
        hint=_("A good moment to ask: is everyone enjoying where this is going?"),
        controls=[[controls.ACT_TWO.button(_("Continue"), style="primary")]],
    )


def _typed(table: Table[Fiasco], montage: Montage, seat: Seat, room: int = TEXT_LIMIT) -> Md:
    told = montage.lines.get(seat, [])
    width = room if sum(map(size, told)) <= room else room // len(told)
    typed = [md("- {}", clip(line, width)) for line in told]
    if typed and (teller := montage.teller(seat)) != table.roster.person(seat):
        typed.append(small(_("Told by {player}.", player=table.name_of(teller))))
    return lines(*typed)


def _endings(table: Table[Fiasco], montage: Montage) -> list[Md]:
    """Show each fate with its lines. With no room for all, name them and show what is newest."""
    game, titles, texts, typed = table.game, {}, {}, {}
    for seat in game.seats:
        character = game.character(seat)
        title, text = map(table.line, aftermath.fate(game, montage, seat, fates()))
        dice = ngettext("{n} die", "{n} dice", len(character.hand))
        facts = words.dotted(dice, telling.epitaph(character))
        texts[seat], typed[seat] = small(text), _typed(table, montage, seat, ROOM_FOR_ENDINGS // 3)
        titles[seat] = md("{}{} ({})", "✅ " * bool(typed[seat]), title, facts)
    if sum(map(size, [*texts.values(), *typed.values()])) <= ROOM_FOR_ENDINGS:
        return [lines(titles[seat], texts[seat], typed[seat]) for seat in game.seats]
    newest = [*montage.throws, *montage.lines][-1]
    titles[newest] = lines(titles[newest], typed[newest] or texts[newest])
    return list(titles.values())


def montage_card(table: Table[Fiasco], montage: Montage) -> Card:
    how = _("Each tell your fate, a line for each die. [[My lines]] keeps them for the book.")
    buttons = [
        controls.MONTAGE.button(_("My lines"), emoji="✏️"),
        controls.FINISH.button(_("Finish"), style="primary"),
        FULL_TEXT,
    ]
    return words.turn_card(
        table,
        words.marked("🎞️", telling.THE_MONTAGE),
        [small(how), *_endings(table, montage)],
        whose=[table.roster.gm],
        prompt=md(_("press **[[Finish]]** when everyone is done.")),
        controls=[buttons],
    )
