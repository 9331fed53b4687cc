"""The card of an action, and of its result."""

from collections.abc import Callable

from bot.cards import Button, Card, Menu, Option
from bot.controls import Control
from bot.language import per_language
from bot.table import Table
from bot.text import Md, clip, escape, join, labelled, lines, md, quote, small, with_spoilers
from cogs.fireside import controls
from cogs.fireside.cards import describe, gauge, ideas_button, meter, recovery
from rules.core import Id, Seat, _, ngettext, option_key, percentages
from rules.core.sentences import aids_or_interferes
from rules.fireside import actions, details, monsters, outcomes, results
from rules.fireside.opposition import can_attack
from rules.fireside.outcomes import Outcome
from rules.fireside.pieces import Action, Factor, Result
from rules.fireside.state import Fireside
from rules.fireside.terms import IN_A_LIST, LABELS, RISKS, VERDICTS

MARKS = {Outcome.SUCCESS: "✅", Outcome.PARTIAL: "⚠️", Outcome.FAILURE: "❌"}
REACTIONS = {
    Outcome.SUCCESS: _("It cannot react."),
    Outcome.PARTIAL: _("It reacts."),
    Outcome.FAILURE: _("It has the upper hand."),
}
TELLINGS = {
    Outcome.PARTIAL: _("The GM tells the price."),
    Outcome.FAILURE: _("The GM tells what goes wrong."),
}
PLEDGES = {"aid": "🤝", "interference": "✋"}
SWITCHES = {"talent": controls.TALENT, "item": controls.ITEM, "push": controls.PUSH}
LEGEND = _("[[Talent]], [[Item]], [[Push]] and [[Aid]] add a die each. The last two cost 1 stress.")
INVITATION = _("Optional: [[Say what]] tells the story what this is for.")
LONGEST_REMINDER = 80
LONGEST_USED = 30


def action_card(table: Table[Fireside], action: Action) -> Card:
    game, roller = table.game, table.name(action.seat)
    dice, chances = _dice_and_chances(action.pool())
    title = md("🎲 {}", _("{who} is about to roll", who=roller))
    if action.attack:
        title = md("⚔️ {}", _("{who} is about to attack", who=roller))
    return Card(
        title,
        [
            lines(quote(action.what) or small(INVITATION), _stakes(game, action)),
            lines(
                join(" · ", [dice, _factors(action)]),
                chances,
                *_pledges(table, action, lambda seat: game.who(seat).character),
                *_warnings(table, action),
            ),
            _reminders(game, action.seat),
        ],
        prompt=_prompt(_next_move(game, action)),
        waits_for=[action.seat],
        controls=_action_controls(game, action),
    )


@per_language
def _dice_and_chances(pool: int) -> tuple[Md, Md]:
    dice = md("**{}**", ngettext("{n} die", "{n} dice", pool))
    if not pool:
        dice = md(_("**No dice**: roll two, read the lower"))
    success, partial, failure = percentages(*outcomes.odds(pool))
    chances = {"success": success, "partial": partial, "failure": failure}
    return dice, escape(_("{success}% success · {partial}% partial · {failure}% fail", **chances))


@per_language
def _prompt(next_move: str) -> Md:
    return lines(md(next_move), small(LEGEND))


def _next_move(game: Fireside, action: Action) -> str:
    if game.undecided(action):
        return _("pick what this is against, then **[[Roll]]**.")
    if _may_decline_attack(action):
        return _("tap what applies, then **[[Roll]]** to attack, or **[[Roll, no attack]]**.")
    return _("tap what applies, then **[[Roll]]**.")


def _may_decline_attack(action: Action) -> bool:
    return action.attack and "attack" not in action.struck


def _stakes(game: Fireside, action: Action) -> Md:
    if game.undecided(action):
        return md(_("**Against what?** That sets the stakes."))
    if not (monster := game.monster_of(action)):
        facing = md("**{}**", RISKS[action.risk])
    elif action.attack:
        facing = md(_("Attacking {monster}", monster=describe(monster)))
    else:
        facing = md(_("Against {monster}", monster=describe(monster)))
    return lines(facing, small(_cost(*game.stakes(action))))


