"""Which language is spoken where, and that nothing a player reads bypasses the catalogue."""

import re
from functools import cache

import pytest
from babel.messages.mofile import write_mo
from simcord.components import walk_components

from bot import language
from bot.controls import START
from bot.offers import CHOOSE
from cogs.fiasco.playsets.catalogue import KIND, shipped
from cogs.fireside.tables import tones
from rules.fiasco.reading import to_markdown
from tests.cogs.games import GAMES, export_from, import_anew
from tests.cogs.random_player import RandomPlayer
from tests.test_catalogues import english

ACTS_A_PHASE = 25
UNTOUCHED = re.compile(r"\{\w+\}|\[\[.+?\]\]|([A-Za-z])")
ENGLISH_RUN = re.compile(r"[A-Za-z][A-Za-z'’ ,-]*[A-Za-z]")
# Links, tags, commands, dice and files.
NOT_WORDS = re.compile(
    r"https://\S+|<[@#t/][^>]+>|/[a-z -]+|\b\d*d[\dF%]\w*|\.(pdf|md|json|png)|\w+:(True|False)"
)


def widened(text):
    """Translate into a language that has no Latin letters."""
    return UNTOUCHED.sub(lambda found: chr(ord(found[1]) + 0xFEE0) if found[1] else found[0], text)


@cache
def pseudo_catalogue():
    catalogue = english()
    for message in catalogue:
        if message.id:
            plural = message.pluralizable
            message.string = tuple(map(widened, message.id)) if plural else widened(message.id)
    return catalogue


@pytest.fixture
def pseudo(tmp_path, monkeypatch):
    """Put a pseudo-language in the place of German."""

    def forget():
        language.catalogue.cache_clear()
        language._voice_of.cache_clear()

    folder = tmp_path / "locale/de/LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "tableside.mo").open("wb") as file:
        write_mo(file, pseudo_catalogue())
    monkeypatch.setattr(language, "CATALOGUES", tmp_path / "locale")
    forget()
    yield
    forget()


def readable(components):
    """Yield all that someone can read in a message's or a form's components."""
    for component in walk_components(components):
        inner = component.get("component", {})
        parts = [component, inner, *component.get("options", ()), *inner.get("options", ())]
        for part in [*parts, *component.get("items", ())]:
            keys = "content", "label", "description", "placeholder"
            yield from filter(None, map(part.get, keys))


def proper_names():
    for tone in tones().tones:
        yield from [*tone.names, *(villain.name for _, villain in tone.all_villains)]


def game_files(server):
    library = server.bot.library
    games = (item for item in library.built_in() if item.kind != KIND)
    return [library.kinds[item.kind].file(item).text for item in games]


def playsets():
    for playset in shipped():
        yield to_markdown(playset)
        for category in (each for table in playset.tables for each in table.categories):
            begun = category.name.rstrip("… ")
            yield from (f"{begun} {element.lstrip('… ')}" for element in category.elements)


class Numeric(RandomPlayer):
    """Types no letters, and keeps each form that it is shown."""

    def __init__(self, server, seed):
        super().__init__(server, seed, "de")
        self.forms = []

    def text(self, limit):
        return self.chance.choice(["1", "2 3", "4\n5", " ", "6" * 300])[:limit]

    async def value(self, person, command, option, export):
        # Added as a playset, an export gives our Tilt as its own, and so in English.
        return await super().value(
            person, command, option, "1" if command.name == "add" else export
        )

    async def fill_in(self, reply):
        self.forms += [reply.form["title"], *readable(reply.form["components"])]
        return await super().fill_in(reply)


@pytest.mark.parametrize("game", GAMES)
async def test_no_card_form_refusal_or_recap_line_bypasses_the_catalogue(pseudo, server, game):
    exports = [await export_from(server.gm) async for _ in GAMES[game](server)]
    player, shown = Numeric(server, 0), []
    await server.gm.slash("language", language="de")  # /table waiting quotes this table's cards
    # Built-in playsets and game files are in English, and could hide what another game says.
    left_out = "play$" if game == "fiasco" else "play$|fiasco|library"
    player.commands = [c for c in player.commands if not re.match(left_out, c.qualified_name)]
    player.shunned |= {START.verb, CHOOSE.verb}
    for export in (each.replace('"language":"en"', '"language":"de"') for each in exports):
        _, there = await import_anew(server.gm, export)
        server.locale = "de"
        for _ in range(ACTS_A_PHASE):
            await player.act(there.channel, export)
        shown.append((await there.slash("table recap")).text)
        for message in {
            m.id: m for p in player.everyone for m in p.at(there.channel).sees()
        }.values():
            shown += [message.content, *readable(message.stored.components)]
            shown += [data.decode() for name, data in message.files.items() if name.endswith(".md")]
        server.locale = "en-US"

    same_everywhere = [
        *language.LANGUAGES.values(),
        *(cog.title for cog in server.bot.games.values()),
        "Tableside, Spiders, Troll, UTC, 2d6+{Cool} outcomes",
    ]
    same_everywhere += game_files(server)
    same_everywhere += [o.display_name.capitalize() for c in player.commands for o in c.parameters]
    same_everywhere += [server.channel.name, "another", server.bot.user.name]
    same_everywhere += [person.name for person in server.people]
    same_everywhere += [
        *server.typed,
        *proper_names(),
        *(playsets() if game == "fiasco" else ()),
    ]
    known = "\n".join(same_everywhere)
    runs = {
        run: text
        for text in [*shown, *player.forms]
        for run in ENGLISH_RUN.findall(NOT_WORDS.sub("|", text))
    }
    gap = ",? " if game.startswith("custom-") else ", "  # a file's braces make new sentences
    leaks = {
        run: text
        for run, text in runs.items()
        if any(p not in known and p.removeprefix("To ") not in known for p in re.split(gap, run))
    }
    assert not leaks, "\n".join(f"{run} in {text[:100]!r}" for run, text in leaks.items())
    assert widened("How to play") in shown


