from collections import Counter
from itertools import product

import pytest

from rules.core import Refusal
from rules.core.deck import Deck
from rules.oracles import Drawer, RandomTable, Row, Track, by_name, faults, read_totals
from tests.dice import Scripted


def ranged(*totals, dice=""):
    return RandomTable.ranged("T", [Row(*read_totals(each), each) for each in totals], dice)


def lists(**entries):
    return by_name(RandomTable.listing(name, texts) for name, texts in entries.items())


@pytest.mark.parametrize(
    ("totals", "die"),
    [
        (["1-3", "4"], "d4"),
        (["7 – 12", "2-6"], "2d6"),
        (["3-10", "11 to 18"], "3d6"),
        (["01-40", "41-99", "00"], "d100"),
        (["01-95", "96-00"], "d100"),
        (["00-49", "50-99"], "0–99"),
        (["11-36", "41-66"], "d66"),
        (["1-65", "66"], "1–66"),
        (["2-11", "12+"], "2d6"),
    ],
)
def test_the_totals_tell_the_dice(totals, die):
    assert ranged(*totals).die == die


@pytest.mark.parametrize(
    ("totals", "dice", "fault"),
    [
        (["1-3", "5-6"], "", "nothing for 4"),
        (["1-3", "3-6"], "", "two entries for 3"),
        (["1-3", "4-5"], "d6", "nothing for 6"),
        (["1", "2-12"], "2d6", "1, which can't be rolled"),
        (["11-16", "22-66"], "", "nothing for 21"),
        (["1-99999"], "", "up to 10,000"),
        (["1-6"], "a hat", "can't be rolled with"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(totals, dice, fault):
    with pytest.raises(Refusal, match=fault):
        ranged(*totals, dice=dice)


def test_two_dice_make_the_middle_likelier():
    table = ranged("2", "3-6", "7-11", "12")
    throws = product(range(1, 7), repeat=2)
    seen = Counter(table.row(table.roll(Scripted(*faces))).text for faces in throws)
    assert seen == {"2": 1, "3-6": 14, "7-11": 20, "12": 1}


def test_a_list_of_66_is_rolled_evenly():
    table = RandomTable.listing("T", map(str, range(66)))
    assert [table.row(table.roll(Scripted(n))).text for n in range(1, 67)] == table.entries


def test_a_stored_table_is_checked_again():
    stored = ranged("1-3", "4-6").model_dump_json()
    assert RandomTable.model_validate_json(stored).row(4).text == "4-6"
    with pytest.raises(ValueError, match="one row for each total"):
        RandomTable.model_validate_json(stored.replace("[4,", "[5,"))


def test_braces_roll_and_draw_and_anything_else_stays():
    tables = lists(Loot=["{2d6} {COINS} in {a box}"], Coins=["pence", "crowns"])
    drawn = Drawer(tables, Scripted(1, 3, 4, 2)).draw(tables["loot"])
    assert (drawn.text, drawn.total) == ("7 crowns in {a box}", 1)


def test_a_game_can_give_braces_its_own_meaning():
    drawer = Drawer({}, Scripted(2), other={"Oil -1": ""}.get)
    assert drawer.fill("Burn {d4}.{Oil -1}") == "Burn 2."


def chain(length):
    return lists(**{f"t{n}": [f"{{t{n + 1}}}"] for n in range(length)}, **{f"t{length}": ["end"]})


def test_tables_nest_ten_deep_and_no_deeper():
    assert not list(faults(chain(10)))
    assert Drawer(chain(10), lambda sides: 1).fill("{t0}") == "end"
    assert [fault.table for fault in faults(chain(11))] == ["t0"]


def test_a_loop_is_named_and_cannot_hang_a_draw():
    tables = lists(A=["{B}"], B=["{C}"], C=["{A}"])
    assert "A → B → C → A" in next(faults(tables)).message
    with pytest.raises(Refusal, match="10 deep"):
        Drawer(tables, lambda sides: 1).draw(tables["a"])


def test_an_entry_cannot_multiply_without_end():
    tables = lists(A=["{B}" * 30], B=["{C}" * 30], C=["x"])
    assert "more than 200" in next(faults(tables)).message
    with pytest.raises(Refusal, match="more than 200"):
        Drawer(tables, lambda sides: 1).draw(tables["a"])


def test_a_deck_repeats_nothing_until_it_is_shuffled():
    table = RandomTable.listing("Omens", "abc", deck=True)
    drawer = Drawer({}, lambda sides: 1)
    texts = [drawer.draw(table).text for _ in range(4)]
    assert texts == ["a", "b", "c", "(no cards are left in Omens)"]
    drawer.deck(table).shuffle()
    assert drawer.draw(table).text == "a"


def test_a_corrected_deck_keeps_out_what_was_drawn():
    deck = Deck(name="D", cards=["a", "a", "b", "c"], drawn=[1, 3])
    deck.restock(["z", "a", "a", "b"])
    assert (deck.drawn, deck.left) == ([1], 3)


def test_a_track_stops_at_its_ends():
    track = Track(low=-1, high=3)
    assert [track.moved(2, by) for by in (-9, 0, 1, 9)] == [-1, 2, 3, 3]
