"""Where a roll may have been meant to be hidden, its total is never posted."""

import pytest

from tests.simulated import simulate


async def recap(server):
    return (await server.gm.slash("table recap")).card.file


async def test_however_it_is_asked_for_no_total_is_posted(server, action):
    await server.bo.slash("roll", what="d20+5", save="stealth")
    for what in [
        *["d20+5 perception blind", "2d6+1 outcomes blind", "d20+5 secret perception"],
        *["d20 blind stealth", "d20 stealth hidden", "d20 secert", "d20 find secret door"],
        *["2d6: 10+ hit, else miss secret", "d20 blind:True", "d20 secret:True"],
        *["stealth adv secret", "secret stealth", "stealth +1 blind spot", "sneak past secret"],
        *["spot secret d20", "d6; d20 gm only"],
    ]:
        reply = await server.bo.slash("roll", what=what)
        assert reply.private or "rolls blind" in reply.card.text, what
        assert all("rolls blind" in card.text and "=" not in card.text for card in reply.public)
    assert (await recap(server)).count("rolls") == 1


@pytest.mark.parametrize("what", ["spot secret d20", "secert d20", "/sroll d20", "d20 blind spot"])
async def test_nor_away_from_a_table(server, what):
    assert not (await server.bo.slash("roll", what=what)).public


async def test_a_word_that_may_be_a_label_is_asked_about_and_kept(server, action):
    asked = await server.bo.slash("roll", what="d20 blind the guard")
    assert "Should this roll be hidden?" in asked.refusal
    assert list(asked.whisper.buttons) == ["Roll 1d20 blind", "Roll 1d20 in secret", "Roll 1d20"]
    await server.restart()
    assert "1d20 · blind the guard\n[" in (await server.bo.press("Roll 1d20")).card.text
    await server.bo.slash("roll", what="d20 blind the guard")
    assert "rolls blind" in (await server.bo.press("Roll 1d20 blind")).card.text


async def test_a_roll_that_was_saved_or_remembered_hidden_stays_hidden(server, action):
    await server.bo.slash("roll", what="d20 # eyes", save="spot", secret=True)
    await server.bo.slash("roll", what="d20", save="hark", blind=True)
    [recent] = [text for text in await server.bo.suggestions("roll", "what") if "eyes" in text]
    await server.restart()
    for what in "spot", "spot +1", recent:
        assert "· eyes" in (await server.bo.slash("roll", what=what)).refusal
    assert "rolls blind" in (await server.bo.slash("roll", what="hark")).card.text


async def test_an_action_that_ends_in_secret_is_asked_about_first(server, action):
    assert "everyone would see" in (await server.bo.slash("roll", what="pry in secret")).refusal
    assert "“pry in secret”" in (await server.bo.press("It's an action")).card.text
    assert (await server.ada.slash("roll", what="open the secret door")).public


@pytest.mark.parametrize("hidden", ["", " secret", " blind"])
@pytest.mark.parametrize(
    ("what", "faces", "told"),
    [
        ("d20+5>=15", [10], "15 (success)"),
        ("2#d6 [a · b] <= 3", [4, 3], "4 (failure), 3 (success)"),
        ("2#2d6: 10+ hit, else miss", [5, 5, 1, 2], "10 → hit; 3 → miss"),
        ("2d6 outcomes", [4, 4], "8 → It works, at a price"),
        ("d6+2 vs 2d10", [4, 3, 5], "6 against 8"),
        ("d6+2 vs each 2d10: 2 yes, else never", [4, 3, 5], "6, beating 2 dice → yes"),
    ],
)
async def test_the_story_keeps_each_verdict_and_outcome(server, action, what, faces, told, hidden):
    server.script(*faces)
    await server.gm.slash("roll", what=what + hidden)
    if hidden == " blind":
        await server.gm.press("See result")
    if hidden:
        await server.gm.press("Reveal")
    assert told in await recap(server)


@pytest.mark.parametrize("own", ["fr", "en-US"])
async def test_a_revealed_ready_outcome_is_in_the_tables_language(tmp_path, errors, own):
    async with simulate(tmp_path) as server:
        server.locale, server.locales[server.gm.id] = "fr", own
        await server.gm.slash("fireside start")
        await server.gm.slash("language", language="fr")
        server.script(6, 6)
        secret = (await server.gm.slash("roll", what="2d6 outcomes secret")).whisper
        words = secret.text.splitlines()[0].removeprefix("### ")
        revealed = await server.gm.press(next(iter(secret.buttons)), on=secret)
        assert words != "It works"
        assert words in revealed.card.text
        assert f"12 → {words}" in await recap(server)
        await server.gm.slash("language", language="en")
        assert "12 → It works" in await recap(server)