def _cost(partial: int | None, failure: int) -> str:
    if not failure:
        return _("No stress, however it goes.")
    if partial is None:
        return _("A fail costs {fail} stress, and a partial may.", fail=failure)
    if not partial:
        return _("A fail costs {fail} stress.", fail=failure)
    if partial == failure:
        return _("A fail costs {fail} stress, as does a partial.", fail=failure)
    return _("A fail costs {fail} stress, and a partial {partial}.", fail=failure, partial=partial)


def _factors(action: Action) -> Md:
    """List what changes the pool, with what the GM struck still there to see."""
    factors = []
    for factor in action.claimed():
        name = md("−{}" if factor == "interference" else "+{}", _factor(action, factor))
        struck = factor in action.struck
        factors.append(md(_("~~{factor}~~ (struck)", factor=name)) if struck else name)
    return join(" ", factors)


def _factor(action: Action, factor: Factor) -> str:
    used = action.using.get(factor) if factor in ("talent", "item") else None
    return join(" ", [IN_A_LIST[factor], quote(clip(used.text, LONGEST_USED) if used else "")])


def _pledges(table: Table[Fireside], action: Action, character: Callable[[Seat], str]) -> list[Md]:
    shown = []
    for kind, pledge in action.pledges.items():
        if kind not in action.struck:
            who = md("**{}**", table.name_of(pledge.author, character(pledge.seat)))
            deed = aids_or_interferes(who, kind)
            shown.append(md("{} {}", PLEDGES[kind], labelled(deed, with_spoilers(pledge.how))))
    return shown


def _warnings(table: Table[Fireside], action: Action) -> list[Md]:
    payers, warnings = action.payers(), []
    for seat in dict.fromkeys([action.seat, *payers]):
        if results.one_from_overstress(table.game, seat):
            who = table.name(seat)
            warning = _("**{who}** is at 4 stress: a push would overstress them.", who=who)
            if seat in payers:
                warning = _("**{who}** is at 4 stress: this roll will overstress them.", who=who)
            warnings.append(md("⚠️ {}", md(warning)))
    return warnings


