import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.dice import guesses, looks_like_a_roll, parse, parse_all, roll
from tests.dice import seeded
from tests.english import parts_of

SPELLINGS = {
    "1d20": ["d20", "D20", "1 d 20", " 1D20 ", "ｄ２０", "d\u200b20"],
    "2d6 + 1": ["2d6+1", "2 D6 + 1", "2d6\u00a0+\u00a01", "２Ｄ６＋１", "2d6++1", "2d6\n+1"],
    "1d20 - 2": ["d20-2", "d20−2", "d20 – 2", "d20—2", "d20－2"],
    "1d20 + -5": ["d20+-5"],
    "-5 + 1d20": ["-5+d20"],
    "2d6 + 1d4": ["2d6+d4", "2 d6 + 1 d4"],
    "1d10 × 10": ["d10*10", "d10x10", "d10 X 10", "d10 x10", "d10×10"],
    "3 × 2d6": ["3*2d6", "3×2d6"],
    "(1d8 + 4) ÷ 2": ["(d8+4)/2", "( 1d8 + 4 ) ÷ 2"],
    "1d100": ["d%", "1D%"],
    "4dF + 2": ["4df+2", "4 DF + 2"],
    "1dF": ["dF"],
    "ceil(5d6 / 2)": ["CEIL (5d6/2)", "ceiling(5d6÷2)", "Math.ceil(5d6/2)"],
    "4d6 × 1.5": ["4d6*1.5", "4d6 x 1,5"],
    "3#1d8 + 1": ["repeat(d8+1, 3)", "Repeat (3, d8+1)"],
    "1d6 + 2 vs 2d10": ["d6+2 VS. 2d10", "d6+2 versus 2d10", "d6+2 gegen 2w10"],
    "2d6kh1 vs each 2d10": ["d6 adv versus each 2d10", "d6 vs each 2d10 adv"],
    "2d20kh1 + 1 vs 2d20kl1": ["d20+1 adv vs d20 dis"],
    "2d20kl1 ≤ 12": ["d20<=12 adv", "d20 adv <= 12"],
    "2d6kl1": ["0d6kh1", "0d6k"],
    "4d6kh3": ["4d6k3", "4D6KH3", "4d6 k3", "4d6 kh 3", "4d6h3"],
    "2d20kh1": ["2d20kh", "2d20 KH", "2d20k", "d20 adv", "adv d20", "d20 (adv)", "d20adv"],
    "2d20kl1": ["2d20kl", "2d20L1", "d20 dis", "d20 Disadvantage", "d20 at disadvantage"],
    "2d20kh1 + 5": ["d20+5 adv", "d20 adv + 5", "d20+5 with advantage", "2d20kh1+5 advantage"],
    "1d4 + 2d20kh1": ["d4+d20 adv"],
    "2d8kh1 + 1d20": ["d8 adv + d20"],
    "4d6dl1": ["4d6d1", "4d6 d1", "4d6dl", "4d6pl1"],
    "4d6dh1": ["4d6dh1", "4d6ph1"],
    "(1d6, 1d8, 1d10)kh2": ["(d6,d8,d10)k2"],
    "3d6!": ["3d6 !", "3d6e", "3d6 e6", "3d6ie6", "3d6 ie", "3d6!6"],
    "3d6! + 1": ["3d6 ! + 1"],
    "4d6!kh3": ["4d6 ! kh3"],
    "2d10!9": ["2d10 !9", "2d10!>=9", "2d10 ie9"],
    "2d6ro<3": ["2d6 RO < 3"],
    "2d6ro≤2": ["2d6ro<=2"],
    "4d6rr1": ["4d6 rr1", "4d6rr=1"],
    "4d6rr≤2": ["4d6 ir2"],
    "8d6mi2": ["8d6 mi2"],
    "6d10t7": ["6d10 T7", "6d10 >>7", "6d10>=7c"],
    "6d10t≤7": ["6d10tl7", "6d10 <<7"],
    "4d10t8f1": ["4d10 f1 t8"],
    "1d20 + 5 ≥ 15": ["d20+5>=15"],
    "2d20kh1 ≥ 15": ["d20>=15 adv", "d20 adv >= 15"],
    "1d100 ≤ 45": ["d% <= 45"],
    "6#4d6dl1": ["6 4d6d1", "6 # 4d6 d1", "6x4d6d1", "6 X 4d6d1"],
    "3#1d20": ["3xd20", "3 1d20", "3#d20"],
    "3d6 [Fire] + 1d4 [cold]": ["3d6[Fire]+d4 [ cold ]"],
    "5 [str] + 1d20": ["5 [str] + d20"],
    "3d20": ["3w20", "3 W20", "3д20", "3К20"],
    "2d6 - 1": [
        "2d6-1.",
        "２ｄ６ー１",
        "2d6-1。",
        "[[2d6-1]]",
        "/r 2d6-1",
        "!roll 2d6-1",
        "`2d6-1`",
    ],
    "16d6s": ["16d6 sort", "16d6 sorted", "16d6sa", "16W6 sortiert"],
    "6d10t7sd": ["6d10sdt7"],
    "2d6!!5": ["2d6 !!5"],
    "(1d8!, 1d6!)kh1": ["max(d8!,d6!)", "MAX (d8!, d6!)", "{d8!,d6!}kh1"],
    "(1d8, 1d6)kl1": ["min(d8,d6)"],
    "3d6 × 10": ["3d6 x10", "3d6x10"],
}


