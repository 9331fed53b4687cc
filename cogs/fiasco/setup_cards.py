"""The cards before Act One: the lobby, each pick of the Setup, and the naming."""

from collections.abc import Mapping, Sequence

from bot.cards import MOST_OPTIONS, Button, Card, Menu, Option
from bot.controls import HELP, MENU_BUTTON
from bot.language import ENGLISH, voice
from bot.table import Table
from bot.text import Md, clip, join, lines, md, small
from cogs.fiasco import controls, words
from rules.core import Phrase, _, listed, ngettext
from rules.fiasco import lobby, setup, telling
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import FEWEST_PLAYERS, MOST_PLAYERS, Lobby, Naming, Setup
from rules.fiasco.picks import Pick, dice_spent, one_of

LONG_IN_A_MENU = 40
HOW_TO_PICK = _(
    "Neighbours share a Relationship and a Detail. "
    "Each takes two dice: a broad Category, then an exact Element."
)
SHORTCUTS = _(
    "Host: **[[Quick setup]]** picks the rest at random, and **[[Deal a setup]]** then lets each "
    "player swap one card. **[[Skip setup]]** if you used paper."
)


def lobby_card(table: Table[Fiasco], phase: Lobby) -> Card:
    game, host = table.game, table.roster.gm
    names = join(", ", (words.bold(table, seat) for seat in game.seats)) or _("nobody yet")
    seated = _("Seated ({n} of {most}): {who}", n=len(game.seats), most=MOST_PLAYERS, who=names)
    first = ""
    rows: list[Sequence[Button] | Menu] = []
    if len(game.seats) > 1:
        leader = words.name(table, lobby.first_player(game, phase, host))
        first = _("The smallest home town goes first: {who}", who=leader)
        players = [Option(words.name(table, s), str(s), _("Goes first")) for s in game.seats]
        rows.append(controls.FIRST.menu(_("Who goes first?"), players))
    missing = FEWEST_PLAYERS - len(game.seats)
    ready = missing <= 0
    rows += [
        [
            controls.JOIN.button(_("Join"), style="secondary" if ready else "primary"),
            controls.LEAVE.button(_("Leave")),
            controls.BEGIN.button(_("Begin"), style="primary" if ready else "secondary"),
        ],
        [
            controls.PLAYSETS.button(_("Playset")),
            HELP.button(_("How to play"), game.key, emoji="❔"),
            MENU_BUTTON,
        ],
    ]
    byline = _(
        "Host: {who}, who can change this setting with **[[Playset]]**", who=table.player_name(host)
    )
    gather = ngettext(
        "Press **[[Join]]** to play: {n} more needed.",
        "Press **[[Join]]** to play: {n} more needed.",
        missing,
    )
    return words.turn_card(
        table,
        words.marked(table.cog.emoji, words.captioned(table.cog.title, game.playset.title)),
        [small(md(byline)), game.playset.blurb, lines(seated, small(first))],
        whose=[host] if ready else [],
        prompt=md(_("press **[[Begin]]** when everyone has joined.") if ready else gather),
        controls=rows,
    )


def playsets_card(
    card: int,
    titles: Sequence[str],
    built_in: int,
    pitches: Mapping[str, str] | None = None,
    language: str = "",
) -> Card:
    """Offer one menu if it will do. Otherwise ours come first, and then theirs by the alphabet."""
    pitches, unpitched = pitches or {}, _("One of this server's own")
    options = [Option(t, t, " ".join(pitches.get(t, "").split()) or unpitched) for t in titles]
    groups = [(_("Choose a playset…"), options)]
    if len(titles) > MOST_OPTIONS:
        theirs = (
            options[start : start + MOST_OPTIONS]
            for start in range(built_in, len(titles), MOST_OPTIONS)
        )
        groups = [(_("Built in"), options[:built_in]), *((_span(some), some) for some in theirs)]
    menus = [controls.PLAYSET.menu(label, some, n) for n, (label, some) in enumerate(groups)]
    hint = _("/fiasco playset show has each in full, and /fiasco playset add brings your own.")
    foreign = {voice().language, language or ENGLISH} != {ENGLISH}
    english = _("The built-in playsets are in English.") if foreign else ""
    body = [_("Where does this one go wrong?"), small(english), small(hint)]
    return Card(body=body, controls=menus, id=card, tellable=False)


def _span(options: Sequence[Option]) -> Phrase:
    first, last = clip(options[0].label, 20), clip(options[-1].label, 20)
    return _("{first} to {last}", first=first, last=last)


