"""A scene's card: Establish or Resolve, then its die is claimed, then given or kept."""

from collections.abc import Sequence

from bot.cards import Button, Card
from bot.table import Table
from bot.text import Md, join, lines, md, small
from cogs.fiasco import controls, words
from cogs.fiasco import scene_facts as facts
from cogs.fiasco.words import MARKS
from rules.core import Seat, _, addressing, ngettext
from rules.fiasco import outcome, telling
from rules.fiasco.board import EndedScene
from rules.fiasco.dice import COLOURS, Colour
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Scene

_LABELS = {"white": _("White"), "black": _("Black")}
REACTIONS = {
    MARKS[c]: controls.DIE.button(_LABELS[c], c, emoji=MARKS[c], style="primary") for c in COLOURS
}
KEEP_THE_SCENE = _("**[[What happened?]]** keeps the scene for the book.")


def scene_card(table: Table[Fiasco], scene: Scene) -> Card:
    if scene.outcome:
        return _decided(table, scene, scene.outcome)
    if not scene.stance:
        return _unframed(table)
    if scene.stance == "resolve":
        return _resolving(table, scene)
    if outcome.spotlight_decides(table.game, scene):
        return _deadlocked(table, scene)
    return _voting(table, scene)


def ended_card(table: Table[Fiasco], scene: EndedScene) -> Card:
    game, who = table.game, telling.star(table.game, scene)
    body = lines(
        table.sentence([telling.opening(scene.number, who, scene.stance, dead=scene.dead)]),
        facts.notes(table, scene.card),
        small(table.sentence([telling.ending(game, scene), *facts.stand_in(game, scene)])),
    )
    return Card(body=[body], id=scene.card, tellable=True)


def _title(table: Table[Fiasco]) -> str:
    game = table.game
    number, last = game.scenes_played + 1, 2 * game.scenes_per_act
    who = words.name(table, game.spotlight)
    return words.marked("🎬", _("Scene {n} of {last}: {who}", n=number, last=last, who=who))


def _unframed(table: Table[Fiasco]) -> Card:
    game = table.game
    choices = [
        _("**[[Establish]]**: you set the scene, and the others say how it goes."),
        _("**[[Resolve]]**: the others set up a conflict, and you say how it goes."),
    ]
    if len(game.outcomes) == 1:
        choices = [
            _("**[[Establish]]**: you set the scene."),
            _("**[[Resolve]]**: the others set up a conflict."),
        ]
    hint = _("For a scene with no conflict, [[Establish]].")
    if game.character(game.spotlight).dead:
        hint = _("The dead still get their scenes: try a flashback.")
    buttons = [
        controls.FRAME.button(_("Establish"), "establish", style="primary"),
        controls.FRAME.button(_("Resolve"), "resolve", style="primary"),
        words.SEE_TABLE,
    ]
    return words.turn_card(
        table,
        _title(table),
        [*facts.material(table, tilt=True), lines(*map(md, choices)), facts.pile(game)],
        whose=[game.spotlight],
        prompt=md(_("**[[Establish]]** or **[[Resolve]]**?")),
        hint=hint,
        controls=[buttons],
        tellable=True,
    )


def _framers(table: Table[Fiasco], scene: Scene) -> list[Seat]:
    """Return who must set the scene, and then the spotlight player, who must end it."""
    others = table.game.voters if scene.stance == "resolve" else []
    return [*others, table.game.spotlight]


def _framing(table: Table[Fiasco], scene: Scene) -> Md:
    who = words.bold(table, table.game.spotlight)
    if scene.stance == "resolve":
        return md(_("The others put {who} in a conflict: who is there, where and when?", who=who))
    return md(_("{who} sets the scene: who is there, where and when?", who=who))


def _resolving(table: Table[Fiasco], scene: Scene) -> Card:
    game = table.game
    who, gone = words.bold(table, game.spotlight), words.is_gone(table, game.spotlight)
    prompt = addressing(
        len(game.voters),
        "set the scene: put {who} in a conflict. In mid-scene, {who} chooses how it goes.",
        who=who,
    )
    if gone:
        prompt = addressing(
            len(game.present), "set the scene. In mid-scene, choose how it goes for {who}.", who=who
        )
    elif not game.voters:
        prompt = _("set the scene yourself. In mid-scene, choose how it goes.")
    hint = _early_reaction(scene, game.present if gone else [game.spotlight])
    return _undecided(
        table,
        scene,
        _framers(table, scene),
        _to_react(prompt, len(game.present) if gone else 1),
        hint,
    )


