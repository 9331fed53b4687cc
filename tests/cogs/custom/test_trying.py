from cogs.custom.trying import try_file
from tests.cogs.custom.play import FAMILIES, family


def test_it_prints_a_files_odds_as_plain_text(capsys):
    assert try_file(FAMILIES / "two-dice.txt")
    printed = capsys.readouterr().out
    assert "Stand tall · 2d6 + {Grit}\nSomeone draws on you.\n28% They back down. (10+)" in printed


def test_it_prints_a_files_faults_or_why_it_cannot_be_read(tmp_path, capsys):
    path = tmp_path / "game.txt"
    assert not try_file(path)
    path.write_text(family("two-dice").replace("{Grit}", "{Girt}"), "utf-8-sig")
    assert not try_file(path)
    missing, _heading, fault = capsys.readouterr().out.splitlines()
    assert missing.startswith("Cannot read")
    assert fault == "line 9: there is no Girt. Did you mean Grit?"
