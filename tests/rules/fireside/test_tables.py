import pytest

from cogs.fireside import tables
from rules.fireside import characters, ideas, stress
from rules.fireside.state import Fireside
from rules.fireside.tones import PIECES, PremiseRows, surprise
from tests.dice import seeded
from tests.rules.fireside.story import ADA, GM

TONES = pytest.mark.parametrize("tone", tables.tones().tones, ids=lambda tone: tone.key)


@TONES
def test_rerolls_show_every_row_before_any_comes_back(tone):
    draw, premises = PremiseRows(3, 1, 4, 1), []
    for _ in range(10):
        premises.append(draw.premise(tone))
        draw = draw.rerolled(*PIECES)
    for piece in PIECES:
        assert len({getattr(premise, piece) for premise in premises}) == 10


@TONES
def test_six_surprises_at_one_table_share_nothing(story, tone):
    for seat in range(6):
        sheet = surprise(story.game, story.seats.turn(seat, dice=seeded(0)), tone)
        story.do(seat, characters.write, sheet)
    for fact in ("name", "role", "flaw", "something"):
        assert len({getattr(story.game.sheet(seat), fact) for seat in range(6)}) == 6


@pytest.mark.parametrize(("flaw", "something"), [("", ""), ("Vain", ""), ("", "A key")])
def test_ideas_use_only_what_the_sheet_has(story, flaw, something):
    story.do(ADA, characters.write, characters.read_sheet("Wren", "", "", flaw, something))
    story.monster("epic")
    card = story.open()
    story.roll(card, 4)
    moment = story.do(GM, ideas.moment, card)
    for row in range(24):
        offered = ideas.offer(tables.ideas(), moment, "Wren", row)
        assert offered[0].text.template in tables.ideas().high.complications
        assert sum("Troll" in idea.text for idea in offered) == 1
        used = [idea.uses for idea in offered if idea.uses]
        assert [(flaw or something) in use for use in used] == [True] * bool(flaw or something)


def test_an_overstress_is_as_bad_as_the_roll_that_caused_it(story):
    story.do(GM, stress.change, ADA, 4)
    card = story.open(ADA, "push")
    story.judge(card, risk="low")
    story.roll(card, 6, 6)
    assert story.do(GM, ideas.moment, story.game.waiting()[0]).risk == "low"


def test_a_state_of_format_one_gains_its_authors_and_names():
    action = {"seat": 1, "what": "leap", "risk": "low", "against": None, "attack": False}
    result = {"action": action, "dice": [6], "stress": 0, "damage": 0, "totals": {"1": 0}}
    old = {
        "characters": {"1": {"sheet": {"name": "Wren"}, "scars": ["A limp"]}},
        "rolls": {"results": {"1": result}},
    }
    game = Fireside.model_validate(Fireside.upgrade(old, 1))
    assert game.characters[1].scar_authors == [1]
    assert game.rolls.results[1].played(1) == (1, "Wren")
    assert game.rolls.results[1].action.author == 1
