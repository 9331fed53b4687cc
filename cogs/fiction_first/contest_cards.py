"""The card of a contest, and of its result."""

from bot.cards import Button, Card
from bot.messages.layout import TEXT_LIMIT
from bot.table import Table
from bot.text import Md, clip, join, lines, md, quote, size, small, with_spoilers
from cogs.fiction_first import controls
from rules.core import Name, Seat, _, joined, listed, percentages
from rules.fiction_first import FictionFirst
from rules.fiction_first.contest import TOO_BIG, Advantage, Contest, Result, Side

ROOM_FOR_ADVANTAGES = 400
"""Shared by both sides, so that the card fits a phone. **Full text** has them whole."""
PHONE_LINE = 32
ALLYS_NAME = 24


def name_of(table: Table[FictionFirst], side: Side) -> str:
    called = table.game.called(side)
    if isinstance(called, Name):
        return table.roster.name(called)
    return side.name or _("The opposition")


def contest_card(table: Table[FictionFirst], contest: Contest) -> Card:
    player, opposition = contest.sides
    name, gm = name_of(table, player), table.roster.gm
    [chance] = percentages(contest.chance(player))
    if opposition.seat is not None or opposition.name:
        title = _("{who} against {opponent}", who=name, opponent=name_of(table, opposition))
        odds = _("**{chance}%** chance that {who} wins.", who=name, chance=chance)
    else:
        title = _("{who} is about to roll", who=name)
        odds = _("**{chance}%** chance so far that {who} wins.", who=name, chance=chance)
    width, crowded = _width(table, contest), sum(_sizes(table, contest)) > ROOM_FOR_ADVANTAGES // 2
    cases = [_case(table, side, width, crowded=crowded) for side in contest.sides]
    waiting = [side for side in contest.sides if not side.ready]
    runners = list(dict.fromkeys(side.runner(gm) for side in waiting))
    return Card(
        md("🎲 {}", title),
        [*cases, md(odds)],
        prompt=lines(_prompt(table, waiting, alone=len(runners) == 1), small(_hint(contest))),
        waits_for=runners,
        controls=_controls(table, contest, gm),
    )


def _case(table: Table[FictionFirst], side: Side, width: int, *, crowded: bool) -> Md:
    if side.seat is None and not side.outcome:
        return Md()
    heading = md("{} +{}", _party(table, side), side.bonus)
    return lines(
        join(" · ", [heading, md("✅ {}", _("ready")) if side.ready else ""]),
        _wish(side) or small(_("Has yet to say what they want.")),
        *_reasons(table, side, width, small_print=crowded),
    )


def _reasons(table: Table[FictionFirst], side: Side, width: int, *, small_print: bool) -> list[Md]:
    bullet = "-# • {}" if small_print else "- {}"
    return [md(bullet, _advantage(table, side, each, width)) for each in side.advantages]


def _party(table: Table[FictionFirst], side: Side) -> Md:
    who = md("**{}**", name_of(table, side))
    allies = [clip(table.roster.name(table.game.ally_called(a)), ALLYS_NAME) for a in side.allies]
    return md(_("{who} with {allies}", who=who, allies=listed(allies))) if allies else who


def _wish(side: Side) -> Md:
    return md(_("Wants: “{words}”", words=with_spoilers(side.outcome))) if side.outcome else Md()


def _whole(table: Table[FictionFirst], side: Side, advantage: Advantage) -> Md:
    if not (ally := side.ally(advantage.seat)):
        return with_spoilers(joined([advantage.words]))
    name = clip(table.roster.name(table.game.ally_called(ally)), ALLYS_NAME)
    return with_spoilers(joined([name, advantage.words], " · "))


def _advantage(table: Table[FictionFirst], side: Side, advantage: Advantage, width: int) -> Md:
    text = Md(clip(_whole(table, side, advantage), width))
    return md(_("~~{words}~~ (struck)", words=text)) if advantage.struck else text


def _sizes(table: Table[FictionFirst], contest: Contest) -> list[int]:
    return [size(_whole(table, side, each)) for side in contest.sides for each in side.advantages]


