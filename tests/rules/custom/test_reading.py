import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.custom.reading import read_game
from tests.english import parts_of

ROOT = Path(__file__).parents[3]
CLEAN = (Path(__file__).parent / "families/two-dice.txt").read_text("utf-8")
SHIPPED = sorted((ROOT / "rules/custom/games").iterdir())


def faults(text):
    with pytest.raises(Refusal) as refused:
        read_game(text)
    return "".join(parts_of(refused.value)).splitlines()[1:]


def test_every_whole_example_in_the_manual_is_a_game():
    manual = (ROOT / "docs/game-files.md").read_text("utf-8")
    examples = re.findall(r"```\n(.*?)```", manual, re.DOTALL)
    titles = [read_game(textwrap.dedent(example)).title for example in examples]
    assert titles == ["One Last Job", "Wolf and Lamb", "The Walk Home", "The Reunion"]


UNTIDY = {
    "Windows": lambda text: text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("  ", "\t"),
    "four spaces": lambda text: text.replace("  ", "    "),
    "hard spaces": lambda text: text.replace("  ", "\xa0\xa0"),
    "all indented": lambda text: textwrap.indent(text, "   "),
    "blank lines": lambda text: text.replace("\n", "  \n \t\n"),
    "a title": lambda text: "MY GAME\n=======\n\n" + text,
    "a code block": lambda text: f"```yaml\n{text}```\n",
    "notes": lambda text: text.replace("Rolls:", "# to do: more\nRolls:"),
    "capitals": lambda text: text.replace("Sheet", "SHEET").replace("number", "Number"),
    "French colons": lambda text: text.replace(":", " :"),
    "dashes": lambda text: text.replace("7-9", "7–9").replace(" -1", " −1").replace(": -2", ": –2"),
    "bullets": lambda text: text.replace("- Dry", "• Dry").replace("- jail", "– jail"),
    "curly quotes": lambda text: text.replace("2d6 + {Grit}", "“2d6 + {Grit}”").replace(
        "10+", "“10+”"
    ),
    "a flush list": lambda text: text.replace("    - ", "  - "),
    "a numbered list": lambda text: text.replace("- Dry", "1. Dry").replace("- jail", "2) jail"),
    "outcomes as a list": lambda text: re.sub(r"(10\+|7-9|else):", r"- \1:", text),
    "a name": lambda text: text.replace("Sheet:", "Sheet:\n  Name: text"),
    "looser ranges": lambda text: text.replace("0 to 3", "0-3").replace(", starts", " starts at"),
}


@pytest.mark.parametrize("way", UNTIDY)
def test_a_file_as_people_save_it_reads_as_the_clean_one(way):
    assert read_game(UNTIDY[way](CLEAN)) == read_game(CLEAN)


@pytest.mark.parametrize("mark", ["> ", ""])
def test_rules_are_paragraphs_with_or_without_their_marks(mark):
    text = f"Game: G\nRules:\n  {mark}First: this.\n  {mark}Then that.\nGM: None"
    game = read_game(text)
    assert (game.rules, game.gm) == ("First: this.\nThen that.", None)


@pytest.mark.parametrize(
    "typed",
    ["Cook, Pilot, Spy", "Cook, Pilot or Spy", "one of Cook, Pilot, or Spy", "Cook;Pilot; or Spy"],
)
def test_choices_are_read_as_people_list_them(typed):
    [field] = read_game(f"Game: G\nSheet:\n  Post: pick {typed}").sheet
    assert field.choices == ["Cook", "Pilot", "Spy"]


