from rules.core import Line, Name, Words
from rules.core.story import ERASED
from tests.english import parts_of


def line():
    mine = [Name(seat=1, character="Wren"), Name(seat=1), Words(seat=1, text="mine")]
    return Line(parts=[*mine, Words(seat=2, text="theirs"), "ours"])


def test_forgetting_a_seat_blanks_its_names_and_words_alone():
    (told := line()).forget({1})
    blanked = [Name(seat=1), Name(seat=1), Words(seat=1, text=ERASED)]
    assert parts_of(told) == [*blanked, *parts_of(line())[3:]]


def test_each_kind_of_part_is_itself_after_saving():
    assert Line.model_validate_json(line().model_dump_json(exclude_defaults=True)) == line()