def _width(table: Table[FictionFirst], contest: Contest) -> int:
    """Give each advantage all that it needs if there is room, or else as many lines as fit."""
    sizes = _sizes(table, contest)
    if sum(sizes) <= ROOM_FOR_ADVANTAGES:
        return ROOM_FOR_ADVANTAGES
    return PHONE_LINE * max(1, ROOM_FOR_ADVANTAGES // PHONE_LINE // len(sizes))


def _full_text_button(table: Table[FictionFirst], contest: Contest, width: int) -> list[Button]:
    shortened = max(_sizes(table, contest), default=0) > width
    return [controls.FULL_TEXT.button(_("Full text"))] if shortened else []


def full_text(table: Table[FictionFirst], side: Side) -> Card:
    """Draw one side with nothing left out."""
    advantages = _reasons(table, side, TEXT_LIMIT, small_print=False)
    return Card(name_of(table, side), [lines(_wish(side), *advantages)], tellable=False)


def _hint(contest: Contest) -> str:
    if any(side.argued >= TOO_BIG for side in contest.sides):
        return _("That is a lot for one roll. Would several smaller contests be better?")
    if all(side.advantages for side in contest.sides):
        return ""
    return _(
        "One die a side, +1 for each advantage: a reason that you should win. Allies can [[Join]]."
    )


def _prompt(table: Table[FictionFirst], waiting: list[Side], *, alone: bool) -> Md:
    """Name the next step of each side that has not rolled, on a line each if there are two."""
    steps = [(side, step) for side in waiting if (step := _step(side))]
    if not steps:
        return md(
            _("press **[[Roll]]**, and the dice fall.") if alone else _("both press **[[Roll]]**.")
        )
    if alone and len(steps) == 1:
        return join(" ", [steps[0][1], md(_("Then press **[[Roll]]**."))])
    return lines(
        md(
            _("get ready, then **[[Roll]]**.") if alone else _("get ready, then both **[[Roll]]**.")
        ),
        *(
            md(
                _(
                    "{label}: {text}",
                    label=_("GM") if side.seat is None else name_of(table, side),
                    text=step,
                )
            )
            for side, step in steps
        ),
    )


def _step(side: Side) -> Md:
    if side.seat is None:
        return Md() if side.outcome else md(_("state the **[[Opposition]]**."))
    if not side.outcome:
        return md(_("say what you want under **[[Advantages]]**."))
    return Md() if side.advantages else md(_("add any **[[Advantages]]**."))


def _controls(table: Table[FictionFirst], contest: Contest, gm: Seat) -> list[list[Button]]:
    advantages = controls.ADVANTAGES.button(_("Advantages"))
    opposition = controls.OPPOSITION.button(_("Opposition"))
    roll = controls.ROLL.button(_("Roll"), emoji="🎲", style="primary")
    # The bright buttons are the ones that the dice are waiting for.
    for side in contest.sides:
        if not side.outcome:
            (opposition if side.seat is None else advantages).style = "primary"
            roll.style = "secondary"
    disputes = _full_text_button(table, contest, _width(table, contest))
    if any(side.standing for side in contest.sides):
        disputes.insert(0, controls.STRIKE.button(_("GM: strike")))
    # Offered once the GM has nothing left to do but wait for a player.
    if all(side.outcome and (side.ready or side.runner(gm) != gm) for side in contest.sides):
        disputes.append(controls.STALLED.button(_("GM: roll for them")))
    last = [roll, controls.JOIN.button(_("Join")), controls.CANCEL.button(_("Cancel"))]
    return [[advantages, opposition], disputes, last]


def result_card(table: Table[FictionFirst], result: Result, *, told: bool = False) -> Card:
    """Draw a result. Once it is `told`, the players' words take the room of the advantages."""
    width = 0 if told else _width(table, result)
    winner, loser = result.winner, result.other(result.winner)
    throws = [
        _throw(table, side, die, width)
        for side, die in zip(result.sides, result.dice[0], strict=True)
    ]
    tie = _("A tie, rerolled without advantages: {dice}.", dice=md("**{}**", result.tie_breaks))
    return Card(
        md("🏆 {}", _("{who} wins", who=name_of(table, winner))),
        [
            md("**{}**", quote(winner.outcome)),
            *throws,
            tie if result.tie_breaks else "",
            small(
                _(
                    "{who} had wanted: “{words}”",
                    who=name_of(table, loser),
                    words=with_spoilers(loser.outcome),
                )
            ),
        ],
        controls=[_full_text_button(table, result, width)],
    )


def _throw(table: Table[FictionFirst], side: Side, die: int, width: int) -> Md:
    working = f"{die} + {side.bonus} = " if side.bonus else ""
    total = md("{}**{}**", working, die + side.bonus)
    stalled = _("(the GM rolled for them)") if side.stalled else ""
    return lines(
        join(" ", ["🎲", _("{label}: {text}", label=_party(table, side), text=total), stalled]),
        *(_reasons(table, side, width, small_print=True) if width else []),
    )
