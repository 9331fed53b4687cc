"""The cards of the table, a character, their approval and the end of an evening."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import MOST_OPTIONS, Button, Card, File, Menu, Option, note
from bot.controls import ROLL
from bot.table import Table
from bot.text import Md, clip, join, lines, md, plain, small, with_spoilers
from cogs.fiction_first import controls
from rules.core import Name, Refusal, Seat, _, addressing, ngettext
from rules.fiction_first import FictionFirst
from rules.fiction_first.character import (
    BELONGINGS,
    NAME,
    Character,
    Fallen,
    Review,
    SheetEntry,
    labelled,
    worded,
)
from rules.fiction_first.game import EveningEnd

CHARACTER = controls.CHARACTER.button(_("My character"), emoji="📝")
HOW_TO_PLAY = _(
    "The GM describes the world, and you say what you do. When something opposes you, type "
    "`/roll` and what you want to happen, then argue why it should. You can make a character "
    "now or later."
)
NEWEST_SHOWN = 10
SURVIVED = {
    "lucky": _("Lived through a Last Breath by luck: the next experience is probably about that."),
    "scarred": _(
        "Paid dearly for a Last Breath: the next experience is about that, likely a harm."
    ),
}


def entry(name: str, text: str) -> Md:
    """Write a line of a list that goes by name."""
    return md(_("{label}: {text}", label=md("**{}**", name), text=text))


def table_card(table: Table[FictionFirst]) -> Card:
    game = table.game
    cast = lines(*(_standing(table, seat) for seat in game.cast()))
    played = ngettext("{n} evening played.", "{n} evenings played.", game.evenings_ended)
    return table.overview(
        [lines(cast or md(HOW_TO_PLAY), small(played if game.evenings_ended else ""))],
        prompt=small(_("GM: close each evening's play with /fiction end-session.")),
        buttons=[ROLL.button(_("Roll"), emoji="🎲", style="primary"), CHARACTER],
    )


def _standing(table: Table[FictionFirst], seat: Seat) -> Md:
    game, character = table.game, table.game.sheet(seat)
    who = _played(character.name, table.player_name(seat))
    if game.dying(seat):
        return md(_("{who}: at their Last Breath", who=who))
    if character.review and not character.review.approved:
        return md(_("{who}: awaiting approval", who=who))
    if not character.name and (fallen := game.fallen_of(seat)):
        dead = _played(fallen[-1].character.name, table.name_of(fallen[-1].player))
        return md("🪦 {}", _("{who} is dead", who=dead))
    return who


def _played(character: str, player: str) -> Md:
    return md("**{}** ({})", character, player) if character else md("**{}**", player)


def sheet_card(table: Table[FictionFirst], seat: Seat, life: int | None = None) -> Card:
    """Draw a seat's newest character; or with `life`, that one of its dead, counting from 0."""
    game, person = table.game, table.roster.person(seat)
    dead = [each for each in game.fallen if each.seat == seat or each.player == person]
    if life is not None and life >= len(dead):
        raise Refusal(_("That sheet is no longer kept."))
    fallen: Fallen | None = None
    living = game.sheet(seat)
    if dead and (life is not None or not (living.name or living.entries)):
        fallen = dead[-1 if life is None else life]
    character = fallen.character if fallen else living
    player = table.name_of(fallen.player if fallen else person)
    name = character.name or player
    byline = [
        _("Played by {player}", player=player) if character.name else "",
        _("Died on evening {number}.", number=fallen.evening) if fallen else "",
    ]
    blank = _("No character yet: /fiction character makes one.")
    others = [
        Option(table.roster.name(each.who), str(n), _("Evening {number}", number=each.evening))
        for n, each in enumerate(dead)
        if each is not fallen
    ]
    rows: list[Sequence[Button] | Menu] = []
    if character.entries and not fallen:
        rows.append([controls.PIN.button(_("Pin facts"), seat, emoji="📌")])
    if others:
        rows.append(controls.FALLEN.menu(_("Their dead…"), others[-MOST_OPTIONS:], seat))
    return Card(
        md("🪦 {}", name) if fallen else name,
        [small(join(" · ", byline) or blank), _facts(character), *_entries(character)],
        prompt=small("" if fallen else SURVIVED.get(character.survived or "", "")),
        controls=rows,
        files=_whole(name, character),
        tellable=False,
    )


