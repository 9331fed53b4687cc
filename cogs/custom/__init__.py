"""Open table, and every game from a file, in Discord."""