@pytest.mark.parametrize(
    ("typed", "echo"), [(typed, echo) for echo, all_ in SPELLINGS.items() for typed in all_]
)
def test_each_spelling_is_understood_as_the_same_roll(typed, echo):
    parsed = parse(typed)
    assert (parsed.echo(), parsed.label) == (echo, "")
    assert parse(echo) == parsed


@pytest.mark.parametrize(
    "label",
    [
        *["dex save", "to hit", "Fire", "disarm", "adventure", "dis-ease", "d'Artagnan", "D&D"],
        *["x-ray", "e-mail", "t-rex", "keep watch", "drop the rope", "kick", "fireball", "elf"],
        *["2nd attack", "DC15", "vs 15", "goblin2", "room 2-3", "for 2d6 damage", "(quietly)"],
        *["take advantage of the dark", "create an advantage", "no adv", "Ｆｉｒｅ", "İz", "🔥"],
        *["@everyone", "<@123>", "**bold**", "[here](https://example.com)", "||secret||"],
    ],
)
@pytest.mark.parametrize("notation", ["1d20", "2d6 + 3", "4d6kh3"])
def test_a_label_is_kept_as_typed_and_changes_nothing(notation, label):
    parsed = parse(f"{notation} {label}")
    assert (parsed.echo(), parsed.label) == (notation, label)


@pytest.mark.parametrize(
    ("typed", "echo", "label"),
    [
        ("3d6 # Fire damage", "3d6", "Fire damage"),
        ("d20 #k9 unit +2 adv", "1d20", "k9 unit +2 adv"),
        ("2d6 ! Fire damage", "2d6", "Fire damage"),
        ("2d6 !Fire", "2d6", "Fire"),
        ("2d6 ! 3 goblins", "2d6", "3 goblins"),
        ("2d6! Fire damage", "2d6!", "Fire damage"),
        ("d20+10@Big Swing", "1d20 + 10", "Big Swing"),
        ("d20, stealth", "1d20", "stealth"),
        ("(Attack) d20+5", "1d20 + 5", "Attack"),
        ("d20 + 5 adv stealth", "2d20kh1 + 5", "stealth"),
        ("d20 + 5 Stealth DIS", "2d20kl1 + 5", "Stealth"),
        ("d20 stealth with advantage", "2d20kh1", "stealth"),
        ("d20 adv # +1 sword", "2d20kh1", "+1 sword"),
    ],
)
def test_a_label_can_be_marked_or_stand_beside_advantage(typed, echo, label):
    parsed = parse(typed)
    assert (parsed.echo(), parsed.label) == (echo, label)


@pytest.mark.parametrize(
    "action",
    [
        *["", "  ", "dodge the cart", "2 guards, one door", "d'Artagnan leaps", "defend", "duck"],
        *["10 dwarves attack", "(quietly) open it", "3 doors", "dfend myself", "3x the speed"],
        *["advance", "dis the duke", "D-day", "50/50 chance", "7", "throw 2d6 coins", "run " * 999],
    ],
)
def test_an_action_is_not_notation(action):
    assert parse(action) is None


