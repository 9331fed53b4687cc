"""`/library`: a server's own random tables, games and playsets."""
