"""The path of a move: route the press, lock the table, apply the rule, commit, show it."""
