import random
import re
from itertools import permutations

import pytest

from rules.core import Refusal
from rules.fiction_first import FictionFirst, sheets
from rules.fiction_first.character import EIGHT_FACTS, OUR_LABELS
from rules.fiction_first.vocabulary import TRANSLATED
from tests.dice import Seats
from tests.english import parts_of
from tests.rules.fiction_first.campaign import GM, MIRA, SHEET

BLANK = "\n".join(f"{label}: " for label in EIGHT_FACTS)
FACTS = dict(line.split(": ") for line in SHEET.splitlines())
LABELLED = ["{}: {}", "**{}:** {}", "- {} - {}", "| {} | {} |", "## {}\n{}", "  {}: {}", "{}\t{}"]
BARE = ["{}", "# {}", "**{}**", "- {}", "  {}", "{}:", "| {} |\n|---|---|", "> {}", "```{}"]
NOISE = ["", "---", "|---|---|", "Race:", "Weakness", "Character sheet", "Equipment"]


def written(typed, name="", game=None, spoken=None):
    game = game or FictionFirst()
    sheets.write(game, Seats().turn(MIRA), name, "", typed, spoken)
    sheet = game.sheet(MIRA)
    return {"Name": sheet.name} | {fact.label: fact.text for fact in sheet.facts}


def jumble(chance):
    """Return a sheet of any shape, in which each word of the player's own is different."""
    words = (chance.choice(["w{}x", "W{}x"]).format(n) for n in range(999))
    labels = chance.sample(["Name", "Belongings", "Other", *EIGHT_FACTS], 11)

    def some():
        return " ".join(next(words) for _ in range(chance.randint(1, 5)))

    def line():
        label = labels.pop() if chance.random() < 0.7 else some()
        shapes = [chance.choice(LABELLED).format(label, some()), chance.choice(BARE).format(some())]
        return chance.choices([*shapes, chance.choice(NOISE)], [5, 3, 2])[0]

    pasted = chance.choice(["\n", "\r\n", "\n\n"]).join(
        line() for _ in range(chance.randint(1, 11))
    )
    cut = chance.choice([0, len("Race: "), len(BLANK)])
    return chance.choice([pasted, BLANK[:cut] + pasted + BLANK[cut:]])


def test_every_word_pasted_is_on_the_sheet_once_or_the_whole_is_refused_by_cause():
    chance, saved = random.Random(12), 0
    for _ in range(500):
        typed, game = jumble(chance), FictionFirst()
        name = "" if "Name" in typed else "Io"
        try:
            sheets.write(game, Seats().turn(MIRA), name, "", typed)
        except Refusal as refusal:
            cause = "".join(parts_of(refusal))
            assert re.search("Line \\d+ gives|needs a name|Name is \\d+ characters", cause), typed
            continue
        saved += 1
        kept = re.findall(r"(?i)w\d+x", game.model_dump_json())
        assert sorted(kept) == sorted(re.findall(r"(?i)w\d+x", typed)), typed
        reopened, sheet = sheets.as_typed(game, MIRA), game.sheet(MIRA)
        with pytest.raises(Refusal, match="nothing has changed"):
            sheets.write(game, Seats().turn(MIRA), sheet.name, sheet.belongings, reopened)
    assert saved > 400


@pytest.mark.parametrize(
    "top", ["Name: Mira\n", "# Mira\n\n", "Mira\n", "Mira's character sheet\n"]
)
@pytest.mark.parametrize("box", [BLANK, BLANK.rstrip(), BLANK + "\n", ""])
def test_a_sheet_pasted_after_the_template_reads_as_it_would_alone(box, top):
    assert written(box + top + SHEET) == {"Name": "Mira", **FACTS}


