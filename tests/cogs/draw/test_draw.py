import json
import re

import pytest

CARD = re.compile(r"(?:\d+|Ace|Jack|Queen|King) of \w+")
OMENS = ["crow", "comet", "cracked bell"]


async def add(person, name, text, **options):
    await person.slash("library add", file=(name, text.encode()), **options)
    return await person.press("Save")


@pytest.fixture
async def table(server):
    await server.gm.slash("fireside start")
    await add(server.gm, "Omens.txt", "\n".join(OMENS))
    return server


async def story(server):
    return (await server.gm.slash("table recap")).card.file


def omen(reply):
    [found] = [omen for omen in OMENS if omen in reply.text]
    return found


async def moved(server):
    """Export the game, import it in another channel, and return the file and that channel."""
    [file] = (await server.gm.slash("table export")).whisper.files.items()
    channel = server.new_channel()
    await server.gm.at(channel).slash("table import", file=file)
    return json.loads(file[1]), channel


async def test_a_table_shows_its_roll_and_entry_with_no_game(server):
    await add(server.ada, "a.txt", "Market\n2-6 Shut\n7-12 {2d6} stalls and {Name}")
    server.script(3, 4, 1, 2, 1, 1, 1)
    card = (await server.bo.slash("draw", what="mark")).card
    assert "3 stalls and Abeni Adeyo" in card.text
    assert "Bo · Market · 2d6 = 7" in card.text
    server.script(1, 1)
    assert "Shut" in (await server.cy.press("Draw again")).card.text


@pytest.mark.parametrize("game", ["fireside", "fiction", "fiasco"])
async def test_in_any_game_a_draw_goes_into_the_story_and_can_be_told(server, game):
    await server.gm.slash("play", game=game)
    server.script(1, 2)
    first = (await server.ada.slash("draw", what="Complication")).card
    second = (await server.ada.press("Draw again")).card
    await (await server.ada.press("What happened?", on=first)).submit(text="The bridge falls.")
    await (await server.ada.press("What happened?", on=second)).submit(text="It was Tam.")
    assert "The bridge falls." in first.text
    assert "The bridge falls." not in second.text
    assert re.search(
        "draws from Complication: The way back is closed.*bridge falls.*wrong person.*Tam",
        await story(server),
        re.DOTALL,
    )


@pytest.mark.parametrize(
    ("what", "faces", "answer"),
    [
        ("Is it locked?", [51], "Yes, but there is a catch."),
        ("yes or no is it locked?", [50], "No, but not entirely."),
        ("Yes or no, almost certain: is it locked?", [100], "Yes, and more."),
        ("yes or no unlikely is it locked?", [35, 2], "No. A twist: There is less time"),
    ],
)
async def test_the_oracle_answers_a_question(table, what, faces, answer):
    table.script(*faces)
    assert answer in (await table.gm.slash("draw", what=what)).card.text
    assert f"s it locked?” {answer}" in await story(table)


async def test_suggestions_offer_tables_decks_and_the_odds_of_a_question(table):
    ada = table.ada
    assert (await ada.suggestions("draw", "what"))[:2] == ["Omens", "Yes or no"]
    assert await ada.suggestions("draw", "what", "OME") == ["Omens", "Omens, as a deck"]
    await ada.slash("draw", what="Omens (deck)")
    assert await ada.suggestions("draw", "what", "ome") == ["Omens · 2 cards left", "Omens"]
    assert "Yes or no, likely: Is he in?" in await ada.suggestions("draw", "what", "Is he in?")
    assert "no table or deck called “hats”" in (await ada.slash("draw", what="hats")).refusal


async def test_a_deck_repeats_nothing_until_it_is_shuffled(table):
    first = await table.ada.slash("draw", what="omens deck")
    assert "2 cards left" in first.text
    await table.restart()
    others = [await person.press("Draw again") for person in (table.bo, table.cy)]
    assert sorted(map(omen, [first, *others])) == sorted(OMENS)
    assert "has 0 cards left" in (await table.ada.press("Draw again")).refusal
    assert "Ada shuffles Omens" in (await table.ada.press("Shuffle")).text
    assert "2 cards left" in (await table.bo.press("Draw again")).text
    assert "shuffled since" in (await table.bo.press("Shuffle", on=first.card)).refusal


