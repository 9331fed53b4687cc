"""A definition in words: for `/help`, for a file's preview, and for `tableside try`."""

from collections.abc import Sequence

from bot.cards import Topic
from bot.text import Md, escape, join, labelled, lines, md, small
from cogs.custom import words
from rules.core import Refusal, _, joined, ngettext
from rules.custom.braces import stat_choices, with_numbers
from rules.custom.definition import Definition, GameRoll
from rules.oracles import LONGEST_ENTRY, RandomTable

SCREEN = 1000
MOST_SCREENS = 4
"""Of one topic, before its screens grow instead. A menu holds 25 in all."""

OPEN_TABLE = (
    Topic(
        _("How to play"),
        _(
            "An open table is for any game at all. You bring the rules, and I keep the sheets, the "
            "dice and the story.\n"
            "1. Type `/play` and pick Open table. **[[Set up]]** names your game, and says whether "
            "it has a GM.\n"
            "2. Press **[[My character]]**. On `/sheet`, add numbers and tracks.\n"
            "3. Type `/roll` and some dice, or `/draw` for an idea. Press **[[What happened?]]** "
            "to tell it.\n"
            "4. `/table end` closes the story and hands you its book."
        ),
    ),
    Topic(
        _("Rolling"),
        _(
            "- A roll can use the roller's numbers, as in `{example}`.\n"
            "- **[[Save a roll]]** keeps one for everyone here, and `/roll` then suggests it.\n"
            "- The GM calls for a roll by naming a `player` in `/roll`.\n"
            "- To have buttons and odds for your game's own rolls, write it as a game file: "
            "`/library show` hands out one to change.",
            example="/roll 2d6+{Cool}",
        ),
    ),
)

WITH_TURNS = _(
    "Everyone presses **[[Join]]**, and someone **[[Begin]]**. In turn, each gets a card:\n"
    "- **[[Answer]]** it, and your words go into the book.\n"
    "- **[[Pass it on]]** to the next player.\n"
    "- Take **[[Another card]]**, with no reason asked.\n\n"
    "When the deck runs out, or someone presses **[[Last card]]**, everyone answers one last "
    "question. If a player has gone, press **[[Go on without them]]**."
)
ALONE = _(
    "Each turn, you get a card. **[[Answer]]** it, and your words go into the book; or take "
    "**[[Another card]]**. Press **[[Last card]]** when it is time to end."
)
WITH_ROLLS = _(
    "Press **[[My character]]**, now or later. When a roll is called for, type `/roll` and its "
    "name, then what you are doing. Its card shows the odds. `/sheet` changes your tracks, and "
    "`/table end` hands you the book."
)
WITH_TABLES = _("`/draw` has this game's tables and decks.")


def topics(game: Definition) -> Sequence[Topic]:
    if not game.from_file:
        return OPEN_TABLE
    steps = [
        game.about,
        _who_plays(game),
        md(ALONE if game.most == 1 else WITH_TURNS) if game.turns else "",
        md(WITH_ROLLS) if game.rolls or not game.turns else "",
        md(WITH_TABLES) if game.tables[bool(game.turns) :] else "",
    ]
    rules = [escape(paragraph) for paragraph in game.rules.split("\n") if paragraph]
    if len(game.rules) <= SCREEN:
        steps[2:2], rules = rules, []
    return [
        Topic(_("How to play"), lines(join("\n\n", steps), small(game.credit))),
        *_screens(_("The rules"), rules),
        *_screens(_("The sheet"), [_sheet(game), _limits(game)]),
        *_screens(_("The rolls"), [_roll(game, roll) for roll in game.rolls]),
        *_screens(_("Tables and decks"), [lines(*map(_table, game.tables))]),
    ]


def understood(game: Definition) -> list[str]:
    """Say all that was made of a file, as paragraphs."""
    turns = _(
        "Opening cards: {count}. Then turns from “{deck}”.",
        count=len(game.opening),
        deck=game.turns,
    )
    return [
        lines(game.about, _who_plays(game), small(game.credit)),
        _section(_("The sheet"), _sheet(game), _limits(game)),
        *(_roll(game, roll) for roll in game.rolls),
        _section(_("Tables and decks"), *map(_table, game.tables)),
        lines(turns, labelled(_("Last card"), game.last_card) if game.last_card else "")
        if game.turns
        else "",
    ]


def _section(title: str, *texts: str) -> Md:
    return lines(md("**{}**", title), *texts) if any(texts) else Md()


def _screens(title: str, paragraphs: Sequence[str]) -> list[Topic]:
    room = max(SCREEN, sum(map(len, paragraphs)) // MOST_SCREENS)
    screens: list[list[str]] = []
    for paragraph in filter(None, paragraphs):
        if not screens or sum(map(len, screens[-1])) >= room:
            screens.append([])
        screens[-1].append(paragraph)
    return [
        Topic(joined([title, f"({n})"], " ") if screens[1:] else title, join("\n\n", screen))
        for n, screen in enumerate(screens, 1)
    ]


def _who_plays(game: Definition) -> Md:
    gm = (
        _("No GM") if game.gm is None else labelled(_("GM"), game.gm) if game.gm else _("With a GM")
    )
    return join(" · ", [gm, words.players(game)])


def _sheet(game: Definition) -> Md:
    return lines(*(labelled(field.name, words.kind_of(field)) for field in game.sheet))


def _limits(game: Definition) -> Md:
    return lines(
        *(
            md(
                "⚠️ {}",
                labelled(
                    limit.name, words.previewed(limit.words, game.numeric_keys, LONGEST_ENTRY)
                ),
            )
            for limit in game.limits
        )
    )


def _roll(game: Definition, roll: GameRoll) -> Md:
    """Describe a roll, with its odds for a new character."""
    heading = join(" · ", [md("🎲 **{}**", roll.name), roll.dice])
    try:
        stats = [group[0] for group in stat_choices(roll.dice, game.fields)]
        dice = with_numbers(roll.dice, lambda position: stats[position].start)
        odds = words.odds(roll.parsed(dice), game.numeric_keys, LONGEST_ENTRY)
    except Refusal:  # an import has not been through the reader
        return heading
    at = ", ".join(dict.fromkeys(f"{stat.name} {stat.start}" for stat in stats))
    note = _("Odds with {stats}", stats=at) if at and odds else ""
    return lines(heading, roll.when, *odds, join(" · ", [note, words.changes(roll)]))


def _table(table: RandomTable) -> Md:
    count = len(table.rows)
    if table.deck:
        return labelled(table.name, ngettext("{n} card", "{n} cards", count))
    return labelled(
        table.name, ngettext("{die}, {n} entry", "{die}, {n} entries", count, die=table.die)
    )
