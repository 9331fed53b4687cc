"""`tableside try`: check a game file with no Discord."""

import re
from pathlib import Path

from bot.text import join, md, plain, unescape
from cogs.custom.topics import understood
from rules.core import Refusal
from rules.core.text import text_of
from rules.custom.reading import read_game

_OUR_MARKS = re.compile(r"\\.|\*\*|^-# ", re.MULTILINE)


def try_file(path: Path) -> bool:
    """Print what was understood of a file, or else its faults. Return whether it has none."""
    try:
        game = read_game(text_of(path.read_bytes()))
    except OSError as error:
        print(f"Cannot read {path}: {error.strerror}.")
        return False
    except Refusal as refusal:
        print(plain(refusal.reason))
        return False
    report = join("\n\n", [md("{}", game.title), *understood(game)])
    print(unescape(_OUR_MARKS.sub(lambda mark: mark[0] if mark[0][0] == "\\" else "", report)))
    return True
