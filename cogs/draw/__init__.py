"""`/draw`: random tables and decks, in any game or none."""