@pytest.mark.parametrize(
    ("typed", "place", "advice"),
    [
        ("2d6+", "“2d6+”", "number or dice"),
        ("d20 + dex", "“dex”", "number or dice"),
        ("1dd6", "“1d”", "sides"),
        ("2d", "“2d”", "sides"),
        ("d0", "“d0”", "no sides"),
        ("0d6", "“0d6”", "at least one"),
        ("-6#2d6", "“-6#2d6”", "no dice"),
        ("1.5d6", "“.5d6”", "whole numbers"),
        ("sqrt(d20)", "“sqrt”", "ceil"),
        ("d20+log(4)", "“log”", "ceil"),
        ("d20 sqrt(4)", "“sqrt(4)”", "label"),
        ("5d6/2 round up", "“round up”", "ceil(5d6/2)"),
        ("d8 repeat 3", "“repeat 3”", "3#d8"),
        ("d6*1.000", "“.000”", "digits"),
        ("d20 sneak vs d20", "“d20”", "tags"),
        ("d6 vs d8 vs d10", "“d10”", "; between"),
        ("d6 vs each 3d10kh2", "vs each", "plain dice"),
        ("(2d6", "“(2d6”", "Close"),
        ("2d6)", "“)”", "bracket"),
        ("2d6 3", "“3”", "+ or -"),
        ("2d6 1d4", "“1d4”", "+ or -"),
        ("2d6 d8", "“d8”", "put +"),
        ("d20+5 d6", "“5 d6”", "put +"),
        ("2d6 KM1", "“KM1”", "kh3"),
        ("2d6fire", "“fire”", "space"),
        ("4d6kh3x", "“x”", "number"),
        ("2d20+5 kh1", "“kh1”", "right after"),
        ("2d6+1 !", "“!”", "right after"),
        ("2d6 ro", "“ro”", "ro1"),
        ("4d6 drop lowest", "“drop lowest”", "dl1"),
        ("d20 k9 unit", "“k9”", "#"),
        ("4d6d4", "“d4”", "drop 4 of 4"),
        ("4d6kh>3", "“kh>3”", "plain number"),
        ("4d6kh3kl1", "“kl1”", "one of each"),
        ("6d10t7t8", "“t8”", "one of each"),
        ("(d6,d8)", "“(d6,d8)”", "kh2"),
        ("2d6 fire + 1d4 cold", "“+ 1d4 cold”", "[fire]"),
        ("2d6 fire 1d4 cold", "“1d4 cold”", "[fire]"),
        ("d20 stealth +5", "“+5”", "Move it"),
        ("d20+5 x3", "“x3”", "3x"),
        ("4d6kh3 x6", "“x6”", "6x"),
        ("d20 x3", "“x3”", "3x"),
        ("1d20+7 1d20+2", "“1d20+2”", "; between"),
        ("d6 | d8", "“| d8”", "; between"),
        ("2d20k-1", "“k-1”", "kl1"),
        ("(1d4)#(d20+3)", "“#(d20+3)”", "3#d20"),
        ("1d10e[>0]", "“[>0]”", "3d10!>8"),
        ("(d4+1, 3)", "“(d4+1, 3)”", "keep"),
        ("d66rr>10", "“rr>10”", "forever"),
        ("d66!=17", "“!=17”", "No face"),
        ("6000d6; 6000d8", "12,000", "10,000"),
        ("20#d6, 11#d8", "31", "30"),
        ("+d20", "“+d20”", "d20 adv"),
        ("-1d20", "“-1d20”", "d20 dis"),
        ("2d20r1", "“r1”", "ro1 to reroll once, or rr1"),
        ("3d6>=3", "“3d6>=3”", "3d6t3"),
        ("3d6e5", "“e5”", "!5"),
        ("2d6 adv", "“adv”", "3d6kh2"),
        ("d20+d20 dis", "“dis”", "3d6kl2"),
        ("d20! adv", "“adv”", "plain die"),
        ("d20 adv dis", "“adv”", "cancel"),
        ("4d10f1", "“4d10f1”", "t8"),
        ("4dF!", "!", "Fate"),
        ("2d6t7", "“t7”", "No face"),
        ("d1!", "“!”", "forever"),
        ("d6rr<7", "“rr<7”", "forever"),
        ("10001d6", "“10001d6”", "10,000"),
        ("30 400d6", "12,000", "10,000"),
        ("31x1d6", "“31x”", "30"),
        ("d1000001", "“1000001”", "1,000,000"),
        ("(" * 11 + "d6" + ")" * 11, "(((", "10"),
        ("d6+" + "9" * 5000, "5,003", "500"),
    ],
)
def test_broken_notation_is_refused_with_the_place_and_what_to_do(typed, place, advice):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    (said,) = parts_of(refusal.value)
    assert place in said
    assert advice in said


