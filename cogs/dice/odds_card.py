"""The answer to `/odds`."""

from collections.abc import Sequence

from bot.cards import Card
from bot.text import Md, clip, lines, md, plain, small
from cogs.dice.chart import Chart, percent
from cogs.dice.reply import heading
from rules.core import _, joined, pgettext
from rules.dice import Odds, Roll, Versus, VersusEach

COLOUR = 0x6CB4FF


def odds_card(rolls: Sequence[Roll], odds: Sequence[Odds]) -> Card:
    """Give the figures of every roll, and chart the first."""
    body = [_figures(roll, its) for roll, its in zip(rolls, odds, strict=True)]
    if len(rolls) > 1:
        body.append(small(_("The chart is of the first roll.")))
    chart = Chart(odds[0].bars, _captions(rolls[0], odds[0]))
    return Card(_("Odds"), body, picture=chart, alt=_alt(rolls[0], odds[0]), colour=COLOUR)


def _figures(roll: Roll, odds: Odds) -> Md:
    figures: list[str] = [heading(roll)]
    if odds.target is not None:
        figures.append(md(_("**{chance}** to succeed", chance=percent(odds.target))))
    if isinstance(roll.term, Versus):
        first, tie, second = map(percent, odds.signs)
        figures += [
            md(_("**{chance}** that the first is higher", chance=first)),
            md(_("**{chance}** that they tie", chance=tie)),
            md(_("**{chance}** that the second is higher", chance=second)),
            small(_("The totals below are the first side less the second.")),
        ]
    elif isinstance(roll.term, VersusEach):
        figures.append(small(_("The totals below are how many dice are beaten.")))
    for band, chance in zip(roll.bands, odds.bands, strict=True):
        totals = f" ({band.totals})" if band.totals else ""
        figures.append(md("**{}** {}{}", percent(chance), band.words, totals))
    figures.append(md(_("Mean **{mean}**", mean=_mean(odds))))
    likely = _(
        "Likely **{low} to {high}** ({chance} of rolls)",
        low=str(odds.likely.low),
        high=str(odds.likely.high),
        chance=percent(odds.likely.chance),
    )
    figures.append(md(likely))
    if roll.repeats > 1:
        figures.append(small(_("These are the odds of each repeat.")))
    if odds.can_fail:
        figures.append(
            small(_("Throws that /roll would refuse, as for dividing by zero, are left out."))
        )
    if odds.samples:
        estimate = _(
            "Estimated from a sample of {count} rolls: exact odds would take too long.",
            count=odds.samples,
        )
        figures.append(small(estimate))
    return lines(*figures, *map(small, dict.fromkeys(roll.notes)))


def _mean(odds: Odds) -> str:
    whole, _point, part = f"{odds.mean:z.2f}".rstrip("0").partition(".")
    return (
        pgettext("a decimal number", "{whole}.{decimals}", whole=whole, decimals=part)
        if part
        else whole
    )


def _captions(roll: Roll, odds: Odds) -> list[tuple[int, str]]:
    """Mark each bar with its outcome's chance. A bar of several totals goes by its middle one."""
    middles = [(bar.low + bar.high) // 2 for bar in odds.bars]
    if roll.bands:
        chances = {band.totals: chance for band, chance in zip(roll.bands, odds.bands, strict=True)}
        if "6, 6" in chances and (highest := roll.band(odds.bars[-1].high)):
            chances[highest.totals] += chances["6, 6"]  # a critical has no bar of its own
        return [
            (roll.bands.index(band), percent(chances[band.totals])) if band else (-1, "")
            for band in map(roll.band, middles)
        ]
    if roll.target and odds.target is not None:
        sides = [(0, percent(1 - odds.target)), (1, percent(odds.target))]
        return [sides[roll.target.holds(total)] for total in middles]
    return []


def _alt(roll: Roll, odds: Odds) -> str:
    step = len(odds.bars) // 21 + 1
    bars = []
    for start in range(0, len(odds.bars), step):
        run = odds.bars[start : start + step]
        low, high = run[0].low, run[-1].high
        chance = percent(sum(bar.chance for bar in run))
        bars.append(f"{low}: {chance}" if low == high else f"{low}–{high}: {chance}")
    dice = clip(roll.echo(lambda tag: ""), 80)
    return plain(
        _(
            "A bar chart of the chance of each total of {dice}. {chances}",
            dice=dice,
            chances=joined(bars),
        )
    )
