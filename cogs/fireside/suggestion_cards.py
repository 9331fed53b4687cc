"""The GM's private cards: a premise in the making, and ideas."""

from bot.cards import Button, Card, Option
from bot.text import join, lines, md, small
from cogs.fireside import controls
from cogs.fireside.cards import premise_lines
from rules.core import _
from rules.fireside.ideas import Idea, Moment
from rules.fireside.premises import HEADINGS
from rules.fireside.terms import OUTCOMES, RISKS
from rules.fireside.tones import PIECES, PremiseRows, Tone, Tones


def tones_card(tones: Tones) -> Card:
    options = [Option(tone.title, tone.key, tone.hint) for tone in tones.tones]
    return Card(
        _("What kind of story?"),
        [_("You get a place, a trouble, a villain and an opening line, to reroll in private.")],
        controls=[
            controls.TONE.menu(_("Pick a tone"), options),
            [controls.OWN_PREMISE.button(_("Type my own"), emoji="✏️")],
        ],
    )


def premise_card(tone: Tone, draw: PremiseRows) -> Card:
    rerolls = [
        controls.REROLL.button(HEADINGS[piece], piece, tone.key, *draw, emoji="🎲")
        for piece in PIECES
    ]
    return Card(
        tone.title,
        premise_lines(draw.premise(tone)),
        prompt=small(_("Reroll any part. Nobody else sees it until you post it.")),
        controls=[
            [*rerolls, controls.REROLL.button(_("All"), "all", tone.key, *draw, emoji="🎲")],
            [
                controls.POST.button(_("Post it"), tone.key, *draw, style="primary"),
                controls.EDIT_DRAW.button(_("Edit"), tone.key, *draw, emoji="✏️"),
                controls.PREMISE.button(_("Another tone")),
            ],
        ],
    )


def ideas_card(moment: Moment, who: str, ideas: list[Idea], more: Button) -> Card:
    cause = OUTCOMES[moment.outcome] if moment.outcome else _("Overstress")
    return Card(
        md("💡 {}", _("Ideas")),
        [
            small(join(" · ", [who, cause, RISKS[moment.risk]])),
            lines(*(lines(md("- {}", idea.text), small(idea.uses)) for idea in ideas)),
        ],
        prompt=small(_("Take one, bend it, or tell your own.")),
        controls=[[more]],
    )