def _reminders(game: Fireside, seat: Seat) -> Md:
    """Show what on the roller's sheet may bear on a roll. `/sheet` has it whole."""
    if not (sheet := game.sheet(seat)):
        return Md()
    facts = [
        (_("Talents"), ", ".join(clip(t, LONGEST_REMINDER // 2) for t in sheet.talents)),
        (_("Flaw"), clip(sheet.flaw, LONGEST_REMINDER)),
        (_("Something"), clip(sheet.something, LONGEST_REMINDER)),
    ]
    return lines(*(small(labelled(label, fact)) for label, fact in facts if fact))


def opposition_option(game: Fireside, key: Id | None) -> Option:
    if not key:
        return Option(monsters.NOTHING, "0")
    return Option(game.monsters[key].name, str(key), monsters.kind(game.monsters[key]))


def _using_menu(game: Fireside, action: Action) -> list[Menu]:
    """Offer the roller's talents and items, once the action gets a die for one."""
    talents, items = (details.on_sheet(game, action, means) for means in details.MEANS)
    options = [Option(item, f"item:{option_key(item)}", LABELS["item"]) for item in items]
    if "item" in action.counted():
        options.append(Option(_("Name an item…"), "item:"))
    if len(talents) > 1:
        options[:0] = [Option(t, f"talent:{option_key(t)}", LABELS["talent"]) for t in talents]
    return [controls.USING.menu(_("Which one? (optional)"), options)] if options else []


def _switch(control: Control[bool], label: str, *, on: bool) -> Button:
    return control.button(label, not on).ticked(on)


def _action_controls(game: Fireside, action: Action) -> list[list[Button] | Menu]:
    rows: list[list[Button] | Menu] = []
    if game.standing().keys() - {action.against} and "against" not in action.struck:
        options = [opposition_option(game, key) for key in actions.targets(game, action)]
        rows.append(controls.AGAINST.menu(_("Pick the opposition"), options))
    counted = action.counted()
    bonuses = [_switch(control, LABELS[b], on=b in counted) for b, control in SWITCHES.items()]
    others = [controls.AID.button(_("Aid")), controls.INTERFERE.button(_("Interfere"))]
    if not action.what:
        others.append(controls.DETAILS.button(_("Say what"), emoji="✏️"))
    if can_attack(game, action.against):
        others.insert(0, _switch(controls.ATTACK, LABELS["attack"], on=action.attack))
    roll = controls.ROLL_ACTION
    settle = [roll.button(_("Roll"), None, emoji="⚔️" if action.attack else "🎲", style="primary")]
    if _may_decline_attack(action):
        settle.append(roll.button(_("Roll, no attack"), False, style="primary"))
    if action.pledges:
        settle.append(controls.WITHDRAW.button(_("Withdraw")))
    settle += [controls.CANCEL.button(_("Cancel")), controls.LAST_WORD.button(_("GM"))]
    return [*rows, bonuses, *_using_menu(game, action), others, settle]


def result_card(table: Table[Fireside], result: Result, *, told: bool = False) -> Card:
    """Draw a result. Once it is `told`, the players' words take the room of the asides."""
    game, action, outcome = table.game, result.action, result.outcome
    names = {seat: table.name_of(*result.played(seat)) for seat in action.seats()}
    stress = [
        labelled(
            md("**{}**", names[seat]), md("{}{}", meter(result.totals.get(seat, 0)), _added(amount))
        )
        for seat, amount in results.stress_taken(result).items()
    ]
    pledges = _pledges(table, action, lambda seat: result.played(seat)[1])
    return Card(
        md("{} {}", MARKS[outcome], VERDICTS[outcome]),
        [
            lines(
                quote(action.what),
                labelled(md("🎲 **{}**", names[action.seat]), _dice(result)),
                *([] if told else pledges),
            ),
            lines(*stress, _monster(game, result)),
        ],
        prompt=lines(small(_telling(game, result, told=told)), recovery(result.totals.values())),
        controls=_result_controls(game, result),
    )


def _telling(game: Fireside, result: Result, *, told: bool) -> str:
    if game.stakes(result.action).stress(result.outcome) is None and not result.stress:
        return _("The GM's call: is the price 1 stress, or something else?")
    return "" if told else TELLINGS.get(result.outcome, "")


def _dice(result: Result) -> Md:
    read = result.dice.index(result.die)
    faces = Md(" · ".join(f"**{d}**" if n == read else str(d) for n, d in enumerate(result.dice)))
    notes = [_factor(result.action, factor) for factor in result.action.counted()]
    if not result.action.pool():
        notes.append(_("the lower counts"))
    return md("{} ({})", faces, join(", ", notes)) if notes else faces


def _added(amount: int) -> str:
    return f" (+{amount})" if amount else ""


def _monster(game: Fireside, result: Result) -> Md:
    monster = game.monster_of(result.action)
    if not (monster and monster.limit):
        return Md()
    after: str = REACTIONS[result.outcome] if result.action.attack else ""
    next_up = Md()
    if result.monster_total >= monster.limit:
        after = _("It is beaten: the GM tells how.")
        if game.fallen == result.action.against and game.standing():
            next_up = small(monsters.current(game))
    stress = md("{}{}", gauge(result.monster_total, monster.limit), _added(result.damage))
    return lines(labelled(md("**{}**", monster.name), join(". ", [stress, after])), next_up)


def _result_controls(game: Fireside, result: Result) -> list[list[Button]]:
    story = [] if result.continued else [controls.NEXT_STEP.button(_("Next step"))]
    if result.outcome is not Outcome.SUCCESS:
        story.append(ideas_button())
    stress, damage = [], []
    if not result.closed:
        stress = _rulings(controls.STRESS, result.stress, _("GM: +1 stress"), _("Waive stress"))
    if game.damage_stands(result):
        damage = _rulings(controls.DAMAGE, result.damage, _("GM: +1 damage"), _("Waive damage"))
        if result.assumed:
            damage.append(controls.NO_ATTACK.button(_("Not an attack")))
    return [story, stress, damage]


def _rulings(control: Control[int], amount: int, more: str, waive: str) -> list[Button]:
    return [control.button(more, amount + 1), *([control.button(waive, 0)] if amount else [])]