def setup_card(table: Table[Fiasco], phase: Setup) -> Card:
    """Ask where the die goes, and once that is known, what it buys."""
    game = table.game
    picker, spent = setup.picker(game), dice_spent(game.web)
    body = [words.faces(phase.pile)]
    if len(phase.pile.faces) == 1:
        body.append(small(_("The last die is wild: it counts as any number.")))
    places = [_place(table, slot) for slot in setup.open_slots(game) if slot != phase.slot]
    if phase.slot is None:
        body.append(small("" if spent else md(SHORTCUTS)))
        prompt = md(_("choose **where** to spend a die."))
        hint = HOW_TO_PICK if spent < len(game.seats) else ""
        menus = [controls.WHERE.menu(_("Where does your die go?"), places)]
    else:
        picks = setup.options(game, phase, phase.slot)
        body.append(_offer(table, phase.slot, picks))
        (prompt, placeholder), hint = words.asking_for(picks[0]), ""
        menus = [
            controls.PICK.menu(placeholder, [_option(game, pick) for pick in picks], phase.slot),
            controls.WHERE.menu(_("Or somewhere else…"), places),
        ]
    shortcuts = [
        controls.QUICK.button(_("Quick setup")),
        controls.DEAL.button(_("Deal a setup")),
        controls.SKIP.button(_("Skip setup")),
    ]
    who = words.name(table, picker)
    title = _("Pick {n} of {last}: {who}", n=spent + 1, last=2 * len(game.web), who=who)
    return words.turn_card(
        table,
        words.marked("🧩", title),
        body,
        whose=[picker],
        prompt=prompt,
        hint=hint,
        controls=[*(menu for menu in menus if menu.options), [*shortcuts, words.SEE_TABLE]],
    )


def _slot(table: Table[Fiasco], slot: int, kind: str, hint: str) -> Option:
    # Each name gives way by itself, so that a long one cannot push the other off the label.
    names = listed([clip(words.name(table, seat), 40) for seat in table.game.neighbours(slot)])
    return Option(words.captioned(names, kind), str(slot), hint)


def _kinds(game: Fiasco, numbers: Sequence[int]) -> str:
    return listed([one_of(game.tables[number]) for number in numbers], "or")


def _place(table: Table[Fiasco], slot: int) -> Option:
    game = table.game
    if begun := game.web[slot]:
        kind, category = telling.words(game, begun)[:2]
        return _slot(table, slot, kind, _("Pick an Element in “{category}”", category=category))
    if slot % 2:
        kinds = _kinds(game, setup.allowed_details(game))
        return _slot(table, slot, _("Detail"), _("Pick a Category of {kinds}", kinds=kinds))
    return _slot(table, slot, _("Relationship"), _("Pick a Category"))


def _offer(table: Table[Fiasco], slot: int, picks: Sequence[Pick]) -> Md:
    """List the choices for all to read, since a phone cuts them short in a menu."""
    game, pair = table.game, words.pair(table, slot)
    kind, category, element = telling.words(game, picks[0])
    if element:
        kind = _("{kind}, “{category}”", kind=kind, category=category)
    if element or not slot % 2:
        return lines(words.captioned(pair, kind), *(words.numbered(game, pick) for pick in picks))
    allowed, advised = setup.allowed_details(game), setup.advised_details(game)
    advice = ""
    if advised and advised != allowed:
        advice = _("{kinds} would round out the table.", kinds=_kinds(game, advised))
    # Up to 18 Categories would bury the card, so it has only those that the menu may cut.
    long = [words.numbered(game, p) for p in picks if len(p.phrase(game.tables)) > LONG_IN_A_MENU]
    return lines(words.captioned(pair, _kinds(game, allowed)), *long, small(advice))


def _option(game: Fiasco, pick: Pick) -> Option:
    label = words.dotted(str(pick.face), words.buys(game, pick))
    kind = "" if pick.element else telling.words(game, pick)[0]
    return Option(label, f"{pick.table}.{pick.face}", kind)


def naming_card(table: Table[Fiasco], naming: Naming) -> Card:
    game = table.game
    cast = [
        md(_("{player} is **{name}**", player=table.player_name(c.seat), name=c.name))
        for c in game.circle
        if c.name
    ]
    unnamed = [seat for seat in game.present if not game.character(seat).name]
    name = controls.NAME.button(_("My character"), emoji="📝")
    start = controls.ACT_ONE.button(_("Start Act One"))
    (name if unnamed else start).style = "primary"
    talk = _(
        "Talk over what you share with your neighbours until you know who you are. "
        "[[Full text]] has it in words."
    )
    prompt = _("press **[[My character]]** to name yours.") if unnamed else _("Everyone is named.")
    swappers, looks = setup.may_swap(game, naming), [words.SEE_TABLE, words.WEB_IN_WORDS]
    return words.turn_card(
        table,
        words.marked("🎭", _("Who are you?")),
        [talk, lines(*cast), _swaps(table, naming)],
        whose=unnamed,
        prompt=md(prompt),
        hint=_("Any player can start Act One. Names can wait until later.") if unnamed else "",
        controls=[*([_swap_menu(table)] if swappers else []), [name, start, *looks]],
    )


def _swaps(table: Table[Fiasco], naming: Naming) -> Md:
    game, told = table.game, []
    if swappers := [words.bold(table, seat) for seat in setup.may_swap(game, naming)]:
        offer = ngettext(
            "{who} may still swap one card for a new one.",
            "{who} may each swap one card for a new one, in any order.",
            len(swappers),
            who=listed(swappers),
        )
        told.append(md("🔄 {}", offer))
    for seat, swap in list(naming.swaps.items())[-1:]:  # the picture above has the rest
        told.append(small(table.sentence([telling.swapped(game, seat, swap)])))
    return lines(*told)


def _swap_menu(table: Table[Fiasco]) -> Menu:
    game = table.game
    options = [
        _slot(table, slot, telling.words(game, pick)[0], words.buys(game, pick))
        for slot, pick in enumerate(game.web)
        if pick
    ]
    return controls.SWAP.menu(_("Swap one card…"), options)
