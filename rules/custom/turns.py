"""Going round the table: gathering, the opening cards, a card each in turn, and the last card."""

from rules.core import Id, Refusal, Seat, Turn, _, fold, listed, ngettext
from rules.core.passages import passage
from rules.core.table import may_overrule
from rules.custom.pieces import Round
from rules.custom.state import Custom

FOR_PLAYERS = _("That is for the players. Press [[Join]] to be one.")
MOVED_ON = _("The game has moved on from that card. /table show posts the one that is waiting.")


def gather(game: Custom, turn: Turn) -> None:
    """Open the circle. A game for one begins at once."""
    game.round = Round(card=turn.new_id())
    if game.gm_plays:
        game.character(turn, turn.gm)
        game.round.bring_in(turn.gm)
        if game.definition.most == 1:
            _open(game, turn, game.round)


def at(game: Custom, card: Id, *stages: str) -> Round:
    if not (game.round and game.round.card == card and game.round.stage in stages):
        raise Refusal(MOVED_ON)
    return game.round


def _require_player(game: Custom, turn: Turn, now: Round) -> None:
    if not (turn.seat in now.present or turn.by_gm or turn.moderator):
        raise Refusal(FOR_PLAYERS)


def cards_left(game: Custom) -> int:
    key = fold(game.definition.turns)
    return game.decks[key].left if key in game.decks else len(game.random_tables()[key].entries)


# Coming and going


def join(game: Custom, turn: Turn) -> None:
    """Join the circle at any time, or come back to it."""
    if not (now := game.round):
        raise Refusal(MOVED_ON)
    if turn.seat in now.present:
        raise Refusal(_("You have a seat already."))
    game.require_room(now.present)
    game.character(turn, turn.seat)
    now.bring_in(turn.seat)
    turn.say(_("{who} joins.", who=game.who(turn.seat)))


def leave(game: Custom, turn: Turn) -> None:
    if not (game.round and turn.seat in game.round.present):
        raise Refusal(_("You have no seat to leave."))
    turn.say(_("{who} leaves.", who=game.who(turn.seat)))
    if game.round.stage == "gathering":
        game.round.remove(turn.seat)
        game.release(turn.seat)
    else:
        _send_away(game, turn, game.round, turn.seat)


def skip(game: Custom, turn: Turn, card: Id, seat: Seat) -> None:
    """Go on without whoever holds the card. Any player can, so that nobody is stuck."""
    now = at(game, card, "turns")
    _require_player(game, turn, now)
    if now.holder != seat:
        raise Refusal(MOVED_ON)
    turn.say(_("The game goes on without {who}, who can [[Join]] again.", who=game.who(seat)))
    _send_away(game, turn, now, seat)


def _send_away(game: Custom, turn: Turn, now: Round, seat: Seat) -> None:
    if now.holder == seat:
        now.card = turn.new_id()
    now.send_away(seat)
    turn.ends = now.stage == "last" and bool(now.done) and not now.awaited


# The opening


def begin(game: Custom, turn: Turn, card: Id) -> None:
    now = at(game, card, "gathering")
    _require_player(game, turn, now)
    if len(now.present) < game.definition.fewest:
        raise Refusal(
            ngettext(
                "This game needs {n} player. Press [[Join]].",
                "This game needs {n} players. Ask your friends to press [[Join]].",
                game.definition.fewest,
            )
        )
    turn.say(_("The game begins, with {players}.", players=listed([*map(game.who, now.present)])))
    _open(game, turn, now)


def _open(game: Custom, turn: Turn, now: Round) -> None:
    now.stage, now.card = "opening", turn.new_id()
    _read_on(game, turn, now)


def read_next(game: Custom, turn: Turn, card: Id, read: int) -> None:
    """Turn to the opening card after the `read` that the presser saw, or else to the first turn."""
    now = at(game, card, "opening")
    _require_player(game, turn, now)
    if read != len(now.texts):
        raise Refusal(_("Someone has turned that card already."))
    _read_on(game, turn, now)


def _read_on(game: Custom, turn: Turn, now: Round) -> None:
    if unread := game.definition.opening[len(now.texts) :]:
        now.texts.append(game.drawer(turn).fill(unread[0]))
        turn.describe(_("An opening card is read."))
    else:
        for text in now.texts:  # which stay in the chat as their card leaves
            turn.tell(text)
        turn.describe(_("The first card is drawn."))
        game.deal(turn, now, next(iter(now.present), None))


# Turns


def _held(game: Custom, turn: Turn, card: Id) -> Round:
    now = at(game, card, "turns")
    if now.holder is None:
        raise Refusal(FOR_PLAYERS)
    turn.require(now.holder, refusal=_("It is {who}'s turn.", who=game.who(now.holder)))
    return now


def to_answer(game: Custom, turn: Turn, card: Id) -> Round:
    now = at(game, card, "turns", "last")
    if now.stage == "turns":
        return _held(game, turn, card)
    if turn.seat in now.done:
        raise Refusal(_("You have answered that already."))
    turn.require(*now.present, refusal=FOR_PLAYERS)
    return now


def answer(game: Custom, turn: Turn, card: Id, text: str) -> None:
    """Answer one's own card or the last. With no words, the answer was given aloud."""
    now, who = to_answer(game, turn, card), game.who(turn.seat)
    if now.stage == "turns":
        turn.say(now.texts[0])
        now.record_card(turn)
    turn.describe(_("{who} answers.", who=who))
    if text.strip():
        turn.said.append(passage(who, turn.person, text))
        turn.story.append(turn.said[-1])
    else:
        turn.tell(_("{who} answers.", who=who), style="detail")

    if now.stage == "turns":
        game.deal(turn, now, next(iter(now.after(turn.seat)), turn.seat))
    else:
        now.done.append(turn.seat)
        turn.ends = not now.awaited
    turn.rolled = False  # the next card is no roll, so its author may take an answer back


def pass_on(game: Custom, turn: Turn, card: Id) -> None:
    """Hand the card to the next player. Once all have passed, it is put aside for another."""
    now = _held(game, turn, card)
    now.done.append(turn.seat)
    others, who = now.after(turn.seat), game.who(turn.seat)
    if waiting := [seat for seat in others if seat not in now.done]:
        now.holder, now.card = waiting[0], turn.new_id()
        turn.say(_("{who} passes the card to {next}.", who=who, next=game.who(now.holder)))
    else:
        turn.say(_("Everyone has passed, so that card is put aside."))
        game.deal(turn, now, next(iter(others), turn.seat))


def another(game: Custom, turn: Turn, card: Id, left: int) -> None:
    """Put the card aside, with no reason asked, and take another. `left` is as the presser saw."""
    now = _held(game, turn, card)
    if left != cards_left(game):
        raise Refusal(_("Someone has turned that card already."))
    turn.describe(_("{who} takes another card.", who=game.who(turn.seat)))
    if not left:
        turn.say(_("That was the last of the deck."))
    game.draw(turn, now)


# The end


def go_to_last(game: Custom, turn: Turn, card: Id) -> None:
    now = at(game, card, "turns")
    _require_player(game, turn, now)
    turn.say(_("{who} calls for the last card.", who=game.who(turn.seat)))
    game.ask_last(turn, now)


def finish(game: Custom, turn: Turn, card: Id) -> None:
    """End the game without the answers that have not come."""
    now = at(game, card, "last")
    if not (turn.seat in now.done or may_overrule(game, turn)):
        raise Refusal(_("Give your own answer first."))
    turn.say(_("{who} ended the game.", who=game.who(turn.seat)))
    turn.ends = True
