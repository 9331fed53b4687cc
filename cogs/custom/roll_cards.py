"""The card of a roll, and of its result."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bot import paging
from bot.cards import MOST_OPTIONS, Button, Card, Menu, Option
from bot.language import per_language
from bot.table import Table
from bot.text import Md, join, labelled, lines, md, quote, small, with_spoilers
from cogs.custom import controls, words
from cogs.dice.reply import dice_line, reply_all
from rules.core import Refusal, _, fold, option_key
from rules.core.sentences import aids_or_interferes
from rules.custom import attempts, results
from rules.custom.attempts import Plan
from rules.custom.braces import without_shifts
from rules.custom.definition import GameRoll
from rules.custom.pieces import Attempt, NumberChange, Pledge, Result
from rules.custom.state import Custom
from rules.dice import Result as Rolled
from rules.dice import Roll

PLEDGES = {"aid": "🤝", "interfere": "✋"}
DICE_SHOWN = 2500

Rows = list[Sequence[Button] | Menu]


def attempt_card(table: Table[Custom], attempt: Attempt) -> Card:
    roller = table.name(attempt.seat)
    title = (
        labelled(roller, attempt.roll) if attempt.roll else _("{who} is about to roll", who=roller)
    )
    card = Card(md("🎲 {}", title), [quote(attempt.what)], waits_for=[attempt.seat])
    cancel = controls.CANCEL.button(_("Cancel"))
    try:
        plan = attempts.plan(table.game, attempt)
    except Refusal as refusal:  # the sheet has changed under it
        trouble = [*card.body, table.sentence(refusal.phrases)]
        prompt = _("this can't be rolled as it stands.")
        return replace(card, body=trouble, prompt=prompt, controls=[[cancel]])
    if not plan:
        menus = _roll_menus(table.game)
        card.prompt = _("pick the roll.") if menus else _("say which dice you roll.")
        dice = controls.DICE.button(_("Type dice"), style="secondary" if menus else "primary")
        card.controls = [*menus, [dice, cancel]]
        return card

    choosing, (chances, legend) = _choices(attempt, plan), _chances(table.game, attempt, plan)
    card.body = [
        lines(quote(attempt.what), small(plan.roll.when if plan.roll else "")),
        chances,
        lines(*(_pledge(table, pledge) for pledge in attempt.pledges)),
    ]
    to_do = _("tap what applies, then **[[Roll]]**.") if choosing else _("press **[[Roll]]**.")
    card.prompt = lines(md(to_do), legend)
    others = [
        controls.PLEDGE.button(words.MEDDLING[kind], kind, emoji=PLEDGES[kind])
        for kind in (plan.roll.meddling if plan.roll else ())
    ]
    if attempt.pledges:
        others.append(controls.WITHDRAW.button(_("Withdraw")))
    roll = controls.ROLL_NOW.button(_("Roll"), emoji="🎲", style="primary")
    card.controls = [*choosing, others, [roll, cancel]]
    return card


def _roll_menus(game: Custom) -> Rows:
    options = [
        Option(roll.name, option_key(roll.name), roll.when or roll.dice)
        for roll in game.named_rolls().values()
    ]
    menus = paging.pages(options, MOST_OPTIONS)
    return [
        controls.PICK_ROLL.menu(
            f"{menu[0].label} … {menu[-1].label}" if menus[1:] else _("Pick the roll"), menu, number
        )
        for number, menu in enumerate(menus)
    ]


def _chances(game: Custom, attempt: Attempt, plan: Plan) -> tuple[Md, Md]:
    """Write the dice with their odds; and the small print on what changes them."""
    [roll, *others], keys = plan.parsed, game.definition.numeric_keys
    dice = join(" · ", [md("**{}**", "; ".join(each.echo() for each in plan.parsed)), roll.label])
    fields = {stat.key: stat for group in plan.choices for stat in group}
    if plan.roll:
        odds, legend, at_stake = _worded(plan.roll, plan.dice, tuple(plan.changes), keys)
        fields |= {key: game.definition.fields[key] for key in at_stake}
    else:
        odds, legend = Md() if others else _odds(roll, keys), Md()
    values = [f"{f.name} {words.amount(f, game.number(attempt.seat, f))}" for f in fields.values()]
    return lines(dice, odds, small(" · ".join(values))), legend


def _odds(roll: Roll, keys: Container[str]) -> Md:
    return lines(*words.odds(roll, keys, words.room_for_each(roll)))


@per_language
def _worded(
    roll: GameRoll, dice: str, changes: tuple[str, ...], keys: frozenset[str]
) -> tuple[Md, Md, list[str]]:
    """Word a roll's odds and extras once, and find which numbers its outcomes can change."""
    shifts = (each for said in roll.outcomes.values() for each in without_shifts(said, keys)[1])
    at_stake = list(dict.fromkeys(fold(shift.name) for shift in shifts))
    return _odds(roll.parsed(dice, changes), keys), small(words.changes(roll)), at_stake


def _choices(attempt: Attempt, plan: Plan) -> Rows:
    rows: Rows = [
        [
            controls.STAT.button(stat.name, position, option_key(stat.name)).ticked(stat == chosen)
            for stat in group
        ]
        for position, (group, chosen) in enumerate(zip(plan.choices, plan.stats, strict=True))
        if len(group) > 1
    ]
    extras = [
        controls.EXTRA.button(name, option_key(name), not on).ticked(on)
        for name in (plan.roll.extras if plan.roll else ())
        for on in [name in attempt.extras]
    ]
    return [*rows, extras] if extras else rows


def _pledge(table: Table[Custom], pledge: Pledge) -> Md:
    deed = aids_or_interferes(md("**{}**", table.roster.name(pledge.who)), pledge.kind)
    return md("{} {}", PLEDGES[pledge.kind], labelled(deed, with_spoilers(pledge.how)))


def result_card(table: Table[Custom], result: Result) -> Card:
    roller, rolled = table.roster.name(result.roller), results.replayed(result)
    title, rest = words.headline(result.words)
    about = join(" · ", [md("**{}**", roller) if title else "", result.roll, quote(result.what)])
    sums = [*result.factors]
    if not rolled:
        dice = md("🎲 {}", result.summary)
    elif result.roll and len(rolled) == rolled[0].roll.repeats == 1:
        dice = md("🎲 {}", dice_line(rolled[0]))
        sums.insert(0, rolled[0].roll.echo())
    else:
        dice = reply_all([_untold(each) if result.words else each for each in rolled], DICE_SHOWN)
    totals = ", ".join(str(total) for each in rolled for total in each.totals)
    sheet = controls.SHEET.button(_("Sheet"), result.seat)
    return Card(
        title or labelled(roller, totals),
        [
            rest,
            lines(about, dice, small(" · ".join(sums))),
            lines(*(_pledge(table, pledge) for pledge in result.pledges)),
            lines(*map(_moved, result.moved), *(md("⚠️ **{}**", each) for each in result.limits)),
        ],
        controls=[[sheet] if result.moved else []],
    )


def _untold(rolled: Rolled) -> Rolled:
    """Leave out the outcome's words, which the card's title has."""
    outcomes = [replace(outcome, band=None) for outcome in rolled.outcomes]
    return Rolled(replace(rolled.roll, bands=()), outcomes)


def _moved(moved: NumberChange) -> Md:
    change = f" ({moved.now - moved.was:+})".replace("-", "−") if moved.now != moved.was else ""
    return labelled(moved.field.name, words.meter(moved.field, moved.now) + change, bold=True)
