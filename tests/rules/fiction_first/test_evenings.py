from rules.fiction_first import evenings, last_breath, sheets
from tests.rules.fiction_first.campaign import BRAM, GM, MIRA


def test_each_living_character_records_one_experience_which_becomes_evidence(table):
    assert "Only the GM" in table.refusal(MIRA, evenings.end_session)
    number = table.play(GM, evenings.end_session)
    assert number in table.game.waiting()
    table.play(MIRA, evenings.record_experience, number, " I  can pick locks ")
    assert number not in table.game.waiting()
    assert "Experience: I can pick locks" in [
        fact.line for fact in table.game.sheet(MIRA).on_offer().values()
    ]
    assert "already has" in table.refusal(MIRA, evenings.record_experience, number, "And fly")


def test_a_character_made_after_play_ended_has_learned_nothing_from_it(table):
    number = table.play(GM, evenings.end_session)
    table.character(BRAM, "Bram")
    assert "who were there" in table.refusal(BRAM, evenings.record_experience, number, "Lots")


def test_a_new_character_does_not_inherit_the_dead_ones_experience(table):
    number = table.play(GM, evenings.end_session)
    table.play(GM, last_breath.reveal, table.last_breath(1, 6))
    table.character(MIRA, "Odile")
    assert "who were there" in table.refusal(MIRA, evenings.record_experience, number, "Lots")


def test_experience_can_be_claimed_until_the_next_evening_ends(table):
    table.character(BRAM, "Bram")
    first = table.play(GM, evenings.end_session)
    table.throw(table.contest(), 6, 1)
    table.play(MIRA, evenings.record_experience, first, "Patience")
    assert table.recap[-1] == "Mira takes this from evening 1: “Patience”"
    table.play(GM, evenings.end_session)
    assert first not in table.game.waiting()
    assert "no longer" in table.refusal(BRAM, evenings.record_experience, first, "Too late")


def test_ending_an_evening_heads_the_next(table):
    table.play(GM, sheets.add_note, "In need of patience", MIRA)
    table.play(MIRA, evenings.record_experience, table.play(GM, evenings.end_session), "Patience")
    assert table.recap == [
        "Mira joins the story.",
        "# Evening 1",
        "Now true of Mira: “In need of patience”",
        "The GM ended evening 1.",
        "# Evening 2",
        "Mira takes this from the evening: “Patience”",
    ]


def test_a_survivor_is_reminded_of_their_last_breath_until_their_next_experience(table):
    table.last_breath(3, 3)
    number = table.play(GM, evenings.end_session)
    assert table.game.sheet(MIRA).survived == "scarred"
    table.play(MIRA, evenings.record_experience, number, "I limp")
    assert table.game.sheet(MIRA).survived is None


def test_a_contest_offers_the_facts_but_the_weakness_and_then_the_newest_entries_up_to_25(table):
    for n in range(30):
        table.play(MIRA, evenings.record_experience, table.play(GM, evenings.end_session), f"L{n}")
    table.play(MIRA, sheets.add_note, "A limp")
    candidates = list(table.game.sheet(MIRA).on_offer().values())
    assert [fact.label for fact in candidates[:7]] == table.game.template[:7]
    assert [fact.text for fact in candidates[7:]] == [
        "A limp",
        *(f"L{n}" for n in range(29, 12, -1)),
    ]