def cast_in_book(table: Table[FictionFirst]) -> list[tuple[Name, list[str]]]:
    """Print each sheet whole: first the dead, as they were when they died."""
    game = table.game
    dead = [
        (
            each.who,
            [small(_("Died on evening {number}.", number=each.evening)), *_printed(each.character)],
        )
        for each in game.fallen
    ]
    return dead + [(game.who(seat), _printed(each)) for seat, each in game.characters.items()]


def _entry_lists(character: Character) -> list[tuple[str, list[SheetEntry]]]:
    return [(_("Notes"), character.notes), (worded("Experience"), character.experiences)]


def _printed(character: Character) -> list[str]:
    lists = [
        lines(md("### {}", heading), *(md("- {}", each.text) for each in entries))
        for heading, entries in _entry_lists(character)
        if entries
    ]
    return [_facts(character), *lists]


def _facts(character: Character) -> Md:
    facts = [(fact.label, fact.text) for fact in character.facts]
    facts.append((BELONGINGS, character.belongings))
    return lines(*(entry(worded(label), text) for label, text in facts if text))


def _entries(character: Character) -> list[Md]:
    """List the newest notes and experiences. The file has the older ones."""
    paragraphs = []
    for heading, entries in _entry_lists(character):
        newest = [md("- {}{}", "📌 " * each.pinned, each.text) for each in entries[-NEWEST_SHOWN:]]
        more = _(
            "The newest {shown} of {count}. The file has the whole sheet.",
            shown=NEWEST_SHOWN,
            count=len(entries),
        )
        if newest:
            older = small(more) if len(entries) > NEWEST_SHOWN else ""
            paragraphs.append(lines(md("**{}**", heading), *newest, older))
    return paragraphs


def _whole(name: str, character: Character) -> list[File]:
    if max(len(character.notes), len(character.experiences)) <= NEWEST_SHOWN:
        return []
    blocks: list[list[str]] = [
        [labelled(NAME, name), labelled(BELONGINGS, character.belongings)],
        [labelled(fact.label, fact.text) for fact in character.facts],
        [labelled(each.label, each.text) for each in character.notes],
        [
            _("Experience {number}: {text}", number=number, text=each.text)
            for number, each in enumerate(character.experiences, 1)
        ],
    ]
    text = "\n\n".join("\n".join(map(plain, block)) for block in blocks if block)
    return [File("sheet.txt", text + "\n")]


def pins_card(character: Character) -> Card:
    if not (pinned := character.pinned):
        return note(_("Nothing is pinned. Contests offer your newest notes and experiences."))
    listing = lines(*(md("📌 {}", clip(each.text, 60)) for each in pinned))
    return note(_("Contests will always offer these:"), listing)


def review_card(table: Table[FictionFirst], seat: Seat, review: Review) -> Card:
    character, player = table.game.characters[seat], table.player_name(seat)
    title, facts = _("{who} joins the story", who=character.name), _facts(character)
    if review.approved:
        byline = md("{} · ✅ {}", _("Played by {player}", player=player), _("Approved"))
        return Card(title, [small(byline), facts], tellable=False)
    body = [small(_("Played by {player}, who can roll already", player=player)), facts]
    approve = controls.APPROVE.button(_("Approve"))
    verdicts = [approve, controls.CHANGES.button(_("Request changes"))]
    if review.request:
        body.append(
            md(
                _(
                    "**The GM asks for changes:** “{words}”",
                    words=with_spoilers(review.request.text),
                )
            )
        )
        rows = [[replace(CHARACTER, style="primary")], verdicts]
        return Card(title, body, md(_("edit them with **[[My character]]**.")), [seat], rows)
    approve.style = "primary"
    question = _("do they fit the story, and match the others in power?")
    return Card(title, body, question, [table.roster.gm], [verdicts])


def ending_card(table: Table[FictionFirst], card: int, ending: EveningEnd) -> Card:
    game = table.game
    title, owed = md("🌙 {}", _("Evening {number} is over", number=ending.evening)), game.owed(card)
    learned = [
        entry(table.name_of(ending.author(seat), game.sheet(seat).name), experience)
        for seat, experience in ending.experiences.items()
        if experience
    ]
    if not owed:
        return Card(title, [lines(*learned) or _("No experience was recorded.")], tellable=False)
    return Card(
        title,
        [
            _("Each character adds one experience to their sheet, to use as an advantage."),
            lines(*learned),
        ],
        prompt=lines(
            addressing(len(owed), "what mattered most to your character?"),
            small(addressing(len(owed), "You have until the next evening ends.")),
        ),
        waits_for=owed,
        controls=[[controls.EXPERIENCE.button(_("Record experience"), style="primary")]],
    )
