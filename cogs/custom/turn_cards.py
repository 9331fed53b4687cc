"""The one card of a game with turns, at each of its stages."""

from bot.cards import Button, Card
from bot.controls import ROLL
from bot.draw_card import cards_left
from bot.table import Table
from bot.text import Md, join, lines, md, small
from cogs.custom import controls, words
from rules.core import _, listed
from rules.custom import turns
from rules.custom.pieces import Round
from rules.custom.state import Custom


def round_card(table: Table[Custom], now: Round) -> Card:
    stages = {"gathering": _gathering, "opening": _opening, "turns": _turn, "last": _last}
    return stages[now.stage](table, now)


def _gathering(table: Table[Custom], now: Round) -> Card:
    names = lines(*(md("**{}**", table.name(seat)) for seat in now.present))
    ready = len(now.present) >= table.game.definition.fewest
    begin = controls.BEGIN.button(_("Begin"), style="success" if ready else "secondary")
    return Card(
        _("Who is playing?"),
        [names, small(words.players(table.game.definition))],
        md(_("Press **[[Join]]** to play. Once everyone has, press **[[Begin]]**.")),
        controls=[[controls.JOIN.button(_("Join"), style="primary"), _leave(), begin]],
    )


def _leave() -> Button:
    return controls.LEAVE.button(_("Leave"))


def _coming_and_going(table: Table[Custom], now: Round) -> list[Button]:
    if table.game.definition.most == 1 and now.present:
        return []
    return [controls.JOIN.button(_("Join")), _leave()]


def _opening(table: Table[Custom], now: Round) -> Card:
    *earlier, newest = now.texts
    count = max(len(table.game.definition.opening), len(now.texts))
    place = _("{number} of {count}", number=len(now.texts), count=count)
    read_on = controls.NEXT.button(_("Next"), len(now.texts), style="primary")
    return Card(
        table.about.title,
        [*earlier, md("**{}**", " ".join(newest.split())), small(place)],
        md(_("once this is read, any of you can press **[[Next]]**.")),
        now.present,
        [[read_on, *_coming_and_going(table, now)]],
    )


def _turn(table: Table[Custom], now: Round) -> Card:
    game, left = table.game, turns.cards_left(table.game)
    title, rest = words.headline(now.texts[0])
    notes = join(" · ", [cards_left(left), _up_next(table, now)])
    card = Card(title or table.about.title, [rest, small(notes)], waits_for=now.awaited)
    last = controls.LAST_CARD.button(_("Last card"), None)
    if now.holder is None:
        card.prompt = md(_("Nobody is playing. Press **[[Join]]** to take this card."))
        card.controls = [[controls.JOIN.button(_("Join"), style="primary"), last]]
        return card
    own = [
        controls.ANSWER.button(_("Answer"), emoji="💬", style="primary"),
        *([controls.PASS.button(_("Pass it on"))] if now.after(now.holder) else []),
        controls.ANOTHER.button(_("Another card"), left),
        *([ROLL.button(_("Roll"), emoji="🎲")] if game.definition.rolls else []),
    ]
    others = _coming_and_going(table, now)
    if others:
        others.insert(0, controls.SKIP.button(_("Go on without them"), now.holder))
    card.prompt = md(_("it is your card. Press **[[Answer]]**, to type or to say it aloud."))
    card.controls = [own, [*others, last]]
    return card


def _up_next(table: Table[Custom], now: Round) -> str:
    others = [] if now.holder is None else now.after(now.holder)
    return _("then {players}", players=listed([*map(table.name, others)])) if others else ""


def _last(table: Table[Custom], now: Round) -> Card:
    title, rest = words.headline(now.texts[0])
    answer = controls.ANSWER.button(_("Answer"), emoji="💬", style="primary")
    finish = controls.FINISH.button(_("End it here"), None)
    prompt = _("everyone answers this one. The last answer ends the game.")
    return Card(
        title or _("Last card"),
        [rest, small(_("Last card")) if title else Md()],
        prompt if now.awaited else md(_("Press **[[End it here]]** for the book.")),
        now.awaited,
        [[answer, finish], _coming_and_going(table, now)],
    )