# What is changed in the clean file, and the only fault that comes of it.
FAULTS = [
    ("{Grit}", "{Girt}", "line 9: there is no Girt. Did you mean Grit?"),
    ("{Grit}", "Grit", "line 9: a stat goes in curly brackets. Did you mean {Grit}?"),
    ("{Grit}", "{Grit", "line 9: a curly bracket has no partner"),
    ("2d6 + {Grit}", "two dice", "line 9: “two dice” must be one roll"),
    ("    Dice: 2d6 + {Grit}\n", "", "line 7: a roll needs its dice"),
    ("Dice: 2d6", "Dice:2d6", "line 9: put a space after the colon."),
    ("    Dice", "\tDice", "line 9: it starts with a tab"),
    ("    Aid", "     Aid", "line 12: it doesn't line up"),
    ("Sheet:", "Sheet", "line 3: end it with a colon."),
    ("Sheet:", "Shet:", "line 3: there is no Shet. Did you mean Sheet?"),
    ("Outcomes:", "Outcome:", "line 14: there is no Outcome. Did you mean Outcomes?"),
    ("draws on", "draws\n      on", "line 9: it carries on from the line before."),
    ("Game: Tin Stars", "About: stars", "line 1: start with the title"),
    ("GM: Marshal", "GM: Marshal\ngm: Judge", "line 3: gm is on line 2 already."),
    ("GM: Marshal", "Players: 5 to 3", "line 2: write how many play"),
    ("GM: Marshal", "Turns: Twon", "line 2: there is no Twon. Did you mean Town?"),
    ("GM: Marshal", "Last card: Well?", "line 2: a last card needs turns."),
    ("-1 to 3", "3 to -1", "line 4: the lower number goes first. Did you mean -1 to 3?"),
    ("starts 1", "starts 7", "line 4: Grit goes from -1 to 3."),
    ("number -1", "numbr -1", "line 4: there is no numbr. Did you mean number?"),
    ("number -1 to 3, starts 1", "text", "line 9: Grit must be a number or a track."),
    ("track 0 to 3", "track", "line 5: write its range"),
    ("Sheet:", "Sheet:\n  Hat: pick Tall", "line 4: give 2 to 25 choices"),
    ("you: +1", "you: one more", "line 11: I can't read “one more”."),
    ("7-9:", "seven:", "line 16: "),
    ("7-9:", "10 or more:", "line 16: 10 or more is on line 15 already."),
    ("else:", "2-5:", "line 14: some totals have no outcome."),
    ("They back down.", "", "line 15: write some words here."),
    ("{Hurt +1}", "{Hrut +1}", "line 16: there is no Hrut. Did you mean Hurt?"),
    ("{Town}", "{Towns}", "line 17: there is no Towns. Did you mean Town?"),
    ("{Hurt +1}", "{Hurt +1, Grit -1}", "line 16: give each change its own curly brackets."),
    ("  Hurt 3", "Hurt 3", "line 19: start it with more spaces, to put it under Limits."),
    ("Grit: number", "Grit number", "line 4: write a name, a colon and then the rest"),
    ("Dice: 2d6", "Dice 2d6", "line 9: write a name, a colon and then the rest"),
    ("10+: ", "10+ ", "line 15: write a name, a colon and then the rest"),
    ("number -1", "-1", "line 4: a field is text, pick"),
    ("Hurt 3", "Hurt 4", "line 19: Hurt goes from 0 to 3."),
    ("Hurt 3", "Hurt", "line 19: write a track and a value"),
    ("- Dry Fork", "- {Town}", "line 21: These tables draw from each other for ever"),
    ("- Dry Fork", "- Dry {Hurt +1}", "line 22: only an outcome or a limit can use the sheet."),
    ("- jail", "jail", "line 23: start it with - and a space."),
    ("- Dry Fork\n    - jail", "1: Dry Fork\n    3: jail", "line 21: “Town” has nothing for 2."),
]


@pytest.mark.parametrize(("clean", "faulty", "fault"), FAULTS)
def test_a_fault_is_told_once_with_its_line(clean, faulty, fault):
    [told] = faults(CLEAN.replace(clean, faulty, 1))
    assert told.startswith(fault)


def test_faults_of_layout_and_of_meaning_are_told_together_in_order():
    text = CLEAN.replace("Rolls:", "Rolls").replace("-1 to 3", "3 to 1").replace("{Town}", "{Woes}")
    text = text.replace("{Grit}", "{Girt}").replace("Aid: ", "Aid:")
    assert [int(re.search(r"\d+", fault)[0]) for fault in faults(text)] == [4, 6, 9, 12, 17]


def test_sixty_fields_a_hundred_rolls_and_a_thousand_cards_fit_and_more_is_refused():
    def game(rolls):
        sheet = "".join(f"  F{n}: number 0 to 3\n" for n in range(60))
        dice = "".join(f"  R{n}: 2d6 + {{F{n % 60}}}\n" for n in range(rolls))
        cards = "".join(f"    - Card {n}\n" for n in range(1000))
        return f"Game: Big\nSheet:\n{sheet}Rolls:\n{dice}Decks:\n  D:\n{cards}"

    big = read_game(game(100))
    assert (len(big.sheet), len(big.rolls), len(big.tables[0].rows)) == (60, 100, 1000)
    assert faults(game(101)) == ["line 63: Rolls has 101 entries. Keep it to 100."]


PIECES = [
    *" \t\n:-{}>#“[]",
    "",
    "\n  ",
    "\n      ",
    ": ",
    "x" * 3000,
    "9" * 30,
    "\0",
    "\u2028",
    "\u200b",
]


@settings(max_examples=300)
@given(st.sampled_from([CLEAN, SHIPPED[1].read_text("utf-8")[:2200]]), st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.sampled_from([0, 1, 5, 30]))
        text = text[:start] + data.draw(st.sampled_from(PIECES)) + text[end:]
    try:
        game = read_game(text)
    except Refusal:
        assert all(fault.startswith(("line ", "I stopped")) for fault in faults(text))
    else:
        assert type(game).model_validate_json(game.model_dump_json()) == game
