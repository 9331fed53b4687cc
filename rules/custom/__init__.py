"""Any game that a file defines, and Open table, which is the game with nothing defined."""