PIECES = [
    *"d D f F % 0 1 2 6 20 999 ２ ٣ ² + - − * x × / ( ) [ ] , . # @ ! < > = >= c İ 🎲".split(),  # noqa: SIM905
    *["d6", "2d6", "d20", "kh", "kl", "k", "dl", "ro", "rr", "r", "e", "ie", "mi", "t", "tl", "l"],
    *["ceil(", "abs(", " vs ", " vs each ", "1.5", "repeat(", " secret"],
    *[" ", " ", " adv", " dis", " fire", "[fire]", "(d6,d8)", "max(", "!!", "s", "w6", "d66", "{"],
]
scraps = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
pools = st.builds(
    "{}{}".format,
    st.sampled_from(["4d6", "3D10", "5 d%"]),
    st.lists(st.sampled_from(["k2", "!", "ro<3", "mi2", "t4f1"]), unique=True).map("".join),
)
sums = st.recursive(
    pools | st.sampled_from(["7", "dF", "d8 [cold]", "(d6,d8)kl", "max(d6!!,2)", "d66s"]),
    lambda inner: (
        st.builds("({})".format, inner)
        | st.builds("{}{}{}".format, inner, st.sampled_from(["+", " - ", "*", "/", "+-"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.text() | scraps | st.builds("{}{}".format, sums, scraps))
def test_any_text_is_an_action_a_refusal_or_a_roll_whose_echo_reads_back(text):
    try:
        parsed = parse(text)
    except Refusal as refusal:
        parsed, (said,) = None, parts_of(refusal)
        assert len(said) < 400
    if parsed:
        parsed.label, parsed.sight, parsed.perhaps = "", "public", "public"
        assert parse(parsed.echo()) == parsed
        with contextlib.suppress(Refusal):
            assert len(roll(parsed, seeded(1)).totals) == parsed.repeats


@settings(derandomize=True, deadline=None, max_examples=150)
@given(sums)
def test_any_well_formed_roll_is_read_whatever_its_case(text):
    parsed = parse(f"d4+{text}")
    assert parsed.label == ""
    assert parse(f"D4 + {text.upper()}").echo().lower() == parsed.echo().lower()


@pytest.mark.parametrize(
    "typed",
    [
        "d20 advantge",
        "d20 stealth with Disadvantge",
        "d20 avd",
        "d20 Vorteil",
        "d20+3 con desventaja",
        "d20 [adv]",
        "2d20 keep best",
        "2d20 take the highest",
        "2d20 highest",
        "4d6 keephighest3",
        "3d6 exploding dice",
    ],
)
def test_a_modifier_that_is_nearly_right_is_never_a_label(typed):
    with pytest.raises(Refusal):
        parse(typed)


@pytest.mark.parametrize(
    "label", ["vantage point", "take 10", "take the high ground", "adventure", "highest peak"]
)
def test_words_that_only_resemble_a_modifier_are_a_label(label):
    assert parse(f"d20 {label}").label == label


def test_advantage_counts_in_the_middle_of_a_list():
    roll = parse("d20 attack, advantage, flanking")
    assert (roll.term.count, roll.label) == (2, "attack, flanking")


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("d20+7 hit; 2d6+3 fire", [("1d20 + 7", "hit"), ("2d6 + 3", "fire")]),
        ("2d6, d8+2,d100", [("2d6", ""), ("1d8 + 2", ""), ("1d100", "")]),
        ("d20 # a, d6 b；3#d8 # c;", [("1d20", "a, d6 b"), ("3#1d8", "c")]),
        ("(d6,d8)kh1, adv d20", [("(1d6, 1d8)kh1", ""), ("2d20kh1", "")]),
        ("d6 [a; d8]", [("1d6 [a; d8]", "")]),
        ("d20 run; hide, 3 dogs", [("1d20", "run; hide, 3 dogs")]),
    ],
)
def test_dice_after_a_semicolon_or_a_comma_are_another_roll(typed, rolls):
    assert [(one.echo(), one.label) for one in parse_all(typed)] == rolls


@pytest.mark.parametrize(
    ("typed", "sight", "label"),
    [
        ("d20 secret", "secret", ""),
        ("d20+2 stealth SECRET.", "secret", "stealth"),
        ("d20 adv (private)", "secret", ""),
        ("d20 geheim # trap", "secret", "trap"),
        ("d20 spot, blind", "blind", "spot"),
        ("d20+5 perception blind", "blind", "perception"),
        ("d20 stealth hidden", "secret", "stealth"),
        ("d20 stealth - privately", "secret", "stealth"),
        ("[blind] d20 spot", "blind", "spot"),
        ("d20, secret, spot", "secret", "spot"),
        ("d20 secret blind", "blind", ""),
        ("d20 secret adv", "secret", ""),
        ("d20 # spot Secret: true", "secret", "spot"),
        ("blind:True d20", "blind", ""),
        ("what:d20 blind:True", "blind", ""),
        ("d20 secret door secret:False", "public", "secret door"),
        ("d20 à l'aveugle", "blind", ""),
        ("d20 open the secret door", "public", "open the secret door"),
        ("d20 # secret door", "public", "secret door"),
        ("d20 blink behind Bo's pirate", "public", "blink behind Bo's pirate"),
        ("3d6 sort the mail", "public", "sort the mail"),
    ],
)
def test_a_last_word_can_hide_the_roll(typed, sight, label):
    roll = parse(typed)
    assert (roll.sight, roll.perhaps, roll.label) == (sight, "public", label)


@pytest.mark.parametrize(
    ("words", "perhaps"),
    [
        *[(words, "secret") for words in ["secret door", "learn her secret", "stay hidden"]],
        *[(words, "secret") for words in ["secert", "hiden trap", "privte", "# secret", "spot -h"]],
        *[(words, "secret") for words in ["a secret check", "10+ seen, else hidden", "||secret||"]],
        *[(words, "blind") for words in ["fighting blind", "bilnd", "for the GM", "blind spot"]],
    ],
)
def test_a_word_that_may_be_a_label_leaves_a_doubt(words, perhaps):
    roll = parse(f"d20 {words}")
    assert (roll.sight, roll.perhaps) == ("public", perhaps)


@pytest.mark.parametrize("label", ["for 2d6 damage", "attack (2d6)", "dmg:2d6", "[2d6]"])
def test_dice_in_a_label_are_said_not_to_be_rolled(label):
    assert parse(f"d20 {label}").notes == ["“2d6” is in the label, and was not rolled."]


@pytest.mark.parametrize("typed", ["sqrt (d20)", "half of 8d6", "repeat d8"])
def test_a_word_before_dice_that_could_change_them_makes_the_reading_a_guess(typed):
    assert [one.corrected for one in guesses(typed)] == [True]


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [("4d100 / 4d20", ";"), ("3d10!>=8", "3d10!t8"), ("4d6/2", None), ("3d10!8", None)],
)
def test_what_another_bot_reads_differently_is_rolled_with_a_note(typed, spelling):
    assert [spelling in note for note in parse(typed).notes] == [True] * bool(spelling)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("p 1d6", [("1d6", "secret"), ("1d6", "public")]),
        ("/gmroll d20+1", [("d20+1", "secret"), ("d20+1", "public")]),
        ("blind d20+5", [("d20+5", "blind"), ("d20+5", "public")]),
        ("stealth d20+5", [("d20+5 stealth", "public")]),
        ("hit: d20; fire [[2d6]]", [("d20 hit; 2d6 fire", "public")]),
        ("2s6+1", [("2d6+1", "public")]),
        ("3k20", [("3d20", "public")]),
        ("ld20", [("1d20", "public")]),
        ("3<#123456789012345678>", []),
        ("20+5", []),
        ("d{1,2,3}", []),
        ("cc<=50", []),
    ],
)
def test_a_mistyped_or_foreign_roll_has_its_readings(typed, meant):
    assert looks_like_a_roll(typed)
    assert [(one.text, one.sight) for one in guesses(typed)] == meant


@pytest.mark.parametrize(
    "action", ["", "dodge the cart", "2 guards, one door", "R2D2 helps", "50/50 chance", "2nd try"]
)
def test_an_ordinary_action_raises_no_doubt(action):
    assert not looks_like_a_roll(action)


@settings(max_examples=200)
@given(st.builds("{} {}".format, st.sampled_from(["p", "hit", "2s6", "blind"]), scraps))
def test_every_reading_can_be_parsed(text):
    assert all(parse_all(reading.text) for reading in guesses(text))