@pytest.mark.parametrize("cut", [0, len("Race: ")])
def test_a_sheet_pasted_at_the_top_of_the_template_reads_as_it_would_alone(cut):
    assert written(BLANK[:cut] + SHEET + BLANK[cut:], "Mira") == {"Name": "Mira", **FACTS}


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        ("| Name | Race |\n|---|---|\n| Io | Elf |", {"Race": "Elf"}),
        ("| Name | Description |\n|---|---|\n| Name | Io |\n| Race | Elf |", {"Race": "Elf"}),
        ("| Name | Io |\n|---|---|\n| Race | Elf |", {"Race": "Elf"}),
        ("Name: Io\nThe Exile\n**Race** Elf", {"Race": "Elf", "Other": "The Exile"}),
        ("# Io\nRace: Elf\nWeakness iron", {"Race": "Elf", "Other": "Weakness iron"}),
        ("# Io\nRace: \nClass: Rogue", {"Other": "Class: Rogue"}),
        ("# Io\n" + BLANK + "\n\nKnife\nPot", {"Other": "Knife; Pot"}),
        ("# Io\n\n## Race\n\nElf\n\n**Weakness:**\n\nIron", {"Race": "Elf", "Weakness": "Iron"}),
        (
            "# Io\nRace: Elf\nImportant Relationship: A sister\n  - Name: Odile\n  - Race: Orc",
            {"Race": "Elf", "Important Relationship": "A sister; Name: Odile; Race: Orc"},
        ),
        ("Name: Io | Race: Elf | Weakness: Iron", {"Race": "Elf", "Weakness": "Iron"}),
        ("Name: Io, Race: Elf. **Weakness:** Iron", {"Race": "Elf.", "Weakness": "Iron"}),
        (BLANK + "Name: Io; Race: Elf; Weakness: Iron", {"Race": "Elf", "Weakness": "Iron"}),
        ("# Io\nRace: Elf\nWeakness: Al, Race: Orc", {"Race": "Elf", "Weakness": "Al, Race: Orc"}),
        ("Name\tRace\nIo\tElf", {"Race": "Elf"}),
        (BLANK + "Name\tRace\nIo\tElf", {"Race": "Elf"}),
        ('Name,Race\nIo,"Elf, tall"', {"Race": "Elf, tall"}),
        ('Name\tRace\nIo\t"Elf,\ntall"', {"Race": "Elf, tall"}),
        ("```csv\nName,Race,\nIo,Elf,\n,,\n```", {"Race": "Elf"}),
        ("```ansi\nName: Io\n\x1b[32mRace:\x1b[0m Elf\n```", {"Race": "Elf"}),
        ("Race\tOther\nName\tIo", {"Race": "Other"}),
        ('{\n "name": "Io",\n "race": "Elf"\n}', {"Race": "Elf"}),
        ("[Name] Io\nRace -> Elf\n:sob: Weakness => Iron", {"Race": "Elf", "Weakness": "Iron"}),
        ("╔═══╗\n║ Name: Io ║\n║ Race: Elf ║\n╚═══╝", {"Race": "Elf"}),
        ("# Io\nRace: Elf\nSTATS\nStr 10", {"Race": "Elf", "Other": "STATS; Str 10"}),
        ("# Io\nRace: Elf\n__Magic__\nFire", {"Race": "Elf", "Other": "Magic; Fire"}),
        ("NOME: Io\nraca : Elfa\nPonto fraco: Ferro", {"Race": "Elfa", "Weakness": "Ferro"}),
    ],
)
def test_nothing_is_filed_under_the_wrong_label(typed, sheet):
    assert written(typed) == {"Name": "Io", **sheet}


def test_all_that_cannot_be_kept_is_named_at_once():
    with pytest.raises(Refusal, match=r"Line 2 gives Race.*Line 4 gives Weakness"):
        written("Race: Elf\nRace: Orc\nWeakness: Iron\nWeakness: Salt", "Io")
    with pytest.raises(Refusal, match=r"“Class: x+” and “Guild: y+”"):
        written(f"Class: {'x' * 600}\nRace: Elf\nGuild: {'y' * 600}", "Io")


@pytest.mark.parametrize("language", range(4))
def test_a_box_filled_in_any_language_is_read_back_in_every_other(language):
    spoken = {label: words[language] for label, words in TRANSLATED.items()}
    assert spoken.keys() == OUR_LABELS.keys() - {"Note", "Experience"}
    game = FictionFirst()
    sheet = written(f"{SHEET}\nClass: Rogue", "Mira", game)
    typed = sheets.as_typed(game, MIRA, spoken)
    assert "Weakness" not in typed
    assert written(f"{spoken['Name']}: Mira\n{typed}") == sheet
    sheets.set_template(game, Seats().turn(GM), f"{spoken['Weakness']}\nShip", spoken)
    assert game.template == ["Weakness", "Ship"]


