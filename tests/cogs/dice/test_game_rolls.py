"""`/roll` and `/odds` at a table whose game has rolls of its own."""

import pytest


@pytest.fixture
async def ada(server):
    """Ada, at an Open table that has saved a roll."""
    await server.gm.slash("play", game="Open table")
    await (await server.bo.press("Save a roll")).submit(name="Keep cool", dice="2d6+1 outcomes")
    return server.ada


async def test_the_games_rolls_are_suggested_first_and_have_odds(ada):
    await ada.slash("roll", what="d20")
    assert await ada.suggestions("roll", "what") == ["Keep cool", "d20"]
    assert "28% It works" in (await ada.slash("odds", what="keep cool")).whisper.text


async def test_however_it_is_asked_for_no_total_is_posted(ada):
    await ada.slash("roll", what="d20+5", save="spot", secret=True)
    for what in [
        *["keep cool secret", "secret keep cool", "keep cool secert", "keep cool secret:True"],
        *["keep cool hidden ledge", "d20 secret", "d20 find secret door", "spot", "spot +1"],
    ]:
        assert not (await ada.slash("roll", what=what)).public, what
    notice = (await ada.slash("roll", what="keep cool blind")).card.text
    assert ("rolls blind" in notice, "=" in notice) == (True, False)


@pytest.mark.parametrize("what", ["keep cool find secret door", "2d6+1 find secret door"])
async def test_a_doubt_that_is_settled_in_public_makes_the_games_roll(server, ada, what):
    asked = (await ada.slash("roll", what=what)).whisper
    server.script(3, 4)
    card = (await ada.press(list(asked.buttons)[-1])).card
    assert ("= 8" in card.text, "find secret door" in card.text) == (True, True)


@pytest.mark.parametrize(
    ("what", "faces", "shown"),
    [
        ("prowl +1d", [6, 6, 1], ["prowl", "Critical"]),
        ("d6+2 vs 2d10", [4, 3, 5], ["The second is higher"]),
        ("repeat(ceil(d6/2), 2)", [5, 1], ["= 3", "= 1"]),
    ],
)
async def test_plain_and_saved_dice_are_read_as_anywhere(server, ada, what, faces, shown):
    await ada.slash("roll", what="2d6kh1 outcomes", save="prowl")
    server.script(*faces)
    text = (await ada.slash("roll", what=what)).card.text
    assert [words for words in shown if words not in text] == []


async def test_the_story_keeps_the_words_of_each_repeat(server, ada):
    server.script(6, 5, 1, 2)
    await ada.slash("roll", what="2#2d6 outcomes: 7+ hit, else miss")
    assert "11 → hit; 3 → miss" in (await ada.slash("table recap")).card.file
