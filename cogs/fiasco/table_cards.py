"""The whole table, as a picture and as the same in words; and one character's part in it."""

from bot.cards import Card
from bot.controls import MENU_BUTTON
from bot.table import Table
from bot.text import Md, join, lines, md, plain, small
from cogs.fiasco import words
from cogs.fiasco.picture import IndexCard, Pile, Place, Tableau
from rules.core import Name, Seat, _, joined, pgettext
from rules.fiasco import telling
from rules.fiasco.board import Character
from rules.fiasco.dice import score_name
from rules.fiasco.game import Fiasco
from rules.fiasco.phases import Lobby, Scene, Scoring, Setup, Tilt
from rules.fiasco.picks import Pick

CHAPTERS = {
    "lobby": _("Gathering"),
    "setup": telling.THE_SETUP,
    "naming": _("The cast"),
    "tilt roll": telling.THE_TILT,
    "tilt": telling.THE_TILT,
    "break": _("The break"),
    "aftermath": telling.THE_AFTERMATH,
    "montage": telling.THE_MONTAGE,
    "end": _("The End"),
}


def chapter(game: Fiasco) -> str:
    if isinstance(game.phase, Scene):
        return telling.ACT_ONE if game.act == 1 else telling.ACT_TWO
    return CHAPTERS[game.phase.kind]


def table_card(table: Table[Fiasco]) -> Card:
    game = table.game
    if isinstance(game.phase, Lobby):
        return table.overview([table.cog.pitch])
    card = table.overview([], buttons=[words.WEB_IN_WORDS])
    card.title, card.tellable = _title(table), False
    card.picture, card.alt = tableau(table), _alt(table)
    card.id = 0  # a picture of one moment, which stays as it is
    return card


def web_card(table: Table[Fiasco]) -> Card:
    """Say all that the picture shows. On one card, the two would fill two screens."""
    game = table.game
    pairs = [
        lines(words.pair(table, slot), *map(small, shared))
        for slot in range(0, len(game.web), 2)
        if (shared := _shared(game, slot))
    ]
    tilt = lines(*map(small, words.tilt_lines(game)))
    return Card(_title(table), [lines(*pairs), tilt, _seats(table)], tellable=False)


def chapter_card(table: Table[Fiasco]) -> Card:
    """Picture the table as a new part of the game opens, with its words behind **Full text**."""
    return Card(
        _title(table),
        controls=[[words.SEE_TABLE, words.WEB_IN_WORDS, MENU_BUTTON]],
        picture=tableau(table),
        alt=_alt(table),
        tellable=False,
    )


def _title(table: Table[Fiasco]) -> str:
    title = words.captioned(table.game.playset.title, chapter(table.game))
    return words.marked(table.cog.emoji, title)


def _alt(table: Table[Fiasco]) -> str:
    game = table.game
    seats = [
        _("{who} holds {dice}", who=words.name(table, c.seat), dice=words.held(c.hand))
        for c in game.circle
    ]
    return _(
        "The table from above, with the cards that neighbours share lying between their seats. "
        "Round the circle, {seats}. The pile has {dice}. [[Full text]] gives every card in words.",
        seats=joined(seats, "; "),
        dice=words.held(game.pile),
    )


def cast_in_book(table: Table[Fiasco]) -> list[tuple[Name, list[str]]]:
    """Say who each is tied to, and how. What they share is in the picture and the Setup."""
    game = table.game
    cast = []
    for (name, portrait), seat in zip(game.portraits(), game.seats, strict=True):
        ties = [
            md(
                "- {}",
                _(
                    "{title}: {text}",
                    title=words.together(table, other),
                    text=telling.words(game, shared[0])[1],
                ),
            )
            for other, shared in game.ties(seat)
            if shared
        ]
        cast.append((name, [portrait, *ties]))
    return cast


def sheet_card(table: Table[Fiasco], seat: Seat) -> Card:
    game = table.game
    character = game.character(seat)
    player = _("Played by {player}", player=table.player_name(seat))
    byline = player if character.name else _("No name yet: /fiasco character gives one.")
    holds = _("Holds {dice}", dice=words.held(character.hand))
    ties = [
        lines(
            words.together(table, other), *(md("- {}", telling.labelled(game, p)) for p in shared)
        )
        for other, shared in game.ties(seat)
    ]
    return Card(
        table.name(seat),
        [
            small(words.dotted(character.pronouns, byline)),
            character.about,
            words.dotted(holds, *_states(game, character)),
            *ties,
        ],
        tellable=False,
    )


def _shared(game: Fiasco, slot: int) -> list[str]:
    return [telling.labelled(game, pick) for pick in game.shared(slot)]


def _seats(table: Table[Fiasco]) -> Md:
    """List the players, on one line until they have dice to show, and then the pile."""
    game = table.game
    seats = (_seat(table, character) for character in game.circle)
    return lines(join("\n" if game.scenes_played else " → ", seats), _pile(game))


def _seat(table: Table[Fiasco], character: Character) -> Md:
    who = md("**{}**", table.name(character.seat))
    player = table.player_name(character.seat) if character.name else ""
    if aside := joined([character.pronouns, player]):
        who = md("{} ({})", who, aside)
    hand = words.held(character.hand) if table.game.scenes_played else ""
    facts = words.dotted(hand, *_states(table.game, character))
    return md(words.captioned(who, facts)) if facts else who


def _states(game: Fiasco, character: Character) -> list[str]:
    score = _score(game, character.seat)
    states = [
        (_("up now"), _in_spotlight(game, character.seat)),
        (pgettext("a character", "dead"), character.dead),
        (pgettext("a player", "away"), character.away),
        (_("scored {score}", score=score), bool(score)),
    ]
    return [state for state, holds in states if holds]


def _in_spotlight(game: Fiasco, seat: Seat) -> bool:
    return isinstance(game.phase, Scene) and seat == game.spotlight


def _score(game: Fiasco, seat: Seat) -> str:
    throw = game.phase.throws.get(seat) if isinstance(game.phase, Scoring) else None
    return score_name(throw.dice.score) if throw else ""


def _pile(game: Fiasco) -> Md:
    if isinstance(game.phase, Setup | Tilt):
        return words.faces(game.phase.pile)
    return words.pile(game)


def tableau(table: Table[Fiasco]) -> Tableau:
    game = table.game
    places = tuple(
        Place(
            character=character.name,
            player=plain(_player(table, character)),
            white=character.hand.white,
            black=character.hand.black,
            dead=character.dead,
            away=character.away,
            spotlight=_in_spotlight(game, character.seat),
            note=plain(_score(game, character.seat)),
            relationship=_index_card(game, game.web[2 * n]),
            detail=_index_card(game, game.web[2 * n + 1]),
        )
        for n, character in enumerate(game.circle)
    )
    pile = Pile.unrolled(game.pile.white, game.pile.black)
    if isinstance(game.phase, Setup | Tilt):
        pile = Pile(tuple(game.phase.pile.white), tuple(game.phase.pile.black))
    tilt = tuple(_index_card(game, pick) for pick in game.tilt)
    return Tableau(game.playset.title, plain(chapter(game)), places, pile, tilt)


def _player(table: Table[Fiasco], character: Character) -> str:
    seat = character.seat
    return table.player_name(seat) if character.name else words.name(table, seat)


def _index_card(game: Fiasco, pick: Pick | None) -> IndexCard:
    return IndexCard(*map(plain, telling.words(game, pick))) if pick else IndexCard()
