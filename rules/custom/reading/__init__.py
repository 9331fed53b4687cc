"""Reading a game file. Its text becomes an `outline` of nodes, and those a `Definition`."""

from rules.custom.reading.game import read_game
from rules.custom.reading.outline import is_game_file

__all__ = ["is_game_file", "read_game"]