@pytest.mark.parametrize(("what", "size"), [("cards", 52), ("jokers", 54)])
async def test_playing_cards_are_all_there_and_a_thread_shares_them(table, what, size):
    people = table.ada, table.bo.at(table.new_thread()), table.cy
    counts = 20, 20, size - 40
    hands = [await p.slash("draw", what=what, count=n) for p, n in zip(people, counts, strict=True)]
    assert len(set(CARD.findall(" ".join(hand.text for hand in hands)))) == 52
    assert "0 cards left" in hands[-1].text


async def test_undo_puts_a_card_back_and_the_next_game_has_a_whole_deck(table):
    await table.ada.slash("draw", what="3 cards")
    await table.ada.press("Draw again")
    assert "only the GM" in (await table.ada.slash("table undo")).refusal
    await table.gm.slash("table undo")
    assert "48 cards left" in (await table.ada.slash("draw", what="cards")).text
    await table.gm.slash("table end")
    await table.gm.press("End the game")
    await table.gm.slash("fireside start")
    assert "51 cards left" in (await table.ada.slash("draw", what="cards")).text


async def test_a_deck_outlasts_its_file_and_travels_in_an_export(table):
    first = await table.ada.slash("draw", what="omens deck")
    await table.gm.slash("library remove", title="Omens")
    _, channel = await moved(table)
    others = [await table.bo.at(channel).slash("draw", what="omens") for _ in range(2)]
    assert sorted(map(omen, [first, *others])) == sorted(OMENS)


@pytest.mark.parametrize(
    "asked",
    [
        {"what": "omens deck", "secret": True},
        {"what": "omens secret"},
        {"what": "omens secret:True"},
    ],
)
async def test_a_secret_draw_is_the_drawers_until_they_reveal_it(table, asked):
    drawn = await table.ada.slash("draw", **asked)
    secret = omen(drawn.whisper)
    assert secret not in drawn.card.text + json.dumps(drawn.card.stored.components)
    assert secret not in await story(table)
    reveal = drawn.whisper.buttons["Reveal"]
    await table.restart()
    for label in "Look", "Reveal":
        assert "Only Ada" in (await table.gm.press(label, on=drawn.card)).refusal
    assert omen(await table.ada.press("Look")) == secret
    assert omen((await table.ada.press("Reveal", on=drawn.whisper)).card) == secret
    assert secret in await story(table)
    assert "revealed" in (await table.ada.press_late(reveal, drawn.whisper)).refusal


async def test_undo_tells_nobody_what_a_secret_draw_was(table):
    drawn = await table.ada.slash("draw", what="omens deck", secret=True)
    assert omen(drawn.whisper) not in (await table.gm.slash("table undo")).text + await story(table)
    assert "taken back" in (await table.ada.press("Reveal", on=drawn.whisper)).refusal


async def test_a_secret_stays_with_its_drawer_when_their_seat_is_handed_on(table):
    await table.ada.slash("fireside roll", what="climb")
    drawn = await table.ada.slash("draw", what="omens", secret=True)
    assert "takes over" in (await table.ada.slash("table seat", to=table.bo)).text
    assert "Only Ada" in (await table.bo.press("Look", on=drawn.card)).refusal
    assert omen(await table.ada.press("Look", on=drawn.card)) == omen(drawn.whisper)


async def test_no_count_tells_which_entry_a_secret_draw_gave(table):
    await add(table.gm, "Gift.txt", "{Playing cards}\n{Playing cards} twice")
    assert CARD.search((await table.ada.slash("draw", what="gift", secret=True)).whisper.text)
    assert "51 cards left" in (await table.bo.slash("draw", what="cards")).text


async def test_an_export_is_the_same_whatever_someone_else_drew_in_secret(table):
    states = []
    for face in 1, 3:
        table.script(face)
        await table.ada.slash("draw", what="omens deck", secret=True)
        state = (await moved(table))[0]["state"]
        states.append([state["decks"], [*state["draws"].values()]])
        await table.gm.slash("table undo")
    assert states[0] == states[1]


