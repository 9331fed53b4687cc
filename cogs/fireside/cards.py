"""The cards of the table, a character and an overstress."""

from collections.abc import Iterable

from bot.cards import Button, Card
from bot.controls import ROLL
from bot.language import per_language
from bot.table import Table
from bot.text import Md, clip, join, labelled, lines, md, small
from cogs.fireside.controls import CHARACTER, IDEAS, OVERSTRESSED, PREMISE, SURPRISE, VILLAIN
from rules.core import Name, Seat, _, option_key
from rules.core.text import dots
from rules.fireside import monsters, premises
from rules.fireside.pieces import OVERSTRESS, Character, Monster, Premise, Sheet
from rules.fireside.state import Fireside
from rules.fireside.terms import MONSTERS

HOW_TO_PLAY = _(
    "The GM describes the world, and you say what you do. When it could go wrong, "
    "type `/roll` and what you're trying. You can make a character now or later."
)
WORN = range(3, OVERSTRESS)
PREMISE_SHOWN = 520
_STAKES = _("GM: raise the stakes with /fireside risk and /fireside monster.")
_RECOVERY = _("At 5 stress, something serious happens. /fireside recover sheds some.")


def gauge(stress: int, limit: int) -> str:
    return _("{stress}/{limit} stress", stress=min(stress, limit), limit=limit)


@per_language
def meter(stress: int) -> str:
    return md("{} {}", dots(min(stress, OVERSTRESS), OVERSTRESS), gauge(stress, OVERSTRESS))


def recovery(stresses: Iterable[int]) -> Md:
    """Say what stress leads to and how to shed it, once somebody has enough to care."""
    return small(_RECOVERY) if any(stress in WORN for stress in stresses) else Md()


def describe(monster: Monster) -> Md:
    stress = gauge(monster.stress, monster.limit) if monster.limit else ""
    return md("**{}** ({})", monster.name, join(", ", [monsters.kind(monster), stress]))


def premise_lines(premise: Premise) -> list[Md]:
    """Show a premise, shortened if it would fill a phone. The recap has it whole."""
    texts = [premise.place, premise.trouble, premise.motive, premise.opening]
    if sum(map(len, texts)) > PREMISE_SHOWN:
        texts = [clip(text, PREMISE_SHOWN // len(texts)) for text in texts]
    place, trouble, motive, opening = texts
    villain = premise.villain and md("**{}** ({})", premise.villain, MONSTERS[premise.strength])
    parts = {"📍": place, "⚡": trouble, "🎭": labelled(villain, motive), "🎬": opening}
    return [md("{} {}", mark, part) for mark, part in parts.items() if part]


def ideas_button() -> Button:
    return IDEAS.button(_("Ideas"), emoji="💡")


def table_card(table: Table[Fireside]) -> Card:
    game = table.game
    cast = [
        labelled(md("**{}**", table.name(seat)), meter(game.stress(seat))) for seat in game.cast()
    ]
    standing = [describe(monster) for monster in game.standing().values()]
    worn = recovery(character.stress for character in game.characters.values())
    premise = premise_lines(game.premise) if game.premise else []
    if game.rolls.results:  # play has begun, and needs the room
        premise = [small(line) for line in premise]
    for_gm = [PREMISE.button(_("Give me a premise"), emoji="✨")]
    if villain := premises.villain_waiting(game):
        for_gm.append(VILLAIN.button(_("Add the villain"), option_key(villain), emoji="🎭"))
    card = table.overview(
        [
            lines(*premise),
            lines(*cast, worn) or md(HOW_TO_PLAY),
            lines(*standing, small(monsters.current(game))),
        ],
        prompt=small("" if premise or standing else _STAKES),
        buttons=[
            ROLL.button(_("Roll"), emoji="🎲", style="primary"),
            CHARACTER.button(_("My character"), emoji="📝"),
            SURPRISE.button(_("Surprise me")),
        ],
    )
    card.controls = [*card.controls, for_gm]
    return card


def sheet_card(table: Table[Fireside], seat: Seat, news: str = "", *, title: str = "") -> Card:
    character = table.game.characters.get(seat) or Character()
    sheet = character.sheet
    traits = (
        _traits(sheet) if sheet else small(_("No character yet: /fireside character makes one."))
    )
    scars = [md("💥 {}", scar) for scar in character.scars]
    return Card(
        title or join(" ", [table.name(seat), news]),
        [
            small(_("Played by {player}", player=table.player_name(seat))) if sheet else "",
            traits,
            lines(meter(character.stress), *scars, recovery([character.stress])),
        ],
    )


def _traits(sheet: Sheet) -> Md:
    facts = [
        (_("Role"), sheet.role),
        (_("Talents"), " · ".join(sheet.talents)),
        (_("Flaw"), sheet.flaw),
        (_("Something"), sheet.something),
    ]
    return lines(*(labelled(label, fact, bold=True) for label, fact in facts if fact))


def cast_in_book(table: Table[Fireside]) -> list[tuple[Name, list[str]]]:
    game, gone = table.game, small(_("Left the story."))
    cast: list[tuple[Name, list[str]]] = [
        (Name.of(person, sheet.name), [_traits(sheet), gone]) for person, sheet in game.departed
    ]
    for seat in game.cast():
        character = game.characters.get(seat) or Character()
        traits = _traits(character.sheet) if character.sheet else ""
        cast.append((game.who(seat), [traits, *(md("- {}", scar) for scar in character.scars)]))
    return cast


def overstress_card(table: Table[Fireside], seat: Seat) -> Card:
    return Card(
        md("💥 {}", _("{who} is overstressed", who=table.name(seat))),
        [
            _(
                "Something serious happens, as bad as the moment was risky: a wound, a breakdown, "
                "even death."
            ),
            small(_("This character can't roll until it is told.")),
        ],
        prompt=_("agree with the GM what it is, then choose."),
        waits_for=[seat],
        controls=[
            [
                OVERSTRESSED.button(_("Play on"), "stay", style="primary"),
                OVERSTRESSED.button(_("Leave the story"), "leave", style="danger"),
                ideas_button(),
            ]
        ],
    )
