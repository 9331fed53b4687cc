import pytest

from rules.core.notebook import Entry
from rules.fiction_first import FictionFirst, allies, contests, last_breath, opponents
from rules.fiction_first.game import MOST_OPPONENTS
from tests.rules.fiction_first.campaign import BRAM, GM, MIRA


def person(name, text):
    return Entry(kind="person", name=name, text=text, author=GM)


PEOPLE = [
    person("The Duke", "Owns the watch. Never forgets a face\n- Rich"),
    person("the guard", "Has a dog"),
]


def offered(table, number, people=()):
    return table.play(GM, opponents.candidates, number, people)


def test_the_notebooks_people_are_offered_with_what_is_written_about_them(table):
    table.throw(table.contest(theirs="He is alert"), 6, 1)
    number = table.play(MIRA, contests.call, "I get in")
    candidates = offered(table, number, PEOPLE)
    assert [each.name for each in candidates.known.values()] == ["The guard", "The Duke"]
    ticks = {tick.advantage.text: tick.key for tick in candidates.ticks()}
    assert list(ticks) == [
        "Terrified of dogs",
        *("He is alert", "Has a dog"),
        *("Owns the watch.", "Never forgets a face", "Rich"),
    ]
    table.play(GM, opponents.oppose, number, candidates, "", "He wins", picked=[ticks["Rich"]])
    side = table.game.contests.open[number].opposition
    assert (side.name, side.typed) == ("The Duke", "Rich")


def test_whoever_is_named_has_their_advantages_offered_first(table):
    people = [person(f"Villager {n}", f"Secret {n}") for n in range(500)]
    number = table.play(MIRA, contests.call, "I ask")
    table.play(GM, contests.oppose, number, "villager 499", "They refuse")
    assert next(offered(table, number, people).ticks()).advantage.text == "Secret 499"


def test_a_picked_opponent_and_another_typed_name_are_not_guessed_between(table):
    number = table.play(MIRA, contests.call, "I get in")
    candidates = offered(table, number, PEOPLE)
    args = number, candidates, "The cook", "No"
    assert "The cook" in table.refusal(
        GM, opponents.oppose, *args, known=next(iter(candidates.known))
    )
    assert "changed" in table.refusal(GM, opponents.oppose, *args, picked=["gone-by"])


def test_an_opponent_gathers_advantages_and_the_longest_unseen_are_forgotten(table):
    table.throw(table.contest(theirs="He is alert"), 6, 1)
    table.throw(table.contest(theirs="He is tall\nhe is ALERT"), 6, 1)
    table.throw(table.contest(theirs="He is cross"), 6, 1)
    [guard] = table.game.opponents
    assert [each.text for each in guard.advantages] == ["He is cross", "He is tall", "he is ALERT"]
    side = [*table.game.contests.results.values()][-1].opposition
    for n in range(MOST_OPPONENTS):
        table.game.remember(side.model_copy(update={"name": f"Wolf {n}"}))
    assert [each.name for each in table.game.opponents][:: MOST_OPPONENTS - 1] == [
        "Wolf 39",
        "Wolf 0",
    ]


def test_an_ally_who_dies_takes_their_advantages_and_their_weakness_out_of_the_contest(table):
    number = table.play(BRAM, contests.call, "We find the way")
    table.play(MIRA, allies.join, number, "I know these marshes")
    candidates = offered(table, number)
    dogs = [tick.key for tick in candidates.ticks()]
    table.play(
        GM, opponents.oppose, number, candidates, "Fog", "Lost", picked=dogs, environment=True
    )
    assert [side.bonus for side in table.game.contests.open[number].sides] == [1, 1]
    table.play(GM, last_breath.reveal, table.last_breath(1, 6))
    contest = table.game.contests.open[number]
    assert ([side.bonus for side in contest.sides], contest.seats) == ([0, 0], [BRAM])


def test_the_first_format_gains_its_people_and_its_past_opponents():
    ours = {"seat": MIRA, "by": MIRA, "outcome": "Past", "ready": True}
    # Two arguments when they were saved, though one by today's reading.
    argued = [{"by": GM, "source": "typed", "text": f"Wach, weil {why}"} for why in "AB"]
    theirs = {"name": "Guard", "by": GM, "outcome": "No", "ready": True, "advantages": argued}
    state = {
        "contests": {"results": {"1": {"player": ours, "opposition": theirs, "dice": [[6, 1]]}}},
        "breaths": {"results": {"2": {"seat": BRAM, "die": 1, "gm_die": 6}}},
        "fallen": [{"seat": BRAM, "evening": 1, "character": {}}],
    }
    game = FictionFirst.model_validate(FictionFirst.upgrade(state, 1))
    assert game.contests.results[1].player.person == MIRA
    assert game.breaths.results[2].person == game.fallen[0].player == BRAM
    assert [(each.name, len(each.advantages)) for each in game.opponents] == [("Guard", 2)]
    with pytest.raises(ValueError, match="never had a format 0"):
        FictionFirst.upgrade(state, 0)
