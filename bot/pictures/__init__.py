"""A table's pictures: those of its posts, its characters' portraits and its book's cover."""