async def test_after_an_import_a_secret_card_is_still_out_and_is_drawn_afresh(table):
    await table.ada.slash("draw", what="omens deck", secret=True)
    gms = omen((await table.gm.slash("draw", what="omens deck", secret=True)).whisper)
    _, channel = await moved(table)
    gm, ada, bo = (person.at(channel) for person in (table.gm, table.ada, table.bo))
    last = await bo.slash("draw", what="omens deck")
    assert "0 cards left" in last.text
    assert omen(await gm.slash("draw", what="My secret draws")) == gms
    assert (await ada.suggestions("draw", "what"))[0] == "My secret draws"
    await ada.slash("draw", what="My secret draws")
    assert "afresh" in (await ada.choose("Omens")).text
    assert {gms, omen(last), omen((await ada.press("Reveal")).card)} == set(OMENS)


async def test_a_secret_draw_with_no_game_is_revealed_once(server):
    drawn = await server.ada.slash("draw", what="cards", secret=True)
    assert not drawn.public
    reveal = drawn.whisper.buttons["Reveal"]
    await server.restart()
    shown = (await server.ada.press("Reveal")).card
    assert CARD.findall(shown.text) == CARD.findall(drawn.text)
    assert "whole deck" in shown.text
    assert "revealed" in (await server.ada.press_late(reveal, drawn.whisper)).refusal


async def test_erasure_takes_someones_questions_and_secrets(table):
    await table.ada.slash("draw", what="Is the marmoset awake?")
    await table.ada.slash("draw", what="Is the marmoset armed?", secret=True)
    await table.bot.eraser.erase(table.ada.id)
    assert "marmoset" not in table.dump()


async def test_a_servers_table_takes_a_name_from_ours_without_changing_ours(server):
    await add(server.ada, "Twist.txt", "@everyone **ducks**\n@everyone **ducks**")
    assert (
        r"\@everyone \*\*ducks\*\*" in (await server.bo.slash("draw", what="twist")).card.markdown
    )
    assert "Twist (Tableside)" in await server.bo.suggestions("draw", "what", "twist")
    server.script(5, 1)
    assert "has been listening" in (await server.bo.slash("draw", what="yes or no")).text


@pytest.mark.parametrize(
    "typed",
    ["secret: {}", "(secret) {}", "{} (hidden)", "privately {}", "Geheim {}", "secret:True {}"],
)
async def test_a_question_that_was_marked_secret_is_never_posted(table, typed):
    drawn = await table.ada.slash("draw", what=typed.format("Is Bo the traitor?"))
    assert "traitor" not in drawn.card.text
    assert "“Is Bo the traitor?”" in drawn.whisper.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a card", "51 cards left"),
        ("3 guards at the gate?", "“3 guards at the gate?”"),
        ("Hidden door?", "“Hidden door?”"),
    ],
)
async def test_a_draw_is_read_as_people_type_it(table, typed, shown):
    assert shown in (await table.ada.slash("draw", what=typed)).card.text


async def test_a_deck_can_be_named_in_the_tables_language_or_the_drawers(table):
    await table.gm.slash("language", language="de")
    for name, left in ("Spielkarten", 51), ("Playing cards", 50):
        assert f"noch {left} Karten" in (await table.ada.slash("draw", what=name)).card.text


async def test_a_secret_draw_can_be_revealed_after_the_end(table):
    secret = omen((await table.ada.slash("draw", what="omens secret")).whisper)
    await table.gm.slash("table end")
    await table.gm.press("End the game")
    menu = (await table.gm.press("Menu")).whisper
    await table.gm.slash("play", game="Open table")
    assert secret in "".join(each.text for each in (await table.ada.press("Reveal")).public)
    await table.ada.slash("table past")
    await table.ada.choose("Fireside")
    assert secret in (await table.ada.press("Recap")).whisper.file
    assert "nothing to undo" in (await table.gm.choose("Undo", menu)).refusal
