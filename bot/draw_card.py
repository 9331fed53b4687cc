"""The card of a draw from a random table or a deck, which any game's table can have."""

from bot.cards import Card
from bot.controls import Control
from bot.text import clip, join, lines, md, quote, small
from rules.core import Id, _, joined, ngettext, option_key
from rules.core.deck import Draw

AGAIN = Control[str, bool]("draw.again")
"""Takes the `option_key` of a name, and whether to draw from it as a deck."""
SHUFFLE = Control[str, int]("draw.shuffle")
"""Takes the `option_key` of a deck's name, and how often it had been shuffled."""
LOOK = Control[Id]("draw.look")
REVEAL = Control[Id]("draw.reveal")

_LONGEST_HEADLINE = 80


def face_up(draw: Draw, who: str = "") -> Card:
    """Lead with the entry, and put the dice in small print."""
    texts = [result.text for result in draw.results]
    totals = ", ".join(str(result.total) for result in draw.results)
    roll = f"{draw.die} = {totals}" if draw.die else ""
    byline = small(join(" · ", [who, draw.name, roll, _left(draw)]))
    asked: str = quote(draw.question)
    again = AGAIN.button(_("Draw again"), option_key(draw.name), draw.left is not None)
    if len(texts) == 1 and len(texts[0]) <= _LONGEST_HEADLINE:
        title, body = texts[0], [asked, byline]
    else:
        entries = lines(*(md("- {}", text) for text in texts)) if texts[1:] else joined(texts)
        title, body = clip(draw.name, _LONGEST_HEADLINE), [asked, entries, byline]
    return Card(joined(["🎴", title], " "), body, controls=[[again]])


def at_table(draw: Draw, number: Id, who: str) -> Card:
    """Draw the card that everyone sees."""
    deck = draw.left is not None
    shuffle = [SHUFFLE.button(_("Shuffle"), option_key(draw.name), draw.shuffles, emoji="🔀")]
    if not draw.secret:
        card = face_up(draw, who)
        card.controls = [[*row, *shuffle * deck] for row in card.controls if isinstance(row, list)]
        return card
    # A table goes unnamed, since its name alone can give a surprise away.
    cards = ngettext("{n} card", "{n} cards", draw.count)
    return Card(
        joined(["🎴", _("{who} draws in secret", who=who)], " "),
        [small(join(" · ", [draw.name, cards, _left(draw)])) if deck else ""],
        controls=[
            [
                LOOK.button(_("Look"), number, emoji="🙈"),
                REVEAL.button(_("Reveal"), number, emoji="👁️"),
                *shuffle * deck,
            ]
        ],
        tellable=False,
    )


def _left(draw: Draw) -> str:
    return "" if draw.left is None else cards_left(draw.left)


def cards_left(left: int) -> str:
    return ngettext("{n} card left", "{n} cards left", left)