PROSE = "She grew up by the sea, and never left it."
FILLED = BLANK.replace("Race: ", "Race: Elf")


def told(typed, game=None):
    return " ".join(sheets.write(game or FictionFirst(), Seats().turn(MIRA), "Io", "", typed))


@pytest.mark.parametrize(
    "paste", [PROSE, "Class: Rogue", "Star sign: Crab", "An elf who likes boats"]
)
@pytest.mark.parametrize("box", [BLANK, BLANK.rstrip(), BLANK + "\n", FILLED + "\n"])
def test_what_is_pasted_after_the_form_is_not_the_weakness(box, paste):
    sheet = written(box + paste, "Io")
    assert (sheet["Other"], "Weakness" in sheet) == (paste, False)
    assert f"under “Other”: “{paste}”" in told(box + paste)


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [
        (BLANK + "Cold iron", {"Weakness": "Cold iron"}),
        (FILLED + PROSE, {"Race": "Elf", "Weakness": PROSE}),
        (FILLED + "Pride: I never yield", {"Race": "Elf", "Weakness": "Pride: I never yield"}),
        (FILLED + "\n- Iron\n- Salt", {"Race": "Elf", "Weakness": "Iron; Salt"}),
        (FILLED + "Class: Rogue", {"Race": "Elf", "Other": "Class: Rogue"}),
        (FILLED + "Personality: Shy", {"Race": "Elf", "Personality": "Shy"}),
        (BLANK.replace("Race: ", "Race:\nElf") + "\nIron", {"Race": "Elf", "Weakness": "Iron"}),
        (BLANK.replace("Race: ", f"Race: {PROSE}"), {"Race": PROSE}),
        (BLANK.replace("Race: ", "Race: Race: Elf"), {"Race": "Elf"}),
        (BLANK.replace("Race: ", "Race: Class: Rogue"), {"Other": "Class: Rogue"}),
    ],
)
def test_an_answer_is_told_from_a_paste(typed, sheet):
    assert written(typed, "Io") == {"Name": "Io", **sheet}


@pytest.mark.parametrize("box", ["", BLANK, BLANK + "\n"])
@pytest.mark.parametrize("between", [", ", ",", " | ", "|", "; ", " / ", " • ", "\t"])
def test_each_field_of_a_row_goes_under_its_label(box, between):
    for row in permutations(["Name: Kestrel", "Race: Elf", "Home town: Rye"]):
        typed = between.join(row)
        for pasted in [typed, f"| {typed} |"] if "|" in between else [typed]:
            sheet = {"Name": "Kestrel", "Race": "Elf", "Other": "Home town: Rye"}
            assert written(box + pasted) == sheet, pasted


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("Personality traits", "Personality"),
        ("Noteworthy items", "Noteworthy Item"),
        ("Noteworthy item(s)", "Noteworthy Item"),
        ("Life-changing events", "Life Changing Event"),
        ("IMPORTANT RELATIONSHIPS", "Important Relationship"),
        ("My biggest weakness", "Weakness"),
        ("Wichtige Beziehungen", "Important Relationship"),
        ("Traits de personnalité", "Personality"),
    ],
)
def test_a_label_is_known_in_the_plural_and_with_filler(words, label):
    assert written(f"{words}: Some", "Io") == {"Name": "Io", label: "Some"}


@pytest.mark.parametrize("line", ["Childhood friend: Tom", "Player name: Ada"])
def test_a_label_with_a_word_that_matters_is_another_label(line):
    assert written(line, "Io") == {"Name": "Io", "Other": line}


@pytest.mark.parametrize("fact", [PROSE, "Iron, Age: 30", "Class: Rogue; Race: Orc"])
def test_a_saved_fact_is_not_read_again_when_another_is_edited(fact):
    game = FictionFirst(
        characters={MIRA: {"name": "Io", "facts": [{"label": "Weakness", "text": fact}]}}
    )
    typed = sheets.as_typed(game, MIRA)
    assert written(typed, "Ia", game) == {"Name": "Ia", "Weakness": fact}
    typed = typed.replace("Childhood: ", "Childhood: Happy")
    assert written(typed, "Ia", game) == {"Name": "Ia", "Childhood": "Happy", "Weakness": fact}