@pytest.mark.parametrize(
    ("code", "cast"),
    [
        ("de", "Die Besetzung"),
        ("es", "El elenco"),
        ("fr", "Les personnages"),
        ("pt-BR", "O elenco"),
    ],
)
async def test_the_books_own_words_are_in_the_tables_language(server, code, cast):
    async for _ in GAMES["fireside"](server):
        pass
    await server.gm.slash("language", language=code)
    assert cast in (await server.gm.slash("story book")).card.book


async def test_a_new_table_follows_the_servers_locale_then_its_setting(pseudo, server):
    server.locale = "de"
    assert widened("How to play") in (await server.gm.slash("fireside start")).card.buttons
    elsewhere = server.moderator.at(server.new_channel())
    assert (await server.ada.at(elsewhere.channel).slash("language", language="en")).refusal
    await elsewhere.slash("language", language="en")
    await server.restart()
    assert "How to play" in (await elsewhere.slash("fireside start")).card.buttons
    assert widened("How to play") in (await server.gm.slash("table show")).card.buttons


async def test_a_table_stays_in_its_language_when_the_servers_locale_changes(
    pseudo, server, action
):
    server.locale = "de"
    assert "Roll" in (await server.gm.slash("table show")).card.buttons


async def test_whoever_starts_a_game_is_offered_their_own_language(pseudo, server):
    server.locales[server.gm.id] = "de"
    started = await server.gm.slash("fireside start")
    assert "How to play" in started.card.buttons
    [offer] = started.whisper.buttons
    await server.gm.press(offer)
    assert server.sql("SELECT language FROM tables") == [("de",)]


async def test_changing_language_redraws_waiting_cards_and_the_story_follows(
    pseudo, server, action
):
    await server.bo.slash("roll", what="d6")
    assert "Only the GM" in (await server.ada.slash("language", language="de")).refusal
    await server.gm.slash("language", language="de")
    assert widened("Roll") in action.buttons
    assert widened("rolls") in (await server.ada.slash("table recap")).card.file
    _, there = await import_anew(server.gm, await export_from(server.gm))
    assert widened("Roll") in there.sees()[0].buttons


async def test_a_private_answer_is_in_ones_own_language_but_quotes_the_tables_buttons(
    pseudo, server, action
):
    server.locales[server.bo.id] = "de"
    told = (await server.bo.press("Roll")).refusal
    assert (widened("roll") in told, "Aid" in told, "Roll" in action.buttons) == (True, True, True)


async def test_a_language_that_we_lack_gives_way_to_the_tables(pseudo, server, action):
    server.locales[server.bo.id] = "ja"
    await server.gm.slash("language", language="de")
    assert widened("roll") in (await server.bo.press(widened("Roll"))).refusal


async def test_done_is_said_in_ones_own_language(pseudo, server, action):
    server.locales[server.gm.id] = "de"
    await server.gm.slash("table end")
    assert widened("Done") in (await server.gm.press(widened("End the game"))).whisper.text


async def test_a_surprise_character_is_in_the_tables_language(pseudo, server, action):
    server.locales[server.bo.id] = "de"
    form = await server.bo.press("Surprise me")
    assert ENGLISH_RUN.search(form.fields["role"]["value"])
    assert not ENGLISH_RUN.search(form.form["title"])


async def test_nothing_is_offered_and_read_in_ones_own_language(pseudo, server, action):
    server.locales[server.gm.id] = "de"
    assert await server.gm.suggestions("fireside risk", "against") == [widened("Nothing")]
    await server.gm.slash("fireside monster", name="Troll")
    assert (await server.gm.slash("fireside risk", against=widened("Nothing"))).saved


async def test_what_an_import_owes_is_replayed_in_its_own_language(pseudo, server, action):
    await server.gm.slash("language", language="de")
    export, there = await export_from(server.gm), server.gm.at(server.new_channel())
    for path in f"/channels/{there.channel.id}/*", "/webhooks/*":
        server.env.inject_error("*", path, status=503, times=None)
    await there.actor.slash(there.channel, "table import", file=("game.json", export.encode()))
    server.env.backend.faults.clear()
    await server.restart()
    assert any(widened("How to play") in message.buttons for message in there.sees())


async def test_descriptions_are_translated_and_names_are_not(pseudo, server):
    await server.restart()
    [*_, synced] = (r.json for r in server.env.http_requests if r.path.endswith("/commands"))
    roll = next(command for command in synced if command["name"] == "roll")
    assert roll["description_localizations"]["de"] == widened(roll["description"])
    assert not roll.get("name_localizations")
