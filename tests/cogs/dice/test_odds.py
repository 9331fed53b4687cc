import io
import re
import subprocess
import sys

import pytest
from PIL import Image

from cogs.dice.chart import percent
from cogs.dice.odds_card import odds_card
from cogs.dice.odds_job import odds_of
from rules.dice import parse_all


async def test_a_saved_move_has_each_bands_chance_and_a_chart_with_alt_text(server):
    await server.ada.slash("roll", what="2d6: 10+ hit, 7-9 mixed, else miss", save="aggro")
    answer = (await server.ada.slash("odds", what="aggro +1; d20+5>=15")).whisper
    for figure in "28% hit", "44% mixed", "28% miss", "Mean 8\n", "5 to 11", "55% to", "Mean 15.5":
        assert figure in answer.text
    assert "sample" not in answer.text
    assert Image.open(io.BytesIO(answer.files["picture.png"])).mode == "RGB"
    assert "3: 3%, 4: 6%" in str(answer.stored.components)


@pytest.mark.parametrize(("what", "cause"), [("jump", "plain dice"), ("2d6+", "missing")])
async def test_what_roll_would_not_take_has_no_odds(server, what, cause):
    assert cause in (await server.ada.slash("odds", what=what)).refusal


async def test_a_roll_that_is_too_slow_is_sampled_and_says_so(server):
    answer = (await server.ada.slash("odds", what="d6; 900d20kh400")).whisper.text
    easy, hard = answer.split("900d20")
    assert ("Mean 3.5" in easy, "sample of" in easy, "sample of" in hard) == (True, False, True)
    assert 6000 < float(re.search(r"Mean ([\d,.]+)", hard)[1].replace(",", "")) < 6900


async def test_a_roll_that_never_has_a_total_is_refused(server):
    assert "zero" in (await server.ada.slash("odds", what="d6/0")).refusal


@pytest.mark.parametrize(
    "text",
    ["d1", "d666", "d6*-1000000*1000000", "3d6kh1 outcomes", "d6: 6+ a", "2d6: critical: a, 7+ b"],
)
def test_any_shape_of_odds_can_be_drawn(text):
    card = odds_card(parse_all(text), odds_of(parse_all(text)))
    assert Image.open(io.BytesIO(card.picture.draw())).size == (800, 400)
    assert len(card.alt) < 1000


def test_a_percentage_is_never_rounded_to_never_or_always():
    shown = list(map(percent, [0, 0.001, 0.125, 0.145, 0.999, 1]))
    assert shown == ["0%", "<1%", "13%", "15%", ">99%", "100%"]


def test_the_bot_itself_never_loads_icepool():
    code = "import sys, cogs.roll; sys.exit('icepool' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_a_saved_roll_takes_a_target_or_another_side(server):
    await server.ada.slash("roll", what="d20+5", save="stealth")
    what = "stealth >=15; stealth vs d20; d6 vs each 2d10 outcomes"
    answer = (await server.ada.slash("odds", what=what)).whisper.text
    for figure in "55% to succeed", "70% that the first", "4% that they tie", "9% It works (2)":
        assert figure in answer
