import itertools
import logging
import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.language import voice
from bot.text import clip, size
from rules.core import Phrase
from tests.cogs.by_post.places import thread
from tests.cogs.fiasco import play
from tests.cogs.games import GAMES, export_from, import_anew
from tests.cogs.random_player import RandomPlayer, check_limits
from tools.catalogues import TRANSLATED

SOAK = bool(os.environ.get("TABLESIDE_SOAK"))
SEEDS, MOST_ROUNDS = (2, 3) if SOAK else (1, 1)
ACTS_A_PHASE = 60
MOST_UNTRIED = 1 / 20 if SOAK else 1 / 8
"""The share of all commands and controls. Some are five presses deep, and for the GM alone."""


async def tie_with_the_spotlight_away(server):
    """A corner of Fiasco with its own buttons, which chance would not reach."""
    await play.tied_while_away(server)
    yield "tie"


async def every_phase(server):
    exports = []
    for phases in *GAMES.values(), tie_with_the_spotlight_away:
        exports += [await export_from(server.gm) async for _ in phases(server)]
        await server.gm.slash("table delete")
        await server.gm.press("Delete for good")
    return exports


async def play_on(player, export):
    server = player.server
    server.bot.application.owner = SimpleNamespace(id=server.moderator.id, name="Mo")
    server.locale = player.language if player.language != "en" else "en-US"
    reacts = player.chance.random() < 0.7
    _, there = await import_anew(server.gm, export, add_reactions=reacts)
    # simcord answers 404 to taking off a reaction that could not be put on.
    (player.shunned.discard if reacts else player.shunned.add)("story.remove")
    await there.slash("language", language=player.language)
    scene = await thread(server, under=there.channel)
    for _ in range(ACTS_A_PHASE):
        await player.act(there.channel, export, scene)
    for person in player.everyone:
        for message in person.at(there.channel).sees():
            check_limits(message)
    await server.restart()


def complaints(caplog):
    """Return each request that Discord refused, but for reactions where they are not allowed."""
    ours = [r for r in caplog.records if r.name.startswith(("bot.", "cogs."))]
    warnings = [r.getMessage() for r in ours if r.levelno >= logging.WARNING]
    return [warning for warning in warnings if "(403, 50013)" not in warning]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_goes_unanswered_past_a_limit_or_into_the_log(server, caplog, seed):
    """Play on from every phase of every game; in a soak, for several rounds."""
    exports = await every_phase(server)
    player = RandomPlayer(server, seed)
    for number, export in itertools.product(range(MOST_ROUNDS), exports):
        if number and not player.untried():
            break
        await play_on(player, export)
    assert complaints(caplog) == []
    untried = player.untried()
    print("Untried:", *untried)
    allowed = MOST_UNTRIED * (len(untried) + len(player.tried))
    assert len(untried) <= allowed, " ".join(untried)


@pytest.mark.parametrize("language", TRANSLATED)
async def test_each_language_plays_with_nothing_of_ours_cut_short(server, caplog, language):
    exports = await every_phase(server)
    player, cut = RandomPlayer(server, language, language), set()

    def noting(text, limit):
        # A name in it may be too long for any label; our own words must not be.
        if isinstance(text, Phrase) and size(voice().template(text)) > limit:
            cut.add(voice().template(text))
        return clip(text, limit)

    # The languages share out the phases, unless there is time for each to have them all.
    share = exports if SOAK else exports[TRANSLATED.index(language) :: len(TRANSLATED)]
    with patch("bot.forms.clip", noting), patch("bot.messages.layout.clip", noting):
        for export in share:
            await play_on(player, export)
    assert complaints(caplog) == []
    assert cut == set()