def _voting(table: Table[Fiasco], scene: Scene) -> Card:
    game = table.game
    silent, who = _yet_to_vote(game, scene), words.bold(table, game.spotlight)
    prompt = _("vote on how it goes for {who}.", who=who)
    if not scene.votes:
        prompt = addressing(
            len(silent),
            "first let {who} set the scene: who, where and when. Play it, then vote.",
            who=who,
        )
    majority = len(game.voters) // 2 + 1
    hint: str = ""
    actions = []
    if leading := outcome.callable_for(game, scene):
        actions = [controls.CALL.button(_("Call it"))]
        hint = md(
            _("**[[Call it]]** stops waiting, and takes a white die.")
            if leading == "white"
            else _("**[[Call it]]** stops waiting, and takes a black die.")
        )
    elif majority > 1:
        hint = ngettext(
            "{n} vote for a colour decides it.", "{n} votes for a colour decide it.", majority
        )
    hint = join(" ", [hint, _early_reaction(scene, silent)])
    return _undecided(table, scene, silent, _to_react(prompt, len(silent)), hint, actions)


def _deadlocked(table: Table[Fiasco], scene: Scene) -> Card:
    """The votes are level, or nobody is there to cast one, so the spotlight player may choose."""
    game = table.game
    silent, who = _yet_to_vote(game, scene), words.bold(table, game.spotlight)
    whose = [*silent, game.spotlight]
    if words.is_gone(table, game.spotlight):  # anyone else's reaction is only a vote
        prompt = addressing(
            len(game.present), "nobody has the last word, so press how it goes for {who}.", who=who
        )
        if silent:
            prompt = addressing(
                len(silent),
                "the votes are level. React to vote, or press to break the tie for {who}.",
                who=who,
            )
        labels = {"white": _("Goes well"), "black": _("Goes badly")}
        actions = [controls.DECIDE.button(labels[c], c, emoji=MARKS[c]) for c in COLOURS]
        return _undecided(table, scene, whose, md(prompt), "", actions)
    if silent:
        prompt = addressing(
            len(silent), "the votes are level. Vote, or {who} can break the tie.", who=who
        )
    elif scene.jammed:
        prompt = _("the votes are level, so you choose.")
    else:
        prompt = _("the others are away, so you choose.")
    return _undecided(
        table, scene, whose, _to_react(prompt, len(whose)), _early_reaction(scene, whose)
    )


def _to_react(prompt: str, players: int) -> Md:
    how = addressing(players, "React ⚪ **white** (well) or ⚫ **black** (badly).")
    return join(" ", [md(prompt), md(how)])


def _yet_to_vote(game: Fiasco, scene: Scene) -> list[Seat]:
    return [seat for seat in game.voters if seat not in scene.votes]


def _early_reaction(scene: Scene, awaited: Sequence[Seat]) -> str:
    """Explain a reaction that was made when it could not count, or has stopped counting."""
    if any(scene.reactions.by.get(seat) for seat in awaited):
        return _("If your reaction is there from earlier, take it off and tap again.")
    return ""


def _undecided(
    table: Table[Fiasco],
    scene: Scene,
    whose: Sequence[Seat],
    prompt: Md,
    hint: str,
    actions: Sequence[Button] = (),
) -> Card:
    card = words.turn_card(
        table,
        _title(table),
        [
            *facts.material(table),
            facts.pile(table.game),
            facts.hand(table),
            small(facts.MEANING),
            *facts.so_far(table, scene),
        ],
        whose=whose,
        prompt=prompt,
        hint=hint,
        controls=[[*actions, words.SEE_TABLE]],
        tellable=True,
    )
    card.reactions = REACTIONS
    return card


def _decided(table: Table[Fiasco], scene: Scene, colour: Colour) -> Card:
    game = table.game
    seat, die = game.spotlight, game.die_for(colour)
    forced = len(game.outcomes) == 1  # so it has yet to be set
    if game.act == 1:
        prompt = _giving(words.bold(table, seat), die)
        ending = [
            controls.GIVE.button(_("Give to {who}", who=words.name(table, o)), o, style="primary")
            for o in game.seats
            if o != seat
        ]
    else:
        prompt = _keeping(words.bold(table, seat), die)
        ending = [controls.KEEP.button(_("End scene"), style="primary")]
    return words.turn_card(
        table,
        words.marked(MARKS[colour], telling.headline(words.name(table, seat), colour)),
        [
            small(facts.number(game)),
            *([*facts.material(table), _framing(table, scene)] if forced else []),
            *facts.so_far(table, scene),
            facts.hands(table),
            small(facts.MEANS[die]),
        ],
        whose=_framers(table, scene) if forced else [seat],
        prompt=prompt,
        hint="" if game.card in table.told else md(KEEP_THE_SCENE),
        controls=[ending, [words.SEE_TABLE]],
        tellable=True,
    )


def _giving(who: Md, die: Colour) -> Md:
    if die == "white":
        return md(_("play it out. Then {who} gives the white die away to end the scene.", who=who))
    return md(_("play it out. Then {who} gives the black die away to end the scene.", who=who))


def _keeping(who: Md, die: Colour) -> Md:
    if die == "white":
        return md(_("play it out, then **[[End scene]]**. {who} keeps the white die.", who=who))
    return md(_("play it out, then **[[End scene]]**. {who} keeps the black die.", who=who))
